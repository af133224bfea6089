# Bandwidth of a copy against its size, for each access width.
load 'style.gp'
across = 2
log_x = 1; x_step = |panels| > 1 ? 100 : 10; x_format = "%.0s %cB"
x_axis = "Bytes read and written a launch"
y_axis = "Bandwidth (GB/s)"
level = "memory bus's rate"
edge = "L2's size"
load 'curves.gp'
