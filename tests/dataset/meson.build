test_programs += ['dataset/test_columns', 'dataset/test_files', 'dataset/test_roles',
  'dataset/test_large', 'dataset/test_views', 'dataset/test_kernels']
