test_programs += ['manifold/test_cost', 'manifold/test_elimination', 'manifold/test_fast']
test_link_args += {'manifold/test_elimination': allocation_link_args}
