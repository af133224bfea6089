# As launch_shape, at every other size.
load 'launch_shape.gp'
