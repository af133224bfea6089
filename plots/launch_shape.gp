# Time for each launch shape and vectorization rule, beside the T4's.
load 'style.gp'
width = PAGE
axis = "Time over that of the same operation's fastest shape at width 4 (ratio); shorter is faster"
track = "fell back to scalar code: no half2"
load 'rows.gp'
