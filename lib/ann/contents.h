/* What travels between ranks, and into checkpoints, of the objects of training. */
#ifndef PCR_ANN_CONTENTS_H
#define PCR_ANN_CONTENTS_H

#include "ann/learner.h"
#include "ann/standard.h"
#include "core/parcel.h"

/* Of a pcrem_ensemble: as much as has been fitted. */
void pcr_ensemble_contents(void *ensemble, pcr_parcel *parcel);

/* The same and its basis, which others hold too; so this is only for fingerprints. */
void pcr_ensemble_identity(void *ensemble, pcr_parcel *parcel);

/* Of a pcr_standard. */
void pcr_standard_contents(void *standard, pcr_parcel *parcel);

/* A learner's weights and losses; with its optimizers, all that it needs to go on learning. */
void pcr_learner_contents(pcr_learner *learner, bool with_optimizers, pcr_parcel *parcel);

#endif
