fitting_sources += files('collisions.c', 'create.c', 'evaluate.c', 'fit.c', 'theory.c')
fitting_kernels += {'transport': files('kernel_narrow.c', 'kernel_wide.c')}
