/* Chemkin's files: their lines and sections, and the lists of elements and species. */
#include "core/numbers.h"
#include "core/options.h"
#include "core/text.h"
#include "mechanism/chemkin.h"
#include "mechanism/formats.h"
#include "mechanism/scan.h"

void pcr_chemkin_advance(pcr_chemkin *file) {
    file->line = nullptr;
    while (!file->line && *file->rest) {
        char *line = file->rest, *end = line + strcspn(line, "\r\n");
        file->rest = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
        *end = '\0';
        line[strcspn(line, "!\x1a")] = '\0'; /* DOS ended files with the latter */
        file->builder->place.line = ++file->n_lines;
        if (*pcr_skip_blanks(line))
            file->line = line;
    }
}

pcr_chemkin_section pcr_chemkin_keyword(const char *text) {
    static const char *const keywords[] = {"ELEMENTS",  "SPECIES",   "THERMODYNAMICS",
                                           "TRANSPORT", "REACTIONS", "ENDOFDATA"};
    text = pcr_skip_blanks(text);
    for (pcr_chemkin_section section = 0; section < PCR_NO_KEYWORD; section++) {
        int64_t n = 0;
        while (keywords[section][n] && (text[n] & ~0x20) == keywords[section][n])
            n++;
        if (n >= (section == PCR_SECTION_END ? 3 : 4) && strchr(PCR_BLANKS "!\r\n", text[n]))
            return section;
    }
    return PCR_NO_KEYWORD;
}

bool pcr_looks_like_chemkin(const char *text) {
    while (*(text += strspn(text, PCR_BLANKS "\r\n")) == '!')
        text += strcspn(text, "\r\n");
    return pcr_chemkin_keyword(text) == PCR_SECTION_ELEMENTS;
}

bool pcr_chemkin_cut_item(pcr_chemkin *file, char **text, char **name, char **values) {
    *name = pcr_skip_blanks(*text);
    *values = nullptr;
    char *end = *name + strcspn(*name, PCR_BLANKS "/"), *next = pcr_skip_blanks(end);
    if (*next == '/') {
        *values = next + 1;
        next = strchr(*values, '/');
        if (!next || end == *name)
            return PCR_FAULT(file->builder, "'%s' is not a name with values between two slashes",
                             *name);
        *next++ = '\0';
    }
    *end = '\0';
    *text = next;
    return **name != '\0';
}

static void declare_element(pcr_chemkin *file, char **text) {
    char *symbol = nullptr, *weight = nullptr;
    double mass = 0;
    if (!pcr_chemkin_cut_item(file, text, &symbol, &weight))
        *text += strlen(*text);
    else if (weight && (pcr_scan_numbers(weight, 1, &mass) != 1 || mass <= 0))
        pcr_builder_fault(file->builder, "'%s' is not an atomic weight", weight);
    else
        pcr_builder_add_element(file->builder, symbol, mass);
}

/* A list may start on its keyword's line, and the next keyword may be on its last. */
static void read_list(pcr_chemkin *file, pcr_chemkin_section section) {
    while (pcr_chemkin_in_section(file)) {
        if (!*pcr_skip_blanks(file->line))
            pcr_chemkin_advance(file);
        else if (section == PCR_SECTION_ELEMENTS)
            declare_element(file, &file->line);
        else
            pcr_builder_add_species(file->builder, pcr_cut_word(&file->line));
    }
}

static void skip_section(pcr_chemkin *file) {
    while (pcr_chemkin_in_section(file))
        pcr_chemkin_advance(file);
}

/* The line is what follows the section's keyword. */
static void read_section(pcr_chemkin *file, pcr_chemkin_section section) {
    char *heading = file->line;
    if (section == PCR_SECTION_ELEMENTS || section == PCR_SECTION_SPECIES) {
        read_list(file, section);
    } else if (section == PCR_SECTION_REACTIONS) {
        pcr_chemkin_read_reactions(file, heading);
    } else if (section == PCR_SECTION_END) {
        if (pcr_chemkin_keyword(heading) == PCR_NO_KEYWORD)
            pcr_chemkin_advance(file);
    } else {
        pcr_chemkin_advance(file);
        if (section == PCR_SECTION_THERMO)
            pcr_chemkin_read_thermo(file, heading);
        else
            pcr_chemkin_read_transport(file);
    }
}

