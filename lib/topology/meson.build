fitting_sources += files('candidate.c', 'classify.c', 'equation.c',
                         'from_mechanism.c', 'protection.c', 'reader.c', 'refit.c')
