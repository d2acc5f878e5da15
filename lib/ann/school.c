#include "ann/school.h"

#include "ann/contents.h"
#include "core/table.h"

static double cost_of(const pcr_learner *learner) {
    int64_t n_weights = 0;
    for (int64_t l = 0; l < learner->net.n_layers; l++)
        n_weights += (learner->net.layers[l].n_inputs + 1) * learner->net.layers[l].n_units;
    return (double)(n_weights * learner->style->n_steps);
}

/* Networks learn independently, so each goes whole to the rank with the least work so far. */
static pcrem_status assign_ranks(pcr_school *school, pcr_arena *arena) {
    const pcr_team *team = school->course->team;
    const int64_t n_ranks = pcr_min(pcr_team_size(team), school->n_members);
    double *work = PCR_TAKE(arena, double, n_ranks);
    PCR_TRY(pcr_arena_check(arena));
    for (pcr_member *one = school->members; one < school->members + school->n_members; one++) {
        for (int64_t rank = 1; rank < n_ranks; rank++)
            one->rank = work[rank] < work[one->rank] ? rank : one->rank;
        work[one->rank] += cost_of(one->learner);
        one->cohort->is_taught_here |= one->rank == pcr_team_rank(team);
    }
    return PCREM_OK;
}

/* All that later rounds depend on. */
static void school_contents(void *object, pcr_parcel *parcel) {
    pcr_school *school = object;
    uint32_t round = (uint32_t)school->round;
    PCR_PARCEL(parcel, &round, 1);
    school->round = round;
    pcr_parcel_buffer(parcel, school->marks);
    for (int64_t k = 0; k < school->n_members; k++)
        pcr_learner_contents(school->members[k].learner, true, parcel);
    for (const pcr_cohort *one = school->cohorts; one < school->cohorts + school->n_cohorts; one++)
        if (one->weights != one->base_weights)
            PCR_PARCEL(parcel, one->weights, one->pool.n_rows);
}

pcrem_status pcr_school_enrol(pcr_school *school, const pcrem_ensemble *ensemble, int64_t n_workers,
                              int64_t seed, pcr_arena *arena) {
    pcr_course *course = school->course;
    const int64_t n_targets = ensemble->names.count, n_inputs = pcr_ensemble_inputs(ensemble);
    PCR_TRY(pcr_buffer_create(&school->marks));
    school->members = PCR_TAKE(arena, pcr_member, n_targets);
    pcr_net *nets = PCR_TAKE(arena, pcr_net, n_targets);
    course->benches = PCR_TAKE(arena, pcr_bench, n_workers);
    PCR_TRY(pcr_arena_check(arena));
    for (int kind = PCR_N_STYLES - 1; kind >= 0; kind--) {
        pcr_cohort *cohort = &school->cohorts[school->n_cohorts];
        PCR_TRY(pcr_cohort_init(cohort, course, ensemble, kind, seed, arena));
        school->n_cohorts += cohort->n_learners > 0;
        for (int64_t k = 0; k < cohort->n_learners; k++) {
            nets[school->n_members] = cohort->learners[k].net;
            school->members[school->n_members++] = (pcr_member){cohort, &cohort->learners[k], 0};
        }
    }
    for (pcr_bench *bench = course->benches; bench < course->benches + n_workers; bench++) {
        pcr_trace_init(&bench->trace, arena, school->n_members, nets, PCR_DECK_STRIDE);
        bench->inputs = PCR_TAKE(arena, float, n_inputs *PCR_DECK_STRIDE);
        bench->tile = PCR_TAKE(arena, float, (n_inputs + n_targets) * PCR_DECK_STRIDE);
    }
    PCR_TRY(assign_ranks(school, arena));
    for (int64_t c = 0; c < school->n_cohorts; c++)
        if (school->cohorts[c].is_taught_here)
            PCR_TRY(pcr_cohort_deal_validation(&school->cohorts[c], arena));
    PCR_TRY(
        pcr_checkpoint_recall(course->checkpoint, course->fingerprint, school_contents, school));
    return pcr_buffer_check(school->marks);
}

