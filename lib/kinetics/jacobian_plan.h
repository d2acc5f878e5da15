/* How the Jacobian is put together from the partial derivatives of the rates of progress.
 *
 * The partials come reaction by reaction: one for each factor that is not unity, forward and then
 * reverse; one by M, if the reaction has a collider; and one by T. After them come those by each
 * species of each power product. */
#ifndef PCR_KINETICS_JACOBIAN_PLAN_H
#define PCR_KINETICS_JACOBIAN_PLAN_H

#include "kinetics/pattern.h"
#include "kinetics/rate_tables.h"

struct pcr_jacobian_plan {
    pcr_object object;
    const pcr_rate_tables *tables;
    int64_t n_partials;
    int32_t *partial_by_product; /* for each power product */
    pcr_pattern pattern;
    pcr_sums entries; /* of the species' rows, at constant density */
};

#endif
