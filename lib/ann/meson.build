runtime_sources += files('ensemble.c', 'evaluator.c', 'intake.c', 'net.c', 'plan.c')
fitting_sources += files('checkpoint.c', 'cohort.c', 'compression.c', 'contents.c', 'draw.c',
  'examples.c', 'foam_fields.c', 'guards.c', 'import.c', 'learner.c', 'optimizer.c', 'partition.c', 'patches.c',
  'pool.c', 'predict.c', 'recipe.c', 'rounds.c', 'school.c', 'score.c', 'standard.c', 'stretch.c',
  'survey.c', 'targets.c', 'tether.c', 'train.c')
