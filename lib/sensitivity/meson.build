fitting_sources += files('perturb.c', 'ranking.c', 'weights.c')
