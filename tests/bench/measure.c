/* The library's side of the benchmarks, through the public interface. Prints "name value" lines.
 *
 *   measure train DATA [key=value...]        seconds per row visited; save=FILE keeps the model
 *   measure pipeline DATA ROWS [key=value...]   each stage on data resampled to ROWS rows
 */
#include <pcrem/pcrem.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

static void check(pcrem_status status) {
    if (status != PCREM_OK) {
        fprintf(stderr, "measure: %s\n", pcrem_last_error());
        exit(1);
    }
}

static void *allocate(int64_t count, size_t size) {
    void *memory = calloc((size_t)count, size);
    if (!memory)
        exit(1);
    return memory;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void lap(const char *name, double *start) {
    printf("%s %.6g\n", name, now() - *start);
    *start = now();
}

static pcrem_options *read_settings(int count, char **settings, const char **save) {
    pcrem_options *options;
    check(pcrem_options_create(&options));
    for (int i = 0; i < count; i++) {
        const char *key = strsep(&settings[i], "=");
        if (strcmp(key, "save") == 0)
            *save = settings[i];
        else
            check(pcrem_options_set(options, key, settings[i]));
    }
    return options;
}

static pcrem_dataset *load(const char *path) {
    pcrem_dataset *dataset;
    check(pcrem_dataset_load(path, nullptr, &dataset));
    return dataset;
}

static void train(const char *path, const pcrem_options *options, const char *save) {
    pcrem_dataset *dataset = load(path);
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    pcrem_table *history;
    check(pcrem_pca_fit(dataset, options, &pca));
    const double start = now();
    check(pcrem_ensemble_train(dataset, pca, options, &ensemble));
    const double seconds = now() - start;
    check(pcrem_ensemble_history(ensemble, &history));
    const double rows = pcrem_table_number(history, pcrem_table_row_count(history) - 1,
                                           pcrem_table_find_column(history, "rows"));
    printf("seconds %.6g\nper_row %.6g\n", seconds, seconds / rows);
    if (save) {
        pcrem_model *model;
        check(pcrem_model_create(ensemble, &model));
        check(pcrem_model_save(model, save));
        pcrem_model_destroy(&model);
    }
    pcrem_table_destroy(&history);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&dataset);
}

/* Even rows of the data fill the first half and odd rows the second, so that no copy of a training
 * row is held out. */
static pcrem_dataset *resample_halves(const char *path, int64_t n_rows) {
    pcrem_dataset *original = load(path), *large;
    const int64_t n_original = pcrem_dataset_row_count(original);
    float *column = allocate(n_original, sizeof *column);
    check(pcrem_dataset_create(&large));
    for (int64_t c = 0; c < pcrem_dataset_column_count(original); c++) {
        const char *name = pcrem_dataset_column_name(original, c);
        check(pcrem_dataset_read(original, name, 0, n_original, PCREM_FLOAT32, column, 1));
        float *values = allocate(n_rows, sizeof *values);
        unsigned short state[3] = {1, 2, 3};
        for (int64_t row = 0; row < n_rows; row++)
            values[row] = column[2 * (nrand48(state) % (n_original / 2)) + (row >= n_rows / 2)];
        check(pcrem_dataset_borrow(large, name, n_rows, PCREM_FLOAT32, values, 1, free, values));
    }
    free(column);
    pcrem_dataset_destroy(&original);
    return large;
}

static void time_stability_and_refit(const pcrem_dataset *dataset, const pcrem_pca *pca,
                                     const pcrem_sensitivity *sensitivity, pcrem_options *options) {
    pcrem_candidate *candidate;
    pcrem_ensemble *ensemble;
    pcrem_sensitivity *again;
    pcrem_table *metrics;
    double start = now();
    check(pcrem_candidate_by_count(sensitivity, 15, options, &candidate));
    check(pcrem_candidate_refit(candidate, dataset, options, &ensemble));
    check(pcrem_ensemble_score(ensemble, dataset, PCREM_ROWS_HELD_OUT, options, &metrics));
    lap("one_refit", &start);
    pcrem_ensemble_destroy(&ensemble);
    check(pcrem_options_set(options, "seed", "1"));
    check(pcrem_ensemble_train(dataset, pca, options, &ensemble));
    check(pcrem_sensitivity_compute(ensemble, dataset, options, &again));
    lap("one_stability_run", &start);
    pcrem_table_destroy(&metrics);
    pcrem_sensitivity_destroy(&again);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_candidate_destroy(&candidate);
}

static void pipeline(const char *path, int64_t n_rows, pcrem_options *options, const char *save) {
    pcrem_dataset *dataset = resample_halves(path, n_rows);
    check(pcrem_options_set(options, "split", "order"));
    check(pcrem_options_set(options, "test_share", "0.5"));
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    pcrem_sensitivity *sensitivity;
    pcrem_table *metrics, *ranking;
    double start = now();
    check(pcrem_pca_fit(dataset, options, &pca));
    lap("pca", &start);
    check(pcrem_ensemble_train(dataset, pca, options, &ensemble));
    lap("training", &start);
    check(pcrem_ensemble_score(ensemble, dataset, PCREM_ROWS_HELD_OUT, options, &metrics));
    lap("metrics", &start);
    check(pcrem_sensitivity_compute(ensemble, dataset, options, &sensitivity));
    check(pcrem_sensitivity_ranking(sensitivity, &ranking));
    lap("ranking", &start);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    const double data_size = 4 * (double)n_rows * (double)pcrem_dataset_column_count(dataset);
    printf("memory_over_data %.4g\n", 1024 * (double)usage.ru_maxrss / data_size);
    if (save)
        check(pcrem_table_save(metrics, save));
    time_stability_and_refit(dataset, pca, sensitivity, options);
    pcrem_table_destroy(&ranking);
    pcrem_table_destroy(&metrics);
    pcrem_sensitivity_destroy(&sensitivity);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&dataset);
}

int main(int argc, char **argv) {
    const char *save = nullptr;
    pcrem_options *options = nullptr;
    if (argc >= 3 && strcmp(argv[1], "train") == 0) {
        options = read_settings(argc - 3, argv + 3, &save);
        train(argv[2], options, save);
    } else if (argc >= 4 && strcmp(argv[1], "pipeline") == 0) {
        options = read_settings(argc - 4, argv + 4, &save);
        pipeline(argv[2], strtoll(argv[3], nullptr, 10), options, save);
    } else {
        fprintf(stderr, "usage: measure train|pipeline ...\n");
        return 2;
    }
    pcrem_options_destroy(&options);
    return 0;
}
