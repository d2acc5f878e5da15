#include "core/numbers.h"
#include "every.h"
#include "kinetics/transport.h"
#include "kinetics/transport/collisions.h"

#include <fenv.h>

enum { N_SPECIES = 17, MU = 0, LAMBDA = 1, DIFFUSIVITIES = 2, N_OUTPUTS = 2 + N_SPECIES };

static pcrem_mechanism *every;
static pcrem_kinetics *kinetics;

static int set_up(void **) {
    every = load_every();
    return pcrem_kinetics_create(every, "mu,lambda,diffusivities", &kinetics);
}

static int tear_down(void **) {
    pcrem_kinetics_destroy(&kinetics);
    pcrem_mechanism_destroy(&every);
    return 0;
}

static int64_t place(const char *species) { return pcrem_mechanism_find_species(every, species); }

/* One output of a pure gas at one atmosphere. */
static double of_pure(const char *species, double temperature, int64_t output) {
    double fractions[N_SPECIES] = {}, values[N_OUTPUTS];
    fractions[place(species)] = 1;
    assert_ok(pcrem_kinetics_evaluate(kinetics, 1, PCREM_FLOAT64, &temperature, 0,
                                      &(double){PCR_ATMOSPHERE}, 0, fractions, 0, 1, values, 0, 1));
    return values[output];
}

/* Neufeld, Janzen and Aziz, J. Chem. Phys. 57 (1972) 1100, fitted integrals of their own. */
TEST(collision_integrals_follow_neufeld) {
    pcr_collision_curves curves;
    pcr_collision_curves_for(0, &curves);
    for (int i = 0; i <= 40; i++) {
        const double t = 0.4 * pow(200, i / 40.0);
        const double viscous =
            1.16145 * pow(t, -0.14874) + 0.52487 * exp(-0.7732 * t) + 2.16178 * exp(-2.43787 * t);
        const double diffusive = 1.06036 * pow(t, -0.1561) + 0.193 * exp(-0.47635 * t) +
                                 1.03587 * exp(-1.52996 * t) + 1.76474 * exp(-3.89411 * t);
        const pcr_collision_integrals ours = pcr_collision_integrals_at(&curves, log(t));
        assert_near(ours.viscous / viscous, 1, 0.006);
        assert_near(ours.diffusive / diffusive, 1, 0.006);
    }
}

/* Measured values; the viscosities are those of Huber and Harvey in the CRC Handbook of Chemistry
 * and Physics. The theory is good to a few per cent. */
TEST(pure_gases_match_measurements) {
    static const struct {
        const char *species;
        double temperature, viscosity, conductivity; /* K, µPa s, mW/m/K */
    } table[] = {{"AR", 300, 22.7, 17.7},  {"AR", 600, 38.8, 30.6}, {"N2", 300, 17.9, 26.0},
                 {"N2", 600, 29.6, 44.8},  {"O2", 300, 20.7, 26.5}, {"H2", 300, 8.9, 186.6},
                 {"CO2", 300, 15.0, 16.8}, {"CO2", 600, 28.0, 41.6}};
    for (int64_t i = 0; i < PCR_COUNT(table); i++) {
        const double t = table[i].temperature;
        assert_near(1e6 * of_pure(table[i].species, t, MU) / table[i].viscosity, 1, 0.025);
        assert_near(1e3 * of_pure(table[i].species, t, LAMBDA) / table[i].conductivity, 1, 0.05);
    }
    assert_near(1e6 * of_pure("H2O", 600, MU) / 21.4, 1, 0.025);
}

/* A trace in a pure gas has the pair's binary diffusivity. Measured at 293 K, in cm²/s. */
TEST(binary_diffusivities_match_measurements) {
    static const struct {
        const char *trace;
        double in_nitrogen;
    } table[] = {{"H2", 0.772}, {"O2", 0.202}, {"AR", 0.190}, {"CO2", 0.160}, {"H2O", 0.242}};
    for (int64_t i = 0; i < PCR_COUNT(table); i++) {
        const double ours = of_pure("N2", 293.15, DIFFUSIVITIES + place(table[i].trace));
        assert_near(1e4 * ours / table[i].in_nitrogen, 1, i < 4 ? 0.06 : 0.12);
        assert_near(of_pure(table[i].trace, 293.15, DIFFUSIVITIES + place("N2")) / ours, 1, 1e-9);
    }
}

/* For a pure gas, ρD / μ is 6/5 of A*, which is near 1.1. */
TEST(a_pure_species_diffuses_in_itself) {
    const double density = PCR_ATMOSPHERE * 39.95 / (PCR_GAS_CONSTANT * 1000);
    const double diffusivity = of_pure("AR", 1000, DIFFUSIVITIES + place("AR"));
    assert_near(density * diffusivity / of_pure("AR", 1000, MU), 1.2 * 1.106, 0.005);
}

