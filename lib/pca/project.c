/* The linear maps between cells' states and their PCs. */
#include "core/numbers.h"
#include "pca/pca.h"

pcr_affine pcr_pca_rate_map(const pcrem_pca *pca) {
    return (pcr_affine){.n_inputs = pca->variables.count,
                        .n_outputs = pca->n_pcs,
                        .weights = pca->projection,
                        .input_stride = pca->n_pcs,
                        .output_stride = 1};
}

pcr_affine pcr_pca_score_map(const pcrem_pca *pca) {
    pcr_affine map = pcr_pca_rate_map(pca);
    map.shift = pca->center;
    return map;
}

pcrem_status pcrem_pca_project(const pcrem_pca *pca, int64_t n_cells, pcrem_type type,
                               const void *states, int64_t states_row_stride,
                               int64_t states_column_stride, void *scores,
                               int64_t scores_row_stride, int64_t scores_column_stride) {
    PCR_NEED(pca);
    PCR_NEED_CELLS(n_cells, type, states, scores);
    const pcr_affine map = pcr_pca_score_map(pca);
    pcr_kernels()->transform(&map, n_cells,
                             pcr_matrix_of(states, type, states_row_stride, states_column_stride),
                             pcr_matrix_of(scores, type, scores_row_stride, scores_column_stride));
    return PCREM_OK;
}

pcrem_status pcrem_pca_invert(const pcrem_pca *pca, int64_t n_cells, pcrem_type type,
                              const void *scores, int64_t scores_row_stride,
                              int64_t scores_column_stride, void *states, int64_t states_row_stride,
                              int64_t states_column_stride) {
    PCR_NEED(pca);
    PCR_NEED_CELLS(n_cells, type, scores, states);
    const pcr_affine map = {.n_inputs = pca->n_pcs,
                            .n_outputs = pca->variables.count,
                            .weights = pca->inversion,
                            .input_stride = 1,
                            .output_stride = pca->n_pcs,
                            .offset = pca->center};
    pcr_kernels()->transform(&map, n_cells,
                             pcr_matrix_of(scores, type, scores_row_stride, scores_column_stride),
                             pcr_matrix_of(states, type, states_row_stride, states_column_stride));
    return PCREM_OK;
}

pcrem_status pcrem_pca_project_rates(const pcrem_pca *pca, int64_t n_cells, pcrem_type type,
                                     const void *rates, int64_t rates_row_stride,
                                     int64_t rates_column_stride, void *pc_rates,
                                     int64_t pc_rates_row_stride, int64_t pc_rates_column_stride) {
    PCR_NEED(pca);
    PCR_NEED_CELLS(n_cells, type, rates, pc_rates);
    const pcr_affine map = pcr_pca_rate_map(pca);
    pcr_kernels()->transform(
        &map, n_cells, pcr_matrix_of(rates, type, rates_row_stride, rates_column_stride),
        pcr_matrix_of(pc_rates, type, pc_rates_row_stride, pc_rates_column_stride));
    return PCREM_OK;
}

pcr_affine pcr_pca_diffusion_map(const pcrem_pca *pca, int64_t first, int64_t count,
                                 double *weights, int64_t stride) {
    const int64_t n_pcs = pca->n_pcs, n_variables = pca->variables.count;
    int64_t row = first / n_pcs, column = first % n_pcs;
    for (int64_t done = 0; done < count; row++, column = 0) {
        const int64_t length = pcr_min(n_pcs - column, count - done);
        for (int64_t k = 0; k < n_variables; k++) {
            const double *loadings = pca->loadings + k * n_pcs, factor = loadings[row];
            for (int64_t j = 0; j < length; j++)
                weights[k * stride + done + j] = factor * loadings[column + j];
        }
        done += length;
    }
    return (pcr_affine){.n_inputs = n_variables,
                        .n_outputs = count,
                        .weights = weights,
                        .input_stride = stride,
                        .output_stride = 1};
}

/* All the weights, variables × PCs², would be too many to keep for a large mechanism. */
static void project_diffusivities(const pcrem_pca *pca, int64_t n_cells, pcr_matrix diffusivities,
                                  pcr_matrix matrices) {
    enum { CACHED_CELLS = 1024 };
    double weights[PCR_MAX_VARIABLES];
    const int64_t n_entries = pca->n_pcs * pca->n_pcs;
    const int64_t at_once = PCR_MAX_VARIABLES / pca->variables.count;
    for (int64_t cell = 0; cell < n_cells; cell += CACHED_CELLS) {
        for (int64_t first = 0; first < n_entries; first += at_once) {
            const int64_t count = pcr_min(at_once, n_entries - first);
            const pcr_affine map = pcr_pca_diffusion_map(pca, first, count, weights, count);
            pcr_kernels()->transform(&map, pcr_min(CACHED_CELLS, n_cells - cell),
                                     pcr_matrix_from(diffusivities, cell, 0),
                                     pcr_matrix_from(matrices, cell, first));
        }
    }
}

pcrem_status pcrem_pca_project_diffusivities(const pcrem_pca *pca, int64_t n_cells, pcrem_type type,
                                             const void *diffusivities,
                                             int64_t diffusivities_row_stride,
                                             int64_t diffusivities_column_stride, void *matrices,
                                             int64_t matrices_row_stride,
                                             int64_t matrices_column_stride) {
    PCR_NEED(pca);
    PCR_NEED_CELLS(n_cells, type, diffusivities, matrices);
    project_diffusivities(
        pca, n_cells,
        pcr_matrix_of(diffusivities, type, diffusivities_row_stride, diffusivities_column_stride),
        pcr_matrix_of(matrices, type, matrices_row_stride, matrices_column_stride));
    return PCREM_OK;
}
