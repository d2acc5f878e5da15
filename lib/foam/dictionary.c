#include "foam/dictionary.h"

#include "core/numbers.h"
#include "foam/file.h"
#include "io/file.h"

#include <limits.h>
#include <unistd.h>

enum { MAX_DEPTH = 32, MAX_INCLUDES = 1000, MAX_WORDS = 1 << 21 };

typedef struct {
    const pcr_foam_reading *reading;
    int depth, n_includes;
    int64_t n_words;
    bool has_stopped;
} parser;

static pcrem_status read_entries(parser *self, pcr_foam_input *input, pcr_foam_entry *dictionary,
                                 bool in_braces);

static int nesting(const pcr_foam_input *input) {
    if (input->token != PCR_FOAM_MARK || input->text[0] == ';')
        return 0;
    return strchr("([{", input->text[0]) ? 1 : -1;
}

/* Binary lists hold any bytes, so they are passed by their counts. */
static pcrem_status skip_nested(pcr_foam_input *input, int depth) {
    while (depth > 0) {
        PCR_TRY(pcr_foam_next_needed(input));
        depth += nesting(input);
        const int n_components = pcr_foam_list_components(input->text);
        if (n_components >= 0) {
            pcr_foam_list list;
            PCR_TRY(pcr_foam_list_begin(input, n_components, &list));
            PCR_TRY(pcr_foam_list_skip(input, &list));
        }
    }
    return PCREM_OK;
}

static pcrem_status store_list(parser *self, pcr_foam_input *input, int n_components,
                               pcr_foam_entry *entry) {
    const pcr_foam_reading *reading = self->reading;
    pcr_foam_stored_list *stored = PCR_TAKE(reading->arena, pcr_foam_stored_list, 1);
    const char *path = pcr_arena_string(reading->arena, input->path);
    PCR_TRY(pcr_arena_check(reading->arena));
    *stored = (pcr_foam_stored_list){.path = path, .encoding = input->encoding};
    entry->stored = stored;
    PCR_TRY(pcr_foam_list_begin(input, n_components, &stored->list));
    stored->is_raw = stored->list.form == PCR_FOAM_BINARY && !input->stream->is_gzipped;
    self->has_stopped = stored->ended_reading =
        reading->stop_at && !stored->is_raw && self->depth == 1 &&
        strcmp(entry->keyword, reading->stop_at) == 0 && pcr_foam_find(entry->parent, "dimensions");
    return self->has_stopped ? PCREM_OK : pcr_foam_list_skip(input, &stored->list);
}

static pcrem_status count_word(parser *self, const pcr_foam_input *input) {
    if (++self->n_words <= MAX_WORDS)
        return PCREM_OK;
    return PCR_FOAM_FAIL(input, "past the limit of %d words outside lists of numbers", MAX_WORDS);
}

static pcrem_status read_value(parser *self, pcr_foam_input *input, pcr_foam_entry *entry) {
    const pcr_foam_word **tail = &entry->words;
    for (int depth = 0; !self->has_stopped;) {
        PCR_TRY(pcr_foam_next_needed(input));
        if (depth == 0 && pcr_foam_at_mark(input, ';'))
            break;
        depth += nesting(input);
        if (depth < 0)
            return pcr_foam_fail_expecting(input, "';'");
        PCR_TRY(count_word(self, input));
        int n_components = pcr_foam_list_components(input->text);
        if (strcmp(input->text, "nonuniform") == 0) {
            PCR_TRY(pcr_foam_next_needed(input));
            n_components = pcr_foam_list_components(input->text);
            input->is_held = n_components < 0;
            if (input->is_held)
                n_components = self->reading->n_components;
        }
        if (n_components >= 0) {
            PCR_TRY(store_list(self, input, n_components, entry));
            continue;
        }
        const size_t size = strlen(input->text) + 1;
        pcr_foam_word *word = pcr_arena_take(self->reading->arena, 1, sizeof *word + size);
        if (!word)
            return PCR_FAIL_MEMORY();
        memcpy(word->text, input->text, size);
        *tail = word;
        tail = &word->next;
    }
    return PCREM_OK;
}

static pcrem_status read_entry(parser *self, pcr_foam_input *input, pcr_foam_entry *dictionary) {
    pcr_arena *arena = self->reading->arena;
    PCR_TRY(count_word(self, input));
    pcr_foam_entry *entry = PCR_TAKE(arena, pcr_foam_entry, 1);
    const char *keyword = pcr_arena_string(arena, input->text);
    PCR_TRY(pcr_arena_check(arena));
    *entry =
        (pcr_foam_entry){keyword, dictionary->last_child, dictionary, nullptr, nullptr, nullptr};
    dictionary->last_child = entry;
    PCR_TRY(pcr_foam_next_needed(input));
    input->is_held = !pcr_foam_at_mark(input, '{');
    if (input->is_held)
        return read_value(self, input, entry);
    if (strcmp(keyword, "boundaryField") == 0)
        return skip_nested(input, 1);
    return read_entries(self, input, entry, true);
}

