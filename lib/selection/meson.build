fitting_sources += files('by_graph.c', 'by_manifold.c', 'by_ranking.c', 'by_two_step_pca.c',
  'choose.c', 'coverage.c', 'foundation.c', 'loadings.c', 'ranking_file.c', 'save.c',
  'select.c', 'selection.c', 'study.c', 'tables.c',
  'comparison/counts.c', 'comparison/lists.c', 'comparison/outline.c', 'comparison/profiles.c',
  'graph/graph.c', 'graph/pass.c', 'graph/pathways.c', 'graph/relations.c', 'graph/routes.c',
  'graph/tracing.c')
fitting_kernels += {'graph': files('graph/kernel.c')}
