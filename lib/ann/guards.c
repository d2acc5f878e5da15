#include "ann/guards.h"

#include "ann/contents.h"
#include "ann/partition.h"
#include "core/numbers.h"

enum { STRIDE = PCR_EXAMPLE_STRIDE };

/* The shares of a range by which bounds exceed the training data. Inputs and the state extrapolate
 * well, on their linear fit; the other targets do not. */
constexpr double wide_margin = 1;
constexpr double narrow_margin = 0.1;

/* A dead zone exceeds the network's worst output in an inert state by a factor. A compressed rate's
 * stays below half its typical size: more means that the PCs cannot tell inert states from reacting
 * ones, and would silence real chemistry. */
constexpr double dead_zone_factor = 1.25;
constexpr double widest_dead_zone = 0.5;

static void bound_target(pcr_target *target, const pcr_extent *extent) {
    const double margin = pcr_is_state(target) ? wide_margin : narrow_margin;
    const double slack = margin * (extent->maximum - extent->minimum);
    double low = extent->minimum - slack, high = extent->maximum + slack;
    if (pcr_is_state(target) && extent->minimum > -0.01 &&
        extent->maximum < 1.01) { /* a mass fraction */
        low = pcr_clamp(low, 0, 1);
        high = pcr_clamp(high, 0, target->unit > 0 ? 1 - 1e-5 : 1); /* expanding rounds */
    } else if (extent->minimum >= 0) { /* such as T or D, which must not change sign */
        low = pcr_greater(low, extent->minimum / 2);
        high = pcr_lesser(high, extent->maximum * 1.5);
    }
    target->low = (float)(target->unit > 0 ? asinh(low / target->unit) : low);
    target->high = (float)(target->unit > 0 ? asinh(high / target->unit) : high);
}

static pcrem_status set_bounds(pcrem_ensemble *ensemble, const pcr_survey *survey) {
    pcr_arena *arena = &ensemble->object.arena;
    const int64_t n_inputs = pcr_ensemble_inputs(ensemble);
    ensemble->input_low = PCR_TAKE(arena, double, n_inputs);
    ensemble->input_high = PCR_TAKE(arena, double, n_inputs);
    ensemble->region = (pcr_boxes){.n_axes = n_inputs,
                                   .lower = PCR_TAKE(arena, double, PCR_MOST_BOXES *n_inputs),
                                   .upper = PCR_TAKE(arena, double, PCR_MOST_BOXES *n_inputs),
                                   .per_range = PCR_TAKE(arena, double, n_inputs)};
    PCR_TRY(pcr_arena_check(arena));
    const double first_range = survey->inputs[0].maximum - survey->inputs[0].minimum;
    for (int64_t i = 0; i < n_inputs; i++) {
        const pcr_extent *extent = &survey->inputs[i];
        const double range = extent->maximum - extent->minimum;
        ensemble->input_low[i] = extent->minimum - wide_margin * range;
        ensemble->input_high[i] = extent->maximum + wide_margin * range;
        /* The last components of data with exact constraints hold only rounding error. */
        ensemble->region.per_range[i] = 1 / pcr_greater(range, 1e-5 * first_range + 1e-30);
    }
    for (int64_t t = 0; t < ensemble->names.count; t++)
        bound_target(&ensemble->targets[t], &survey->targets[t]);
    return PCREM_OK;
}

/* What a worker has seen. Only extremes, so the order of merging does not matter. */
typedef struct {
    double *lower, *upper;
    double *loudest; /* per target, over inert rows */
    float *inert_inputs;
    pcr_trace trace;
} findings;

typedef struct {
    pcrem_ensemble *ensemble;
    const pcr_survey *survey;
    pcr_partition partition;
    findings *findings; /* per worker */
} inspector;

/* Copy the inert rows' inputs to a tile, but for repeats of the row before, as most of air is. */
static int64_t collect_inert(const pcr_examples *examples, int64_t n_inputs, float *tile) {
    int64_t count = 0;
    for (int64_t i = 0; i < examples->count; i++) {
        if (!examples->inert[i])
            continue;
        bool is_new = count == 0;
        for (int64_t axis = 0; axis < n_inputs; axis++) {
            float *input = &tile[axis * STRIDE + count];
            *input = (float)examples->inputs[axis * STRIDE + i];
            is_new = is_new || input[0] != input[-1];
        }
        count += is_new;
    }
    return count;
}

static void listen_to(const inspector *self, const pcr_net *net, int64_t count, findings *found) {
    const float *outputs = nullptr;
    for (int64_t o = 0, t = net->first_target; o < pcr_net_outputs(net); o++, t++) {
        if (!pcr_vanishes_when_inert(self->survey, t))
            continue;
        if (!outputs)
            outputs = pcr_net_forward(pcr_kernels(), net, count, STRIDE, found->inert_inputs,
                                      &found->trace, false);
        double loudest = found->loudest[t];
        for (int64_t i = 0; i < count; i++)
            loudest = pcr_greater(loudest, fabsf(outputs[o * STRIDE + i]));
        found->loudest[t] = loudest;
    }
}

