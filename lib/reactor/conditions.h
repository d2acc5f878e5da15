/* The cases that a dataset of reactors stands for. */
#ifndef PCR_REACTOR_CONDITIONS_H
#define PCR_REACTOR_CONDITIONS_H

#include "pcrem/dataset.h"
#include "reactor/cases.h"

/* The options' sweep if they set temperatures, or else the cases that made the dataset. */
pcrem_status pcr_conditions_read(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                                 const pcrem_options *options, pcr_arena *arena, pcr_cases *cases);

#endif
