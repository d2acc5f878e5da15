#include "ann/intake.h"

#include "core/numbers.h"
#include "pcrem/workspace.h"

#include <math.h>

enum { TILE = PCR_TILE_CELLS };

/* Held-out rows of the same flame fall a little outside the training rows. */
constexpr double outside_beyond = 0.05;

pcrem_status pcr_intake_init(pcr_intake *intake, const pcrem_ensemble *ensemble, pcr_arena *arena) {
    const pcrem_pca *pca = ensemble->pca;
    const int64_t n_variables = pca->variables.count, n_inputs = pcr_ensemble_inputs(ensemble);
    *intake = (pcr_intake){.ensemble = ensemble,
                           .kernels = pcr_kernels(),
                           .state_range = {1, n_variables, pca->minimum, pca->maximum,
                                           PCR_TAKE(arena, double, n_variables)},
                           .states = PCR_TAKE(arena, double, n_variables *TILE),
                           .projected = PCR_TAKE(arena, double, pca->n_pcs *TILE),
                           .pressure = PCR_TAKE(arena, double, TILE),
                           .distance = PCR_TAKE(arena, double, TILE),
                           .exact = PCR_TAKE(arena, double, n_inputs *TILE),
                           .inputs = PCR_TAKE(arena, float, n_inputs *TILE)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t v = 0; v < n_variables; v++) {
        /* A constant variable has no range; its size, or that of a mass fraction, stands in. */
        const double range = pca->maximum[v] - pca->minimum[v];
        intake->state_range.per_range[v] =
            1 / (range > 1e-100 ? range : pcr_greater(1, fabs(pca->maximum[v])));
    }
    return PCREM_OK;
}

static void gather(pcr_intake *intake, pcr_matrix from, int64_t count, int64_t n_columns,
                   double *tile) {
    intake->any_bad |= intake->kernels->gather(from, count, n_columns, tile, TILE, intake->bad);
}

static void measure_distance(pcr_intake *intake, const pcr_cells *cells, int64_t first,
                             int64_t count) {
    memset(intake->distance, 0, TILE * sizeof *intake->distance);
    intake->kernels->box_distance(&intake->ensemble->region, count, TILE, intake->exact,
                                  intake->distance);
    if (cells->are_states) {
        /* A state far off the PCs' subspace can still project into the region. */
        gather(intake, pcr_matrix_from(cells->inputs, first, 0), count, intake->state_range.n_axes,
               intake->states);
        intake->kernels->box_distance(&intake->state_range, count, TILE, intake->states,
                                      intake->distance);
    }
    for (int64_t cell = 0; cells->distance.data && cell < count; cell++)
        pcr_matrix_set(cells->distance, first + cell, 0,
                       intake->bad[cell] ? NAN : (float)intake->distance[cell]);
}

static void set_flags(const pcr_intake *intake, bool has_pressure, int64_t count, int32_t *flags) {
    const double low = intake->ensemble->pressure_minimum * (1 - PCR_PRESSURE_TOLERANCE);
    const double high = intake->ensemble->pressure_maximum * (1 + PCR_PRESSURE_TOLERANCE);
    for (int64_t cell = 0; cell < count; cell++) {
        const double pressure = intake->pressure[cell];
        const bool wrong_pressure = has_pressure && high > 0 && (pressure < low || pressure > high);
        const int32_t found = (intake->distance[cell] > outside_beyond ? PCREM_FLAG_OUTSIDE : 0) |
                              (wrong_pressure ? PCREM_FLAG_PRESSURE : 0);
        flags[cell] = intake->bad[cell] ? PCREM_FLAG_NOT_FINITE : found;
    }
}

void pcr_intake_cells(pcr_intake *intake, const pcr_cells *cells, int64_t first, int64_t count) {
    const pcrem_ensemble *ensemble = intake->ensemble;
    const int64_t n_pcs = ensemble->pca->n_pcs;
    if (intake->any_bad)
        memset(intake->bad, 0, sizeof intake->bad);
    intake->any_bad = false;

    pcr_matrix scores = pcr_matrix_from(cells->inputs, first, 0);
    if (cells->are_states) {
        const pcr_affine projection = pcr_pca_score_map(ensemble->pca);
        const pcr_matrix states = scores;
        scores = pcr_matrix_of(intake->projected, PCREM_FLOAT64, 1, TILE);
        intake->kernels->transform(&projection, count, states, scores);
    }
    gather(intake, scores, count, n_pcs, intake->exact);
    if (cells->pressure.data)
        gather(intake, pcr_matrix_from(cells->pressure, first, 0), count, 1, intake->pressure);
    for (int64_t cell = 0; ensemble->needs_pressure && cell < count; cell++)
        intake->exact[n_pcs * TILE + cell] = pcr_pressure_input(intake->pressure[cell]);
    intake->kernels->narrow(pcr_ensemble_inputs(ensemble), count, TILE, intake->exact,
                            ensemble->input_low, ensemble->input_high, intake->inputs);

    if (cells->distance.data || cells->flags)
        measure_distance(intake, cells, first, count);
    if (cells->flags)
        set_flags(intake, cells->pressure.data, count, cells->flags + first);
}

void pcr_intake_mark_bad(const pcr_intake *intake, int64_t count, int64_t n_columns,
                         pcr_matrix values) {
    for (int64_t cell = 0; intake->any_bad && cell < count; cell++)
        for (int64_t column = 0; intake->bad[cell] && column < n_columns; column++)
            pcr_matrix_set(values, cell, column, NAN);
}
