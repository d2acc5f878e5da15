examples += executable('paper_sweep', 'paper_sweep.c', dependencies: example_dependency)
