/* The cells of a whole or decomposed mesh, and values for all of them in one order. */
#ifndef PCR_FOAM_CELLS_H
#define PCR_FOAM_CELLS_H

#include "foam/field.h"
#include "foam/tree.h"

typedef struct {
    pcr_foam_place place; /* of the faces */
    int64_t count;
    int64_t *starts; /* for each piece and after the last, the cells of those before it */
    int32_t *rows; /* for each cell of each piece, its index in the whole; null if they follow on */
} pcr_foam_cells;

typedef struct {
    const pcr_foam_cells *cells;
    pcr_foam_place points;
} pcr_foam_mesh;

static inline int64_t pcr_foam_piece_size(const pcr_foam_cells *cells, int64_t piece) {
    return cells->starts[piece + 1] - cells->starts[piece];
}

static inline int64_t pcr_foam_row(const pcr_foam_cells *cells, int64_t piece, int64_t cell) {
    const int64_t index = cells->starts[piece] + cell;
    return cells->rows ? cells->rows[index] : index;
}

pcrem_status pcr_foam_cells_read(pcr_foam_place place, pcr_arena *arena,
                                 const pcr_foam_cells **cells);

/* These give the components of each cell side by side. */
pcrem_status pcr_foam_gather_centres(pcr_foam_mesh mesh, double *centres);
pcrem_status pcr_foam_gather_field(pcr_foam_walk *walk, const pcr_foam_cells *cells,
                                   int n_components, double *values);

/* Read the field in one piece, up to its values unless to_the_end. */
pcrem_status pcr_foam_walk_field(pcr_foam_walk *walk, int64_t piece, bool to_the_end,
                                 pcr_arena *arena, pcr_foam_field *field);

#endif
