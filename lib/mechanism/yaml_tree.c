#include "mechanism/yaml_tree.h"

#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/scan.h"

#include <inttypes.h>
#include <yaml.h>

enum {
    DEEPEST = 32,
    MOST_ANCHORS = 1000,
    MOST_KEYS_COMPARED = 256,
    BLOCK = 1 << 16,
    /* Written out, with its aliases, a document may be this many times as long as its file. */
    MOST_GROWTH = 16
};

typedef struct {
    const char *name;
    const pcr_yaml *node;
    int64_t length;
} anchor;

/* A list or map that is still open. */
typedef struct {
    pcr_yaml *node, *last;
    const char *anchor;
    const char *key; /* read, and waiting for its value */
    int64_t start;
} level;

typedef struct {
    pcr_builder *builder;
    char *block; /* nodes are too many and too small for an allocation each */
    size_t room;
    int64_t length, longest; /* of the document with its aliases written out */
    int64_t depth, n_anchors;
    level levels[DEEPEST + 1]; /* the first holds the root */
    anchor anchors[MOST_ANCHORS];
} tree;

static void *take(tree *self, size_t size) {
    size = (size_t)pcr_round_up((int64_t)size, sizeof(int64_t));
    if (size > self->room) {
        const int64_t room = pcr_max((int64_t)size, BLOCK);
        char *block = PCR_TAKE(&self->builder->scratch, char, room);
        if (!block)
            return nullptr;
        self->block = block;
        self->room = (size_t)room;
    }
    self->room -= size;
    return self->block + self->room;
}

static const char *keep(tree *self, const yaml_char_t *text) {
    char *copy = text ? take(self, strlen((const char *)text) + 1) : nullptr;
    return copy ? memcpy(copy, text, strlen((const char *)text) + 1) : nullptr;
}

static bool remember(tree *self, const char *name, const pcr_yaml *node, int64_t length) {
    if (name && self->n_anchors == MOST_ANCHORS)
        return PCR_FAULT(self->builder, "there are more than %d anchors", MOST_ANCHORS);
    if (name)
        self->anchors[self->n_anchors++] = (anchor){name, node, length};
    return true;
}

/* Only one value of a repeated key would be read. Long maps are spared the quadratic search. */
static bool check_key(const tree *self, const pcr_yaml *map, const pcr_yaml *key) {
    if (key->kind != PCR_YAML_TEXT || strcmp(key->text, "<<") == 0)
        return PCR_FAULT(self->builder, "a key must be plain text, and << is not supported");
    if (map->count <= MOST_KEYS_COMPARED && pcr_yaml_find(map, key->text))
        return PCR_FAULT(self->builder, "the key '%s' is given twice", key->text);
    return true;
}

/* Add a copy of a node to the open list or map, or take it as the map's next key. */
static pcr_yaml *attach(tree *self, pcr_yaml value, int64_t length) {
    level *parent = &self->levels[self->depth];
    const bool is_key = parent->node->kind == PCR_YAML_MAP && !parent->key;
    pcr_yaml *node = take(self, sizeof *node);
    if (!node || self->builder->scratch.failed)
        return nullptr;
    self->length += length;
    if (self->length > self->longest)
        return pcr_builder_fault(self->builder, "aliases make the file over %d times as long",
                                 MOST_GROWTH),
               nullptr;
    if (is_key && !check_key(self, parent->node, &value))
        return nullptr;
    *node = value;
    node->key = parent->key ? parent->key : "";
    node->next = nullptr;
    parent->key = is_key ? node->text : nullptr;
    if (!is_key) {
        *(parent->last ? &parent->last->next : &parent->node->first) = node;
        parent->last = node;
        parent->node->count++;
    }
    return node;
}

static bool add_text(tree *self, const yaml_event_t *event) {
    const int64_t length = (int64_t)event->data.scalar.length + 1;
    const pcr_yaml *node = attach(self,
                                  (pcr_yaml){.kind = PCR_YAML_TEXT,
                                             .place = self->builder->place,
                                             .text = keep(self, event->data.scalar.value)},
                                  length);
    return node && remember(self, keep(self, event->data.scalar.anchor), node, length);
}

static bool add_alias(tree *self, const char *name) {
    for (int64_t i = self->n_anchors - 1; i >= 0; i--)
        if (strcmp(self->anchors[i].name, name) == 0)
            return attach(self, *self->anchors[i].node, self->anchors[i].length);
    return PCR_FAULT(self->builder, "the alias *%s has no finished anchor before it", name);
}

static bool open_level(tree *self, pcr_yaml_kind kind, const yaml_char_t *name) {
    if (self->depth == DEEPEST)
        return PCR_FAULT(self->builder, "lists and maps are nested more than %d deep", DEEPEST);
    const int64_t start = self->length;
    pcr_yaml *node =
        attach(self, (pcr_yaml){.kind = kind, .place = self->builder->place, .text = ""}, 1);
    if (node)
        self->levels[++self->depth] =
            (level){.node = node, .anchor = keep(self, name), .start = start};
    return node;
}

static bool close_level(tree *self) {
    const level *closed = &self->levels[self->depth];
    self->depth = pcr_max(self->depth - 1, 0);
    return remember(self, closed->anchor, closed->node, self->length - closed->start);
}

