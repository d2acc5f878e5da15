runtime_sources += files('pca.c', 'project.c')
fitting_sources += files('damping.c', 'fit.c', 'median.c', 'moments.c', 'scaling.c')
