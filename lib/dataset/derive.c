#include "dataset/derive.h"

#include "core/numbers.h"
#include "dataset/handle.h"

#include <stdlib.h>

/* Owns derived columns. The rows of its base's source are those of theirs. */
typedef struct {
    pcr_object object;
    const pcr_derivation *derivation;
    pcrem_dataset *base;
} applied_derivation;

static void finalize(void *self) {
    const applied_derivation *applied = self;
    pcr_release(applied->derivation);
    pcr_release(applied->base);
}

static pcrem_status add_output(pcrem_dataset *view, const applied_derivation *applied,
                               int64_t output) {
    const pcrem_dataset *base = applied->base;
    const char *name = applied->derivation->outputs.items[output];
    const int64_t replaced = pcr_dataset_find_exact(base, name);
    const pcr_column column = {.type = PCREM_FLOAT64,
                               .owner = applied,
                               .kind = PCR_COLUMN_DERIVED,
                               .index = output,
                               .is_species =
                                   replaced >= 0 && pcr_column_of(base, replaced)->is_species};
    return replaced >= 0 ? pcr_source_set(&view->source, replaced, column)
                         : pcr_dataset_add(view, name, base->n_source_rows, column);
}

static pcrem_status add_columns(pcrem_dataset *view, const applied_derivation *applied) {
    const pcrem_dataset *base = applied->base;
    for (int64_t k = 0; k < base->names.count; k++) {
        pcr_column column = *pcr_column_of(base, k);
        column.room = 0; /* which is the base's to fill */
        PCR_TRY(pcr_dataset_add(view, base->names.items[k], base->n_source_rows, column));
    }
    for (int64_t k = 0; k < applied->derivation->outputs.count; k++)
        PCR_TRY(add_output(view, applied, k));
    return PCREM_OK;
}

pcrem_status pcr_dataset_derive(const pcrem_dataset *dataset, const pcr_derivation *derivation,
                                pcrem_dataset **view) {
    applied_derivation *applied = pcr_object_new(sizeof *applied, finalize);
    if (!applied)
        return PCR_FAIL_MEMORY();
    applied->derivation = pcr_retain(derivation);
    pcrem_dataset *made = nullptr;
    pcrem_status status = pcr_dataset_keep(dataset, nullptr, nullptr, &applied->base);
    if (status == PCREM_OK)
        status = pcr_dataset_new(dataset->label, nullptr, &made);
    if (status == PCREM_OK)
        status = add_columns(made, applied);
    if (status == PCREM_OK)
        pcr_dataset_inherit(made, dataset);
    pcr_release(applied);
    return PCR_DELIVER(status, made, view);
}

static pcrem_status compute(const applied_derivation *applied, double *inputs,
                            const pcr_derive_block *block) {
    const pcr_derivation *derivation = applied->derivation;
    PCR_TRY(pcr_dataset_read_chunk(applied->base, derivation->n_inputs, derivation->inputs,
                                   block->rows, inputs, block->stride));
    for (int64_t k = 0; k < derivation->n_inputs; k++)
        for (int64_t i = block->n_rows; i < block->stride; i++)
            inputs[k * block->stride + i] = inputs[k * block->stride + i - 1];
    fenv_t hosts;
    feholdexcept(&hosts);
    const pcrem_status status = derivation->compute(derivation, block);
    fesetenv(&hosts);
    return status;
}

static pcrem_status read_computed(const pcrem_dataset *dataset, int64_t n_columns,
                                  const int64_t *columns, const pcr_chunk *chunk, double *values,
                                  int64_t stride) {
    enum { CACHE_LINE = 64 };
    const applied_derivation *applied = pcr_column_of(dataset, columns[0])->owner;
    const int64_t n_inputs = applied->derivation->n_inputs;
    const int64_t n_outputs = applied->derivation->outputs.count;
    const int64_t padded = pcr_round_up(chunk->count, CACHE_LINE / sizeof(double));
    const int64_t size = (n_inputs + n_outputs) * padded * (int64_t)sizeof(double) + n_outputs;
    /* Not from an arena, which would spend time on zeroing it. */
    char *memory = malloc((size_t)size + CACHE_LINE);
    if (!memory)
        return PCR_FAIL_MEMORY();
    double *inputs = (double *)(memory + (-(uintptr_t)memory % CACHE_LINE));
    double *outputs = inputs + n_inputs * padded;
    bool *wanted = memset(outputs + n_outputs * padded, 0, (size_t)n_outputs);
    for (int64_t k = 0; k < n_columns; k++)
        if (pcr_column_of(dataset, columns[k])->owner == applied)
            wanted[pcr_column_of(dataset, columns[k])->index] = true;
    const pcrem_status status = compute(
        applied, inputs, &(pcr_derive_block){chunk->count, padded, inputs, outputs, wanted, chunk});
    for (int64_t k = 0; k < n_columns && status == PCREM_OK; k++) {
        const pcr_column *column = pcr_column_of(dataset, columns[k]);
        if (column->owner == applied)
            memcpy(values + k * stride, outputs + column->index * padded,
                   (size_t)chunk->count * sizeof *values);
    }
    free(memory);
    return status;
}

static pcrem_status read_loaded(const pcrem_dataset *dataset, int64_t n_columns,
                                const int64_t *columns, const pcr_chunk *chunk, double *values,
                                int64_t stride) {
    const applied_derivation *applied = pcr_column_of(dataset, columns[0])->owner;
    pcr_arena arena = {};
    double **places = PCR_TAKE(&arena, double *, applied->derivation->outputs.count);
    PCR_TRY(pcr_arena_check(&arena));
    for (int64_t k = 0; k < n_columns; k++)
        if (pcr_column_of(dataset, columns[k])->owner == applied)
            places[pcr_column_of(dataset, columns[k])->index] = values + k * stride;
    fenv_t hosts;
    feholdexcept(&hosts);
    const pcrem_status status = applied->derivation->load(applied->derivation, chunk, places);
    fesetenv(&hosts);
    for (int64_t k = 0; k < n_columns && status == PCREM_OK; k++) {
        const pcr_column *column = pcr_column_of(dataset, columns[k]);
        if (column->owner == applied &&
            places[column->index] != values + k * stride) /* named twice */
            memcpy(values + k * stride, places[column->index],
                   (size_t)chunk->count * sizeof *values);
    }
    pcr_arena_free(&arena);
    return status;
}

bool pcr_column_is_loaded(const pcr_column *column) {
    return column->kind == PCR_COLUMN_DERIVED &&
           ((const applied_derivation *)column->owner)->derivation->load;
}

pcrem_status pcr_derived_read(const pcrem_dataset *dataset, int64_t n_columns,
                              const int64_t *columns, const pcr_chunk *chunk, double *values,
                              int64_t stride) {
    const bool is_loaded = pcr_column_is_loaded(pcr_column_of(dataset, columns[0]));
    return (is_loaded ? read_loaded : read_computed)(dataset, n_columns, columns, chunk, values,
                                                     stride);
}
