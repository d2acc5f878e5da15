/* A model; docs/model-file.md describes the arrays of its file. */
#ifndef PCR_MODEL_MODEL_H
#define PCR_MODEL_MODEL_H

#include "ann/ensemble.h"
#include "model/archive.h"
#include "pcrem/model.h"

struct pcrem_model {
    pcr_object object;
    pcrem_ensemble *ensemble;
};

#define PCR_MODEL_FORMAT ((pcr_file_format){"model", 1})

#endif
