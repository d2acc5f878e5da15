test_programs += ['ann/test_learner', 'ann/test_recipe', 'ann/test_train', 'ann/test_targets',
  'ann/test_import', 'ann/test_score', 'ann/test_rare_rows', 'ann/test_tether']
