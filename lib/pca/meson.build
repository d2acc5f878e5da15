runtime_sources += files('pca.c', 'project.c')
