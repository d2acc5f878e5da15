#include "ann/tether.h"

#include "ann/patches.h"
#include "core/numbers.h"
#include "core/random.h"

#include <inttypes.h>

constexpr double moved_share = 0.7;

/* Steps are spread evenly in the logarithm: short ones set the slope, and long ones the basin. */
constexpr double longest_step = 0.05; /* of the widest PC's range */
constexpr double shortest_share = 1.0 / 16;

/* A PC whose source never passes this share of the greatest is conserved, but for rounding. */
constexpr double conserved_below = 1e-4;

pcrem_status pcr_tether_read(const pcrem_options *options, const pcrem_ensemble *ensemble,
                             pcr_tether *tether) {
    *tether = (pcr_tether){pcr_option_number(options, PCR_OPTION_RELAXATION_TIME),
                           pcr_names_find_exact(ensemble->names, "S_PC1")};
    if (tether->time == 0)
        return PCREM_OK;
    if (tether->first_source < 0 ||
        ensemble->targets[tether->first_source].kind != PCR_TARGET_SOURCE)
        return PCR_FAIL(PCREM_ERR_DATA, "option relaxation_time: there are no sources to learn; "
                                        "each variable that varies needs a column S_<name>");
    if (ensemble->pca->n_pcs > PCR_MAX_TETHERED_PCS)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "option relaxation_time: %" PRId64 " PCs are over the limit of %d",
                        ensemble->pca->n_pcs, PCR_MAX_TETHERED_PCS);
    return PCREM_OK;
}

/* Mark the PCs that react, and return the longest step along one. */
static double find_reach(pcr_tether tether, int64_t n_pcs, const pcr_survey *survey, bool *reacts) {
    double range = 0, peak = 0;
    for (int64_t pc = 0; pc < n_pcs; pc++) {
        range = pcr_greater(range, survey->inputs[pc].maximum - survey->inputs[pc].minimum);
        peak = pcr_greater(peak, pcr_peak(survey, tether.first_source + pc));
    }
    for (int64_t pc = 0; pc < n_pcs; pc++)
        reacts[pc] = pcr_peak(survey, tether.first_source + pc) > conserved_below * peak;
    return longest_step * range;
}

static void shift_target(const pcrem_ensemble *ensemble, int64_t t, double change,
                         pcr_pool_row *row) {
    float *encoded = row->values + pcr_ensemble_inputs(ensemble) + t;
    const pcr_target *target = &ensemble->targets[t];
    *encoded = pcr_encode(target, pcr_decode(target, *encoded) + change);
}

/* The state moves with the scores, so that the row is still a true example of it. */
static void move_row(pcr_tether tether, const pcrem_ensemble *ensemble, const double *offset,
                     pcr_pool_row *row) {
    const pcrem_pca *pca = ensemble->pca;
    for (int64_t pc = 0; pc < pca->n_pcs; pc++) {
        row->values[pc] += (float)offset[pc];
        shift_target(ensemble, tether.first_source + pc, -offset[pc] / tether.time, row);
    }
    for (int64_t v = 0; v < pca->variables.count; v++) {
        double change = 0;
        for (int64_t pc = 0; pc < pca->n_pcs; pc++)
            change += pca->inversion[v * pca->n_pcs + pc] * offset[pc];
        shift_target(ensemble, v, change, row);
    }
}

pcrem_status pcr_tether_pool(pcr_tether tether, const pcrem_ensemble *ensemble,
                             const pcr_survey *survey, uint64_t key, pcr_arena *scratch,
                             pcr_pool *pool) {
    if (tether.time == 0 || pool->n_rows == 0)
        return PCREM_OK;
    const int64_t n_pcs = ensemble->pca->n_pcs;
    bool reacts[PCR_MAX_TETHERED_PCS];
    const double reach = find_reach(tether, n_pcs, survey, reacts);
    key = pcr_random(key, PCR_STREAM_AUGMENT);
    pcr_patches patches;
    PCR_TRY(pcr_patches_find(pool, n_pcs, reacts, pcr_random(key, 0), scratch, &patches));
    for (int64_t r = 0; r < pool->n_rows; r++) {
        const uint64_t row_key = pcr_random(key, r + 1);
        if (pcr_random_unit(row_key, 0) >= moved_share)
            continue;
        const double length = reach * pow(shortest_share, pcr_random_unit(row_key, 1));
        double step[PCR_MAX_TETHERED_PCS], offset[PCR_MAX_TETHERED_PCS];
        for (int64_t pc = 0; pc < n_pcs; pc++)
            step[pc] = length * (2 * pcr_random_unit(row_key, pc + 2) - 1);
        /* A step along the sheet would land on other rows, and contradict their sources. */
        pcr_patches_across(&patches, r, step, offset);
        move_row(tether, ensemble, offset, (pcr_pool_row *)pcr_pool_at(pool, r));
    }
    return PCREM_OK;
}

void pcr_tether_survey(pcr_tether tether, int64_t n_pcs, pcr_survey *survey) {
    if (tether.time == 0)
        return;
    bool reacts[PCR_MAX_TETHERED_PCS];
    const double pull = find_reach(tether, n_pcs, survey, reacts) / tether.time;
    for (int64_t pc = 0; pc < n_pcs; pc++) {
        survey->targets[tether.first_source + pc].minimum -= reacts[pc] ? pull : 0;
        survey->targets[tether.first_source + pc].maximum += reacts[pc] ? pull : 0;
    }
    survey->n_inert = 0;
}
