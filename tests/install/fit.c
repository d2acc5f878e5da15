/* A user's program that needs LAPACK: fit DATA MODEL.npz */
#include <pcrem/pcrem.h>

#include <stdio.h>

int main(int argc, char **argv) {
    pcrem_options *options = NULL;
    pcrem_dataset *dataset = NULL;
    pcrem_pca *pca = NULL;
    pcrem_ensemble *ensemble = NULL;
    pcrem_model *model = NULL;
    const int failed =
        argc != 3 || pcrem_options_create(&options) || pcrem_options_set(options, "steps", "50") ||
        pcrem_dataset_load(argv[1], options, &dataset) || pcrem_pca_fit(dataset, options, &pca) ||
        pcrem_ensemble_train(dataset, pca, options, &ensemble) ||
        pcrem_model_create(ensemble, &model) || pcrem_model_save(model, argv[2]);
    if (failed)
        fprintf(stderr, "fit: %s\n", pcrem_last_error());
    pcrem_model_destroy(&model);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
    return failed;
}
