if reactors
  test_programs += ['skeletal/test_find']
endif
