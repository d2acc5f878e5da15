#include "foam/cells.h"

#include "core/numbers.h"
#include "foam/mesh.h"

#include <inttypes.h>

enum { OWNER, NEIGHBOUR, FACES, POINTS, N_MESH_FILES };

typedef struct {
    pcr_foam_walk walks[N_MESH_FILES];
} mesh_walk;

static mesh_walk begin_mesh(pcr_foam_place faces, pcr_foam_place points) {
    return (mesh_walk){{{.place = faces, .name = "polyMesh/owner"},
                        {.place = faces, .name = "polyMesh/neighbour"},
                        {.place = faces, .name = "polyMesh/faces"},
                        {.place = points, .name = "polyMesh/points"}}};
}

static pcrem_status walk_mesh(mesh_walk *mesh, int n_files, int64_t piece,
                              pcr_foam_mesh_files *files) {
    pcr_foam_walk *walks = mesh->walks;
    *files = (pcr_foam_mesh_files){&walks[POINTS].file, &walks[FACES].file, &walks[OWNER].file,
                                   &walks[NEIGHBOUR].file};
    for (int k = 0; k < n_files; k++)
        PCR_TRY(pcr_foam_walk_to(&walks[k], piece));
    return PCREM_OK;
}

static void end_mesh(mesh_walk *mesh) {
    for (int k = 0; k < N_MESH_FILES; k++)
        pcr_foam_file_close(&mesh->walks[k].file);
}

static pcrem_status count_pieces(mesh_walk *mesh, pcr_foam_cells *cells) {
    for (int64_t piece = 0; piece < cells->place.layout->n_pieces; piece++) {
        pcr_foam_mesh_files files;
        int64_t count = 0;
        PCR_TRY(walk_mesh(mesh, NEIGHBOUR + 1, piece, &files));
        PCR_TRY(pcr_foam_count_cells(&files, &count));
        cells->starts[piece + 1] = cells->count += count;
        if (cells->count > PCR_FOAM_MAX_COUNT)
            return PCR_FAIL(PCREM_ERR_FORMAT, "%s: the mesh is past the limit of %d cells",
                            cells->place.layout->case_path, PCR_FOAM_MAX_COUNT);
    }
    return PCREM_OK;
}

/* An addressing of another size was left behind when the mesh was refined or balanced. */
static pcrem_status read_addressing(pcr_foam_walk *walk, bool *is_taken, pcr_foam_cells *cells) {
    for (int64_t piece = 0; piece < cells->place.layout->n_pieces; piece++) {
        pcr_foam_list list;
        PCR_TRY(pcr_foam_walk_to(walk, piece));
        PCR_TRY(pcr_foam_list_begin(walk->file.input, 0, &list));
        if (list.count != pcr_foam_piece_size(cells, piece)) {
            cells->rows = nullptr;
            return PCREM_OK;
        }
        int32_t *rows = cells->rows + cells->starts[piece];
        PCR_TRY(pcr_foam_list_labels(walk->file.input, &list, rows));
        for (int64_t i = 0; i < list.count; is_taken[rows[i++]] = true)
            if (rows[i] < 0 || rows[i] >= cells->count || is_taken[rows[i]])
                return PCR_FAIL(PCREM_ERR_FORMAT,
                                "%s: cell %d is named twice or is not among the %" PRId64
                                " that were found; is a processor's directory missing?",
                                walk->file.input->path, rows[i], cells->count);
    }
    return PCREM_OK;
}

static pcrem_status find_rows(pcr_arena *arena, pcr_foam_cells *cells) {
    pcr_foam_walk walk = {.place = cells->place, .name = "polyMesh/cellProcAddressing"};
    if (!walk.place.layout->is_decomposed || !pcr_foam_place_has(walk.place, walk.name))
        return PCREM_OK;
    pcr_arena scratch = {};
    bool *is_taken = PCR_TAKE(&scratch, bool, cells->count);
    cells->rows = PCR_TAKE(arena, int32_t, cells->count);
    const pcrem_status status =
        is_taken && cells->rows ? read_addressing(&walk, is_taken, cells) : PCR_FAIL_MEMORY();
    pcr_foam_file_close(&walk.file);
    pcr_arena_free(&scratch);
    return status;
}

