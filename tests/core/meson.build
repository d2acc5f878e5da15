test_programs += ['core/test_job', 'core/test_names', 'core/test_options', 'core/test_table',
                  'core/test_text']
