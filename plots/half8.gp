# Bandwidth of three ways to move eight halves.
load 'style.gp'
width = PAGE
axis = "Bandwidth (GB/s); longer is faster"
track = "memory bus's rate"
load 'rows.gp'
