/* Columns that are computed from others whenever they are read, and so take no memory. */
#ifndef PCR_DATASET_DERIVE_H
#define PCR_DATASET_DERIVE_H

#include "dataset/chunk.h"
#include "dataset/dataset.h"

/* Row i of input or output k is at [k * stride + i]. Both arrays start on a cache line. */
typedef struct {
    int64_t n_rows;        /* from 1 to PCR_CHUNK_ROWS */
    int64_t stride;        /* n_rows rounded up to 8; the rest of an input repeats its last row */
    const double *inputs;  /* finite */
    double *outputs;       /* has space for all; those not wanted may be left unset */
    const bool *wanted;    /* for each output */
    const pcr_chunk *rows; /* for messages: row i is pcr_chunk_row(rows, i) of the original data */
} pcr_derive_block;

/* Starts the struct of each kind of derivation, which pcr_object_new() makes. */
typedef struct pcr_derivation pcr_derivation;
struct pcr_derivation {
    pcr_object object;
    int64_t n_inputs;
    const int64_t *inputs; /* columns of the dataset that it is applied to */
    pcr_names outputs;
    /* Called once for all the outputs that a read wants of a block, by any threads at once, with
     * floating-point traps off. The reader refuses an output that is not finite. */
    pcrem_status (*compute)(const pcr_derivation *self, const pcr_derive_block *block);
    /* Takes the place of compute for outputs that come from files and need no inputs. Output k goes
     * to places[k] unless that is null. The rows may be a run. */
    pcrem_status (*load)(const pcr_derivation *self, const pcr_chunk *rows, double *const *places);
};

/* View a dataset with further columns. An output takes the place of a column with exactly its name,
 * which may be an input; the others come last. The view retains the derivation. */
pcrem_status pcr_dataset_derive(const pcrem_dataset *dataset, const pcr_derivation *derivation,
                                pcrem_dataset **view);

#endif
