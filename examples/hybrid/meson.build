examples += executable('ignite', 'ignite.c', dependencies: example_dependency)
