#include "report/targets.h"

#include "core/numbers.h"

#include <math.h>
#include <string.h>

/* The least are shown. A target with no R² is constant, and of the least interest. The state's
 * targets are in the order of the variables. */
static double merit(const pcrem_reduction *reduction, int64_t target, int64_t n_leaders) {
    for (int64_t rank = 0; rank < pcr_min(n_leaders, reduction->pca->variables.count); rank++)
        if (reduction->runs[0]->ranking[rank] == target)
            return -INFINITY;
    const double r2 = reduction->fits[target].r2;
    return isnan(r2) ? INFINITY : r2;
}

pcr_shown pcr_choose_targets(const pcrem_reduction *reduction, pcr_group group, int64_t most) {
    const pcrem_ensemble *ensemble = reduction->ensemble;
    pcr_shown shown = {};
    for (int64_t target = 0; target < ensemble->names.count; target++) {
        const bool is_scalar = ensemble->targets[target].kind <= PCR_TARGET_RETRIEVED;
        if (is_scalar != (group == PCR_GROUP_SCALARS))
            continue;
        shown.n_in_group++;
        if (shown.count == most) {
            int64_t best = 0;
            for (int64_t i = 1; i < shown.count; i++)
                if (merit(reduction, shown.targets[i], most / 2) >
                    merit(reduction, shown.targets[best], most / 2))
                    best = i;
            if (merit(reduction, target, most / 2) >=
                merit(reduction, shown.targets[best], most / 2))
                continue;
            shown.count--;
            memmove(&shown.targets[best], &shown.targets[best + 1],
                    (size_t)(shown.count - best) * sizeof *shown.targets);
        }
        shown.targets[shown.count++] = target;
    }
    return shown;
}
