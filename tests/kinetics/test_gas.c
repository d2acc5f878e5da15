/* The Jacobian and its factors against finite differences, in every copy of the kernels. */
#include "kinetics/jacobian_plan.h"
#include "mixtures.h"

enum { N = EVERY_SPECIES + 2, SIZE = N * PCR_MAX_LANES };

typedef struct {
    alignas(64) double values[SIZE];
} tile;

static tile admit_mixtures(pcr_gas *gas, uint64_t key) {
    tile state = {};
    for (int64_t lane = 0; lane < gas->width; lane++) {
        const mixture drawn = draw_mixture(pcr_random(key, lane));
        for (int64_t k = 0; k < EVERY_SPECIES; k++)
            state.values[k * gas->width + lane] = drawn.fractions[k];
        state.values[EVERY_SPECIES * gas->width + lane] = drawn.temperature;
        gas->pressure[lane] = drawn.pressure;
    }
    assert_int_equal(gas->kernels->admit(gas, state.values), 0);
    return state;
}

/* Apply shift·I - J to a direction by differences, and expect solve to give the direction back. */
static void check_inverse(pcr_gas *gas, uint64_t key) {
    const int64_t size = N * gas->width;
    const double nudge = 1e-6;
    const tile state = admit_mixtures(gas, key);
    tile direction = {}, shift = {}, ahead, behind, rate, rate_ahead, rate_behind, image;
    for (int64_t i = 0; i < size; i++) {
        direction.values[i] = state.values[i] * (2 * pcr_random_unit(~key, i) - 1);
        ahead.values[i] = state.values[i] + nudge * direction.values[i];
        behind.values[i] = state.values[i] - nudge * direction.values[i];
    }
    gas->kernels->derive(gas, ahead.values, rate_ahead.values);
    gas->kernels->derive(gas, behind.values, rate_behind.values);
    gas->kernels->derive(gas, state.values, rate.values);
    gas->kernels->linearize(gas, state.values, rate.values);

    /* A shift as large as the fastest rate, so that J matters and the matrix is not singular. */
    for (int64_t lane = 0; lane < gas->width; lane++) {
        shift.values[lane] = 0;
        for (int64_t i = lane; i < size; i += gas->width)
            shift.values[lane] =
                fmax(shift.values[lane], 0.1 * fabs(rate.values[i] / state.values[i]));
    }
    for (int64_t i = 0; i < size; i++)
        image.values[i] = shift.values[i % gas->width] * direction.values[i] -
                          (rate_ahead.values[i] - rate_behind.values[i]) / (2 * nudge);
    gas->kernels->factor(gas, shift.values);
    gas->kernels->solve(gas, image.values);
    for (int64_t i = 0; i < size; i++)
        assert_near(image.values[i] / state.values[i], direction.values[i] / state.values[i], 1e-6);
}

typedef struct {
    pcrem_mechanism *mechanism;
    pcr_rate_tables *tables;
    pcr_jacobian_plan *plan;
    pcr_arena arena;
} fixture;

static fixture set_up(void) {
    fixture self = {.mechanism = load_every()};
    assert_int_equal(self.mechanism->names.count, EVERY_SPECIES);
    assert_ok(pcr_rate_tables_create(self.mechanism, &self.tables));
    assert_ok(pcr_jacobian_plan_create(self.tables, &self.plan));
    return self;
}

static void tear_down(fixture *self) {
    pcr_arena_free(&self->arena);
    pcr_release(self->plan);
    pcr_release(self->tables);
    pcr_release(self->mechanism);
}

TEST(solving_inverts_the_differenced_jacobian) {
    fixture self = set_up();
    for (pcr_simd_level level = PCR_SIMD_BASELINE; level <= pcr_simd_widest(); level++)
        for (int wide = 0; wide < 2; wide++) {
            pcr_gas gas;
            assert_ok(pcr_gas_prepare(&gas, &self.arena, self.tables, self.plan, level, wide));
            for (uint64_t key = 0; key < 20; key++)
                check_inverse(&gas, key);
        }
    tear_down(&self);
}

TEST(every_copy_of_the_kernels_gives_the_same_rates) {
    fixture self = set_up();
    pcr_gas plain, other;
    assert_ok(pcr_gas_prepare(&plain, &self.arena, self.tables, nullptr, PCR_SIMD_BASELINE, false));
    tile wanted, found;
    plain.kernels->derive(&plain, admit_mixtures(&plain, 5).values, wanted.values);
    for (pcr_simd_level level = PCR_SIMD_BASELINE; level <= pcr_simd_widest(); level++)
        for (int wide = 0; wide < 2; wide++) {
            assert_ok(pcr_gas_prepare(&other, &self.arena, self.tables, nullptr, level, wide));
            other.kernels->derive(&other, admit_mixtures(&other, 5).values, found.values);
            for (int64_t k = 0; k < N; k++)
                assert_near(found.values[k * other.width], wanted.values[k],
                            1e-10 * fabs(wanted.values[k]));
        }
    tear_down(&self);
}

/* Eliminating the arrow's hub first would fill the matrix. */
TEST(the_order_of_elimination_avoids_fill) {
    enum { SPOKES = 200 };
    pcr_arena arena = {};
    pcr_triplets places = {};
    for (int64_t i = 1; i <= SPOKES; i++) {
        pcr_triplets_add(&places, &arena, 0, i, 1);
        pcr_triplets_add(&places, &arena, i, 0, 1);
    }
    pcr_pattern pattern;
    assert_ok(pcr_pattern_build(&places, SPOKES + 1, 0, &arena, &pattern));
    assert_in_range(pattern.n_entries, 3 * SPOKES + 1, 3 * SPOKES + 20);
    assert_int_equal(pattern.columns[pcr_pattern_find(&pattern, 7, 0)], 0);
    pcr_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(solving_inverts_the_differenced_jacobian),
        cmocka_unit_test(every_copy_of_the_kernels_gives_the_same_rates),
        cmocka_unit_test(the_order_of_elimination_avoids_fill),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
