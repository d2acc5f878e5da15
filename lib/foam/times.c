#include "foam/times.h"

#include "core/numbers.h"

#include <math.h>

int64_t pcr_foam_time_start(const pcr_foam_tree *tree, int64_t place) {
    while (place > 0 && tree->places[place - 1].time == tree->places[place].time)
        place--;
    return place;
}

static int64_t count_results(pcr_names files) {
    int64_t count = 0;
    for (int64_t i = 0; i < files.count; i++)
        count += !pcr_foam_is_output(files.items[i]);
    return count;
}

/* reconstructPar may have been asked for a few fields only. And the whole case of a parallel run
 * has initial conditions, but perhaps not the mesh that the processors made. */
pcrem_status pcr_foam_time_list(const pcr_foam_tree *tree, int64_t start,
                                const pcr_foam_layout *favoured, pcr_arena *arena,
                                pcr_foam_time *time) {
    for (int64_t i = start; i < tree->n_places && pcr_foam_time_start(tree, i) == start; i++) {
        pcr_names files;
        PCR_TRY(pcr_foam_place_list(tree->places[i], arena, &files));
        const bool is_favoured = tree->places[i].layout == favoured && count_results(files) > 0;
        if (i == start || is_favoured || count_results(files) > count_results(time->files))
            *time = (pcr_foam_time){.place = tree->places[i], .files = files};
        if (is_favoured)
            break;
    }
    return PCREM_OK;
}

typedef struct {
    double first, last;
    int64_t stride;
} time_range;

/* An empty bound keeps its value. */
static bool take_bound(const char *text, double latest, double *bound) {
    if (strcmp(text, "latest") == 0)
        *bound = latest;
    else if (*text)
        return pcr_foam_is_number(text, bound) && pcr_is_finite(*bound);
    return true;
}

static pcrem_status parse_range(char *text, double latest, time_range *range) {
    *range = (time_range){-HUGE_VAL, HUGE_VAL, 1};
    const char *first = strsep(&text, ":"), *last = strsep(&text, ":");
    if (!take_bound(first, latest, &range->first) ||
        !take_bound(last ? last : first, latest, &range->last))
        return PCR_FAIL(
            PCREM_ERR_ARGUMENT,
            "option times: give times or ranges, such as 0.5 or 1:2 or 1::10 or latest");
    if (text && (!pcr_foam_is_count(text, &range->stride) || range->stride == 0))
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "option times: the stride '%s' must be a count; 10 reads every tenth time",
                        text);
    return PCREM_OK;
}

/* A solver that adds up its steps writes 0.3 as 0.30000000000000004. */
static void mark_range(const pcr_foam_tree *tree, time_range range, bool *chosen) {
    int64_t n_inside = 0;
    for (int64_t i = 0; i < tree->n_places; i++) {
        const double time = tree->places[i].time, slack = 1e-12 * fabs(time);
        if (pcr_foam_time_start(tree, i) == i && time + slack >= range.first &&
            time - slack <= range.last)
            chosen[i] |= n_inside++ % range.stride == 0;
    }
}

pcrem_status pcr_foam_times_choose(const pcr_foam_tree *tree, const char *option, pcr_arena *arena,
                                   pcr_foam_times *times) {
    bool *chosen = PCR_TAKE(arena, bool, tree->n_places);
    *times = (pcr_foam_times){0, PCR_TAKE(arena, pcr_foam_time, tree->n_places)};
    PCR_TRY(pcr_arena_check(arena));
    pcr_names items;
    PCR_TRY(pcr_names_split(arena, *option ? option : ":", (pcr_names){}, &items));
    const double latest = tree->n_places ? tree->places[tree->n_places - 1].time : 0;
    for (int64_t i = 0; i < items.count; i++) {
        time_range range;
        PCR_TRY(parse_range((char *)items.items[i], latest, &range));
        mark_range(tree, range, chosen);
    }
    if (tree->n_places == 0)
        return PCREM_OK;
    pcr_foam_time last = {.place.layout = tree->layouts};
    PCR_TRY(pcr_foam_time_list(tree, pcr_foam_time_start(tree, tree->n_places - 1), nullptr, arena,
                               &last));
    const pcr_foam_layout *favoured =
        last.place.layout->is_decomposed ? last.place.layout : nullptr;
    for (int64_t i = 0; i < tree->n_places; i++)
        if (chosen[i])
            PCR_TRY(pcr_foam_time_list(tree, i, favoured, arena, &times->items[times->count++]));
    return PCREM_OK;
}

/* A mesh that decomposePar left in processor0 and so on serves results that were collated. */
static bool share_a_mesh(const pcr_foam_layout *a, const pcr_foam_layout *b) {
    return a->is_decomposed == b->is_decomposed && a->n_pieces == b->n_pieces;
}

/* What a layout's mesh is, up to the time that the search has come to. */
typedef struct {
    pcr_foam_place faces;
    pcr_foam_mesh mesh; /* its cells are null until they are needed */
} mesh_state;

static void take_mesh_files(const pcr_foam_tree *tree, pcr_foam_place place, mesh_state *states) {
    if (!pcr_foam_place_has(place, "polyMesh/points"))
        return;
    const bool has_faces = pcr_foam_place_has(place, "polyMesh/faces");
    for (int64_t k = 0; k < tree->n_layouts; k++) {
        if (!share_a_mesh(&tree->layouts[k], place.layout))
            continue;
        if (has_faces)
            states[k] = (mesh_state){.faces = place};
        states[k].mesh.points = place;
    }
}

pcrem_status pcr_foam_times_find_meshes(const pcr_foam_tree *tree, pcr_arena *arena,
                                        pcr_foam_times times) {
    mesh_state *states = PCR_TAKE(arena, mesh_state, tree->n_layouts);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < tree->n_layouts; k++)
        states[k].faces = states[k].mesh.points =
            (pcr_foam_place){&tree->layouts[k], "constant", 0};
    for (int64_t k = 0; k < tree->n_layouts; k++)
        take_mesh_files(tree, (pcr_foam_place){&tree->layouts[k], "constant", 0}, states);
    for (int64_t i = 0, next = 0; i < times.count; i++) {
        pcr_foam_time *time = &times.items[i];
        for (; next < tree->n_places && tree->places[next].time <= time->place.time; next++)
            take_mesh_files(tree, tree->places[next], states);
        mesh_state *state = &states[time->place.layout - tree->layouts];
        if (!state->mesh.cells)
            PCR_TRY(pcr_foam_cells_read(state->faces, arena, &state->mesh.cells));
        time->mesh = state->mesh;
    }
    return PCREM_OK;
}
