/* Times jobs through the C interface. ../harness.py describes them, and how they are timed. */
#include "../../../examples/example.h"

#include <math.h>
#include <time.h>

enum { OPERATION, WORD, SETTINGS, DATA, CELLS, MECHANISM, MODEL, CLOSURE, N_LINES };
constexpr double ATMOSPHERE = 101325;

static const char *word;
static pcrem_options *options;
static pcrem_dataset *data;
static pcrem_mechanism *mechanism;
static pcrem_model *model;
static pcrem_closure *closure;
static pcrem_hybrid *hybrid;
static pcrem_pca *pca;
static pcrem_ensemble *ensemble;
static pcrem_workspace *workspace;
static pcrem_kinetics *kinetics;
static pcrem_integrator *integrator;
static pcrem_closure_workspace *closure_workspace;
static pcrem_reduction *reduction;
/* A row per cell, which is the layout that costs most to convert. */
static double *cells, *values;
static int64_t n_cells, n_inputs, n_outputs;

/* Make a result and drop it. */
#define DISCARD(kind, function, ...)                                                               \
    do {                                                                                           \
        pcrem_##kind *result;                                                                      \
        check(function(__VA_ARGS__, &result));                                                     \
        pcrem_##kind##_destroy(&result);                                                           \
    } while (0)

static void summarise(pcrem_dataset *dataset) {
    DISCARD(table, pcrem_dataset_summary, dataset, options);
    pcrem_dataset_destroy(&dataset);
}

static void read_data(void) {
    pcrem_dataset *dataset;
    check(pcrem_dataset_load(word, options, &dataset));
    summarise(dataset);
}

static void fill(void) {
    pcrem_dataset *filled;
    check(pcrem_kinetics_fill(mechanism, data, options, &filled));
    summarise(filled);
}

static void write_data(void) { check(pcrem_dataset_save(data, word)); }
static void write_fields(void) { check(pcrem_dataset_save_fields(data, word, options)); }
static void read_mechanism(void) { DISCARD(mechanism, pcrem_mechanism_load, word, options); }
static void write_mechanism(void) { check(pcrem_mechanism_save(mechanism, word, nullptr)); }
static void read_model(void) { DISCARD(model, pcrem_model_load, word); }
static void write_model(void) { check(pcrem_model_save(model, word)); }
static void fit_pca(void) { DISCARD(pca, pcrem_pca_fit, data, options); }

static void train(void) {
    pcrem_pca_destroy(&pca);
    check(pcrem_pca_fit(data, options, &pca));
    DISCARD(ensemble, pcrem_ensemble_train, data, pca, options);
}

static void score(void) {
    DISCARD(table, pcrem_ensemble_score, ensemble, data, PCREM_ROWS_ALL, options);
}
static void rank(void) { DISCARD(sensitivity, pcrem_sensitivity_compute, ensemble, data, options); }
static void reduce(void) { DISCARD(reduction, pcrem_reduce, data, options); }
static void report(void) { check(pcrem_reduction_save(reduction, word)); }
static void simulate(void) { DISCARD(simulation, pcrem_simulate, mechanism, word, options); }
static void select_species(void) {
    DISCARD(selection, pcrem_select, data, mechanism, word, options);
}
static void find_skeleton(void) {
    DISCARD(skeleton, pcrem_skeleton_find, data, mechanism, options);
}
static void train_closure(void) { DISCARD(closure, pcrem_closure_train, mechanism, data, options); }
static void train_hybrid(void) { DISCARD(hybrid, pcrem_hybrid_train, data, mechanism, options); }
static void ignite(void) { DISCARD(ignition, pcrem_hybrid_ignite, hybrid, nullptr, options); }

static void project(void) {
    check(pcrem_pca_project(pca, n_cells, PCREM_FLOAT64, cells, n_inputs, 1, values,
                            pcrem_pca_pc_count(pca), 1));
}

static void evaluate(void) {
    check(pcrem_workspace_evaluate(workspace, n_cells, PCREM_FLOAT64, cells, n_inputs, 1, nullptr,
                                   0, values, n_outputs, 1, nullptr, nullptr));
}

static void jacobian(void) {
    check(pcrem_workspace_jacobian(workspace, n_cells, PCREM_FLOAT64, cells, n_inputs, 1, nullptr,
                                   0, values, n_outputs * n_inputs, n_inputs, 1));
}

static void evaluate_gas(void) {
    check(pcrem_kinetics_evaluate(kinetics, n_cells, PCREM_FLOAT64, cells, n_inputs, &ATMOSPHERE, 0,
                                  cells + 1, n_inputs, 1, values, n_outputs, 1));
}

static void advance(void) {
    const double step = strtod(word, nullptr);
    memcpy(values, cells, (size_t)(n_cells * n_inputs) * sizeof *cells);
    if (closure)
        check(pcrem_closure_advance(closure_workspace, n_cells, PCREM_FLOAT64, &step, 0, values,
                                    n_inputs, &ATMOSPHERE, 0, values + 1, n_inputs, 1, nullptr,
                                    nullptr));
    else
        check(pcrem_integrator_advance(integrator, n_cells, PCREM_FLOAT64, &step, 0, values,
                                       n_inputs, &ATMOSPHERE, 0, values + 1, n_inputs, 1, nullptr));
}

