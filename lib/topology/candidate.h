/* A division of ranked variables into retained and retrieved ones. */
#ifndef PCR_TOPOLOGY_CANDIDATE_H
#define PCR_TOPOLOGY_CANDIDATE_H

#include "pcrem/candidate.h"
#include "sensitivity/sensitivity.h"

/* Why a variable is never dropped. */
typedef enum {
    PCR_UNPROTECTED,
    PCR_PROTECTED_TEMPERATURE,
    PCR_PROTECTED_OXIDISER,
    PCR_PROTECTED_FUEL,
    PCR_PROTECTED_BY_OPTION
} pcr_protection;

/* Arrays are in the order of the basis's variables. */
struct pcrem_candidate {
    pcr_object object;
    pcrem_sensitivity *sensitivity;
    pcr_protection *protections;
    bool *is_retained;
    char name[32];
};

/* The N of PCREM-N. */
int64_t pcr_candidate_species_count(const pcrem_candidate *candidate);

/* Mark T, the oxidiser, the fuel and the species of the option protect. */
pcrem_status pcr_find_protections(const pcrem_sensitivity *sensitivity,
                                  const pcrem_options *options, pcr_protection *protections);

#endif
