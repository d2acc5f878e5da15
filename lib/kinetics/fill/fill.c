/* pcrem_kinetics_fill: a mechanism's outputs as derived columns of a dataset. */
#include "core/buffer.h"
#include "core/numbers.h"
#include "dataset/derive.h"
#include "kinetics/fill/states.h"
#include "kinetics/outputs.h"

#include <pthread.h>

/* What one thread needs to compute a block. */
typedef struct worker {
    pcr_object object;
    pcrem_kinetics *kinetics;
    double *states; /* with zeros for the absent species; null if there are none */
    struct worker *next;
} worker;

/* Readers come on any thread, so each borrows a worker for the length of a block. */
typedef struct {
    pthread_mutex_t lock;
    worker *idle;
} worker_pool;

typedef struct {
    pcr_derivation derivation;
    pcr_states *states;
    pcrem_kinetics *kinetics; /* only cloned */
    worker_pool *pool;
} filling;

static void finalize_worker(void *self) { pcr_release(((worker *)self)->kinetics); }

static void finalize(void *object) {
    filling *self = object;
    if (self->pool) {
        for (worker *next, *each = self->pool->idle; each; each = next) {
            next = each->next;
            pcr_release(each);
        }
        pthread_mutex_destroy(&self->pool->lock);
    }
    pcr_release(self->kinetics);
    pcr_release(self->states);
}

static pcrem_status new_worker(const filling *self, worker **result) {
    worker *made = pcr_object_new(sizeof *made, finalize_worker);
    if (!made)
        return PCR_FAIL_MEMORY();
    const int64_t n_quantities = self->states->n_species + 2;
    if (self->derivation.n_inputs < n_quantities)
        made->states = PCR_TAKE(&made->object.arena, double, PCR_CHUNK_ROWS *n_quantities);
    pcrem_status status = pcr_arena_check(&made->object.arena);
    if (status == PCREM_OK)
        status = pcr_kinetics_clone(self->kinetics, &made->kinetics);
    return PCR_DELIVER(status, made, result);
}

static pcrem_status borrow_worker(const filling *self, worker **borrowed) {
    pthread_mutex_lock(&self->pool->lock);
    *borrowed = self->pool->idle;
    if (*borrowed)
        self->pool->idle = (*borrowed)->next;
    pthread_mutex_unlock(&self->pool->lock);
    return *borrowed ? PCREM_OK : new_worker(self, borrowed);
}

static void return_worker(const filling *self, worker *borrowed) {
    pthread_mutex_lock(&self->pool->lock);
    borrowed->next = self->pool->idle;
    self->pool->idle = borrowed;
    pthread_mutex_unlock(&self->pool->lock);
}

static void spread_inputs(const pcr_states *states, const pcr_derive_block *block, double *spread) {
    const double *input = block->inputs;
    for (int64_t k = 0; k < states->n_species + 2; k++)
        if (states->columns[k] >= 0) {
            memcpy(spread + k * PCR_CHUNK_ROWS, input, (size_t)block->n_rows * sizeof *input);
            input += block->stride;
        }
}

static pcrem_status evaluate(const pcr_states *states, const worker *with,
                             const pcr_derive_block *block) {
    if (with->states)
        spread_inputs(states, block, with->states);
    const double *fractions = with->states ? with->states : block->inputs;
    const int64_t stride = with->states ? PCR_CHUNK_ROWS : block->stride;
    const double *temperatures = fractions + states->n_species * stride;
    PCR_TRY(pcr_states_check(states, block->rows, fractions, stride));
    return pcrem_kinetics_evaluate(with->kinetics, block->n_rows, PCREM_FLOAT64, temperatures, 1,
                                   temperatures + stride, 1, fractions, 1, stride, block->outputs,
                                   1, block->stride);
}

static pcrem_status compute(const pcr_derivation *derivation, const pcr_derive_block *block) {
    const filling *self = (const filling *)derivation;
    worker *borrowed = nullptr;
    PCR_TRY(borrow_worker(self, &borrowed));
    const pcrem_status status = evaluate(self->states, borrowed, block);
    return_worker(self, borrowed);
    return status;
}

static bool has_transport_data(const pcrem_mechanism *mechanism) {
    for (int64_t k = 0; k < mechanism->names.count; k++)
        if (mechanism->species[k].molecule.known)
            return true;
    return false;
}

