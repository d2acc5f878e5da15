/** @file
 * A mechanism's rates and properties, for a solver's cells or a dataset's rows. */
#ifndef PCREM_KINETICS_H
#define PCREM_KINETICS_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"

PCREM_BEGIN_DECLS

/** A choice of outputs, and one thread's scratch memory for them. Keeps its mechanism alive.
 * Concurrent calls need separate ones. */
typedef struct pcrem_kinetics pcrem_kinetics;

/** Prepare to evaluate some quantities.
 * @param[in]  mechanism  The mechanism.
 * @param[in]  outputs    Separated by commas, in the order wanted. One output each: rho (kg/m³),
 *                        W (kg/kmol), cp (J/kg/K), h (J/kg), Qdot (W/m³), mu (Pa s), lambda
 *                        (W/m/K), D, which is lambda / (rho cp) (m²/s), and tc, the chemical time
 *                        of OpenFOAM's PaSR model (s). One per species: production (kmol/m³/s),
 *                        heat_capacities (J/kg/K), enthalpies (J/kg), entropies (J/kg/K at 1 atm)
 *                        and diffusivities (mixture-averaged, m²/s). One per reaction (kmol/m³/s):
 *                        forward, reverse and progress, their difference. And sources: d/dt of T
 *                        and of each mass fraction at constant pressure.
 * @param[out] kinetics   The result.
 * @return PCREM_OK, PCREM_ERR_ARGUMENT, or PCREM_ERR_DATA if transport data are needed and missing.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_kinetics_create(const pcrem_mechanism *mechanism, const char *outputs,
                                             pcrem_kinetics **kinetics);

/** The number of outputs. @since 0.1 */
PCREM_API int64_t pcrem_kinetics_output_count(const pcrem_kinetics *kinetics);

/** An output's name, such as "S_T", "D_H2O" or "progress_12". @since 0.1 */
PCREM_API const char *pcrem_kinetics_output_name(const pcrem_kinetics *kinetics, int64_t output);

/** Evaluate the outputs for a block of cells, without allocating. Negative mass fractions count as
 * zero, and the rest are scaled to sum to 1. A cell gets NaN if an input is not finite, it has no
 * mass, its pressure is not positive, or its temperature is outside 10 to 100,000 K.
 * @param[in,out] kinetics                 This thread's.
 * @param[in]     n_cells                  Zero does nothing.
 * @param[in]     type                     Of every array.
 * @param[in]     temperature              In K.
 * @param[in]     temperature_stride       From one cell to the next.
 * @param[in]     pressure                 In Pa.
 * @param[in]     pressure_stride          0 gives every cell the same.
 * @param[in]     fractions                Mass fractions, cells × species.
 * @param[in]     fractions_row_stride     From one cell to the next.
 * @param[in]     fractions_column_stride  From one species to the next.
 * @param[out]    values                   Cells × outputs.
 * @param[in]     values_row_stride        From one cell to the next.
 * @param[in]     values_column_stride     From one output to the next.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_kinetics_evaluate(
    pcrem_kinetics *kinetics, int64_t n_cells, pcrem_type type, const void *temperature,
    int64_t temperature_stride, const void *pressure, int64_t pressure_stride,
    const void *fractions, int64_t fractions_row_stride, int64_t fractions_column_stride,
    void *values, int64_t values_row_stride, int64_t values_column_stride);

/** View a dataset with further columns, which replace any of the same names: the sources; D, if the
 * mechanism has transport data and diffusivities are not asked for; and the outputs that the option
 * add names. They are computed as they are read. A species without a column counts as zero.
 * @return PCREM_OK, or PCREM_ERR_DATA if T, p or part of the mass is missing, p is not absolute, or
 *         the mechanism lacks a species. A later read gives that for a later row. @since 0.1 */
PCREM_API pcrem_status pcrem_kinetics_fill(const pcrem_mechanism *mechanism,
                                           const pcrem_dataset *dataset,
                                           const pcrem_options *options, pcrem_dataset **filled);

/** Drop this reference and clear *kinetics. Null is accepted. @since 0.1 */
PCREM_API void pcrem_kinetics_destroy(pcrem_kinetics **kinetics);

PCREM_END_DECLS
#endif
