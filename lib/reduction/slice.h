/* The rows to map: one case, one time and, in three dimensions, one plane. */
#ifndef PCR_REDUCTION_SLICE_H
#define PCR_REDUCTION_SLICE_H

#include "dataset/share.h"

typedef struct {
    pcr_share share; /* its rows are the caller's to release, even after a failure */
    int n_axes;      /* coordinates that vary, from 0 to 2 */
    const char *axes[3];
    char where[160]; /* such as ", at t = 0.7"; empty if all rows are used */
} pcr_slice;

/* Collective. The time is the nearest to that wanted or, for NaN, the last that has many rows. */
pcrem_status pcr_choose_slice(const pcr_share *data, double time, pcr_slice *slice);

#endif
