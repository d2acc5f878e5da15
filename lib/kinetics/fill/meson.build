fitting_sources += files('states.c')