typedef void (*operation)(void);
static const struct {
    const char *name;
    operation run;
} OPERATIONS[] = {
    {"read", read_data},
    {"write", write_data},
    {"write_fields", write_fields},
    {"read_mechanism", read_mechanism},
    {"write_mechanism", write_mechanism},
    {"read_model", read_model},
    {"write_model", write_model},
    {"pca", fit_pca},
    {"train", train},
    {"score", score},
    {"rank", rank},
    {"reduce", reduce},
    {"report", report},
    {"project", project},
    {"evaluate", evaluate},
    {"jacobian", jacobian},
    {"kinetics", evaluate_gas},
    {"fill", fill},
    {"advance", advance},
    {"simulate", simulate},
    {"select", select_species},
    {"skeleton", find_skeleton},
    {"train_closure", train_closure},
    {"train_hybrid", train_hybrid},
    {"ignite", ignite},
};

static operation find_operation(const char *name) {
    for (size_t i = 0; i < sizeof OPERATIONS / sizeof *OPERATIONS; i++)
        if (strcmp(name, OPERATIONS[i].name) == 0)
            return OPERATIONS[i].run;
    fprintf(stderr, "no operation is called '%s'\n", name);
    exit(2);
}

static void reallocate(double **array, int64_t count) {
    free(*array);
    *array = calloc((size_t)count, sizeof **array);
    if (!*array)
        exit(1);
}

static void prepare_cells(const char *path, operation run) {
    pcrem_dataset *table;
    check(pcrem_dataset_load(path, nullptr, &table));
    n_cells = pcrem_dataset_row_count(table);
    n_inputs = n_outputs = pcrem_dataset_column_count(table);
    reallocate(&cells, n_cells * n_inputs);
    check(pcrem_dataset_read_rows(table, 0, n_cells, PCREM_FLOAT64, cells, n_inputs, 1));
    pcrem_dataset_destroy(&table);
    if (model) {
        check(pcrem_workspace_create(model, nullptr, &workspace));
        n_outputs = pcrem_workspace_output_count(workspace);
    } else if (closure) {
        check(pcrem_closure_workspace_create(closure, &closure_workspace));
    } else if (run == advance) {
        check(pcrem_integrator_create(mechanism, options, &integrator));
    } else {
        check(pcrem_kinetics_create(mechanism, word, &kinetics));
        n_outputs = pcrem_kinetics_output_count(kinetics);
    }
    reallocate(&values, n_cells * n_outputs * (run == jacobian ? n_inputs : 1));
}

static void prepare(char *const *job, operation run) {
    word = job[WORD];
    check(pcrem_options_create(&options));
    for (char *rest = job[SETTINGS], *setting; (setting = strsep(&rest, " ")) && *setting;) {
        const char *key = strsep(&setting, "=");
        check(pcrem_options_set(options, key, setting));
    }
    if (*job[DATA])
        check(pcrem_dataset_load(job[DATA], nullptr, &data));
    if (*job[MECHANISM])
        check(pcrem_mechanism_load(job[MECHANISM], nullptr, &mechanism));
    if (*job[CLOSURE])
        check(pcrem_closure_load(job[CLOSURE], &closure));
    if (*job[MODEL]) {
        check(pcrem_model_load(job[MODEL], &model));
        check(pcrem_model_pca(model, &pca));
        check(pcrem_model_ensemble(model, &ensemble));
    }
    if (*job[CELLS])
        prepare_cells(job[CELLS], run);
    if (run == ignite)
        check(pcrem_hybrid_load(word, &hybrid));
    if (run == report)
        check(pcrem_reduce(data, options, &reduction));
}

static void release(void) {
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
    pcrem_mechanism_destroy(&mechanism);
    pcrem_model_destroy(&model);
    pcrem_closure_destroy(&closure);
    pcrem_hybrid_destroy(&hybrid);
    pcrem_pca_destroy(&pca);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_workspace_destroy(&workspace);
    pcrem_kinetics_destroy(&kinetics);
    pcrem_integrator_destroy(&integrator);
    pcrem_closure_workspace_destroy(&closure_workspace);
    pcrem_reduction_destroy(&reduction);
}

static double seconds_of(operation run, int64_t calls) {
    const clock_t start = clock();
    for (int64_t i = 0; i < calls; i++)
        run();
    return (double)(clock() - start) / CLOCKS_PER_SEC;
}

static double best_seconds(operation run) {
    double best = INFINITY, spent = 0;
    seconds_of(run, 1);
    for (int64_t calls = 1; spent < 0.05;) {
        const double seconds = seconds_of(run, calls);
        spent += seconds;
        if (seconds < 1e-3)
            calls *= 2;
        else
            best = fmin(best, seconds / (double)calls);
    }
    return best;
}

int main(void) {
    static char lines[N_LINES][4096];
    for (;;) {
        char *job[N_LINES];
        for (int i = 0; i < N_LINES; i++) {
            job[i] = fgets(lines[i], sizeof lines[i], stdin);
            if (!job[i])
                return 0;
            job[i][strcspn(job[i], "\n")] = '\0';
        }
        const operation run = find_operation(job[OPERATION]);
        prepare(job, run);
        printf("%g\n", best_seconds(run));
        fflush(stdout);
        release();
    }
}
