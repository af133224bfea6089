# Throughput of fused multiply-adds, by architecture and type.
load 'style.gp'
axis = "Throughput (results/clk/SM); longer is faster"
paint_panels = 1
load 'rows.gp'
