/* One step of two-step PCA: how much each species matters to the leading components. */
#ifndef PCR_SELECTION_LOADINGS_H
#define PCR_SELECTION_LOADINGS_H

#include "selection/study.h"

/* Summed products of deviations, at [i * order + j] for j <= i. */
typedef struct {
    int64_t order;
    const double *products;
} pcr_covariance;

/* One thread's. */
typedef struct {
    int64_t order, n_members, n_pcs;
    int64_t *members;
    double *matrix;
    double *eigenvalues; /* as shares of the variance; these and the vectors ascend */
    double *vectors;     /* a row each, which ends as the scores if it is the last PC kept */
    double *work;
    void *integers;
    pcr_ranked *ranked;
} pcr_loadings;

/* Check the arena afterwards. */
pcr_loadings pcr_take_loadings(pcr_arena *arena, int64_t order);

/* Find the components of some variables, at least one, enough for a share of their variance. */
pcrem_status pcr_find_loadings(pcr_loadings *self, pcr_covariance covariance, const bool *is_member,
                               double variance);

/* For that share or a smaller one, each variable's greatest tail share of the loadings of any
 * component that is kept. */
void pcr_score_loadings(const pcr_loadings *self, double variance, double *scores);

#endif
