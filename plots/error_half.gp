# Largest error in each binade of the input, for the half functions.
load 'style.gp'
width = PAGE
across = 4; panel_height = 58
own_scales = 1; least_span = 1; bare = 1
x_axis = "Magnitude of the input (power of two)"
y_axis = "Error from the exact value (ulp)"
level = "0.5 ulp: correctly rounded"
load 'curves.gp'
