/* Looking entries up, and replacing $macros by what they name. */
#include "foam/dictionary.h"

#include "core/text.h"

#include <string.h>

/* Macros that name each other can double at every level, so the work is counted. */
enum { MAX_VALUE_WORDS = 1 << 15, MAX_DEPTH = 32, MAX_STEPS = 1 << 20 };

typedef struct {
    const char *path;
    pcr_foam_value *value;
    int64_t capacity, n_steps;
    int depth; /* of searches and expansions together */
} expansion;

static const pcr_foam_entry *look_up(expansion *self, const pcr_foam_entry *user,
                                     const char *macro);

/* Follow a name such as a, a.b or a/b through an entry and those before it. Dictionaries of one
 * name are merged, and the keyword $a stands for all the entries of a. */
static const pcr_foam_entry *search(expansion *self, const pcr_foam_entry *entry,
                                    const char *name) {
    const pcr_foam_entry *found = nullptr;
    for (self->depth++; entry && !found && self->depth < MAX_DEPTH && ++self->n_steps < MAX_STEPS;
         entry = entry->previous) {
        const size_t length = strlen(entry->keyword);
        if (entry->keyword[0] == '$') {
            char inside[PCR_FOAM_TOKEN_SIZE];
            pcr_format(inside, sizeof inside, "%.*s/%s", (int)strcspn(entry->keyword, "}"),
                       entry->keyword, name);
            found = look_up(self, entry, inside);
        } else if (strncmp(name, entry->keyword, length) != 0) {
            continue;
        } else if (!name[length]) {
            found = entry;
        } else if (strchr("./", name[length])) {
            found = search(self, entry->last_child, name + length + 1);
        }
    }
    self->depth--;
    return found;
}

/* $/a, $:a and $!a start at the top, and $../a and $..a one level up. */
static const pcr_foam_entry *look_up(expansion *self, const pcr_foam_entry *user,
                                     const char *macro) {
    char bare[PCR_FOAM_TOKEN_SIZE];
    pcr_format(bare, sizeof bare, "%s", macro + 1 + (macro[1] == '{'));
    bare[strcspn(bare, "}")] = '\0';
    const char *name = bare;
    if (*name && strchr("/:!", *name))
        for (name++; user->parent->parent;)
            user = user->parent;
    for (; strncmp(name, "..", 2) == 0 && user->parent->parent; user = user->parent)
        name += name[2] == '/' ? 3 : name[2] == '.' ? 1 : 2;
    const pcr_foam_entry *found = nullptr;
    for (; user->parent && !found; user = user->parent)
        found = search(self, user->previous, name);
    return found;
}

const pcr_foam_entry *pcr_foam_find(const pcr_foam_entry *dictionary, const char *keyword) {
    return search(&(expansion){}, dictionary->last_child, keyword);
}

static pcrem_status expand(expansion *self, const pcr_foam_entry *entry) {
    pcr_names *words = &self->value->words;
    if (entry->stored)
        self->value->stored = entry->stored;
    self->depth++;
    for (const pcr_foam_word *word = entry->words; word; word = word->next) {
        const pcr_foam_entry *named =
            word->text[0] == '$' ? look_up(self, entry, word->text) : nullptr;
        if (++self->n_steps >= MAX_STEPS || words->count == MAX_VALUE_WORDS)
            return PCR_FAIL(PCREM_ERR_FORMAT, "%s: the entry '%s' is too long", self->path,
                            pcr_quote(entry->keyword).text);
        if (named)
            PCR_TRY(expand(self, named));
        else if (word->text[0] == '$')
            return PCR_FAIL(PCREM_ERR_UNSUPPORTED, "%s: '%s' uses %s, which is not set above",
                            self->path, pcr_quote(entry->keyword).text, pcr_quote(word->text).text);
        else if (word->text[0] == '#')
            return PCR_FAIL(PCREM_ERR_UNSUPPORTED, "%s: only OpenFOAM can evaluate %s in '%s'",
                            self->path, pcr_quote(word->text).text, pcr_quote(entry->keyword).text);
        else if (words->count++ < self->capacity)
            words->items[words->count - 1] = word->text;
    }
    self->depth--;
    return PCREM_OK;
}

pcrem_status pcr_foam_expand(const pcr_foam_entry *entry, const char *path, pcr_arena *arena,
                             pcr_foam_value *value) {
    pcr_foam_value counted = {};
    PCR_TRY(expand(&(expansion){.path = path, .value = &counted}, entry));
    *value = (pcr_foam_value){{0, PCR_TAKE(arena, const char *, counted.words.count)}, nullptr};
    PCR_TRY(pcr_arena_check(arena));
    return expand(&(expansion){path, value, counted.words.count, 0, 0}, entry);
}
