/* The parts of the Chemkin reader and writer. */
#ifndef PCR_MECHANISM_CHEMKIN_H
#define PCR_MECHANISM_CHEMKIN_H

#include "mechanism/builder.h"

typedef enum {
    PCR_SECTION_ELEMENTS,
    PCR_SECTION_SPECIES,
    PCR_SECTION_THERMO,
    PCR_SECTION_TRANSPORT,
    PCR_SECTION_REACTIONS,
    PCR_SECTION_END,
    PCR_NO_KEYWORD
} pcr_chemkin_section;

/* How well the name of a species' entry matched; only a better one replaces it. */
typedef enum { PCR_NO_ENTRY, PCR_ENTRY_IN_OTHER_CASE, PCR_EXACT_ENTRY } pcr_match;

typedef struct {
    pcr_builder *builder; /* its place is that of the line */
    char *line;           /* not blank, without its comment; null at the end of the file */
    char *rest;
    int64_t n_lines;
    uint8_t *thermo_matches, *transport_matches; /* a pcr_match for each species */
} pcr_chemkin;

/* Move to the next line. */
void pcr_chemkin_advance(pcr_chemkin *file);

/* The keyword that the text starts with. */
pcr_chemkin_section pcr_chemkin_keyword(const char *text);

/* Whether there is a line, and it neither ends the section nor starts another. */
static inline bool pcr_chemkin_in_section(const pcr_chemkin *file) {
    return file->line && pcr_chemkin_keyword(file->line) == PCR_NO_KEYWORD;
}

/* Cut off the next "NAME" or "NAME /values/". Values are null without slashes. False at the end of
 * the line, and after a fault. */
bool pcr_chemkin_cut_item(pcr_chemkin *file, char **text, char **name, char **values);

/* Whether a word has a meaning of its own on the lines after an equation. */
bool pcr_chemkin_is_auxiliary(const char *word);

/* Each reads lines up to the next keyword. `heading` is what followed the section's own. */
void pcr_chemkin_read_thermo(pcr_chemkin *file, char *heading);
void pcr_chemkin_read_transport(pcr_chemkin *file);
void pcr_chemkin_read_reactions(pcr_chemkin *file, char *heading);

/* Append an element's symbol in capitals, padded to a width. */
void pcr_chemkin_print_symbol(pcrem_buffer *text, const char *symbol, int width);

pcrem_status pcr_chemkin_write_thermo(const pcrem_mechanism *mechanism, pcrem_buffer *text);
void pcr_chemkin_write_transport(const pcrem_mechanism *mechanism, bool is_section,
                                 pcrem_buffer *text);

#endif
