/* The stages of a reduction, in order. */
#include "core/numbers.h"
#include "core/text.h"
#include "dataset/roles.h"
#include "model/model.h"
#include "reduction/reduction.h"
#include "reduction/schedule.h"
#include "topology/topology.h"

#include <inttypes.h>

enum { REHEARSAL_ROWS = 8192, USUAL_CANDIDATES = 3 };

/* Rough costs, which pace the progress. */
constexpr double pca_work = 0.02;
constexpr double rehearsal_work = 0.01;
constexpr double training_work = 1;
constexpr double metrics_work = 0.03;
constexpr double sensitivity_work = 0.05;

static double refits_work(const pcrem_reduction *reduction, int64_t n_candidates) {
    const bool refit = pcr_option_integer(reduction->options, PCR_OPTION_REFIT);
    return refit ? (double)n_candidates * (training_work + metrics_work) : 0;
}

static double work_after_rehearsal(const pcrem_reduction *reduction, int64_t n_candidates) {
    return (double)reduction->n_runs * (training_work + sensitivity_work) + metrics_work +
           refits_work(reduction, n_candidates);
}

static bool has_mm17_species(const pcrem_reduction *reduction) {
    const pcr_names species = pcr_mm17_species();
    for (int64_t i = 0; i < species.count; i++)
        if (pcr_names_find(reduction->pca->variables, species.items[i]) < 0)
            return false;
    return pcr_reduction_species_count(reduction) == species.count;
}

static pcrem_status fit_basis(pcrem_reduction *reduction, pcr_schedule *schedule) {
    const char *topology = pcr_option_text(reduction->options, PCR_OPTION_TOPOLOGY);
    if (*topology)
        PCR_TRY(pcr_topology_load(topology, reduction->options, &reduction->topology));
    PCR_TRY(pcr_schedule_step(schedule, pca_work, "principal components"));
    PCR_TRY(pcrem_pca_fit(reduction->dataset, schedule->options, &reduction->pca));
    if (!*topology && has_mm17_species(reduction))
        PCR_TRY(pcrem_topology_load("mm17", &reduction->topology));
    PCR_TRY(pcrem_pca_variance(reduction->pca, &reduction->tables[PCR_RESULT_VARIANCE]));
    return pcrem_pca_loadings(reduction->pca, &reduction->tables[PCR_RESULT_LOADINGS]);
}

/* What a further training holds while it runs. */
typedef struct {
    pcrem_options *options;
    pcr_share sample;
    pcrem_ensemble *ensemble;
    pcrem_sensitivity *sensitivity;
} trial;

static void release_trial(const trial *held) {
    pcr_release(held->sensitivity);
    pcr_release(held->ensemble);
    pcr_release(held->sample.rows);
    pcr_release(held->options);
}

static pcrem_status rank_roughly(const pcrem_reduction *reduction, const pcr_schedule *schedule,
                                 trial *held) {
    PCR_TRY(pcr_options_copy(schedule->options, &held->options));
    pcr_options_lend_checkpoint(held->options, nullptr);
    PCR_TRY(pcrem_options_set(held->options, "checkpoint", nullptr));
    PCR_TRY(pcrem_options_set_progress(held->options, nullptr, nullptr));
    PCR_TRY(pcrem_options_set(held->options, "steps", "1"));
    PCR_TRY(pcrem_options_set(held->options, "sensitivity_rows", "16"));
    PCR_TRY(pcr_share_sample(&schedule->data, REHEARSAL_ROWS, 0, &held->sample));
    if (schedule->data.total > REHEARSAL_ROWS) {
        /* A split that suits the whole could leave a part of the sample empty. */
        PCR_TRY(pcrem_options_set(held->options, "split", "random"));
        PCR_TRY(pcrem_options_set(held->options, "test_share", nullptr));
        PCR_TRY(pcrem_options_set(held->options, "validation_share", nullptr));
    }
    PCR_TRY(
        pcrem_ensemble_train(held->sample.rows, reduction->pca, held->options, &held->ensemble));
    return pcrem_sensitivity_compute(held->ensemble, held->sample.rows, held->options,
                                     &held->sensitivity);
}

/* Go through the later stages with one training step on a few rows, so that their own checks refuse
 * a wrong name, count or topology now, and not after the long training. */
