/** @file
 * All that a solver needs, in one file. */
#ifndef PCREM_MODEL_H
#define PCREM_MODEL_H

#include "pcrem/buffer.h"
#include "pcrem/common.h"
#include "pcrem/ensemble.h"
#include "pcrem/pca.h"

PCREM_BEGIN_DECLS

/** A basis and its networks. Immutable, so threads may share one. Evaluate it through a
 * pcrem_workspace. */
typedef struct pcrem_model pcrem_model;

/** Make a model of an ensemble, without copying it. @since 0.1 */
PCREM_API pcrem_status pcrem_model_create(const pcrem_ensemble *ensemble, pcrem_model **model);

/** Read a model file.
 * @return PCREM_OK; PCREM_ERR_IO; PCREM_ERR_FORMAT if it is cut, corrupt or not a model;
 *         PCREM_ERR_UNSUPPORTED if a later version of the format. @since 0.1 */
PCREM_API pcrem_status pcrem_model_load(const char *path, pcrem_model **model);

/** Read a model file's bytes, such as those that one MPI rank broadcast. They are not needed after
 * the call. @since 0.1 */
PCREM_API pcrem_status pcrem_model_load_memory(const void *bytes, int64_t size,
                                               pcrem_model **model);

/** Write a model file, atomically. @since 0.1 */
PCREM_API pcrem_status pcrem_model_save(const pcrem_model *model, const char *path);

/** Give the bytes that pcrem_model_save() writes. @since 0.1 */
PCREM_API pcrem_status pcrem_model_save_memory(const pcrem_model *model, pcrem_buffer **buffer);

/** A new reference to the basis, for projecting states and sources. @since 0.1 */
PCREM_API pcrem_status pcrem_model_pca(const pcrem_model *model, pcrem_pca **pca);

/** A new reference to the ensemble, for scoring and predicting datasets. @since 0.1 */
PCREM_API pcrem_status pcrem_model_ensemble(const pcrem_model *model, pcrem_ensemble **ensemble);

/** The number of PCs. @since 0.1 */
PCREM_API int64_t pcrem_model_pc_count(const pcrem_model *model);

/** The number of targets. @since 0.1 */
PCREM_API int64_t pcrem_model_target_count(const pcrem_model *model);

/** A target's name. @since 0.1 */
PCREM_API const char *pcrem_model_target_name(const pcrem_model *model, int64_t target);

/** The least and greatest pressure of the training data in Pa, both 0 if it had no `p`.
 * @since 0.1 */
PCREM_API pcrem_status pcrem_model_pressure_range(const pcrem_model *model, double *minimum,
                                                  double *maximum);

/** 1 if pressure is an input, because it varied by over 5 % in the training data; else 0.
 * @since 0.1 */
PCREM_API int64_t pcrem_model_needs_pressure(const pcrem_model *model);

/** Drop this reference and clear *model. Null is accepted. @since 0.1 */
PCREM_API void pcrem_model_destroy(pcrem_model **model);

PCREM_END_DECLS
#endif
