test_programs += ['report/test_drawing', 'report/test_page']
