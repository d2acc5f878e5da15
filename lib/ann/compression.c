#include "ann/compression.h"

#include "core/numbers.h"

constexpr double captured_above = 0.85; /* the share of a variable's variance in the PCs */
constexpr double species_unit = 0.25;   /* as a share of the peak */

/* For a target that is never much below zero. The state's targets are in the basis's order. */
static bool is_captured(const pcrem_pca *pca, const pcr_survey *survey, int64_t target) {
    if (target >= pca->variables.count)
        return false;
    double captured = 0;
    for (int64_t pc = 0; pc < pca->n_pcs; pc++)
        captured += pca->eigenvalues[pc] * pow(pca->inversion[target * pca->n_pcs + pc], 2);
    const pcr_extent *extent = &survey->targets[target];
    const double n_rows = survey->n_rows, mean = extent->magnitude / n_rows;
    return captured > captured_above * (extent->squares / n_rows - mean * mean);
}

static double choose_unit(const pcrem_ensemble *ensemble, const pcr_survey *survey, int64_t t) {
    const pcr_target *target = &ensemble->targets[t];
    const double peak = pcr_peak(survey, t);
    const bool spiky = pcr_is_spiky(survey, t);
    /* Sources span many decades, and so do extra columns such as heat release. */
    if (target->kind == PCR_TARGET_SOURCE ||
        (target->kind == PCR_TARGET_EXTRA && (spiky || pcr_vanishes_when_inert(survey, t))))
        return pcr_greater(pcr_typical_size(survey, t), 1e-12 * peak + 1e-30);
    /* A minor species that the PCs miss goes as a product of others, so it outgrows a straight line
     * past the training data. One that they capture is best left linear. */
    if (pcr_is_state(target) && spiky && !is_captured(ensemble->pca, survey, t))
        return species_unit * peak + 1e-30;
    return 0;
}

void pcr_compression_choose(pcrem_ensemble *ensemble, const pcr_survey *survey) {
    for (int64_t t = 0; t < ensemble->names.count; t++)
        ensemble->targets[t].unit = (float)choose_unit(ensemble, survey, t);
}
