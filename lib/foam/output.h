/* Writing a scalar field into a time of a case. */
#ifndef PCR_FOAM_OUTPUT_H
#define PCR_FOAM_OUTPUT_H

#include "foam/mesh.h"
#include "foam/times.h"

typedef struct {
    const pcr_foam_time *time;
    const pcr_foam_patches *patches; /* of each piece */
    pcr_foam_encoding encoding;
    const char *name;
    const char *dimensions; /* without brackets; empty if there are none */
    const double *values;
} pcr_foam_output;

/* The patches of each piece of a mesh. */
pcrem_status pcr_foam_gather_patches(const pcr_foam_cells *cells, pcr_arena *arena,
                                     const pcr_foam_patches **patches);

/* Refuse a name that OpenFOAM does not take for a word. */
pcrem_status pcr_foam_check_name(const char *name);

/* Refuse a name that is taken in a place by any file but one that was written here. */
pcrem_status pcr_foam_check_free(pcr_foam_place place, const char *name);

pcrem_status pcr_foam_output_save(const pcr_foam_output *output);

#endif
