/* Scaled to its own range, a species of 1e-10 counts for as much as the fuel. Hundreds of those add
 * components that no other case follows. And the source of a short-lived radical is the rounding
 * left between huge rates, which a tiny scale blows up until it drowns every PC's source. */
#include "pca/damping.h"

#include "core/numbers.h"
#include "dataset/roles.h"
#include "pca/scaling.h"

#include <math.h>
#include <string.h>

enum { MOST_ROWS = 65536 };

typedef struct {
    pcr_columns state;
    const pcr_column_moments *moments;
    pcr_arena arena;
    pcr_share sample;
    double *sizes; /* the root mean square of each variable's source; 0 if it has none */
} damper;

static const char *name_of(const damper *self, int64_t variable) {
    return pcrem_dataset_column_name(self->state.dataset, self->state.indices[variable]);
}

static pcrem_status measure_sources(damper *self, const pcr_job *job, const pcr_share *share) {
    pcr_columns sources = {.indices = PCR_TAKE(&self->arena, int64_t, self->state.count)};
    int64_t *owners = PCR_TAKE(&self->arena, int64_t, self->state.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t k = 0; k < self->state.count; k++) {
        owners[sources.count] = k;
        sources.indices[sources.count] = pcr_find_source(self->state.dataset, name_of(self, k));
        sources.count += sources.indices[sources.count] >= 0;
    }
    if (sources.count == 0)
        return PCREM_OK;
    PCR_TRY(pcr_share_sample(share, MOST_ROWS, 0, &self->sample));
    sources.dataset = self->sample.rows;
    pcr_moments found;
    PCR_TRY(pcr_find_moments(job, sources, false, &self->arena, &found));
    for (int64_t i = 0; i < sources.count; i++)
        self->sizes[owners[i]] =
            hypot(found.columns[i].mean, sqrt(found.columns[i].squares / (double)found.n_rows));
    return PCREM_OK;
}

static double range_of(const damper *self, int64_t variable) {
    return self->moments[variable].maximum - self->moments[variable].minimum;
}

/* The time in which T's source would carry it across its range; 0 if that is unknown. */
static double thermal_time(const damper *self) {
    for (int64_t k = 0; k < self->state.count; k++)
        if (strcmp(name_of(self, k), "T") == 0 && self->sizes[k] > 0)
            return range_of(self, k) / self->sizes[k];
    return 0;
}

static pcrem_status damp(damper *self, const pcr_job *job, const pcr_share *share, double trace,
                         double stiffness, double *factors) {
    self->sizes = PCR_TAKE(&self->arena, double, self->state.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    if (stiffness > 0)
        PCR_TRY(measure_sources(self, job, share));
    const double shortest_time = stiffness > 0 ? thermal_time(self) / stiffness : 0;
    for (int64_t k = 0; k < self->state.count; k++) {
        factors[k] = 1;
        if (!pcr_column_varies(self->moments[k]) || strcmp(name_of(self, k), "T") == 0 ||
            pcr_dataset_role(self->state.dataset, self->state.indices[k]) != PCR_ROLE_STATE)
            continue;
        /* Squared, so that the stiffest add least to the PCs' sources, and not just as much. */
        const double least_range = pcr_greater(trace, self->sizes[k] * shortest_time);
        factors[k] = pow(pcr_clamp(least_range / range_of(self, k), 1, 1e15), 2);
    }
    return PCREM_OK;
}

static double limit(const pcrem_options *options, pcr_option option, bool is_whole, double usual) {
    const bool by_default = is_whole && !pcr_options_follow_paper(options);
    return pcr_option_number_or(options, option, by_default ? usual : 0);
}

pcrem_status pcr_find_damping(const pcr_job *job, const pcr_share *share, pcr_columns state,
                              const pcr_column_moments *moments, const pcrem_options *options,
                              bool is_whole, double *factors) {
    damper self = {.state = state, .moments = moments};
    const pcrem_status status =
        damp(&self, job, share, limit(options, PCR_OPTION_TRACE, is_whole, 1e-4),
             limit(options, PCR_OPTION_STIFFNESS, is_whole, 40), factors);
    pcr_release(self.sample.rows);
    pcr_arena_free(&self.arena);
    return status;
}
