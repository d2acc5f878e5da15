/* Reduce a flame inside a parallel solver, from the arrays that each rank owns. A recorded run
 * stands in for the solver, and each rank reads only its own cells of it.
 *
 *   mpirun -n 4 in_situ examples/data/poolfire.npz result pcs=10
 */
#include "example.h"
#include "pcrem_mpi.h"

enum { MESH_CELLS = 22500 };

/* One rank's part of the solver. Its arrays hold a field after another. */
typedef struct {
    pcrem_dataset *recording;
    int64_t first_cell, n_cells, n_fields;
    double *fields;
} subdomain;

static int rank, n_ranks;

static const char *field_name(const subdomain *solver, int64_t field) {
    return pcrem_dataset_column_name(solver->recording, field);
}

static pcrem_status advance(const subdomain *solver, int64_t step) {
    pcrem_status status = PCREM_OK;
    for (int64_t k = 0; k < solver->n_fields && status == PCREM_OK; k++)
        status = pcrem_dataset_read(solver->recording, field_name(solver, k),
                                    step * MESH_CELLS + solver->first_cell, solver->n_cells,
                                    PCREM_FLOAT64, solver->fields + k * solver->n_cells, 1);
    return status;
}

/* Run the solver, keeping each step's cells. No rank talks to another here. */
static pcrem_status simulate(subdomain *solver, pcrem_dataset **history) {
    pcrem_dataset *present = nullptr;
    pcrem_status status = pcrem_dataset_create(&present);
    for (int64_t k = 0; k < solver->n_fields && status == PCREM_OK; k++)
        status =
            pcrem_dataset_borrow(present, field_name(solver, k), solver->n_cells, PCREM_FLOAT64,
                                 solver->fields + k * solver->n_cells, 1, nullptr, nullptr);
    if (status == PCREM_OK)
        status = pcrem_dataset_create(history);
    const int64_t n_steps = pcrem_dataset_row_count(solver->recording) / MESH_CELLS;
    for (int64_t step = 0; step < n_steps && status == PCREM_OK; step++) {
        status = advance(solver, step);
        if (status == PCREM_OK)
            status = pcrem_dataset_append(*history, present);
    }
    pcrem_dataset_destroy(&present);
    return status;
}

/* For a status that all ranks have, so that they stop together and say why once. */
static void check_all(pcrem_status status) {
    if (status == PCREM_OK)
        return;
    if (rank == 0)
        fprintf(stderr, "%s\n", pcrem_last_error());
    MPI_Finalize();
    exit(1);
}

int main(int argc, char **argv) {
    int threading;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &n_ranks);
    pcrem_options *options = read_arguments(argc, argv, 2, "RECORDING OUT_DIRECTORY");
    check_all(pcrem_mpi_attach(options, MPI_COMM_WORLD));

    /* A local call can fail on one rank alone, so the ranks agree on how it went. */
    subdomain solver = {.first_cell = (int64_t)MESH_CELLS * rank / n_ranks};
    check(pcrem_options_set(options, "memory", "0"));
    check_all(
        pcrem_collective_agree(options, pcrem_dataset_load(argv[1], options, &solver.recording)));
    solver.n_cells = (int64_t)MESH_CELLS * (rank + 1) / n_ranks - solver.first_cell;
    solver.n_fields = pcrem_dataset_column_count(solver.recording);
    solver.fields = calloc((size_t)(solver.n_fields * solver.n_cells) + 1, sizeof(double));
    pcrem_dataset *history = nullptr;
    check_all(pcrem_collective_agree(options, simulate(&solver, &history)));

    /* Every rank gets the same models, ready for pcrem_workspace_create(), and one writes them. */
    pcrem_reduction *reduction;
    check_all(pcrem_reduce(history, options, &reduction));
    check_all(pcrem_collective_agree(options, rank == 0 ? pcrem_reduction_save(reduction, argv[2])
                                                        : PCREM_OK));
    if (rank == 0)
        printf("Reduced on %d ranks; see %s/report.html\n", n_ranks, argv[2]);

    pcrem_reduction_destroy(&reduction);
    pcrem_dataset_destroy(&history);
    pcrem_dataset_destroy(&solver.recording);
    pcrem_options_destroy(&options);
    free(solver.fields);
    MPI_Finalize();
}
