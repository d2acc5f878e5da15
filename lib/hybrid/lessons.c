/* From the histories of ignitions to the examples that the networks learn. A rate is the change
 * between two rows: unlike a radical's source term, that is free of cancellation. */
#include "hybrid/training.h"
#include "kinetics/fill/states.h"
#include "reactor/equilibrium.h"

#include <inttypes.h>

enum { CHUNK = 256, FEWEST_LESSONS = 30 };

/* Closer rows would only add noise and cost. */
constexpr double least_advance = 0.004;

/* A history's row. The other tracked variables follow T. */
enum { TIME, CONVERTED, PROGRESS, TEMPERATURE };

typedef struct {
    const pcr_case *conditions;
    int64_t n_rows;
    double *rows;
} history;

typedef struct {
    pcr_training *training;
    pcrem_hybrid *hybrid;
    pcr_states *states;
    pcr_gas gas;
    double *state, *chunk;
    int64_t width, n_histories;
    history *histories;
} teacher;

static double *row_of(const teacher *self, const history *run, int64_t row) {
    return run->rows + row * self->width;
}

/* The converted mass is that of all species that were not fed, the fragments too. */
static pcrem_status read_history(const teacher *self, const history *run) {
    const pcrem_dataset *dataset = self->training->dataset;
    const int64_t n_species = self->states->n_species, first = run->conditions->first_row,
                  time_column = pcr_dataset_find(dataset, "t");
    double times[CHUNK];
    for (int64_t done = 0; done < run->n_rows; done += CHUNK) {
        const int64_t count = pcr_min(CHUNK, run->n_rows - done);
        PCR_TRY(pcr_states_read(self->states, first + done, count, self->chunk, CHUNK));
        PCR_TRY(pcr_dataset_read(dataset, 1, &time_column, first + done, count, times, 0));
        for (int64_t k = 0; k < n_species; k++)
            if (pcr_terms_find(run->conditions->fractions, k, 0) == 0)
                for (int64_t i = 0; i < count; i++)
                    row_of(self, run, done + i)[CONVERTED] +=
                        pcr_greater(self->chunk[k * CHUNK + i], 0);
        for (int64_t i = 0; i < count; i++) {
            double *row = row_of(self, run, done + i);
            row[TIME] = times[i];
            row[TEMPERATURE] = self->chunk[n_species * CHUNK + i];
            for (int64_t j = 1; j < self->hybrid->n_tracked; j++)
                row[TEMPERATURE + j] =
                    self->chunk[self->training->origins[self->hybrid->tracked[j]] * CHUNK + i];
        }
    }
    return PCREM_OK;
}

static pcrem_status read_histories(teacher *self) {
    const pcr_cases cases = self->training->cases;
    pcr_arena *arena = &self->training->arena;
    for (int64_t i = 0; i < cases.count; i++) {
        const pcr_case *conditions = &cases.items[i];
        if (pcr_case_is_stirred(conditions))
            continue;
        const int64_t end = i + 1 < cases.count ? conditions[1].first_row
                                                : pcrem_dataset_row_count(self->training->dataset);
        const int64_t n_rows = end - conditions->first_row;
        history *run = &self->histories[self->n_histories++];
        *run = (history){conditions, n_rows, PCR_TAKE(arena, double, (n_rows * self->width))};
        PCR_TRY(pcr_arena_check(arena));
        PCR_TRY(read_history(self, run));
    }
    return PCREM_OK;
}

static pcrem_status find_burnt_temperature(teacher *self, const pcr_case *conditions,
                                           double *temperature) {
    const int64_t n = self->gas.n_species;
    self->state[n] = conditions->temperature;
    self->state[n + 1] = 0;
    for (int64_t k = 0; k < n; k++) {
        self->state[k] = pcr_terms_find(conditions->fractions, self->training->origins[k], 0) /
                         self->hybrid->mechanism->species[k].molar_mass;
        self->state[n + 1] += self->state[k];
    }
    *self->gas.pressure = conditions->pressure;
    PCR_TRY(pcr_equilibrate(&self->gas, self->state));
    *temperature = self->state[n];
    return PCREM_OK;
}

/* The wanted column where another first rises to a mark; NaN if it never does. */
static double value_at(const teacher *self, const history *run, int column, double mark,
                       int wanted) {
    for (int64_t row = 1; row < run->n_rows; row++) {
        const double *before = row_of(self, run, row - 1), *after = row_of(self, run, row);
        if (after[column] >= mark)
            return before[wanted] + (after[wanted] - before[wanted]) * (mark - before[column]) /
                                        (after[column] - before[column]);
    }
    return NAN;
}

/* Each of three measures resolves a stage: time the induction, the converted mass a cool flame, and
 * the temperature the runaway. All are 0 at the start and 1 at the handover. Time fades out after
 * the induction, so that a stage comes at about the same progress in every case. */
static pcrem_status measure_progress(teacher *self, const history *run) {
    const double start = run->conditions->temperature;
    double burnt = 0;
    PCR_TRY(find_burnt_temperature(self, run->conditions, &burnt));
    const double rise =
        pcr_option_number(self->training->options, PCR_OPTION_HANDOVER) * (burnt - start);
    const double time = value_at(self, run, TEMPERATURE, start + rise, TIME),
                 converted = value_at(self, run, TEMPERATURE, start + rise, CONVERTED);
    if (!(rise > 1 && time > 0 && converted > 0))
        return PCR_FAIL(PCREM_ERR_DATA, "case %" PRId64 " does not ignite: it stays below %.0f K",
                        run->conditions->number, start + pcr_greater(rise, 1));
    const double induction = value_at(self, run, CONVERTED, converted / 10, TIME);
    for (int64_t i = 0; i < run->n_rows; i++) {
        double *row = row_of(self, run, i);
        row[PROGRESS] = (tanh(row[TIME] / induction) / tanh(time / induction) +
                         row[CONVERTED] / converted + (row[TEMPERATURE] - start) / rise) /
                        3;
    }
    self->hybrid->duration = pcr_greater(self->hybrid->duration, 2 * time);
    return PCREM_OK;
}

