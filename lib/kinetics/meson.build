subdir('transport')
subdir('fill')
