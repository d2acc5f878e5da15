#include "../support/allocations.h"
#include "clouds.h"
#include "core/random.h"
#include "manifold/elimination.h"

static pcr_arena arena;

static pcr_elimination eliminate(const pcrem_dataset *dataset, const char *common,
                                 const char *own) {
    pcrem_options *options = parse_options(common, own);
    pcr_elimination result;
    assert_ok(pcr_eliminate(dataset, options, &arena, &result));
    pcrem_options_destroy(&options);
    return result;
}

/* The first variables of the order, separated by commas. Valid until the next call. */
static const char *first_of(pcr_elimination result, int64_t count) {
    static char list[400];
    int length = 0;
    for (int64_t j = 0; j < count; j++)
        length += pcr_format(list + length, sizeof list - (size_t)length, "%s%s", j ? "," : "",
                             result.order.items[j]);
    return list;
}

TEST(the_order_and_costs_are_the_references) {
    const double costs[] = {4.375886249, 4.470534685, 4.496665522, 4.489656487};
    pcrem_dataset *lattice = make_lattice(200, 0, 1);
    for (int exact = 0; exact < 2; exact++) {
        const pcr_elimination result =
            eliminate(lattice, LATTICE_STATE, exact ? "manifold_sums=exact" : "");
        assert_string_equal(first_of(result, 6), "x0,x1,x2,x5,x4,x3");
        assert_int_equal(result.n_selected, 2);
        assert_true(isnan(result.costs[0]));
        for (int64_t j = 0; j < PCR_COUNT(costs); j++)
            assert_near(result.costs[j + 1] / costs[j], 1, exact ? 1e-9 : 1e-3);
    }
    /* The losers of the last round. */
    assert_near(total_cost(lattice, LATTICE_STATE, "variables=x0,x2 manifold_sums=exact"),
                5.229400416, 1e-9);
    assert_near(total_cost(lattice, LATTICE_STATE, "variables=x1,x2 manifold_sums=exact"),
                4.639726025, 1e-9);
    pcrem_dataset_destroy(&lattice);
}

TEST(protected_variables_stay_and_constant_ones_go) {
    const char *state = LATTICE_STATE " variables=x0,fixed,x1,x2,x3,x4";
    pcrem_dataset *lattice = make_lattice(200, 0, 1);
    pcr_elimination result = eliminate(lattice, state, "protect=x3,x4,x2");
    assert_string_equal(first_of(result, 3), "x2,x3,x4");
    assert_string_equal(result.order.items[5], "fixed");
    assert_in_range(result.n_selected, 3, 5);

    result = eliminate(lattice, state, "protect=fixed");
    assert_string_equal(first_of(result, 3), "fixed,x0,x1");
    assert_near(result.costs[2] / 4.375886249, 1, 1e-3);

    result = eliminate(lattice, state, "variables=x1,x4");
    assert_string_equal(first_of(result, result.n_selected), "x1,x4");
    pcrem_dataset_destroy(&lattice);
}

TEST(a_flat_subset_loses) {
    pcrem_dataset *lattice = make_lattice(200, 0, 1);
    const pcr_elimination result =
        eliminate(lattice, LATTICE_STATE, "variables=x1,x0,twin source_targets=none");
    assert_string_equal(result.order.items[0], "x1");
    assert_true(isfinite(result.costs[1]));
    pcrem_dataset_destroy(&lattice);
}

/* Every fifth variable is a blend of the lattice's two coordinates, and the rest are noise. */
static pcrem_dataset *make_haystack(int64_t n_variables, int64_t n_rows) {
    const pcr_names names = {n_variables + 1, PCR_TAKE(&arena, const char *, n_variables + 1)};
    for (int k = 0; k < n_variables; k++) {
        char name[32];
        pcr_format(name, sizeof name, "C%dH%d", k + 1, k % 5 ? 2 : 4);
        names.items[k] = pcr_arena_string(&arena, name);
    }
    names.items[n_variables] = "T";
    pcrem_dataset *dataset = nullptr;
    double *values = nullptr;
    assert_ok(pcr_dataset_allocate(names, n_rows, &values, &dataset));
    for (int64_t row = 0; row < n_rows; row++) {
        const double a = fractional((double)row * sqrt(2)), b = fractional((double)row * sqrt(3));
        for (int64_t k = 0; k < n_variables; k++)
            values[k * n_rows + row] = k % 5 ? pcr_random_unit((uint64_t)k, (uint64_t)row)
                                             : a * cos((double)k) + b * sin((double)k);
        values[n_variables * n_rows + row] = a + b * b;
    }
    return dataset;
}

