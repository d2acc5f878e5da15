test_programs += ['sensitivity/test_perturb', 'sensitivity/test_ranking']
