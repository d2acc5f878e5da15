test_programs += ['manifold/test_cost', 'manifold/test_elimination']
