/* Chemkin's thermodynamic and transport entries. Only those of declared species are read, so a
 * database's other entries may be in any state. */
#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/chemkin.h"
#include "mechanism/scan.h"

#include <math.h>

/* The columns of a NASA-7 entry's first line, from 0. */
enum { DATE = 18, FORMULA = 24, PHASE = 44, FIFTH_ELEMENT = 73, WIDTH = 80 };
enum { FIELD_SIZE = 16, MOST_PARTS = 32 };

typedef struct {
    int64_t count;
    struct {
        char symbol[FIELD_SIZE];
        double atoms;
    } parts[MOST_PARTS];
} formula;

typedef struct {
    formula formula;
    double temperatures[3]; /* low, high and common; 0 if blank */
} heading7;

/* The species whose entry starts with this name, unless it has as good an entry already; or -1. */
static int64_t claim(const pcr_chemkin *file, uint8_t *matches, const char *name, size_t length) {
    const int64_t k = pcr_builder_find_species(file->builder, name, length);
    if (k < 0)
        return -1;
    const bool is_exact = memcmp(file->builder->mechanism->names.items[k], name, length) == 0;
    const pcr_match match = is_exact ? PCR_EXACT_ENTRY : PCR_ENTRY_IN_OTHER_CASE;
    if (match <= matches[k])
        return -1;
    matches[k] = (uint8_t)match;
    return k;
}

/* Trimmed columns of a line, which may end before them. */
static char *columns(const char *line, size_t first, size_t width, char field[FIELD_SIZE]) {
    const char *start = line + strnlen(line, first);
    const size_t length = strnlen(start, width);
    memcpy(field, start, length);
    field[length] = '\0';
    return pcr_trim(field);
}

static bool number_in(const char *line, size_t first, size_t width, double *number) {
    char field[FIELD_SIZE];
    *number = 0;
    return pcr_scan_numbers(columns(line, first, width, field), 1, number) >= 0;
}

static bool add_part(formula *into, const char *symbol, size_t length, double atoms) {
    if (into->count == MOST_PARTS || length >= FIELD_SIZE)
        return false;
    memcpy(into->parts[into->count].symbol, symbol, length);
    into->parts[into->count].symbol[length] = '\0';
    into->parts[into->count].atoms = atoms;
    into->count += atoms != 0;
    return true;
}

/* Fields of two columns for a symbol, and the rest for its count. */
static bool formula_in(const char *line, size_t first, size_t n_fields, size_t width,
                       formula *into) {
    for (size_t at = first; at < first + n_fields * width; at += width) {
        char field[FIELD_SIZE];
        const char *symbol = columns(line, at, 2, field);
        double atoms = 0;
        if (!number_in(line, at + 2, width - 2, &atoms) ||
            (atoms != 0 && !pcr_is_letter(*symbol)) ||
            !add_part(into, symbol, strlen(symbol), atoms))
            return false;
    }
    return true;
}

/* Declared elements with their counts, and filling zeros, in any columns. Returns their end. */
static const char *scan_formula(const pcr_chemkin *file, const char *text, formula *into) {
    for (;;) {
        const char *symbol = pcr_skip_blanks(text), *end = symbol;
        while (pcr_is_letter(*end))
            end++;
        const char *count = pcr_skip_blanks(end), *after = count + strspn(count, "-.0123456789");
        double atoms = 0;
        formula longer = *into;
        if (after == count || after - count >= FIELD_SIZE ||
            !number_in(count, 0, (size_t)(after - count), &atoms) ||
            !add_part(&longer, symbol, (size_t)(end - symbol), atoms) ||
            (atoms != 0 && pcr_names_find(file->builder->mechanism->elements,
                                          longer.parts[into->count].symbol) < 0))
            return symbol;
        *into = longer;
        text = after;
    }
}

/* Whether the whole part of a number runs past this column. */
static bool is_cut_at(const char *line, size_t column) {
    if (strlen(line) <= column || !pcr_is_digit(line[column]))
        return false;
    size_t start = column;
    while (start > 0 && pcr_is_digit(line[start - 1]))
        start--;
    return start > 0 && start < column && line[start - 1] != '.';
}

static bool read_heading_in_columns(const char *line, heading7 *heading) {
    const size_t length = strlen(line);
    double *temperatures = heading->temperatures;
    if (length <= PHASE || strchr(line, '\t') ||
        !(pcr_is_letter(line[PHASE]) || line[PHASE] == ' '))
        return false;
    const bool has_fifth = length > FIFTH_ELEMENT && pcr_is_letter(line[FIFTH_ELEMENT]);
    const size_t n_beyond =
        length > WIDTH && pcr_is_letter(line[WIDTH]) ? (length - WIDTH) / 10 : 0;
    return (has_fifth || !is_cut_at(line, PHASE + 31)) &&
           formula_in(line, FORMULA, 4, 5, &heading->formula) &&
           formula_in(line, FIFTH_ELEMENT, has_fifth, 5, &heading->formula) &&
           formula_in(line, WIDTH, n_beyond, 10, &heading->formula) &&
           number_in(line, PHASE + 1, 10, &temperatures[0]) &&
           number_in(line, PHASE + 11, 10, &temperatures[1]) &&
           number_in(line, PHASE + 21, has_fifth ? 8 : 10, &temperatures[2]);
}

