/** @file
 * Ideal-gas reaction mechanisms, and their files. */
#ifndef PCREM_MECHANISM_H
#define PCREM_MECHANISM_H

#include "pcrem/common.h"
#include "pcrem/options.h"

PCREM_BEGIN_DECLS

/** Species with their thermodynamic and transport data, and reactions. Immutable. Amounts of
 * substance are in kmol. */
typedef struct pcrem_mechanism pcrem_mechanism;

/** Read Cantera's YAML if the path ends in `.yaml` or `.yml`, and otherwise Chemkin's format.
 * Reads the options thermo, transport and phase.
 * @return PCREM_OK, PCREM_ERR_IO, or PCREM_ERR_FORMAT with a line of the message for each fault.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_mechanism_load(const char *path, const pcrem_options *options,
                                            pcrem_mechanism **mechanism);

/** Write YAML or Chemkin's format, as the path's ending says, atomically. Chemkin's thermodynamic
 * and transport data go to the files that the options thermo and transport name, or else into the
 * mechanism's own.
 * @return PCREM_OK, PCREM_ERR_IO, PCREM_ERR_UNSUPPORTED if the format cannot express the mechanism,
 *         or PCREM_ERR_ARGUMENT for a file that its thermo or transport data were read from.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_mechanism_save(const pcrem_mechanism *mechanism, const char *path,
                                            const pcrem_options *options);

/** Keep the named species, in the mechanism's order, and the reactions among them. A reaction
 * goes too if it has an order in a removed species, or no collider left.
 * @return PCREM_OK, or PCREM_ERR_ARGUMENT for an unknown name. @since 0.1 */
PCREM_API pcrem_status pcrem_mechanism_restrict(const pcrem_mechanism *mechanism, int64_t n_names,
                                                const char *const *names,
                                                pcrem_mechanism **restricted);

/** The number of species. @since 0.1 */
PCREM_API int64_t pcrem_mechanism_species_count(const pcrem_mechanism *mechanism);

/** A species' name. @since 0.1 */
PCREM_API const char *pcrem_mechanism_species_name(const pcrem_mechanism *mechanism,
                                                   int64_t species);

/** The index of a species, or -1. An exact name wins over one that differs in case. @since 0.1 */
PCREM_API int64_t pcrem_mechanism_find_species(const pcrem_mechanism *mechanism, const char *name);

/** A row per species: species, molar_mass (kg/kmol), and its atoms of each element. @since 0.1 */
PCREM_API pcrem_status pcrem_mechanism_species(const pcrem_mechanism *mechanism,
                                               pcrem_table **table);

/** The number of reactions. One with an explicit reverse rate counts once, and so do two
 * neighbours that are irreversible and each other's reverse. @since 0.1 */
PCREM_API int64_t pcrem_mechanism_reaction_count(const pcrem_mechanism *mechanism);

/** A reaction's equation. @since 0.1 */
PCREM_API const char *pcrem_mechanism_equation(const pcrem_mechanism *mechanism, int64_t reaction);

/** Drop this reference and clear *mechanism. Null is accepted. @since 0.1 */
PCREM_API void pcrem_mechanism_destroy(pcrem_mechanism **mechanism);

PCREM_END_DECLS
#endif
