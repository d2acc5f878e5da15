/* A file of global reactions: its lines, comments, labels and declarations. */
#include "core/numbers.h"
#include "core/text.h"
#include "mechanism/formats.h"
#include "mechanism/scan.h"
#include "topology/equation.h"
#include "topology/topology.h"

#include <inttypes.h>

enum {

    LONGEST_LINE = 2000,
    MOST_REACTIONS = 10000,
    MOST_DECLARATIONS = 1000,
    NUMERAL_SIZE = 32
};

static const char mm17[] = "I:    H + OH -> H2O\n"
                           "II:   2 H + M -> H2 + M\n"
                           "III:  H + HO2 -> 2 OH\n"
                           "IV:   H + O2 -> HO2\n"
                           "V:    2 OH + M -> H2O2 + M\n"
                           "VI:   CO + OH -> CO2 + H\n"
                           "VII:  CH2O -> CO + H2\n"
                           "VIII: CH3 + O2 -> CH2O + OH\n"
                           "IX:   C2H2 + O2 -> 2 CO + H2\n"
                           "X:    C2H4 + M -> C2H2 + H2 + M\n"
                           "XI:   CH3CHO -> CH3 + CO + H\n"
                           "XII:  CH3CH2O + M -> CH3CHO + H + M\n"
                           "XIII: C2H5OH + OH -> CH3CH2O + H2O\n"
                           "XIV:  C2H5OH -> C2H4 + H2O\n"
                           "XV:   CH3CHOH + O2 -> CH3CHO + HO2\n";

/* What text copied from a paper has, and its plain spelling, which is never longer. */
static const struct {
    const char *typeset, *plain;
} spellings[] = {{"→", "->"},   {"⟶", "->"},  {"⇒", "->"}, {"⇌", "<=>"},    {"⇄", "<=>"},
                 {"↔", "<=>"},  {"⇔", "<=>"}, {"₀", "0"},  {"₁", "1"},      {"₂", "2"},
                 {"₃", "3"},    {"₄", "4"},   {"₅", "5"},  {"₆", "6"},      {"₇", "7"},
                 {"₈", "8"},    {"₉", "9"},   {"\t", " "}, {"\u00a0", " "}, {"\u2009", " "},
                 {"\ufeff", ""}};

typedef struct {
    pcrem_topology *topology;
    pcr_arena scratch;
    pcr_declarations declared;
    pcr_equation equation;
} reader;

/* Copy a line in plain spelling, up to its comment. Some names have a # inside them. */
static pcrem_status copy_plain(const char *text, const char *end, char line[LONGEST_LINE + 1]) {
    size_t length = 0;
    while (text < end && *text != '!' && (*text != '#' || (length && line[length - 1] != ' '))) {
        const char *plain = text;
        size_t n_read = 1, n_written = 1;
        for (int64_t i = 0; i < PCR_COUNT(spellings); i++) {
            if (*text == *spellings[i].typeset &&
                strncmp(text, spellings[i].typeset, strlen(spellings[i].typeset)) == 0) {
                plain = spellings[i].plain;
                n_read = strlen(spellings[i].typeset);
                n_written = strlen(plain);
            }
        }
        if (length + n_written > LONGEST_LINE)
            return PCR_FAIL(PCREM_ERR_FORMAT, "it is longer than %d bytes", LONGEST_LINE);
        memcpy(line + length, plain, n_written);
        length += n_written;
        text += n_read;
    }
    line[length] = '\0';
    return PCREM_OK;
}

static void write_numeral(int64_t number, char numeral[NUMERAL_SIZE]) {
    static const char *const letters[] = {"M",  "CM", "D",  "CD", "C",  "XC", "L",
                                          "XL", "X",  "IX", "V",  "IV", "I"};
    static const int64_t values[] = {1000, 900, 500, 400, 100, 90, 50, 40, 10, 9, 5, 4, 1};
    for (int64_t i = 0; i < PCR_COUNT(values); i++)
        for (; number >= values[i]; number -= values[i])
            numeral = stpcpy(numeral, letters[i]);
}

/* Cut "VI:" off the line, or the "6.", "6)" or "(6)" of a numbered list. Empty if there is none. */
static const char *cut_label(char **line) {
    if (strchr(*line, ':'))
        return pcr_trim(strsep(line, ":"));
    char *label = *line + (**line == '(');
    char *end = label + strspn(label, "0123456789IVXLRabf");
    if (end == label || (*end != '.' && *end != ')') || end[1] != ' ')
        return "";
    *end = '\0';
    *line = end + 1;
    return label;
}

static pcrem_status read_reaction(reader *self, char *line) {
    pcrem_topology *topology = self->topology;
    const int64_t index = topology->labels.count;
    if (index == MOST_REACTIONS)
        return PCR_FAIL(PCREM_ERR_FORMAT, "there are more than %d reactions", MOST_REACTIONS);
    char numeral[NUMERAL_SIZE];
    write_numeral(index + 1, numeral);
    const char *label = cut_label(&line);
    label = *label ? label : numeral;
    PCR_TRY(pcr_read_equation(pcr_trim(line), &self->declared, &self->equation));
    if (pcr_names_find_exact(topology->labels, label) >= 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "an earlier reaction has the label '%s' too", label);
    pcr_arena *arena = &topology->object.arena;
    const pcr_names species = {self->equation.n_species, self->equation.species};
    topology->labels.items[topology->labels.count++] = pcr_arena_string(arena, label);
    topology->reactions[index] = (pcr_global_reaction){
        pcr_arena_string(arena, self->equation.text->data), pcr_names_copy(arena, species)};
    return pcr_arena_check(arena);
}

