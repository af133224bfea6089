# Time and bandwidth of the broadcast add, by variant.
load 'style.gp'
own_scales = 1
track = "memory bus's rate"
load 'rows.gp'
