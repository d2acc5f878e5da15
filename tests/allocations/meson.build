foreach name : ['test_chemistry', 'test_datasets', 'test_fitting']
  test_programs += 'allocations' / name
  test_link_args += {'allocations' / name: allocation_link_args}
endforeach
