/* Mixture-averaged transport properties, from the kinetic theory of gases. */
#ifndef PCR_KINETICS_TRANSPORT_H
#define PCR_KINETICS_TRANSPORT_H

#include "kinetics/gas.h"

/* Tables made from a mechanism's molecules. A counted object, immutable, that threads share. */
typedef struct pcr_transport pcr_transport;

typedef struct {
    bool viscosity, conductivity, diffusivities;
} pcr_transport_needs;

/* Tiles of a gas's width. Those not needed are null. */
typedef struct {
    double *viscosity, *conductivity, *diffusivities;
    double *scratch;
} pcr_transport_tiles;

/* PCREM_ERR_DATA names the species that lack data. */
pcrem_status pcr_transport_create(const pcrem_mechanism *mechanism, pcr_transport_needs needs,
                                  pcr_transport **transport);

/* Take tiles of this width from an arena; check the arena afterwards. */
pcr_transport_tiles pcr_transport_take(const pcr_transport *transport, pcr_arena *arena,
                                       int64_t width);

/* Fill the tiles, for a state whose thermodynamic properties the gas holds. */
void pcr_transport_evaluate(const pcr_transport *transport, const pcr_gas *gas, const double *state,
                            const pcr_transport_tiles *tiles);

#endif
