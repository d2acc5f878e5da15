#include "ann/cohort.h"

#include "ann/contents.h"
#include "ann/draw.h"
#include "core/random.h"

static pcr_style_kind style_of(const pcr_target *target, const pcr_recipe *recipe) {
    const pcr_style *smooth = &recipe->styles[PCR_SMOOTH], *rates = &recipe->styles[PCR_RATES];
    const bool one_shape = smooth->n_hidden == rates->n_hidden &&
                           memcmp(smooth->widths, rates->widths, sizeof rates->widths) == 0;
    if (recipe->is_paper && one_shape)
        return PCR_SMOOTH; /* nothing differs, so one layout of the rows serves all */
    return target->kind == PCR_TARGET_SOURCE || pcr_is_compressed_rate(target) ? PCR_RATES
                                                                               : PCR_SMOOTH;
}

static pcrem_status add_learners(pcr_cohort *self, const pcrem_ensemble *ensemble, int64_t seed,
                                 pcr_arena *arena) {
    const pcr_standard *standard = &self->standard;
    const int64_t *targets = standard->targets;
    for (int64_t first = 0, count; first < standard->n_targets; first += count) {
        const pcr_target *leader = &ensemble->targets[targets[first]];
        for (count = 1; count < self->course->recipe->outputs &&
                        first + count < standard->n_targets &&
                        targets[first + count] == targets[first] + count &&
                        leader[count].kind == leader->kind;)
            count++;
        pcr_learner *learner = &self->learners[self->n_learners++];
        const uint64_t key = pcr_random(pcr_random_key(seed, PCR_STREAM_WEIGHTS), targets[first]);
        PCR_TRY(pcr_learner_init(learner, self->style, standard->n_inputs, count, key, arena));
        learner->first_row += first;
        learner->net.first_target = targets[first];
    }
    return PCREM_OK;
}

static pcr_deck new_deck(const pcr_cohort *self, int64_t batch, int64_t n_batches,
                         pcr_arena *arena) {
    pcr_deck deck = pcr_deck_shape(batch, self->standard.n_inputs + self->standard.n_targets);
    deck.tiles = PCR_TAKE(arena, float, n_batches *deck.tiles_per_batch *deck.tile_size);
    return deck;
}

pcrem_status pcr_cohort_init(pcr_cohort *cohort, const pcr_course *course,
                             const pcrem_ensemble *ensemble, pcr_style_kind kind, int64_t seed,
                             pcr_arena *arena) {
    const pcr_recipe *recipe = course->recipe;
    *cohort = (pcr_cohort){.course = course,
                           .style = &recipe->styles[kind],
                           .pool = course->training,
                           .key = pcr_random(pcr_random_key(seed, PCR_STREAM_DRAW), kind),
                           .learners = PCR_TAKE(arena, pcr_learner, ensemble->names.count)};
    if (kind == PCR_SMOOTH)
        cohort->pool.n_rows += cohort->pool.n_stretched;
    int64_t n_targets = 0, *targets = PCR_TAKE(arena, int64_t, ensemble->names.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t t = 0; t < ensemble->names.count; t++)
        if (style_of(&ensemble->targets[t], recipe) == kind)
            targets[n_targets++] = t;
    if (n_targets == 0)
        return PCREM_OK;
    PCR_TRY(pcr_standard_init(&cohort->standard, pcr_ensemble_inputs(ensemble), n_targets, targets,
                              arena));
    cohort->base_weights = PCR_TAKE(arena, double, cohort->pool.n_rows);
    cohort->weights = cohort->base_weights;
    if (cohort->style->error_share > 0)
        cohort->weights = PCR_TAKE(arena, double, cohort->pool.n_rows);
    cohort->order = PCR_TAKE(arena, int32_t, recipe->steps_per_round * recipe->batch);
    cohort->deck = new_deck(cohort, recipe->batch, course->batches_per_deck, arena);
    cohort->next_deck = new_deck(cohort, recipe->batch, course->batches_per_deck, arena);
    PCR_TRY(pcr_arena_check(arena));
    pcr_draw_weights(cohort->style, &cohort->pool, cohort->base_weights);
    if (!recipe->is_paper)
        PCR_TRY(pcr_standard_fit(&cohort->standard, &cohort->pool, cohort->base_weights,
                                 cohort->style->learns_residual, arena));
    PCR_TRY(pcr_team_broadcast(course->team, pcr_standard_contents, &cohort->standard));
    return add_learners(cohort, ensemble, seed, arena);
}

static void deal(const pcr_cohort *self, const pcr_pool *pool, const int32_t *order,
                 const pcr_deck *deck, int64_t tile, int64_t worker) {
    pcr_standard_fill(&self->standard, pool, order + pcr_deck_first(deck, tile),
                      pcr_deck_count(deck, tile), deck->stride,
                      self->course->benches[worker].inputs, pcr_deck_tile(deck, tile));
}

