/** @file
 * Choosing representative species, and comparing the choices. */
#ifndef PCREM_SELECTION_H
#define PCREM_SELECTION_H

#include "pcrem/buffer.h"
#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/mechanism.h"
#include "pcrem/options.h"
#include "pcrem/table.h"

PCREM_BEGIN_DECLS

/** The species that some methods choose: a row for each method and set of its parameters.
 * Immutable. Keeps its dataset alive, for the report. */
typedef struct pcrem_selection pcrem_selection;

/** Sweep the parameters of some methods. Each but manifold and pca-ann streams the data, once for
 * all its parameters. With the option count there is a row for each count in place of the sweep.
 * Reads the options targets, variances, cutoff, threshold, count, fuel, protect, exclude,
 * foundation, foundation_thermo, least_rate, pathways, beta, elements, atoms, ranking and threads.
 * @param[in]  dataset    Any states, from reactors or from a flame.
 * @param[in]  mechanism  May be null, except for drg, drgep, pfa and gps, and for sources that the
 *                        dataset lacks.
 * @param[in]  methods    Separated by commas: two-step-pca, drg, drgep, pfa, gps, manifold, or
 *                        pca-ann, which reads the option ranking, or else trains an ensemble.
 * @param[in]  options    May be null.
 * @param[out] selection  The result.
 * @return PCREM_OK; PCREM_ERR_ARGUMENT for an unknown method or species; PCREM_ERR_DATA if the
 *         dataset lacks what a method needs, or nothing is selected. @since 0.1 */
PCREM_API pcrem_status pcrem_select(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                                    const char *methods, const pcrem_options *options,
                                    pcrem_selection **selection);

/** The method pca-ann for a ranking that is at hand, such as pcrem_sensitivity_ranking() gives:
 * a table with the columns variable and importance. @since 0.1 */
PCREM_API pcrem_status pcrem_select_by_ranking(const pcrem_dataset *dataset,
                                               const pcrem_mechanism *mechanism,
                                               const pcrem_table *ranking,
                                               const pcrem_options *options,
                                               pcrem_selection **selection);

/** Put selections side by side, to compare them. They may come from different data, and their
 * species are matched by name. The report draws its profiles from the first one's data.
 * @return PCREM_OK, or PCREM_ERR_ARGUMENT for none, or over 512 sweeps in all. @since 0.1 */
PCREM_API pcrem_status pcrem_selection_join(int64_t n_selections,
                                            const pcrem_selection *const *selections,
                                            pcrem_selection **joined);

/** One of the results, by name: "selection" (each row's method and parameters, reduction in per
 * cent, count and species), "scores" (each method's order of the species), "common" (which methods
 * choose each species), "elimination" (the manifold's cost at each size), "matches" (names in the
 * foundational mechanism) or "notes". @since 0.1 */
PCREM_API pcrem_status pcrem_selection_table(const pcrem_selection *selection, const char *name,
                                             pcrem_table **table);

/** The number of rows, which are those of the table "selection". @since 0.1 */
PCREM_API int64_t pcrem_selection_row_count(const pcrem_selection *selection);

/** The number of species in a row. @since 0.1 */
PCREM_API int64_t pcrem_selection_species_count(const pcrem_selection *selection, int64_t row);

/** The name of one of a row's species. They keep the mechanism's or the data's order. @since 0.1 */
PCREM_API const char *pcrem_selection_species_name(const pcrem_selection *selection, int64_t row,
                                                   int64_t species);

/** T and a row's species, separated by commas: as the option variables, this makes them the
 * reference set of pcrem_reduce(). @since 0.1 */
PCREM_API const char *pcrem_selection_variables(const pcrem_selection *selection, int64_t row);

/** Render the comparison: one HTML page that needs no other file. @since 0.1 */
PCREM_API pcrem_status pcrem_selection_report(const pcrem_selection *selection,
                                              pcrem_buffer **html);

/** Write the tables as CSV, variables.txt (each row's variables on a line) and report.html into a
 * directory, creating it if need be. No file is replaced until all have been written. @since 0.1 */
PCREM_API pcrem_status pcrem_selection_save(const pcrem_selection *selection,
                                            const char *directory);

/** Drop this reference and clear *selection. Null is accepted. @since 0.1 */
PCREM_API void pcrem_selection_destroy(pcrem_selection **selection);

PCREM_END_DECLS
#endif
