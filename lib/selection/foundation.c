#include "selection/foundation.h"

#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/mechanism.h"
#include "pcrem/kinetics.h"

#include <math.h>
#include <stdlib.h>

pcrem_status pcr_load_foundation(const pcrem_options *options, pcrem_mechanism **foundation) {
    *foundation = nullptr;
    const char *path = pcr_option_text(options, PCR_OPTION_FOUNDATION);
    const char *thermo = pcr_option_text(options, PCR_OPTION_FOUNDATION_THERMO);
    if (!*path)
        return *thermo ? PCR_FAIL(PCREM_ERR_ARGUMENT, "option foundation_thermo needs foundation")
                       : PCREM_OK;
    pcrem_options *own = nullptr;
    PCR_TRY(pcrem_options_create(&own));
    pcrem_status status = pcrem_options_set(own, "thermo", *thermo ? thermo : nullptr);
    if (status == PCREM_OK)
        status = pcrem_mechanism_load(path, own, foundation);
    pcr_release(own);
    if (status == PCREM_OK)
        return PCREM_OK;
    return PCR_FAIL(status,
                    "option foundation (whose thermodynamic file is the option "
                    "foundation_thermo): %s",
                    pcrem_last_error());
}

enum { N_PROBES = 2, LONGEST_NAME = 64 };

/* At each probe's temperature: every species' enthalpy, then every species' entropy, per mass. */
static pcrem_status probe(const pcrem_mechanism *mechanism, pcr_arena *arena, double **values) {
    static const double temperatures[N_PROBES] = {300, 1000}, pressure = PCR_ATMOSPHERE, even = 1;
    const int64_t n_values = 2 * mechanism->names.count;
    *values = PCR_TAKE(arena, double, (N_PROBES * n_values));
    PCR_TRY(pcr_arena_check(arena));
    pcrem_kinetics *kinetics = nullptr;
    PCR_TRY(pcrem_kinetics_create(mechanism, "enthalpies,entropies", &kinetics));
    const pcrem_status status =
        pcrem_kinetics_evaluate(kinetics, N_PROBES, PCREM_FLOAT64, temperatures, 1, &pressure, 0,
                                &even, 0, 0, *values, n_values, 1);
    pcr_release(kinetics);
    return status;
}

typedef struct {
    const pcrem_mechanism *mechanism;
    double *probed;
} side;

/* Enthalpy in kJ/mol, or entropy in J/mol/K. */
static double molar(side of, int64_t species, int64_t temperature, bool is_entropy) {
    const int64_t row = 2 * temperature + is_entropy;
    return of.probed[row * of.mechanism->names.count + species] *
           of.mechanism->species[species].molar_mass / (is_entropy ? 1e3 : 1e6);
}

static double total_atoms(const pcrem_mechanism *mechanism, int64_t species) {
    double total = 0;
    for (int64_t e = 0; e < mechanism->elements.count; e++)
        total += fabs(mechanism->species[species].atoms[e]);
    return total;
}

static bool are_isomers(const pcrem_mechanism *one, int64_t a, const pcrem_mechanism *other,
                        int64_t b) {
    if (fabs(total_atoms(one, a) - total_atoms(other, b)) > 1e-6)
        return false;
    for (int64_t e = 0; e < one->elements.count; e++) {
        const int64_t same = pcr_names_find(other->elements, one->elements.items[e]);
        if (fabs(one->species[a].atoms[e] - (same < 0 ? 0 : other->species[b].atoms[same])) > 1e-6)
            return false;
    }
    return true;
}

/* Without hyphens and brackets. */
static size_t strip(const char *name, char stripped[LONGEST_NAME + 1]) {
    size_t length = 0;
    for (; *name && length < LONGEST_NAME; name++)
        if (!strchr("-_()", *name))
            stripped[length++] = *name;
    stripped[length] = '\0';
    return length;
}

