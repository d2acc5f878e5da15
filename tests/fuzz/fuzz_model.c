/* A model or a closure is refused, or else it can be used. Checksums keep mutated
 * bytes from the model's own checks, so the input also serves as edits to a valid one's arrays. */
#include "core/numbers.h"
#include "io/npz.h"
#include "pcrem/pcrem.h"

#include <stdlib.h>

#ifndef TESTS_DIRECTORY
#define TESTS_DIRECTORY "tests"
#endif

static void evaluate(const pcrem_model *model) {
    enum { N_CELLS = 17 };
    const int64_t n_pcs = pcrem_model_pc_count(model), n_targets = pcrem_model_target_count(model);
    const double input = 0.25, pressure = 2e5;
    double *values = calloc((size_t)(N_CELLS * n_targets * n_pcs), sizeof *values);
    double distance[N_CELLS];
    int32_t flags[N_CELLS];
    pcrem_workspace *workspace;
    if (pcrem_workspace_create(model, nullptr, &workspace) ||
        pcrem_workspace_evaluate_states(workspace, N_CELLS, PCREM_FLOAT64, &input, 0, 0, &pressure,
                                        0, values, n_targets, 1, distance, flags) ||
        pcrem_workspace_jacobian(workspace, N_CELLS, PCREM_FLOAT64, &input, 0, 0, &pressure, 0,
                                 values, n_targets * n_pcs, n_pcs, 1))
        abort();
    pcrem_workspace_destroy(&workspace);
    free(values);
}

static void try_model(const void *bytes, int64_t size) {
    pcrem_model *model, *again;
    pcrem_buffer *saved;
    if (pcrem_model_load_memory(bytes, size, &model) != PCREM_OK)
        return;
    evaluate(model);
    if (pcrem_model_save_memory(model, &saved) ||
        pcrem_model_load_memory(saved->data, saved->size, &again))
        abort();
    pcrem_model_destroy(&again);
    pcrem_buffer_destroy(&saved);
    pcrem_model_destroy(&model);
}

static void try_closure(const void *bytes, int64_t size) {
    enum { N_CELLS = 17 };
    pcrem_closure *closure;
    if (pcrem_closure_load_memory(bytes, size, &closure) != PCREM_OK)
        return;
    const int64_t n_species = pcrem_closure_species_count(closure);
    double *fractions = calloc((size_t)(2 * n_species * N_CELLS), sizeof *fractions);
    double temperatures[N_CELLS], times[N_CELLS], shortest, longest;
    const double pressure = 1e5, share = 1 / (double)n_species;
    int32_t flags[N_CELLS];
    for (int64_t i = 0; i < n_species * N_CELLS; i++)
        fractions[i] = share;
    for (int64_t i = 0; i < N_CELLS; i++)
        temperatures[i] = 200 * (double)i;
    pcrem_closure_workspace *workspace;
    pcrem_table *table;
    if (pcrem_closure_workspace_create(closure, &workspace) ||
        pcrem_closure_describe(closure, &table) ||
        pcrem_closure_range(closure, "step", &shortest, &longest) ||
        pcrem_closure_advance(workspace, N_CELLS, PCREM_FLOAT64, &longest, 0, temperatures, 1,
                              &pressure, 0, fractions, n_species, 1, times, flags) ||
        pcrem_closure_retrieve(workspace, N_CELLS, PCREM_FLOAT64, temperatures, 1, &pressure, 0,
                               fractions, n_species, 1, fractions + n_species * N_CELLS, n_species,
                               1))
        abort();
    pcrem_table_destroy(&table);
    pcrem_closure_workspace_destroy(&workspace);
    pcrem_closure_destroy(&closure);
    free(fractions);
}

/* The bytes name an array, an action, a place and a value. */
static void edit(pcr_npz npz, const uint8_t bytes[4]) {
    pcr_npy *array = &npz.arrays[bytes[0] % npz.count];
    const int64_t count = pcr_npy_count(array);
    if (count == 0)
        return;
    if (bytes[1] % 4 == 0) {
        const char *name = array->name;
        array->name = npz.arrays[bytes[2] % npz.count].name;
        npz.arrays[bytes[2] % npz.count].name = name;
    } else if (bytes[1] % 4 == 1 && array->rank > 0) {
        int64_t *size = &array->shape[bytes[2] % array->rank];
        *size = bytes[3] % *size;
    } else if (array->type == PCR_NPY_TEXT) {
        const char **texts = (const char **)array->data;
        texts[bytes[2] % count] = bytes[3] % 2 ? texts[bytes[3] / 2 % count] : "";
    } else {
        ((uint8_t *)array->data)[bytes[2] % (count * (int64_t)pcr_npy_item_size(array->type))] =
            bytes[3];
    }
}

static void try_edited(const char *path, void (*attempt)(const void *, int64_t),
                       const uint8_t *bytes, size_t size) {
    enum { MOST_EDITS = 16 };
    pcr_arena arena = {};
    pcr_npz npz;
    pcrem_buffer *edited;
    if (pcr_npz_load(path, &arena, &npz))
        abort();
    for (int64_t k = 0; k < pcr_min(MOST_EDITS, (int64_t)size / 4); k++)
        edit(npz, bytes + 4 * k);
    if (pcr_npz_save_memory(npz, &edited))
        abort();
    attempt(edited->data, edited->size);
    pcrem_buffer_destroy(&edited);
    pcr_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    try_model(bytes, (int64_t)size);
    try_edited(TESTS_DIRECTORY "/model/version1/model.npz", try_model, bytes, size);
    try_edited(TESTS_DIRECTORY "/closure/version1/closure.npz", try_closure, bytes, size);
    return 0;
}
