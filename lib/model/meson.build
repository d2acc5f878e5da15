runtime_sources += files('archive.c', 'load.c', 'model.c', 'workspace.c')
fitting_sources += files('save.c')
