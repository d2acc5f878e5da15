/* Step 3: train the networks, measure their errors on held-out rows, and save the model. */
#include "example.h"

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 2, "DATA MODEL.npz");
    pcrem_dataset *dataset;
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    check(pcrem_dataset_load(argv[1], options, &dataset));
    check(pcrem_pca_fit(dataset, options, &pca));
    check(pcrem_ensemble_train(dataset, pca, options, &ensemble));

    pcrem_table *metrics;
    check(pcrem_ensemble_score(ensemble, dataset, PCREM_ROWS_HELD_OUT, options, &metrics));
    PRINT_TABLE(metrics, "target", "units", "subset", "rmse", "r2", "relative_l1");

    pcrem_model *model;
    check(pcrem_model_create(ensemble, &model));
    check(pcrem_model_save(model, argv[2]));

    pcrem_model_destroy(&model);
    pcrem_table_destroy(&metrics);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
