/* Ignition delays from a saved hybrid model, which needs no other file. Give the conditions as in
 * temperatures=690:750:5. */
#include "example.h"

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 1, "HYBRID.npz");
    pcrem_hybrid *hybrid;
    pcrem_ignition *ignition;
    pcrem_table *cases;
    check(pcrem_hybrid_load(argv[1], &hybrid));
    check(pcrem_hybrid_ignite(hybrid, nullptr, options, &ignition));
    check(pcrem_ignition_cases(ignition, &cases));
    PRINT_TABLE(cases, "T0", "p", "phi", "first_delay", "delay", "T_final");

    pcrem_table_destroy(&cases);
    pcrem_ignition_destroy(&ignition);
    pcrem_hybrid_destroy(&hybrid);
    pcrem_options_destroy(&options);
}
