fitting_sources += files('append.c', 'columns.c', 'dataset.c', 'load.c', 'naming.c',
  'read.c', 'roles.c', 'row_set.c', 'save.c', 'split.c', 'summary.c', 'tally.c', 'view.c')
fitting_sources += files('chunk.c', 'derive.c', 'notes.c', 'parts.c', 'source.c', 'store.c')
