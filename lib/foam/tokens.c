/* Splitting a file into tokens, as OpenFOAM does. */
#include "foam/input.h"

#include "core/numbers.h"
#include "core/text.h"

static bool starts_with(const pcr_foam_input *input, const char pair[static 2]) {
    return input->end - input->at >= 2 && input->at[0] == pair[0] && input->at[1] == pair[1];
}

static void step(pcr_foam_input *input) { input->line += *input->at++ == '\n' && input->line; }

/* Step past the two characters that open a comment or a block of code, and those that close it. */
static pcrem_status skip_through(pcr_foam_input *input, const char closing[static 2]) {
    for (input->at += 2;; step(input)) {
        PCR_TRY(pcr_foam_fill(input, 2));
        if (input->at == input->end)
            return PCR_FOAM_FAIL_CUT(input, "the file ends before a closing %s", closing);
        if (starts_with(input, closing)) {
            input->at += 2;
            return PCREM_OK;
        }
    }
}

static pcrem_status skip_line(pcr_foam_input *input) {
    do {
        while (input->at < input->end && *input->at != '\n' && *input->at != '\r')
            input->at++;
        PCR_TRY(pcr_foam_fill(input, 1));
    } while (input->at < input->end && *input->at != '\n' && *input->at != '\r');
    return PCREM_OK;
}

pcrem_status pcr_foam_skip_blanks(pcr_foam_input *input) {
    for (;;) {
        while (input->at < input->end && pcr_foam_is_blank(*input->at))
            step(input);
        PCR_TRY(pcr_foam_fill(input, 3));
        if (starts_with(input, "//"))
            PCR_TRY(skip_line(input));
        else if (starts_with(input, "/*"))
            PCR_TRY(skip_through(input, "*/"));
        else if (input->at == input->end || !pcr_foam_is_blank(*input->at))
            return PCREM_OK;
    }
}

/* Only the start of a long string is kept. */
static pcrem_status read_string(pcr_foam_input *input) {
    int length = 0;
    for (input->at++;; step(input)) {
        PCR_TRY(pcr_foam_fill(input, 2));
        if (input->at == input->end)
            return PCR_FOAM_FAIL_CUT(input, "the file ends inside a string");
        if (*input->at == '"')
            break;
        input->at += starts_with(input, "\\\"") || starts_with(input, "\\\\");
        if (length < PCR_FOAM_TOKEN_SIZE - 1)
            input->text[length++] = *input->at;
    }
    input->at++;
    input->text[length] = '\0';
    input->token = PCR_FOAM_STRING;
    return PCREM_OK;
}

/* Parentheses are part of a name such as CH2(S), but follow a count; braces are part of ${name}. */
static int64_t word_length(const char *start, const char *end) {
    const bool is_macro = start[0] == '$';
    bool is_count = true;
    int depth = 0;
    const char *at = start;
    for (; at < end && !pcr_foam_is_blank(*at) && *at != ';' && *at != '"'; at++) {
        if ((*at == '(' && !is_count && start[0] != '#') || (*at == '{' && is_macro))
            depth++;
        else if (depth > 0 && (*at == ')' || (*at == '}' && is_macro)))
            depth--;
        else if (strchr("()[]{}", *at) || (*at == '/' && (at[1] == '/' || at[1] == '*')))
            break;
        is_count = is_count && strchr("0123456789+-.e", *at);
    }
    return at - start;
}

static pcrem_status read_word(pcr_foam_input *input) {
    PCR_TRY(pcr_foam_fill(input, PCR_FOAM_TOKEN_SIZE));
    const int64_t room = pcr_min(input->end - input->at, PCR_FOAM_TOKEN_SIZE);
    const int64_t length = word_length(input->at, input->at + room);
    if (length == 0 || length == PCR_FOAM_TOKEN_SIZE)
        return PCR_FOAM_FAIL(input, "found binary data where text should be");
    memcpy(input->text, input->at, (size_t)length);
    input->text[length] = '\0';
    input->at += length;
    input->token = PCR_FOAM_WORD;
    return PCREM_OK;
}

pcrem_status pcr_foam_next(pcr_foam_input *input) {
    if (input->is_held) {
        input->is_held = false;
        return PCREM_OK;
    }
    PCR_TRY(pcr_foam_skip_blanks(input));
    input->token = PCR_FOAM_END;
    input->text[0] = input->text[1] = '\0';
    if (input->at == input->end)
        return PCREM_OK;
    if (*input->at == '"')
        return read_string(input);
    if (starts_with(input, "#{")) {
        input->token = PCR_FOAM_STRING;
        return skip_through(input, "#}");
    }
    if (starts_with(input, "${") && input->at[2] == '{') { /* short for #eval */
        input->token = PCR_FOAM_WORD;
        pcr_format(input->text, sizeof input->text, "#eval");
        return skip_through(input, "}}");
    }
    if (!*input->at || !strchr("()[]{};", *input->at))
        return read_word(input);
    input->token = PCR_FOAM_MARK;
    input->text[0] = *input->at++;
    return PCREM_OK;
}

pcrem_status pcr_foam_fail_expecting(pcr_foam_input *input, const char *what) {
    PCR_TRY(pcr_foam_fill(input, 1));
    /* A word that touches the end may be the start of the right one. */
    if (input->token == PCR_FOAM_END || (input->token == PCR_FOAM_WORD && input->at == input->end))
        return PCR_FOAM_FAIL_CUT(input, "the file is cut short: expected %s", what);
    return PCR_FOAM_FAIL(input, "expected %s, but found '%s'", what, pcr_quote(input->text).text);
}

pcrem_status pcr_foam_next_needed(pcr_foam_input *input) {
    PCR_TRY(pcr_foam_next(input));
    return input->token == PCR_FOAM_END ? pcr_foam_fail_expecting(input, "more") : PCREM_OK;
}

pcrem_status pcr_foam_expect(pcr_foam_input *input, char mark) {
    PCR_TRY(pcr_foam_next(input));
    if (pcr_foam_at_mark(input, mark))
        return PCREM_OK;
    return pcr_foam_fail_expecting(input, (const char[]){'\'', mark, '\'', '\0'});
}

bool pcr_foam_is_number(const char *text, double *value) {
    const char *end = text;
    *value = pcr_strtod(text, &end);
    return end != text && !*end;
}

bool pcr_foam_is_count(const char *text, int64_t *value) {
    *value = pcr_scan_count(&text);
    return *value >= 0 && !*text;
}
