#include "hybrid/run.h"

enum { FIRST_ATTEMPT_STEPS = 2000 };

void pcr_runner_record(const pcr_runner *self, double time, double heating) {
    const int64_t n = self->gas.n_species;
    double *row = self->row, held = 0;
    for (int64_t k = 0; k < n; k++)
        held += row[PCR_RUN_SPECIES + k] =
            pcr_greater(self->state[k], 0) * self->gas.mechanism->species[k].molar_mass;
    row[PCR_RUN_TIME] = time;
    row[PCR_RUN_T] = self->state[n];
    row[PCR_RUN_FRAGMENTS] = 1 - held;
    const pcr_moment moment = {.time = time, .temperature = self->state[n], .heating = heating};
    pcr_buffer_append(self->rows, row, (PCR_RUN_SPECIES + n) * (int64_t)sizeof *row);
    pcr_buffer_append(self->moments, &moment, sizeof moment);
}

static pcrem_status set_up(pcr_runner *self) {
    const pcr_chemistry *chemistry = self->hybrid->chemistry;
    pcr_gas *gas = &self->gas;
    PCR_TRY(pcr_buffer_create(&self->rows));
    PCR_TRY(pcr_buffer_create(&self->moments));
    PCR_TRY(pcr_gas_prepare(gas, &self->arena, chemistry->tables, chemistry->plan,
                            pcr_simd_chosen(), false));
    const int64_t n = gas->n_species;
    self->unburnt = PCR_TAKE(&self->arena, double, gas->n_variables);
    self->state = PCR_TAKE(&self->arena, double, gas->n_variables);
    self->row = PCR_TAKE(&self->arena, double, PCR_RUN_SPECIES + n);
    PCR_TRY(pcr_arena_check(&self->arena));
    pcr_case_state(self->conditions, gas->mechanism, self->unburnt);
    *gas->pressure = self->conditions->pressure;
    return PCREM_OK;
}

/* The radicals first settle into the foundation's own balance. The heat of that is no ignition, so
 * the steps of its first per cent of the way are left out. */
static void record_burnout(pcr_runner *self, const pcr_trajectory *path, double start) {
    const double first = path->moments[0].temperature, settled = first + (path->peak - first) / 100;
    int64_t i = 1;
    while (i < path->n_moments - 1 && path->moments[i].temperature < settled)
        i++;
    for (; i < path->n_moments; i++) {
        memcpy(self->state, pcr_trajectory_kept(path, i), (size_t)path->size * sizeof(double));
        pcr_runner_record(self, start + path->moments[i].time, path->moments[i].heating);
    }
}

static pcrem_status burn_out(pcr_runner *self, pcr_hybrid_run *run) {
    const int64_t n = self->gas.n_species;
    run->handover_time = self->row[PCR_RUN_TIME];
    run->fragments = self->row[PCR_RUN_FRAGMENTS];
    PCR_TRY(pcr_hand_over(self));
    run->shift = self->state[n] - self->row[PCR_RUN_T];

    pcr_case hot = {.temperature = self->state[n],
                    .pressure = self->conditions->pressure,
                    .fractions = {n, PCR_TAKE(&self->arena, pcr_term, n)}};
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t k = 0; k < n; k++)
        hot.fractions.items[k] =
            (pcr_term){k, self->state[k] * self->gas.mechanism->species[k].molar_mass};
    pcr_trajectory *path = nullptr;
    PCR_TRY(pcr_reactor_run(self->hybrid->chemistry, &hot, self->settings, &run->result, &path));
    record_burnout(self, path, run->handover_time);
    pcr_release(path);
    return PCREM_OK;
}

static pcrem_status ignite(pcr_runner *self, pcr_hybrid_run *run) {
    PCR_TRY(set_up(self));
    PCR_TRY(pcr_run_onset(self));
    if (self->hybrid->follows_paper) {
        const double rise = self->row[PCR_RUN_T] - self->conditions->temperature;
        run->result.fate = rise > self->hybrid->scales[0] / 2 ? PCR_IGNITED : PCR_UNIGNITED;
    } else {
        PCR_TRY(burn_out(self, run));
    }
    PCR_TRY(pcr_buffer_check(self->rows));
    PCR_TRY(pcr_buffer_check(self->moments));
    const int64_t count = self->moments->size / (int64_t)sizeof(pcr_moment);
    run->result.delays = run->result.fate == PCR_IGNITED
                             ? pcr_delays_find((const pcr_moment *)self->moments->data, count)
                             : (pcr_delays){NAN, NAN};
    run->result.temperature = self->row[PCR_RUN_T];
    run->result.n_steps = (double)(count - 1);
    return PCREM_OK;
}

static pcrem_status attempt(const pcrem_hybrid *hybrid, const pcr_case *conditions,
                            const pcr_reactor_settings *settings, pcr_hybrid_run *run) {
    *run = (pcr_hybrid_run){.handover_time = NAN, .fragments = NAN, .shift = NAN};
    pcr_runner self = {.hybrid = hybrid, .conditions = conditions, .settings = settings};
    const pcrem_status status = ignite(&self, run);
    run->rows = self.rows;
    pcr_release(self.moments);
    pcr_arena_free(&self.arena);
    return status;
}

/* Loose tolerances can, rarely, strand a trace species below zero. Tighter ones then serve. */
pcrem_status pcr_hybrid_run_case(const pcrem_hybrid *hybrid, const pcr_case *conditions,
                                 const pcr_reactor_settings *settings, pcr_hybrid_run *run) {
    pcr_reactor_settings trial = *settings;
    trial.max_steps = pcr_min(settings->max_steps, FIRST_ATTEMPT_STEPS);
    trial.is_coarse = settings->rtol > 1e-3;
    const pcrem_status status = attempt(hybrid, conditions, &trial, run);
    if (status != PCREM_ERR_NUMERIC)
        return status;
    pcr_release(run->rows);
    trial = *settings;
    trial.rtol = pcr_lesser(settings->rtol, 1e-4);
    trial.atol = pcr_lesser(settings->atol, 1e-10);
    return attempt(hybrid, conditions, &trial, run);
}
