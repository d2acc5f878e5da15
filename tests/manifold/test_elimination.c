#include "clouds.h"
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
        assert_int_equal(result.n_survivors, 2);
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

static int free_arena(void **state) {
    (void)state;
    pcr_arena_free(&arena);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_order_and_costs_are_the_references),
    };
    return cmocka_run_group_tests(tests, NULL, free_arena);
}
