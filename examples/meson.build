example_dependency = declare_dependency(
  link_with: static_library('print_table', 'print_table.c', include_directories: public_includes),
  include_directories: include_directories('.'),
  dependencies: [pcrem_dependency, cc.find_library('m')])

examples = []
foreach name : ['1_collect', '2_pca', '3_train', '4_rank', '5_candidate', '6_solver']
  examples += executable(name, name + '.c', dependencies: example_dependency)
endforeach

if get_option('tests') and not meson.is_cross_build()
  test('examples', find_program('workflow.sh'),
    args: [meson.current_build_dir(), 'steps=100', 'sensitivity_rows=500'],
    depends: examples,
    env: {'OPENBLAS_NUM_THREADS': '1'},
    timeout: 300)
endif

foreach folder : ['reactors', 'mpi', 'selection', 'hybrid', 'flame']
  subdir(folder)
endforeach

# The top level builds these, so that the tool lands beside the library.
tool_sources = files('cli/arguments.c', 'cli/convert.c', 'cli/help.c', 'cli/info.c', 'cli/main.c',
  'cli/inputs.c', 'cli/mechanism.c', 'cli/output.c', 'cli/progress.c', 'cli/reduce.c', 'cli/simulate.c', 'cli/select.c',
  'cli/skeletal.c', 'cli/hybrid.c', 'cli/closure.c')
