/* The readers of each kind of table. They keep the names that the file gives its columns. */
#ifndef PCR_DATASET_LOAD_H
#define PCR_DATASET_LOAD_H

#include "dataset/dataset.h"
#include "dataset/parts.h"
#include "io/window.h"

/* One file to read. */
typedef struct {
    const char *path;
    const pcrem_options *options;
    pcr_job *job;
    pcr_store *store;
    pcr_arena *arena; /* lasts until the file is read */
    pcr_names ignored;
    pcr_names names;       /* for a matrix without any; may be empty */
    const char *lone_name; /* for a single column without one; may be null */
} pcr_table_file;

pcrem_status pcr_load_csv(const pcr_table_file *file, pcr_window *window, pcrem_dataset **dataset);
pcrem_status pcr_load_tecplot(const pcr_table_file *file, pcr_window *window,
                              pcrem_dataset **dataset);
pcrem_status pcr_load_npz(const pcr_table_file *file, pcrem_dataset **dataset);
pcrem_status pcr_load_npy(const pcr_table_file *file, pcrem_dataset **dataset);

/* The names of a bare matrix's columns, or an error that says how to give them. */
pcrem_status pcr_matrix_names(const pcr_table_file *file, int64_t width, pcr_names *names);

/* The names in a file: one a line, all in one line, or an .npy array of them. */
pcrem_status pcr_load_names(const char *path, const pcrem_options *options, pcr_arena *arena,
                            pcr_names *names);
pcrem_status pcr_load_npy_names(const char *path, pcr_arena *arena, pcr_names *names);

#endif
