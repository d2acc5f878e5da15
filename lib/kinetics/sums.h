/* Sparse weighted sums: out[row] = Σ weight × in[column]. Exponents, collider concentrations,
 * production rates and the Jacobian's entries are all such sums. */
#ifndef PCR_KINETICS_SUMS_H
#define PCR_KINETICS_SUMS_H

#include "core/arena.h"

typedef struct {
    int32_t row, column;
    double weight;
} pcr_triplet;

/* Starts as {}. It grows in an arena, whose check tells of a failure. */
typedef struct {
    int64_t count, capacity;
    pcr_triplet *items;
} pcr_triplets;

void pcr_triplets_add(pcr_triplets *list, pcr_arena *arena, int64_t row, int64_t column,
                      double weight);

/* Rows with the same number of terms, so that the kernel's inner loop has a fixed length. */
typedef struct {
    int32_t length, count;
} pcr_run;

/* Rows without terms are not listed, and so are never written. */
typedef struct {
    int64_t n_runs;
    pcr_run *runs;
    int32_t *rows, *columns;
    double *weights;
} pcr_sums;

/* Add up the triplets that share a place, and lay them out in an arena. Reorders the list. */
pcrem_status pcr_sums_build(pcr_triplets *list, pcr_arena *arena, pcr_sums *sums);

#endif
