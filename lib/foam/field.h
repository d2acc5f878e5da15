/* The cell values of a scalar or vector field. */
#ifndef PCR_FOAM_FIELD_H
#define PCR_FOAM_FIELD_H

#include "foam/dictionary.h"
#include "foam/file.h"

enum { PCR_FOAM_DIMENSIONS_SIZE = 64 };

typedef struct {
    int n_components;
    char dimensions[PCR_FOAM_DIMENSIONS_SIZE]; /* without brackets; empty if there are none */
    const pcr_foam_stored_list *stored;        /* null if uniform */
    double uniform[3];
} pcr_foam_field;

/* 1 or 3 for the class of a scalar or vector field of cells, and otherwise 0. */
int pcr_foam_field_components(const char *class_name);

/* Read a file or block. Unless to_the_end, it may stop where the cell values start. */
pcrem_status pcr_foam_field_read(pcr_foam_file *file, const char *case_path, bool to_the_end,
                                 pcr_arena *arena, pcr_foam_field *field);

/* Check that a field has a value of the right kind for each cell of its mesh. */
pcrem_status pcr_foam_field_check(const pcr_foam_file *file, const pcr_foam_field *field,
                                  int n_components, int64_t n_cells);

/* Give the values of a field just read and checked, with each cell's components side by side. */
pcrem_status pcr_foam_field_values(pcr_foam_file *file, const char *case_path, pcr_arena *arena,
                                   const pcr_foam_field *field, int64_t n_cells, double *values);

#endif
