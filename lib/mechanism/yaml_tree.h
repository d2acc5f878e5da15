/* A YAML document as a tree, and its values. Every function accepts a null node, which stands for
 * one that is absent or already reported. */
#ifndef PCR_MECHANISM_YAML_TREE_H
#define PCR_MECHANISM_YAML_TREE_H

#include "mechanism/builder.h"

#include <string.h>

typedef enum { PCR_YAML_TEXT, PCR_YAML_LIST, PCR_YAML_MAP } pcr_yaml_kind;

typedef struct pcr_yaml {
    pcr_yaml_kind kind;
    pcr_place place;
    const char *key;  /* in its map, or "" */
    const char *text; /* "" for a list or a map */
    int64_t count;
    struct pcr_yaml *first, *next; /* its first child, and its sibling */
} pcr_yaml;

/* Parse into the builder's scratch memory. The root is null after a fault. */
pcrem_status pcr_yaml_parse(pcr_builder *builder, const char *path, const char *text,
                            const pcr_yaml **root);

static inline const pcr_yaml *pcr_yaml_first(const pcr_yaml *node) {
    return node ? node->first : nullptr;
}

static inline bool pcr_yaml_is(const pcr_yaml *node, const char *text) {
    return node && strcmp(node->text, text) == 0;
}

/* Move the builder's place to a node, for the faults that follow. */
static inline pcr_builder *pcr_yaml_at(pcr_builder *builder, const pcr_yaml *node) {
    if (node)
        builder->place = node->place;
    return builder;
}

const pcr_yaml *pcr_yaml_find(const pcr_yaml *map, const char *key);

/* The same, but a missing key is a fault. */
const pcr_yaml *pcr_yaml_need(pcr_builder *builder, const pcr_yaml *map, const char *key);

/* The node if it is of this kind; otherwise null, and a fault. */
const pcr_yaml *pcr_yaml_as(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_kind kind);

/* False if absent. */
bool pcr_yaml_flag(pcr_builder *builder, const pcr_yaml *map, const char *key);

/* An absent node gives false, without a fault, and leaves the output alone. */
bool pcr_yaml_number(pcr_builder *builder, const pcr_yaml *node, double *number);
bool pcr_yaml_numbers(pcr_builder *builder, const pcr_yaml *list, int64_t count, double *numbers);

#endif
