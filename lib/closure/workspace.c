/* Advancing and retrieving a solver's cells. */
#include "closure/kernels.h"
#include "core/numbers.h"
#include "simd/traps.h"

#include <inttypes.h>
#include <math.h>

enum { CELLS = PCR_CLOSURE_CELLS, STRIDE = PCR_CLOSURE_STRIDE, MOST_SUB_STEPS = 10000 };

constexpr double outside_distance = 0.05;
constexpr double endless_time = 1e15;
constexpr double coldest = 100;

struct pcrem_closure_workspace {
    pcr_object object;
    const pcrem_closure *closure;
    pcr_trace trace;
    double *states, *changes, *distances, *demands;
    float *inputs;

    /* The cells in the tiles. */
    int64_t count, cells[CELLS], n_sub_steps[CELLS];
    bool changed[CELLS];
};

typedef struct {
    pcr_matrix temperature, pressure, step, fractions, chemical_time;
    int32_t *flags;
} cell_arrays;

static double *condition(const pcrem_closure_workspace *self, int64_t row) {
    return self->states + (self->closure->n_retained + row) * STRIDE;
}

/* Copy a cell to the next free column of the tile. Returns whether it is finite. */
static bool load(pcrem_closure_workspace *self, const cell_arrays *arrays, int64_t cell) {
    double poison = 0;
    for (int64_t k = 0; k < self->closure->n_retained; k++)
        poison += 0 * (self->states[k * STRIDE + self->count] =
                           pcr_matrix_get(arrays->fractions, cell, k));
    poison += 0 * (condition(self, PCR_ROW_T)[self->count] =
                       pcr_matrix_get(arrays->temperature, cell, 0));
    poison +=
        0 * (condition(self, PCR_ROW_P)[self->count] = pcr_matrix_get(arrays->pressure, cell, 0));
    self->cells[self->count] = cell;
    return poison == 0;
}

static const float *run(pcrem_closure_workspace *self, pcr_closure_net net) {
    return pcr_net_forward(pcr_kernels(), &self->closure->nets[net], self->count, STRIDE,
                           self->inputs, &self->trace, false);
}

/* The enthalpy of a column of the tile, with a share of its changes, at both ends of the table's
 * interval that holds T. Returns the temperature at which that starts. */
static double bracket(const pcrem_closure_workspace *self, int64_t column, double share,
                      double temperature, double ends[2]) {
    const int64_t n = self->closure->n_retained;
    const int64_t row =
        (int64_t)pcr_clamp(temperature / PCR_ENTHALPY_STEP, 0, PCR_ENTHALPY_ROWS - 2);
    const double *below = self->closure->enthalpies + row * n;
    double low = 0, high = 0;
    for (int64_t k = 0, at = column; k < n; k++, at += STRIDE) {
        const double fraction = self->states[at] + share * self->changes[at];
        low += below[k] * fraction;
        high += below[n + k] * fraction;
    }
    ends[0] = low;
    ends[1] = high;
    return (double)(row * PCR_ENTHALPY_STEP);
}

/* Add a column's changes, at constant enthalpy. Returns false, having done nothing, if no plausible
 * temperature has that enthalpy. */
static bool apply(pcrem_closure_workspace *self, int64_t column) {
    const int64_t n = self->closure->n_retained;
    double temperature = condition(self, PCR_ROW_T)[column], ends[2], size = 0;
    for (int64_t k = 0; k < n; k++)
        size += fabs(self->changes[k * STRIDE + column]);
    if (size == 0)
        return true;
    double start = bracket(self, column, 0, temperature, ends);
    const double enthalpy =
        ends[0] + (ends[1] - ends[0]) * (temperature - start) / PCR_ENTHALPY_STEP;
    for (int round = 0; round < 10; round++) {
        start = bracket(self, column, 1, temperature, ends);
        const double share = (enthalpy - ends[0]) / (ends[1] - ends[0]);
        temperature = start + share * PCR_ENTHALPY_STEP;
        if (share >= 0 && share <= 1)
            break;
    }
    if (!(temperature > coldest && temperature < (PCR_ENTHALPY_ROWS - 1) * PCR_ENTHALPY_STEP))
        return false;
    for (int64_t k = 0; k < n; k++)
        self->states[k * STRIDE + column] += self->changes[k * STRIDE + column];
    condition(self, PCR_ROW_T)[column] = temperature;
    self->changed[column] = true;
    return true;
}

