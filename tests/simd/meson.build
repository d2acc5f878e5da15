test_programs += ['simd/test_kernels']
