test_programs += ['reactor/test_delays']
if reactors
  test_programs += ['reactor/test_trajectory', 'reactor/test_simulate']
endif
test_environment += {'HYDROGEN': meson.project_source_root() / 'examples' / 'data' / 'hydrogen.inp'}
