/* Dictionaries as people write them, with #include and $macros. */
#ifndef PCR_FOAM_DICTIONARY_H
#define PCR_FOAM_DICTIONARY_H

#include "core/names.h"
#include "foam/list.h"

/* A list after the word nonuniform, which stays in its file. */
typedef struct {
    const char *path;
    pcr_foam_encoding encoding;
    pcr_foam_list list;
    bool is_raw;        /* binary and not gzipped, so that it can be read in place */
    bool ended_reading; /* see stop_at */
} pcr_foam_stored_list;

typedef struct pcr_foam_word {
    const struct pcr_foam_word *next;
    char text[];
} pcr_foam_word;

/* Entries link backwards, so that the last of a name wins and a macro sees only what precedes it.
 * A dictionary is the entry that holds the others. */
typedef struct pcr_foam_entry {
    const char *keyword;
    const struct pcr_foam_entry *previous, *parent;
    const struct pcr_foam_entry *last_child;
    const pcr_foam_word *words;
    const pcr_foam_stored_list *stored; /* may be null */
} pcr_foam_entry;

typedef struct {
    pcr_arena *arena;
    const char *case_path; /* for <constant>/ and $FOAM_CASE/ */
    /* If this keyword has a list that is costly to pass, stop at its start. May be null. */
    const char *stop_at;
    int n_components; /* of a stored list that does not say */
} pcr_foam_reading;

/* Read the rest of an input. The contents of boundaryField are passed over. Directives that
 * compute, such as #if, are PCREM_ERR_UNSUPPORTED. */
pcrem_status pcr_foam_read_dictionary(pcr_foam_input *input, const pcr_foam_reading *reading,
                                      const pcr_foam_entry **dictionary);

/* Read entries up to a closing brace. */
pcrem_status pcr_foam_read_braces(pcr_foam_input *input, const pcr_foam_reading *reading,
                                  const pcr_foam_entry **dictionary);

/* The path that a file means by a name. */
const char *pcr_foam_resolve_path(const pcr_foam_reading *reading, const char *file,
                                  const char *name);

/* May be null. */
const pcr_foam_entry *pcr_foam_find(const pcr_foam_entry *dictionary, const char *keyword);

/* An entry's words with macros replaced. */
typedef struct {
    pcr_names words;
    const pcr_foam_stored_list *stored;
} pcr_foam_value;

/* `path` is for messages. Macros that are not set, #calc and #eval are PCREM_ERR_UNSUPPORTED. */
pcrem_status pcr_foam_expand(const pcr_foam_entry *entry, const char *path, pcr_arena *arena,
                             pcr_foam_value *value);

#endif
