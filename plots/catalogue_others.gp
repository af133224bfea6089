# Latency and throughput of tensor-core, atomic and double operations.
load 'style.gp'
width = PAGE
log_x = 1; own_scales = 1
axis = "Logarithmic scales"
load 'rows.gp'
