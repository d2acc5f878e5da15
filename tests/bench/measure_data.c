/* Time the loading of a table: measure_data PATH THREADS. Prints the best of three runs. */
#include <pcrem/pcrem.h>

#include <math.h>
#include <stdio.h>
#include <time.h>

static double seconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

int main(int n_arguments, char **arguments) {
    if (n_arguments != 3)
        return 2;
    pcrem_options *options = nullptr;
    pcrem_status status = pcrem_options_create(&options);
    if (status == PCREM_OK)
        status = pcrem_options_set(options, "threads", arguments[2]);
    double wall = INFINITY, cpu = INFINITY;
    int64_t n_rows = 0;
    for (int run = 0; run < 3 && status == PCREM_OK; run++) {
        const double start = seconds(CLOCK_MONOTONIC), used = seconds(CLOCK_PROCESS_CPUTIME_ID);
        pcrem_dataset *data = nullptr;
        status = pcrem_dataset_load(arguments[1], options, &data);
        wall = fmin(wall, seconds(CLOCK_MONOTONIC) - start);
        cpu = fmin(cpu, seconds(CLOCK_PROCESS_CPUTIME_ID) - used);
        n_rows = data ? pcrem_dataset_row_count(data) : 0;
        pcrem_dataset_destroy(&data);
    }
    pcrem_options_destroy(&options);
    if (status != PCREM_OK) {
        fprintf(stderr, "%s\n", pcrem_last_error());
        return 1;
    }
    printf("wall %g\ncpu %g\nrows %lld\n", wall, cpu, (long long)n_rows);
    return 0;
}
