runtime_sources += files('closure.c', 'load.c', 'workspace.c')
runtime_kernels += {'closure': files('kernels.c')}
fitting_sources += files('simplex.c', 'pool.c', 'folding.c', 'label.c', 'lessons.c', 'learn.c',
  'assess.c', 'augment.c', 'train.c', 'save.c')
