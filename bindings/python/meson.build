# What a wheel holds: the package, and inside it a copy of the library under one plain name.
package_parent = import('python').find_installation().get_install_dir(pure: false)

shared_module('pcrem',
  link_whole: all_parts,
  dependencies: all_dependencies,
  link_args: shared['link_args'],
  install: true,
  install_dir: package_parent / 'pcrem',
  install_tag: 'python-runtime')

install_subdir('pcrem',
  exclude_directories: '__pycache__',
  install_dir: package_parent,
  install_tag: 'python-runtime')
