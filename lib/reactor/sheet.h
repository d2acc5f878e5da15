/* The dataset that a sweep fills, with a block of rows for each case. */
#ifndef PCR_REACTOR_SHEET_H
#define PCR_REACTOR_SHEET_H

#include "pcrem/dataset.h"
#include "reactor/cases.h"
#include "reactor/trajectory.h"

typedef struct {
    const pcrem_mechanism *mechanism;
    pcr_cases cases;
    int64_t rows_per_case, n_rows;
    bool describes_inlets;
    double *values;
    pcrem_dataset *dataset; /* owns them; for the caller to release */
} pcr_sheet;

/* The cases must all feed the same species, in the same order, as those of a sweep do. */
pcrem_status pcr_sheet_prepare(pcr_sheet *sheet, const pcrem_mechanism *mechanism, pcr_cases cases,
                               int64_t rows_per_case, pcr_arena *arena);

/* Fill a case's rows. Threads may fill different cases at once. */
pcrem_status pcr_sheet_fill(const pcr_sheet *sheet, int64_t index,
                            const pcr_trajectory *trajectory);

/* View the rows that have been filled. */
pcrem_status pcr_sheet_view(const pcr_sheet *sheet, pcrem_dataset **view);

#endif
