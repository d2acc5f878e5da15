/* Reduce DIRECTORY/share<rank>.npz with the other ranks. Each saves what it ends with into
 * DIRECTORY/rank<rank>, or its failure into DIRECTORY/rank<rank>.error. The rank that the variable
 * CANCELLING_RANK names stops half way. */
#include "example.h"
#include "mpi/pcrem_mpi.h"

static int cancel_half_way(void *, const char *, double fraction) { return fraction > 0.5; }

int main(int argc, char **argv) {
    MPI_Init(&argc, &argv);
    /* Numbered backwards, so that nothing can be relying on the world's own ranks. */
    MPI_Comm backwards;
    int rank;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_split(MPI_COMM_WORLD, 0, -rank, &backwards);
    MPI_Comm_rank(backwards, &rank);
    pcrem_options *options = read_arguments(argc, argv, 1, "DIRECTORY");
    check(pcrem_mpi_attach(options, backwards));

    char path[4096];
    pcrem_dataset *share;
    pcrem_reduction *reduction = nullptr;
    snprintf(path, sizeof path, "%s/share%d.npz", argv[1], rank);
    pcrem_status status =
        pcrem_collective_agree(options, pcrem_dataset_load(path, options, &share));
    const char *cancelling = getenv("CANCELLING_RANK");
    if (cancelling && strtol(cancelling, nullptr, 10) == rank)
        check(pcrem_options_set_progress(options, cancel_half_way, nullptr));
    if (status == PCREM_OK)
        status = pcrem_reduce(share, options, &reduction);
    MPI_Comm_free(&backwards);
    MPI_Finalize();

    snprintf(path, sizeof path, status == PCREM_OK ? "%s/rank%d" : "%s/rank%d.error", argv[1],
             rank);
    FILE *error = status == PCREM_OK ? nullptr : fopen(path, "w");
    if (error) {
        fputs(pcrem_last_error(), error);
        fclose(error);
    } else {
        check(pcrem_reduction_save(reduction, path));
    }
    pcrem_reduction_destroy(&reduction);
    pcrem_dataset_destroy(&share);
    pcrem_options_destroy(&options);
}