const char *pcr_foam_resolve_path(const pcr_foam_reading *reading, const char *file,
                                  const char *name) {
    static const char *const roots[][2] = {{"<case>", ""},
                                           {"<constant>", "/constant"},
                                           {"<system>", "/system"},
                                           {"$FOAM_CASE", ""},
                                           {"${FOAM_CASE}", ""}};
    for (int64_t i = 0; i < PCR_COUNT(roots); i++)
        if (strncmp(name, roots[i][0], strlen(roots[i][0])) == 0)
            return pcr_arena_print(reading->arena, "%s%s%s", reading->case_path, roots[i][1],
                                   name + strlen(roots[i][0]));
    return pcr_path_beside(file, name, reading->arena);
}

static pcrem_status include(parser *self, pcr_foam_input *input, bool is_optional,
                            pcr_foam_entry *dictionary) {
    PCR_TRY(pcr_foam_next_needed(input));
    if (++self->n_includes > MAX_INCLUDES)
        return PCR_FOAM_FAIL(input, "past the limit of %d included files", MAX_INCLUDES);
    const char *path = pcr_foam_resolve_path(self->reading, input->path, input->text);
    if (!path)
        return PCR_FAIL_MEMORY();
    if (access(path, F_OK) != 0) {
        if (is_optional && !strchr(path, '$'))
            return PCREM_OK;
        pcr_foam_set_error(input, "cannot find the included file \"%s\"",
                           pcr_quote(input->text).text);
        return PCREM_ERR_UNSUPPORTED;
    }
    pcr_foam_file file;
    pcrem_status status = pcr_foam_file_open(path, &file);
    if (status == PCREM_OK)
        status = read_entries(self, file.input, dictionary, false);
    pcr_foam_file_close(&file);
    return status;
}

static pcrem_status follow_directive(parser *self, pcr_foam_input *input,
                                     pcr_foam_entry *dictionary) {
    const char *name = input->text;
    const bool is_optional = !strcmp(name, "#includeIfPresent") || !strcmp(name, "#sinclude");
    if (is_optional || strcmp(name, "#include") == 0)
        return include(self, input, is_optional, dictionary);
    /* What these would bring or take away can only be missed as a macro that is not set. */
    if (!strcmp(name, "#includeEtc") || !strcmp(name, "#sincludeEtc") || !strcmp(name, "#remove")) {
        PCR_TRY(pcr_foam_next_needed(input));
        return skip_nested(input, nesting(input));
    }
    if (strcmp(name, "#inputMode") == 0) {
        PCR_TRY(pcr_foam_next_needed(input));
        if (!strcmp(name, "merge") || !strcmp(name, "overwrite") || !strcmp(name, "default"))
            return PCREM_OK;
    }
    pcr_foam_set_error(input, "only OpenFOAM can evaluate '%s'", pcr_quote(name).text);
    return PCREM_ERR_UNSUPPORTED;
}

static pcrem_status read_entries(parser *self, pcr_foam_input *input, pcr_foam_entry *dictionary,
                                 bool in_braces) {
    if (++self->depth > MAX_DEPTH)
        return PCR_FOAM_FAIL(input, "dictionaries or included files nest over %d deep", MAX_DEPTH);
    while (!self->has_stopped) {
        PCR_TRY(in_braces ? pcr_foam_next_needed(input) : pcr_foam_next(input));
        if (input->token == PCR_FOAM_END || (in_braces && pcr_foam_at_mark(input, '}')))
            break;
        if (pcr_foam_at_mark(input, ';'))
            continue;
        if (input->token == PCR_FOAM_MARK)
            return pcr_foam_fail_expecting(input, "a keyword");
        if (input->token == PCR_FOAM_WORD && input->text[0] == '#')
            PCR_TRY(follow_directive(self, input, dictionary));
        else
            PCR_TRY(read_entry(self, input, dictionary));
    }
    self->depth--;
    return PCREM_OK;
}

static pcrem_status read_root(pcr_foam_input *input, const pcr_foam_reading *reading,
                              bool in_braces, const pcr_foam_entry **dictionary) {
    pcr_foam_entry *root = PCR_TAKE(reading->arena, pcr_foam_entry, 1);
    if (!root)
        return PCR_FAIL_MEMORY();
    *dictionary = root;
    return read_entries(&(parser){.reading = reading}, input, root, in_braces);
}

pcrem_status pcr_foam_read_dictionary(pcr_foam_input *input, const pcr_foam_reading *reading,
                                      const pcr_foam_entry **dictionary) {
    return read_root(input, reading, false, dictionary);
}

pcrem_status pcr_foam_read_braces(pcr_foam_input *input, const pcr_foam_reading *reading,
                                  const pcr_foam_entry **dictionary) {
    return read_root(input, reading, true, dictionary);
}
