fitting_sources += files('adam.c', 'check.c', 'file.c', 'gaps.c', 'handover.c', 'hybrid.c',
  'ignite.c', 'lessons.c', 'marquardt.c', 'mixtures.c', 'onset.c', 'report.c', 'results.c', 'run.c',
  'species.c', 'train.c')
