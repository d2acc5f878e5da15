/** @file
 * Writing fields into an OpenFOAM case, to view in ParaView. pcrem_dataset_load() reads one.
 *
 * Every field is named `pcrem_` and then its own name. It goes beside the fields that were read,
 * in their format, whether the case is whole, decomposed or collated. Each file is written
 * atomically. Files that these calls wrote before are replaced; if any other has one of the names,
 * nothing is written. */
#ifndef PCREM_FOAM_H
#define PCREM_FOAM_H

#include "pcrem/common.h"
#include "pcrem/dataset.h"
#include "pcrem/ensemble.h"
#include "pcrem/options.h"

PCREM_BEGIN_DECLS

/** Write each column but `t`, `x`, `y` and `z` as a scalar field.
 * Reads the options times, region and field_tag.
 * @param[in] dataset  Has every cell of some times, in the order in which the case is read. Its
 *                     column `t` tells which times; without one, it must have all that were asked.
 * @param[in] path     The case's directory, or a `.foam` file in it.
 * @param[in] options  May be null.
 * @return PCREM_OK; PCREM_ERR_DATA if the rows are not the case's, or a name cannot be a field's;
 *         PCREM_ERR_IO if a file is in the way or cannot be written. @since 0.1 */
PCREM_API pcrem_status pcrem_dataset_save_fields(const pcrem_dataset *dataset, const char *path,
                                                 const pcrem_options *options);

/** Write what an ensemble makes of a case's data, one time after another: the scores, as
 * `pcrem_PC1` and so on; every target, as `pcrem_T`; and for each target that is a column of the
 * data, the prediction minus the data, as `pcrem_T_error`. Otherwise as
 * pcrem_dataset_save_fields(); it also reads the option threads. @since 0.1 */
PCREM_API pcrem_status pcrem_ensemble_save_fields(const pcrem_ensemble *ensemble,
                                                  const pcrem_dataset *dataset, const char *path,
                                                  const pcrem_options *options);

PCREM_END_DECLS
#endif
