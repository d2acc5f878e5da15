/* Delays of histories made of bell curves, whose peaks are known. */
#include "../support/check.h"
#include "reactor/delays.h"

enum { N_MOMENTS = 900 };

typedef struct {
    double time, width, rise;
} stage;

/* Uneven steps, none of which lands on a peak. `noise` is a share of the heating. */
static pcr_delays delays_of(stage first, stage second, double noise) {
    pcr_moment moments[N_MOMENTS];
    const stage stages[] = {first, second};
    for (int i = 0; i < N_MOMENTS; i++) {
        pcr_moment *at = &moments[i];
        *at = (pcr_moment){.time = (i + 0.3 * sin(i)) / 90, .temperature = 700};
        for (int s = 0; s < 2; s++) {
            const double x = (at->time - stages[s].time) / stages[s].width;
            at->temperature += stages[s].rise * (1 + erf(x)) / 2;
            at->heating += stages[s].rise * exp(-x * x) / (stages[s].width * sqrt(M_PI));
        }
        at->heating *= 1 + noise * sin(i * i);
    }
    return pcr_delays_find(moments, N_MOMENTS);
}

TEST(both_peaks_are_located_between_steps) {
    const pcr_delays delays = delays_of((stage){2.3456, 0.2, 150}, (stage){7.0051, 0.1, 1800}, 0);
    assert_near(delays.first, 2.3456, 1e-4); /* a step is 1e-2 */
    assert_near(delays.main, 7.0051, 1e-4);
}

TEST(a_sharper_cool_flame_is_still_the_first_stage) {
    const pcr_delays delays = delays_of((stage){2, 0.05, 200}, (stage){7, 0.8, 600}, 0);
    assert_near(delays.first, 2, 1e-3);
    assert_near(delays.main, 7, 1e-3);
}

TEST(a_trace_of_heat_is_no_stage) {
    assert_true(isnan(delays_of((stage){2, 0.2, 5}, (stage){7, 0.1, 1800}, 0).first));
}

TEST(burnout_after_ignition_is_no_stage) {
    const pcr_delays delays = delays_of((stage){3, 0.1, 1200}, (stage){7, 0.5, 600}, 0);
    assert_true(isnan(delays.first));
    assert_near(delays.main, 3, 1e-3);
}

TEST(noise_makes_no_stage) {
    const pcr_delays delays = delays_of((stage){2, 1, 0}, (stage){5, 1, 1800}, 0.04);
    assert_true(isnan(delays.first));
    assert_near(delays.main, 5, 0.3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_peaks_are_located_between_steps),
        cmocka_unit_test(a_sharper_cool_flame_is_still_the_first_stage),
        cmocka_unit_test(a_trace_of_heat_is_no_stage),
        cmocka_unit_test(burnout_after_ignition_is_no_stage),
        cmocka_unit_test(noise_makes_no_stage)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
