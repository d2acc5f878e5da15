#include "foam/mesh.h"

#include "core/buffer.h"
#include "core/numbers.h"
#include "foam/dictionary.h"
#include "foam/kernels.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef pcr_foam_vector vector;

static vector plus(vector a, vector b) { return (vector){a.x + b.x, a.y + b.y, a.z + b.z}; }
static vector minus(vector a, vector b) { return (vector){a.x - b.x, a.y - b.y, a.z - b.z}; }
static vector times(double s, vector a) { return (vector){s * a.x, s * a.y, s * a.z}; }
static double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

typedef struct {
    int64_t count;
    int32_t *items;
} labels;

static pcrem_status read_below(pcr_foam_input *input, int64_t least, int64_t bound,
                               pcr_arena *arena, labels *list) {
    PCR_TRY(pcr_foam_read_labels(input, arena, &list->count, &list->items));
    for (int64_t i = 0; i < list->count; i++)
        if (list->items[i] < least || list->items[i] >= bound)
            return PCR_FAIL(PCREM_ERR_FORMAT, "%s: item %" PRId64 " is %d, outside 0 to %" PRId64,
                            input->path, i, list->items[i], bound - 1);
    return PCREM_OK;
}

/* No cell has fewer than four faces, and no face more than two cells. */
static pcrem_status scan_cells(const pcr_foam_mesh_files *files, pcr_arena *arena,
                               int64_t *n_cells) {
    labels sides[2];
    PCR_TRY(read_below(files->owner->input, 0, PCR_FOAM_MAX_COUNT, arena, &sides[0]));
    PCR_TRY(read_below(files->neighbour->input, -1, PCR_FOAM_MAX_COUNT, arena, &sides[1]));
    *n_cells = 0;
    for (int side = 0; side < 2; side++)
        for (int64_t face = 0; face < sides[side].count; face++)
            *n_cells = pcr_max(*n_cells, sides[side].items[face] + 1);
    if (*n_cells <= sides[0].count / 2)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_FORMAT, "%s: %" PRId64 " faces cannot bound %" PRId64 " cells",
                    files->owner->input->path, sides[0].count, *n_cells);
}

pcrem_status pcr_foam_count_cells(const pcr_foam_mesh_files *files, int64_t *n_cells) {
    const char *note = files->owner->is_collated ? nullptr : strstr(files->owner->note, "nCells:");
    if (note) {
        pcr_foam_list owners;
        PCR_TRY(pcr_foam_list_begin(files->owner->input, 0, &owners));
        *n_cells = strtoll(note + strlen("nCells:"), nullptr, 10);
        if (*n_cells >= 0 && *n_cells <= owners.count / 2)
            return PCREM_OK;
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: its note has more cells than its faces can bound",
                        files->owner->input->path);
    }
    pcr_arena arena = {};
    const pcrem_status status = scan_cells(files, &arena, n_cells);
    pcr_arena_free(&arena);
    return status;
}

typedef struct {
    int64_t n_points;
    vector *points;
    labels owner, neighbour;
    vector *face_centres, *face_areas;
} geometry;

static vector *take_vectors(pcr_arena *arena, int64_t count) {
    return pcr_arena_take_unset(arena, count * (int64_t)sizeof(vector));
}

static pcrem_status read_points(pcr_foam_input *input, pcr_arena *arena, geometry *mesh) {
    pcr_foam_list list;
    PCR_TRY(pcr_foam_list_begin(input, 3, &list));
    mesh->n_points = list.count;
    mesh->points = take_vectors(arena, list.count);
    PCR_TRY(pcr_arena_check(arena));
    return pcr_foam_list_scalars(input, &list, (double *)mesh->points);
}

static bool is_face(const geometry *mesh, labels corners, int64_t start, int64_t end) {
    if (end - start < 3 || end > corners.count)
        return false;
    bool is_right = true;
    for (int64_t i = start; i < end; i++)
        is_right &= (uint32_t)corners.items[i] < mesh->n_points;
    return is_right;
}

static pcrem_status measure_faces(const char *path, const int32_t *starts, labels corners,
                                  geometry *mesh) {
    const pcr_foam_faces faces = {mesh->owner.count, starts, corners.items, mesh->points};
    for (int64_t face = 0; face < faces.count; face++)
        if (!is_face(mesh, corners, starts[face], starts[face + 1]))
            return PCR_FAIL(PCREM_ERR_FORMAT,
                            "%s: face %" PRId64 " needs three or more of the mesh's %" PRId64
                            " points",
                            path, face, mesh->n_points);
    pcr_foam_kernels()->measure_faces(&faces, mesh->face_centres, mesh->face_areas);
    return PCREM_OK;
}

