#include "reactor/trajectory.h"

#include "core/numbers.h"

#include <inttypes.h>
#include <math.h>

static void finalize(void *self) {
    const pcr_trajectory *trajectory = self;
    pcr_release(trajectory->moment_bytes);
    pcr_release(trajectory->state_bytes);
}

static pcrem_status record(pcr_trajectory *self, const pcr_ode_course *course,
                           const pcr_ode_point *point) {
    /* A step too short to change the time replaces the one before, so that times always rise. */
    const int64_t state_size = course->keeps_states ? self->size * (int64_t)sizeof(double) : 0;
    if (self->n_moments > 1 && point->time <= pcr_trajectory_end(self)->time) {
        self->n_moments--;
        self->moment_bytes->size -= (int64_t)sizeof(pcr_moment);
        self->state_bytes->size -= state_size;
    }
    const pcr_moment moment = {point->time, point->state[course->temperature],
                               point->derivative[course->temperature], point->order};
    pcr_buffer_append(self->moment_bytes, &moment, sizeof moment);
    pcr_buffer_append(self->state_bytes, point->state, state_size);
    PCR_TRY(pcr_buffer_check(self->moment_bytes));
    self->moments = (const pcr_moment *)self->moment_bytes->data;
    self->n_moments++;
    self->peak = pcr_greater(self->peak, moment.temperature);
    return pcr_buffer_check(self->state_bytes);
}

/* Watches for the temperature to settle. */
typedef struct {
    pcr_moment anchor; /* where it last moved to */
    double peak_time;  /* when it reached least_peak; 0 until then */
    int64_t n_needed;  /* the moments up to the first at which it had settled since; 0 if none */
} watch;

static void observe(watch *self, const pcr_trajectory *trajectory, const pcr_ode_course *course) {
    const pcr_moment *now = pcr_trajectory_end(trajectory);
    const double band = pcr_greater(0.01, course->tolerances.relative * now->temperature);
    if (fabs(now->temperature - self->anchor.temperature) > band) {
        self->anchor = *now;
        self->n_needed = 0;
    }
    if (self->peak_time == 0 && trajectory->peak >= course->least_peak)
        self->peak_time = now->time;
    if (self->n_needed == 0 &&
        now->time >= pcr_greater(2 * self->anchor.time, course->least_time) && self->peak_time > 0)
        self->n_needed = trajectory->n_moments;
}

static bool may_stop(const watch *self, const pcr_ode_course *course, double time) {
    if (!course->may_settle || self->peak_time == 0)
        return false;
    return (self->n_needed > 0 && time >= course->patience * self->anchor.time) ||
           (course->aftermath > 0 && time >= course->aftermath * self->peak_time);
}

static pcrem_status follow(pcr_trajectory *self, pcr_ode *ode, const pcr_ode_course *course) {
    watch stillness = {.anchor = self->moments[0]};
    for (int64_t step = 0; step < course->max_steps; step++) {
        pcr_ode_point point = {};
        PCR_TRY(pcr_ode_step(ode, &point));
        PCR_TRY(record(self, course, &point));
        observe(&stillness, self, course);
        self->settled = stillness.n_needed > 0;
        if (point.time >= course->end_time || may_stop(&stillness, course, point.time)) {
            if (self->settled && course->may_settle)
                self->n_moments = stillness.n_needed;
            return PCREM_OK;
        }
    }
    return PCR_FAIL(PCREM_ERR_NUMERIC, "%" PRId64 " steps reached only t = %g s; see reactor_steps",
                    course->max_steps, pcr_trajectory_end(self)->time);
}

static pcrem_status integrate(pcr_trajectory *self, const pcr_ode_system *system,
                              const double *state, const pcr_ode_course *course) {
    self->size = system->size;
    double *derivative = PCR_TAKE(&self->object.arena, double, system->size);
    PCR_TRY(pcr_arena_check(&self->object.arena));
    PCR_TRY(pcr_buffer_create(&self->moment_bytes));
    PCR_TRY(pcr_buffer_create(&self->state_bytes));
    if (!system->derive(system->context, state, derivative))
        return PCR_FAIL(PCREM_ERR_NUMERIC, "the rates of the first state are not finite");
    PCR_TRY(record(self, course, &(pcr_ode_point){.state = state, .derivative = derivative}));

    pcr_ode *ode = nullptr;
    PCR_TRY(pcr_ode_create(system, state, course->tolerances, course->end_time, &ode));
    const pcrem_status status = follow(self, ode, course);
    pcr_release(ode);
    return status;
}

pcrem_status pcr_trajectory_create(const pcr_ode_system *system, const double *state,
                                   const pcr_ode_course *course, pcr_trajectory **trajectory) {
    pcr_trajectory *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    const pcrem_status status = integrate(made, system, state, course);
    return PCR_DELIVER(status, made, trajectory);
}

/* The moment that ends the step which holds a time. */
static int64_t find_step(const pcr_trajectory *self, double time) {
    return 1 + pcr_count_below(&self->moments[1].time, self->n_moments - 2, sizeof *self->moments,
                               time);
}

/* A step of order q rests on the polynomial through its end and the q moments before. */
void pcr_trajectory_state(const pcr_trajectory *trajectory, double time, double *state) {
    const pcr_moment *moments = trajectory->moments;
    const int64_t size = trajectory->size, last = find_step(trajectory, time),
                  first = pcr_max(0, last - moments[last].order);
    memset(state, 0, (size_t)size * sizeof *state);
    for (int64_t i = first; i <= last; i++) {
        double weight = 1;
        for (int64_t j = first; j <= last; j++)
            if (j != i)
                weight *= (time - moments[j].time) / (moments[i].time - moments[j].time);
        const double *known = pcr_trajectory_kept(trajectory, i);
        for (int64_t k = 0; k < size; k++)
            state[k] += weight * known[k];
    }
}

static double temperature_change(const pcr_moment *moments, int64_t step) {
    return fabs(moments[step].temperature - moments[step - 1].temperature);
}

static double time_of_half(const pcr_moment *moments, double variation) {
    int64_t step = 1;
    for (double made = 0; (made += temperature_change(moments, step)) < variation / 2;)
        step++;
    return moments[step].time;
}

void pcr_trajectory_spread(const pcr_trajectory *trajectory, int64_t count, double *times) {
    const pcr_moment *moments = trajectory->moments;
    const int64_t n_steps = trajectory->n_moments - 1;
    const double duration = moments[n_steps].time;
    double variation = 0;
    for (int64_t step = 1; step <= n_steps; step++)
        variation += temperature_change(moments, step);
    /* Rounding errors in a constant temperature must not draw rows. */
    const double per_kelvin = 1 / pcr_greater(variation, 1),
                 spacing = (2 + variation * per_kelvin) / (double)pcr_max(1, count - 1);

    const double knee = variation > 1 ? time_of_half(moments, variation) : duration;

    int64_t row = 0;
    double covered = 0;
    for (int64_t step = 1; step <= n_steps; step++) {
        const double start = moments[step - 1].time, span = moments[step].time - start;
        /* The change in t / (t + knee), over its whole change. */
        const double of_time =
            knee * span / ((start + knee) * (start + span + knee)) * (1 + knee / duration);
        const double length =
            of_time + temperature_change(moments, step) * per_kelvin + 1 / (double)n_steps;
        for (; row < count - 1 && (double)row * spacing < covered + length; row++)
            times[row] = start + span * ((double)row * spacing - covered) / length;
        covered += length;
    }
    while (row < count)
        times[row++] = duration;
}
