#include "ann/stretch.h"

#include "core/numbers.h"

constexpr double remote_above = 47;  /* about one row in 2,500 of a pool fire */
constexpr double trace_below = 1e-3; /* the peak mass fraction */
static const double factors[] = {1.35, 1.7};
constexpr float copy_weight = 0.12F; /* beside the row that it copies */

static void stretch(const pcrem_ensemble *ensemble, const pcr_survey *survey, double factor,
                    pcr_pool_row *row) {
    const pcrem_pca *pca = ensemble->pca;
    float *encoded = row->values + pcr_ensemble_inputs(ensemble);
    for (int64_t t = 0; t < ensemble->names.count; t++) {
        const pcr_target *target = &ensemble->targets[t];
        if (!pcr_is_state(target) || !pcr_is_spiky(survey, t) || pcr_peak(survey, t) > trace_below)
            continue;
        const double value = pcr_decode(target, encoded[t]);
        encoded[t] = pcr_encode(target, factor * value);
        for (int64_t pc = 0; t < pca->variables.count && pc < pca->n_pcs; pc++)
            row->values[pc] += (float)((factor - 1) * value * pca->projection[t * pca->n_pcs + pc]);
    }
    row->multiplicity *= copy_weight;
}

pcrem_status pcr_pool_stretch(pcr_pool *pool, const pcrem_ensemble *ensemble,
                              const pcr_survey *survey, pcr_arena *scratch) {
    pcr_pool_row *copy = pcr_arena_take(scratch, 1, (size_t)pool->row_size);
    PCR_TRY(pcr_arena_check(scratch));
    for (int64_t r = 0; r < pool->n_rows; r++) {
        if (pcr_pool_at(pool, r)->remoteness <= remote_above)
            continue;
        for (int64_t k = 0; k < PCR_COUNT(factors); k++) {
            memcpy(copy, pcr_pool_at(pool, r), (size_t)pool->row_size);
            stretch(ensemble, survey, factors[k], copy);
            pcr_buffer_append(pool->rows, copy, pool->row_size);
            pool->n_stretched++;
        }
    }
    return pcr_buffer_check(pool->rows);
}
