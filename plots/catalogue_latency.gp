# Latency of every operation, by type.
load 'style.gp'
width = PAGE
log_x = 1
axis = "Dependent-issue latency (cycles, logarithmic); left is faster"
load 'rows.gp'
