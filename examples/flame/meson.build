examples += executable('flame', 'compare.c', 'detailed.c', 'flow.c', 'gas.c', 'main.c', 'reduced.c',
  'settings.c', dependencies: example_dependency)
