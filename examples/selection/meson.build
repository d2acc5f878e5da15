examples += executable('representatives', 'representatives.c', dependencies: example_dependency)
