fitting_sources += files('accuracy_tables.c', 'axes.c', 'candidate_tables.c', 'curves.c',
  'directory.c', 'heat_maps.c', 'html.c', 'image.c', 'maps.c', 'outline.c', 'page.c', 'parity.c',
  'ranking.c', 'raster.c', 'sample.c', 'save.c', 'spectrum.c', 'style.c', 'summary.c', 'svg.c',
  'targets.c')
