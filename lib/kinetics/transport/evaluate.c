#include "kinetics/transport/tables.h"

pcr_transport_tiles pcr_transport_take(const pcr_transport *transport, pcr_arena *arena,
                                       int64_t width) {
    const pcr_transport_needs needs = transport->needs;
    const int64_t n_scratch_rows = PCR_TRANSPORT_ROWS_PER_KIND * transport->n_kinds;
    return (pcr_transport_tiles){
        .viscosity = needs.viscosity ? PCR_TAKE(arena, double, width) : nullptr,
        .conductivity = needs.conductivity ? PCR_TAKE(arena, double, width) : nullptr,
        .diffusivities =
            needs.diffusivities ? PCR_TAKE(arena, double, transport->n_species *width) : nullptr,
        .scratch = PCR_TAKE(arena, double, width *n_scratch_rows),
    };
}

void pcr_transport_evaluate(const pcr_transport *transport, const pcr_gas *gas, const double *state,
                            const pcr_transport_tiles *tiles) {
    const pcr_transport_kernels *kernels = gas->width == 1
                                               ? PCR_KERNELS_AT(pcr_transport_narrow, gas->level)
                                               : PCR_KERNELS_AT(pcr_transport_wide, gas->level);
    kernels->evaluate(transport, state, gas->pressure, tiles);
}
