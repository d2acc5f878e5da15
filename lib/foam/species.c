#include "foam/species.h"

#include "foam/dictionary.h"
#include "io/utf8.h"

#include <string.h>

static pcrem_status read_file(const char *path, const pcr_foam_reading *reading,
                              const pcr_foam_entry **dictionary) {
    pcr_foam_file file;
    pcrem_status status = pcr_foam_file_open(path, &file);
    if (status == PCREM_OK)
        status = pcr_foam_read_dictionary(file.input, reading, dictionary);
    pcr_foam_file_close(&file);
    return status;
}

/* None, if there is no such entry. */
static pcrem_status words_of(const pcr_foam_entry *dictionary, const char *keyword,
                             pcr_arena *arena, pcr_names *words) {
    const pcr_foam_entry *entry = pcr_foam_find(dictionary, keyword);
    pcr_foam_value value = {};
    if (entry)
        PCR_TRY(pcr_foam_expand(entry, keyword, arena, &value));
    for (int64_t i = 0; i < value.words.count; i++)
        if (pcr_utf8_length(value.words.items[i]) <= 0)
            return PCR_FAIL(PCREM_ERR_FORMAT, "the entry '%s' is not UTF-8", keyword);
    *words = value.words;
    return PCREM_OK;
}

/* openfoam.org has renamed the file and the inert species' keyword. */
static pcrem_status read_species(const pcr_foam_layout *whole, pcr_arena *scratch,
                                 pcr_foam_species *species) {
    const pcr_foam_place constant = {whole, "constant", 0};
    const pcr_foam_reading reading = {scratch, whole->case_path, nullptr, 1};
    char path[PATH_MAX];
    if (!pcr_foam_place_path(constant, 0, "physicalProperties", path) &&
        !pcr_foam_place_path(constant, 0, "thermophysicalProperties", path))
        return PCREM_OK;
    const pcr_foam_entry *root = nullptr;
    PCR_TRY(read_file(path, &reading, &root));
    pcr_names words;
    PCR_TRY(words_of(root, pcr_foam_find(root, "defaultSpecie") ? "defaultSpecie" : "inertSpecie",
                     scratch, &words));
    if (words.count == 1)
        species->inert = words.items[0];
    PCR_TRY(words_of(root, "chemistryReader", scratch, &words));
    if (words.count == 1 && strcmp(words.items[0], "foamChemistryReader") != 0)
        return PCREM_OK;
    PCR_TRY(words_of(root, "foamChemistryFile", scratch, &words));
    if (words.count == 1) {
        const char *reactions = pcr_foam_resolve_path(&reading, path, words.items[0]);
        PCR_TRY(pcr_arena_check(scratch));
        PCR_TRY(read_file(reactions, &reading, &root));
    }
    PCR_TRY(words_of(root, "species", scratch, &words));
    const int64_t opening = pcr_names_find_exact(words, "(");
    if (words.count > 0 && opening >= 0 && strcmp(words.items[words.count - 1], ")") == 0)
        species->names = (pcr_names){words.count - opening - 2, words.items + opening + 1};
    return PCREM_OK;
}

pcrem_status pcr_foam_species_read(const pcr_foam_layout *whole, pcr_arena *arena,
                                   pcr_foam_species *species) {
    pcr_arena scratch = {};
    pcr_foam_species found = {.inert = ""};
    const pcrem_status status = read_species(whole, &scratch, &found);
    *species = (pcr_foam_species){pcr_names_copy(arena, found.names),
                                  pcr_arena_string(arena, found.inert)};
    pcr_arena_free(&scratch);
    return status == PCREM_ERR_MEMORY ? status : pcr_arena_check(arena);
}
