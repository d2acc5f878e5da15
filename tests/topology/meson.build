test_programs += ['topology/test_candidate', 'topology/test_reader', 'topology/test_refit']
