#include "dataset/parts.h"

#include "core/buffer.h"
#include "core/numbers.h"
#include "dataset/handle.h"

#include <float.h>
#include <math.h>

struct pcr_parts {
    pcr_object object;
    pcr_store *store;
    int64_t n_columns, n_parts, n_rows;
    pcrem_buffer *ends;   /* for each part, the row after its last */
    pcrem_buffer *pieces; /* part by part; without a store, a dataset for each */
};

static int64_t end_of(const pcr_parts *parts, int64_t part) {
    return part < 0 ? 0 : ((const int64_t *)parts->ends->data)[part];
}

static const pcr_piece *piece_of(const pcr_parts *parts, int64_t part, int64_t column) {
    return (const pcr_piece *)parts->pieces->data + part * parts->n_columns + column;
}

static const pcrem_dataset *member_of(const pcr_parts *parts, int64_t part) {
    return ((const pcrem_dataset *const *)parts->pieces->data)[part];
}

static void finalize(void *self) {
    const pcr_parts *parts = self;
    for (int64_t part = 0; !parts->store && part < parts->n_parts; part++)
        pcr_release(member_of(parts, part));
    pcr_release(parts->store);
    pcr_release(parts->ends);
    pcr_release(parts->pieces);
}

pcrem_status pcr_parts_create(pcr_store *store, int64_t n_columns, pcr_parts **parts) {
    pcr_parts *made = pcr_object_new(sizeof *made, finalize);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->store = pcr_retain(store);
    made->n_columns = n_columns;
    pcrem_status status = pcr_buffer_create(&made->ends);
    if (status == PCREM_OK)
        status = pcr_buffer_create(&made->pieces);
    return PCR_DELIVER(status, made, parts);
}

static pcrem_status add_part(pcr_parts *parts, int64_t n_rows, const void *entry, int64_t size) {
    /* Stopping just past the limit keeps the sum from overflowing; finishing refuses it. */
    parts->n_rows = pcr_min(parts->n_rows + pcr_min(n_rows, PCR_MAX_ROWS + 1), PCR_MAX_ROWS + 1);
    pcr_buffer_append(parts->ends, &parts->n_rows, sizeof parts->n_rows);
    pcr_buffer_append(parts->pieces, entry, size);
    PCR_TRY(pcr_buffer_check(parts->ends));
    PCR_TRY(pcr_buffer_check(parts->pieces));
    parts->n_parts++;
    return PCREM_OK;
}

pcrem_status pcr_parts_add(pcr_parts *parts, int64_t n_rows, const pcr_piece *pieces) {
    return n_rows > 0 ? add_part(parts, n_rows, pieces, parts->n_columns * (int64_t)sizeof *pieces)
                      : PCREM_OK;
}

pcrem_status pcr_parts_add_dataset(pcr_parts *parts, const pcrem_dataset *dataset) {
    PCR_TRY(add_part(parts, dataset->n_rows, (const void *)&dataset, sizeof(void *)));
    pcr_retain(dataset);
    return PCREM_OK;
}

static bool is_float(double value) {
    return pcr_is_finite(value) && fabs(value) <= FLT_MAX && (float)value == value;
}

static pcrem_type type_of(const pcr_parts *parts, int64_t column) {
    bool has_floats = false;
    for (int64_t part = 0; part < parts->n_parts; part++) {
        if (!parts->store) {
            has_floats = true;
            if (pcr_column_type(member_of(parts, part), column) == PCREM_FLOAT64)
                return PCREM_FLOAT64;
            continue;
        }
        const pcr_piece *piece = piece_of(parts, part, column);
        if (pcr_piece_is_constant(piece) ? !is_float(piece->constant)
                                         : piece->type != PCREM_FLOAT32)
            return PCREM_FLOAT64;
        has_floats |= !pcr_piece_is_constant(piece);
    }
    return has_floats ? PCREM_FLOAT32 : PCREM_FLOAT64;
}

pcrem_status pcr_parts_finish(pcr_parts *parts, const char *label, pcr_names names,
                              pcrem_dataset **dataset) {
    pcrem_dataset *made = nullptr;
    pcrem_status status = pcr_dataset_new(label, nullptr, &made);
    for (int64_t k = 0; k < parts->n_columns && status == PCREM_OK; k++) {
        const pcr_column column = {
            .type = type_of(parts, k), .owner = parts, .kind = PCR_COLUMN_PIECES, .index = k};
        status = pcr_dataset_add(made, names.items[k], parts->n_rows, column);
    }
    return PCR_DELIVER(status, made, dataset);
}

static pcrem_status fetch_piece(const pcr_parts *parts, int64_t part, int64_t column,
                                pcrem_type type, const pcr_chunk *chunk, void *scratch,
                                const void **values) {
    return pcr_store_fetch(parts->store, piece_of(parts, part, column), type, chunk,
                           end_of(parts, part - 1), scratch, values);
}

static pcrem_status fetch_member(const pcr_parts *parts, int64_t part, int64_t column,
                                 pcrem_type type, const pcr_chunk *chunk, void *scratch,
                                 const void **values) {
    const int64_t origin = end_of(parts, part - 1);
    int64_t list[PCR_CHUNK_ROWS];
    for (int64_t i = 0; chunk->list && i < chunk->count; i++)
        list[i] = chunk->list[i] - origin;
    const pcr_chunk own = {chunk->count, chunk->first - origin, chunk->list ? list : nullptr};
    double wide[PCR_CHUNK_ROWS];
    *values = scratch;
    PCR_TRY(pcr_dataset_read_chunk(member_of(parts, part), 1, &column, &own,
                                   type == PCREM_FLOAT64 ? scratch : wide, 0));
    for (int64_t i = 0; type == PCREM_FLOAT32 && i < chunk->count; i++)
        ((float *)scratch)[i] = (float)wide[i];
    return PCREM_OK;
}

pcrem_status pcr_parts_fetch(const pcr_parts *parts, int64_t column, pcrem_type type,
                             const pcr_chunk *chunk, void *scratch, const void **values) {
    const int64_t size = pcr_type_size(type);
    for (int64_t i = 0; i < chunk->count;) {
        const int64_t part = pcr_bounds_passed((const int64_t *)parts->ends->data, parts->n_parts,
                                               pcr_chunk_row(chunk, i));
        const pcr_chunk within = pcr_chunk_before(chunk, i, end_of(parts, part));
        char *place = (char *)scratch + i * size;
        PCR_TRY((parts->store ? fetch_piece : fetch_member)(parts, part, column, type, &within,
                                                            place, values));
        if (within.count == chunk->count)
            return PCREM_OK;
        if (*values != place)
            memcpy(place, *values, (size_t)(within.count * size));
        i += within.count;
    }
    *values = scratch;
    return PCREM_OK;
}
