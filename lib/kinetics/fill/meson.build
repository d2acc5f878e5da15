fitting_sources += files('fill.c', 'states.c')
