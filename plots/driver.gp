# What the driver's own work costs.
load 'style.gp'
log_x = 1
axis = "Time (µs, logarithmic); left is faster"
load 'rows.gp'
