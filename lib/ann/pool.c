#include "ann/pool.h"

#include "core/numbers.h"
#include "core/random.h"

typedef struct {
    char *rows; /* room for a task's */
    int64_t n_rows;
} haul;

typedef struct {
    const pcrem_ensemble *ensemble;
    pcr_pool *pool;
    uint64_t key;
    int64_t first;              /* of this rank's rows, among all */
    double *activity_per_value; /* per target */
    /* A row's chance is the sum of these times 1, its remoteness and its activity. */
    double chance, chance_per_remoteness, chance_per_activity;
    haul *hauls; /* per worker */
} drawer;

pcr_encoding pcr_encoding_of(const pcr_target *target) {
    const double half_range = (target->maximum - target->minimum) / 2;
    if (target->unit > 0)
        return (pcr_encoding){0, 1};
    return (pcr_encoding){target->minimum + half_range, half_range};
}

float pcr_encode(const pcr_target *target, double value) {
    if (target->unit > 0)
        return asinhf((float)(value / target->unit));
    const pcr_encoding encoding = pcr_encoding_of(target);
    return encoding.half_range > 0 ? (float)((value - encoding.middle) / encoding.half_range) : 0;
}

double pcr_decode(const pcr_target *target, float encoded) {
    const pcr_encoding encoding = pcr_encoding_of(target);
    return target->unit > 0 ? target->unit * sinh((double)encoded)
                            : encoding.middle + encoding.half_range * encoded;
}

static pcrem_status visit(void *context, int64_t worker, const pcr_examples *examples) {
    const drawer *self = context;
    const pcrem_ensemble *ensemble = self->ensemble;
    const int64_t n_inputs = pcr_ensemble_inputs(ensemble), n_targets = ensemble->names.count;
    double remoteness[PCR_EXAMPLE_ROWS], activity[PCR_EXAMPLE_ROWS] = {};
    pcr_remoteness(ensemble->pca, examples, remoteness);
    for (int64_t t = 0; t < n_targets; t++)
        for (int64_t i = 0; self->activity_per_value[t] > 0 && i < examples->count; i++)
            activity[i] += fabs(examples->targets[t][i]) * self->activity_per_value[t];

    haul taken = self->hauls[worker];
    for (int64_t i = 0; i < examples->count; i++) {
        const double chance = self->chance + self->chance_per_remoteness * remoteness[i] +
                              self->chance_per_activity * activity[i];
        if (pcr_random_unit(self->key, self->first + examples->first + i) >= chance)
            continue;
        pcr_pool_row *row = (pcr_pool_row *)(taken.rows + taken.n_rows++ * self->pool->row_size);
        row->multiplicity = (float)(1 / pcr_lesser(chance, 1));
        row->remoteness = (float)remoteness[i];
        row->activity = (float)activity[i];
        for (int64_t k = 0; k < n_inputs; k++)
            row->values[k] = (float)examples->inputs[k * PCR_EXAMPLE_STRIDE + i];
        for (int64_t t = 0; t < n_targets; t++)
            row->values[n_inputs + t] = pcr_encode(&ensemble->targets[t], examples->targets[t][i]);
    }
    self->hauls[worker] = taken;
    return PCREM_OK;
}

static pcrem_status merge(void *context, int64_t worker, int64_t) {
    const drawer *self = context;
    haul *taken = &self->hauls[worker];
    pcr_buffer_append(self->pool->rows, taken->rows, taken->n_rows * self->pool->row_size);
    taken->n_rows = 0;
    return pcr_buffer_check(self->pool->rows);
}

static void set_chances(drawer *self, const pcr_survey *survey, int64_t size) {
    const pcrem_ensemble *ensemble = self->ensemble;
    double n_rates = 0, activity = 0;
    for (int64_t t = 0; t < ensemble->names.count; t++)
        n_rates += pcr_is_compressed_rate(&ensemble->targets[t]);
    for (int64_t t = 0; t < ensemble->names.count; t++) {
        if (pcr_is_compressed_rate(&ensemble->targets[t]))
            self->activity_per_value[t] = 1 / (n_rates * ensemble->targets[t].unit);
        activity += survey->targets[t].magnitude * self->activity_per_value[t];
    }
    const double by_activity = activity > 0 ? 0.5 : 0;
    self->chance = survey->n_rows <= (double)size;
    self->chance_per_activity = activity > 0 ? by_activity * (double)size / activity : 0;
    self->chance_per_remoteness = (1 - by_activity) * (double)size / survey->remoteness;
}

pcrem_status pcr_pool_draw(const pcr_job *job, const pcrem_ensemble *ensemble,
                           const pcrem_dataset *rows, const pcr_survey *survey, int64_t size,
                           uint64_t key, pcr_arena *scratch, pcr_pool *pool) {
    const int64_t n_values = pcr_ensemble_inputs(ensemble) + ensemble->names.count;
    *pool = (pcr_pool){.row_size = (int64_t)(sizeof(pcr_pool_row) + n_values * sizeof(float))};
    const int64_t n_own = pcrem_dataset_row_count(rows);
    int64_t first, n_rows;
    PCR_TRY(pcr_team_locate(job->team, n_own, &first, &n_rows));
    PCR_TRY(pcr_buffer_create(&pool->rows));
    pcr_buffer_reserve(pool->rows, pcr_min(size, n_rows) * pool->row_size);
    drawer self = {.ensemble = ensemble,
                   .pool = pool,
                   .key = key,
                   .first = first,
                   .activity_per_value = PCR_TAKE(scratch, double, ensemble->names.count),
                   .hauls = PCR_TAKE(scratch, haul, job->n_workers)};
    for (int64_t worker = 0; self.hauls && worker < job->n_workers; worker++)
        self.hauls[worker].rows =
            pcr_arena_take(scratch, pcr_min(PCR_TASK_ROWS, n_own), (size_t)pool->row_size);
    PCR_TRY(pcr_arena_check(scratch));
    set_chances(&self, survey, size);
    PCR_TRY(pcr_examples_scan(job, ensemble, rows, &(pcr_pass){true, visit, merge, &self}));
    PCR_TRY(pcr_team_gather(job->team, pool->rows));
    pool->n_rows = pool->rows->size / pool->row_size;
    return PCREM_OK;
}
