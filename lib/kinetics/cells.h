/* A caller's cells, and moving them into a gas's lanes. */
#ifndef PCR_KINETICS_CELLS_H
#define PCR_KINETICS_CELLS_H

#include "kinetics/gas.h"
#include "simd/matrix.h"

/* Up to this many cells are quicker one by one than in a vector that is mostly idle. */
enum { PCR_FEW_CELLS = 2 };

typedef struct {
    pcr_matrix temperature, pressure, fractions;
} pcr_gas_cells;

/* Copy a cell into a lane of the gas's pressure, and of a tile for its admit kernel. */
static inline void pcr_gas_load(const pcr_gas_cells *cells, int64_t cell, pcr_gas *gas,
                                double *tile, int64_t lane) {
    const pcr_matrix fractions = cells->fractions;
    const int64_t n_species = gas->n_species, width = gas->width;
    for (int64_t k = 0; k < n_species; k++)
        tile[k * width + lane] = pcr_matrix_get(fractions, cell, k);
    tile[n_species * width + lane] = pcr_matrix_get(cells->temperature, cell, 0);
    gas->pressure[lane] = pcr_matrix_get(cells->pressure, cell, 0);
}

#endif
