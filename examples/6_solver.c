/* Step 6: use a model in a solver's time loop. The solver holds the PCs alone, and each step gets
 * their chemical sources and the temperature from one call that allocates nothing. Here there is no
 * flow: a sample of the data's cells just reacts. */
#include "example.h"

enum { N_CELLS = 1024, N_STEPS = 100 };
static const double time_step = 1e-7; /* s; the sources are stiff, and this loop is explicit */

/* Fields are stored one after another, so the row stride is 1 and the column stride N_CELLS. */
static double *new_fields(int64_t count) {
    double *fields = calloc((size_t)count * N_CELLS, sizeof *fields);
    if (!fields)
        exit(1);
    return fields;
}

static void set_initial_scores(const pcrem_model *model, const pcrem_dataset *dataset,
                               double *scores) {
    pcrem_pca *pca;
    pcrem_dataset *cells;
    check(pcrem_model_pca(model, &pca));
    check(pcrem_dataset_sample(dataset, N_CELLS, 0, &cells));
    double *states = new_fields(pcrem_pca_variable_count(pca));
    for (int64_t k = 0; k < pcrem_pca_variable_count(pca); k++)
        check(pcrem_dataset_read(cells, pcrem_pca_variable_name(pca, k), 0, N_CELLS, PCREM_FLOAT64,
                                 states + k * N_CELLS, 1));
    check(pcrem_pca_project(pca, N_CELLS, PCREM_FLOAT64, states, 1, N_CELLS, scores, 1, N_CELLS));
    free(states);
    pcrem_dataset_destroy(&cells);
    pcrem_pca_destroy(&pca);
}

static void print_step(int step, const double *temperatures, const int32_t *flags) {
    double sum = 0;
    int n_flagged = 0;
    for (int i = 0; i < N_CELLS; i++) {
        sum += temperatures[i];
        n_flagged += flags[i] != 0;
    }
    printf("t = %4.1f us: mean T %.2f K, %d cells outside the training data\n",
           1e6 * step * time_step, sum / N_CELLS, n_flagged);
}

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 2, "DATA MODEL.npz");
    pcrem_dataset *dataset;
    pcrem_model *model;
    pcrem_workspace *workspace; /* one for each thread of the solver */
    check(pcrem_dataset_load(argv[1], options, &dataset));
    check(pcrem_model_load(argv[2], &model));
    check(pcrem_workspace_create(model, "sources,T", &workspace));

    const int64_t n_pcs = pcrem_model_pc_count(model);
    const double pressure = 101325;
    double *scores = new_fields(n_pcs), *values = new_fields(n_pcs + 1);
    int32_t flags[N_CELLS];
    set_initial_scores(model, dataset, scores);
    for (int step = 0; step <= N_STEPS; step++) {
        check(pcrem_workspace_evaluate(workspace, N_CELLS, PCREM_FLOAT64, scores, 1, N_CELLS,
                                       &pressure, 0, values, 1, N_CELLS, NULL, flags));
        if (step % 25 == 0)
            print_step(step, values + n_pcs * N_CELLS, flags);
        for (int64_t i = 0; i < n_pcs * N_CELLS; i++)
            scores[i] += time_step * values[i];
    }

    free(values);
    free(scores);
    pcrem_workspace_destroy(&workspace);
    pcrem_model_destroy(&model);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
