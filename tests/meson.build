cmocka = dependency('cmocka')
test_support = static_library('test_support', 'support/allocations.c', 'support/fit.c',
  'support/flame.c', include_directories: internal_includes, dependencies: cmocka)
test_environment = {'CMOCKA_MESSAGE_OUTPUT': 'TAP', 'OPENBLAS_NUM_THREADS': '1'}

# Few machines have a locale with a decimal comma installed, but most have its source.
test_locales = []
localedef = find_program('localedef', required: false)
if localedef.found() and import('fs').exists('/usr/share/i18n/locales/de_DE')
  test_locales += custom_target(output: 'de_DE.UTF-8', build_by_default: true,
    command: [localedef, '-i', 'de_DE', '-f', 'UTF-8', '@OUTPUT@'])
  test_environment += {'LOCPATH': meson.current_build_dir()}
endif

# Each folder lists its programs in test_programs, as paths without ".c".
test_programs = []
test_link_args = {} # by program
allocation_link_args = ['-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=strdup,--wrap=free']
foreach folder : folders + ['allocations']
  subdir(folder)
endforeach

# They print TAP for run.py to count, while meson goes by their exit status.
foreach program : test_programs
  test(program,
    executable(program.underscorify(), program + '.c',
      include_directories: internal_includes,
      link_with: [test_support, internal_library],
      link_args: test_link_args.get(program, []),
      dependencies: [cmocka, all_dependencies]),
    suite: 'unit',
    env: test_environment,
    depends: test_locales,
    timeout: 300)
endforeach

subdir('bench')
subdir('fuzz')
