/* The integrator on a stiff system with a known solution: a logistic flame x, whose temperature is
 * 300 + 1000 x, beside a variable that relaxes a million times faster. */
#include "../support/check.h"
#include "reactor/delays.h"

constexpr double seed = 1e-6;
constexpr double stiffness = 1e6;

typedef struct {
    double pivots[2];
    double wall; /* a temperature at which the rates fail */
} flame;

static bool derive(void *context, const double *state, double *derivative) {
    const double x = (state[0] - 300) / 1000;
    derivative[0] = 1000 * x * (1 - x);
    derivative[1] = stiffness * (1 - state[1]);
    return state[0] < ((const flame *)context)->wall;
}

static void prepare(void *context, const double *state, const double *, double shift) {
    flame *self = context;
    self->pivots[0] = shift - (1 - 2 * (state[0] - 300) / 1000);
    self->pivots[1] = shift + stiffness;
}

static void solve(void *context, double *vector) {
    for (int i = 0; i < 2; i++)
        vector[i] /= ((const flame *)context)->pivots[i];
}

static double exact(double time) { return 300 + 1000 / (1 + (1 / seed - 1) * exp(-time)); }

static pcr_ode_course usual_course(void) {
    static const double absolute[] = {1e-12, 1e-12};
    return (pcr_ode_course){.tolerances = {.relative = 1e-12, .absolute = absolute},
                            .max_steps = 5000,
                            .end_time = 1000,
                            .may_settle = true,
                            .least_peak = 800,
                            .keeps_states = true};
}

static pcrem_status follow(bool dense, double wall, pcr_ode_course course,
                           pcr_trajectory **result) {
    flame self = {.wall = wall};
    const pcr_ode_system system = {2, &self, derive, dense ? nullptr : prepare,
                                   dense ? nullptr : solve};
    return pcr_trajectory_create(&system, (const double[]){exact(0), 0}, &course, result);
}

TEST(either_solver_follows_the_exact_solution) {
    for (int dense = 0; dense < 2; dense++) {
        pcr_trajectory *trajectory = nullptr;
        assert_ok(follow(dense, INFINITY, usual_course(), &trajectory));
        enum { N_ROWS = 300 };
        double times[N_ROWS], state[2];
        pcr_trajectory_spread(trajectory, N_ROWS, times);
        assert_true(times[0] == 0 && times[N_ROWS - 1] == pcr_trajectory_end(trajectory)->time);
        for (int i = 1; i < N_ROWS; i++) {
            pcr_trajectory_state(trajectory, times[i], state);
            assert_near(state[0], exact(times[i]), 0.02);
            assert_near(state[1], 1 - exp(-stiffness * times[i]), 1e-8);
            assert_true(times[i] > times[i - 1]);
            assert_true(exact(times[i]) - exact(times[i - 1]) < 3 * 1000.0 / (N_ROWS - 1));
        }
        const pcr_delays delays = pcr_delays_find(trajectory->moments, trajectory->n_moments);
        assert_near(delays.main, log(1 / seed - 1), 1e-3);
        pcr_release(trajectory);
    }
}

TEST(it_settles_after_ignition_and_not_before) {
    pcr_trajectory *trajectory = nullptr;
    assert_ok(follow(false, INFINITY, usual_course(), &trajectory));
    assert_true(trajectory->settled && pcr_trajectory_end(trajectory)->time < 100);
    assert_near(pcr_trajectory_end(trajectory)->temperature, 1300, 1e-3);
    pcr_release(trajectory);
}

TEST(it_lands_on_the_end_time) {
    pcr_ode_course course = usual_course();
    course.end_time = 12.5;
    pcr_trajectory *trajectory = nullptr;
    assert_ok(follow(false, INFINITY, course, &trajectory));
    assert_true(!trajectory->settled && pcr_trajectory_end(trajectory)->time == 12.5);
    pcr_release(trajectory);
}

TEST(failures_say_why) {
    pcr_trajectory *trajectory = nullptr;
    assert_fails(follow(false, 0, usual_course(), &trajectory), PCREM_ERR_NUMERIC, "first state");
    assert_fails(follow(false, 900, usual_course(), &trajectory), PCREM_ERR_NUMERIC, "t = 14.2");
    pcr_ode_course course = usual_course();
    course.max_steps = 10;
    assert_fails(follow(true, INFINITY, course, &trajectory), PCREM_ERR_NUMERIC, "10 steps");
    assert_null(trajectory);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(either_solver_follows_the_exact_solution),
                                       cmocka_unit_test(it_settles_after_ignition_and_not_before),
                                       cmocka_unit_test(it_lands_on_the_end_time),
                                       cmocka_unit_test(failures_say_why)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
