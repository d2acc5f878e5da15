/* From a dataset's moments to its principal components. */
#include "pca/fit.h"

#include "core/numbers.h"
#include "dataset/roles.h"
#include "dataset/share.h"
#include "pca/damping.h"
#include "pca/scaling.h"

#include <inttypes.h>
#include <lapacke.h>
#include <math.h>

typedef struct {
    const pcrem_options *options;
    const pcrem_pca *parent; /* may be null */
    pcr_job job;
    pcr_arena arena;

    pcr_share share;
    pcr_columns columns;
    pcr_names names;
    pcr_scales scales;
    double *damping;

    int64_t n_conserved, *conserved; /* each is a PC by itself, ahead of the others */

    /* The eigenproblem leaves out the constant and the conserved columns. */
    int64_t order, n_pcs, *varying;
    double *matrix;      /* order × order: the covariance, and then an eigenvector a row */
    double *eigenvalues; /* ascending, as LAPACK gives them */
} pca_fit;

static pcrem_status check_pcs(const pca_fit *fit, int64_t available, const char *what) {
    const int64_t wanted = pcr_option_integer(fit->options, PCR_OPTION_PCS);
    if (wanted > available && !fit->parent)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "option pcs: %" PRId64 " PCs are more than the %" PRId64 " %s", wanted,
                        available, what);
    return PCREM_OK;
}

static pcrem_status choose_columns(pca_fit *fit) {
    pcr_columns *columns = &fit->columns;
    PCR_TRY(pcr_dataset_state(columns->dataset, fit->options, &fit->arena, &columns->count,
                              &columns->indices));
    const int64_t count = columns->count, n_rows = fit->share.total;
    if (count > PCR_MAX_VARIABLES)
        return PCR_FAIL(PCREM_ERR_DATA, "the state has %" PRId64 " variables; the limit is %d",
                        count, PCR_MAX_VARIABLES);
    if (n_rows <= count)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "too few rows: a PCA of %" PRId64 " variables needs at least %" PRId64
                        ", and there are %" PRId64,
                        count, count + 1, n_rows);
    PCR_TRY(check_pcs(fit, count, "variables"));
    fit->names = (pcr_names){count, PCR_TAKE(&fit->arena, const char *, count)};
    fit->damping = PCR_TAKE(&fit->arena, double, count);
    fit->varying = PCR_TAKE(&fit->arena, int64_t, count);
    fit->eigenvalues = PCR_TAKE(&fit->arena, double, count);
    PCR_TRY(pcr_arena_check(&fit->arena));
    for (int64_t k = 0; k < count; k++)
        fit->names.items[k] = pcrem_dataset_column_name(columns->dataset, columns->indices[k]);
    return PCREM_OK;
}

static pcrem_status measure_columns(pca_fit *fit) {
    PCR_TRY(pcr_find_scales(&fit->job, fit->columns, fit->options, &fit->arena, &fit->scales));
    pcr_job_cover(&fit->job, 1, 1);
    const int64_t size = fit->parent ? fit->parent->variables.count : fit->names.count;
    return pcr_find_damping(&fit->job, &fit->share, fit->columns, fit->scales.moments.columns,
                            fit->options, size > PCR_LARGEST_CHOSEN_STATE, fit->damping);
}

static pcrem_status choose_varying(pca_fit *fit) {
    for (int64_t k = 0; k < fit->names.count; k++)
        if (fit->scales.scale[k] != 0) {
            fit->scales.scale[k] *= fit->damping[k];
            fit->varying[fit->order++] = k;
        }
    if (fit->order == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "every variable of the state is constant");
    return check_pcs(fit, fit->order, "variables that vary");
}

static pcrem_status set_conserved_apart(pca_fit *fit) {
    int64_t count, *variables;
    PCR_TRY(pcr_names_resolve(&fit->arena, pcr_option_text(fit->options, PCR_OPTION_CONSERVED),
                              fit->names, "option conserved", PCREM_ERR_DATA, &count, &variables));
    fit->conserved = PCR_TAKE(&fit->arena, int64_t, count);
    PCR_TRY(pcr_arena_check(&fit->arena));
    for (int64_t k = 0; k < count; k++) {
        int64_t n_others = 0;
        for (int64_t i = 0; i < fit->order; i++)
            if (fit->varying[i] == variables[k])
                fit->conserved[fit->n_conserved++] = fit->varying[i];
            else
                fit->varying[n_others++] = fit->varying[i];
        fit->order = n_others;
    }
    return fit->order > 0 ? PCREM_OK
                          : PCR_FAIL(PCREM_ERR_DATA, "option conserved: no other variable varies");
}