pcrem_status pcr_foam_cells_read(pcr_foam_place place, pcr_arena *arena,
                                 const pcr_foam_cells **cells) {
    pcr_foam_cells *made = PCR_TAKE(arena, pcr_foam_cells, 1);
    int64_t *starts = PCR_TAKE(arena, int64_t, place.layout->n_pieces + 1);
    PCR_TRY(pcr_arena_check(arena));
    *made = (pcr_foam_cells){.place = place, .starts = starts};
    *cells = made;
    mesh_walk mesh = begin_mesh(place, place);
    const pcrem_status status = count_pieces(&mesh, made);
    end_mesh(&mesh);
    if (status == PCREM_ERR_IO)
        return PCR_FAIL(status, "the case's mesh is needed: %s", pcrem_last_error());
    return status == PCREM_OK ? find_rows(arena, made) : status;
}

typedef pcrem_status (*read_piece_fn)(void *context, int64_t piece, int64_t n_cells,
                                      double *values);

static pcrem_status gather(const pcr_foam_cells *cells, int n_components, read_piece_fn read_piece,
                           void *context, double *values) {
    const int64_t n_pieces = cells->place.layout->n_pieces;
    int64_t largest = 0;
    for (int64_t piece = 0; piece < n_pieces && cells->rows; piece++)
        largest = pcr_max(largest, pcr_foam_piece_size(cells, piece));
    pcr_arena arena = {};
    double *local = PCR_TAKE(&arena, double, largest *n_components);
    pcrem_status status = pcr_arena_check(&arena);
    for (int64_t piece = 0; piece < n_pieces && status == PCREM_OK; piece++) {
        const int64_t size = pcr_foam_piece_size(cells, piece), start = cells->starts[piece];
        status =
            read_piece(context, piece, size, cells->rows ? local : values + start * n_components);
        for (int k = 0; k < n_components && cells->rows; k++)
            for (int64_t i = 0; i < size; i++)
                values[(int64_t)cells->rows[start + i] * n_components + k] =
                    local[i * n_components + k];
    }
    pcr_arena_free(&arena);
    return status;
}

static pcrem_status read_centres(void *mesh, int64_t piece, int64_t n_cells, double *centres) {
    pcr_foam_mesh_files files;
    PCR_TRY(walk_mesh(mesh, N_MESH_FILES, piece, &files));
    return pcr_foam_cell_centres(&files, n_cells, centres);
}

pcrem_status pcr_foam_gather_centres(pcr_foam_mesh mesh, double *centres) {
    mesh_walk walk = begin_mesh(mesh.cells->place, mesh.points);
    const pcrem_status status = gather(mesh.cells, 3, read_centres, &walk, centres);
    end_mesh(&walk);
    return status;
}

pcrem_status pcr_foam_walk_field(pcr_foam_walk *walk, int64_t piece, bool to_the_end,
                                 pcr_arena *arena, pcr_foam_field *field) {
    PCR_TRY(pcr_foam_walk_to(walk, piece));
    return pcr_foam_field_read(&walk->file, walk->place.layout->case_path, to_the_end, arena,
                               field);
}

typedef struct {
    pcr_foam_walk *walk;
    int n_components;
} field_walk;

static pcrem_status read_values(void *context, int64_t piece, int64_t n_cells, double *values) {
    const field_walk *self = context;
    pcr_foam_walk *walk = self->walk;
    pcr_arena arena = {};
    pcr_foam_field field;
    pcrem_status status = pcr_foam_walk_field(walk, piece, false, &arena, &field);
    if (status == PCREM_OK)
        status = pcr_foam_field_check(&walk->file, &field, self->n_components, n_cells);
    if (status == PCREM_OK)
        status = pcr_foam_field_values(&walk->file, walk->place.layout->case_path, &arena, &field,
                                       n_cells, values);
    pcr_arena_free(&arena);
    return status;
}

pcrem_status pcr_foam_gather_field(pcr_foam_walk *walk, const pcr_foam_cells *cells,
                                   int n_components, double *values) {
    return gather(cells, n_components, read_values, &(field_walk){walk, n_components}, values);
}
