/* A dataset's rows as states of a mechanism's gas. */
#ifndef PCR_KINETICS_FILL_STATES_H
#define PCR_KINETICS_FILL_STATES_H

#include "core/listing.h"
#include "dataset/chunk.h"
#include "dataset/dataset.h"
#include "mechanism/mechanism.h"

/* A counted object, immutable, that threads share. It keeps the mechanism and the dataset. */
typedef struct {
    pcr_object object;
    const pcrem_mechanism *mechanism;
    const pcrem_dataset *dataset;
    int64_t n_species;
    /* The column of each species, or -1 if it has none and counts as zero; then those of T and p.
     */
    int64_t *columns;
    bool lacks_reacting_species;
} pcr_states;

/* PCREM_ERR_DATA if T or p is missing, a column holds a species that the mechanism lacks, or the
 * first rows fail pcr_states_read(). */
pcrem_status pcr_states_match(const pcrem_mechanism *mechanism, const pcrem_dataset *dataset,
                              pcr_states **states);

/* Read row first + i into values[k * stride + i], for n_species + 2 quantities k: the mass
 * fractions as they are stored, then T, then p. Threads may read at once. PCREM_ERR_DATA names a
 * row with part of its mass missing, or whose T or p cannot be absolute and in SI units. */
pcrem_status pcr_states_read(const pcr_states *states, int64_t first, int64_t n_rows,
                             double *values, int64_t stride);

/* The species that have no column. */
pcr_listing pcr_states_absent(const pcr_states *states);

/* The checks of pcr_states_read() alone, for values laid out the same way. */
pcrem_status pcr_states_check(const pcr_states *states, const pcr_chunk *rows, const double *values,
                              int64_t stride);

#endif