/* Where columns have shifted, the formula is what leads up to the phase and its temperatures. */
static bool read_shifted_heading(const pcr_chemkin *file, const char *text, heading7 *heading) {
    for (const char *start = text; *start && start - text < WIDTH; start++) {
        *heading = (heading7){};
        const char *rest = scan_formula(file, start, &heading->formula);
        double *temperatures = heading->temperatures;
        if ((*rest != 'G' && *rest != 'g') || !heading->formula.count)
            continue;
        rest++;
        if (pcr_scan_number(&rest, &temperatures[0]) && pcr_scan_number(&rest, &temperatures[1]) &&
            temperatures[0] < temperatures[1]) {
            /* Without a common temperature, the next number is the line's mark. */
            if (!pcr_scan_number(&rest, &temperatures[2]) || temperatures[2] == 1)
                temperatures[2] = 0;
            return true;
        }
    }
    return false;
}

/* Cut off the & that announces a line with more of the formula. */
static bool cut_ampersand(char *line) {
    char *text = pcr_trim(line), *last = text + strlen(text) - 1;
    if (*last != '&')
        return false;
    *last = ' ';
    return true;
}

static bool next_line_of(pcr_chemkin *file, int64_t species) {
    pcr_chemkin_advance(file);
    return pcr_chemkin_in_section(file) ||
           PCR_FAULT(file->builder, "the thermo entry of %s ends early",
                     file->builder->mechanism->names.items[species]);
}

static bool refuse(const pcr_chemkin *file, int64_t species, const char *expected) {
    return PCR_FAULT(file->builder, "the thermo entry of %s should have %s on this line",
                     file->builder->mechanism->names.items[species], expected);
}

/* Up to `most` coefficients. A line's mark is not one, since it has no point. */
static int64_t scan_coefficients(const char *text, int64_t most, double *coefficients) {
    int64_t count = 0;
    for (const char *start = text; count < most && pcr_scan_number(&text, &coefficients[count]);
         start = text) {
        const bool ends_well = !*text || strchr(PCR_BLANKS "+-.0123456789", *text);
        if (!ends_well || (coefficients[count] != 0 && !memchr(start, '.', (size_t)(text - start))))
            break;
        count++;
    }
    return count;
}

static bool set_formula(pcr_chemkin *file, int64_t k, const formula *given,
                        bool nine_coefficients) {
    pcr_species *species = &file->builder->mechanism->species[k];
    memset(species->atoms, 0, PCR_MAX_ELEMENTS * sizeof *species->atoms);
    species->nine_coefficients = nine_coefficients;
    bool is_valid = true;
    for (int64_t i = 0; i < given->count; i++)
        is_valid &=
            pcr_builder_add_atoms(file->builder, k, given->parts[i].symbol, given->parts[i].atoms);
    return is_valid;
}

static bool read_heading(pcr_chemkin *file, int64_t k, const char *after_name, heading7 *heading) {
    bool continues = cut_ampersand(file->line);
    if (!read_heading_in_columns(file->line, heading) &&
        !read_shifted_heading(file, after_name, heading))
        return refuse(file, k, "declared elements, a phase and temperatures");
    if (continues)
        heading->formula.count = 0;
    while (continues) {
        if (!next_line_of(file, k))
            return false;
        continues = cut_ampersand(file->line);
        if (*scan_formula(file, file->line, &heading->formula))
            return refuse(file, k, "declared elements and their counts");
    }
    return set_formula(file, k, &heading->formula, false);
}

/* `defaults` are the section's low, common and high temperatures. */
static bool read_nasa7(pcr_chemkin *file, int64_t k, const char *after_name,
                       const double defaults[3]) {
    const pcr_place first_line = file->builder->place;
    heading7 heading = {};
    double a[15];
    if (!read_heading(file, k, after_name, &heading))
        return false;
    for (int64_t row = 0; row < 3; row++) {
        const int64_t count = row < 2 ? 5 : 4;
        if (!next_line_of(file, k))
            return false;
        if (scan_coefficients(file->line, count, a + 5 * row) != count)
            return refuse(file, k, row < 2 ? "five coefficients" : "four coefficients");
    }
    const double *given = heading.temperatures;
    const double low = given[0] != 0 ? given[0] : defaults[0],
                 high = given[1] != 0 ? given[1] : defaults[2];
    const double common = given[2] != 0 ? given[2] : defaults[1];
    file->builder->place = first_line;
    if (common == 0)
        return refuse(file, k, "a common temperature");
    const pcr_thermo_range ranges[] = {pcr_range_of_seven(low, fmin(common, high), a + 7),
                                       pcr_range_of_seven(fmax(common, low), high, a)};
    return pcr_builder_set_thermo(file->builder, k, common > low && common < high ? 2 : 1,
                                  ranges + (common <= low));
}

