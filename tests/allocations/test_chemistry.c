/* What a solver calls at each step allocates nothing, and the other calls on a mechanism survive
 * the failure of any one allocation. */
#include "../reactor/sweeps.h"
#include "core/random.h"
#include "failing.h"

enum { N_CELLS = 53, N_SPECIES = 9 };

constexpr double step = 1e-5;
constexpr double pressure = 1e5;
static double temperatures[N_CELLS], fractions[N_CELLS][N_SPECIES];
static pcrem_mechanism *mechanism;
static pcrem_dataset *states;

static pcrem_status integrate(pcrem_integrator *integrator) {
    return pcrem_integrator_advance(integrator, N_CELLS, PCREM_FLOAT64, &step, 0, temperatures, 1,
                                    &pressure, 0, fractions, N_SPECIES, 1, nullptr);
}

static void borrow(const char *name, const double *values, int64_t stride) {
    assert_ok(pcrem_dataset_borrow(states, name, N_CELLS, PCREM_FLOAT64, values, stride, nullptr,
                                   nullptr));
}

/* Hydrogen in air, part of the way to burnt. */
static int set_up(void **name) {
    mechanism = load_hydrogen();
    memset(fractions, 0, sizeof fractions);
    for (int i = 0; i < N_CELLS; i++) {
        const double fuel = 0.005 + 0.02 * pcr_random_unit(2, i);
        temperatures[i] = 1400 + 300 * pcr_random_unit(1, i);
        fractions[i][pcrem_mechanism_find_species(mechanism, "H2")] = fuel;
        fractions[i][pcrem_mechanism_find_species(mechanism, "O2")] = 0.23 - fuel;
        fractions[i][pcrem_mechanism_find_species(mechanism, "N2")] = 0.77;
    }
    pcrem_integrator *integrator = nullptr;
    assert_ok(pcrem_integrator_create(mechanism, nullptr, &integrator));
    assert_ok(integrate(integrator));
    pcr_release(integrator);
    assert_ok(pcrem_dataset_create(&states));
    borrow("T", temperatures, 1);
    borrow("p", &pressure, 0);
    for (int k = 0; k < N_SPECIES; k++)
        borrow(pcrem_mechanism_species_name(mechanism, k), &fractions[0][k], N_SPECIES);
    return enter_scratch(name);
}

static int tear_down(void **name) {
    RELEASE(mechanism, states);
    return leave_nothing(name);
}

#define failing_test(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

#define assert_allocates_nothing(call)                                                             \
    do {                                                                                           \
        test_allocations.n_requests = 0;                                                           \
        assert_ok(call);                                                                           \
        assert_int_equal(test_allocations.n_requests, 0);                                          \
    } while (0)

TEST(kinetics_allocate_only_at_the_start) {
    enum { MOST_OUTPUTS = 32 };
    double values[N_CELLS][MOST_OUTPUTS];
    pcrem_kinetics *kinetics = nullptr;
    pcrem_integrator *integrator = nullptr;
    FAIL_EACH(pcrem_kinetics_create(mechanism, "sources,D,rho,mu", &kinetics));
    assert_allocates_nothing(pcrem_kinetics_evaluate(kinetics, N_CELLS, PCREM_FLOAT64, temperatures,
                                                     1, &pressure, 0, fractions, N_SPECIES, 1,
                                                     values, MOST_OUTPUTS, 1));
    FAIL_EACH(pcrem_integrator_create(mechanism, nullptr, &integrator));
    assert_allocates_nothing(integrate(integrator));
    RELEASE(kinetics, integrator);
}

TEST(filling_survives_each_failure) {
    pcrem_options *options = test_options("add=mu,D,diffusivities");
    pcrem_table *species = nullptr;
    pcrem_dataset *filled = nullptr;
    double source = 0;
    FAIL_EACH(pcrem_mechanism_species(mechanism, &species));
    FAIL_EACH(pcrem_kinetics_fill(mechanism, states, options, &filled));
    /* The first reading makes scratch memory that the dataset then keeps. */
    FAIL_EACH(pcrem_dataset_read(filled, "S_H2", 0, 1, PCREM_FLOAT64, &source, 1));
    assert_true(source < 0);
    FAIL_EACH(pcrem_dataset_save(filled, "filled.npz"));
    RELEASE(options, species, filled);
}

