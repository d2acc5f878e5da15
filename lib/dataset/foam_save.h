/* Writing fields for the times of a case that a dataset has. */
#ifndef PCR_DATASET_FOAM_SAVE_H
#define PCR_DATASET_FOAM_SAVE_H

#include "dataset/dataset.h"

typedef struct pcr_foam_writer pcr_foam_writer;

/* What to write: each field is named after a quantity, and then has an ending such as "_error". */
typedef struct {
    int64_t count;
    const char **quantities, **endings; /* null endings are all empty */
    /* Given the rows of one time, call pcr_foam_write() for each field. `values` has room for a
     * column of them. */
    pcrem_status (*write_time)(const void *context, const pcr_foam_writer *writer,
                               const pcrem_dataset *rows, double *values);
    const void *context;
} pcr_foam_fields;

/* Check the rows and every name against the case, and only then write. */
pcrem_status pcr_foam_save(const pcr_foam_fields *fields, const pcrem_dataset *dataset,
                           const char *path, const pcrem_options *options);

pcrem_status pcr_foam_write(const pcr_foam_writer *writer, int64_t field, const double *values);

#endif
