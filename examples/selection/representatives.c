/* Choose a few species by two methods, compare them, and fit a basis to the second one's choice. */
#include "example.h"

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 3, "DATA MECHANISM OUT_DIR");
    pcrem_dataset *dataset;
    pcrem_mechanism *mechanism;
    pcrem_selection *selection;
    check(pcrem_dataset_load(argv[1], options, &dataset));
    check(pcrem_mechanism_load(argv[2], options, &mechanism));
    check(pcrem_options_set(options, "count", "6"));
    check(pcrem_select(dataset, mechanism, "two-step-pca,drgep", options, &selection));
    check(pcrem_selection_save(selection, argv[3]));

    pcrem_table *rows;
    check(pcrem_selection_table(selection, "selection", &rows));
    PRINT_TABLE(rows, "method", "reduction", "species");

    pcrem_pca *pca;
    check(pcrem_options_set(options, "variables", pcrem_selection_variables(selection, 1)));
    check(pcrem_pca_fit(dataset, options, &pca));
    printf("%s need %" PRId64 " PCs\n", pcrem_selection_variables(selection, 1),
           pcrem_pca_pc_count(pca));

    pcrem_pca_destroy(&pca);
    pcrem_table_destroy(&rows);
    pcrem_selection_destroy(&selection);
    pcrem_mechanism_destroy(&mechanism);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