static bool add_event(tree *self, const yaml_event_t *event) {
    self->builder->place.line = (int64_t)event->start_mark.line + 1;
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return add_text(self, event);
    case YAML_ALIAS_EVENT:
        return add_alias(self, (const char *)event->data.alias.anchor);
    case YAML_SEQUENCE_START_EVENT:
        return open_level(self, PCR_YAML_LIST, event->data.sequence_start.anchor);
    case YAML_MAPPING_START_EVENT:
        return open_level(self, PCR_YAML_MAP, event->data.mapping_start.anchor);
    case YAML_SEQUENCE_END_EVENT:
    case YAML_MAPPING_END_EVENT:
        return close_level(self);
    default:
        return true;
    }
}

static pcrem_status report(pcr_builder *builder, const yaml_parser_t *parser, const char *text) {
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem)
        return PCR_FAIL_MEMORY();
    builder->place.line = (int64_t)parser->problem_mark.line + 1;
    /* A bad byte has an offset in place of a line. */
    for (size_t i = 0; parser->error == YAML_READER_ERROR && i < parser->problem_offset; i++)
        builder->place.line += text[i] == '\n';
    pcr_builder_fault(builder, "this is not YAML: %s", parser->problem);
    return PCREM_OK;
}

static pcrem_status read_events(tree *self, yaml_parser_t *parser, const char *text,
                                const pcr_yaml **root) {
    const pcr_yaml *documents = self->levels[0].node;
    for (bool has_ended = false; !has_ended;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return report(self->builder, parser, text);
        const bool is_added = add_event(self, &event);
        has_ended = event.type == YAML_STREAM_END_EVENT;
        yaml_event_delete(&event);
        if (!is_added)
            return pcr_arena_check(&self->builder->scratch);
    }
    self->builder->place.line = 0;
    if (documents->count == 1 && documents->first->kind == PCR_YAML_MAP)
        *root = documents->first;
    else
        pcr_builder_fault(self->builder, "it should be one YAML map, with phases and species");
    return pcr_arena_check(&self->builder->scratch);
}

pcrem_status pcr_yaml_parse(pcr_builder *builder, const char *path, const char *text,
                            const pcr_yaml **root) {
    const size_t size = strlen(text);
    pcr_yaml documents = {.kind = PCR_YAML_LIST};
    tree self = {.builder = builder,
                 .longest = MOST_GROWTH * ((int64_t)size + 1),
                 .levels[0].node = &documents};
    yaml_parser_t parser;
    *root = nullptr;
    builder->place = (pcr_place){path, 0};
    if (!yaml_parser_initialize(&parser))
        return PCR_FAIL_MEMORY();
    yaml_parser_set_input_string(&parser, (const unsigned char *)text, size);
    const pcrem_status status = read_events(&self, &parser, text, root);
    yaml_parser_delete(&parser);
    return status;
}

const pcr_yaml *pcr_yaml_find(const pcr_yaml *map, const char *key) {
    const pcr_yaml *child = map && map->kind == PCR_YAML_MAP ? map->first : nullptr;
    while (child && strcmp(child->key, key) != 0)
        child = child->next;
    return child;
}

const pcr_yaml *pcr_yaml_need(pcr_builder *builder, const pcr_yaml *map, const char *key) {
    const pcr_yaml *child = pcr_yaml_find(map, key);
    if (map && !child && *map->key)
        pcr_builder_fault(pcr_yaml_at(builder, map), "'%s' lacks '%s'", map->key, key);
    else if (map && !child)
        pcr_builder_fault(pcr_yaml_at(builder, map), "this entry lacks '%s'", key);
    return child;
}

const pcr_yaml *pcr_yaml_as(pcr_builder *builder, const pcr_yaml *node, pcr_yaml_kind kind) {
    static const char *const kinds[] = {"a single value", "a list", "a map"};
    if (!node || node->kind == kind)
        return node;
    pcr_builder_fault(pcr_yaml_at(builder, node), "%s should be %s",
                      *node->key ? node->key : "this entry", kinds[kind]);
    return nullptr;
}

bool pcr_yaml_flag(pcr_builder *builder, const pcr_yaml *map, const char *key) {
    const pcr_yaml *node = pcr_yaml_find(map, key);
    if (!node || pcr_equal_ignoring_case(node->text, "false"))
        return false;
    return pcr_equal_ignoring_case(node->text, "true") ||
           PCR_FAULT(pcr_yaml_at(builder, node), "'%s' should be true or false", key);
}

bool pcr_yaml_number(pcr_builder *builder, const pcr_yaml *node, double *number) {
    double value = 0;
    if (!pcr_yaml_as(builder, node, PCR_YAML_TEXT))
        return false;
    if (pcr_scan_numbers(node->text, 1, &value) != 1)
        return PCR_FAULT(pcr_yaml_at(builder, node), "'%s' is not a number", node->text);
    *number = value;
    return true;
}

bool pcr_yaml_numbers(pcr_builder *builder, const pcr_yaml *list, int64_t count, double *numbers) {
    if (!pcr_yaml_as(builder, list, PCR_YAML_LIST))
        return false;
    if (list->count != count)
        return PCR_FAULT(pcr_yaml_at(builder, list), "this list should have %" PRId64 " numbers",
                         count);
    for (const pcr_yaml *item = list->first; item; item = item->next)
        if (!pcr_yaml_number(builder, item, numbers++))
            return false;
    return true;
}
