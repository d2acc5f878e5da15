#include "reactor/mixture.h"

#include "core/numbers.h"
#include "core/text.h"

void pcr_terms_add(pcr_terms *terms, int64_t species, double value) {
    int64_t i = 0;
    while (i < terms->count && terms->items[i].species != species)
        i++;
    terms->count = pcr_max(terms->count, i + 1);
    terms->items[i] = (pcr_term){species, terms->items[i].value + value};
}

static pcrem_status read_item(pcr_names known, char *item, pcr_terms *moles) {
    double amount = 1;
    char *mark = pcr_names_find(known, item) < 0 ? strrchr(item, '=') : nullptr;
    if (mark) {
        const char *end = nullptr;
        amount = pcr_strtod(mark + 1, &end);
        *mark = '\0';
        if (end == mark + 1 || *end || !pcr_is_finite(amount) || amount < 0 || amount > 1e30)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "'%s' is no number of moles for %s", mark + 1,
                            item);
    }
    const int64_t species = pcr_names_find(known, item);
    if (species < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "there is no species '%s'; the nearest is '%s'", item,
                        known.count ? pcr_names_nearest(known, item) : "");
    if (amount > 0)
        pcr_terms_add(moles, species, amount);
    return PCREM_OK;
}

pcrem_status pcr_mixture_read(pcr_names known, const pcrem_options *options, pcr_option option,
                              pcr_arena *arena, pcr_terms *moles) {
    const char *given = pcr_option_text(options, option);
    if (pcr_equal_ignoring_case(given, "air") && pcr_names_find(known, given) < 0)
        given = pcr_option_text(nullptr, PCR_OPTION_OXIDIZER);
    char *list = pcr_arena_string(arena, given);
    PCR_TRY(pcr_arena_check(arena));
    /* Lists of names know a value by its equals sign. */
    for (char *colon = list; (colon = strchr(colon, ':'));)
        *colon = '=';
    pcr_names items;
    PCR_TRY(pcr_names_split(arena, list, known, &items));
    *moles = (pcr_terms){0, PCR_TAKE(arena, pcr_term, items.count)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < items.count; i++)
        if (read_item(known, (char *)items.items[i], moles) != PCREM_OK)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "option %s: %s", pcr_option_key(option),
                            pcrem_last_error());
    return PCREM_OK;
}
