runtime_sources += files('pca.c', 'project.c')
fitting_sources += files('fit.c', 'median.c', 'moments.c', 'scaling.c')
