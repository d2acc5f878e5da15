/* Make training flames, fit a model, and run PC transport beside detailed chemistry at strain rates
 * that it has not seen. */
#include "flame.h"

#include <errno.h>
#include <sys/stat.h>
#include <time.h>

/* Steps per frame. Sources are means over the training step, so the PCs' step must be no longer. */
enum { SETTLING_STEPS = 20, TRAINING_STEPS = 80, REDUCED_STEPS = 100, REFERENCE_STEPS = 160 };

typedef struct {
    gas gas;
    pcrem_options *options;
    pcrem_integrator *tight, *loose;
    list trained, pcs, rival_steps;
    double *flame; /* a burning one, to settle at each strain rate */
    pcrem_model *model;
} study;

/* An oscillating flame: where it starts, and what detailed chemistry makes of it. */
typedef struct {
    flow stream;
    double *start;
    run reference;
} trial;

static double cpu_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static run time_detailed(const char *name, const detailed_solver *solver, const trial *task) {
    const double before = cpu_seconds();
    double *history = run_detailed(solver, &task->stream, task->start);
    return (run){name, history, cpu_seconds() - before, solver->steps_per_frame, 0};
}

static run time_reduced(const study *self, const pcrem_model *model, const trial *task) {
    run done = {.name = "PCs", .steps_per_frame = REDUCED_STEPS};
    const double before = cpu_seconds();
    done.history =
        run_reduced(&self->gas, model, &task->stream, REDUCED_STEPS, task->start, &done.n_flagged);
    done.seconds = cpu_seconds() - before;
    return done;
}

static trial prepare_trial(const study *self, double strain, int steps_per_frame) {
    const detailed_solver coarse = {&self->gas, self->tight, SETTLING_STEPS};
    const detailed_solver fine = {&self->gas, self->tight, steps_per_frame};
    trial task = {.stream = flow_at(strain, self->gas.mixing),
                  .start = copy_profile(&self->gas, self->flame)};
    settle(&coarse, strain, 2 * FRAMES_PER_FLOW_TIME, task.start);
    settle(&fine, strain, 2, task.start);
    task.stream.oscillating = true;
    task.reference = time_detailed("reference", &fine, &task);
    return task;
}

static pcrem_dataset *make_training_flames(study *self) {
    const detailed_solver coarse = {&self->gas, self->tight, SETTLING_STEPS};
    const detailed_solver fine = {&self->gas, self->tight, TRAINING_STEPS};
    self->flame = light_flame(&coarse);
    settle(&coarse, self->trained.items[0], 3 * FRAMES_PER_FLOW_TIME, self->flame);
    pcrem_dataset *training;
    check(pcrem_dataset_create(&training));
    double *profile = copy_profile(&self->gas, self->flame);
    for (int k = 0; k < self->trained.count; k++)
        add_training_flames(&fine, self->trained.items[k], profile, training);
    free(profile);
    printf("%5.1f s  %" PRId64 " training states about %s 1/s\n", cpu_seconds(),
           pcrem_dataset_row_count(training), text_of(TRAIN));
    return training;
}

static void set_number(pcrem_options *options, const char *key, double value) {
    char text[32];
    snprintf(text, sizeof text, "%.15g", value);
    check(pcrem_options_set(options, key, text));
}

static double try_model(const study *self, const pcrem_model *model, const trial *task) {
    const run tried = time_reduced(self, model, task);
    const double share = share_of_limits(&self->gas, &tried, &task->reference);
    free(tried.history);
    return share;
}

/* Only a run shows whether a model is stable. Fit until one is within the limits at both ends of
 * the range of training, or else keep the best. */
