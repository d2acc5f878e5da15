fitting_sources += files('append.c', 'columns.c', 'dataset.c', 'naming.c',
  'read.c', 'roles.c', 'row_set.c', 'save.c', 'share.c', 'split.c', 'summary.c', 'tally.c', 'view.c')
fitting_sources += files('chunk.c', 'derive.c', 'notes.c', 'parts.c', 'source.c', 'store.c', 'stored_file.c')
fitting_sources += files('composition.c', 'conventions.c', 'headings.c', 'join.c', 'load.c',
  'load_csv.c', 'load_names.c', 'load_numpy.c', 'load_tecplot.c', 'meanings.c', 'paths.c')
fitting_sources += files('foam_case.c', 'foam_last_time.c', 'foam_save.c', 'foam_survey.c',
  'foam_values.c')
fitting_kernels += {'dataset': files('kernels.c')}