static pcrem_status rehearse(pcrem_reduction *reduction, pcr_schedule *schedule) {
    PCR_TRY(pcr_schedule_step(schedule, rehearsal_work, "checking the settings"));
    trial held = {};
    pcrem_status status = rank_roughly(reduction, schedule, &held);
    if (status == PCREM_OK)
        status = pcr_propose(reduction, held.sensitivity, &reduction->proposals);
    schedule->work_left = work_after_rehearsal(reduction, reduction->proposals.count);
    pcr_proposals_clear(&reduction->proposals);
    release_trial(&held);
    PCR_TRY(status);
    const double map_time = pcr_option_number_or(reduction->options, PCR_OPTION_MAP_TIME, NAN);
    return pcr_choose_slice(&schedule->data, map_time, &reduction->slice);
}

/* The checkpoint keeps this training's last state and not its result, so that on resuming it reads
 * the data again, and finds out whether that is the same. */
static pcrem_status train(pcrem_reduction *reduction, pcr_schedule *schedule) {
    PCR_TRY(pcr_schedule_step(schedule, training_work, "training"));
    PCR_TRY(pcrem_ensemble_train(reduction->dataset, reduction->pca, schedule->options,
                                 &reduction->ensemble));
    return pcrem_ensemble_history(reduction->ensemble, &reduction->tables[PCR_RESULT_HISTORY]);
}

static pcrem_status score(pcrem_reduction *reduction, pcr_schedule *schedule) {
    PCR_TRY(pcr_schedule_step(schedule, metrics_work, "measuring errors"));
    PCR_TRY(pcrem_ensemble_score(reduction->ensemble, reduction->dataset, PCREM_ROWS_HELD_OUT,
                                 schedule->options, &reduction->tables[PCR_RESULT_METRICS]));
    return pcr_summarize_accuracy(reduction);
}

static pcrem_status rank(pcrem_reduction *reduction, pcr_schedule *schedule) {
    PCR_TRY(pcr_schedule_step(schedule, sensitivity_work, "sensitivity"));
    PCR_TRY(pcrem_sensitivity_compute(reduction->ensemble, reduction->dataset, schedule->options,
                                      &reduction->runs[0]));
    return pcrem_sensitivity_matrix(reduction->runs[0], &reduction->tables[PCR_RESULT_SENSITIVITY]);
}

static pcrem_status recall_result(const pcrem_buffer *result, pcrem_ensemble **ensemble) {
    pcrem_model *model = nullptr;
    PCR_TRY(pcrem_model_load_memory(result->data, result->size, &model));
    *ensemble = pcr_retain(model->ensemble);
    pcr_release(model);
    return PCREM_OK;
}

static pcrem_status keep_result(pcr_checkpoint *checkpoint, const pcrem_ensemble *ensemble) {
    pcrem_model *model = nullptr;
    pcrem_buffer *result = nullptr;
    pcrem_status status = pcrem_model_create(ensemble, &model);
    if (status == PCREM_OK)
        status = pcrem_model_save_memory(model, &result);
    if (status == PCREM_OK)
        status = pcr_checkpoint_conclude(checkpoint, result);
    pcr_release(result);
    pcr_release(model);
    return status;
}

/* Train on the reduction's basis or on a candidate's own, unless the checkpoint has the result. */
static pcrem_status train_further(const pcrem_reduction *reduction, const pcr_schedule *schedule,
                                  const pcrem_candidate *candidate, const pcrem_options *options,
                                  pcrem_ensemble **ensemble) {
    const pcrem_buffer *result = pcr_checkpoint_turn(schedule->checkpoint);
    if (result)
        return recall_result(result, ensemble);
    PCR_TRY(candidate
                ? pcrem_candidate_refit(candidate, reduction->dataset, options, ensemble)
                : pcrem_ensemble_train(reduction->dataset, reduction->pca, options, ensemble));
    return schedule->checkpoint ? keep_result(schedule->checkpoint, *ensemble) : PCREM_OK;
}

