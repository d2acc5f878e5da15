runtime_sources += files('archive_read.c', 'load.c', 'model.c', 'workspace.c')
fitting_sources += files('archive_write.c', 'save.c')
