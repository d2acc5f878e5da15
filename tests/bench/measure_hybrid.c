/* Time a hybrid model through the public interface. Prints "name value" lines.
 *
 *   measure_hybrid MODEL [key=value...]   CPU seconds of the sweep, at the best of 30; then the
 *                                         results
 */
#include "../../examples/example.h"

#include <math.h>
#include <time.h>

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 1, "MODEL");
    pcrem_hybrid *hybrid;
    check(pcrem_hybrid_load(argv[1], &hybrid));
    pcrem_ignition *ignition = nullptr;
    double least = INFINITY;
    for (int run = 0; run < 30; run++) {
        pcrem_ignition_destroy(&ignition);
        const clock_t start = clock();
        check(pcrem_hybrid_ignite(hybrid, nullptr, options, &ignition));
        least = fmin(least, (double)(clock() - start) / CLOCKS_PER_SEC);
    }
    pcrem_table *cases;
    check(pcrem_ignition_cases(ignition, &cases));
    printf("seconds %.6g\n", least);
    for (int64_t k = 0; k < pcrem_table_column_count(cases); k++)
        for (int64_t row = 0; row < pcrem_table_row_count(cases); row++)
            if (!pcrem_table_column_is_text(cases, k))
                printf("%s_%" PRId64 " %.12g\n", pcrem_table_column_name(cases, k), row,
                       pcrem_table_number(cases, row, k));
    pcrem_table_destroy(&cases);
    pcrem_ignition_destroy(&ignition);
    pcrem_hybrid_destroy(&hybrid);
    pcrem_options_destroy(&options);
}
