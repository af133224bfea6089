# Throughput of half2, alone and between other instructions.
load 'style.gp'
axis = "half2 FMA throughput (results/clk/SM); longer is faster"
load 'rows.gp'
