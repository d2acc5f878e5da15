test_programs += ['kinetics/test_gas', 'kinetics/test_cells', 'kinetics/test_transport']
