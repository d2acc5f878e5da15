fitting_sources += files('sums.c', 'rate_tables.c', 'pattern.c', 'jacobian_plan.c', 'gas.c',
  'quantities.c', 'outputs.c', 'integrator.c')
fitting_kernels += {'gas': files('kernels_wide.c', 'kernels_single.c')}
subdir('transport')
subdir('fill')
