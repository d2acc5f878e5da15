/* What the parts of the Tecplot reader share. */
#ifndef PCR_IO_TECPLOT_SYNTAX_H
#define PCR_IO_TECPLOT_SYNTAX_H

#include "core/numbers.h"
#include "core/text.h"
#include "core/words.h"
#include "io/csv_cell.h"
#include "io/tecplot.h"

#define SEPARATORS " \t,\r\n"

static inline bool is_word(pcr_cell word, const char *list) {
    return pcr_is_listed(list, pcr_excerpt_of(word.start, word.end).text, true);
}

static inline const char *skip_separators(const char *text, const char *stop) {
    while (text < stop && (*text == ' ' || *text == '#' || strchr(SEPARATORS, *text)))
        text = *text == '#' ? pcr_next_line(text) : text + 1;
    return text;
}

/* A whole number at the start of a text, which moves past it; or 0. */
static inline int64_t take_count(const char **text) {
    *text += strspn(*text, " \t");
    const int64_t count = pcr_max(pcr_scan_count(text), 0);
    *text += strspn(*text, " \t");
    return count;
}

/* Apply one KEY=VALUE of a zone's heading; false if the value is wrong. Unknown keys are fine. */
bool pcr_tecplot_read_parameter(const pcr_tecplot *file, pcr_cell key, pcr_cell value,
                                pcr_tecplot_zone *zone);

#endif
