# Throughput in half2 over throughput in float, by architecture.
load 'style.gp'
axis = "half2 results for each float result (ratio)"
paint_panels = 1
load 'rows.gp'
