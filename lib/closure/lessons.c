#include "closure/lessons.h"

#include "closure/augment.h"
#include "core/numbers.h"
#include "core/random.h"

#include <float.h>
#include <math.h>

enum { CELLS = PCR_CLOSURE_CELLS, STRIDE = PCR_CLOSURE_STRIDE, N_BOXES = 32 };
enum { ROUNDS = 6, N_STRAINED = CELLS / 2 };

/* Chemistry this slow mixes first, whatever the flow. */
constexpr double longest_time = 1e3; /* s */
constexpr double pressure_margin = 0.05;

/* What a worker has made of its task, which is ROUNDS tiles of states. */
typedef struct {
    float *inputs, *rows;
    int64_t count;
} desk;

typedef struct {
    pcr_labeller *labellers;
    desk *desks;
    int64_t n_states;
    pcr_closure_lessons *lessons;
} teacher;

/* The inputs are still bare features, and the changes have no unit yet. */
static void write_rows(const pcr_labeller *labeller, const pcr_closure_lessons *lessons,
                       desk *own) {
    const pcrem_closure *closure = labeller->closure;
    const int64_t n = closure->n_retained;
    pcr_closure_kernels()->encode(closure, labeller->count, labeller->states, own->inputs);
    for (int64_t i = 0; i < labeller->count; i++) {
        float *out = own->rows + own->count++ * lessons->width;
        const double per_root_step = 1 / sqrt(labeller->states[(n + PCR_ROW_STEP) * STRIDE + i]);
        for (int64_t j = 0; j < lessons->first_target[PCR_CHANGE_NET]; j++)
            *out++ = own->inputs[j * STRIDE + i];
        for (int64_t k = 0; k < n; k++)
            *out++ = (float)(labeller->changes[k * STRIDE + i] * per_root_step);
        *out++ = (float)log(pcr_clamp(labeller->chemical_times[i], 1e-30, longest_time));
        for (int64_t k = n; k < closure->names.count; k++)
            *out++ = cbrtf((float)(labeller->whole[k * STRIDE + i] / (closure->peaks[k] + 1e-30)));
    }
}

/* After the first round, the first N_STRAINED states go on from where the chemistry left them. */
static pcrem_status label_task(void *context, int64_t worker, int64_t task) {
    const teacher *self = context;
    pcr_labeller *labeller = &self->labellers[worker];
    const pcr_state_pool *pool = labeller->pool;
    pcr_strain strains[N_STRAINED];
    self->desks[worker].count = 0;
    for (int64_t round = 0; round < ROUNDS; round++) {
        const int64_t tile = task * ROUNDS + round;
        const int64_t count = pcr_min(CELLS, self->n_states - tile * CELLS);
        if (count <= 0)
            break;
        for (int64_t i = 0; i < count; i++) {
            double *state = labeller->rows + i * pool->width;
            if (round == 0 || i >= N_STRAINED) {
                pcr_augment_draw(pool, tile * CELLS + i, state);
                continue;
            }
            memcpy(state, labeller->advanced + i * pool->width,
                   (size_t)pool->width * sizeof *state);
            if (round == 1)
                strains[i] = pcr_strain_choose(pool, tile * CELLS + i, state);
            pcr_strain_apply(pool, &strains[i], tile * CELLS + i, state);
        }
        PCR_TRY(pcr_label(labeller, count, pcr_random(pool->key + 1, tile)));
        write_rows(labeller, self->lessons, &self->desks[worker]);
    }
    return PCREM_OK;
}

static pcrem_status append_task(void *context, int64_t worker, int64_t) {
    const teacher *self = context;
    const desk *own = &self->desks[worker];
    pcr_closure_lessons *lessons = self->lessons;
    memcpy(lessons->rows + lessons->count * lessons->width, own->rows,
           (size_t)(own->count * lessons->width) * sizeof(float));
    lessons->count += own->count;
    return PCREM_OK;
}

typedef struct {
    double low, high, mean, deviation, mean_size;
} column_figures;

