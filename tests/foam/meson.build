test_programs += ['foam/test_forms', 'foam/test_syntax', 'foam/test_columns', 'foam/test_faults',
  'foam/test_save', 'foam/test_kernels']
test_link_args += {'foam/test_faults': allocation_link_args}
