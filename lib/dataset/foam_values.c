#include "dataset/foam_values.h"

#include "core/numbers.h"

static pcrem_status take_without_decoding(const pcr_foam_values *values,
                                          const pcr_foam_field *field, pcr_foam_slot *slot) {
    const pcr_foam_stored_list *stored = field->stored;
    pcr_piece all = {};
    if (stored)
        PCR_TRY(pcr_store_refer(values->files, stored->path, stored->list.offset,
                                stored->list.width == 4 ? PCREM_FLOAT32 : PCREM_FLOAT64,
                                stored->encoding.swapped, stored->list.count * slot->n_components,
                                &all));
    for (int k = 0; k < slot->n_components; k++)
        slot->pieces[k] = stored ? pcr_piece_slice(all, k, slot->n_components)
                                 : pcr_piece_constant(field->uniform[k]);
    slot->is_raw = stored != nullptr;
    atomic_store(&slot->is_ready, true);
    return PCREM_OK;
}

static pcrem_status check_first_piece(const pcr_foam_values *values, const pcr_foam_time *time,
                                      pcr_foam_walk *walk, pcr_arena *arena, pcr_foam_slot *slot) {
    pcr_foam_field field;
    PCR_TRY(pcr_foam_walk_field(walk, 0, false, arena, &field));
    if (field.stored && slot->place.layout != time->place.layout)
        return PCR_FAIL(PCREM_ERR_DATA, "%s is not uniform, and so must be decomposed for time %s",
                        walk->file.input->path, time->place.instance);
    PCR_TRY(pcr_foam_field_check(&walk->file, &field, slot->n_components,
                                 pcr_foam_piece_size(time->mesh.cells, 0)));
    if (slot->place.layout->is_decomposed || (field.stored && !field.stored->is_raw))
        return PCREM_OK;
    return take_without_decoding(values, &field, slot);
}

pcrem_status pcr_foam_slot_check(const pcr_foam_values *values, const pcr_foam_time *time,
                                 pcr_foam_slot *slot) {
    pcr_foam_walk walk = {.place = slot->place, .name = slot->name};
    pcr_arena arena = {};
    const pcrem_status status = check_first_piece(values, time, &walk, &arena, slot);
    pcr_foam_file_close(&walk.file);
    pcr_arena_free(&arena);
    return status;
}

static pcrem_status read_slot(const pcr_foam_values *values, int64_t time, pcr_foam_column column,
                              const pcr_chunk *chunk, double *output);

static pcrem_status find_balance(const pcr_foam_values *values, int64_t time, double *balance) {
    const int64_t start = values->starts[time], n_cells = values->starts[time + 1] - start;
    for (int64_t k = 0; k < values->survey->n_variables; k++) {
        const pcr_foam_column column = {PCR_FOAM_FIRST_VARIABLE_SLOT + k, 0};
        if (values->survey->variables[k].kind != PCR_FOAM_SPECIES ||
            pcr_foam_slots_at(values, time)[column.slot]->origin == PCR_FOAM_FROM_BALANCE)
            continue;
        for (int64_t first = 0; first < n_cells; first += PCR_CHUNK_ROWS) {
            const pcr_chunk chunk = {pcr_min(PCR_CHUNK_ROWS, n_cells - first), start + first,
                                     nullptr};
            double fractions[PCR_CHUNK_ROWS];
            PCR_TRY(read_slot(values, time, column, &chunk, fractions));
            for (int64_t i = 0; i < chunk.count; i++)
                balance[first + i] += fractions[i];
        }
    }
    for (int64_t i = 0; i < n_cells; i++)
        balance[i] = balance[i] > 1 ? 0 : 1 - balance[i];
    return PCREM_OK;
}

static pcrem_status decode(const pcr_foam_values *values, int64_t time, const pcr_foam_slot *slot,
                           double *decoded) {
    const pcr_foam_mesh mesh = values->survey->times.items[time].mesh;
    if (slot->origin == PCR_FOAM_FROM_MESH)
        return pcr_foam_gather_centres(mesh, decoded);
    if (slot->origin == PCR_FOAM_FROM_BALANCE)
        return find_balance(values, time, decoded);
    pcr_foam_walk walk = {.place = slot->place, .name = slot->name};
    const pcrem_status status =
        pcr_foam_gather_field(&walk, mesh.cells, slot->n_components, decoded);
    pcr_foam_file_close(&walk.file);
    return status;
}