static pcrem_status check_face_count(const char *path, int64_t count, const geometry *mesh) {
    if (count == mesh->owner.count && mesh->neighbour.count <= count)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_FORMAT,
                    "%s has %" PRId64 " faces, but there are %" PRId64 " owners and %" PRId64
                    " neighbours",
                    path, count, mesh->owner.count, mesh->neighbour.count);
}

/* Where each face starts, and then all the corners. */
static pcrem_status measure_compact_faces(pcr_foam_input *input, pcr_arena *arena, geometry *mesh) {
    labels starts, corners;
    PCR_TRY(read_below(input, 0, PCR_FOAM_MAX_COUNT, arena, &starts));
    PCR_TRY(pcr_foam_read_labels(input, arena, &corners.count, &corners.items));
    PCR_TRY(check_face_count(input->path, pcr_max(starts.count - 1, 0), mesh));
    return measure_faces(input->path, starts.items, corners, mesh);
}

/* Each face is a list of its own. They are put in the compact form. */
static pcrem_status read_listed_faces(pcr_foam_input *input, const geometry *mesh, int32_t *starts,
                                      pcrem_buffer *corners) {
    enum { MAX_CORNERS = 4096 };
    int64_t count = 0;
    PCR_TRY(pcr_foam_next(input));
    if (!pcr_foam_is_count(input->text, &count))
        return pcr_foam_fail_expecting(input, "the count of faces");
    PCR_TRY(check_face_count(input->path, count, mesh));
    PCR_TRY(pcr_foam_expect(input, '('));
    for (int64_t face = 0; face < count; face++) {
        pcr_foam_list list;
        int32_t own[MAX_CORNERS];
        PCR_TRY(pcr_foam_list_begin(input, 0, &list));
        if (list.count > MAX_CORNERS)
            return PCR_FOAM_FAIL(input, "a face is past the limit of %d points", MAX_CORNERS);
        if (list.count > PCR_FOAM_MAX_COUNT - starts[face])
            return PCR_FOAM_FAIL(input, "the faces are past the limit of %d corners in all",
                                 PCR_FOAM_MAX_COUNT);
        PCR_TRY(pcr_foam_list_labels(input, &list, own));
        pcr_buffer_append(corners, own, list.count * (int64_t)sizeof *own);
        starts[face + 1] = starts[face] + (int32_t)list.count;
    }
    PCR_TRY(pcr_buffer_check(corners));
    return pcr_foam_expect(input, ')');
}

static pcrem_status measure_listed_faces(pcr_foam_input *input, pcr_arena *arena, geometry *mesh) {
    int32_t *starts = PCR_TAKE(arena, int32_t, mesh->owner.count + 1);
    PCR_TRY(pcr_arena_check(arena));
    pcrem_buffer *corners = nullptr;
    PCR_TRY(pcr_buffer_create(&corners));
    pcrem_status status = read_listed_faces(input, mesh, starts, corners);
    if (status == PCREM_OK)
        status = measure_faces(input->path, starts,
                               (labels){starts[mesh->owner.count], (int32_t *)corners->data}, mesh);
    pcr_release(corners);
    return status;
}

typedef struct {
    vector apex, moment; /* the mean of the faces' centres, and the moment about it */
    double n_faces, volume;
} cell_sums;

static void add_pyramids(const geometry *mesh, labels side, double sign, cell_sums *cells) {
    for (int64_t face = 0; face < side.count; face++) {
        if (side.items[face] < 0)
            continue;
        cell_sums *cell = &cells[side.items[face]];
        const vector axis = minus(mesh->face_centres[face], cell->apex);
        const double volume = sign * dot(mesh->face_areas[face], axis);
        cell->moment = plus(cell->moment, times(0.75 * volume, axis));
        cell->volume += volume;
    }
}

static void add_face_centres(const geometry *mesh, labels side, cell_sums *cells) {
    for (int64_t face = 0; face < side.count; face++) {
        if (side.items[face] < 0)
            continue;
        cell_sums *cell = &cells[side.items[face]];
        cell->apex = plus(cell->apex, mesh->face_centres[face]);
        cell->n_faces++;
    }
}