static void survey(const pcr_closure_lessons *lessons, column_figures *figures) {
    const double share = 1 / (double)lessons->count;
    for (int64_t j = 0; j < lessons->width; j++)
        figures[j] = (column_figures){.low = DBL_MAX, .high = -DBL_MAX};
    for (int64_t i = 0; i < lessons->count; i++)
        for (int64_t j = 0; j < lessons->width; j++) {
            const double x = lessons->rows[i * lessons->width + j], away = x - lessons->rows[j];
            figures[j].low = pcr_lesser(figures[j].low, x);
            figures[j].high = pcr_greater(figures[j].high, x);
            figures[j].mean += share * away;
            figures[j].deviation += share * away * away;
            figures[j].mean_size += share * fabs(x);
        }
    for (int64_t j = 0; j < lessons->width; j++) {
        figures[j].deviation =
            sqrt(pcr_greater(figures[j].deviation - figures[j].mean * figures[j].mean, 0));
        figures[j].mean += lessons->rows[j];
    }
}

/* A box for each band of temperature. */
static pcrem_status find_region(const pcr_closure_lessons *lessons, const column_figures *figures,
                                pcrem_closure *closure) {
    pcr_arena *arena = &closure->object.arena;
    const int64_t n = closure->n_retained, n_axes = n + 1, of_t = 2 * n + PCR_ROW_T;
    pcr_boxes *region = &closure->region;
    *region =
        (pcr_boxes){N_BOXES, n_axes, PCR_TAKE(arena, double, N_BOXES *n_axes),
                    PCR_TAKE(arena, double, N_BOXES *n_axes), PCR_TAKE(arena, double, n_axes)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t axis = 0; axis < n_axes; axis++) {
        const column_figures *figure = &figures[axis < n ? axis : of_t];
        region->per_range[axis] = 1 / pcr_greater(figure->high - figure->low, 1e-12);
    }
    bool started[N_BOXES] = {};
    for (int64_t i = 0; i < N_BOXES + lessons->count; i++) {
        /* Every box first gets the first row, which those of empty bands keep. */
        const float *row = lessons->rows + pcr_max(i - N_BOXES, 0) * lessons->width;
        const double place = (row[of_t] - figures[of_t].low) * region->per_range[n] * N_BOXES;
        const int64_t box = i < N_BOXES ? i : pcr_min((int64_t)place, N_BOXES - 1);
        for (int64_t axis = 0, at = box * n_axes; axis < n_axes; axis++, at++) {
            const double x = row[axis < n ? axis : of_t];
            region->lower[at] = started[box] ? pcr_lesser(region->lower[at], x) : x;
            region->upper[at] = started[box] ? pcr_greater(region->upper[at], x) : x;
        }
        started[box] = i >= N_BOXES;
    }
    return PCREM_OK;
}

/* A species' unit lies between its own changes and the largest, so that the loss heeds the major
 * species most and the others still. */
static pcrem_status choose_units(const column_figures *changes, pcrem_closure *closure) {
    double largest = 0;
    for (int64_t k = 0; k < closure->n_retained; k++)
        largest = pcr_greater(largest, changes[k].mean_size);
    if (largest < 1e-12)
        return PCR_FAIL(PCREM_ERR_DATA, "none of the data's states reacts within the time steps");
    for (int64_t k = 0; k < closure->n_retained; k++)
        closure->units[k] = changes[k].mean_size <= 1e-6 * closure->peaks[k]
                                ? 0
                                : sqrt(changes[k].mean_size * largest);
    return PCREM_OK;
}

