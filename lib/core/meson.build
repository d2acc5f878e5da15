runtime_sources += files('arena.c', 'buffer.c', 'error.c', 'names.c', 'object.c', 'table.c', 'text.c')
fitting_sources += files('elements.c', 'formula.c', 'job.c', 'name_index.c', 'options.c',
  'parcel.c', 'team.c', 'words.c')
