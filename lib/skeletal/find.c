/* The stages that lead to a skeletal mechanism. */
#include "skeletal/skeleton.h"

#include "core/numbers.h"
#include "core/table.h"
#include "reactor/conditions.h"
#include "selection/survival.h"

#include <math.h>

/* The share of the limit that the search uses. The rest is left for other programs' integrators. */
constexpr double usable_share = 0.99;

typedef struct {
    const pcrem_dataset *dataset;
    const pcrem_options *options;
    pcrem_skeleton *skeleton;
    pcr_arena arena;
    pcr_job job;
    pcr_trial_standard standard;
    pcr_search search;
    pcr_species_set targets;
    bool *must_stay;
    const char **removers;
    pcrem_table *stages;
} finder;

static bool takes_part_in_burning(const pcrem_mechanism *mechanism, int64_t species) {
    static const char *const elements[] = {"C", "H", "O"};
    for (int64_t i = 0; i < PCR_COUNT(elements); i++) {
        const int64_t e = pcr_names_find(mechanism->elements, elements[i]);
        if (e >= 0 && mechanism->species[species].atoms[e] > 0)
            return true;
    }
    return false;
}

static pcrem_status keep_named(finder *self, pcr_option option, const char *what,
                               pcr_species_set *named) {
    PCR_TRY(pcr_names_resolve(&self->arena, pcr_option_text(self->options, option),
                              self->standard.mechanism->names, what, PCREM_ERR_ARGUMENT,
                              &named->count, &named->items));
    for (int64_t i = 0; i < named->count; i++)
        self->must_stay[named->items[i]] = true;
    return PCREM_OK;
}

/* By default the targets are the species that are fed. N2 is not one, or it would hold on to the
 * whole chemistry of its oxides. */
