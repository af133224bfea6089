# Bandwidth of an elementwise multiply, by variant.
load 'style.gp'
width = PAGE
axis = dots ? "Bandwidth (GB/s)" : "Bandwidth (GB/s), and the time of a launch"
track = "memory bus's rate"
load 'rows.gp'
