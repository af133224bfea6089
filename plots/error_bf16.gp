# As error_half, for the bf16 functions.
load 'error_half.gp'
