test_programs += ['closure/test_simplex', 'closure/test_closure']
