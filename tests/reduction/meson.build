test_programs += ['reduction/test_reduce']