static pcrem_status rank_again(pcrem_reduction *reduction, pcr_schedule *schedule, int64_t run,
                               trial *held) {
    /* Count down from a large seed, to stay within the option's range. */
    const int64_t first = pcr_option_integer(reduction->options, PCR_OPTION_SEED);
    char seed[24];
    pcr_format(seed, sizeof seed, "%" PRId64, first > INT32_MAX ? first - run : first + run);
    PCR_TRY(pcr_options_copy(schedule->options, &held->options));
    PCR_TRY(pcrem_options_set(held->options, "seed", seed));

    char step[64];
    pcr_format(step, sizeof step, "stability run %" PRId64 " of %" PRId64, run,
               reduction->n_runs - 1);
    PCR_TRY(pcr_schedule_step(schedule, training_work, "%s", step));
    PCR_TRY(train_further(reduction, schedule, nullptr, held->options, &held->ensemble));
    PCR_TRY(pcr_schedule_step(schedule, sensitivity_work, "%s", step));
    return pcrem_sensitivity_compute(held->ensemble, reduction->dataset, held->options,
                                     &reduction->runs[run]);
}

static pcrem_status test_stability(pcrem_reduction *reduction, pcr_schedule *schedule) {
    for (int64_t run = 1; run < reduction->n_runs; run++) {
        trial held = {};
        const pcrem_status status = rank_again(reduction, schedule, run, &held);
        release_trial(&held);
        PCR_TRY(status);
    }
    return pcrem_sensitivity_stability(reduction->n_runs,
                                       (const pcrem_sensitivity *const *)reduction->runs,
                                       &reduction->tables[PCR_RESULT_RANKING]);
}

static pcrem_status propose(pcrem_reduction *reduction, pcr_schedule *schedule) {
    PCR_TRY(pcr_propose(reduction, reduction->runs[0], &reduction->proposals));
    schedule->work_left = refits_work(reduction, reduction->proposals.count);
    return pcr_count_agreement(reduction);
}

static pcrem_status refit(pcrem_reduction *reduction, pcr_schedule *schedule) {
    if (!pcr_option_integer(reduction->options, PCR_OPTION_REFIT))
        return PCREM_OK;
    for (int64_t i = 0; i < reduction->proposals.count; i++) {
        pcr_proposal *proposal = &reduction->proposals.items[i];
        PCR_TRY(pcr_schedule_step(schedule, training_work, "refitting %s", proposal->name));
        PCR_TRY(train_further(reduction, schedule, proposal->candidate, schedule->options,
                              &proposal->ensemble));
        PCR_TRY(pcr_schedule_step(schedule, metrics_work, "refitting %s", proposal->name));
        PCR_TRY(pcrem_ensemble_score(proposal->ensemble, reduction->dataset, PCREM_ROWS_HELD_OUT,
                                     schedule->options, &proposal->metrics));
        proposal->fits =
            pcr_find_fits(proposal->ensemble, proposal->metrics, &reduction->object.arena);
    }
    return pcr_arena_check(&reduction->object.arena);
}

static pcrem_status run_stages(pcrem_reduction *reduction, pcr_schedule *schedule) {
    static const struct {
        const char *name;
        pcrem_status (*run)(pcrem_reduction *, pcr_schedule *);
    } stages[] = {{"pca", fit_basis},      {"checks", rehearse},  {"training", train},
                  {"metrics", score},      {"sensitivity", rank}, {"stability", test_stability},
                  {"candidates", propose}, {"refits", refit}};
    schedule->work_left =
        pca_work + rehearsal_work + work_after_rehearsal(reduction, USUAL_CANDIDATES);
    for (int64_t i = 0; i < PCR_COUNT(stages); i++) {
        PCR_TRY(stages[i].run(reduction, schedule));
        pcr_schedule_end_stage(schedule, stages[i].name);
    }
    PCR_TRY(pcr_collect_exhibits(reduction, &schedule->data));
    PCR_TRY(pcr_tabulate_candidates(reduction));
    PCR_TRY(pcr_write_notes(reduction));
    return pcr_schedule_finish(schedule, &reduction->tables[PCR_RESULT_TIMINGS]);
}

pcrem_status pcrem_reduce(const pcrem_dataset *dataset, const pcrem_options *options,
                          pcrem_reduction **reduction) {
    PCR_ALL_NEED_OUTPUT(options, reduction);
    PCR_ALL_NEED(options, dataset);
    pcrem_reduction *made = nullptr;
    pcr_schedule schedule;
    pcrem_status status = pcr_schedule_begin(&schedule, dataset, options);
    if (status == PCREM_OK)
        status = pcr_reduction_create(&schedule.data, options, &made);
    if (status == PCREM_OK)
        status = run_stages(made, &schedule);
    status = pcr_schedule_end(&schedule, status);
    return PCR_DELIVER(status, made, reduction);
}
