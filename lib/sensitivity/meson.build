fitting_sources += files('ranking.c', 'weights.c')
