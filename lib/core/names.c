#include "core/names.h"

#include "core/numbers.h"
#include "core/text.h"

static const char blanks[] = " \t\r\n";

int64_t pcr_names_find_exact(pcr_names names, const char *name) {
    for (int64_t i = 0; i < names.count; i++)
        if (strcmp(names.items[i], name) == 0)
            return i;
    return -1;
}

int64_t pcr_names_find(pcr_names names, const char *name) {
    int64_t found = pcr_names_find_exact(names, name);
    if (found >= 0)
        return found;
    for (int64_t i = 0; i < names.count; i++) {
        if (!pcr_equal_ignoring_case(names.items[i], name))
            continue;
        if (found >= 0)
            return -1;
        found = i;
    }
    return found;
}

/* Levenshtein's distance, over no more of each string than a suggestion needs. */
static int64_t edit_distance(const char *a, const char *b) {
    enum { LONGEST = 64 };
    const int64_t a_length = (int64_t)strnlen(a, LONGEST), b_length = (int64_t)strnlen(b, LONGEST);
    int64_t row[LONGEST + 1] = {};
    for (int64_t j = 0; j <= b_length; j++)
        row[j] = j;
    for (int64_t i = 0; i < a_length; i++) {
        int64_t diagonal = row[0]++;
        for (int64_t j = 0; j < b_length; j++) {
            const int64_t replaced = diagonal + (a[i] != b[j]);
            diagonal = row[j + 1];
            row[j + 1] = pcr_min(replaced, 1 + pcr_min(row[j], row[j + 1]));
        }
    }
    return row[b_length];
}

const char *pcr_names_nearest(pcr_names names, const char *name) {
    const char *nearest = nullptr;
    int64_t least = INT64_MAX;
    for (int64_t i = 0; i < names.count; i++) {
        const int64_t distance = edit_distance(names.items[i], name);
        if (distance < least) {
            least = distance;
            nearest = names.items[i];
        }
    }
    return nearest;
}

/* The length of the item that starts the text. A name may be followed by "=value". */
static size_t item_length(const char *text, pcr_names known) {
    size_t length = 0;
    for (int64_t i = 0; i < known.count; i++) {
        const size_t whole = strlen(known.items[i]);
        if (whole > length && strncmp(text, known.items[i], whole) == 0 &&
            strchr(",= \t", text[whole]))
            length = whole;
    }
    for (int depth = 0; text[length] && (depth > 0 || text[length] != ','); length++)
        depth += (text[length] == '(') - (text[length] == ')');
    return length;
}

pcrem_status pcr_names_split(pcr_arena *arena, const char *list, pcr_names known,
                             pcr_names *items) {
    char *text = pcr_arena_string(arena, list);
    *items = (pcr_names){0, PCR_TAKE(arena, const char *, (int64_t)strlen(list) / 2 + 1)};
    if (!text || !items->items)
        return PCR_FAIL_MEMORY();
    while (*(text += strspn(text, blanks))) {
        size_t length = item_length(text, known);
        char *next = text + length + (text[length] == ',');
        while (length > 0 && strchr(blanks, text[length - 1]))
            length--;
        text[length] = '\0';
        if (length > 0)
            items->items[items->count++] = text;
        text = next;
    }
    return PCREM_OK;
}

pcrem_status pcr_names_resolve(pcr_arena *arena, const char *list, pcr_names known,
                               const char *what, pcrem_status failure, int64_t *count,
                               int64_t **indices) {
    pcr_names items;
    PCR_TRY(pcr_names_split(arena, list, known, &items));
    *count = items.count;
    *indices = PCR_TAKE(arena, int64_t, items.count);
    bool *seen = PCR_TAKE(arena, bool, known.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < items.count; i++) {
        const char *name = items.items[i];
        const int64_t index = pcr_names_find(known, name);
        if (index < 0)
            return PCR_FAIL(failure, "%s: there is no '%s'; the nearest is '%s'", what, name,
                            known.count ? pcr_names_nearest(known, name) : "");
        if (seen[index])
            return PCR_FAIL(failure, "%s: '%s' is named twice", what, name);
        seen[index] = true;
        (*indices)[i] = index;
    }
    return PCREM_OK;
}

pcr_names pcr_names_copy(pcr_arena *arena, pcr_names names) {
    const pcr_names copy = {names.count, PCR_TAKE(arena, const char *, names.count)};
    for (int64_t i = 0; copy.items && i < names.count; i++)
        copy.items[i] = pcr_arena_string(arena, names.items[i]);
    return copy;
}