/* An isomer's mark may lead or trail, as in aC3H4 and C3H4-A. */
static bool are_namesakes(const char *one, const char *other) {
    char a[LONGEST_NAME + 1], b[LONGEST_NAME + 1], turned[LONGEST_NAME + 1];
    const size_t length = strip(one, a);
    if (length != strip(other, b))
        return false;
    for (size_t cut = 0; cut < length; cut++) {
        pcr_format(turned, sizeof turned, "%s%.*s", a + cut, (int)cut, a);
        if ((cut <= 1 || cut + 1 == length) && pcr_equal_ignoring_case(turned, b))
            return true;
    }
    return false;
}

/* From 0 for the same data; infinite for what cannot be the same species. Published data for one
 * species can differ by more than its isomers do, so a like name widens the tolerance. */
static double unlikeness(side one, int64_t a, side other, int64_t b) {
    if (!are_isomers(one.mechanism, a, other.mechanism, b))
        return INFINITY;
    const bool by_name =
        are_namesakes(one.mechanism->names.items[a], other.mechanism->names.items[b]);
    const double tolerances[2] = {by_name ? 30 : 10, by_name ? 50 : 10};
    double worst = 0;
    for (int64_t t = 0; t < N_PROBES; t++)
        for (int kind = 0; kind < 2; kind++)
            worst = pcr_greater(worst, fabs(molar(one, a, t, kind) - molar(other, b, t, kind)) /
                                           tolerances[kind]);
    return worst > 1 ? INFINITY : by_name ? worst / 4 : worst + 1e-4;
}

typedef struct {
    double unlikeness;
    int64_t detailed, foundation;
} pairing;

static int compare_pairings(const void *left, const void *right) {
    const pairing *a = left, *b = right;
    const int order = pcr_compare_doubles(&a->unlikeness, &b->unlikeness);
    return order                        ? order
           : a->detailed != b->detailed ? (int)(a->detailed - b->detailed)
                                        : (int)(a->foundation - b->foundation);
}

/* Returns their count. The list may be null. */
static int64_t list_pairings(side detailed, side foundation, pairing *list) {
    int64_t count = 0;
    for (int64_t a = 0; a < detailed.mechanism->names.count; a++) {
        for (int64_t b = 0; b < foundation.mechanism->names.count; b++) {
            const pairing found = {unlikeness(detailed, a, foundation, b), a, b};
            if (found.unlikeness < INFINITY && list)
                list[count] = found;
            count += found.unlikeness < INFINITY;
        }
    }
    return count;
}

static pcrem_status match(side detailed, side foundation, pcr_arena *arena, int64_t *partners) {
    PCR_TRY(probe(detailed.mechanism, arena, &detailed.probed));
    PCR_TRY(probe(foundation.mechanism, arena, &foundation.probed));
    const int64_t count = list_pairings(detailed, foundation, nullptr);
    pairing *pairings = PCR_TAKE(arena, pairing, count);
    bool *is_taken = PCR_TAKE(arena, bool, foundation.mechanism->names.count);
    PCR_TRY(pcr_arena_check(arena));
    list_pairings(detailed, foundation, pairings);
    qsort(pairings, (size_t)count, sizeof *pairings, compare_pairings);
    for (int64_t k = 0; k < detailed.mechanism->names.count; k++)
        partners[k] = -1;
    for (const pairing *pair = pairings; pair < pairings + count; pair++) {
        if (partners[pair->detailed] < 0 && !is_taken[pair->foundation]) {
            partners[pair->detailed] = pair->foundation;
            is_taken[pair->foundation] = true;
        }
    }
    return PCREM_OK;
}

pcrem_status pcr_match_species(const pcrem_mechanism *detailed, const pcrem_mechanism *foundation,
                               int64_t *partners) {
    pcr_arena arena = {};
    const pcrem_status status =
        match((side){detailed, nullptr}, (side){foundation, nullptr}, &arena, partners);
    pcr_arena_free(&arena);
    return status;
}