static void advance_tile(pcrem_closure_workspace *self, const cell_arrays *arrays) {
    const pcrem_closure *closure = self->closure;
    int64_t n_rounds = 0;
    for (int64_t i = 0; i < self->count; i++)
        n_rounds = pcr_max(n_rounds, self->n_sub_steps[i]);
    for (int64_t round = 0; round < n_rounds; round++) {
        pcr_closure_kernels()->encode(closure, self->count, self->states, self->inputs);
        if (round == 0 && arrays->chemical_time.data) {
            const float *log_times = run(self, PCR_TIME_NET);
            for (int64_t i = 0; i < self->count; i++)
                pcr_matrix_set(arrays->chemical_time, self->cells[i], 0,
                               pcr_lesser(expf(log_times[i]), endless_time));
        }
        if (arrays->flags) {
            memset(self->distances, 0, STRIDE * sizeof *self->distances);
            pcr_kernels()->box_distance(&closure->region, self->count, STRIDE, self->states,
                                        self->distances);
        }
        pcr_closure_kernels()->decode(closure, self->count, self->states, run(self, PCR_CHANGE_NET),
                                      self->changes);
        for (int64_t i = 0; i < self->count; i++) {
            if (round >= self->n_sub_steps[i])
                continue;
            const bool applied = apply(self, i);
            if (arrays->flags && (!applied || self->distances[i] > outside_distance))
                arrays->flags[self->cells[i]] |= PCREM_FLAG_OUTSIDE;
        }
    }
    for (int64_t i = 0; i < self->count; i++) {
        for (int64_t k = 0; self->changed[i] && k < closure->n_retained; k++)
            pcr_matrix_set(arrays->fractions, self->cells[i], k, self->states[k * STRIDE + i]);
        if (self->changed[i])
            pcr_matrix_set(arrays->temperature, self->cells[i], 0, condition(self, PCR_ROW_T)[i]);
    }
    self->count = 0;
}

/* The slack lets a step that was rounded to float count as the bound. */
static double count_sub_steps(const pcrem_closure *closure, double step) {
    return ceil(step / closure->ranges[PCR_ROW_STEP][1] * (1 - 1e-6));
}

static pcrem_status check_steps(const pcrem_closure *closure, int64_t n_cells, pcr_matrix steps) {
    const double *range = closure->ranges[PCR_ROW_STEP];
    for (int64_t cell = 0; cell < (steps.row_stride == 0 ? 1 : n_cells); cell++) {
        const double step = pcr_matrix_get(steps, cell, 0), count = count_sub_steps(closure, step);
        if (!(count >= 1 && count <= MOST_SUB_STEPS && step / count >= range[0] * (1 - 1e-6)))
            return PCR_FAIL(PCREM_ERR_ARGUMENT,
                            "the step of cell %" PRId64 " is %g s, but the closure was trained on "
                            "steps from %g to %g s; train it with the option time_steps",
                            cell, step, range[0], range[1]);
    }
    return PCREM_OK;
}

static pcrem_status advance(pcrem_closure_workspace *self, int64_t n_cells,
                            const cell_arrays *arrays) {
    const pcrem_closure *closure = self->closure;
    PCR_TRY(check_steps(closure, n_cells, arrays->step));
    for (int64_t cell = 0; cell < n_cells; cell++) {
        const double pressure = pcr_matrix_get(arrays->pressure, cell, 0);
        const bool cold =
            pcr_matrix_get(arrays->temperature, cell, 0) <= closure->ranges[PCR_ROW_T][0];
        const bool active = !cold && load(self, arrays, cell);
        const bool served =
            pressure >= closure->ranges[PCR_ROW_P][0] && pressure <= closure->ranges[PCR_ROW_P][1];
        if (arrays->flags)
            arrays->flags[cell] =
                active ? (served ? 0 : PCREM_FLAG_PRESSURE) : (cold ? 0 : PCREM_FLAG_NOT_FINITE);
        if (!active) {
            if (arrays->chemical_time.data)
                pcr_matrix_set(arrays->chemical_time, cell, 0, cold ? endless_time : NAN);
            continue;
        }
        const double step = pcr_matrix_get(arrays->step, cell, 0);
        const double n_sub_steps = count_sub_steps(closure, step);
        condition(self, PCR_ROW_STEP)[self->count] = step / n_sub_steps;
        self->n_sub_steps[self->count] = (int64_t)n_sub_steps;
        self->changed[self->count] = false;
        if (++self->count == CELLS)
            advance_tile(self, arrays);
    }
    advance_tile(self, arrays);
    return PCREM_OK;
}

pcrem_status pcrem_closure_advance(pcrem_closure_workspace *workspace, int64_t n_cells,
                                   pcrem_type type, const void *step, int64_t step_stride,
                                   void *temperature, int64_t temperature_stride,
                                   const void *pressure, int64_t pressure_stride, void *fractions,
                                   int64_t fractions_row_stride, int64_t fractions_column_stride,
                                   void *chemical_time, int32_t *flags) {
    PCR_NEED(workspace);
    PCR_NEED_CELLS(n_cells, type, step, temperature, pressure, fractions);
    cell_arrays arrays = {
        .temperature = pcr_matrix_of(temperature, type, temperature_stride, 0),
        .pressure = pcr_matrix_of(pressure, type, pressure_stride, 0),
        .step = pcr_matrix_of(step, type, step_stride, 0),
        .fractions = pcr_matrix_of(fractions, type, fractions_row_stride, fractions_column_stride),
        .chemical_time = pcr_matrix_of(chemical_time, type, 1, 0)};
    arrays.flags = flags;
    pcr_traps hosts;
    pcr_hold_traps(&hosts);
    const pcrem_status status = advance(workspace, n_cells, &arrays);
    pcr_release_traps(&hosts);
    return status;
}