/* It overwrites the products. Packing moves an entry only towards the start, so none is overwritten
 * before it is read. */
static void form_covariance(pca_fit *fit) {
    const double n = (double)fit->scales.moments.n_rows;
    fit->matrix = fit->scales.moments.products;
    for (int64_t i = 0; i < fit->order; i++)
        for (int64_t j = 0; j <= i; j++)
            fit->matrix[i * fit->order + j] =
                pcr_scaled_products(&fit->scales, fit->varying[i], fit->varying[j]) / (n - 1);
}

/* In the column-major _work form, LAPACKE neither allocates nor prints. */
static pcrem_status diagonalize(pca_fit *fit) {
    const lapack_int n = (lapack_int)fit->order;
    double work_size = 0;
    lapack_int n_integers = 0;
    LAPACKE_dsyevd_work(LAPACK_COL_MAJOR, 'V', 'U', n, fit->matrix, n, fit->eigenvalues, &work_size,
                        -1, &n_integers, -1);
    double *work = PCR_TAKE(&fit->arena, double, (int64_t)work_size);
    lapack_int *integers = PCR_TAKE(&fit->arena, lapack_int, n_integers);
    PCR_TRY(pcr_arena_check(&fit->arena));
    if (LAPACKE_dsyevd_work(LAPACK_COL_MAJOR, 'V', 'U', n, fit->matrix, n, fit->eigenvalues, work,
                            (lapack_int)work_size, integers, n_integers) != 0)
        return PCR_FAIL(PCREM_ERR_NUMERIC, "the eigenvalues of the covariance did not converge");
    return PCREM_OK;
}

static int64_t count_components(const pca_fit *fit) { return fit->n_conserved + fit->order; }

/* Largest first, after the conserved. Rounding can take one that should be zero just below it. */
static double eigenvalue(const pca_fit *fit, int64_t pc) {
    if (pc >= fit->n_conserved)
        return pcr_greater(fit->eigenvalues[count_components(fit) - 1 - pc], 0);
    const int64_t k = fit->conserved[pc];
    return pcr_scaled_products(&fit->scales, k, k) / (double)(fit->scales.moments.n_rows - 1);
}

static int64_t count_pcs(const pca_fit *fit) {
    if (pcr_option_is_set(fit->options, PCR_OPTION_PCS))
        return pcr_min(pcr_option_integer(fit->options, PCR_OPTION_PCS), count_components(fit));
    const double share = pcr_option_number(fit->options, PCR_OPTION_VARIANCE);
    double total = 0, sum = 0;
    for (int64_t pc = 0; pc < count_components(fit); pc++)
        total += eigenvalue(fit, pc);
    int64_t count = 0;
    while (count < count_components(fit) && (share == 1 || sum / total < share))
        sum += eigenvalue(fit, count++);
    return count;
}

/* The sign that makes the largest loading positive. Symmetric data gives ties, which the first
 * variable wins, so that rounding does not choose. */
static double orientation(const double *vector, int64_t count) {
    double largest = 0;
    for (int64_t i = 0; i < count; i++)
        if (fabs(vector[i]) > fabs(largest) * (1 + 1e-9))
            largest = vector[i];
    return largest < 0 ? -1 : 1;
}

static void fill_basis(const pca_fit *fit, pcrem_pca *pca) {
    for (int64_t k = 0; k < fit->names.count; k++) {
        pca->center[k] = pca->minimum[k] = pca->maximum[k] = fit->scales.moments.columns[k].mean;
        pca->scale[k] = 1;
    }
    for (int64_t i = 0; i < count_components(fit); i++) {
        const int64_t k = i < fit->order ? fit->varying[i] : fit->conserved[i - fit->order];
        pca->center[k] = fit->scales.center[k];
        pca->scale[k] = fit->scales.scale[k];
        pca->minimum[k] = fit->scales.moments.columns[k].minimum;
        pca->maximum[k] = fit->scales.moments.columns[k].maximum;
        pca->eigenvalues[i] = eigenvalue(fit, i);
    }
    for (int64_t pc = 0; pc < pcr_min(fit->n_conserved, pca->n_pcs); pc++)
        pca->loadings[fit->conserved[pc] * pca->n_pcs + pc] = 1;
    for (int64_t pc = fit->n_conserved; pc < pca->n_pcs; pc++) {
        const double *vector = fit->matrix + (count_components(fit) - 1 - pc) * fit->order;
        const double sign = orientation(vector, fit->order);
        for (int64_t i = 0; i < fit->order; i++)
            pca->loadings[fit->varying[i] * pca->n_pcs + pc] = sign * vector[i];
    }
    pcr_pca_complete(pca);
}

