runtime_sources += files('dispatch.c')
runtime_kernels += {'kernels': files('kernels.c')}

flags_by_set = {'baseline': []}
if host_machine.cpu_family() == 'x86_64' and get_option('wide_kernels')
  add_project_arguments('-DPCR_WIDE_KERNELS', language: 'c')
  flags_by_set += {
    'avx2': ['-mavx2', '-mfma'],
    'avx512': ['-mavx512f', '-mavx512dq', '-mavx512vl', '-mfma', '-mprefer-vector-width=512'],
  }
endif

# ISO C mode would otherwise emit no fused multiply-adds. Sanitizers' checks keep some from fusing
# and not others, so a cell's bits would depend on its block.
fusing = '-ffp-contract=' + (get_option('b_sanitize') == 'none' ? 'fast' : 'off')
# GCC would also leave a loop's only chain of sums unfused, and clear a few vectors byte by byte.
for_gcc = ['--param=avoid-fma-max-bits=0', '-fno-tree-loop-distribute-patterns']
kernel_flags = [fusing, '-fno-math-errno'] + (cc.get_id() == 'gcc' ? for_gcc : [])
instruction_sets = {}
foreach name, flags : flags_by_set
  instruction_sets += {name: flags + kernel_flags + ['-DPCR_KERNEL_SET=' + name]}
endforeach