/* Take the retrieved species out of those they were folded onto, as far as these have the mass. */
static void unfold(pcrem_closure_workspace *self, int64_t column, const float *roots,
                   pcr_matrix whole) {
    const pcrem_closure *closure = self->closure;
    const int64_t n = closure->n_retained, cell = self->cells[column];
    const double *had = self->states + column;
    double *left = self->changes, *demands = self->demands;
    for (int64_t k = 0; k < n; k++) {
        left[k] = had[k * STRIDE];
        demands[k] = 0;
    }
    for (int pass = 0; pass < 2; pass++)
        for (int64_t j = 0; j < pcr_retrieved_count(closure); j++) {
            const double *shares = closure->fold + j * n;
            const double root = pcr_clamp(roots[j * STRIDE + column], 0, 1.5);
            const double wanted = root * root * root * closure->peaks[n + j];
            double given = wanted;
            for (int64_t k = 0; k < n; k++) {
                if (pass == 0)
                    demands[k] += pcr_greater(shares[k], 0) * wanted;
                else if (shares[k] > 0 && wanted > 0)
                    given =
                        pcr_lesser(given, wanted * pcr_greater(had[k * STRIDE], 0) / demands[k]);
            }
            for (int64_t k = 0; pass == 1 && k < n; k++)
                left[k] -= shares[k] * given;
            pcr_matrix_set(whole, cell, n + j, given);
        }
    for (int64_t k = 0; k < n; k++)
        pcr_matrix_set(whole, cell, k, pcr_greater(left[k], pcr_lesser(had[k * STRIDE], 0)));
}

static void retrieve_tile(pcrem_closure_workspace *self, pcr_matrix whole) {
    const float *roots = nullptr;
    if (self->count > 0 && pcr_retrieved_count(self->closure) > 0) {
        pcr_closure_kernels()->encode(self->closure, self->count, self->states, self->inputs);
        roots = run(self, PCR_RETRIEVAL_NET);
    }
    for (int64_t i = 0; i < self->count; i++)
        unfold(self, i, roots, whole);
    self->count = 0;
}

pcrem_status pcrem_closure_retrieve(pcrem_closure_workspace *workspace, int64_t n_cells,
                                    pcrem_type type, const void *temperature,
                                    int64_t temperature_stride, const void *pressure,
                                    int64_t pressure_stride, const void *fractions,
                                    int64_t fractions_row_stride, int64_t fractions_column_stride,
                                    void *whole, int64_t whole_row_stride,
                                    int64_t whole_column_stride) {
    PCR_NEED(workspace);
    PCR_NEED_CELLS(n_cells, type, temperature, pressure, fractions, whole);
    const cell_arrays arrays = {
        .temperature = pcr_matrix_of(temperature, type, temperature_stride, 0),
        .pressure = pcr_matrix_of(pressure, type, pressure_stride, 0),
        .fractions = pcr_matrix_of(fractions, type, fractions_row_stride, fractions_column_stride)};
    const pcr_matrix out = pcr_matrix_of(whole, type, whole_row_stride, whole_column_stride);
    pcr_traps hosts;
    pcr_hold_traps(&hosts);
    for (int64_t cell = 0; cell < n_cells; cell++) {
        if (!load(workspace, &arrays, cell))
            for (int64_t k = 0; k < workspace->closure->names.count; k++)
                pcr_matrix_set(out, cell, k, NAN);
        else if (++workspace->count == CELLS)
            retrieve_tile(workspace, out);
    }
    retrieve_tile(workspace, out);
    pcr_release_traps(&hosts);
    return PCREM_OK;
}

static void finalize(void *self) { pcr_release(((pcrem_closure_workspace *)self)->closure); }

pcrem_status pcrem_closure_workspace_create(const pcrem_closure *closure,
                                            pcrem_closure_workspace **workspace) {
    PCR_NEED_OUTPUT(workspace);
    PCR_NEED(closure);
    pcrem_closure_workspace *self = pcr_object_new(sizeof *self, finalize);
    if (!self)
        return PCR_FAIL_MEMORY();
    pcr_arena *arena = &self->object.arena;
    self->closure = pcr_retain(closure);
    pcr_trace_init(&self->trace, arena, pcr_closure_net_count(closure), closure->nets, STRIDE);
    self->states = PCR_TAKE(arena, double, (closure->n_retained + PCR_N_CONDITION_ROWS) * STRIDE);
    self->changes = PCR_TAKE(arena, double, closure->n_retained *STRIDE);
    self->distances = PCR_TAKE(arena, double, STRIDE);
    self->demands = PCR_TAKE(arena, double, closure->n_retained);
    self->inputs = PCR_TAKE(arena, float, pcr_closure_inputs(closure, PCR_CHANGE_NET) * STRIDE);
    const pcrem_status status = pcr_arena_check(arena);
    return PCR_DELIVER(status, self, workspace);
}

PCR_DEFINE_DESTROY(closure_workspace)
