/* The sweep of the species-selection paper: n-heptane in air at 20 atm, 80 ignitions and 320
 * stirred reactors. The paper's 1.2 million rows are rows_per_case=3000. */
#include "example.h"

static const char *const paper[][2] = {
    {"fuel", "C7H16"},        {"phi", "0.5,0.8,1,1.2,1.5"},   {"temperatures", "700:850:10"},
    {"pressures", "2026500"}, {"tau", "1e-7,5e-7,1e-6,5e-6"}, {"rows_per_case", "200"},
    {"threads", "0"}};

static bool was_given(int argc, char **argv, const char *key) {
    for (int i = 4; i < argc; i++)
        if (strcmp(argv[i], key) == 0) /* read_arguments() has cut off the value */
            return true;
    return false;
}

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 3, "MECHANISM DATA.npz CASES.csv");
    for (size_t i = 0; i < sizeof paper / sizeof *paper; i++)
        if (!was_given(argc, argv, paper[i][0]))
            check(pcrem_options_set(options, paper[i][0], paper[i][1]));

    pcrem_mechanism *mechanism;
    pcrem_simulation *simulation;
    check(pcrem_mechanism_load(argv[1], options, &mechanism));
    check(pcrem_simulate(mechanism, "ignition,psr", options, &simulation));

    pcrem_table *cases;
    pcrem_dataset *dataset;
    check(pcrem_simulation_cases(simulation, &cases));
    check(pcrem_simulation_dataset(simulation, &dataset));
    check(pcrem_dataset_save(dataset, argv[2]));
    check(pcrem_table_save(cases, argv[3]));
    PRINT_TABLE(cases, "case", "T0", "phi", "tau", "status", "first_delay", "delay", "T_final",
                "message");
    printf("%" PRId64 " rows\n", pcrem_dataset_row_count(dataset));

    pcrem_dataset_destroy(&dataset);
    pcrem_table_destroy(&cases);
    pcrem_simulation_destroy(&simulation);
    pcrem_mechanism_destroy(&mechanism);
    pcrem_options_destroy(&options);
}
