test_programs += ['io/test_file', 'io/test_npz', 'io/test_numbers']
