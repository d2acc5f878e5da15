if get_option('fuzz')
  fuzzers = []
  foreach name : ['csv', 'npz', 'options', 'topology']
    fuzzers += executable('fuzz_' + name, 'fuzz_' + name + '.c',
      include_directories: internal_includes,
      link_with: internal_library,
      link_args: '-fsanitize=fuzzer',
      dependencies: all_dependencies)
  endforeach
  alias_target('fuzzers', fuzzers)
endif