static pcrem_status choose_species(finder *self) {
    const pcrem_mechanism *mechanism = self->standard.mechanism;
    const pcr_cases cases = self->standard.cases;
    pcr_species_set fed = {0, PCR_TAKE(&self->arena, int64_t, mechanism->names.count)}, protected;
    self->must_stay = PCR_TAKE(&self->arena, bool, mechanism->names.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    for (int64_t i = 0; i < cases.count; i++)
        for (int64_t j = 0; j < cases.items[i].fractions.count; j++)
            self->must_stay[cases.items[i].fractions.items[j].species] = true;
    for (int64_t k = 0; k < mechanism->names.count; k++)
        if (self->must_stay[k] && takes_part_in_burning(mechanism, k))
            fed.items[fed.count++] = k;
    PCR_TRY(keep_named(self, PCR_OPTION_PROTECT, "option protect", &protected));
    PCR_TRY(keep_named(self, PCR_OPTION_TARGETS, "option targets", &self->targets));
    if (self->targets.count == 0)
        self->targets = fed;
    return PCREM_OK;
}

static void begin_stage(finder *self, const char *stage, double from, double to) {
    self->job.stage = stage;
    pcr_job_cover(&self->job, from, to);
}

static pcrem_status rank_species(finder *self) {
    const pcrem_mechanism *mechanism = self->standard.mechanism;
    double *importance = PCR_TAKE(&self->arena, double, mechanism->names.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    const pcr_graph_query query = {.dataset = self->dataset,
                                   .mechanism = mechanism,
                                   .options = self->options,
                                   .targets = {1, &self->targets}};
    const pcr_relation relation = (pcr_relation)pcr_option_integer(self->options, PCR_OPTION_GRAPH);
    PCR_TRY(pcr_find_survival(&self->job, &query, relation, importance));
    for (int64_t k = 0; k < mechanism->names.count; k++)
        if (self->must_stay[k])
            importance[k] = INFINITY;
    self->search.importance = importance;
    return PCREM_OK;
}

static pcrem_status measure_references(finder *self) {
    pcr_trial_standard *standard = &self->standard;
    standard->settings = pcr_reactor_settings_read(self->options);
    standard->limit = usable_share * pcr_option_number(self->options, PCR_OPTION_ERROR);
    standard->limits_first_stage = pcr_option_integer(self->options, PCR_OPTION_FIRST_STAGE);
    standard->references = PCR_TAKE(&self->arena, pcr_reactor_result, standard->cases.count);
    PCR_TRY(pcr_arena_check(&self->arena));
    PCR_TRY(pcr_trial_standard_measure(standard, &self->job));
    for (int64_t i = 0; i < standard->cases.count; i++)
        if (pcr_fate_is_hot(standard->references[i].fate))
            return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_DATA, "no case ignites or burns under the detailed mechanism, so "
                                    "there is nothing for a skeletal one to match");
}

static pcrem_status end_stage(finder *self, const char *stage) {
    const pcrem_mechanism *detailed = self->standard.mechanism;
    pcrem_mechanism_destroy(&self->skeleton->mechanism);
    PCR_TRY(pcr_keep_species(detailed, self->search.kept, &self->skeleton->mechanism));
    pcr_stage_table_add(self->stages, stage, &self->search, self->skeleton->mechanism);
    self->search.n_trials = 0;
    for (int64_t k = 0; k < detailed->names.count; k++)
        if (!self->search.kept[k] && !self->removers[k])
            self->removers[k] = stage;
    return PCREM_OK;
}

static pcrem_status run_search(finder *self) {
    self->removers = PCR_TAKE(&self->arena, const char *, self->standard.mechanism->names.count);
    PCR_TRY(pcr_search_begin(&self->search));
    PCR_TRY(end_stage(self, "detailed"));
    begin_stage(self, "trying thresholds", 0.2, 0.4);
    PCR_TRY(pcr_search_thresholds(&self->search));
    PCR_TRY(end_stage(self, "graph"));
    if (pcr_option_integer(self->options, PCR_OPTION_PRUNE)) {
        begin_stage(self, "removing species", 0.4, 1);
        PCR_TRY(pcr_search_prune(&self->search));
        PCR_TRY(end_stage(self, "sensitivity"));
    }
    pcr_job_cover(&self->job, 1, 1);
    return pcr_job_report(&self->job, 1);
}

static pcrem_status find(finder *self) {
    PCR_TRY(pcr_conditions_read(self->dataset, self->standard.mechanism, self->options,
                                &self->arena, &self->standard.cases));
    PCR_TRY(choose_species(self));
    begin_stage(self, "ranking species", 0, 0.1);
    PCR_TRY(rank_species(self));
    begin_stage(self, "simulating", 0.1, 0.2);
    PCR_TRY(measure_references(self));
    PCR_TRY(run_search(self));
    pcrem_table **tables = self->skeleton->tables;
    PCR_TRY(pcr_table_finish(pcr_retain(self->stages), &tables[PCR_SKELETON_STAGES]));
    PCR_TRY(pcr_tabulate_errors(&self->search, &tables[PCR_SKELETON_ERRORS]));
    return pcr_tabulate_species(&self->search, self->removers, &tables[PCR_SKELETON_SPECIES]);
}

static void finalize(void *self) {
    const pcrem_skeleton *skeleton = self;
    pcr_release(skeleton->mechanism);
    for (int i = 0; i < PCR_N_SKELETON_TABLES; i++)
        pcr_release(skeleton->tables[i]);
}

pcrem_status pcrem_skeleton_find(const pcrem_dataset *dataset, const pcrem_mechanism *mechanism,
                                 const pcrem_options *options, pcrem_skeleton **skeleton) {
    PCR_NEED_OUTPUT(skeleton);
    PCR_NEED(dataset);
    PCR_NEED(mechanism);
    PCR_TRY(pcr_ode_check_available());
    pcrem_skeleton *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    finder self = {.dataset = dataset,
                   .options = options,
                   .skeleton = made,
                   .standard = {.mechanism = mechanism},
                   .stages = pcr_stage_table_new()};
    self.search = (pcr_search){.standard = &self.standard, .job = &self.job, .arena = &self.arena};
    pcr_job_begin(&self.job, options, "");
    const pcrem_status status = find(&self);
    pcr_job_end(&self.job);
    pcr_release(self.stages);
    pcr_arena_free(&self.arena);
    return PCR_DELIVER(status, made, skeleton);
}