/* A reduction prefers D to the species' own diffusivities, so asking for those leaves it out. */
static pcrem_status choose_outputs(filling *self, const char *further, pcrem_buffer *list) {
    pcr_names items;
    PCR_TRY(pcr_names_split(&self->derivation.object.arena, further, (pcr_names){}, &items));
    if (pcr_names_find(items, "sources") < 0)
        pcr_buffer_print(list, "sources,");
    if (pcr_names_find(items, "D") < 0 && pcr_names_find(items, "diffusivities") < 0 &&
        has_transport_data(self->states->mechanism))
        pcr_buffer_print(list, "D,");
    pcr_buffer_print(list, "%s", further);
    PCR_TRY(pcr_buffer_check(list));
    return pcrem_kinetics_create(self->states->mechanism, list->data, &self->kinetics);
}

/* A source or a diffusivity takes the spelling of its species' column, by which it is looked up.
 * They come in the order of the species, and *next is the one that is due. */
static const char *column_name(const pcr_states *states, pcr_arena *arena, const char *output,
                               int64_t *next) {
    if ((strncmp(output, "S_", 2) != 0 && strncmp(output, "D_", 2) != 0) ||
        strcmp(output + 2, states->mechanism->names.items[*next]) != 0)
        return output;
    const int64_t column = states->columns[*next];
    *next = (*next + 1) % states->n_species;
    return column < 0 ? output
                      : pcr_arena_print(arena, "%.2s%s", output,
                                        pcr_dataset_names(states->dataset).items[column]);
}

static pcrem_status name_columns(filling *self) {
    const pcr_states *states = self->states;
    const pcr_names outputs = pcr_kinetics_names(self->kinetics);
    pcr_arena *arena = &self->derivation.object.arena;
    const char **names = PCR_TAKE(arena, const char *, outputs.count);
    int64_t *inputs = PCR_TAKE(arena, int64_t, states->n_species + 2);
    bool *is_input = PCR_TAKE(arena, bool, pcr_dataset_names(states->dataset).count);
    for (int64_t i = 0, next = 0; names && i < outputs.count; i++)
        names[i] = column_name(states, arena, outputs.items[i], &next);
    PCR_TRY(pcr_arena_check(arena));
    self->derivation.outputs = (pcr_names){outputs.count, names};
    self->derivation.inputs = inputs;
    for (int64_t k = 0; k < states->n_species + 2; k++)
        if (states->columns[k] >= 0) {
            inputs[self->derivation.n_inputs++] = states->columns[k];
            is_input[states->columns[k]] = true;
        }
    for (int64_t i = 0; i < outputs.count; i++) {
        const int64_t column = pcr_dataset_find_exact(states->dataset, names[i]);
        if (column >= 0 && is_input[column])
            return PCR_FAIL(PCREM_ERR_DATA, "option add: %s would replace the species of that name",
                            names[i]);
    }
    return PCREM_OK;
}

static pcrem_status prepare(filling *self, const pcrem_options *options) {
    pcrem_buffer *list = nullptr;
    PCR_TRY(pcr_buffer_create(&list));
    const pcrem_status status =
        choose_outputs(self, pcr_option_text(options, PCR_OPTION_ADD), list);
    pcr_release(list);
    PCR_TRY(status);
    PCR_TRY(name_columns(self));
    self->pool = PCR_TAKE(&self->derivation.object.arena, worker_pool, 1);
    PCR_TRY(pcr_arena_check(&self->derivation.object.arena));
    *self->pool = (worker_pool){.lock = PTHREAD_MUTEX_INITIALIZER};
    self->derivation.compute = compute;
    return PCREM_OK;
}

static pcrem_status add_notes(const pcr_states *states, pcrem_dataset *view) {
    const char *path = states->mechanism->path;
    if (states->lacks_reacting_species) {
        const pcr_listing absent = pcr_states_absent(states);
        PCR_TRY(pcr_dataset_note(view, "Species of %s that have no column count as zero: %s.", path,
                                 absent.text));
    }
    if (has_transport_data(states->mechanism))
        return PCREM_OK;
    return pcr_dataset_note(view, "%s has no transport data, so no diffusivity was added.", path);
}

pcrem_status pcrem_kinetics_fill(const pcrem_mechanism *mechanism, const pcrem_dataset *dataset,
                                 const pcrem_options *options, pcrem_dataset **filled) {
    PCR_NEED_OUTPUT(filled);
    PCR_NEED(mechanism);
    PCR_NEED(dataset);
    filling *self = pcr_object_new(sizeof *self, finalize);
    if (!self)
        return PCR_FAIL_MEMORY();
    pcrem_dataset *view = nullptr;
    pcrem_status status = pcr_states_match(mechanism, dataset, &self->states);
    if (status == PCREM_OK)
        status = prepare(self, options);
    if (status == PCREM_OK)
        status = pcr_dataset_derive(dataset, &self->derivation, &view);
    if (status == PCREM_OK)
        status = add_notes(self->states, view);
    pcr_release(self);
    return PCR_DELIVER(status, view, filled);
}
