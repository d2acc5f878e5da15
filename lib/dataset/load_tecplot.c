/* A Tecplot file as a dataset, with its zones end to end. */
#include "dataset/load.h"

#include "core/buffer.h"
#include "core/numbers.h"
#include "dataset/headings.h"
#include "io/tecplot.h"

#include <inttypes.h>

enum { BLOCK_VALUES = 1 << 17 };

typedef struct {
    pcr_piece piece;
    int64_t count; /* -1 if the values are in several parts */
} zone_values;

typedef struct {
    const pcr_table_file *file;
    pcr_tecplot text;
    pcr_tecplot_zone zone;
    int64_t width;
    double *block;
    pcr_piece *pieces;
    pcrem_buffer *zones; /* zone_values by zone and variable, as later zones may share them */
    bool *is_kept, has_time;
    pcr_names names;
    pcr_parts *parts;
} tecplot_loader;

static zone_values *values_of(const tecplot_loader *loader, int64_t zone) {
    return (zone_values *)loader->zones->data + (zone - 1) * loader->width;
}

static pcrem_status refuse_zone(const tecplot_loader *loader, const char *fault) {
    return PCR_FAIL_AT(loader->text.window,
                       loader->text.at - (loader->text.at == loader->text.window->stop &&
                                          loader->text.at > loader->text.window->start),
                       ": zone %" PRId64 " %s", loader->text.n_zones, fault);
}

static bool is_listed(const pcr_tecplot_variable *variable) {
    return !variable->is_passive && !variable->shared;
}

static bool has_centred_values(const tecplot_loader *loader) {
    for (int64_t k = 0; k < loader->width; k++)
        if (loader->zone.variables[k].is_centred)
            return true;
    return false;
}

/* Rows are cells if any values lie in cells. The first zone decides. */
static pcrem_status choose_columns(tecplot_loader *loader) {
    const bool is_by_cell = has_centred_values(loader);
    loader->has_time = loader->zone.has_time;
    for (int64_t k = 0; k < loader->width; k++) {
        const char *name = loader->text.variables.items[k];
        loader->has_time &= pcr_read_heading(name).quantity != PCR_QUANTITY_TIME;
        loader->is_kept[k] = loader->zone.variables[k].is_centred == is_by_cell;
        if (loader->is_kept[k])
            loader->names.items[loader->names.count++] = name;
    }
    if (loader->has_time)
        loader->names.items[loader->names.count++] = "t";
    return pcr_parts_create(loader->file->store, loader->names.count, &loader->parts);
}

static pcrem_status add_part(tecplot_loader *loader, int64_t n_rows) {
    const zone_values *values = values_of(loader, loader->text.n_zones);
    int64_t n_kept = 0;
    for (int64_t k = 0; k < loader->width; k++) {
        if (!loader->is_kept[k])
            continue;
        if (values[k].count != n_rows && !loader->zone.variables[k].is_passive)
            return refuse_zone(loader, "has variables of different lengths, or has them at nodes "
                                       "where the first has them in cells");
        loader->pieces[n_kept++] = values[k].piece;
    }
    if (loader->has_time && !loader->zone.has_time)
        return refuse_zone(loader, "has no SOLUTIONTIME, unlike the first");
    loader->pieces[n_kept] = pcr_piece_constant(loader->zone.time);
    return pcr_parts_add(loader->parts, n_rows, loader->pieces);
}

/* Read n_rows of `width` values into new pieces. */
static pcrem_status read_rows(tecplot_loader *loader, int64_t width, int64_t n_rows,
                              pcr_piece *pieces) {
    PCR_TRY(pcr_store_reserve_columns(loader->file->store, PCREM_FLOAT64, width, n_rows, pieces));
    for (int64_t first = 0, room = BLOCK_VALUES / width; first < n_rows; first += room) {
        const int64_t count = pcr_min(room, n_rows - first);
        int64_t n_read = 0;
        PCR_TRY(pcr_tecplot_read(&loader->text, count * width, loader->block, &n_read));
        if (n_read < count * width)
            return refuse_zone(loader, "is cut: it has fewer values than its header declares");
        PCR_TRY(pcr_store_write_rows(pieces, width, first, count, loader->block));
    }
    return PCREM_OK;
}

static void assign_listed(tecplot_loader *loader, int64_t count) {
    zone_values *values = values_of(loader, loader->text.n_zones);
    for (int64_t k = 0, next = 0; k < loader->width; k++)
        if (is_listed(&loader->zone.variables[k]))
            values[k] = (zone_values){loader->pieces[next++], count};
}

