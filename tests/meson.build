cmocka = dependency('cmocka')
test_support = static_library('test_support', 'support/flame.c',
  include_directories: internal_includes, dependencies: cmocka)

# Each folder lists its programs in test_programs, as paths without ".c".
test_programs = []
foreach folder : ['core', 'simd', 'io', 'dataset', 'pca', 'ann', 'sensitivity', 'topology', 'model',
                  'reduction', 'report']
  subdir(folder)
endforeach

# They print TAP for run.py to count, while meson goes by their exit status.
foreach program : test_programs
  test(program,
    executable(program.underscorify(), program + '.c',
      include_directories: internal_includes,
      link_with: [test_support, internal_library],
      dependencies: [cmocka, all_dependencies]),
    env: {'CMOCKA_MESSAGE_OUTPUT': 'TAP', 'OPENBLAS_NUM_THREADS': '1'},
    suite: 'unit',
    timeout: 300)
endforeach

subdir('bench')
subdir('fuzz')
