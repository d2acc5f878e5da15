/* The pattern of a sparse LU factorisation whose pivots are all on the diagonal. */
#ifndef PCR_KINETICS_PATTERN_H
#define PCR_KINETICS_PATTERN_H

#include "kinetics/sums.h"

/* A row's entries: those of L from start, then the pivot, then those of U up to end. */
typedef struct {
    int32_t start, pivot, end;
} pcr_pattern_row;

/* Rows and columns keep their numbers; entries are stored in the order of elimination. The last
 * n_dense rows of that order form a full block, which ends each of them. */
typedef struct {
    int64_t size, n_entries, n_dense;
    int32_t *order, *rank; /* each is the other's inverse */
    pcr_pattern_row *rows;
    int32_t *columns;
} pcr_pattern;

/* Choose an order with little fill for the places that a list names. The last n_border rows and
 * columns are full, and stay last. */
pcrem_status pcr_pattern_build(const pcr_triplets *places, int64_t size, int64_t n_border,
                               pcr_arena *arena, pcr_pattern *pattern);

/* The index of an entry that is in the pattern. */
int64_t pcr_pattern_find(const pcr_pattern *pattern, int64_t row, int64_t column);

#endif