typedef struct {
    const pcr_school *school;
    bool with_optimizers;
} conference;

static void members_of(const conference *self, int64_t rank, pcr_parcel *parcel) {
    for (int64_t k = 0; k < self->school->n_members; k++)
        if (self->school->members[k].rank == rank)
            pcr_learner_contents(self->school->members[k].learner, self->with_optimizers, parcel);
}

static void own_members(void *object, pcr_parcel *parcel) {
    const conference *self = object;
    members_of(self, pcr_team_rank(self->school->course->team), parcel);
}

static void all_members(void *object, pcr_parcel *parcel) {
    const conference *self = object;
    const int64_t n_ranks = pcr_team_size(self->school->course->team);
    for (int64_t rank = 0; rank < pcr_min(n_ranks, self->school->n_members); rank++)
        members_of(self, rank, parcel);
}

static pcrem_status confer(const pcr_school *school, bool with_optimizers) {
    return pcr_team_exchange(school->course->team, own_members, all_members,
                             &(conference){school, with_optimizers});
}

pcrem_status pcr_school_confer(pcr_school *school) { return confer(school, false); }

pcrem_status pcr_school_end_round(pcr_school *school) {
    const pcr_course *course = school->course;
    PCR_TRY(confer(school, course->checkpoint != nullptr));
    for (int64_t k = 0; k < school->n_members; k++) {
        const pcr_learner *one = school->members[k].learner;
        const pcr_mark mark = {(double)one->n_steps, one->training_loss, one->validation_loss};
        pcr_buffer_append(school->marks, &mark, sizeof mark);
    }
    PCR_TRY(pcr_buffer_check(school->marks));
    return pcr_checkpoint_note(course->checkpoint, course->fingerprint, school_contents, school);
}

/* A row for each round that a network took part in. */
static pcrem_status tabulate_history(const pcr_school *school, pcrem_ensemble *ensemble) {
    const pcr_mark *marks = (const pcr_mark *)school->marks->data;
    const int64_t n_members = school->n_members;
    pcrem_table *history = pcr_history_new();
    for (int64_t i = 0; i < school->marks->size / (int64_t)sizeof *marks; i++) {
        if (marks[i].n_steps == (i < n_members ? 0 : marks[i - n_members].n_steps))
            continue;
        const int64_t target = school->members[i % n_members].learner->net.first_target;
        pcr_table_add_text(history, ensemble->names.items[target]);
        pcr_table_add_number(history, marks[i].n_steps);
        pcr_table_add_number(history, marks[i].n_steps * (double)school->course->recipe->batch);
        pcr_table_add_number(history, marks[i].training_loss);
        pcr_table_add_number(history, marks[i].validation_loss);
    }
    return pcr_table_finish(history, &ensemble->history);
}

pcrem_status pcr_school_graduate(const pcr_school *school, pcrem_ensemble *ensemble) {
    ensemble->nets = PCR_TAKE(&ensemble->object.arena, pcr_net, school->n_members);
    PCR_TRY(pcr_arena_check(&ensemble->object.arena));
    for (const pcr_member *one = school->members; one < school->members + school->n_members;
         one++) {
        const pcr_learner *learner = one->learner;
        if (pcr_learner_diverged(learner))
            return PCR_FAIL(PCREM_ERR_NUMERIC,
                            "training diverged for '%s': its validation loss went from %g to %g; "
                            "lower the option learning_rate",
                            ensemble->names.items[learner->net.first_target],
                            learner->first_validation_loss, learner->validation_loss);
        int64_t place = 0; /* in the order of the targets */
        for (int64_t k = 0; k < school->n_members; k++)
            place += school->members[k].learner->net.first_target < learner->net.first_target;
        const pcr_standard *standard = &one->cohort->standard;
        PCR_TRY(pcr_standard_fold(standard, &learner->best, learner->first_row - standard->n_inputs,
                                  ensemble, &ensemble->nets[place]));
    }
    ensemble->n_nets = school->n_members;
    return tabulate_history(school, ensemble);
}
