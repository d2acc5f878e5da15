test_programs += ['selection/test_select', 'selection/test_survival']
