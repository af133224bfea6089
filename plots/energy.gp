# Energy, power and rate of sustained arithmetic.
load 'style.gp'
width = PAGE
own_scales = 1
load 'rows.gp'
