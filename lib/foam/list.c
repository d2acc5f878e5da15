#include "foam/list.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/file.h"

#include <inttypes.h>

/* A repeated item takes no room in the file. Only meshes of a few cells have such lists. */
enum { MAX_REPEATED = 1 << 24, LONGEST_NUMBER = 64, BATCH = 4096 };

int pcr_foam_list_components(const char *word) {
    static const struct {
        const char *name;
        int n_components;
    } types[] = {{"label>", 0},           {"scalar>", 1},     {"vector>", 3},
                 {"sphericalTensor>", 1}, {"symmTensor>", 6}, {"tensor>", 9},
                 {"vector2D>", 2},        {"complex>", 2},    {"diagTensor>", 3}};
    for (int64_t i = 0; i < PCR_COUNT(types) && strncmp(word, "List<", 5) == 0; i++)
        if (strcmp(word + 5, types[i].name) == 0)
            return types[i].n_components;
    return -1;
}

static int64_t number_count(const pcr_foam_list *list) {
    return list->count * pcr_max(list->n_components, 1);
}

static pcrem_status count_items(pcr_foam_input *input, pcr_foam_list *list) {
    for (int64_t depth = 1; depth > 0;) {
        PCR_TRY(pcr_foam_next_needed(input));
        list->count += depth == 1 && !pcr_foam_at_mark(input, ')');
        depth += pcr_foam_at_mark(input, '(') - pcr_foam_at_mark(input, ')');
    }
    input->line = list->line;
    return pcr_foam_seek(input, list->offset);
}

/* Whether a binary list would end properly if its numbers had this width. */
static pcrem_status try_width(pcr_foam_input *input, const pcr_foam_list *list, int width,
                              bool *fits) {
    const int64_t end = list->offset + width * number_count(list);
    *fits = false;
    if (end >= input->limit)
        return PCREM_OK;
    PCR_TRY(pcr_foam_seek(input, end));
    PCR_TRY(pcr_foam_fill(input, LONGEST_NUMBER));
    if (input->at < input->end && *input->at == ')') {
        const char *next = input->at + 1 + strspn(input->at + 1, "\r\n");
        const bool follows_a_line = next > input->at + 1 && *next && strchr("/)0123456789", *next);
        *fits = next >= input->end || *next == ';' || follows_a_line;
    }
    return pcr_foam_seek(input, list->offset);
}

/* For a header without an arch. If neither width fits, the usual one will report the fault. */
static pcrem_status find_width(pcr_foam_input *input, const pcr_foam_list *list, int *width) {
    bool is_wide = false, is_narrow = list->n_components == 0;
    PCR_TRY(try_width(input, list, 8, &is_wide));
    if (!is_wide && !is_narrow)
        PCR_TRY(try_width(input, list, 4, &is_narrow));
    *width = is_narrow && !is_wide ? 4 : 8;
    return PCREM_OK;
}

static pcrem_status check_count(pcr_foam_input *input, pcr_foam_list *list) {
    if (list->count > (list->form == PCR_FOAM_REPEATED ? MAX_REPEATED : PCR_FOAM_MAX_COUNT))
        return PCR_FOAM_FAIL(input, "a list of %" PRId64 " items is past the limit", list->count);
    if (list->form == PCR_FOAM_REPEATED)
        return PCREM_OK;
    int least_size = 2;
    if (list->form == PCR_FOAM_BINARY) {
        pcr_foam_encoding *encoding = &input->encoding;
        int *width = list->n_components ? &encoding->scalar_width : &encoding->label_width;
        if (!*width)
            PCR_TRY(find_width(input, list, width));
        least_size = list->width = *width;
    }
    if (number_count(list) * least_size <= input->limit - list->offset)
        return PCREM_OK;
    return PCR_FOAM_FAIL_CUT(
        input, "the file is cut short: it cannot hold its list of %" PRId64 " items", list->count);
}

pcrem_status pcr_foam_list_begin(pcr_foam_input *input, int n_components, pcr_foam_list *list) {
    *list = (pcr_foam_list){.n_components = n_components, .form = PCR_FOAM_TEXT};
    PCR_TRY(pcr_foam_next(input));
    const bool has_count = !pcr_foam_at_mark(input, '(');
    if (has_count) {
        if (!pcr_foam_is_count(input->text, &list->count))
            return pcr_foam_fail_expecting(input, "the count of a list");
        PCR_TRY(pcr_foam_skip_blanks(input));
        const bool is_open = input->at < input->end && (*input->at == '(' || *input->at == '{');
        if (list->count == 0 && !is_open) { /* as binary files have it */
            list->form = PCR_FOAM_EMPTY;
            return PCREM_OK;
        }
        PCR_TRY(pcr_foam_next(input));
        if (!is_open)
            return pcr_foam_fail_expecting(input, "'('");
        if (pcr_foam_at_mark(input, '{'))
            list->form = PCR_FOAM_REPEATED;
        else if (input->encoding.binary && list->count > 0)
            list->form = PCR_FOAM_BINARY;
    }
    if (list->form == PCR_FOAM_BINARY)
        input->line = 0;
    list->offset = pcr_foam_offset(input);
    list->line = input->line;
    if (!has_count)
        PCR_TRY(count_items(input, list));
    return check_count(input, list);
}