static pcrem_status find_centres(const pcr_foam_mesh_files *files, int64_t n_cells,
                                 pcr_arena *arena, vector *centres) {
    geometry mesh;
    PCR_TRY(read_points(files->points->input, arena, &mesh));
    PCR_TRY(read_below(files->owner->input, 0, n_cells, arena, &mesh.owner));
    PCR_TRY(read_below(files->neighbour->input, -1, n_cells, arena, &mesh.neighbour));
    mesh.face_centres = take_vectors(arena, mesh.owner.count);
    mesh.face_areas = take_vectors(arena, mesh.owner.count);
    cell_sums *cells = PCR_TAKE(arena, cell_sums, n_cells);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(strcmp(files->faces->class_name, "faceCompactList") == 0
                ? measure_compact_faces(files->faces->input, arena, &mesh)
                : measure_listed_faces(files->faces->input, arena, &mesh));
    add_face_centres(&mesh, mesh.owner, cells);
    add_face_centres(&mesh, mesh.neighbour, cells);
    for (int64_t i = 0; i < n_cells; i++) {
        if (cells[i].n_faces == 0)
            return PCR_FAIL(PCREM_ERR_FORMAT, "%s: cell %" PRId64 " has no faces",
                            files->owner->input->path, i);
        cells[i].apex = times(1 / cells[i].n_faces, cells[i].apex);
    }
    add_pyramids(&mesh, mesh.owner, 1, cells);
    add_pyramids(&mesh, mesh.neighbour, -1, cells);
    for (int64_t i = 0; i < n_cells; i++) {
        const double scale = fabs(cells[i].volume) > 1e-300 ? 1 / cells[i].volume : 0;
        centres[i] = plus(cells[i].apex, times(scale, cells[i].moment));
    }
    return PCREM_OK;
}

pcrem_status pcr_foam_cell_centres(const pcr_foam_mesh_files *files, int64_t n_cells,
                                   double *centres) {
    pcr_arena arena = {};
    const pcrem_status status = find_centres(files, n_cells, &arena, (vector *)centres);
    pcr_arena_free(&arena);
    return status;
}

static const char *first_word(const pcr_foam_entry *dictionary, const char *keyword) {
    const pcr_foam_entry *entry = pcr_foam_find(dictionary, keyword);
    return entry && entry->words ? entry->words->text : "";
}

static pcrem_status read_patch(pcr_foam_input *input, labels owner, pcr_arena *scratch,
                               pcr_arena *arena, pcr_foam_patch *patch) {
    PCR_TRY(pcr_foam_next_needed(input));
    patch->name = pcr_arena_string(arena, input->text);
    PCR_TRY(pcr_foam_expect(input, '{'));
    const pcr_foam_entry *entries = nullptr;
    PCR_TRY(pcr_foam_read_braces(input, &(pcr_foam_reading){scratch, ".", nullptr, 1}, &entries));
    int64_t start = 0;
    if (!pcr_foam_is_count(first_word(entries, "nFaces"), &patch->n_faces) ||
        !pcr_foam_is_count(first_word(entries, "startFace"), &start) ||
        start + patch->n_faces > owner.count)
        return PCR_FOAM_FAIL(input, "a patch's nFaces and startFace do not fit the mesh");
    patch->type = pcr_arena_string(arena, first_word(entries, "type"));
    patch->cells = pcr_arena_copy(arena, owner.items + start, patch->n_faces, sizeof(int32_t));
    return pcr_arena_check(arena);
}

static pcrem_status read_patches(pcr_foam_input *input, labels owner, pcr_arena *scratch,
                                 pcr_arena *arena, pcr_foam_patches *patches) {
    PCR_TRY(pcr_foam_next(input));
    if (!pcr_foam_is_count(input->text, &patches->count) || patches->count > input->limit)
        return pcr_foam_fail_expecting(input, "the count of patches");
    patches->items = PCR_TAKE(arena, pcr_foam_patch, patches->count);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_foam_expect(input, '('));
    for (int64_t i = 0; i < patches->count; i++)
        PCR_TRY(read_patch(input, owner, scratch, arena, &patches->items[i]));
    return pcr_foam_expect(input, ')');
}

pcrem_status pcr_foam_read_patches(pcr_foam_file *boundary, pcr_foam_file *owner, int64_t n_cells,
                                   pcr_arena *arena, pcr_foam_patches *patches) {
    pcr_arena scratch = {};
    labels owners;
    pcrem_status status = read_below(owner->input, 0, n_cells, &scratch, &owners);
    if (status == PCREM_OK)
        status = read_patches(boundary->input, owners, &scratch, arena, patches);
    pcr_arena_free(&scratch);
    return status;
}
