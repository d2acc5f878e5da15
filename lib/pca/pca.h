/* A fitted basis. */
#ifndef PCR_PCA_PCA_H
#define PCR_PCA_PCA_H

#include "core/names.h"
#include "core/object.h"
#include "pcrem/pca.h"
#include "simd/kernels.h"

enum { PCR_MAX_VARIABLES = 4096 };

struct pcrem_pca {
    pcr_object object;
    pcr_names variables;
    int64_t n_pcs;
    int64_t n_eigenvalues;     /* one per variable that varies */
    double *center, *scale;    /* per variable; a constant one has its value and 1 */
    double *minimum, *maximum; /* per variable, over the data; equal for a constant one */
    bool *is_minor;            /* per variable: its scale was widened; files do not record that */
    double *eigenvalues;       /* descending, after those of conserved variables */
    double *loadings;          /* variables × PCs */
    double *projection;        /* loadings / scale, variables × PCs */
    double *inversion;         /* loadings * scale, variables × PCs */
};

/* A basis of 1 to PCR_MAX_VARIABLES variables, with copied names and zeroed arrays. Fill all but
 * projection and inversion, then complete it. */
pcrem_status pcr_pca_allocate(pcr_names variables, int64_t n_pcs, int64_t n_eigenvalues,
                              pcrem_pca **pca);
void pcr_pca_complete(pcrem_pca *pca);

static inline bool pcr_pca_varies(const pcrem_pca *pca, int64_t variable) {
    return pca->minimum[variable] < pca->maximum[variable];
}

/* The maps from states to scores, and from their rates to those of the PCs. They borrow the basis.
 */
pcr_affine pcr_pca_score_map(const pcrem_pca *pca);
pcr_affine pcr_pca_rate_map(const pcrem_pca *pca);

/* The map from diffusivities to entries first to first + count - 1 of the PCs' diffusion matrix,
 * counted row by row. It fills in weights, whose rows, one per variable, are `stride` apart. */
pcr_affine pcr_pca_diffusion_map(const pcrem_pca *pca, int64_t first, int64_t count,
                                 double *weights, int64_t stride);

#endif
