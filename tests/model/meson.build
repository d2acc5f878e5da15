test_programs += ['model/test_file', 'model/test_workspace', 'model/test_guards', 'model/test_host',
  'model/test_threads', 'model/test_allocations']
test_link_args += {
  'model/test_allocations':
    ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free'],
}
