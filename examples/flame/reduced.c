/* The flame with PCs alone: Eq. 6 of the PCREM paper, with the model's sources and diffusion. */
#include "flame.h"

/* The basis is of Z and the species. T is retrieved, since its equation has further terms. */
pcrem_model *fit_model(const gas *mixture, const pcrem_dataset *training, pcrem_options *options) {
    char *variables = nullptr;
    size_t size;
    FILE *names = open_memstream(&variables, &size);
    for (int64_t k = 0; names && k < mixture->at_T; k++)
        fprintf(names, "%s,", column_name(mixture, k));
    if (!names || fclose(names) != 0)
        stop("out of memory");
    check(pcrem_options_set(options, "variables", variables));
    check(pcrem_options_set(options, "retrieve", "T"));
    check(pcrem_options_set(options, "extra", "rho"));
    free(variables);

    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    pcrem_model *model;
    check(pcrem_pca_fit(training, options, &pca));
    check(pcrem_ensemble_train(training, pca, options, &ensemble));
    check(pcrem_model_create(ensemble, &model));
    pcrem_ensemble_destroy(&ensemble);
    pcrem_pca_destroy(&pca);
    return model;
}

double *run_reduced(const gas *mixture, const pcrem_model *model, const flow *stream,
                    int steps_per_frame, const double *start, int *n_flagged) {
    pcrem_pca *pca;
    pcrem_workspace *closure, *state;
    check(pcrem_model_pca(model, &pca));
    check(pcrem_workspace_create(model, "sources,rho,D", &closure));
    check(pcrem_workspace_create(model, "state", &state));

    const int64_t n_pcs = pcrem_model_pc_count(model), width = n_pcs + 2;
    double *scores = new_array(N_CELLS * width), *terms = new_array(N_CELLS * width);
    double *history = new_array(mixture->width * N_CELLS * N_FRAMES);
    check(
        pcrem_pca_project(pca, N_CELLS, PCREM_FLOAT64, start, mixture->width, 1, scores, width, 1));

    const double step = time_step(stream, steps_per_frame);
    for (int frame = 0; frame < N_FRAMES; frame++) {
        for (int n = frame * steps_per_frame; n < (frame + 1) * steps_per_frame; n++) {
            check(pcrem_workspace_evaluate(closure, N_CELLS, PCREM_FLOAT64, scores, width, 1,
                                           nullptr, 0, terms, width, 1, nullptr, nullptr));
            double mixing[N_CELLS];
            for (int i = 0; i < N_CELLS; i++) {
                const double rho = terms[i * width + n_pcs], D = terms[i * width + n_pcs + 1];
                mixing[i] = rho * rho * D;
            }
            transport(stream, n * step, step, mixing, n_pcs, width, scores, terms);
        }
        /* Species and T are needed only for output. */
        int32_t flags[N_CELLS];
        check(pcrem_workspace_evaluate(state, N_CELLS, PCREM_FLOAT64, scores, width, 1, nullptr, 0,
                                       history + mixture->width * N_CELLS * frame, mixture->width,
                                       1, nullptr, flags));
        for (int i = 0; i < N_CELLS; i++)
            *n_flagged += flags[i] != 0;
    }

    free(scores);
    free(terms);
    pcrem_workspace_destroy(&closure);
    pcrem_workspace_destroy(&state);
    pcrem_pca_destroy(&pca);
    return history;
}
