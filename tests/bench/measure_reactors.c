/* Time reactors through the public interface. Prints "name value" lines.
 *
 *   measure_reactors MECHANISM REACTORS [key=value...]   CPU seconds, with setting up, at the best
 * of three if they are short; then the results
 */
#include "../../examples/example.h"

#include <math.h>
#include <time.h>

static double cpu_seconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static void print_column(const pcrem_table *cases, const char *name) {
    for (int64_t row = 0; row < pcrem_table_row_count(cases); row++)
        printf("%s_%" PRId64 " %.12g\n", name, row,
               pcrem_table_number(cases, row, pcrem_table_find_column(cases, name)));
}

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 2, "MECHANISM REACTORS");
    pcrem_mechanism *mechanism;
    check(pcrem_mechanism_load(argv[1], options, &mechanism));
    pcrem_simulation *simulation = nullptr;
    double least = INFINITY;
    for (int run = 0; run < 3 && (run == 0 || least < 2); run++) {
        pcrem_simulation_destroy(&simulation);
        const double start = cpu_seconds();
        check(pcrem_simulate(mechanism, argv[2], options, &simulation));
        least = fmin(least, cpu_seconds() - start);
    }
    pcrem_table *cases;
    check(pcrem_simulation_cases(simulation, &cases));
    printf("seconds %.6g\n", least);
    print_column(cases, "first_delay");
    print_column(cases, "delay");
    print_column(cases, "T_final");
    print_column(cases, "steps");
    pcrem_table_destroy(&cases);
    pcrem_simulation_destroy(&simulation);
    pcrem_mechanism_destroy(&mechanism);
    pcrem_options_destroy(&options);
}
