#include "ann/survey.h"

#include "core/numbers.h"
#include "dataset/summary.h"

constexpr double hot_margin = 200; /* K */

/* How the leading numbers of a pcr_survey combine, and those of a pcr_extent. */
static const char count_fields[] = "++++", extent_fields[] = "<>++++";

pcrem_status pcr_survey_conditions(const pcr_job *job, pcrem_ensemble *ensemble,
                                   const pcrem_dataset *dataset) {
    const int64_t columns[] = {pcr_dataset_find(dataset, "T"), pcr_dataset_find(dataset, "p")};
    pcr_figures figures[] = {{INFINITY, 0, -INFINITY}, {INFINITY, 0, -INFINITY}};
    for (int64_t k = 0; k < PCR_COUNT(columns); k++)
        if (columns[k] >= 0)
            PCR_TRY(pcr_dataset_figures(job, dataset, 1, &columns[k], &figures[k]));
    ensemble->hot_above = figures[0].minimum + hot_margin;
    const double minimum = figures[1].minimum, maximum = figures[1].maximum;
    if (minimum > maximum)
        return PCREM_OK;
    if (minimum <= 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "column 'p' goes down to %g, but must be the absolute pressure in Pa; "
                        "rename or leave out a gauge pressure",
                        minimum);
    ensemble->pressure_minimum = minimum;
    ensemble->pressure_maximum = maximum;
    ensemble->needs_pressure = maximum > minimum * (1 + PCR_PRESSURE_TOLERANCE);
    return PCREM_OK;
}

void pcr_remoteness(const pcrem_pca *pca, const pcr_examples *examples, double *remoteness) {
    const double least = 0.1, most = 60;
    memset(remoteness, 0, (size_t)examples->count * sizeof *remoteness);
    for (int64_t pc = 0; pc < pca->n_pcs; pc++) {
        /* A component that only holds rounding error must not count. */
        const double per_variance = 1 / (pca->eigenvalues[pc] + 1e-12 * pca->eigenvalues[0]);
        const double *scores = examples->inputs + pc * PCR_EXAMPLE_STRIDE;
        for (int64_t i = 0; i < examples->count; i++)
            remoteness[i] += scores[i] * scores[i] * per_variance;
    }
    for (int64_t i = 0; i < examples->count; i++)
        remoteness[i] = pcr_clamp(sqrt(remoteness[i]), least, most);
}

double pcr_typical_size(const pcr_survey *survey, int64_t target) {
    const pcr_extent *extent = &survey->targets[target];
    return extent->hot_magnitude > 0 ? extent->hot_magnitude / survey->n_hot
                                     : extent->magnitude / survey->n_rows;
}

double pcr_peak(const pcr_survey *survey, int64_t target) {
    return pcr_greater(-survey->targets[target].minimum, survey->targets[target].maximum);
}

bool pcr_is_spiky(const pcr_survey *survey, int64_t target) {
    const double mean = survey->targets[target].magnitude / survey->n_rows;
    return pcr_peak(survey, target) > 20 * mean;
}

bool pcr_vanishes_when_inert(const pcr_survey *survey, int64_t target) {
    return survey->n_inert > 0 && survey->targets[target].inert_magnitude == 0;
}

typedef struct {
    const pcrem_ensemble *ensemble;
    int64_t n_inputs, n_extents;
    pcr_survey *total, *parts; /* a part per worker */
} surveyor;

static void clear(const surveyor *self, pcr_survey *survey) {
    *survey = (pcr_survey){.inputs = survey->inputs, .targets = survey->inputs + self->n_inputs};
    for (int64_t k = 0; k < self->n_extents; k++)
        survey->inputs[k] = (pcr_extent){.minimum = INFINITY, .maximum = -INFINITY};
}

static pcrem_status visit(void *context, int64_t worker, const pcr_examples *examples) {
    const surveyor *self = context;
    pcr_survey *part = &self->parts[worker];
    double remoteness[PCR_EXAMPLE_ROWS], hot[PCR_EXAMPLE_ROWS], inert[PCR_EXAMPLE_ROWS];
    pcr_remoteness(self->ensemble->pca, examples, remoteness);
    pcr_survey sums = *part;
    sums.n_rows += (double)examples->count;
    for (int64_t i = 0; i < examples->count; i++) {
        sums.remoteness += remoteness[i];
        sums.n_hot += examples->hot[i];
        sums.n_inert += examples->inert[i];
        hot[i] = examples->hot[i];
        inert[i] = examples->inert[i];
    }
    *part = sums;
    for (int64_t k = 0; k < self->n_extents; k++) {
        const double *values = k < self->n_inputs ? examples->inputs + k * PCR_EXAMPLE_STRIDE
                                                  : examples->targets[k - self->n_inputs];
        pcr_extent extent = part->inputs[k];
        for (int64_t i = 0; i < examples->count; i++) {
            extent.minimum = pcr_lesser(extent.minimum, values[i]);
            extent.maximum = pcr_greater(extent.maximum, values[i]);
            extent.magnitude += fabs(values[i]);
            extent.squares += values[i] * values[i];
            extent.hot_magnitude += hot[i] * fabs(values[i]);
            extent.inert_magnitude += inert[i] * fabs(values[i]);
        }
        part->inputs[k] = extent;
    }
    return PCREM_OK;
}

static pcrem_status merge(void *context, int64_t worker, int64_t) {
    const surveyor *self = context;
    pcr_survey *total = self->total, *part = &self->parts[worker];
    pcr_combine(count_fields, 1, total, part);
    pcr_combine(extent_fields, self->n_extents, total->inputs, part->inputs);
    clear(self, part);
    return PCREM_OK;
}

/* Networks compute in float. */
static pcrem_status widen_ranges(pcrem_ensemble *ensemble, const pcr_survey *survey) {
    const double largest = 1e30;
    for (int64_t t = 0; t < ensemble->names.count; t++) {
        pcr_target *target = &ensemble->targets[t];
        const pcr_extent *extent = &survey->targets[t];
        target->minimum = pcr_lesser(target->minimum, extent->minimum);
        target->maximum = pcr_greater(target->maximum, extent->maximum);
        if (extent->minimum < -largest || extent->maximum > largest)
            return PCR_FAIL(PCREM_ERR_DATA, "'%s' spans %g to %g, past the limit of %g",
                            ensemble->names.items[t], extent->minimum, extent->maximum, largest);
    }
    return PCREM_OK;
}

pcrem_status pcr_survey_rows(const pcr_job *job, pcrem_ensemble *ensemble,
                             const pcrem_dataset *rows, pcr_arena *arena, pcr_survey *survey) {
    const int64_t n_inputs = pcr_ensemble_inputs(ensemble);
    surveyor self = {ensemble, n_inputs, n_inputs + ensemble->names.count, survey,
                     PCR_TAKE(arena, pcr_survey, job->n_workers)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k <= job->n_workers; k++) {
        pcr_survey *one = k < job->n_workers ? &self.parts[k] : survey;
        one->inputs = PCR_TAKE(arena, pcr_extent, self.n_extents);
        PCR_TRY(pcr_arena_check(arena));
        clear(&self, one);
    }
    PCR_TRY(pcr_examples_scan(job, ensemble, rows, &(pcr_pass){true, visit, merge, &self}));
    PCR_TRY(pcr_team_combine(job->team, count_fields, 1, survey));
    PCR_TRY(pcr_team_combine(job->team, extent_fields, self.n_extents, survey->inputs));
    return widen_ranges(ensemble, survey);
}
