/* A reduction on threads that stand in for ranks, each with an equal share of the rows. Prints
 * "name value" lines: what one rank sends, the CPU time outside the exchanges, and the errors.
 *
 *   measure_streaming DATA RANKS [key=value...]
 */
#include "../../examples/example.h"
#include "../support/ranks.h"

static pcrem_status reduce(test_rank *self) {
    return pcrem_reduce(self->data, self->options, (pcrem_reduction **)&self->result);
}

static void print_costs(const test_rank *ranks, int64_t size) {
    double busiest = 0, total = 0;
    for (int64_t r = 0; r < size; r++) {
        busiest = fmax(busiest, ranks[r].cpu_seconds);
        total += ranks[r].cpu_seconds;
    }
    printf("messages %" PRId64 "\nbytes %" PRId64 "\nbusiest_seconds %g\ntotal_seconds %g\n",
           ranks->n_messages, ranks->n_values * (int64_t)sizeof(double), busiest, total);
}

static void print_errors(const pcrem_reduction *reduction) {
    pcrem_table *accuracy;
    check(pcrem_reduction_table(reduction, "accuracy", &accuracy));
    const int64_t column = pcrem_table_find_column(accuracy, "median_hot_l1");
    for (int64_t row = 0; row < pcrem_table_row_count(accuracy); row++)
        printf("%s %g\n", pcrem_table_text(accuracy, row, 0),
               pcrem_table_number(accuracy, row, column));
    pcrem_table_destroy(&accuracy);
}

int main(int argc, char **argv) {
    const int64_t size = argc > 2 ? strtoll(argv[2], nullptr, 10) : 0;
    if (size < 1 || size > MOST_TEST_RANKS) {
        fprintf(stderr, "usage: %s DATA RANKS [key=value ...], with 1 to %d ranks\n", argv[0],
                MOST_TEST_RANKS);
        return 2;
    }
    pcrem_dataset *data;
    check(pcrem_dataset_load(argv[1], nullptr, &data));
    const int64_t n_rows = pcrem_dataset_row_count(data);
    static test_rank ranks[MOST_TEST_RANKS];
    for (int64_t r = 0; r < size; r++) {
        const int64_t first = n_rows * r / size;
        check(pcrem_dataset_slice(data, first, n_rows * (r + 1) / size - first, &ranks[r].data));
        check(pcrem_options_create(&ranks[r].options));
    }
    for (int i = 3; i < argc; i++) {
        const char *key = strsep(&argv[i], "=");
        for (int64_t r = 0; r < size; r++)
            check(pcrem_options_set(ranks[r].options, key, argv[i]));
    }
    run_ranks(ranks, size, reduce);
    if (ranks->status != PCREM_OK) {
        fprintf(stderr, "%s\n", ranks->message);
        return 1;
    }
    print_costs(ranks, size);
    print_errors(ranks->result);
    for (test_rank *one = ranks; one < ranks + size; one++) {
        pcrem_reduction_destroy((pcrem_reduction **)&one->result);
        pcrem_options_destroy(&one->options);
        pcrem_dataset_destroy(&one->data);
    }
    pcrem_dataset_destroy(&data);
}
