/* A solver's program, valid as C99 and as C++, that prints the temperature where every PC is zero:
 * solve MODEL.npz */
#include <pcrem/pcrem.h>

#include <stdio.h>

int main(int argc, char **argv) {
    const double score = 0, pressure = 101325;
    double temperature = 0;
    pcrem_model *model = NULL;
    pcrem_workspace *workspace = NULL;
    const int failed = argc != 2 || pcrem_model_load(argv[1], &model) ||
                       pcrem_workspace_create(model, "T", &workspace) ||
                       pcrem_workspace_evaluate(workspace, 1, PCREM_FLOAT64, &score, 0, 0,
                                                &pressure, 0, &temperature, 1, 1, NULL, NULL);
    if (failed)
        fprintf(stderr, "solve: %s\n", pcrem_last_error());
    else
        printf("%.0f\n", temperature);
    pcrem_workspace_destroy(&workspace);
    pcrem_model_destroy(&model);
    return failed;
}