pcrem_status pcr_cohort_deal_validation(pcr_cohort *cohort, pcr_arena *arena) {
    const pcr_recipe *recipe = cohort->course->recipe;
    const pcr_pool *pool = &cohort->course->validation;
    const int64_t count =
        pcr_min(recipe->validation_rows, (recipe->is_paper ? 1 : 4) * pool->n_rows);
    double *weights = PCR_TAKE(arena, double, pool->n_rows);
    int32_t *order = PCR_TAKE(arena, int32_t, count);
    cohort->validation_deck = new_deck(cohort, count, 1, arena);
    PCR_TRY(pcr_arena_check(arena));
    pcr_draw_weights(cohort->style, pool, weights);
    pcr_draw_rows(pool->n_rows, weights, pcr_random(cohort->key, 0), count, order);
    for (int64_t tile = 0; tile < cohort->validation_deck.tiles_per_batch; tile++)
        deal(cohort, pool, order, &cohort->validation_deck, tile, 0);
    return PCREM_OK;
}

void pcr_cohort_deal(const pcr_cohort *cohort, int64_t first_batch, int64_t tile, int64_t worker) {
    deal(cohort, &cohort->pool, cohort->order + first_batch * cohort->deck.batch,
         &cohort->next_deck, tile, worker);
}

void pcr_cohort_draw(pcr_cohort *cohort, int64_t round, int64_t n_batches) {
    pcr_draw_rows(cohort->pool.n_rows,
                  round < PCR_ROUNDS_PER_REWEIGHING ? cohort->base_weights : cohort->weights,
                  pcr_random(cohort->key, round + 1), n_batches * cohort->deck.batch,
                  cohort->order);
}

/* Errors of rates, expanded again into units of their typical sizes. */
static pcrem_status measure_errors(void *context, int64_t worker, int64_t task) {
    const pcr_cohort *self = context;
    const pcr_kernel_set *kernels = pcr_kernels();
    const pcr_pool *pool = &self->pool;
    const pcr_bench *bench = &self->course->benches[worker];
    const int64_t first = task * PCR_MAX_CELLS,
                  count = pcr_min(PCR_MAX_CELLS, pool->n_rows - first);
    if (task % pcr_team_size(self->course->team) != pcr_team_rank(self->course->team)) {
        memset(self->weights + first, 0, (size_t)count * sizeof *self->weights);
        return PCREM_OK;
    }
    int32_t rows[PCR_MAX_CELLS];
    for (int64_t cell = 0; cell < count; cell++)
        rows[cell] = (int32_t)(first + cell);
    pcr_standard_fill(&self->standard, pool, rows, count, PCR_DECK_STRIDE, bench->inputs,
                      bench->tile);

    const float bound = 6; /* about 200 typical sizes; rows past that would take the whole draw */
    const pcr_target expanded = {.low = -bound, .high = bound, .unit = 1};
    pcr_decoder decoder = {};
    for (int64_t lane = 0; lane < PCR_LANES; lane++)
        pcr_decoder_set(&decoder, lane, &expanded);
    float squares[PCR_MAX_CELLS] = {};
    for (const pcr_learner *one = self->learners; one < self->learners + self->n_learners; one++) {
        float *predicted = pcr_net_forward(kernels, &one->net, count, PCR_DECK_STRIDE, bench->tile,
                                           &bench->trace, false);
        float *wanted = bench->tile + one->first_row * PCR_DECK_STRIDE;
        for (int64_t o = 0; o < pcr_net_outputs(&one->net); o++) {
            kernels->decode(&decoder, count, predicted, predicted, nullptr);
            kernels->decode(&decoder, count, wanted, wanted, nullptr);
            for (int64_t cell = 0; cell < count; cell++)
                squares[cell] +=
                    (predicted[cell] - wanted[cell]) * (predicted[cell] - wanted[cell]);
            predicted += PCR_DECK_STRIDE;
            wanted += PCR_DECK_STRIDE;
        }
    }
    for (int64_t cell = 0; cell < count; cell++)
        self->weights[first + cell] = sqrtf(squares[cell]);
    return PCREM_OK;
}

pcrem_status pcr_cohort_reweigh(pcr_cohort *cohort, const pcr_job *job) {
    const pcr_pool *pool = &cohort->pool;
    if (cohort->style->error_share == 0)
        return PCREM_OK;
    PCR_TRY(pcr_job_run(job, pcr_divide_up(pool->n_rows, PCR_MAX_CELLS), measure_errors, nullptr,
                        cohort));
    PCR_TRY(pcr_team_combine(job->team, ">", pool->n_rows, cohort->weights));
    pcr_draw_weights_by_error(pool, cohort->base_weights, cohort->style->error_share,
                              cohort->weights);
    return PCREM_OK;
}
