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
    bool may_exceed_state; /* a mechanism's may have species that the data leave out */
};

/* As pcrem_topology_load(), with the options that a mechanism's file may need. */
pcrem_status pcr_topology_load(const char *path, const pcrem_options *options,
                               pcrem_topology **topology);

#endif
