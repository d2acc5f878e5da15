/* A trained ensemble. */
#ifndef PCR_ANN_ENSEMBLE_H
#define PCR_ANN_ENSEMBLE_H

#include "dataset/split.h"
#include "pca/pca.h"
#include "pcrem/ensemble.h"

typedef enum {
    PCR_TARGET_STATE,
    PCR_TARGET_RETRIEVED,
    PCR_TARGET_SOURCE,
    PCR_TARGET_DIFFUSION,
    PCR_TARGET_EXTRA
} pcr_target_kind;

typedef struct {
    pcr_target_kind kind;
    double minimum, maximum; /* over all the data; they map to -1 and 1 */
} pcr_target;

struct pcrem_ensemble {
    pcr_object object;
    pcrem_pca *pca;
    pcr_names names; /* of the targets */
    pcr_target *targets;
    bool needs_pressure;
    pcr_split split;
    double hot_above; /* in K; infinite without T */
};

#endif
