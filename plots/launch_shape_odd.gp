# As launch_shape, at a size that no launch shape divides.
load 'launch_shape.gp'
