/* What a case holds, from its directories and headers: its times, and the fields to be columns. */
#ifndef PCR_DATASET_FOAM_SURVEY_H
#define PCR_DATASET_FOAM_SURVEY_H

#include "dataset/dataset.h"
#include "foam/species.h"
#include "foam/times.h"

/* In the order of the columns. */
typedef enum {
    PCR_FOAM_PRESSURE,
    PCR_FOAM_TEMPERATURE,
    PCR_FOAM_SPECIES,
    PCR_FOAM_OTHER,
    PCR_FOAM_LEFT_OUT
} pcr_foam_kind;

typedef struct {
    const char *name;
    pcr_foam_kind kind;
    int n_components;
    char dimensions[PCR_FOAM_DIMENSIONS_SIZE];
} pcr_foam_variable;

/* A counted object. */
typedef struct {
    pcr_object object;
    pcrem_dataset *notes; /* has the case's label and notes, and no columns */
    pcr_foam_tree tree;
    pcr_foam_species declared;
    pcr_foam_times times;
    int64_t n_variables;
    pcr_foam_variable *variables;
} pcr_foam_survey;

/* Reads the options times and region. */
pcrem_status pcr_foam_survey_create(const char *path, const pcrem_options *options,
                                    pcr_foam_survey **survey);

/* Tell a variable's kind from its file at a time. A file of another sort is PCREM_ERR_UNSUPPORTED.
 */
pcrem_status pcr_foam_describe(const pcr_foam_survey *survey, const pcr_foam_time *time,
                               pcr_foam_variable *variable);

/* Where a time's Ydefault is, if anywhere: where OpenFOAM looks, and then in the whole case. */
bool pcr_foam_find_default(const pcr_foam_survey *survey, const pcr_foam_time *time,
                           pcr_foam_place *place);

/* Whether a solver is still writing the case's last time, or died while it was. If so, the last
 * error says what is missing. */
pcrem_status pcr_foam_is_half_written(const pcr_foam_survey *survey, const pcr_foam_time *last,
                                      bool *is_half_written);

/* Whether a file of this name may hold state, so that a fault in it cannot be passed over. */
bool pcr_foam_may_be_state(const pcr_foam_survey *survey, const char *name);

#endif
