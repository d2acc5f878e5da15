/** @file
 * Reduced sets of species, PCREM-N. */
#ifndef PCREM_CANDIDATE_H
#define PCREM_CANDIDATE_H

#include "pcrem/common.h"
#include "pcrem/options.h"
#include "pcrem/sensitivity.h"

PCREM_BEGIN_DECLS

/** A division of the ranked variables into retained and retrieved ones. Immutable. T, O2, the fuel
 * and the species of the option protect are always retained. Unless the option fuel names it, the
 * fuel is the species that can burn and has the greatest mass fraction in the data. */
typedef struct pcrem_candidate pcrem_candidate;

/** Retain n_species species: the protected ones, then the most important. T is not counted.
 * @return PCREM_OK, or PCREM_ERR_ARGUMENT for fewer than are protected or more than there are.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_candidate_by_count(const pcrem_sensitivity *sensitivity,
                                                int64_t n_species, const pcrem_options *options,
                                                pcrem_candidate **candidate);

/** Retain the fewest variables whose importance adds up to a share in (0, 1]. @since 0.1 */
PCREM_API pcrem_status pcrem_candidate_by_share(const pcrem_sensitivity *sensitivity, double share,
                                                const pcrem_options *options,
                                                pcrem_candidate **candidate);

/** Retain all but the named species, which commas separate.
 * @return PCREM_OK, or PCREM_ERR_ARGUMENT for an unknown or protected name. @since 0.1 */
PCREM_API pcrem_status pcrem_candidate_by_names(const pcrem_sensitivity *sensitivity,
                                                const char *dropped, const pcrem_options *options,
                                                pcrem_candidate **candidate);

/** The name, "PCREM-" and the number of retained species. @since 0.1 */
PCREM_API const char *pcrem_candidate_name(const pcrem_candidate *candidate);

/** A row per variable, best first: variable, status (retained or retrieved), importance, and
 * protection (temperature, oxidiser, fuel, option, or empty). @since 0.1 */
PCREM_API pcrem_status pcrem_candidate_variables(const pcrem_candidate *candidate,
                                                 pcrem_table **table);

/** Fit a new basis to the retained variables alone, and train an ensemble on it that also gives
 * back the retrieved species. Its errors are the true cost of not transporting them. Reads the
 * options of pcrem_pca_fit() and pcrem_ensemble_train(), but for variables; pcs is
 * lowered to the number of retained variables that vary, if need be. @since 0.1 */
PCREM_API pcrem_status pcrem_candidate_refit(const pcrem_candidate *candidate,
                                             const pcrem_dataset *dataset,
                                             const pcrem_options *options,
                                             pcrem_ensemble **ensemble);

/** Drop this reference and clear *candidate. Null is accepted. @since 0.1 */
PCREM_API void pcrem_candidate_destroy(pcrem_candidate **candidate);

PCREM_END_DECLS
#endif
