#include "sensitivity/weights.h"

#include "core/numbers.h"
#include "core/options.h"
#include "core/text.h"

constexpr double heaviest = 1e30;

/* Cut "target=weight" down to the target. */
static pcrem_status cut_weight(char *item, double *weight) {
    char *equals = strrchr(item, '=');
    const char *end = nullptr;
    *weight = equals ? pcr_strtod(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end || !pcr_is_finite(*weight) || *weight < 0 ||
        *weight > heaviest)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "option weights: '%s' is not target=weight with a weight from 0 to %g",
                        item, heaviest);
    while (equals > item && equals[-1] == ' ')
        equals--;
    *equals = '\0';
    return PCREM_OK;
}

/* D stands for every entry of a diffusion matrix. */
static pcrem_status set_weight(const pcrem_ensemble *ensemble, const char *name, double weight,
                               double *weights) {
    const int64_t named = pcr_names_find(ensemble->names, name);
    const bool is_matrix = named < 0 && pcr_equal_ignoring_case(name, "D");
    bool found = false;
    for (int64_t t = 0; t < ensemble->names.count; t++) {
        if (t == named || (is_matrix && ensemble->targets[t].kind == PCR_TARGET_DIFFUSION)) {
            weights[t] = weight;
            found = true;
        }
    }
    if (!found)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "option weights: there is no target '%s'; the nearest is '%s'", name,
                        pcr_names_nearest(ensemble->names, name));
    return PCREM_OK;
}

static void share_diffusion_weight(const pcrem_ensemble *ensemble, double *weights) {
    int64_t n_entries = 0;
    for (int64_t t = 0; t < ensemble->names.count; t++)
        n_entries += ensemble->targets[t].kind == PCR_TARGET_DIFFUSION;
    for (int64_t t = 0; t < ensemble->names.count; t++)
        if (ensemble->targets[t].kind == PCR_TARGET_DIFFUSION)
            weights[t] /= (double)n_entries;
}

pcrem_status pcr_target_weights(const pcrem_ensemble *ensemble, const pcrem_options *options,
                                pcr_arena *arena, double **weights) {
    const pcr_names targets = ensemble->names;
    pcr_names items;
    *weights = PCR_TAKE(arena, double, targets.count);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_names_split(arena, pcr_option_text(options, PCR_OPTION_WEIGHTS), targets, &items));
    for (int64_t t = 0; t < targets.count; t++)
        (*weights)[t] = 1;
    for (int64_t i = 0; i < items.count; i++) {
        char *item = (char *)items.items[i]; /* our own copy, in the arena */
        double weight = 0;
        PCR_TRY(cut_weight(item, &weight));
        PCR_TRY(set_weight(ensemble, item, weight, *weights));
    }
    share_diffusion_weight(ensemble, *weights);
    for (int64_t t = 0; t < targets.count; t++)
        if ((*weights)[t] > 0)
            return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_ARGUMENT, "option weights: every target weighs 0");
}
