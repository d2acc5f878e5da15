#include "io/tecplot.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/tecplot_syntax.h"
#include "io/utf8.h"

#include <inttypes.h>
#include <math.h>

enum { MAX_VARIABLES = 20000 };

static pcr_cell word_at(const char *text) {
    return (pcr_cell){text, text + strcspn(text, SEPARATORS "=\"")};
}

static bool is_key(pcr_cell word) { return word.end[strspn(word.end, " \t")] == '='; }

static bool starts_a_record(pcr_cell word) {
    return is_word(word, "ZONE TEXT GEOMETRY CUSTOMLABELS DATASETAUXDATA VARAUXDATA") ||
           (is_key(word) && is_word(word, "TITLE VARIABLES FILETYPE"));
}

bool pcr_is_tecplot(const pcr_window *window) {
    enum { MAX_LINES = 100 };
    const char *line = window->start;
    for (int i = 0; i < MAX_LINES && (line = skip_separators(line, window->stop)) < window->stop;
         i++, line = pcr_next_line(line)) {
        const pcr_cell word = word_at(line);
        if (is_key(word) && is_word(word, "VARIABLES"))
            return true;
        if (i == 0 && !starts_a_record(word))
            break;
    }
    return false;
}

static bool has_ended(const pcr_tecplot *file) { return file->at >= file->window->stop; }

/* Go to the next token, or to the file's end. */
static pcrem_status find_token(pcr_tecplot *file) {
    for (;;) {
        file->at = skip_separators(file->at, file->window->stop);
        if (!has_ended(file) || file->window->is_last)
            return PCREM_OK;
        PCR_TRY(pcr_window_advance(file->window, file->at));
        file->at = file->window->start;
    }
}

static bool is_at_a_value(const pcr_tecplot *file) { return strchr("0123456789+-.", *file->at); }

/* Take a word, or what stands in quotes or brackets. The file must not have ended. */
static pcrem_status take_token(pcr_tecplot *file, pcr_cell *token) {
    const char *start = file->at, *end = start + 1;
    if (*start != '"' && *start != '(' && *start != '\'') {
        *token = (pcr_cell){start, start + pcr_max(1, word_at(start).end - start)};
        file->at = token->end;
        return PCREM_OK;
    }
    const char closing = (char)(*start == '(' ? ')' : *start);
    while (end < file->window->stop && *end != closing)
        end += 1 + (end[0] == '\\' && end[1] == closing);
    if (end >= file->window->stop)
        return PCR_FAIL_AT(file->window, start, " has a %c that is not closed", *start);
    *token = (pcr_cell){start + 1, end};
    file->at = end + 1;
    return PCREM_OK;
}

static void skip_key(pcr_tecplot *file) { file->at = strchr(file->at, '=') + 1; }

static pcrem_status read_variables(pcr_tecplot *file, pcr_names *names) {
    *names = (pcr_names){0, PCR_TAKE(file->arena, const char *, MAX_VARIABLES)};
    PCR_TRY(pcr_arena_check(file->arena));
    for (skip_key(file);;) {
        PCR_TRY(find_token(file));
        if (has_ended(file) || is_at_a_value(file) || starts_a_record(word_at(file->at)))
            return PCREM_OK;
        if (names->count == MAX_VARIABLES)
            return PCR_FAIL_AT(file->window, file->at, ": over %d variables", MAX_VARIABLES);
        pcr_cell token;
        PCR_TRY(take_token(file, &token));
        const char *name = names->items[names->count++] = pcr_cell_name(token, file->arena);
        PCR_TRY(pcr_arena_check(file->arena));
        if (pcr_utf8_length(name) < 0)
            return PCR_FAIL_AT(file->window, token.start, " is not UTF-8; set the option encoding");
    }
}

/* Files that were joined end to end repeat their variables. */
static pcrem_status check_variables(pcr_tecplot *file) {
    skip_key(file);
    for (int64_t k = 0; k < file->variables.count; k++) {
        pcr_cell token = {"", ""};
        PCR_TRY(find_token(file));
        if (!has_ended(file))
            PCR_TRY(take_token(file, &token));
        const char *name = file->variables.items[k];
        if (has_ended(file) || token.end - token.start != (int64_t)strlen(name) ||
            memcmp(token.start, name, strlen(name)) != 0)
            return PCR_FAIL_AT(file->window, file->at,
                               ": the variables differ from the first ones");
    }
    return PCREM_OK;
}

/* Pass over titles, texts and the like. Values right after the variables are a zone too. */
static pcrem_status find_zone(pcr_tecplot *file) {
    for (bool in_drawing = false;;) {
        PCR_TRY(find_token(file));
        if (has_ended(file) || (!in_drawing && is_at_a_value(file) && file->variables.count > 0))
            return PCREM_OK;
        pcr_cell word = word_at(file->at);
        if (is_word(word, "ZONE"))
            return PCREM_OK;
        if (starts_a_record(word))
            in_drawing = !is_key(word);
        if (is_key(word) && is_word(word, "VARIABLES"))
            PCR_TRY(file->variables.count > 0 ? check_variables(file)
                                              : read_variables(file, &file->variables));
        else
            PCR_TRY(take_token(file, &word));
    }
}

pcrem_status pcr_tecplot_begin(pcr_tecplot *file) {
    file->at = file->window->start;
    PCR_TRY(find_zone(file));
    if (file->variables.count == 0 || has_ended(file))
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: a Tecplot file needs VARIABLES and then a ZONE",
                        file->window->input->path);
    return PCREM_OK;
}

