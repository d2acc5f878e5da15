test_programs += ['selection/test_fuel', 'selection/test_select', 'selection/test_survival']