static void choose_model(study *self, const pcrem_dataset *training) {
    const double flow_time = 1 / sqrt(self->trained.least * self->trained.greatest);
    set_number(self->options, "relaxation_time", number_of(RELAXATION) * flow_time);
    const trial ends[] = {prepare_trial(self, self->trained.least, TRAINING_STEPS),
                          prepare_trial(self, self->trained.greatest, TRAINING_STEPS)};
    double best = INFINITY;
    for (int k = 0; k < self->pcs.count && best > 1; k++) {
        set_number(self->options, "pcs", self->pcs.items[k]);
        set_number(self->options, "seed", number_of(SEED) * MOST_ITEMS + k);
        pcrem_model *model = fit_model(&self->gas, training, self->options);
        const double low = try_model(self, model, ends), high = try_model(self, model, ends + 1);
        printf("%5.1f s  %g PCs: errors of %.2f and %.2f times the limits at %g and %g 1/s\n",
               cpu_seconds(), self->pcs.items[k], low, high, self->trained.least,
               self->trained.greatest);
        if (fmax(low, high) <= best) {
            best = fmax(low, high);
            pcrem_model_destroy(&self->model);
            self->model = model;
        } else {
            pcrem_model_destroy(&model);
        }
    }
    for (int end = 0; end < 2; end++) {
        free(ends[end].start);
        free(ends[end].reference.history);
    }
}

/* A fair rival has loose tolerances, and the longest step that keeps it within the same limits. */
static run find_rival(const study *self, const trial *task) {
    for (int k = 0;; k++) {
        const int steps_per_frame = (int)fmin(ceil(self->rival_steps.items[k]), REFERENCE_STEPS);
        const detailed_solver solver = {&self->gas, self->loose, steps_per_frame};
        const run rival = time_detailed("detailed", &solver, task);
        if (k == self->rival_steps.count - 1 ||
            share_of_limits(&self->gas, &rival, &task->reference) <= 1)
            return rival;
        free(rival.history);
    }
}

static void save_history(const gas *mixture, const run *done, double strain) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s_%g.npz", text_of(OUT), done->name, strain);
    pcrem_dataset *rows = view_states(mixture, (int64_t)N_FRAMES * N_CELLS, done->history);
    check(pcrem_dataset_save(rows, path));
    pcrem_dataset_destroy(&rows);
}

static void compare(const study *self, double strain) {
    const trial task = prepare_trial(self, strain, REFERENCE_STEPS);
    run runs[3] = {task.reference, time_reduced(self, self->model, &task)};
    int n_runs = 2;
    if (self->rival_steps.count > 0)
        runs[n_runs++] = find_rival(self, &task);
    const bool inside = strain >= self->trained.least && strain <= self->trained.greatest;
    printf("\nStrain rate %g 1/s%s\n", strain, inside ? "" : ", OUTSIDE the range of training");
    print_runs(&self->gas, n_runs, runs);
    for (int r = 0; r < n_runs; r++) {
        if (*text_of(OUT))
            save_history(&self->gas, &runs[r], strain);
        free(runs[r].history);
    }
    free(task.start);
}

int main(int argc, char **argv) {
    setlinebuf(stdout); /* so that progress shows in a log too */
    study self = {.options = read_settings(argc, argv)};
    self.trained = list_of(TRAIN);
    self.pcs = list_of(PCS);
    self.rival_steps = list_of(RIVAL);
    const list unseen = list_of(STRAIN);
    self.gas = load_gas(argv[1], self.options, number_of(PRESSURE));
    set_streams(&self.gas, text_of(FUEL), number_of(FUEL_T), text_of(OXIDIZER),
                number_of(OXIDIZER_T));
    if (*text_of(OUT) && mkdir(text_of(OUT), 0777) != 0 && errno != EEXIST)
        stop("%s: %s", text_of(OUT), strerror(errno));
    check(pcrem_integrator_create(self.gas.mechanism, self.options, &self.loose));
    set_number(self.options, "rtol", 1e-2);
    set_number(self.options, "atol", 1e-6);
    check(pcrem_integrator_create(self.gas.mechanism, self.options, &self.tight));

    pcrem_dataset *training = make_training_flames(&self);
    choose_model(&self, training);
    pcrem_dataset_destroy(&training);
    for (int k = 0; k < unseen.count; k++)
        compare(&self, unseen.items[k]);

    pcrem_model_destroy(&self.model);
    free(self.flame);
    pcrem_integrator_destroy(&self.tight);
    pcrem_integrator_destroy(&self.loose);
    free_gas(&self.gas);
    pcrem_options_destroy(&self.options);
}
