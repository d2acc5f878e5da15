test_programs += ['pca/test_fit', 'pca/test_project', 'pca/test_conserved']