static bool read_range9(pcr_chemkin *file, int64_t k, pcr_thermo_range *range) {
    double last[5], power = 0;
    if (!next_line_of(file, k))
        return false;
    bool is_usual =
        number_in(file->line, 0, 11, &range->from) && number_in(file->line, 11, 11, &range->to);
    for (size_t i = 0; i < 7; i++)
        is_usual =
            is_usual && number_in(file->line, 23 + 5 * i, 5, &power) && power == (double)i - 2;
    if (!is_usual)
        return refuse(file, k, "two temperatures and the powers -2 to 4");
    if (!next_line_of(file, k))
        return false;
    if (scan_coefficients(file->line, 5, range->a) != 5)
        return refuse(file, k, "five coefficients");
    if (!next_line_of(file, k))
        return false;
    /* The middle field of five is unused, and may be blank. */
    const int64_t count = scan_coefficients(file->line, 5, last);
    if (count < 4)
        return refuse(file, k, "four coefficients");
    memcpy(range->a + 5, last, 2 * sizeof *last);
    memcpy(range->a + 7, last + count - 2, 2 * sizeof *last);
    return true;
}

static bool read_nasa9(pcr_chemkin *file, int64_t k) {
    pcr_thermo_range ranges[PCR_MAX_THERMO_RANGES];
    formula given = {};
    double count = 0;
    if (!next_line_of(file, k))
        return false;
    if (!number_in(file->line, 0, 2, &count) || count < 1 || count > PCR_MAX_THERMO_RANGES ||
        !formula_in(file->line, 10, 5, 8, &given))
        return refuse(file, k, "a count of ranges and a formula");
    if (!set_formula(file, k, &given, true))
        return false;
    for (int64_t i = 0; i < (int64_t)count; i++)
        if (!read_range9(file, k, &ranges[i]))
            return false;
    return pcr_builder_set_thermo(file->builder, k, (int64_t)count, ranges);
}

/* A long name may touch the date. */
static size_t name_length(const pcr_chemkin *file, const char *name) {
    const size_t length = strcspn(name, PCR_BLANKS);
    return length > DATE && pcr_builder_find_species(file->builder, name, length) < 0 ? DATE
                                                                                      : length;
}

void pcr_chemkin_read_thermo(pcr_chemkin *file, char *heading) {
    const bool has_nine = strcasestr(heading, "NASA9");
    double defaults[3] = {};
    const char *text = file->line ? file->line : "";
    for (int i = 0; i < 3 && pcr_scan_number(&text, &defaults[i]);)
        i++;
    if (defaults[2] == 0)
        defaults[0] = defaults[1] = 0;
    while (pcr_chemkin_in_section(file)) {
        const char *name = pcr_skip_blanks(file->line);
        const size_t length = name_length(file, name);
        const int64_t k = claim(file, file->thermo_matches, name, length), line = file->n_lines;
        if (k < 0) {
            while (file->line && cut_ampersand(file->line))
                pcr_chemkin_advance(file);
        } else if (!(has_nine ? read_nasa9(file, k)
                              : read_nasa7(file, k, name + length, defaults)) &&
                   file->n_lines > line) {
            continue; /* the faulty line may start the next entry */
        }
        pcr_chemkin_advance(file);
    }
}

void pcr_chemkin_read_transport(pcr_chemkin *file) {
    for (; pcr_chemkin_in_section(file); pcr_chemkin_advance(file)) {
        const char *name = pcr_skip_blanks(file->line), *text = name + strcspn(name, PCR_BLANKS);
        const int64_t k = claim(file, file->transport_matches, name, (size_t)(text - name));
        double v[6];
        int count = 0;
        while (k >= 0 && count < 6 && pcr_scan_number(&text, &v[count]) &&
               (!*text || pcr_is_blank(*text)))
            count++;
        if (count == 6) {
            const int geometry = v[0] == 0 || v[0] == 1 || v[0] == 2 ? (int)v[0] : -1;
            pcr_builder_set_molecule(file->builder, k,
                                     (pcr_molecule){true, geometry, v[1], v[2], v[3], v[4], v[5]});
        } else if (k >= 0) {
            pcr_builder_fault(file->builder, "the transport entry of %s should have six numbers",
                              file->builder->mechanism->names.items[k]);
        }
    }
}
