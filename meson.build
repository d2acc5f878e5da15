project('pcrem', 'c',
  version: '0.1.0',
  license: 'BSD-3-Clause',
  meson_version: '>= 1.0',
  # This is C23, under the only name that Debian's meson knows.
  default_options: ['c_std=c2x', 'buildtype=release', 'warning_level=2', 'libdir=lib'])

cc = meson.get_compiler('c')
if not cc.version().version_compare({'gcc': '>= 16', 'clang': '>= 22'}.get(cc.get_id(), '>= 0'))
  error('libpcrem needs GCC 16 or clang 22, and this is', cc.get_id(), cc.version() + ';',
    'name one in the variable CC (see docs/install.md)')
endif
add_project_arguments('-D_GNU_SOURCE', '-Wshadow', '-Wmissing-prototypes',
  '-Wvla', language: 'c')
# Some linkers default to RPATH, which LD_LIBRARY_PATH cannot override.
add_project_link_arguments('-Wl,--enable-new-dtags', language: 'c')
# Kernels go without, since no parser is among them.
coverage = get_option('fuzz') ? ['-fsanitize=fuzzer-no-link'] : []

# What a solver's subset needs, and what fitting adds. Packages are those that pkg-config knows.
runtime_packages = [dependency('zlib', include_type: 'system')]
runtime_dependencies = runtime_packages + [cc.find_library('m'), dependency('threads')]

fitting = get_option('fitting')
if fitting
  # Debian keeps CBLAS in every BLAS and LAPACKE apart; conda-forge's OpenBLAS holds both.
  blas = dependency(get_option('blas'), include_type: 'system')
  if not cc.has_function('cblas_dgemm', prefix: '#include <cblas.h>', dependencies: blas)
    error(blas.name(), 'lacks CBLAS; name another pkg-config package with -Dblas=NAME')
  endif
  fitting_packages = [blas]
  if not cc.has_function('LAPACKE_dsyevd_work', prefix: '#include <lapacke.h>', dependencies: blas)
    fitting_packages = [dependency('lapacke', include_type: 'system'), blas]
  endif
  fitting_packages += dependency('yaml-0.1', include_type: 'system')
  fitting_dependencies = fitting_packages
endif

# SUNDIALS has no pkg-config files. Version 7 moved part of CVODE into a library of its own.
sundials_libraries = []
cvode = cc.find_library('sundials_cvode', has_headers: ['cvode/cvode.h'],
  required: get_option('reactors').disable_auto_if(not fitting))
reactors = fitting and cvode.found() and get_option('reactors').require(
  cc.has_header('sundials/sundials_context.h'),
  error_message: 'SUNDIALS 6 or later is needed').allowed()
if reactors
  sundials_libraries += 'sundials_cvode'
  if cc.has_header('sundials/sundials_core.h')
    sundials_libraries += 'sundials_core'
  endif
  foreach name : sundials_libraries
    fitting_dependencies += cc.find_library(name)
  endforeach
endif

public_includes = include_directories('include')
internal_includes = include_directories('include', 'lib')

# Each folder adds its files to these two lists, and depends only on the folders before it.
runtime_sources = []
fitting_sources = []
runtime_kernels = {} # by name, the files to compile once per instruction set
fitting_kernels = {}
folders = ['core', 'simd', 'io', 'foam', 'dataset', 'mechanism', 'kinetics', 'reactor', 'pca', 'ann',
  'sensitivity', 'topology', 'model', 'reduction', 'report', 'manifold', 'selection', 'skeletal',
  'hybrid', 'closure']
foreach folder : folders
  subdir('lib' / folder)
endforeach

# Each source is compiled once, into a part, and each library is made of whole parts.
part = {'include_directories': internal_includes, 'gnu_symbol_visibility': 'hidden', 'pic': true}
kernel_parts = {}
foreach subset, kernels : {'runtime': runtime_kernels, 'fitting': fitting ? fitting_kernels : {}}
  parts = []
  foreach name, sources : kernels
    foreach set_name, flags : instruction_sets
      parts += static_library(name + '_' + set_name, sources, c_args: flags, kwargs: part)
    endforeach
  endforeach
  kernel_parts += {subset: parts}
endforeach
runtime_parts = kernel_parts['runtime'] + static_library('runtime', runtime_sources,
  c_args: coverage + ['-DPCR_VERSION="@0@"'.format(meson.project_version())],
  dependencies: runtime_dependencies,
  kwargs: part)

# -Bsymbolic-functions keeps a library's calls within itself when a process holds two copies.
version_script = meson.current_source_dir() / 'lib' / 'pcrem.map'
shared = {
  'version': meson.project_version(),
  'soversion': 0,
  'link_args': ['-Wl,--version-script=' + version_script, '-Wl,-Bsymbolic-functions'],
  'link_depends': version_script,
}

libpcrem_rt = shared_library('pcrem_rt',
  link_whole: runtime_parts, dependencies: runtime_dependencies, install: true, kwargs: shared)
static_library('pcrem_rt',
  link_whole: runtime_parts, dependencies: runtime_dependencies, install: true)

if fitting
  all_dependencies = fitting_dependencies + runtime_dependencies
  all_parts = runtime_parts + kernel_parts['fitting'] + static_library('fitting', fitting_sources,
    c_args: coverage, dependencies: all_dependencies, kwargs: part)
  # A BLAS outside the system's directories, such as conda's, must still be found once installed.
  blas_libdir = blas.get_variable(pkgconfig: 'libdir', default_value: '')
  libpcrem = shared_library('pcrem',
    link_whole: all_parts,
    dependencies: all_dependencies,
    install: true,
    install_rpath: blas_libdir.startswith('/usr/lib') ? '' : blas_libdir,
    kwargs: shared)
  # Tests link this, to reach internal functions too.
  internal_library = static_library('pcrem',
    link_whole: all_parts, dependencies: all_dependencies, install: true)
  pcrem_dependency = declare_dependency(link_with: libpcrem, include_directories: public_includes)

  # The tool finds the library from its own place, so an installation can be moved.
  bindir_to_prefix = '$ORIGIN'
  foreach _ : get_option('bindir').split('/')
    bindir_to_prefix = bindir_to_prefix / '..'
  endforeach
  subdir('examples')
  pcrem_tool = executable('pcrem', tool_sources,
    dependencies: example_dependency,
    install: true,
    install_rpath: bindir_to_prefix / get_option('libdir'))
endif

install_subdir('include/pcrem', install_dir: get_option('includedir'))
subdir('pkgconfig')

if fitting and get_option('tests')
  subdir('tests')
endif

subdir('bindings/fortran')
if get_option('python')
  subdir('bindings/python')
endif
