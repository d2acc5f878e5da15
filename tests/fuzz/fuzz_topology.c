/* Any text as a list of reactions. */
#include "pcrem/topology.h"

#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = size ? strndup((const char *)data, size) : nullptr;
    pcrem_topology *topology = nullptr;
    pcrem_table *table = nullptr;
    if (text && pcrem_topology_parse(text, &topology) == PCREM_OK &&
        (pcrem_topology_classify(topology, nullptr, &table) != PCREM_OK ||
         pcrem_table_row_count(table) < 1))
        abort();
    pcrem_table_destroy(&table);
    pcrem_topology_destroy(&topology);
    free(text);
    return 0;
}
