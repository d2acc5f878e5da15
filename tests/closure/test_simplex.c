#include "../support/check.h"
#include "closure/simplex.h"

static bool solve(const double matrix[2][3], const double wanted[2], const double costs[3],
                  double x[3]) {
    pcr_arena arena = {};
    const pcr_program program = pcr_program_new(&arena, 2, 3);
    assert_ok(pcr_arena_check(&arena));
    memcpy(program.matrix, matrix, 6 * sizeof(double));
    memcpy(program.wanted, wanted, 2 * sizeof(double));
    memcpy(program.costs, costs, 3 * sizeof(double));
    const bool solved = pcr_program_solve(&program, x);
    pcr_arena_free(&arena);
    return solved;
}

static const double mixtures[2][3] = {{1, 0.5, 0.2}, {0, 0.5, 0.8}};

TEST(the_cheapest_mixture_is_found) {
    double x[3];
    assert_true(solve(mixtures, (double[]){0.6, 0.4}, (double[]){1, 1, 0}, x));
    assert_near(x[0], 0.5, 1e-15);
    assert_near(x[1], 0, 0);
    assert_near(x[2], 0.5, 1e-15);
    assert_true(solve(mixtures, (double[]){0.6, 0.4}, (double[]){1, 0, 1}, x));
    assert_near(x[0], 0.2, 1e-15);
    assert_near(x[1], 0.8, 1e-15);
}

TEST(what_no_mixture_gives_is_refused) {
    double x[3];
    assert_false(solve(mixtures, (double[]){0.1, 0.9}, (double[]){1, 1, 1}, x));
    assert_false(solve(mixtures, (double[]){1, -0.1}, (double[]){1, 1, 1}, x));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_cheapest_mixture_is_found),
                                       cmocka_unit_test(what_no_mixture_gives_is_refused)};
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
