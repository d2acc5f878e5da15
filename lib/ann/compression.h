/* Which targets are learned as asinh(value / unit), and with what unit. */
#ifndef PCR_ANN_COMPRESSION_H
#define PCR_ANN_COMPRESSION_H

#include "ann/survey.h"

void pcr_compression_choose(pcrem_ensemble *ensemble, const pcr_survey *survey);

#endif