static pcrem_status end_list(pcr_foam_input *input, const pcr_foam_list *list) {
    if (list->form == PCR_FOAM_EMPTY)
        return PCREM_OK;
    if (list->form == PCR_FOAM_REPEATED)
        return pcr_foam_expect(input, '}');
    if (list->form == PCR_FOAM_TEXT)
        PCR_TRY(pcr_foam_skip_blanks(input));
    PCR_TRY(pcr_foam_fill(input, 1));
    if (input->at == input->end)
        return PCR_FOAM_FAIL_CUT(input, "the file is cut short inside a list");
    if (*input->at != ')')
        return PCR_FOAM_FAIL(
            input, "the list does not end after its %" PRId64 " items%s", list->count,
            list->form == PCR_FOAM_BINARY
                ? "; the file is cut or damaged, or its header's format or arch is wrong"
                : "");
    input->at++;
    return PCREM_OK;
}

/* Up to the closing mark, without reading the numbers. */
static pcrem_status skip_text(pcr_foam_input *input) {
    for (int64_t depth = 0;;) {
        PCR_TRY(pcr_foam_skip_blanks(input));
        if (input->at == input->end || (depth == 0 && strchr(")}", *input->at)))
            return PCREM_OK;
        depth += (*input->at == '(') - (*input->at == ')');
        const char *start = input->at + 1;
        const int64_t length = pcr_min((int64_t)strcspn(start, "()}/"), input->end - start);
        int n_lines = 0;
        for (int64_t i = 0; i < length; i++)
            n_lines += start[i] == '\n';
        input->line += input->line ? n_lines : 0;
        input->at = start + length;
    }
}

pcrem_status pcr_foam_list_skip(pcr_foam_input *input, const pcr_foam_list *list) {
    if (list->form == PCR_FOAM_BINARY)
        PCR_TRY(pcr_foam_seek(input, list->offset + number_count(list) * list->width));
    else if (list->form != PCR_FOAM_EMPTY)
        PCR_TRY(skip_text(input));
    return end_list(input, list);
}

/* Come to the next token with all of it in the window, if it is a number. */
static inline pcrem_status approach(pcr_foam_input *input) {
    if (input->end - input->at > LONGEST_NUMBER + 1) {
        input->line += input->line && *input->at == '\n';
        input->at += pcr_foam_is_blank(*input->at);
        if (!pcr_foam_is_blank(*input->at) && *input->at != '/')
            return PCREM_OK;
    }
    PCR_TRY(pcr_foam_skip_blanks(input));
    return pcr_foam_fill(input, LONGEST_NUMBER);
}

static inline bool ends_number(const pcr_foam_input *input, const char *stop) {
    return stop > input->at && stop < input->end &&
           (pcr_foam_is_blank(*stop) || *stop == ')' || *stop == '}' || *stop == '/');
}

static pcrem_status refuse_item(pcr_foam_input *input, const pcr_foam_list *list, int64_t item) {
    char what[96];
    pcr_format(what, sizeof what, "item %" PRId64 " of %" PRId64 " to be a %s", item + 1,
               list->count,
               list->n_components == 0   ? "label"
               : list->n_components == 1 ? "number"
                                         : "vector");
    PCR_TRY(pcr_foam_next(input));
    return pcr_foam_fail_expecting(input, what);
}

static inline pcrem_status pass_mark(pcr_foam_input *input, char mark, const pcr_foam_list *list,
                                     int64_t item) {
    PCR_TRY(approach(input));
    if (input->at == input->end || *input->at != mark)
        return refuse_item(input, list, item);
    input->at++;
    return PCREM_OK;
}

