/* measure_foam CASE MESH: the least time to load a case and read every field's values into an
 * array, and their sum. With MESH 1 it finds the cell centres too. */
#include "pcrem/pcrem.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { N_REPEATS = 5 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void check(pcrem_status status) {
    if (status != PCREM_OK) {
        fprintf(stderr, "%s\n", pcrem_last_error());
        exit(1);
    }
}

/* The sum is of each column's last value, which is enough to see that the peers agree. */
static double read_case(const char *path, int with_mesh) {
    pcrem_dataset *data = nullptr;
    check(pcrem_dataset_load(path, nullptr, &data));
    const int64_t n_rows = pcrem_dataset_row_count(data);
    double *values = malloc((size_t)n_rows * sizeof *values), sum = 0;
    if (!values)
        exit(1);
    for (int64_t k = 0; k < pcrem_dataset_column_count(data); k++) {
        const char *name = pcrem_dataset_column_name(data, k);
        if (!name[1] && strchr(with_mesh ? "t" : "txyz", name[0]))
            continue;
        check(pcrem_dataset_read(data, name, 0, n_rows, PCREM_FLOAT64, values, 1));
        sum += values[n_rows - 1];
    }
    free(values);
    pcrem_dataset_destroy(&data);
    return sum;
}

int main(int argc, char **argv) {
    if (argc != 3) {
        fputs("usage: measure_foam CASE MESH\n", stderr);
        return 2;
    }
    double best = INFINITY, sum = 0;
    for (int repeat = 0; repeat < N_REPEATS; repeat++) {
        const double start = now();
        sum = read_case(argv[1], argv[2][0] == '1');
        best = fmin(best, now() - start);
    }
    printf("seconds %.6g\nsum %.17g\n", best, sum);
    return 0;
}
