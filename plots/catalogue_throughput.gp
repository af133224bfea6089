# Throughput of every operation, by type.
load 'style.gp'
width = PAGE
log_x = 1
track = "a sequence of instructions"
axis = "Throughput (results/clk/SM, logarithmic); right is faster"
load 'rows.gp'
