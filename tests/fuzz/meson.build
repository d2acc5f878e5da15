if get_option('fuzz')
  fuzzers = []
  foreach name : ['checkpoint', 'csv', 'foam', 'hybrid', 'mechanism', 'model', 'npz', 'options', 'ranking',
                  'topology']
    fuzzers += executable('fuzz_' + name, 'fuzz_' + name + '.c',
      c_args: coverage + ['-DTESTS_DIRECTORY="@0@"'.format(meson.project_source_root() / 'tests')],
      include_directories: internal_includes,
      link_with: internal_library,
      link_args: '-fsanitize=fuzzer',
      dependencies: all_dependencies)
  endforeach
  alias_target('fuzzers', fuzzers)
endif
