/* A model, and the names in its file; docs/model-file.md describes the arrays. */
#ifndef PCR_MODEL_MODEL_H
#define PCR_MODEL_MODEL_H

#include "ann/ensemble.h"
#include "pcrem/model.h"

struct pcrem_model {
    pcr_object object;
    pcrem_ensemble *ensemble;
};

#define PCR_MODEL_FORMAT "pcrem-model"
enum { PCR_MODEL_FORMAT_VERSION = 1, PCR_ARRAY_NAME_SIZE = 64 };

/* "network<index>_<part>", followed by the layer's index unless that is negative. */
const char *pcr_network_array_name(char name[PCR_ARRAY_NAME_SIZE], int64_t network,
                                   const char *part, int64_t layer);

#endif
