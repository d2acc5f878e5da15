fitting_sources += files('accuracy.c', 'candidates.c', 'exhibits.c', 'notes.c', 'reduce.c',
  'reduction.c', 'schedule.c', 'slice.c', 'tables.c')
