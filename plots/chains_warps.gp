# Throughput against warps, for each count of independent chains.
load 'style.gp'
width = PAGE
across = 4
log_x = 1; x_step = 2
x_axis = "Warps on an SM"
y_axis = "Throughput (results/clk/SM)"
load 'curves.gp'
