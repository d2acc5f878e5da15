libraries = {
  'pcrem_rt': {
    'description': 'Load and evaluate PCREM models in a CFD solver',
    'packages': runtime_packages,
    'libraries': '-lm -lpthread',
    'for_static_lapack': '',
  },
}
if fitting
  # A static LAPACK needs libgfortran, and that libquadmath, which Debian's .pc files leave out.
  # pkg-config puts our libraries before theirs, so the symbol has to be asked for in advance.
  quadmath = cc.has_function('quadmath_snprintf', args: '-lquadmath')
  libraries += {
    'pcrem': {
      'description': 'Fit and evaluate reduced models of combustion chemistry',
      'packages': fitting_packages + runtime_packages,
      'libraries': '-l' + ' -l'.join(sundials_libraries + ['m', 'pthread']),
      'for_static_lapack': quadmath ? ' -Wl,-u,quadmath_snprintf -lquadmath' : '',
    },
  }
endif

cmake_dir = get_option('libdir') / 'cmake' / 'pcrem'
installation = {
  'version': shared['version'],
  'soversion': shared['soversion'],
  'names': ' '.join(libraries.keys()),
  'prefix': get_option('prefix').replace(' ', '\\ '),
  'libdir': '${prefix}' / get_option('libdir'),
  'includedir': '${prefix}' / get_option('includedir'),
  'full_libdir': get_option('prefix') / get_option('libdir'),
  'full_includedir': get_option('prefix') / get_option('includedir'),
}

foreach name, library : libraries
  packages = []
  foreach package : library['packages']
    packages += package.name()
  endforeach
  values = installation + library + {'name': name, 'packages': ' '.join(packages)}
  configure_file(input: 'pcrem.pc.in', output: name + '.pc', configuration: values,
    install_dir: get_option('libdir') / 'pkgconfig')
  configure_file(input: 'pcrem-targets.cmake.in', output: name + '-targets.cmake',
    configuration: values, install_dir: cmake_dir)
endforeach

foreach name : ['pcrem-config.cmake', 'pcrem-config-version.cmake']
  configure_file(input: name + '.in', output: name, configuration: installation,
    install_dir: cmake_dir)
endforeach
