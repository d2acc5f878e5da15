/* Time selections through the public interface. Prints "name value" lines of CPU seconds.
 *
 *   measure_selection DATA MECHANISM METHOD [key=value...]   per row, the least of three calls
 *   measure_selection DATA ROWS COLUMNS                      two-step PCA of the first sources,
 *                                                            repeated to that size; and one dsyrk
 */
#include "../../examples/example.h"

#include <dlfcn.h>
#include <math.h>
#include <time.h>

static double seconds_to_select(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                                const char *method, const pcrem_options *options) {
    double least = INFINITY;
    for (int run = 0; run < 3; run++) {
        pcrem_selection *selection;
        const clock_t start = clock();
        check(pcrem_select(dataset, mechanism, method, options, &selection));
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
        pcrem_selection_destroy(&selection);
    }
    return least;
}

static double *allocate(int64_t count) {
    double *values = calloc((size_t)count, sizeof *values);
    if (!values) {
        fputs("out of memory\n", stderr);
        exit(1);
    }
    return values;
}

/* That of the BLAS which the library has loaded. */
static double seconds_of_dsyrk(const double *values, int n_rows, int n_columns) {
    enum { COLUMN_MAJOR = 102, TRANSPOSED = 112, UPPER = 121 };
    void (*dsyrk)(int, int, int, int, int, double, const double *, int, double, double *, int);
    *(void **)&dsyrk = dlsym(RTLD_DEFAULT, "cblas_dsyrk");
    double *products = allocate((int64_t)n_columns * n_columns), least = INFINITY;
    for (int run = 0; run < 3; run++) {
        const clock_t start = clock();
        dsyrk(COLUMN_MAJOR, UPPER, TRANSPOSED, n_columns, n_rows, 1, values, n_rows, 0, products,
              n_columns);
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    free(products);
    return least;
}

static void time_two_steps(const pcrem_dataset *sample, int n_rows, int n_columns) {
    const int64_t period = pcrem_dataset_row_count(sample);
    double *values = allocate((int64_t)n_rows * n_columns);
    pcrem_dataset *sources;
    check(pcrem_dataset_create(&sources));
    for (int64_t k = 0; pcrem_dataset_column_count(sources) < n_columns; k++) {
        const char *name = pcrem_dataset_column_name(sample, k);
        if (name && (strncmp(name, "S_", 2) != 0 || strcmp(name, "S_T") == 0))
            continue;
        double *column = values + pcrem_dataset_column_count(sources) * n_rows;
        check(pcrem_dataset_read(sample, name, 0, period, PCREM_FLOAT64, column, 1));
        for (int64_t row = period; row < n_rows; row++)
            column[row] = column[row - period];
        check(pcrem_dataset_borrow(sources, name, n_rows, PCREM_FLOAT64, column, 1, nullptr,
                                   nullptr));
    }
    printf("sweep %.6g\n", seconds_to_select(sources, nullptr, "two-step-pca", nullptr));
    printf("dsyrk %.6g\n", seconds_of_dsyrk(values, n_rows, n_columns));
    pcrem_dataset_destroy(&sources);
    free(values);
}

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 3, "DATA MECHANISM METHOD");
    pcrem_dataset *dataset;
    pcrem_mechanism *mechanism = nullptr;
    check(pcrem_dataset_load(argv[1], options, &dataset));
    const int n_columns = (int)strtol(argv[3], nullptr, 10);
    if (n_columns > 0) {
        time_two_steps(dataset, (int)strtol(argv[2], nullptr, 10), n_columns);
    } else {
        check(pcrem_mechanism_load(argv[2], options, &mechanism));
        printf("row %.6g\n", seconds_to_select(dataset, mechanism, argv[3], options) /
                                 (double)pcrem_dataset_row_count(dataset));
    }
    pcrem_mechanism_destroy(&mechanism);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
