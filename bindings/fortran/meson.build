if get_option('fortran').disabled()
  subdir_done()
endif

# Compiled modules suit one compiler only, so users get the sources. Their names give the order.
fortran_home = get_option('datadir') / 'pcrem' / 'fortran'
install_subdir('runtime', install_dir: fortran_home)
if fitting
  install_subdir('fitting', install_dir: fortran_home)
endif

# The rest builds the tests and examples. clang's instrumentation does not link with gfortran.
instrumented = get_option('fuzz') or get_option('b_sanitize') != 'none'
wanted = get_option('fortran').disable_auto_if(
  not get_option('tests') or (instrumented and cc.get_id() != 'gcc'))
if not (fitting and add_languages('fortran', native: false, required: wanted))
  subdir_done()
endif

fortran = {
  'dependencies': dependency('openmp', language: 'fortran', required: false),
  'link_language': 'fortran', # or clang would link these, and against its own OpenMP
  'override_options': ['fortran_std=f2018'],
}

fortran_runtime = static_library('pcrem_fortran_rt',
  'runtime/1_raw.f90', 'runtime/2_handles.f90', 'runtime/3_arrays.f90', 'runtime/4_projection.f90',
  'runtime/5_models.f90', 'runtime/6_workspaces.f90', 'runtime/7_closures.f90',
  'runtime/8_runtime.f90',
  kwargs: fortran)
fortran_fitting = static_library('pcrem_fortran',
  'fitting/01_lists.f90', 'fitting/02_settings.f90', 'fitting/03_tables.f90',
  'fitting/04_datasets.f90', 'fitting/05_views.f90', 'fitting/06_networks.f90',
  'fitting/07_training.f90', 'fitting/08_mechanisms.f90', 'fitting/09_chemistry.f90',
  'fitting/10_reactors.f90', 'fitting/11_hybrids.f90', 'fitting/12_selecting.f90',
  'fitting/13_ranking.f90', 'fitting/14_reducing.f90', 'fitting/15_tabulating.f90',
  'fitting/16_pcrem.f90',
  link_with: fortran_runtime, kwargs: fortran)
fortran_checks = static_library('checks', 'test/checks.f90',
  link_with: fortran_runtime, kwargs: fortran)

# tests/bindings runs these.
fortran_whole = [fortran_fitting, fortran_runtime, libpcrem]
executable('poolfire', 'examples/poolfire.f90', link_with: fortran_whole, kwargs: fortran)
executable('closure', 'examples/closure.f90',
  link_with: [fortran_runtime, libpcrem_rt], kwargs: fortran)
executable('driver', meson.project_source_root() / 'tests/bench/drivers/driver.f90',
  link_with: fortran_whole, kwargs: fortran)
executable('test_fitting', 'test/test_fitting.f90',
  link_with: [fortran_checks] + fortran_whole, kwargs: fortran)
executable('test_chemistry', 'test/test_chemistry.f90',
  link_with: [fortran_checks] + fortran_whole, kwargs: fortran)
executable('test_runtime', 'test/test_runtime.f90',
  link_with: [fortran_checks, fortran_runtime, libpcrem_rt], kwargs: fortran)