static pcrem_status make_ready(const pcr_foam_values *values, int64_t time, pcr_foam_slot *slot) {
    const int64_t n_cells = values->starts[time + 1] - values->starts[time];
    const int64_t width = slot->n_components;
    pcr_arena arena = {};
    double *decoded = PCR_TAKE(&arena, double, n_cells *width);
    pcrem_status status = decoded ? decode(values, time, slot, decoded) : PCR_FAIL_MEMORY();
    if (status == PCREM_OK)
        status =
            pcr_store_reserve_columns(values->store, PCREM_FLOAT64, width, n_cells, slot->pieces);
    if (status == PCREM_OK)
        status = pcr_store_write_rows(slot->pieces, width, 0, n_cells, decoded);
    pcr_arena_free(&arena);
    atomic_store(&slot->is_ready, status == PCREM_OK);
    return status;
}

/* Make a slot ready, if `lock` gets its mutex. */
static pcrem_status prepare(const pcr_foam_values *values, int64_t time, pcr_foam_slot *slot,
                            int (*lock)(pthread_mutex_t *)) {
    if (atomic_load(&slot->is_ready) || lock(&slot->lock) != 0)
        return PCREM_OK;
    const pcrem_status status =
        atomic_load(&slot->is_ready) ? PCREM_OK : make_ready(values, time, slot);
    pthread_mutex_unlock(&slot->lock);
    return status;
}

static pcrem_status read_slot(const pcr_foam_values *values, int64_t time, pcr_foam_column column,
                              const pcr_chunk *chunk, double *output) {
    pcr_foam_slot *slot = pcr_foam_slots_at(values, time)[column.slot];
    PCR_TRY(prepare(values, time, slot, pthread_mutex_lock));
    const void *fetched = nullptr;
    PCR_TRY(pcr_store_fetch(slot->is_raw ? values->files : values->store,
                            &slot->pieces[column.component], PCREM_FLOAT64, chunk,
                            values->starts[time], output, &fetched));
    if (fetched != output)
        memcpy(output, fetched, (size_t)chunk->count * sizeof *output);
    return PCREM_OK;
}

static pcrem_status load(const pcr_derivation *derivation, const pcr_chunk *rows,
                         double *const *places) {
    const pcr_foam_values *values = (const pcr_foam_values *)derivation;
    for (int64_t done = 0; done < rows->count;) {
        const int64_t *ends = values->starts + 1;
        const int64_t time =
            pcr_bounds_passed(ends, values->survey->times.count, pcr_chunk_row(rows, done));
        const pcr_chunk within = pcr_chunk_before(rows, done, ends[time]);
        /* Threads that come to a time together share out its fields, before any of them waits. */
        pcr_foam_slot **slots = pcr_foam_slots_at(values, time);
        for (int64_t k = 0; k < derivation->outputs.count; k++)
            if (places[k])
                PCR_TRY(
                    prepare(values, time, slots[values->columns[k].slot], pthread_mutex_trylock));
        for (int64_t k = 0; k < derivation->outputs.count; k++)
            if (places[k])
                PCR_TRY(read_slot(values, time, values->columns[k], &within, places[k] + done));
        done += within.count;
    }
    return PCREM_OK;
}

static void finalize(void *self) {
    const pcr_foam_values *values = self;
    pcr_release(values->survey);
    pcr_release(values->store);
    pcr_release(values->files);
}

static pcrem_status start(pcr_foam_values *values, const pcrem_options *options) {
    const pcr_foam_times times = values->survey->times;
    const int64_t n_slots = PCR_FOAM_FIRST_VARIABLE_SLOT + values->survey->n_variables;
    pcr_arena *arena = &values->derivation.object.arena;
    values->derivation.load = load;
    values->derivation.outputs.items = PCR_TAKE(arena, const char *, 3 * n_slots);
    values->columns = PCR_TAKE(arena, pcr_foam_column, 3 * n_slots);
    values->starts = PCR_TAKE(arena, int64_t, times.count + 1);
    values->slots = PCR_TAKE(arena, pcr_foam_slot *, times.count * n_slots);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < times.count; i++)
        values->starts[i + 1] = values->starts[i] + times.items[i].mesh.cells->count;
    PCR_TRY(pcr_store_create(pcr_option_number(options, PCR_OPTION_MEMORY), &values->store));
    return pcr_store_create(0, &values->files);
}

pcrem_status pcr_foam_values_create(const pcr_foam_survey *survey, const pcrem_options *options,
                                    pcr_foam_values **values) {
    pcr_foam_values *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->survey = pcr_retain(survey);
    const pcrem_status status = start(made, options);
    return PCR_DELIVER(status, made, values);
}