static pcrem_status read_parameters(pcr_tecplot *file, pcr_tecplot_zone *zone, bool *says_packing) {
    for (bool is_auxiliary = false;;) {
        PCR_TRY(find_token(file));
        if (has_ended(file) || is_at_a_value(file))
            return PCREM_OK;
        const pcr_cell word = word_at(file->at);
        if (!is_key(word) && !is_word(word, "AUXDATA"))
            return PCREM_OK;
        if (!is_key(word)) {
            file->at = word.end;
            is_auxiliary = true;
            continue;
        }
        const pcr_excerpt name = pcr_excerpt_of(word.start, word.end); /* the window may move */
        const pcr_cell key = {name.text, name.text + strlen(name.text)};
        pcr_cell value;
        skip_key(file);
        PCR_TRY(find_token(file));
        if (has_ended(file))
            return PCREM_OK;
        PCR_TRY(take_token(file, &value));
        if (!is_auxiliary && !pcr_tecplot_read_parameter(file, key, value, zone))
            return PCR_FAIL_AT(file->window, value.start, ": a zone cannot have %s=%s", name.text,
                               pcr_excerpt_of(value.start, value.end).text);
        *says_packing |= !is_auxiliary && is_word(key, "F FORMAT DATAPACKING");
        is_auxiliary = false;
    }
}

/* Values may be repeated, as in 100*0.5, so a file can hold somewhat more than it has bytes. */
static pcrem_status check_claim(pcr_tecplot *file, const pcr_tecplot_zone *zone) {
    enum { VALUES_PER_BYTE = 16, SLACK = 1 << 20 };
    const int64_t most = file->window->input->most_bytes + SLACK / VALUES_PER_BYTE;
    const int64_t count = pcr_max(zone->n_nodes, zone->n_cells);
    if (count <= most)
        file->n_claimed += count * file->variables.count;
    if (count > most || file->n_claimed > most * VALUES_PER_BYTE)
        return PCR_FAIL_AT(file->window, file->at,
                           ": zone %" PRId64 " claims %" PRId64 " points, more than the file holds",
                           file->n_zones, count);
    return PCREM_OK;
}

pcrem_status pcr_tecplot_next_zone(pcr_tecplot *file, pcr_tecplot_zone *zone, bool *found) {
    PCR_TRY(find_zone(file));
    *found = !has_ended(file);
    if (!*found)
        return PCREM_OK;
    *zone = (pcr_tecplot_zone){.n_cells = 1, .variables = zone->variables};
    memset(zone->variables, 0, (size_t)file->variables.count * sizeof *zone->variables);
    file->n_zones++;
    if (!is_at_a_value(file))
        file->at += strlen("ZONE");
    bool says_packing = false;
    PCR_TRY(read_parameters(file, zone, &says_packing));
    /* Programs that do not say write points, unless values lie in cells, which points cannot. */
    for (int64_t k = 0; k < file->variables.count && !says_packing; k++)
        zone->is_block |= zone->variables[k].is_centred;
    return check_claim(file, zone);
}

static pcrem_status read_other_value(pcr_tecplot *file, bool *is_value) {
    pcr_cell token = word_at(file->at);
    *is_value = !starts_a_record(token);
    if (!*is_value)
        return PCREM_OK;
    const char *star = token.start;
    const int64_t count = take_count(&star);
    const bool repeats = star < token.end && *star == '*' && count > 0;
    const pcr_cell number = {repeats ? star + 1 : token.start, token.end};
    if (!pcr_cell_to_number(number, (pcr_number_style){'.', false}, &file->repeated) ||
        !pcr_is_finite(file->repeated) || (repeats && count > file->n_claimed))
        return PCR_FAIL_AT(
            file->window, file->at, ": '%s' is not a finite number",
            pcr_excerpt_of(token.start, token.end + (token.end == token.start)).text);
    file->n_repeats = repeats ? count : 1;
    file->at = token.end;
    return PCREM_OK;
}

pcrem_status pcr_tecplot_read(pcr_tecplot *file, int64_t count, double *values, int64_t *n_read) {
    bool is_value = true;
    for (*n_read = 0; *n_read < count && is_value;) {
        if (file->n_repeats > 0) {
            file->n_repeats--;
            values[(*n_read)++] = file->repeated;
            continue;
        }
        PCR_TRY(find_token(file));
        if (has_ended(file))
            break;
        const char *end = pcr_scan_padded_double(file->at, '.', values + *n_read);
        if (end && (*end == ' ' || strchr(SEPARATORS, *end))) {
            file->at = end;
            ++*n_read;
        } else {
            PCR_TRY(read_other_value(file, &is_value));
        }
    }
    return PCREM_OK;
}

pcrem_status pcr_tecplot_end_zone(pcr_tecplot *file, const pcr_tecplot_zone *zone) {
    for (;;) {
        double value = 0;
        int64_t n_read = 0;
        PCR_TRY(pcr_tecplot_read(file, 1, &value, &n_read));
        if (n_read == 0)
            return PCREM_OK;
        if (!zone->has_elements || value != floor(value) || file->n_repeats > 0)
            return PCR_FAIL_AT(file->window, file->at,
                               ": zone %" PRId64 " has more values than its header declares",
                               file->n_zones);
    }
}
