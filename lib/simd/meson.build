runtime_sources += files('dispatch.c')

instruction_sets = {'baseline': []}
if host_machine.cpu_family() == 'x86_64'
  instruction_sets += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma', '-mprefer-vector-width=512'],
  }
endif

# ISO C mode would otherwise emit no fused multiply-adds. Sanitizers' checks keep some from fusing
# and not others, so a cell's bits would depend on its block.
fusing = '-ffp-contract=' + (get_option('b_sanitize') == 'none' ? 'fast' : 'off')
foreach name, flags : instruction_sets
  kernel_libraries += static_library('kernels_' + name, 'kernels.c',
    c_args: flags + ['-DPCR_KERNEL_SET=' + name, fusing, '-fno-math-errno'],
    include_directories: internal_includes,
    gnu_symbol_visibility: 'hidden',
    pic: true)
endforeach
