/* The runs of a sweep. */
#ifndef PCR_HYBRID_IGNITION_H
#define PCR_HYBRID_IGNITION_H

#include "hybrid/run.h"

/* The report plots this many cases, spread over the sweep. */
enum { PCR_PLOTTED_CASES = 4 };

typedef struct {
    pcr_hybrid_run hybrid;
    pcr_reactor_result detailed;
    pcr_trajectory *path; /* the detailed one, if the case is plotted */
} pcr_outcome;

struct pcrem_ignition {
    pcr_object object;
    const pcrem_hybrid *hybrid;
    const pcrem_mechanism *detailed; /* may be null */
    pcr_cases cases;
    pcr_outcome *outcomes;
};

static inline bool pcr_ignition_plots(const pcrem_ignition *ignition, int64_t index) {
    return index % pcr_divide_up(ignition->cases.count, PCR_PLOTTED_CASES) == 0;
}

static inline int64_t pcr_ignition_width(const pcrem_ignition *ignition) {
    return PCR_RUN_SPECIES + ignition->hybrid->mechanism->names.count;
}

static inline int64_t pcr_ignition_row_count(const pcrem_ignition *ignition, int64_t index) {
    return (int64_t)ignition->outcomes[index].hybrid.result.n_steps + 1;
}

static inline const double *pcr_ignition_rows(const pcrem_ignition *ignition, int64_t index) {
    return (const double *)ignition->outcomes[index].hybrid.rows->data;
}

pcrem_status pcr_ignition_report(const pcrem_ignition *ignition, pcrem_buffer **html);

#endif
