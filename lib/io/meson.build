runtime_sources += files('file_load.c', 'npy_read.c', 'npz_read.c', 'utf8.c', 'zip_read.c')
fitting_sources += files('csv_cell.c', 'csv_layout.c', 'csv_read.c', 'csv_write.c',
  'directory_list.c', 'excerpt.c', 'file_save.c', 'input.c', 'npz_write.c', 'table_csv.c',
  'tecplot.c', 'tecplot_zone.c', 'window.c', 'zip_write.c')