static pcrem_status parse_scalars(pcr_foam_input *input, const pcr_foam_list *list, int64_t count,
                                  double *values) {
    const int n_components = list->n_components;
    for (int64_t item = 0; item < count; item++) {
        if (n_components > 1)
            PCR_TRY(pass_mark(input, '(', list, item));
        for (int k = 0; k < n_components; k++) {
            PCR_TRY(approach(input));
            const char *stop = nullptr;
            *values++ = pcr_strtod(input->at, &stop);
            if (!ends_number(input, stop))
                return refuse_item(input, list, item);
            input->at = stop;
        }
        if (n_components > 1)
            PCR_TRY(pass_mark(input, ')', list, item));
    }
    return PCREM_OK;
}

static pcrem_status parse_labels(pcr_foam_input *input, const pcr_foam_list *list, int64_t count,
                                 int32_t *labels) {
    for (int64_t item = 0; item < count; item++) {
        PCR_TRY(approach(input));
        const char *digits = input->at + (*input->at == '-'), *stop = digits;
        int64_t value = 0;
        while (*stop >= '0' && *stop <= '9' && value <= PCR_FOAM_MAX_COUNT)
            value = 10 * value + (*stop++ - '0');
        if (stop == digits || value > PCR_FOAM_MAX_COUNT || !ends_number(input, stop))
            return refuse_item(input, list, item);
        labels[item] = (int32_t)(digits == input->at ? value : -value);
        input->at = stop;
    }
    return PCREM_OK;
}

static pcrem_status read_raw(pcr_foam_input *input, int64_t count, int width, void *numbers) {
    PCR_TRY(pcr_foam_read_bytes(input, numbers, count * width));
    if (input->encoding.swapped)
        pcr_swap_bytes(numbers, count * width, width);
    return PCREM_OK;
}

static pcrem_status read_floats(pcr_foam_input *input, int64_t count, double *values) {
    float batch[BATCH];
    for (int64_t done = 0; done < count; done += BATCH) {
        const int64_t n = pcr_min(BATCH, count - done);
        PCR_TRY(read_raw(input, n, sizeof *batch, batch));
        for (int64_t i = 0; i < n; i++)
            values[done + i] = batch[i];
    }
    return PCREM_OK;
}

static pcrem_status read_wide_labels(pcr_foam_input *input, int64_t count, int32_t *labels) {
    int64_t batch[BATCH];
    for (int64_t done = 0; done < count; done += BATCH) {
        const int64_t n = pcr_min(BATCH, count - done);
        PCR_TRY(read_raw(input, n, sizeof *batch, batch));
        for (int64_t i = 0; i < n; i++) {
            if (batch[i] < -PCR_FOAM_MAX_COUNT || batch[i] > PCR_FOAM_MAX_COUNT)
                return PCR_FOAM_FAIL(input, "the label %" PRId64 " is past the limit of %d",
                                     batch[i], PCR_FOAM_MAX_COUNT);
            labels[done + i] = (int32_t)batch[i];
        }
    }
    return PCREM_OK;
}

static int64_t written_count(const pcr_foam_list *list) {
    return list->form == PCR_FOAM_REPEATED ? pcr_min(list->count, 1) : list->count;
}

pcrem_status pcr_foam_list_scalars(pcr_foam_input *input, const pcr_foam_list *list,
                                   double *values) {
    if (list->form != PCR_FOAM_BINARY)
        PCR_TRY(parse_scalars(input, list, written_count(list), values));
    else if (list->width == sizeof *values)
        PCR_TRY(read_raw(input, number_count(list), sizeof *values, values));
    else
        PCR_TRY(read_floats(input, number_count(list), values));
    for (int64_t i = written_count(list) * list->n_components; i < number_count(list); i++)
        values[i] = values[i - list->n_components];
    return end_list(input, list);
}

pcrem_status pcr_foam_list_labels(pcr_foam_input *input, const pcr_foam_list *list,
                                  int32_t *labels) {
    if (list->form != PCR_FOAM_BINARY)
        PCR_TRY(parse_labels(input, list, written_count(list), labels));
    else if (list->width == sizeof *labels)
        PCR_TRY(read_raw(input, list->count, sizeof *labels, labels));
    else
        PCR_TRY(read_wide_labels(input, list->count, labels));
    for (int64_t i = written_count(list); i < list->count; i++)
        labels[i] = labels[0];
    return end_list(input, list);
}

pcrem_status pcr_foam_read_labels(pcr_foam_input *input, pcr_arena *arena, int64_t *count,
                                  int32_t **labels) {
    pcr_foam_list list;
    PCR_TRY(pcr_foam_list_begin(input, 0, &list));
    *count = list.count;
    *labels = pcr_arena_take_unset(arena, list.count * (int64_t)sizeof **labels);
    PCR_TRY(pcr_arena_check(arena));
    return pcr_foam_list_labels(input, &list, *labels);
}
