/* The onset of ignition. The networks give T and the representative species, and these drive the
 * foundation's other species. It is integrated over the progress, in which it is much smoother than
 * in time; time follows by quadrature.
 *
 * The variables are a gas's, but the tracked ones are levels and the last is the progress. */
#include "hybrid/run.h"
#include "kinetics/rate_tables.h"

enum { STRIDE = PCR_LANES, N_INTERVALS = 8 };

/* How far a level may pass its range in training. The paper's recipe can drift without bound. */
constexpr double overshoot = 0.1;

typedef struct {
    pcr_runner *runner;
    const pcrem_hybrid *hybrid;
    pcr_gas *gas;
    int64_t progress; /* its index */
    pcr_trace trace;
    alignas(64) float inputs[PCR_MAX_LEADERS][STRIDE];
    float evaluated_at; /* the first input, for these outputs */
    double outputs[PCR_MAX_TRACKED], pace;
    double slopes[PCR_MAX_TRACKED]; /* of the gas's variables by their levels */
    double *rates;                  /* the foundation's, in time */
    /* As they were when the matrix was factored. */
    struct {
        double shift, pace, slopes[PCR_MAX_TRACKED];
    } held;
} onset;

static const float *evaluate(const onset *self, const pcr_net *net, int64_t n_cells) {
    return pcr_net_forward(pcr_kernels(), net, n_cells, STRIDE, &self->inputs[0][0], &self->trace,
                           false);
}

/* Newton's iterations within a step share their progress, and so their outputs. */
static void ask_networks(onset *self, const double *variables) {
    const pcrem_hybrid *hybrid = self->hybrid;
    if (hybrid->follows_paper) {
        for (int64_t i = 0; i < hybrid->n_leaders; i++)
            self->inputs[i][0] = (float)(2 * pcr_clamp(variables[hybrid->tracked[i]], 0, 1) - 1);
    } else {
        self->inputs[0][0] = (float)pcr_progress_input(variables[self->progress]);
        if (self->inputs[0][0] == self->evaluated_at)
            return;
        self->evaluated_at = self->inputs[0][0];
    }
    for (const pcr_net *net = hybrid->nets; net < hybrid->nets + hybrid->n_nets; net++) {
        const float *outputs = evaluate(self, net, 1);
        if (net->first_target == hybrid->n_tracked)
            self->pace = exp((double)*outputs);
        else
            for (int64_t i = 0; i < pcr_net_outputs(net); i++)
                self->outputs[net->first_target + i] = outputs[i * STRIDE];
    }
}

static double per_molar_mass(const onset *self, int64_t tracked) {
    return tracked == 0 ? 1 : self->gas->tables->per_molar_masses[self->hybrid->tracked[tracked]];
}

/* The fragments are heavy, so their few moles are left out of the sum. */
static void find_state(onset *self, const double *variables) {
    const pcrem_hybrid *hybrid = self->hybrid;
    const int64_t n = self->gas->n_species;
    double *state = self->runner->state, sum = 0;
    memcpy(state, variables, (size_t)n * sizeof *state);
    for (int64_t i = 0; i < hybrid->n_tracked; i++) {
        const int64_t k = hybrid->tracked[i];
        const double level = pcr_clamp(variables[k], -overshoot, 1 + overshoot);
        state[k] = per_molar_mass(self, i) * pcr_value_of(hybrid, i, level, &self->slopes[i]);
        self->slopes[i] *= per_molar_mass(self, i);
    }
    for (int64_t k = 0; k < n; k++)
        sum += state[k];
    state[n + 1] = sum;
}

static bool derive(void *context, const double *variables, double *derivative) {
    onset *self = context;
    const pcrem_hybrid *hybrid = self->hybrid;
    const int64_t n = self->gas->n_species;
    const double *state = self->runner->state;
    find_state(self, variables);
    if (!(state[n] > 10 && state[n] < 1e5 && state[n + 1] > 0))
        return false;
    ask_networks(self, variables);
    self->gas->kernels->derive(self->gas, state, self->rates);
    const double per_pace = 1 / self->pace;
    for (int64_t k = 0; k < n; k++)
        derivative[k] = self->rates[k] * per_pace;
    for (int64_t i = 0; i < hybrid->n_tracked; i++)
        derivative[hybrid->tracked[i]] =
            self->outputs[i] - hybrid->damping * variables[hybrid->tracked[i]];
    derivative[self->progress] = 1;
    return pcr_is_finite(self->rates[n] * per_pace);
}

/* The foundation's Jacobian, less its effect on the tracked variables. */
static void prepare(void *context, const double *, const double *, double shift) {
    onset *self = context;
    pcr_gas *gas = self->gas;
    gas->kernels->linearize(gas, self->runner->state, self->rates);
    for (int64_t i = 0; i < self->hybrid->n_tracked; i++) {
        pcr_gas_prescribe(gas, self->hybrid->tracked[i]);
        self->held.slopes[i] = self->slopes[i];
    }
    self->held.shift = shift;
    self->held.pace = self->pace;
    shift *= self->pace;
    gas->kernels->factor(gas, &shift);
}