static void choose_inputs(const column_figures *figures, pcrem_closure *closure) {
    const int64_t of_conditions = 2 * closure->n_retained;
    for (int64_t j = 0; j < of_conditions + PCR_N_CONDITION_ROWS; j++) {
        const column_figures figure = figures[j];
        /* A peak far above the usual spread, as at ignition, must not saturate the units. */
        const double spread = pcr_greater(figure.deviation, (figure.high - figure.low) / 10);
        const double least_range = j == of_conditions + PCR_ROW_P ? 0.01 : 1e-12;
        closure->inputs[j] =
            (pcr_input_map){figure.low, figure.high, figure.mean,
                            figure.high - figure.low > least_range ? 1 / spread : 0};
    }
    const column_figures log_pressure = figures[of_conditions + PCR_ROW_P];
    closure->ranges[PCR_ROW_P][0] = (1 - pressure_margin) * exp(log_pressure.low);
    closure->ranges[PCR_ROW_P][1] = (1 + pressure_margin) * exp(log_pressure.high);
    closure->ranges[PCR_ROW_T][1] =
        pcr_greater(figures[of_conditions + PCR_ROW_T].high, closure->ranges[PCR_ROW_T][0]);
}

static void standardize(const pcrem_closure *closure, pcr_closure_lessons *lessons) {
    const int64_t n_inputs = lessons->first_target[PCR_CHANGE_NET];
    for (int64_t i = 0; i < lessons->count; i++) {
        float *row = lessons->rows + i * lessons->width, *changes = row + n_inputs;
        for (int64_t j = 0; j < n_inputs; j++)
            row[j] = (float)((row[j] - closure->inputs[j].centre) * closure->inputs[j].scale);
        for (int64_t k = 0; k < closure->n_retained; k++)
            changes[k] = closure->units[k] > 0 ? cbrtf((float)(changes[k] / closure->units[k])) : 0;
        row[lessons->first_target[PCR_TIME_NET]] -= (float)lessons->time_centre;
    }
}

pcrem_status pcr_lessons_make(const pcr_job *job, pcr_labeller *labellers, int64_t n_states,
                              pcr_arena *scratch, pcrem_closure *closure,
                              pcr_closure_lessons *lessons) {
    const int64_t n_inputs = pcr_closure_inputs(closure, PCR_CHANGE_NET);
    *lessons = (pcr_closure_lessons){.width = n_inputs};
    for (pcr_closure_net net = PCR_CHANGE_NET; net < PCR_N_CLOSURE_NETS; net++) {
        lessons->first_target[net] = lessons->width;
        lessons->width += pcr_closure_outputs(closure, net);
    }
    lessons->rows = PCR_TAKE(scratch, float, n_states * lessons->width);
    column_figures *figures = PCR_TAKE(scratch, column_figures, lessons->width);
    teacher self = {labellers, PCR_TAKE(scratch, desk, job->n_workers), n_states, lessons};
    for (int64_t i = 0; self.desks && i < job->n_workers; i++)
        self.desks[i] = (desk){.inputs = PCR_TAKE(scratch, float, n_inputs *STRIDE),
                               .rows = PCR_TAKE(scratch, float, lessons->width * ROUNDS * CELLS)};
    closure->inputs = PCR_TAKE(&closure->object.arena, pcr_input_map, n_inputs);
    closure->units = PCR_TAKE(&closure->object.arena, double, closure->n_retained);
    PCR_TRY(pcr_arena_check(scratch));
    PCR_TRY(pcr_arena_check(&closure->object.arena));
    for (int64_t j = 0; j < n_inputs; j++)
        closure->inputs[j] = (pcr_input_map){-FLT_MAX, FLT_MAX, 0, 1};

    PCR_TRY(pcr_job_run(job, pcr_divide_up(n_states, (int64_t)ROUNDS * CELLS), label_task,
                        append_task, &self));
    if (lessons->count < n_states / 2)
        return PCR_FAIL(PCREM_ERR_NUMERIC, "the detailed chemistry failed on most of the states");
    survey(lessons, figures);
    PCR_TRY(find_region(lessons, figures, closure));
    PCR_TRY(choose_units(figures + n_inputs, closure));
    choose_inputs(figures, closure);
    lessons->time_centre = figures[lessons->first_target[PCR_TIME_NET]].mean;
    standardize(closure, lessons);
    return PCREM_OK;
}
