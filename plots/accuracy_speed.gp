# Each function's throughput against its largest error.
load 'style.gp'
width = PAGE
across = 2; panel_height = 150; callouts = 1
log_x = 1; x_step = 2
x_axis = "Largest error from the exact value (ulp; 0.5 is correctly rounded)"
y_axis = "Throughput (results/clk/SM)"
load 'curves.gp'
