/* From a method's scores to the rows of a sweep. */
#include "core/numbers.h"
#include "selection/study.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static pcr_sweep *current_sweep(const pcr_study *study) {
    return &study->selection->sweeps[study->selection->n_sweeps - 1];
}

pcrem_status pcr_begin_sweep(pcr_study *study, pcr_method method, pcr_names targets,
                             int64_t most_choices) {
    pcr_arena *arena = &study->selection->object.arena;
    study->selection->sweeps[study->selection->n_sweeps++] = (pcr_sweep){
        .method = method,
        .targets = pcr_names_copy(arena, targets),
        .n_candidates = study->species.count,
        .choices = PCR_TAKE(arena, pcr_choice, pcr_max(most_choices, study->counts.count))};
    return pcr_arena_check(arena);
}

static double final_score(const pcr_study *study, const double *scores, int64_t species) {
    const pcr_standing standing = study->standings[species];
    return standing == PCR_ALWAYS ? INFINITY : standing == PCR_IF_CHOSEN ? scores[species] : 0;
}

static bool reaches(const pcr_study *study, const double *scores, int64_t species, double bar) {
    const double score = final_score(study, scores, species);
    return score > 0 && score >= bar;
}

int64_t pcr_count_by_bar(const pcr_study *study, const double *scores, double bar) {
    int64_t count = 0;
    for (int64_t k = 0; k < study->species.count; k++)
        count += reaches(study, scores, k, bar);
    return count;
}

pcrem_status pcr_choose_by_bar(pcr_study *study, const double *scores, double bar,
                               pcr_choice **choice) {
    pcr_arena *arena = &study->selection->object.arena;
    pcr_names species = {0, PCR_TAKE(arena, const char *, pcr_count_by_bar(study, scores, bar))};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < study->species.count; k++)
        if (reaches(study, scores, k, bar))
            species.items[species.count++] = study->species.items[k];
    pcr_sweep *sweep = current_sweep(study);
    *choice = &sweep->choices[sweep->n_choices++];
    **choice =
        (pcr_choice){{NAN, NAN, NAN, NAN}, species, pcr_join_names(arena, "T", species, ',')};
    return pcr_arena_check(arena);
}

static int compare_ranked(const void *left, const void *right) {
    const pcr_ranked *a = left, *b = right;
    return a->score != b->score ? pcr_compare_doubles(&b->score, &a->score)
           : a->peak != b->peak ? pcr_compare_doubles(&b->peak, &a->peak)
                                : (int)(a->index - b->index);
}

void pcr_tail_shares(int64_t count, double *sizes, pcr_ranked *scratch) {
    for (int64_t i = 0; i < count; i++)
        scratch[i] = (pcr_ranked){fabs(sizes[i]), 0, i};
    qsort(scratch, (size_t)count, sizeof *scratch, compare_ranked);
    double tail = 0;
    for (int64_t i = count; i-- > 0;)
        sizes[scratch[i].index] = tail += scratch[i].score;
    for (int64_t i = 0; tail > 0 && i < count; i++)
        sizes[i] /= tail;
}

/* All the species, best first. */
static pcrem_status rank(pcr_study *study, const double *scores, pcr_ranked **ranked) {
    *ranked = PCR_TAKE(&study->scratch, pcr_ranked, study->species.count);
    PCR_TRY(pcr_arena_check(&study->scratch));
    for (int64_t k = 0; k < study->species.count; k++)
        (*ranked)[k] =
            (pcr_ranked){final_score(study, scores, k), study->peaks ? study->peaks[k] : 0, k};
    qsort(*ranked, (size_t)study->species.count, sizeof **ranked, compare_ranked);
    return PCREM_OK;
}

static pcrem_status check_count(const pcr_study *study, const double *scores, int64_t count) {
    const char *method = pcr_method_names[current_sweep(study)->method].key;
    const int64_t least = pcr_count_by_bar(study, scores, INFINITY);
    const int64_t most = pcr_count_by_bar(study, scores, 0);
    if (count >= least && count <= most)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_DATA,
                    "option count: %s cannot select %" PRId64 " species, only %" PRId64
                    " (those always kept) to %" PRId64,
                    method, count, least, most);
}

pcrem_status pcr_choose_best(pcr_study *study, const double *scores, int64_t count,
                             pcr_choice **choice, double *least_score) {
    PCR_TRY(check_count(study, scores, count));
    pcr_ranked *ranked = nullptr;
    double *is_chosen = PCR_TAKE(&study->scratch, double, study->species.count);
    PCR_TRY(rank(study, scores, &ranked));
    for (int64_t i = 0; i < count; i++)
        is_chosen[ranked[i].index] = 1;
    *least_score = ranked[count - 1].score;
    const int64_t n_reaching = pcr_count_by_bar(study, scores, *least_score);
    const int64_t n_above = pcr_count_by_bar(study, scores, nextafter(*least_score, INFINITY));
    if (n_reaching > count)
        pcr_buffer_print(study->selection->notes,
                         "%s ties places %" PRId64 " to %" PRId64
                         "; the most abundant fill those up to %" PRId64 ".\n",
                         pcr_method_names[current_sweep(study)->method].title, n_above + 1,
                         n_reaching, count);
    return pcr_choose_by_bar(study, is_chosen, 1, choice);
}

pcrem_status pcr_end_sweep(pcr_study *study, const double *scores) {
    pcr_sweep *sweep = current_sweep(study);
    if (pcr_largest_choice(sweep)->species.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA,
                        "the selection by %s is empty: all that it chose is excluded, or is not in "
                        "the foundation",
                        pcr_method_names[sweep->method].key);
    pcr_arena *arena = &study->selection->object.arena;
    const int64_t count = pcr_count_by_bar(study, scores, 0);
    sweep->order = (pcr_names){count, PCR_TAKE(arena, const char *, count)};
    sweep->scores = PCR_TAKE(arena, double, count);
    PCR_TRY(pcr_arena_check(arena));
    pcr_ranked *ranked = nullptr;
    PCR_TRY(rank(study, scores, &ranked));
    for (int64_t i = 0; i < count; i++) {
        sweep->order.items[i] = study->species.items[ranked[i].index];
        sweep->scores[i] = ranked[i].score;
    }
    return PCREM_OK;
}
