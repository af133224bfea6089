# Latency of a fused multiply-add, by architecture and type.
load 'style.gp'
axis = "Dependent-issue latency (cycles); shorter is faster"
paint_panels = 1
load 'rows.gp'