/* Keep the rows that advance, up to the handover if there is one. */
static pcrem_status thin(const teacher *self, history *run) {
    int64_t count = 1;
    for (int64_t i = 1; i < run->n_rows; i++) {
        const double *last = row_of(self, run, count - 1), *row = row_of(self, run, i);
        if (last[PROGRESS] >= 1 && !self->hybrid->follows_paper)
            break;
        if (row[TIME] > last[TIME] && row[PROGRESS] >= last[PROGRESS] + least_advance)
            memmove(row_of(self, run, count++), row, (size_t)self->width * sizeof *row);
    }
    run->n_rows = count;
    if (count <= FEWEST_LESSONS)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "case %" PRId64 " has too few rows to resolve its ignition; simulate it "
                        "with rows_per_case of 300 or more",
                        run->conditions->number);
    return PCREM_OK;
}

static void widen_scales(const teacher *self, const history *run) {
    pcrem_hybrid *hybrid = self->hybrid;
    for (int64_t row = 0; row < run->n_rows; row++)
        for (int64_t i = 0; i < hybrid->n_tracked; i++) {
            const double value = row_of(self, run, row)[TEMPERATURE + i];
            hybrid->scales[i] = pcr_greater(
                hybrid->scales[i], i == 0 ? value - hybrid->ranges[PCR_T0][0] : value + 1e-20);
        }
}

static void make_lesson(const teacher *self, const history *run, int64_t row, double *inputs) {
    const pcrem_hybrid *hybrid = self->hybrid;
    const double *before = row_of(self, run, row), *after = row_of(self, run, row + 1);
    const double time = after[TIME] - before[TIME],
                 advance = hybrid->follows_paper ? time / hybrid->duration
                                                 : after[PROGRESS] - before[PROGRESS];
    double *outputs = inputs + pcr_hybrid_input_count(hybrid);
    if (!hybrid->follows_paper)
        inputs[0] = pcr_progress_input(before[PROGRESS] + advance / 2);
    for (int64_t i = 0; i < hybrid->n_tracked; i++) {
        const double from = pcr_level_of(hybrid, i, before[TEMPERATURE + i]),
                     to = pcr_level_of(hybrid, i, after[TEMPERATURE + i]);
        outputs[i] = (to - from) / advance + hybrid->damping * (from + to) / 2;
        if (hybrid->follows_paper && i < hybrid->n_leaders)
            inputs[i] = from + to - 1;
    }
    outputs[hybrid->n_tracked] = log(advance / time);
}

static pcrem_status teach(teacher *self) {
    pcr_arena *arena = &self->training->arena;
    pcrem_hybrid *hybrid = self->hybrid;
    PCR_TRY(pcr_gas_prepare(&self->gas, arena, hybrid->chemistry->tables, nullptr,
                            pcr_simd_chosen(), false));
    self->state = PCR_TAKE(arena, double, self->gas.n_variables);
    self->chunk = PCR_TAKE(arena, double, (self->states->n_species + 2) * CHUNK);
    self->histories = PCR_TAKE(arena, history, self->training->n_ignitions);
    self->training->starts = PCR_TAKE(arena, int64_t, self->training->n_ignitions + 1);
    self->training->places =
        pcr_arena_take(arena, self->training->n_ignitions, sizeof *self->training->places);
    hybrid->scales = PCR_TAKE(&hybrid->object.arena, double, hybrid->n_tracked);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_arena_check(&hybrid->object.arena));
    PCR_TRY(read_histories(self));

    pcr_lessons *lessons = &self->training->lessons;
    lessons->n_inputs = pcr_hybrid_input_count(hybrid);
    lessons->width = lessons->n_inputs + hybrid->n_tracked + 1;
    for (history *run = self->histories; run < self->histories + self->n_histories; run++) {
        PCR_TRY(measure_progress(self, run));
        PCR_TRY(thin(self, run));
        widen_scales(self, run);
        lessons->n_rows += run->n_rows - 1;
        self->training->starts[run - self->histories + 1] = lessons->n_rows;
        pcr_hybrid_encode(hybrid, run->conditions, self->training->places[run - self->histories]);
    }
    double *next = lessons->values = PCR_TAKE(arena, double, (lessons->n_rows * lessons->width));
    PCR_TRY(pcr_arena_check(arena));
    for (const history *run = self->histories; run < self->histories + self->n_histories; run++)
        for (int64_t row = 0; row < run->n_rows - 1; row++, next += lessons->width)
            make_lesson(self, run, row, next);
    return PCREM_OK;
}

pcrem_status pcr_training_make_lessons(pcr_training *self) {
    teacher work = {
        .training = self, .hybrid = self->hybrid, .width = TEMPERATURE + self->hybrid->n_tracked};
    PCR_TRY(pcr_states_match(self->detailed, self->dataset, &work.states));
    const pcrem_status status = teach(&work);
    pcr_release(work.states);
    return status;
}