/* The matrix is block triangular: the levels come first, and the gas's solve passes them on. */
static void solve(void *context, double *vector) {
    onset *self = context;
    const pcrem_hybrid *hybrid = self->hybrid;
    const int64_t n = self->gas->n_species;
    const double shift = self->held.shift, progress = vector[self->progress] / shift;
    double levels[PCR_MAX_TRACKED], sum = 0;
    for (int64_t i = 0; i < hybrid->n_tracked; i++) {
        levels[i] = vector[hybrid->tracked[i]] / (shift + hybrid->damping);
        vector[hybrid->tracked[i]] = shift * self->held.slopes[i] * levels[i];
    }
    for (int64_t k = 0; k < n; k++)
        sum += vector[k] *= self->held.pace;
    vector[n] *= self->held.pace;
    vector[n + 1] = sum;
    self->gas->kernels->solve(self->gas, vector);
    for (int64_t i = 0; i < hybrid->n_tracked; i++)
        vector[hybrid->tracked[i]] = levels[i];
    vector[self->progress] = progress;
}

/* The time between two values of the progress, by Simpson's rule. Sets the pace at the second. */
static double time_between(onset *self, double from, double to) {
    const pcrem_hybrid *hybrid = self->hybrid;
    if (hybrid->follows_paper)
        return (to - from) * hybrid->duration;
    const double width = (to - from) / N_INTERVALS;
    for (int i = 0; i <= N_INTERVALS; i++)
        self->inputs[0][i] = (float)pcr_progress_input(from + i * width);
    const float *logs = evaluate(self, &hybrid->nets[hybrid->n_nets - 1], N_INTERVALS + 1);
    double sum = 0;
    for (int i = 0; i <= N_INTERVALS; i++)
        sum += (i % N_INTERVALS == 0 ? 1 : 2 + i % 2 * 2) * exp(-(double)logs[i]);
    self->pace = exp((double)logs[N_INTERVALS]);
    return sum * width / 3;
}

static void record(onset *self, const pcr_trajectory *path) {
    double time = 0;
    for (int64_t i = 0; i < path->n_moments; i++) {
        time += time_between(self, path->moments[pcr_max(i - 1, 0)].time, path->moments[i].time);
        find_state(self, pcr_trajectory_kept(path, i));
        pcr_runner_record(self->runner, time,
                          path->moments[i].heating * self->slopes[0] * self->pace);
    }
}

pcrem_status pcr_run_onset(pcr_runner *runner) {
    const pcrem_hybrid *hybrid = runner->hybrid;
    pcr_gas *gas = &runner->gas;
    const int64_t n = gas->n_species, size = gas->n_variables;
    onset self = {.runner = runner,
                  .hybrid = hybrid,
                  .gas = gas,
                  .progress = n + 1,
                  .evaluated_at = NAN,
                  .pace = 1 / hybrid->duration,
                  .rates = PCR_TAKE(&runner->arena, double, size)};
    double *start = pcr_arena_copy(&runner->arena, runner->unburnt, size, sizeof(double)),
           *tolerances = PCR_TAKE(&runner->arena, double, size);
    pcr_trace_init(&self.trace, &runner->arena, hybrid->n_nets, hybrid->nets, STRIDE);
    PCR_TRY(pcr_arena_check(&runner->arena));

    double encoded[PCR_N_CONDITIONS];
    pcr_hybrid_encode(hybrid, runner->conditions, encoded);
    for (int i = 0; i < PCR_N_CONDITIONS * STRIDE; i++)
        self.inputs[1 + i / STRIDE][i % STRIDE] = (float)encoded[i / STRIDE];
    const pcr_reactor_settings *settings = runner->settings;
    for (int64_t k = 0; k < size; k++)
        tolerances[k] = k < n ? settings->atol * gas->tables->per_molar_masses[k] : 1;
    for (int64_t i = 0; i < hybrid->n_tracked; i++) {
        const int64_t k = hybrid->tracked[i];
        start[k] = pcr_level_of(hybrid, i, start[k] / per_molar_mass(&self, i));
        tolerances[k] = settings->rtol / (i == 0 ? 10 : 2);
    }
    start[self.progress] = 0;

    const pcr_ode_system system = {size, &self, derive, prepare, solve};
    const pcr_ode_course course = {
        .tolerances = {settings->rtol, tolerances, 0, n, settings->is_coarse},
        .temperature = n,
        .max_steps = settings->max_steps,
        .end_time = 1,
        .keeps_states = true};
    pcr_trajectory *path = nullptr;
    const pcrem_status status = pcr_trajectory_create(&system, start, &course, &path);
    if (status == PCREM_ERR_NUMERIC)
        return PCR_FAIL(status, "%s, where t is the progress from 0 to 1", pcrem_last_error());
    if (status == PCREM_OK)
        record(&self, path);
    pcr_release(path);
    return status;
}
