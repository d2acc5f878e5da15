test_programs += ['model/test_file', 'model/test_workspace', 'model/test_guards', 'model/test_host',
  'model/test_threads']