TEST(every_property_rises_with_temperature_far_outside_the_fits) {
    for (int64_t k = 0; k < N_SPECIES; k++)
        for (int64_t output = 0; output < N_OUTPUTS; output++) {
            double previous = 0;
            for (int i = 0; i < 14; i++) {
                const double value = of_pure(every->names.items[k], 11 << i, output);
                check_that(value > previous && isfinite(value), "output %d of %s at %d K",
                           (int)output, every->names.items[k], 11 << i);
                previous = value;
            }
        }
}

/* Each lane gets another mixture, temperature and pressure, from `first` on. */
static pcr_transport_tiles evaluate_lanes(const pcr_transport *transport, pcr_arena *arena,
                                          pcr_simd_level level, int64_t width, int64_t first) {
    double *state = PCR_TAKE(arena, double, (N_SPECIES + 2) * width);
    const pcr_gas gas = {
        .level = level, .width = width, .pressure = PCR_TAKE(arena, double, width)};
    const pcr_transport_tiles tiles = pcr_transport_take(transport, arena, width);
    assert_ok(pcr_arena_check(arena));
    for (int64_t lane = 0; lane < width; lane++) {
        const int64_t cell = first + lane;
        gas.pressure[lane] = 1e5 * (double)(1 + cell);
        state[N_SPECIES * width + lane] = 300 + 350 * (double)cell;
        for (int64_t k = 0; k < N_SPECIES; k++) {
            const double fraction = (double)((k + cell) % N_SPECIES) / 136;
            state[k * width + lane] = fraction / every->species[k].molar_mass;
            state[(N_SPECIES + 1) * width + lane] += state[k * width + lane];
        }
    }
    pcr_transport_evaluate(transport, &gas, state, &tiles);
    return tiles;
}

TEST(every_kernel_agrees_and_raises_no_exception) {
    pcr_transport *transport = nullptr;
    pcr_arena arena = {};
    feclearexcept(FE_ALL_EXCEPT);
    assert_ok(pcr_transport_create(every, (pcr_transport_needs){true, true, true}, &transport));
    for (pcr_simd_level level = PCR_SIMD_BASELINE; level <= pcr_simd_widest(); level++) {
        const int64_t width = 2 << level;
        const pcr_transport_tiles wide = evaluate_lanes(transport, &arena, level, width, 0);
        for (int64_t lane = 0; lane < width; lane++) {
            const pcr_transport_tiles one = evaluate_lanes(transport, &arena, level, 1, lane);
            assert_near(wide.viscosity[lane] / *one.viscosity, 1, 1e-13);
            assert_near(wide.conductivity[lane] / *one.conductivity, 1, 1e-13);
            for (int64_t k = 0; k < N_SPECIES; k++)
                assert_near(wide.diffusivities[k * width + lane] / one.diffusivities[k], 1, 1e-13);
        }
    }
    assert_false(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW));
    pcr_arena_free(&arena);
    pcr_release(transport);
}

TEST(one_species_with_a_short_range_does_not_spoil_the_others) {
    pcrem_mechanism *narrow = load_every();
    pcr_species *species = &narrow->species[place("C2H6")];
    species->n_ranges = 1;
    species->ranges[0].from = 500;
    const double expected = of_pure("H2O", 2500, MU);
    pcrem_kinetics *usual = kinetics;
    assert_ok(pcrem_kinetics_create(narrow, "mu", &kinetics));
    assert_near(of_pure("H2O", 2500, MU) / expected, 1, 0.01);
    pcrem_kinetics_destroy(&kinetics);
    kinetics = usual;
    pcrem_mechanism_destroy(&narrow);
}

TEST(missing_and_absurd_data_are_named) {
    pcrem_mechanism *faulty = load_every();
    pcrem_kinetics *refused = nullptr;
    faulty->species[place("CO")].molecule.diameter = 3.65e-10;
    assert_fails(pcrem_kinetics_create(faulty, "D", &refused), PCREM_ERR_DATA, "data of CO:");
    for (int64_t k = 3; k < N_SPECIES; k++)
        faulty->species[k].molecule.known = false;
    assert_fails(pcrem_kinetics_create(faulty, "mu", &refused), PCREM_ERR_DATA,
                 "for H, O, OH, HO2, H2O2, CH4, CH3, CH2O and 6 more");
    for (int64_t k = 0; k < 3; k++)
        faulty->species[k].molecule.known = false;
    assert_fails(pcrem_kinetics_create(faulty, "D", &refused), PCREM_ERR_DATA, "option transport");
    pcrem_mechanism_destroy(&faulty);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(collision_integrals_follow_neufeld),
        cmocka_unit_test(pure_gases_match_measurements),
        cmocka_unit_test(binary_diffusivities_match_measurements),
        cmocka_unit_test(a_pure_species_diffuses_in_itself),
        cmocka_unit_test(every_property_rises_with_temperature_far_outside_the_fits),
        cmocka_unit_test(every_kernel_agrees_and_raises_no_exception),
        cmocka_unit_test(one_species_with_a_short_range_does_not_spoil_the_others),
        cmocka_unit_test(missing_and_absurd_data_are_named),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
