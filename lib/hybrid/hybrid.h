/* A hybrid model.
 *
 * The networks track T and the representative species, each as a level z of about 0 to 1, against a
 * progress c that rises from 0 to 1: dz/dc = output - damping z, and ln(dc/dt) is one more output,
 * the pace. Their inputs are c and the unburnt conditions, so no error in z comes back to them.
 *
 * By the paper's recipe the inputs are the leaders' levels, c is time over `duration`, and nothing
 * is damped. */
#ifndef PCR_HYBRID_HYBRID_H
#define PCR_HYBRID_HYBRID_H

#include "ann/net.h"
#include "core/numbers.h"
#include "pcrem/hybrid.h"
#include "reactor/reactor.h"

#include <math.h>

enum { PCR_T0, PCR_PRESSURE, PCR_PHI, PCR_N_CONDITIONS };
enum { PCR_MAX_TRACKED = 256, PCR_MAX_LEADERS = 16, PCR_CHECK_WIDTH = PCR_N_CONDITIONS + 1 };

/* Conditions that differ by less than this share are the same. */
constexpr double PCR_CONDITION_SLACK = 1e-4;

struct pcrem_hybrid {
    pcr_object object;
    /* The foundation's species, under the detailed mechanism's names, and then the fed and
     * representative ones that it lacks, which have no reactions. */
    pcrem_mechanism *mechanism;
    int64_t n_founded;
    pcr_chemistry *chemistry;

    const char *fuel, *oxidizer;        /* as the options */
    double ranges[PCR_N_CONDITIONS][2]; /* in training */

    bool follows_paper;
    double damping, duration;
    /* Indices in a gas's state: T, the other leaders, and then the rest. */
    int64_t n_tracked, n_leaders, *tracked;
    double *scales; /* the value at level 1 */

    /* One for each leader, one for the rest if there are any, and one for the pace. */
    int64_t n_nets;
    pcr_net *nets;
    double *errors; /* each one's in training: RMS, over the spread of its outputs */

    /* Rows of conditions, and the larger relative error of the delays there. */
    int64_t n_checks;
    double *checks;
};

pcrem_hybrid *pcr_hybrid_new(void);

/* Make room for the networks, and set each one's first target. */
pcrem_status pcr_hybrid_place_nets(pcrem_hybrid *hybrid);

int64_t pcr_hybrid_output_count(const pcrem_hybrid *hybrid, int64_t net);

static inline int64_t pcr_hybrid_input_count(const pcrem_hybrid *hybrid) {
    return hybrid->follows_paper ? hybrid->n_leaders : 1 + PCR_N_CONDITIONS;
}

/* A species' place among the tracked variables, or -1. */
int64_t pcr_hybrid_place(const pcrem_hybrid *hybrid, int64_t species);

static inline double pcr_condition(const pcr_case *conditions, int which) {
    return which == PCR_T0         ? conditions->temperature
           : which == PCR_PRESSURE ? conditions->pressure
                                   : conditions->phi;
}

static inline pcr_option pcr_condition_option(int which) {
    return which == PCR_T0         ? PCR_OPTION_TEMPERATURES
           : which == PCR_PRESSURE ? PCR_OPTION_PRESSURES
                                   : PCR_OPTION_PHI;
}

static inline bool pcr_hybrid_varies(const pcrem_hybrid *hybrid, int which) {
    return hybrid->ranges[which][1] > hybrid->ranges[which][0] * (1 + PCR_CONDITION_SLACK);
}

/* The inputs that follow the progress: from -1 to 1 over each range, or 0 if it has no width. */
void pcr_hybrid_encode(const pcrem_hybrid *hybrid, const pcr_case *conditions,
                       double inputs[PCR_N_CONDITIONS]);

double pcr_hybrid_decode(const pcrem_hybrid *hybrid, int which, double input);

/* Wider than the other inputs, since rates turn more sharply with it. */
static inline double pcr_progress_input(double progress) { return 6 * progress - 3; }

/* The level of tracked variable i, from K or a mass fraction. Fourth roots bring radicals, which
 * span many decades, within reach of a network. */
static inline double pcr_level_of(const pcrem_hybrid *hybrid, int64_t i, double value) {
    if (i == 0)
        return (value - hybrid->ranges[PCR_T0][0]) / hybrid->scales[0];
    const double share = pcr_greater(value, 0) / hybrid->scales[i];
    return hybrid->follows_paper ? share : sqrt(sqrt(share));
}

/* Its inverse, and the slope of that. */
static inline double pcr_value_of(const pcrem_hybrid *hybrid, int64_t i, double level,
                                  double *slope) {
    const double scale = hybrid->scales[i];
    if (i == 0) {
        *slope = scale;
        return hybrid->ranges[PCR_T0][0] + scale * level;
    }
    const double z = pcr_greater(level, 0), cube = hybrid->follows_paper ? z > 0 : z * z * z;
    *slope = (hybrid->follows_paper ? 1 : 4) * scale * cube;
    return scale * cube * z;
}

#endif
