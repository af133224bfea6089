# Throughput against warps, for each count of independent chains.
load 'style.gp'
width = PAGE
across = |panels| > 3 && |panels| % 3 == 0 ? |panels| / 3 : 3
log_x = 1; x_step = 2
x_axis = "Warps on an SM"
y_axis = "Throughput (results/clk/SM)"
load 'curves.gp'
