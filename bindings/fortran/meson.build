if not add_languages('fortran', native: false, required: get_option('fortran'))
  subdir_done()
endif

static_library('pcrem_fortran_rt', 'runtime/1_raw.f90')
