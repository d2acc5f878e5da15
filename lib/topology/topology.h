/* A list of global reactions. */
#ifndef PCR_TOPOLOGY_TOPOLOGY_H
#define PCR_TOPOLOGY_TOPOLOGY_H

#include "core/names.h"
#include "core/object.h"
#include "pcrem/topology.h"

typedef struct {
    const char *equation;
    pcr_names species; /* each once, without third bodies */
} pcr_global_reaction;

struct pcrem_topology {
    pcr_object object;
    pcr_names labels; /* one per reaction */
    pcr_global_reaction *reactions;
};

#endif
