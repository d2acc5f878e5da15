test_programs += ['mechanism/test_fuel',
  'mechanism/test_chemkin_reactions', 'mechanism/test_chemkin_species',
  'mechanism/test_save', 'mechanism/test_yaml']
test_link_args += {'mechanism/test_save': allocation_link_args}