static pcrem_status solve(pca_fit *fit) {
    PCR_TRY(choose_varying(fit));
    PCR_TRY(set_conserved_apart(fit));
    form_covariance(fit);
    PCR_TRY(diagonalize(fit));
    fit->n_pcs = count_pcs(fit);
    return PCREM_OK;
}

static void basis_shape(void *object, pcr_parcel *parcel) {
    pca_fit *fit = object;
    PCR_PARCEL(parcel, &fit->n_conserved, 1);
    PCR_PARCEL(parcel, &fit->order, 1);
    PCR_PARCEL(parcel, &fit->n_pcs, 1);
}

void pcr_pca_contents(void *pca, pcr_parcel *parcel) {
    const pcrem_pca *basis = pca;
    double *const per_variable[] = {basis->center, basis->scale, basis->minimum, basis->maximum};
    double *const per_loading[] = {basis->loadings, basis->projection, basis->inversion};
    for (int64_t i = 0; i < PCR_COUNT(per_variable); i++)
        PCR_PARCEL(parcel, per_variable[i], basis->variables.count);
    for (int64_t i = 0; i < PCR_COUNT(per_loading); i++)
        PCR_PARCEL(parcel, per_loading[i], basis->variables.count * basis->n_pcs);
    PCR_PARCEL(parcel, basis->eigenvalues, basis->n_eigenvalues);
}

/* The leader alone solves: another LAPACK or processor could even keep another number of PCs. */
static pcrem_status run_fit(pca_fit *fit, const pcrem_dataset *dataset, pcrem_pca **pca) {
    pcr_team *team = fit->job.team;
    PCR_TRY(pcr_share_open(team, dataset, &fit->share));
    fit->columns.dataset = fit->share.rows;
    PCR_TRY(choose_columns(fit));
    PCR_TRY(measure_columns(fit));
    if (pcr_team_leads(team))
        PCR_TRY(solve(fit));
    PCR_TRY(pcr_team_broadcast(team, basis_shape, fit));
    PCR_TRY(pcr_pca_allocate(fit->names, fit->n_pcs, count_components(fit), pca));
    for (int64_t k = 0; k < fit->names.count; k++)
        (*pca)->is_minor[k] = fit->damping[k] > 1;
    if (pcr_team_leads(team))
        fill_basis(fit, *pca);
    return pcr_team_broadcast(team, pcr_pca_contents, *pca);
}

static pcrem_status fit_basis(const pcrem_dataset *dataset, const pcrem_options *options,
                              const pcrem_pca *parent, pcrem_pca **pca) {
    pca_fit fit = {.options = options, .parent = parent};
    pcrem_pca *made = nullptr;
    pcrem_status status = pcr_job_begin_together(&fit.job, options, "PCA");
    if (status == PCREM_OK)
        status = run_fit(&fit, dataset, &made);
    status = pcr_job_end_together(&fit.job, status);
    pcr_release(fit.share.rows);
    pcr_arena_free(&fit.arena);
    return PCR_DELIVER(status, made, pca);
}

pcrem_status pcrem_pca_fit(const pcrem_dataset *dataset, const pcrem_options *options,
                           pcrem_pca **pca) {
    PCR_ALL_NEED_OUTPUT(options, pca);
    PCR_ALL_NEED(options, dataset);
    return fit_basis(dataset, options, nullptr, pca);
}

pcrem_status pcr_pca_refit(const pcrem_pca *parent, const pcrem_dataset *dataset,
                           const pcrem_options *options, pcrem_pca **pca) {
    return fit_basis(dataset, options, parent, pca);
}
