/* Step 2: see how many principal components the state needs. */
#include "example.h"

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 1, "DATA");
    pcrem_dataset *dataset;
    pcrem_pca *pca;
    check(pcrem_dataset_load(argv[1], options, &dataset));
    check(pcrem_pca_fit(dataset, options, &pca));

    pcrem_table *variance;
    check(pcrem_pca_variance(pca, &variance));
    PRINT_TABLE(variance, "pc", "eigenvalue", "cumulative");
    printf("Kept %" PRId64 " PCs of %" PRId64 " variables\n", pcrem_pca_pc_count(pca),
           pcrem_pca_variable_count(pca));

    pcrem_table_destroy(&variance);
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
