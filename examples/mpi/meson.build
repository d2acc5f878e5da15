# The adapter is a header, so it is installed whether or not MPI is here.
if not get_option('mpi').disabled()
  install_headers('pcrem_mpi.h')
endif

mpi = dependency('mpi', language: 'c', required: get_option('mpi'), include_type: 'system')
if mpi.found()
  executable('in_situ', 'in_situ.c', dependencies: [example_dependency, mpi])
  if get_option('tests')
    executable('reduce_share', '../../tests/mpi/reduce_share.c',
      dependencies: [example_dependency, mpi])
  endif
endif
