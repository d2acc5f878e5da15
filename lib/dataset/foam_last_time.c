/* Telling whether the last time of a case is whole. */
#include "dataset/foam_survey.h"

/* A stray empty file is no sign, nor is a fault other than an early end, which reading reports. */
static pcrem_status find_cut(pcr_foam_walk *walk, bool is_expected, bool *is_cut) {
    pcrem_status status = pcr_foam_walk_to(walk, 0);
    const pcr_foam_file *file = &walk->file;
    if (status == PCREM_OK && file->class_name[0] && !pcr_foam_field_components(file->class_name))
        return PCREM_OK;
    if (status != PCREM_ERR_MEMORY && !file->class_name[0] && !is_expected)
        return PCREM_OK;
    for (int64_t piece = 0; piece < walk->place.layout->n_pieces && status == PCREM_OK; piece++) {
        pcr_arena arena = {};
        pcr_foam_field field;
        status = pcr_foam_walk_field(walk, piece, true, &arena, &field);
        pcr_arena_free(&arena);
    }
    char path[PATH_MAX];
    if (status == PCREM_ERR_FORMAT)
        *is_cut = !file->input || file->input->is_cut;
    else if (status == PCREM_ERR_IO)
        *is_cut = !pcr_foam_place_path(walk->place, walk->folder, walk->name, path);
    return status == PCREM_ERR_MEMORY ? status : PCREM_OK;
}

/* A solver goes on writing what it has once written. It never writes Ydefault, so a time that has
 * one was made by hand, and may lack species. */
static pcrem_status find_missing(const pcr_foam_survey *survey, const pcr_foam_time *previous,
                                 const pcr_foam_time *last, bool *is_missing) {
    const bool has_default = pcr_foam_find_file(last->files, "Ydefault") >= 0;
    for (int64_t i = 0; i < previous->files.count && !*is_missing; i++) {
        pcr_foam_variable variable = {.name = previous->files.items[i]};
        if (pcr_foam_find_file(last->files, variable.name) >= 0 ||
            !pcr_foam_may_be_state(survey, variable.name))
            continue;
        if (pcr_foam_describe(survey, previous, &variable) == PCREM_ERR_MEMORY)
            return PCREM_ERR_MEMORY;
        *is_missing = variable.kind < (has_default ? PCR_FOAM_SPECIES : PCR_FOAM_OTHER);
        if (*is_missing)
            pcr_error_set("%s%s has no file %s, which time %s has",
                          last->place.layout->folders[0].path, last->place.instance, variable.name,
                          previous->place.instance);
    }
    return PCREM_OK;
}

static pcrem_status examine(const pcr_foam_survey *survey, const pcr_foam_time *last,
                            pcr_arena *arena, bool *is_half_written) {
    const pcr_foam_tree *tree = &survey->tree;
    const int64_t start = pcr_foam_time_start(tree, tree->n_places - 1);
    pcr_foam_time previous = {};
    if (start > 0)
        PCR_TRY(pcr_foam_time_list(tree, pcr_foam_time_start(tree, start - 1), last->place.layout,
                                   arena, &previous));
    PCR_TRY(find_missing(survey, &previous, last, is_half_written));
    for (int64_t i = 0; i < last->files.count && !*is_half_written; i++) {
        pcr_foam_walk walk = {.place = last->place, .name = last->files.items[i]};
        if (pcr_foam_is_output(walk.name))
            continue;
        const bool is_expected = pcr_foam_find_file(previous.files, walk.name) >= 0 ||
                                 pcr_foam_may_be_state(survey, walk.name);
        const pcrem_status status = find_cut(&walk, is_expected, is_half_written);
        pcr_foam_file_close(&walk.file);
        PCR_TRY(status);
    }
    return PCREM_OK;
}

pcrem_status pcr_foam_is_half_written(const pcr_foam_survey *survey, const pcr_foam_time *last,
                                      bool *is_half_written) {
    pcr_arena arena = {};
    *is_half_written = false;
    const pcrem_status status = examine(survey, last, &arena, is_half_written);
    pcr_arena_free(&arena);
    return status;
}
