runtime_sources += files('load.c', 'model.c', 'workspace.c')
fitting_sources += files('save.c')
