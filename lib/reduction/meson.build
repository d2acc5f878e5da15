fitting_sources += files('accuracy.c', 'candidates.c', 'notes.c', 'reduce.c', 'reduction.c',
  'schedule.c', 'tables.c')