TEST(reactors_and_skeletons_survive_failures) {
    pcrem_options *options = test_options("fuel=H2 temperatures=1500 tau=1e-4 rows_per_case=8 "
                                          "rtol=1e-3 atol=1e-9 error=0.3");
    pcrem_simulation *simulation = nullptr;
    pcrem_skeleton *skeleton = nullptr;
    if (pcrem_simulate(mechanism, "ignition", options, &simulation) != PCREM_ERR_UNSUPPORTED) {
        pcrem_simulation_destroy(&simulation);
        FAIL_EACH(pcrem_simulate(mechanism, "ignition,psr", options, &simulation));
        FAIL_SOME(13, pcrem_skeleton_find(states, mechanism, options, &skeleton));
        FAIL_EACH(pcrem_skeleton_save(skeleton, "."));
    }
    RELEASE(options, simulation, skeleton);
}

static void fail_selecting(int64_t stride, const char *methods, const char *settings) {
    pcrem_options *options = test_options(settings);
    pcrem_selection *selection = nullptr;
    FAIL_SOME(stride, pcrem_select(states, mechanism, methods, options, &selection));
    RELEASE(options, selection);
}

TEST(two_step_pca_survives_each_failure) { fail_selecting(1, "two-step-pca", "count=4"); }

TEST(graphs_survive_each_failure) { fail_selecting(1, "drg,gps", "fuel=H2 targets=H2O"); }

TEST(a_saved_ranking_and_the_results_survive_each_failure) {
    write_text("ranking.csv", "variable,importance\nH2,0.5\nOH,0.3\nO2,0.2\n");
    pcrem_options *options = test_options("ranking=ranking.csv");
    pcrem_selection *selection = nullptr;
    FAIL_EACH(pcrem_select(states, mechanism, "pca-ann", options, &selection));
    FAIL_EACH(pcrem_selection_save(selection, "."));
    assert_true(count_files() > 2);
    RELEASE(options, selection);
}

TEST(the_manifold_cost_survives_each_failure) {
    pcrem_options *options = test_options("variables=T,H2,OH");
    pcrem_dataset *flame = test_flame(N_CELLS, 1);
    pcrem_table *targets = nullptr, *curves = nullptr;
    double cost = 0;
    FAIL_EACH(pcrem_manifold_cost(flame, options, &cost, &targets, &curves));
    RELEASE(options, flame, targets, curves);
}

TEST(a_closure_survives_failures_and_advances_without_allocating) {
    pcrem_options *options = test_options("variables=T,H2,O2,H2O,OH,H,O,HO2 drop=HO2 states=1000 "
                                          "time_steps=1e-8,2e-8 hidden=4 batch=16 steps=2 "
                                          "atol=1e-6");
    pcrem_closure *closure = nullptr, *retrained = nullptr, *loaded = nullptr;
    pcrem_closure_workspace *workspace = nullptr;
    pcrem_table *description = nullptr;
    FAIL_SOME(7, pcrem_closure_train(mechanism, states, options, &closure));
    FAIL_SOME(23, pcrem_closure_retrain(closure, mechanism, states, states, options, &retrained));
    FAIL_EACH(pcrem_closure_describe(closure, &description));
    FAIL_EACH(pcrem_closure_save(closure, "closure.npz"));
    FAIL_EACH(pcrem_closure_load("closure.npz", &loaded));
    FAIL_EACH(pcrem_closure_workspace_create(loaded, &workspace));

    double whole[N_CELLS][N_SPECIES], retained[N_CELLS][N_SPECIES];
    for (int k = 0; k < N_SPECIES; k++)
        assert_ok(pcrem_dataset_read(states, pcrem_closure_species_name(loaded, k), 0, N_CELLS,
                                     PCREM_FLOAT64, &whole[0][k], N_SPECIES));
    assert_allocates_nothing(pcrem_closure_fold(loaded, N_CELLS, PCREM_FLOAT64, whole, N_SPECIES, 1,
                                                retained, N_SPECIES, 1));
    assert_allocates_nothing(pcrem_closure_advance(workspace, N_CELLS, PCREM_FLOAT64,
                                                   &(double){2e-8}, 0, temperatures, 1, &pressure,
                                                   0, retained, N_SPECIES, 1, nullptr, nullptr));
    assert_allocates_nothing(pcrem_closure_retrieve(workspace, N_CELLS, PCREM_FLOAT64, temperatures,
                                                    1, &pressure, 0, retained, N_SPECIES, 1, whole,
                                                    N_SPECIES, 1));
    RELEASE(options, closure, retrained, loaded, workspace, description);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        failing_test(kinetics_allocate_only_at_the_start),
        failing_test(filling_survives_each_failure),
        failing_test(reactors_and_skeletons_survive_failures),
        failing_test(two_step_pca_survives_each_failure),
        failing_test(graphs_survive_each_failure),
        failing_test(a_saved_ranking_and_the_results_survive_each_failure),
        failing_test(the_manifold_cost_survives_each_failure),
        failing_test(a_closure_survives_failures_and_advances_without_allocating),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
