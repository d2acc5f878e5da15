/* Step 4: rank the variables by how strongly a model's targets respond to them. */
#include "example.h"

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 2, "DATA MODEL.npz");
    pcrem_dataset *dataset;
    pcrem_model *model;
    pcrem_ensemble *ensemble;
    check(pcrem_dataset_load(argv[1], options, &dataset));
    check(pcrem_model_load(argv[2], &model));
    check(pcrem_model_ensemble(model, &ensemble));

    pcrem_sensitivity *sensitivity;
    pcrem_table *ranking;
    check(pcrem_sensitivity_compute(ensemble, dataset, options, &sensitivity));
    check(pcrem_sensitivity_ranking(sensitivity, &ranking));
    PRINT_TABLE(ranking, "variable", "importance", "cumulative");

    pcrem_table_destroy(&ranking);
    pcrem_sensitivity_destroy(&sensitivity);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_model_destroy(&model);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
