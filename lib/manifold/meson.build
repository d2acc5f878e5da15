fitting_sources += files('assess.c', 'cost.c', 'elimination.c', 'exact.c', 'sample.c', 'state.c',
  'subset.c')