#define HAYSTACK "source_targets=none pcs=2 bandwidths=30 min_bandwidth=1e-3 screening_rows=100"

TEST(screening_finds_the_informative_variables) {
    pcrem_dataset *haystack = make_haystack(70, 160);
    const pcr_elimination result = eliminate(haystack, HAYSTACK, "");
    assert_true(isnan(result.costs[70]));
    for (int64_t j = 0; j < result.order.count; j++)
        assert_int_equal(pcr_names_find_exact(result.order, result.order.items[j]), j);
    assert_null(strstr(first_of(result, result.n_selected), "H2"));

    char chosen[420];
    pcr_format(chosen, sizeof chosen, "variables=%s", first_of(result, result.n_selected));
    assert_near(total_cost(haystack, HAYSTACK, chosen), result.costs[result.n_selected - 1], 1e-5);
    pcrem_dataset_destroy(&haystack);
}

TEST(threads_change_no_bit) {
    pcrem_dataset *haystack = make_haystack(18, 120);
    const pcr_elimination alone = eliminate(haystack, HAYSTACK, "");
    const pcr_elimination threaded = eliminate(haystack, HAYSTACK, "threads=3");
    assert_memory_equal(alone.costs, threaded.costs, 19 * sizeof(double));
    for (int64_t j = 0; j < alone.order.count; j++)
        assert_string_equal(alone.order.items[j], threaded.order.items[j]);
    pcrem_dataset_destroy(&haystack);
}

typedef struct {
    double last, stop_at;
    int64_t n_calls;
} watcher;

static int watch(void *user, const char *stage, double fraction) {
    watcher *seen = user;
    assert_string_equal(stage, "manifold elimination");
    assert_true(fraction >= seen->last - 1e-12 && fraction <= 1 + 1e-12);
    seen->last = fraction;
    seen->n_calls++;
    return fraction > seen->stop_at;
}

TEST(progress_rises_and_can_cancel) {
    pcrem_dataset *haystack = make_haystack(20, 150);
    pcrem_options *options = parse_options(HAYSTACK, "");
    watcher seen = {.stop_at = 2};
    assert_ok(pcrem_options_set_progress(options, watch, &seen));
    pcr_elimination result;
    assert_ok(pcr_eliminate(haystack, options, &arena, &result));
    assert_true(seen.n_calls > 100 && seen.last == 1);
    seen = (watcher){.stop_at = 0.5};
    assert_fails(pcr_eliminate(haystack, options, &arena, &result), PCREM_ERR_CANCELLED, "cancel");
    assert_true(seen.last < 0.55);

    assert_ok(pcrem_options_set(options, "protect", "C99H2"));
    seen = (watcher){.stop_at = 2};
    assert_fails(pcr_eliminate(haystack, options, &arena, &result), PCREM_ERR_DATA, "protect");
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&haystack);
}

TEST(any_allocation_may_fail) {
    pcrem_dataset *lattice = make_lattice(40, 0, 1);
    pcrem_options *options = parse_options(LATTICE_STATE, "variables=x0,x1,x2 manifold_rows=30");
    for (int eliminating = 0; eliminating < 2; eliminating++)
        for (int64_t granted = 0, met = 1; met; granted++) {
            pcr_elimination result;
            assessed found = {};
            test_allocations = (test_allocator){.request_to_fail = granted};
            const pcrem_status status = eliminating
                                            ? pcr_eliminate(lattice, options, &arena, &result)
                                            : pcrem_manifold_cost(lattice, options, &found.total,
                                                                  &found.targets, &found.curves);
            met = test_allocations.n_requests > granted;
            test_allocations.request_to_fail = -1;
            assert_int_equal(status, met ? PCREM_ERR_MEMORY : PCREM_OK);
            release(&found);
            pcr_arena_free(&arena);
        }
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&lattice);
}

static int free_arena(void **) {
    pcr_arena_free(&arena);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_and_costs_are_the_references),
        cmocka_unit_test(protected_variables_stay_and_constant_ones_go),
        cmocka_unit_test(a_flat_subset_loses),
        cmocka_unit_test(screening_finds_the_informative_variables),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(progress_rises_and_can_cancel),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, nullptr, free_arena);
}
