project('pcrem', 'c',
  version: '0.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 0.61',
  default_options: ['c_std=c11', 'buildtype=release', 'warning_level=2'])

cc = meson.get_compiler('c')
add_project_arguments('-D_GNU_SOURCE', '-Wshadow', '-Wstrict-prototypes', '-Wmissing-prototypes',
  '-Wvla', language: 'c')

# What a solver's subset needs, and what fitting adds.
runtime_dependencies = [
  cc.find_library('m'),
  dependency('threads'),
  dependency('zlib', include_type: 'system'),
  dependency('minizip', include_type: 'system'),
]
fitting_dependencies = [
  dependency('lapacke', include_type: 'system'),
  dependency('openblas', 'cblas', 'blas', include_type: 'system'),
  cc.find_library('csv', has_headers: ['csv.h']),
]

public_includes = include_directories('include')
internal_includes = include_directories('include', 'lib')

# Each folder adds its files to these two lists, and depends only on the folders before it.
runtime_sources = []
fitting_sources = []
kernel_libraries = []
foreach folder : ['core', 'simd', 'io', 'dataset', 'pca', 'ann', 'sensitivity', 'topology', 'model',
                  'reduction', 'report']
  subdir('lib' / folder)
endforeach

# Tests link this, to reach internal functions too.
internal_library = static_library('pcrem_internal', runtime_sources, fitting_sources,
  c_args: '-DPCR_VERSION="@0@"'.format(meson.project_version()),
  include_directories: internal_includes,
  dependencies: runtime_dependencies + fitting_dependencies,
  link_whole: kernel_libraries,
  gnu_symbol_visibility: 'hidden',
  pic: true)

libpcrem = shared_library('pcrem',
  link_whole: internal_library,
  dependencies: runtime_dependencies + fitting_dependencies,
  version: meson.project_version(),
  soversion: 0,
  install: true)
pcrem_dependency = declare_dependency(link_with: libpcrem, include_directories: public_includes)

subdir('examples')
pcrem_tool = executable('pcrem', tool_sources, dependencies: example_dependency, install: true)

if get_option('tests')
  subdir('tests')
endif