/* The "NAME = FORMULA" after the word species. */
static pcrem_status read_declaration(reader *self, char *text) {
    pcr_names *names = &self->declared.names;
    const char *name = pcr_trim(strsep(&text, "="));
    if (names->count == MOST_DECLARATIONS)
        return PCR_FAIL(PCREM_ERR_FORMAT, "more than %d species are declared", MOST_DECLARATIONS);
    if (!text || !*name || strpbrk(name, " +") ||
        !pcr_read_formula(pcr_trim(text), &self->declared.compositions[names->count]))
        return PCR_FAIL(PCREM_ERR_FORMAT, "a declaration reads like 'species JetA = C11H22'");
    if (pcr_names_find_exact(*names, name) >= 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "species '%s' is declared twice", name);
    names->items[names->count++] = pcr_arena_string(&self->scratch, name);
    return pcr_arena_check(&self->scratch);
}

static pcrem_status read_line(reader *self, const char *text, const char *end) {
    static const char keyword[] = "species ";
    char copy[LONGEST_LINE + 1], start[sizeof keyword];
    PCR_TRY(copy_plain(text, end, copy));
    char *line = pcr_trim(copy);
    if (!*line)
        return PCREM_OK;
    pcr_format(start, sizeof start, "%s", line);
    return pcr_equal_ignoring_case(start, keyword) ? read_declaration(self, line + strlen(keyword))
                                                   : read_reaction(self, line);
}

static pcrem_status read_lines(reader *self, const char *text, const char *source) {
    for (int64_t number = 1; *text; number++) {
        const char *end = text + strcspn(text, "\r\n");
        const pcrem_status status = read_line(self, text, end);
        if (status != PCREM_OK)
            return PCR_FAIL(status, "%s: line %" PRId64 ": %s", source, number, pcrem_last_error());
        text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    }
    if (self->topology->labels.count == 0)
        return PCR_FAIL(PCREM_ERR_FORMAT, "%s: there are no reactions", source);
    return PCREM_OK;
}

static pcrem_status prepare(reader *self) {
    self->topology = pcr_object_new(sizeof *self->topology, nullptr);
    if (!self->topology)
        return PCR_FAIL_MEMORY();
    pcr_arena *arena = &self->topology->object.arena;
    self->topology->labels.items = PCR_TAKE(arena, const char *, MOST_REACTIONS);
    self->topology->reactions = PCR_TAKE(arena, pcr_global_reaction, MOST_REACTIONS);
    self->declared.names.items = PCR_TAKE(&self->scratch, const char *, MOST_DECLARATIONS);
    self->declared.compositions = PCR_TAKE(&self->scratch, pcr_composition, MOST_DECLARATIONS);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_arena_check(&self->scratch));
    return pcr_buffer_create(&self->equation.text);
}

static pcrem_status read_topology(const char *text, const char *source, pcrem_topology **topology) {
    reader self = {};
    pcrem_status status = prepare(&self);
    if (status == PCREM_OK)
        status = read_lines(&self, text, source);
    pcr_release(self.equation.text);
    pcr_arena_free(&self.scratch);
    return PCR_DELIVER(status, self.topology, topology);
}

pcrem_status pcrem_topology_parse(const char *text, pcrem_topology **topology) {
    PCR_NEED_OUTPUT(topology);
    PCR_NEED(text);
    return read_topology(text, "reactions", topology);
}

static pcrem_status read_mechanism(const char *path, char *text, const pcrem_options *options,
                                   pcrem_topology **topology) {
    pcrem_mechanism *mechanism = nullptr;
    PCR_TRY(pcr_mechanism_parse(path, text, options, &mechanism));
    const pcrem_status status = pcrem_topology_from_mechanism(mechanism, topology);
    pcr_release(mechanism);
    return status;
}

pcrem_status pcr_topology_load(const char *path, const pcrem_options *options,
                               pcrem_topology **topology) {
    if (pcr_equal_ignoring_case(path, "mm17"))
        return read_topology(mm17, path, topology);
    pcrem_buffer *file = nullptr;
    PCR_TRY(pcr_mechanism_text(path, &file));
    const pcrem_status status = pcr_is_yaml_path(path) || pcr_looks_like_chemkin(file->data)
                                    ? read_mechanism(path, file->data, options, topology)
                                    : read_topology(file->data, path, topology);
    pcr_release(file);
    return status;
}

pcrem_status pcrem_topology_load(const char *path, pcrem_topology **topology) {
    PCR_NEED_OUTPUT(topology);
    PCR_NEED(path);
    return pcr_topology_load(path, nullptr, topology);
}

PCR_DEFINE_DESTROY(topology)
