fitting_sources += files('find.c', 'prune.c', 'search.c', 'skeleton.c', 'tables.c', 'trial.c')
