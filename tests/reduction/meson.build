test_programs += ['reduction/test_reduce', 'reduction/test_ranks', 'reduction/test_checkpoint']
test_link_args += {'reduction/test_ranks': allocation_link_args}
