/* Step 6: use a model in a solver's time loop. Hot gas diffuses into air along a line. The solver
 * holds the PCs alone, and gets D and T each step from one call that allocates nothing.
 *
 * Adding "sources" to the outputs gives the PCs' chemical sources too. They are left out here,
 * since only a model trained to be integrated stays within its data; flame/ shows one. */
#include "example.h"

enum { N_CELLS = 100, N_STEPS = 2000 };
enum { DIFFUSIVITY, TEMPERATURE, N_OUTPUTS };
constexpr double spacing = 1e-4;
constexpr double time_step = 5e-6;
constexpr double pressure = 101325;

/* Give the first cells the scores of the data's last row that is within 50 K of a temperature. */
static void fill(const pcrem_pca *pca, const pcrem_dataset *dataset, double temperature,
                 int64_t n_cells, double *scores) {
    const int64_t n_variables = pcrem_pca_variable_count(pca);
    double *state = calloc((size_t)n_variables, sizeof *state);
    pcrem_dataset *rows;
    check(pcrem_dataset_filter(dataset, "T", temperature - 50, temperature + 50, &rows));
    for (int64_t k = 0; state && k < n_variables; k++)
        check(pcrem_dataset_read(rows, pcrem_pca_variable_name(pca, k),
                                 pcrem_dataset_row_count(rows) - 1, 1, PCREM_FLOAT64, &state[k],
                                 1));
    /* A row stride of 0 repeats the state. The scores are stored field after field. */
    check(pcrem_pca_project(pca, n_cells, PCREM_FLOAT64, state, 0, 1, scores, 1, N_CELLS));
    pcrem_dataset_destroy(&rows);
    free(state);
}

/* The solver's part: one explicit step of one field, with closed ends. */
static void diffuse(double *field, const double *diffusivity) {
    double inflow = 0;
    for (int i = 0; i < N_CELLS; i++) {
        double outflow = 0;
        if (i + 1 < N_CELLS)
            outflow = (diffusivity[i] + diffusivity[i + 1]) / 2 * (field[i] - field[i + 1]);
        field[i] += time_step / (spacing * spacing) * (inflow - outflow);
        inflow = outflow;
    }
}

static void print_step(int step, const double *temperatures, const int32_t *flags) {
    int n_flagged = 0;
    for (int i = 0; i < N_CELLS; i++)
        n_flagged += flags[i] != 0;
    printf("%4.1f ms: T =", 1e3 * step * time_step);
    for (int i = 0; i < N_CELLS; i += 11)
        printf(" %4.0f", temperatures[i]);
    printf(" K; %d cells flagged\n", n_flagged);
}

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 2, "DATA MODEL.npz");
    pcrem_dataset *dataset;
    pcrem_model *model;
    pcrem_pca *pca;
    pcrem_workspace *workspace; /* one for each thread of the solver */
    check(pcrem_dataset_load(argv[1], options, &dataset));
    check(pcrem_model_load(argv[2], &model));
    check(pcrem_model_pca(model, &pca));
    check(pcrem_workspace_create(model, "D,T", &workspace));

    const int64_t n_pcs = pcrem_model_pc_count(model);
    double *scores = calloc((size_t)n_pcs * N_CELLS, sizeof *scores);
    if (!scores)
        return 1;
    fill(pca, dataset, 300, N_CELLS, scores);
    fill(pca, dataset, 1200, N_CELLS / 2, scores);

    for (int step = 0; step <= N_STEPS; step++) {
        double values[N_OUTPUTS][N_CELLS];
        int32_t flags[N_CELLS];
        check(pcrem_workspace_evaluate(workspace, N_CELLS, PCREM_FLOAT64, scores, 1, N_CELLS,
                                       &pressure, 0, values, 1, N_CELLS, nullptr, flags));
        if (step % (N_STEPS / 4) == 0)
            print_step(step, values[TEMPERATURE], flags);
        for (int64_t pc = 0; pc < n_pcs; pc++)
            diffuse(scores + pc * N_CELLS, values[DIFFUSIVITY]);
    }

    free(scores);
    pcrem_workspace_destroy(&workspace);
    pcrem_pca_destroy(&pca);
    pcrem_model_destroy(&model);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