static pcrem_status visit(void *context, int64_t worker, const pcr_examples *examples) {
    const inspector *self = context;
    const pcrem_ensemble *ensemble = self->ensemble;
    const int64_t n_inputs = ensemble->region.n_axes;
    findings *found = &self->findings[worker];
    for (const double *row = examples->inputs; row < examples->inputs + examples->count; row++) {
        const int64_t first = n_inputs * pcr_partition_find(&self->partition, row, STRIDE);
        for (int64_t axis = 0; axis < n_inputs; axis++) {
            found->lower[first + axis] = pcr_lesser(found->lower[first + axis], row[axis * STRIDE]);
            found->upper[first + axis] =
                pcr_greater(found->upper[first + axis], row[axis * STRIDE]);
        }
    }
    const int64_t n_inert = collect_inert(examples, n_inputs, found->inert_inputs);
    for (int64_t n = 0; n < ensemble->n_nets; n++)
        listen_to(self, &ensemble->nets[n], n_inert, found);
    return PCREM_OK;
}

/* Leave the extremes of all workers and ranks in the first worker's findings. */
static pcrem_status pool_findings(const pcr_job *job, const inspector *self) {
    const int64_t size = self->ensemble->region.n_boxes * self->ensemble->region.n_axes;
    const int64_t n_targets = self->ensemble->names.count;
    const findings *all = self->findings;
    for (const findings *found = all + 1; found < all + job->n_workers; found++) {
        pcr_combine("<", size, all->lower, found->lower);
        pcr_combine(">", size, all->upper, found->upper);
        pcr_combine(">", n_targets, all->loudest, found->loudest);
    }
    PCR_TRY(pcr_team_combine(job->team, "<", size, all->lower));
    PCR_TRY(pcr_team_combine(job->team, ">", size, all->upper));
    return pcr_team_combine(job->team, ">", n_targets, all->loudest);
}

static void partition_contents(void *object, pcr_parcel *parcel) {
    inspector *self = object;
    PCR_PARCEL(parcel, &self->partition, 1);
    PCR_PARCEL(parcel, &self->ensemble->region.n_boxes, 1);
    pcr_ensemble_contents(self->ensemble, parcel);
}

static void adopt(pcrem_ensemble *ensemble, const findings *found) {
    const pcr_boxes *region = &ensemble->region;
    const size_t size = (size_t)(region->n_boxes * region->n_axes) * sizeof(double);
    memcpy(region->lower, found->lower, size);
    memcpy(region->upper, found->upper, size);
    for (int64_t t = 0; t < ensemble->names.count; t++) {
        pcr_target *target = &ensemble->targets[t];
        const double widest = target->unit > 0 ? widest_dead_zone : INFINITY;
        const double needed = pcr_lesser(dead_zone_factor * found->loudest[t], widest);
        const bool is_rate = target->kind == PCR_TARGET_SOURCE || target->kind == PCR_TARGET_EXTRA;
        target->dead_zone = is_rate ? (float)needed : 0;
    }
}

pcrem_status pcr_guards_fit(const pcr_job *job, pcrem_ensemble *ensemble, const pcrem_dataset *rows,
                            const pcr_survey *survey, const pcr_pool *pool, pcr_arena *scratch) {
    PCR_TRY(set_bounds(ensemble, survey));
    inspector self = {.ensemble = ensemble,
                      .survey = survey,
                      .findings = PCR_TAKE(scratch, findings, job->n_workers)};
    pcr_boxes *region = &ensemble->region;
    PCR_TRY(pcr_partition_build(pool, scratch, region, &self.partition));
    PCR_TRY(pcr_team_broadcast(job->team, partition_contents, &self));
    const int64_t size = region->n_boxes * region->n_axes;
    for (findings *found = self.findings; found < self.findings + job->n_workers; found++) {
        found->lower = pcr_arena_copy(scratch, region->lower, size, sizeof(double));
        found->upper = pcr_arena_copy(scratch, region->upper, size, sizeof(double));
        found->loudest = PCR_TAKE(scratch, double, ensemble->names.count);
        found->inert_inputs = PCR_TAKE(scratch, float, region->n_axes *STRIDE);
        pcr_trace_init(&found->trace, scratch, ensemble->n_nets, ensemble->nets, STRIDE);
    }
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(pcr_examples_scan(job, ensemble, rows, &(pcr_pass){true, visit, nullptr, &self}));
    PCR_TRY(pool_findings(job, &self));
    adopt(ensemble, self.findings);
    return PCREM_OK;
}
