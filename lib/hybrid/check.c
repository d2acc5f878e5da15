/* The networks' own errors cannot tell whether the cases lay close enough. New runs can. */
#include "core/text.h"
#include "hybrid/ignition.h"
#include "hybrid/training.h"

enum { MOST_CHECKS = 6, N_CANDIDATES = 1000 };

/* Among the cases and the earlier checks. */
static double nearest(const pcr_training *self, const double *checked, const double *place) {
    double least = INFINITY;
    for (int64_t i = 0; i < self->n_ignitions; i++)
        least = pcr_lesser(least, pcr_distance(place, self->places[i]));
    for (int64_t i = 0; i < self->hybrid->n_checks; i++)
        least = pcr_lesser(least, pcr_distance(place, checked + i * PCR_N_CONDITIONS));
    return least;
}

/* Append the most remote place to those checked, and return its distance. */
static double find_remote(const pcr_training *self, double *checked) {
    double most = -1;
    for (int64_t i = 0; i < N_CANDIDATES; i++) {
        double place[PCR_N_CONDITIONS];
        pcr_training_place(self, i, place);
        const double distance = nearest(self, checked, place);
        if (distance > most)
            memcpy(checked + self->hybrid->n_checks * PCR_N_CONDITIONS, place, sizeof place);
        most = pcr_greater(most, distance);
    }
    return most;
}

/* A faint first stage may be found in one run and not the other; then it does not count. */
static pcrem_status compare(const pcr_training *self, pcrem_options *options, const double *place,
                            double *row) {
    for (int i = 0; i < PCR_N_CONDITIONS; i++) {
        char text[32];
        row[i] = pcr_hybrid_decode(self->hybrid, i, place[i]);
        pcr_format(text, sizeof text, "%.17g", row[i]);
        PCR_TRY(pcrem_options_set(options, pcr_option_key(pcr_condition_option(i)), text));
    }
    pcrem_ignition *ignition = nullptr;
    PCR_TRY(pcrem_hybrid_ignite(self->hybrid, self->detailed, options, &ignition));
    const pcr_delays own = ignition->outcomes->hybrid.result.delays,
                     detailed = ignition->outcomes->detailed.delays;
    const double error = fabs(own.main / detailed.main - 1);
    row[PCR_N_CONDITIONS] =
        pcr_is_finite(error) ? fmax(error, fabs(own.first / detailed.first - 1)) : 1;
    pcr_release(ignition);
    return PCREM_OK;
}

static pcrem_status check_all(const pcr_training *self, pcrem_options *options) {
    pcrem_hybrid *hybrid = self->hybrid;
    const double limit = pcr_option_number(self->options, PCR_OPTION_ERROR);
    double checked[MOST_CHECKS * PCR_N_CONDITIONS] = {};
    for (int64_t i = 0; i < MOST_CHECKS && (find_remote(self, checked) > 0 || i == 0); i++) {
        double *row = hybrid->checks + hybrid->n_checks++ * PCR_CHECK_WIDTH;
        PCR_TRY(compare(self, options, checked + i * PCR_N_CONDITIONS, row));
        if (row[PCR_N_CONDITIONS] > limit)
            return PCR_FAIL(PCREM_ERR_DATA,
                            "at %.0f K, %.0f Pa and phi = %.3g a delay is off by %.3g %%, and the "
                            "option error allows %g %%; add cases near there, or raise lm_steps",
                            row[PCR_T0], row[PCR_PRESSURE], row[PCR_PHI],
                            100 * row[PCR_N_CONDITIONS], 100 * limit);
    }
    return PCREM_OK;
}

pcrem_status pcr_training_check(pcr_training *self) {
    pcrem_hybrid *hybrid = self->hybrid;
    hybrid->checks =
        PCR_TAKE(&hybrid->object.arena, double, ((int64_t)MOST_CHECKS * PCR_CHECK_WIDTH));
    PCR_TRY(pcr_arena_check(&hybrid->object.arena));
    if (hybrid->follows_paper || pcr_ode_check_available() != PCREM_OK)
        return PCREM_OK;
    pcrem_options *options = nullptr;
    PCR_TRY(pcrem_options_create(&options));
    const pcrem_status status = check_all(self, options);
    pcr_release(options);
    return status;
}
