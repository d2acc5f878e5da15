#include "mechanism/twins.h"

#include "core/random.h"

#include <math.h>
#include <stdlib.h>

/* No real mechanism has this many reactions among the same species; it bounds the search. */
enum { MOST_COMPARED = 256 };

typedef struct {
    uint64_t key; /* of the species on each side, whichever comes first */
    int64_t reaction;
} keyed;

static uint64_t key_of(pcr_terms side) {
    uint64_t key = 0;
    for (int64_t i = 0; i < side.count; i++)
        key += pcr_random(0, (uint64_t)side.items[i].species);
    return pcr_random(key, 0);
}

static int compare_keyed(const void *left, const void *right) {
    const keyed *a = left, *b = right;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return (a->reaction > b->reaction) - (a->reaction < b->reaction);
}

static bool is_multiple(pcr_terms a, pcr_terms b, double ratio) {
    bool is = a.count == b.count;
    for (int64_t i = 0; is && i < a.count; i++)
        is = fabs(pcr_terms_find(b, a.items[i].species, 0) / a.items[i].value - ratio) <
             1e-8 * ratio;
    return is;
}

static bool has_sides(const pcr_reaction *a, pcr_terms left, pcr_terms right) {
    const pcr_term first = a->reactants.items[0];
    const double ratio = pcr_terms_find(left, first.species, 0) / first.value;
    return is_multiple(a->reactants, left, ratio) && is_multiple(a->products, right, ratio);
}

static bool lists_a_collider_of(const pcr_reaction *a, const pcr_reaction *b) {
    for (int64_t i = 0; i < a->efficiencies.count; i++) {
        const pcr_term listed = a->efficiencies.items[i];
        if (listed.value != 0 &&
            pcr_terms_find(b->efficiencies, listed.species, b->default_efficiency) != 0)
            return true;
    }
    return false;
}

/* (+N2) beside (+M) is common, and by custom no duplicate. */
static bool share_a_collider(const pcr_reaction *a, const pcr_reaction *b) {
    return (pcr_named_collider(a) < 0) == (pcr_named_collider(b) < 0) &&
           ((a->default_efficiency != 0 && b->default_efficiency != 0) ||
            lists_a_collider_of(a, b) || lists_a_collider_of(b, a));
}

static bool are_alike(const pcr_reaction *a, const pcr_reaction *b, pcr_likeness likeness) {
    if (likeness == PCR_SAME_FORM_OF_RATE)
        return a->kind == b->kind && a->blending == b->blending &&
               (!pcr_has_third_body(a) || share_a_collider(a, b));
    return pcr_has_third_body(a) == pcr_has_third_body(b) &&
           pcr_has_falloff(a) == pcr_has_falloff(b) &&
           pcr_named_collider(a) == pcr_named_collider(b);
}

static bool are_twins(const pcr_reaction *a, const pcr_reaction *b, pcr_likeness likeness) {
    const bool either_reverses = a->reversal != PCR_IRREVERSIBLE || b->reversal != PCR_IRREVERSIBLE;
    return (has_sides(a, b->reactants, b->products) ||
            (either_reverses && has_sides(a, b->products, b->reactants))) &&
           are_alike(a, b, likeness);
}

pcrem_status pcr_find_twins(const pcrem_mechanism *mechanism, pcr_likeness likeness,
                            pcr_arena *arena, int64_t **twins) {
    const pcr_reaction *reactions = mechanism->reactions;
    const int64_t count = mechanism->n_reactions;
    keyed *sorted = PCR_TAKE(arena, keyed, count);
    int64_t *found = *twins = PCR_TAKE(arena, int64_t, count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t r = 0; r < count; r++)
        sorted[r] = (keyed){key_of(reactions[r].reactants) + key_of(reactions[r].products), r};
    qsort(sorted, (size_t)count, sizeof *sorted, compare_keyed);
    for (int64_t i = 0, first = 0; i < count; i++) {
        const int64_t r = sorted[i].reaction;
        first = sorted[i].key == sorted[first].key ? first : i;
        found[r] = -1;
        for (int64_t j = first; found[r] < 0 && j < count && j < first + MOST_COMPARED &&
                                sorted[j].key == sorted[i].key;
             j++)
            if (j != i && are_twins(&reactions[r], &reactions[sorted[j].reaction], likeness))
                found[r] = sorted[j].reaction;
    }
    return PCREM_OK;
}
