fitting_sources += files('conditions.c', 'find.c', 'prune.c', 'search.c', 'skeleton.c', 'tables.c',
  'trial.c')
