#include "core/options.h"

#include "core/names.h"
#include "core/numbers.h"
#include "core/object.h"
#include "core/table.h"
#include "core/text.h"

#include <math.h>
#include <stdlib.h>

enum { LONGEST_LIST = 4096, RANGE_SIZE = 160 };

typedef enum { INTEGER, NUMBER, CHOICE, INTEGERS, NUMBERS, NAMES, TEXT } option_type;
static const char *const type_names[] = {"integer", "number", "choice", "integers",
                                         "numbers", "names",  "text"};

typedef struct {
    const char *key;
    option_type type;
    double least, greatest;
    const char *choices, *fallback, *help;
} option_spec;

#define OPTION_SPEC(constant, ...) {__VA_ARGS__},
static const option_spec specs[] = {PCR_OPTION_LIST(OPTION_SPEC)};

#define OPTION_KEY(constant, key, ...) key,
static const char *keys[] = {PCR_OPTION_LIST(OPTION_KEY)};

struct pcrem_options {
    pcr_object object;
    char *values[PCR_N_OPTIONS]; /* null if not set */
    pcr_progress progress;
    pcr_team *team;
    struct pcr_checkpoint *checkpoint;
};

static int64_t find_choice(const char *choices, const char *value) {
    for (int64_t index = 0; *choices; index++) {
        char choice[32];
        const size_t length = strcspn(choices, "|");
        pcr_format(choice, sizeof choice, "%.*s", (int)length, choices);
        if (pcr_equal_ignoring_case(choice, value))
            return index;
        choices += length + (choices[length] == '|');
    }
    return -1;
}

/* Read a finite number and the blanks after it. */
static bool read_number(const char **text, double *number) {
    const char *start = *text;
    *number = pcr_strtod(start, text);
    const bool found = *text != start;
    *text += strspn(*text, " ");
    return found && pcr_is_finite(*number);
}

static bool is_allowed(const option_spec *spec, double number) {
    const bool whole = spec->type == INTEGER || spec->type == INTEGERS;
    return number >= spec->least && number <= spec->greatest && (!whole || number == floor(number));
}

/* Read "a,b,c" or "first:last:step" into values, which may be null. Returns the count, or -1. */
static int64_t read_list(const option_spec *spec, const char *text, double *values) {
    int64_t count = 0;
    do {
        double first, last, step = 1;
        if (!read_number(&text, &first) || !is_allowed(spec, first))
            return -1;
        last = first;
        if (*text == ':') {
            text++;
            if (!read_number(&text, &last) || !is_allowed(spec, last) || *text++ != ':' ||
                !read_number(&text, &step) || fabs(step) < 1e-12)
                return -1;
        }
        const double n_steps = floor((last - first) / step + 1e-9);
        if (n_steps < 0 || n_steps >= (double)(LONGEST_LIST - count))
            return -1;
        for (int64_t i = 0; i <= (int64_t)n_steps; i++, count++) {
            const double value = pcr_clamp(first + (double)i * step, spec->least, spec->greatest);
            if (!is_allowed(spec, value))
                return -1;
            if (values)
                values[count] = value;
        }
    } while (*text == ',' && text++);
    return *text ? -1 : count;
}

static void describe_range(const option_spec *spec, char range[RANGE_SIZE]) {
    if (spec->least < spec->greatest)
        pcr_format(range, RANGE_SIZE, "%g to %g", spec->least, spec->greatest);
    else
        pcr_format(range, RANGE_SIZE, "%s", spec->choices);
}

static pcrem_status check_value(const option_spec *spec, const char *value) {
    static const char *const wanted[] = {"an integer from", "a number from", "one of",
                                         "a list of integers from", "a list of numbers from"};
    if (spec->type == NAMES || spec->type == TEXT)
        return PCREM_OK;
    const bool is_list = spec->type == INTEGERS || spec->type == NUMBERS;
    if (spec->type == CHOICE
            ? find_choice(spec->choices, value) >= 0
            : (is_list || !strpbrk(value, ",:")) && read_list(spec, value, nullptr) > 0)
        return PCREM_OK;
    char range[RANGE_SIZE];
    describe_range(spec, range);
    return PCR_FAIL(PCREM_ERR_ARGUMENT, "option %s: '%s' is not %s %s", spec->key, value,
                    wanted[spec->type], range);
}

static void finalize(void *self) {
    for (int i = 0; i < PCR_N_OPTIONS; i++)
        free(((pcrem_options *)self)->values[i]);
    pcr_release(((pcrem_options *)self)->team);
}

pcrem_status pcrem_options_create(pcrem_options **options) {
    PCR_NEED(options);
    *options = pcr_object_new(sizeof **options, finalize);
    return *options ? PCREM_OK : PCR_FAIL_MEMORY();
}

pcrem_status pcrem_options_set(pcrem_options *options, const char *key, const char *value) {
    PCR_NEED(options);
    PCR_NEED(key);
    const pcr_names known = {PCR_N_OPTIONS, keys};
    const int64_t option = pcr_names_find_exact(known, key);
    if (option < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "there is no option '%s'; did you mean '%s'?", key,
                        pcr_names_nearest(known, key));
    char *copy = nullptr;
    if (value) {
        PCR_TRY(check_value(&specs[option], value));
        copy = strdup(value);
        if (!copy)
            return PCR_FAIL_MEMORY();
    }
    free(options->values[option]);
    options->values[option] = copy;
    return PCREM_OK;
}

