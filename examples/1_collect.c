/* Step 1: collect a dataset from a solver's arrays, snapshot by snapshot.
 * A recorded run stands in for the solver. */
#include "example.h"

enum { N_CELLS = 22500 };

/* The solver's part: overwrite its fields with those of the next time step. */
static void advance(const pcrem_dataset *recording, int64_t step, float *fields) {
    for (int64_t k = 0; k < pcrem_dataset_column_count(recording); k++)
        check(pcrem_dataset_read(recording, pcrem_dataset_column_name(recording, k), step * N_CELLS,
                                 N_CELLS, PCREM_FLOAT32, fields + k * N_CELLS, 1));
}

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 2, "RECORDING OUT.npz");
    pcrem_dataset *recording, *dataset;
    check(pcrem_dataset_load(argv[1], options, &recording));
    const int64_t n_fields = pcrem_dataset_column_count(recording);
    float *fields = calloc((size_t)n_fields * N_CELLS, sizeof *fields);
    if (!fields)
        return 1;

    check(pcrem_dataset_create(&dataset));
    for (int64_t step = 0; step < pcrem_dataset_row_count(recording) / N_CELLS; step++) {
        advance(recording, step, fields);

        /* Borrowing copies nothing. Appending does, so the solver may then reuse its arrays. */
        pcrem_dataset *snapshot;
        check(pcrem_dataset_create(&snapshot));
        for (int64_t k = 0; k < n_fields; k++)
            check(pcrem_dataset_borrow(snapshot, pcrem_dataset_column_name(recording, k), N_CELLS,
                                       PCREM_FLOAT32, fields + k * N_CELLS, 1, nullptr, nullptr));
        check(pcrem_dataset_append(dataset, snapshot));
        pcrem_dataset_destroy(&snapshot);
    }
    check(pcrem_dataset_save(dataset, argv[2]));
    printf("Collected %" PRId64 " rows of %" PRId64 " columns\n", pcrem_dataset_row_count(dataset),
           n_fields);

    free(fields);
    pcrem_dataset_destroy(&dataset);
    pcrem_dataset_destroy(&recording);
    pcrem_options_destroy(&options);
}
