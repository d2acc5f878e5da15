/* What is needed of a polyMesh: its cells' count and centres, and its patches. */
#ifndef PCR_FOAM_MESH_H
#define PCR_FOAM_MESH_H

#include "foam/file.h"

/* Each call reads the files of a whole mesh, or the blocks of one processor's. */
typedef struct {
    pcr_foam_file *points, *faces, *owner, *neighbour;
} pcr_foam_mesh_files;

/* Needs only the owner and the neighbour. */
pcrem_status pcr_foam_count_cells(const pcr_foam_mesh_files *files, int64_t *n_cells);

/* The centroids, by OpenFOAM's division of faces into triangles and of cells into pyramids. */
pcrem_status pcr_foam_cell_centres(const pcr_foam_mesh_files *files, int64_t n_cells,
                                   double *centres);

typedef struct {
    const char *name, *type;
    int64_t n_faces;
    const int32_t *cells; /* the one behind each face */
} pcr_foam_patch;

typedef struct {
    int64_t count;
    pcr_foam_patch *items;
} pcr_foam_patches;

pcrem_status pcr_foam_read_patches(pcr_foam_file *boundary, pcr_foam_file *owner, int64_t n_cells,
                                   pcr_arena *arena, pcr_foam_patches *patches);

#endif
