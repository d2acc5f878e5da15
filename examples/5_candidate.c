/* Step 5: keep the 15 most important species, see which reactions of MM-17 they close, and refit a
 * model that takes only them and retrieves the other two. */
#include "example.h"

static void print_reactions(const pcrem_candidate *candidate) {
    pcrem_topology *topology;
    pcrem_table *reactions;
    check(pcrem_topology_load("mm17", &topology));
    check(pcrem_topology_classify(topology, candidate, &reactions));
    printf("Reactions of %s\n", pcrem_candidate_name(candidate));
    PRINT_TABLE(reactions, "label", "closure", "needs", "equation");
    pcrem_table_destroy(&reactions);
    pcrem_topology_destroy(&topology);
}

static pcrem_candidate *choose(const char *model_path, const pcrem_dataset *dataset,
                               const pcrem_options *options) {
    pcrem_model *model;
    pcrem_ensemble *ensemble;
    pcrem_sensitivity *sensitivity;
    pcrem_candidate *candidate;
    check(pcrem_model_load(model_path, &model));
    check(pcrem_model_ensemble(model, &ensemble));
    pcrem_model_destroy(&model); /* handles may be dropped in any order */
    check(pcrem_sensitivity_compute(ensemble, dataset, options, &sensitivity));
    pcrem_ensemble_destroy(&ensemble);
    check(pcrem_candidate_by_count(sensitivity, 15, options, &candidate));
    pcrem_sensitivity_destroy(&sensitivity);
    return candidate;
}

int main(int argc, char **argv) {
    pcrem_options *options = read_arguments(argc, argv, 3, "DATA MODEL.npz OUT.npz");
    pcrem_dataset *dataset;
    check(pcrem_dataset_load(argv[1], options, &dataset));
    pcrem_candidate *candidate = choose(argv[2], dataset, options);
    print_reactions(candidate);

    pcrem_ensemble *refitted;
    pcrem_model *reduced;
    check(pcrem_candidate_refit(candidate, dataset, options, &refitted));
    check(pcrem_model_create(refitted, &reduced));
    check(pcrem_model_save(reduced, argv[3]));

    pcrem_model_destroy(&reduced);
    pcrem_ensemble_destroy(&refitted);
    pcrem_candidate_destroy(&candidate);
    pcrem_dataset_destroy(&dataset);
    pcrem_options_destroy(&options);
}
