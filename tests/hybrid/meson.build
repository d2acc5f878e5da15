if reactors
  test_programs += ['hybrid/test_hybrid']
  test_link_args += {'hybrid/test_hybrid': allocation_link_args}
endif
test_environment += {'HYBRID_VERSION_1': meson.current_source_dir() / 'version1' / 'hybrid.npz'}
