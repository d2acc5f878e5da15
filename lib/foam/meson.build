fitting_sources += files('cells.c', 'dictionary.c', 'field.c', 'file.c', 'input.c', 'list.c',
  'macros.c', 'mesh.c', 'output.c', 'species.c', 'times.c', 'tokens.c', 'tree.c')

# What later folders build on these.
fitting_sources += files('../dataset/foam_case.c', '../dataset/foam_last_time.c',
  '../dataset/foam_save.c', '../dataset/foam_survey.c', '../dataset/foam_values.c',
  '../ann/foam_fields.c')
