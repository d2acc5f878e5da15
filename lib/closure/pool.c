#include "closure/pool.h"

#include "core/numbers.h"
#include "core/random.h"
#include "kinetics/fill/states.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_VALUES = 1 << 24, MOST_ANY = 20000, MOST_HELD_OUT = 20000, FEWEST_ROWS = 50 };
enum { HELD_OUT_EVERY = 10, CHUNK = 256, N_BINS = 1 << 18 };

constexpr double bin_kelvins = 200;
constexpr double bin_root = 0.12;
constexpr double rarity_power = 0.7;

static pcrem_status copy_rows(const pcr_states *states, int64_t width, pcr_arena *arena,
                              pcr_state_rows *rows) {
    rows->count = pcrem_dataset_row_count(states->dataset);
    rows->values = PCR_TAKE(arena, double, rows->count *width);
    double *tile = PCR_TAKE(arena, double, CHUNK *width);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t first = 0; first < rows->count; first += CHUNK) {
        const int64_t count = pcr_min(CHUNK, rows->count - first);
        PCR_TRY(pcr_states_read(states, first, count, tile, CHUNK));
        for (int64_t i = 0; i < count; i++)
            for (int64_t k = 0; k < width; k++)
                rows->values[(first + i) * width + k] = pcr_greater(tile[k * CHUNK + i], 0);
    }
    return PCREM_OK;
}

static pcrem_status read_sample(const pcrem_mechanism *mechanism, const pcrem_dataset *dataset,
                                int64_t most, int64_t seed, pcr_arena *arena,
                                pcr_state_rows *rows) {
    pcrem_dataset *sample;
    PCR_TRY(pcrem_dataset_sample(dataset, most, seed, &sample));
    pcr_states *states = nullptr;
    pcrem_status status = pcr_states_match(mechanism, sample, &states);
    if (status == PCREM_OK)
        status = copy_rows(states, mechanism->names.count + 2, arena, rows);
    pcr_release(states);
    pcr_release(sample);
    return status;
}

static pcrem_status hold_out(pcr_state_pool *pool, pcr_arena *arena) {
    const int64_t count = pool->reacting.count;
    const int64_t every = pcr_max(HELD_OUT_EVERY, pcr_divide_up(count, MOST_HELD_OUT));
    pool->held_out.values = PCR_TAKE(arena, double, (count / every + 1) * pool->width);
    PCR_TRY(pcr_arena_check(arena));
    pool->reacting.count = 0;
    for (int64_t i = 0; i < count; i++) {
        /* One of each group, at random, so that no column of a mesh is favoured. */
        const bool held = (uint64_t)(i % every) == pcr_random(~pool->key, i / every) % every;
        pcr_state_rows *to = held ? &pool->held_out : &pool->reacting;
        memmove(pcr_state_row(pool, *to, to->count++), pcr_state_row(pool, pool->reacting, i),
                (size_t)pool->width * sizeof(double));
    }
    return PCREM_OK;
}

static uint64_t whole_part(double value) { return (uint64_t)fmin(fmax(value, 0), 1e9); }

/* The bin of a state on a coarse grid of T and the cube roots of the mass fractions. */
static int32_t bin_of(const pcr_state_pool *pool, const double *state) {
    uint64_t hash = whole_part(state[pool->n_species] / bin_kelvins);
    for (int64_t k = 0; k < pool->n_species; k++)
        if (state[k] > bin_root * bin_root * bin_root)
            hash = pcr_random(hash + (uint64_t)k, whole_part(cbrt(state[k]) / bin_root));
    return (int32_t)(pcr_random(hash, 0) % N_BINS);
}

/* Favour rows that have few like them: the few cells that anchor a flame decide if it burns. */
static pcrem_status weigh(const pcr_state_pool *pool, pcr_arena *arena, pcr_state_rows *rows) {
    rows->odds = PCR_TAKE(arena, double, rows->count);
    PCR_TRY(pcr_arena_check(arena));
    pcr_arena scratch = {};
    int32_t *counts = PCR_TAKE(&scratch, int32_t, N_BINS + rows->count);
    if (!counts)
        return PCR_FAIL_MEMORY();
    int32_t *bins = counts + N_BINS;
    for (int64_t i = 0; i < rows->count; i++)
        counts[bins[i] = bin_of(pool, pcr_state_row(pool, *rows, i))]++;
    double total = 0;
    for (int64_t i = 0; i < rows->count; i++)
        rows->odds[i] = total += pow(counts[bins[i]], -rarity_power);
    pcr_arena_free(&scratch);
    return PCREM_OK;
}

