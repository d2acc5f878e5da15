test_programs += ['kinetics/test_transport']
