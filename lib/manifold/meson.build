fitting_sources += files('assess.c', 'cost.c', 'elimination.c', 'exact.c', 'fast.c', 'sample.c',
  'state.c', 'subset.c', 'tree.c')
fitting_kernels += {'manifold': files('kernels.c')}
