fitting_sources += files('cells.c', 'dictionary.c', 'field.c', 'file.c', 'input.c', 'list.c',
  'macros.c', 'mesh.c', 'output.c', 'species.c', 'times.c', 'tokens.c', 'tree.c')
fitting_kernels += {'foam': files('kernels.c')}
