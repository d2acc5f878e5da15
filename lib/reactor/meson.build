fitting_sources += files('cases.c', 'conditions.c', 'delays.c', 'equilibrium.c', 'mixture.c',
  'reactor.c', 'sheet.c', 'simulate.c', 'trajectory.c', reactors ? 'ode_cvode.c' : 'ode_absent.c')
fitting_kernels += {'vectors': files('vectors.c')}
