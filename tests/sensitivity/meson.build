test_programs += ['sensitivity/test_ranking']