pcrem_status pcr_state_pool_read(const pcrem_mechanism *mechanism, const pcrem_dataset *dataset,
                                 const pcrem_options *options, pcr_arena *arena,
                                 pcr_state_pool *pool) {
    const int64_t seed = pcr_option_integer(options, PCR_OPTION_SEED);
    const double inert = pcr_option_number(options, PCR_OPTION_INERT_BELOW);
    *pool = (pcr_state_pool){.mechanism = mechanism,
                             .n_species = mechanism->names.count,
                             .width = mechanism->names.count + 2,
                             .key = pcr_random_key(seed, PCR_STREAM_AUGMENT)};
    PCR_TRY(read_sample(mechanism, dataset, MOST_ANY, seed, arena, &pool->any));
    pcrem_dataset *reacting;
    PCR_TRY(pcrem_dataset_filter(dataset, "T", inert, INFINITY, &reacting));
    const int64_t count = pcrem_dataset_row_count(reacting);
    const pcrem_status status =
        count < FEWEST_ROWS
            ? PCR_FAIL(PCREM_ERR_DATA, "only %" PRId64 " rows are above %g K; a closure needs %d",
                       count, inert, FEWEST_ROWS)
            : read_sample(mechanism, reacting, MOST_VALUES / pool->width, seed, arena,
                          &pool->reacting);
    pcr_release(reacting);
    PCR_TRY(status);
    PCR_TRY(hold_out(pool, arena));
    PCR_TRY(weigh(pool, arena, &pool->any));
    return weigh(pool, arena, &pool->reacting);
}

static pcrem_status unfold(pcr_state_pool *pool, const pcrem_closure *earlier,
                           const int64_t *places, const pcrem_dataset *flagged, pcr_arena *arena,
                           pcr_arena *scratch) {
    const int64_t n = earlier->n_retained, count = pcrem_dataset_row_count(flagged);
    int64_t *columns = PCR_TAKE(scratch, int64_t, n + 2);
    double *given = PCR_TAKE(scratch, double, (n + 2) * count);
    double *whole = PCR_TAKE(scratch, double, pool->n_species *count);
    pool->flagged =
        (pcr_state_rows){.count = count, .values = PCR_TAKE(arena, double, count * pool->width)};
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_arena_check(scratch));
    for (int64_t k = 0; k < n + 2; k++) {
        const char *name = k < n ? earlier->names.items[k] : (k == n ? "T" : "p");
        PCR_TRY(pcr_dataset_require(flagged, name, &columns[k]));
    }
    PCR_TRY(pcr_dataset_read(flagged, n + 2, columns, 0, count, given, count));

    pcrem_closure_workspace *workspace;
    PCR_TRY(pcrem_closure_workspace_create(earlier, &workspace));
    const double *temperatures = given + n * count, *pressures = temperatures + count;
    const pcrem_status status =
        pcrem_closure_retrieve(workspace, count, PCREM_FLOAT64, temperatures, 1, pressures, 1,
                               given, 1, count, whole, pool->n_species, 1);
    pcr_release(workspace);
    for (int64_t i = 0; i < count; i++) {
        double *row = pcr_state_row(pool, pool->flagged, i);
        for (int64_t k = 0; k < pool->n_species; k++)
            row[places[k]] = pcr_greater(whole[i * pool->n_species + k], 0);
        row[pool->n_species] = temperatures[i];
        row[pool->n_species + 1] = pressures[i];
    }
    return status;
}

pcrem_status pcr_state_pool_add_flagged(pcr_state_pool *pool, const pcrem_closure *earlier,
                                        const int64_t *places, const pcrem_dataset *flagged,
                                        pcr_arena *arena) {
    pcrem_dataset *sample;
    PCR_TRY(pcrem_dataset_sample(flagged, MOST_VALUES / 4 / pool->width, 0, &sample));
    pcr_arena scratch = {};
    const pcrem_status status = unfold(pool, earlier, places, sample, arena, &scratch);
    pcr_arena_free(&scratch);
    pcr_release(sample);
    PCR_TRY(status);
    return weigh(pool, arena, &pool->flagged);
}