/* A zone that does not give its size runs up to the next. */
static pcrem_status read_uncounted(tecplot_loader *loader) {
    const int64_t width = loader->width, room = BLOCK_VALUES / width * width;
    for (int64_t n_read = room, n_parts = 0; n_read == room; n_parts++) {
        PCR_TRY(pcr_tecplot_read(&loader->text, room, loader->block, &n_read));
        if (n_read % width != 0)
            return refuse_zone(loader, "is cut: its last point lacks some values");
        const int64_t n_rows = n_read / width;
        PCR_TRY(pcr_store_reserve_columns(loader->file->store, PCREM_FLOAT64, width, n_rows,
                                          loader->pieces));
        PCR_TRY(pcr_store_write_rows(loader->pieces, width, 0, n_rows, loader->block));
        assign_listed(loader, n_rows);
        PCR_TRY(add_part(loader, n_rows));
        for (int64_t k = 0; k < width && n_parts > 0; k++)
            values_of(loader, loader->text.n_zones)[k].count = -1;
    }
    return PCREM_OK;
}

/* Give the zone its place, with the values that it does not list. */
static pcrem_status start_zone(tecplot_loader *loader, int64_t *n_listed) {
    for (int64_t k = 0; k < loader->width; k++) {
        const pcr_tecplot_variable *variable = &loader->zone.variables[k];
        if (variable->shared >= loader->text.n_zones)
            return refuse_zone(loader, "shares values with a zone that does not come before it");
        const zone_values values = variable->shared ? values_of(loader, variable->shared)[k]
                                                    : (zone_values){pcr_piece_constant(0), -1};
        pcr_buffer_append(loader->zones, &values, sizeof values);
        *n_listed += is_listed(variable);
    }
    return pcr_buffer_check(loader->zones);
}

static pcrem_status read_zone(tecplot_loader *loader) {
    const pcr_tecplot_zone *zone = &loader->zone;
    int64_t n_listed = 0;
    PCR_TRY(start_zone(loader, &n_listed));
    const bool is_by_cell = has_centred_values(loader);
    if (zone->n_nodes == 0)
        return zone->is_block || zone->has_elements || is_by_cell || n_listed < loader->width
                   ? refuse_zone(loader, "does not give its size")
                   : read_uncounted(loader);
    if (!zone->is_block && is_by_cell)
        return refuse_zone(loader, "has values in cells, which needs DATAPACKING=BLOCK");
    if (!zone->is_block && n_listed > 0) {
        PCR_TRY(read_rows(loader, n_listed, zone->n_nodes, loader->pieces));
        assign_listed(loader, zone->n_nodes);
    }
    for (int64_t k = 0; zone->is_block && k < loader->width; k++) {
        zone_values *values = &values_of(loader, loader->text.n_zones)[k];
        if (!is_listed(&zone->variables[k]))
            continue;
        values->count = zone->variables[k].is_centred ? zone->n_cells : zone->n_nodes;
        PCR_TRY(read_rows(loader, 1, values->count, &values->piece));
    }
    PCR_TRY(add_part(loader, is_by_cell ? zone->n_cells : zone->n_nodes));
    return pcr_tecplot_end_zone(&loader->text, zone);
}

static pcrem_status read_zones(tecplot_loader *loader) {
    enum { MAX_ZONE_COLUMNS = 4 << 20 };
    for (bool found = true;;) {
        PCR_TRY(pcr_tecplot_next_zone(&loader->text, &loader->zone, &found));
        if (!found)
            return PCREM_OK;
        if (loader->text.n_zones * loader->width > MAX_ZONE_COLUMNS)
            return refuse_zone(loader, "is past the limit of 4 million zones times variables");
        if (!loader->parts)
            PCR_TRY(choose_columns(loader));
        PCR_TRY(read_zone(loader));
        PCR_TRY(pcr_job_report(loader->file->job, pcr_input_progress(loader->text.window->input)));
    }
}

static pcrem_status load(tecplot_loader *loader, pcrem_dataset **dataset) {
    pcr_arena *arena = loader->file->arena;
    PCR_TRY(pcr_tecplot_begin(&loader->text));
    const int64_t width = loader->width = loader->text.variables.count;
    loader->zone.variables = PCR_TAKE(arena, pcr_tecplot_variable, width);
    loader->block = PCR_TAKE(arena, double, BLOCK_VALUES);
    loader->pieces = PCR_TAKE(arena, pcr_piece, width + 1);
    loader->is_kept = PCR_TAKE(arena, bool, width);
    loader->names.items = PCR_TAKE(arena, const char *, width + 1);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_buffer_create(&loader->zones));
    PCR_TRY(read_zones(loader));
    PCR_TRY(pcr_parts_finish(loader->parts, loader->file->path, loader->names, dataset));
    for (int64_t k = 0; k < width; k++)
        if (!loader->is_kept[k])
            PCR_TRY(pcr_dataset_note(*dataset,
                                     "'%s' is given at nodes, not in cells, and is left out",
                                     loader->text.variables.items[k]));
    return PCREM_OK;
}

pcrem_status pcr_load_tecplot(const pcr_table_file *file, pcr_window *window,
                              pcrem_dataset **dataset) {
    tecplot_loader loader = {.file = file, .text = {.window = window, .arena = file->arena}};
    pcrem_dataset *made = nullptr;
    const pcrem_status status = load(&loader, &made);
    pcr_release(loader.zones);
    pcr_release(loader.parts);
    return PCR_DELIVER(status, made, dataset);
}