pcrem_status pcrem_options_set_progress(pcrem_options *options, pcrem_progress_fn progress,
                                        void *user) {
    PCR_NEED(options);
    options->progress = (pcr_progress){progress, user};
    return PCREM_OK;
}

pcrem_status pcrem_options_set_collective(pcrem_options *options, int64_t rank, int64_t size,
                                          pcrem_allreduce_fn allreduce, void *user) {
    PCR_NEED(options);
    pcr_team *team = nullptr;
    if (allreduce)
        PCR_TRY(pcr_team_create(rank, size, allreduce, user, &team));
    pcr_release(options->team);
    options->team = team;
    return PCREM_OK;
}

pcrem_status pcrem_collective_agree(const pcrem_options *options, pcrem_status status) {
    pcr_team_enter(pcr_options_team(options));
    return pcr_team_leave(pcr_options_team(options), status);
}

pcrem_status pcrem_options_describe(pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    pcrem_table *made = pcr_table_new("key type range default help", "");
    for (const option_spec *spec = specs; spec < specs + PCR_N_OPTIONS; spec++) {
        char range[RANGE_SIZE];
        describe_range(spec, range);
        const char *cells[] = {spec->key, type_names[spec->type], range, spec->fallback,
                               spec->help};
        for (int64_t i = 0; i < PCR_COUNT(cells); i++)
            pcr_table_add_text(made, cells[i]);
    }
    return pcr_table_finish(made, table);
}

PCR_DEFINE_DESTROY(options)

bool pcr_option_is_set(const pcrem_options *options, pcr_option option) {
    return options && options->values[option];
}

const char *pcr_option_text(const pcrem_options *options, pcr_option option) {
    return pcr_option_is_set(options, option) ? options->values[option] : specs[option].fallback;
}

double pcr_option_number_or(const pcrem_options *options, pcr_option option, double fallback) {
    const char *text = pcr_option_text(options, option);
    if (!*text)
        return fallback;
    return specs[option].type == CHOICE ? (double)find_choice(specs[option].choices, text)
                                        : pcr_strtod(text, nullptr);
}

pcrem_status pcr_option_numbers(const pcrem_options *options, pcr_option option, pcr_arena *arena,
                                int64_t *count, double **values) {
    const char *text = pcr_option_text(options, option);
    *count = pcr_max(0, read_list(&specs[option], text, nullptr));
    *values = PCR_TAKE(arena, double, *count);
    PCR_TRY(pcr_arena_check(arena));
    if (*count > 0)
        read_list(&specs[option], text, *values);
    return PCREM_OK;
}

pcr_progress pcr_options_progress(const pcrem_options *options) {
    return options ? options->progress : (pcr_progress){};
}

pcr_team *pcr_options_team(const pcrem_options *options) {
    return options ? options->team : nullptr;
}

struct pcr_checkpoint *pcr_options_checkpoint(const pcrem_options *options) {
    return options ? options->checkpoint : nullptr;
}

void pcr_options_lend_checkpoint(pcrem_options *options, struct pcr_checkpoint *checkpoint) {
    options->checkpoint = checkpoint;
}

void pcr_options_fingerprint(const pcrem_options *options, uint64_t fingerprints[PCR_N_OPTIONS]) {
    static const pcr_option of_a_fit[] = {PCR_FITTING_OPTIONS(PCR_OPTION_CONSTANT) PCR_OPTION_SEED};
    memset(fingerprints, 0, PCR_N_OPTIONS * sizeof *fingerprints);
    for (const pcr_option *option = of_a_fit; option < of_a_fit + PCR_COUNT(of_a_fit); option++) {
        const char *text = pcr_option_text(options, *option);
        /* Even at its default value, hidden overrides the recipe's widths for the sources. */
        const bool overrides = *option == PCR_OPTION_HIDDEN && pcr_option_is_set(options, *option);
        fingerprints[*option] = pcr_hash(overrides, text, (int64_t)strlen(text));
    }
    /* Only the leader opens the file, so the others may know it by another name. */
    fingerprints[PCR_OPTION_CHECKPOINT] =
        *pcr_option_text(options, PCR_OPTION_CHECKPOINT) ? UINT64_MAX : 0;
}

const char *pcr_option_key(pcr_option option) { return keys[option]; }

pcrem_status pcr_options_copy(const pcrem_options *options, pcrem_options **copy) {
    pcrem_options *made = nullptr;
    PCR_TRY(pcrem_options_create(&made));
    made->progress = pcr_options_progress(options);
    made->team = pcr_retain(pcr_options_team(options));
    made->checkpoint = pcr_options_checkpoint(options);
    pcrem_status status = PCREM_OK;
    for (int i = 0; options && i < PCR_N_OPTIONS && status == PCREM_OK; i++)
        status = pcrem_options_set(made, keys[i], options->values[i]);
    return PCR_DELIVER(status, made, copy);
}