static void start(pcr_chemkin *file, const char *path, char *text) {
    file->builder->place = (pcr_place){path, 0};
    file->rest = text;
    file->n_lines = 0;
    pcr_chemkin_advance(file);
}

static void read_mechanism(pcr_chemkin *file) {
    while (file->line) {
        const pcr_chemkin_section section = pcr_chemkin_keyword(file->line);
        const char *word = pcr_cut_word(&file->line);
        if (section != PCR_NO_KEYWORD) {
            read_section(file, section);
            continue;
        }
        pcr_builder_fault(file->builder,
                          "'%s' is outside the sections ELEMENTS, SPECIES, THERMO, "
                          "TRANSPORT and REACTIONS of a Chemkin mechanism",
                          word);
        pcr_chemkin_advance(file);
        skip_section(file);
    }
}

/* A database need not start with its keyword, and anything may follow its END. */
static pcrem_status read_database(pcr_chemkin *file, const char *path, pcr_chemkin_section wanted) {
    pcrem_buffer *text = nullptr;
    if (!*path)
        return PCREM_OK;
    PCR_TRY(pcr_mechanism_text(path, &text));
    pcrem_mechanism *mechanism = file->builder->mechanism;
    mechanism->databases[wanted == PCR_SECTION_TRANSPORT] =
        pcr_arena_string(&mechanism->object.arena, path);
    start(file, path, text->data);
    if (wanted == PCR_SECTION_THERMO)
        pcr_chemkin_read_thermo(file, (char[]){""});
    else
        pcr_chemkin_read_transport(file);
    for (; file->line; skip_section(file)) {
        if (pcr_chemkin_keyword(pcr_cut_word(&file->line)) == wanted)
            read_section(file, wanted);
        else
            pcr_chemkin_advance(file);
    }
    pcr_release(text);
    return PCREM_OK;
}

static void report_missing(pcr_builder *builder, const uint8_t *matches, const char *what,
                           const char *database) {
    const pcr_names names = builder->mechanism->names;
    int64_t n_missing = 0;
    for (int64_t k = 0; k < names.count; k++)
        n_missing += matches[k] == PCR_NO_ENTRY;
    builder->place = (pcr_place){builder->mechanism->path, 0};
    if (n_missing > 0 && n_missing == names.count && !*database) {
        pcr_builder_fault(builder, "it has no %s data; name their file with the option %s", what,
                          what);
        return;
    }
    for (int64_t k = 0; k < names.count; k++) {
        builder->place = builder->declarations[k];
        if (matches[k] == PCR_NO_ENTRY)
            pcr_builder_fault(builder, "%s has no %s data%s%s", names.items[k], what,
                              *database ? " here or in " : "", database);
    }
}

pcrem_status pcr_read_chemkin(pcr_builder *builder, char *text, const pcrem_options *options) {
    const char *thermo = pcr_option_text(options, PCR_OPTION_THERMO);
    const char *transport = pcr_option_text(options, PCR_OPTION_TRANSPORT);
    pcr_chemkin file = {.builder = builder,
                        .thermo_matches = PCR_TAKE(&builder->scratch, uint8_t, PCR_MAX_SPECIES),
                        .transport_matches = PCR_TAKE(&builder->scratch, uint8_t, PCR_MAX_SPECIES)};
    PCR_TRY(pcr_arena_check(&builder->scratch));
    start(&file, builder->mechanism->path, text);
    read_mechanism(&file);
    PCR_TRY(read_database(&file, thermo, PCR_SECTION_THERMO));
    PCR_TRY(read_database(&file, transport, PCR_SECTION_TRANSPORT));
    report_missing(builder, file.thermo_matches, "thermo", thermo);
    if (*transport)
        report_missing(builder, file.transport_matches, "transport", transport);
    return PCREM_OK;
}
