# Latency of every operation, by type.
load 'style.gp'
width = PAGE
log_x = 1
track = "a sequence of instructions"
axis = "Dependent-issue latency (cycles, logarithmic); left is faster"
load 'rows.gp'
