#include "mechanism/scan.h"

#include "core/numbers.h"
#include "core/text.h"

char *pcr_trim(char *text) {
    text = pcr_skip_blanks(text);
    for (size_t length = strlen(text); length > 0 && pcr_is_blank(text[length - 1]); length--)
        text[length - 1] = '\0';
    return text;
}

char *pcr_cut_word(char **text) {
    char *word = pcr_skip_blanks(*text), *end = word + strcspn(word, PCR_BLANKS);
    *text = end + (*end != '\0');
    *end = '\0';
    return *word ? word : nullptr;
}

static const char *skip_digits(const char *text) {
    while (pcr_is_digit(*text))
        text++;
    return text;
}

/* The end of the exponent that starts here, if one does. */
static const char *skip_exponent(const char *text) {
    if (!*text || !strchr("EeDd", *text))
        return text;
    const char *digits = text + 1 + (text[1] == '+' || text[1] == '-' || text[1] == ' ');
    const char *end = skip_digits(digits);
    /* Full columns touch, as in 1.0E+002.5E+00. */
    if (*end == '.' && end - digits > 2)
        return digits + 2;
    return end > digits ? end : text;
}

bool pcr_scan_number(const char **text, double *number) {
    char copy[64];
    const char *start = pcr_skip_blanks(*text), *digits = start + (*start == '+' || *start == '-');
    const char *point = skip_digits(digits),
               *exponent = *point == '.' ? skip_digits(point + 1) : point;
    const char *end = skip_exponent(exponent);
    if (exponent - digits == (*point == '.') || end - start >= (int64_t)sizeof copy)
        return false;
    memcpy(copy, start, (size_t)(end - start));
    copy[end - start] = '\0';
    if (end > exponent) {
        copy[exponent - start] = 'e';
        if (exponent[1] == ' ')
            copy[exponent - start + 1] = '+';
    }
    *number = pcr_strtod(copy, nullptr);
    if (!pcr_is_finite(*number))
        return false;
    *text = end;
    return true;
}

int64_t pcr_scan_numbers(const char *text, int64_t most, double *numbers) {
    int64_t count = 0;
    while (*(text = pcr_skip_blanks(text))) {
        if (count == most || !pcr_scan_number(&text, &numbers[count++]) ||
            (*text && !pcr_is_blank(*text) && *text != ','))
            return -1;
        text += *text == ',';
    }
    return count;
}

char *pcr_cut_collider(char *side) {
    char *last = side + strlen(side) - (*side != '\0');
    for (char *open = side; *last == ')' && (open = strchr(open, '(')); open++) {
        char *plus = pcr_skip_blanks(open + 1);
        /* The (+) of an ion is part of its name. */
        if (*plus == '+' && plus[1] != ')') {
            *open = *last = '\0';
            return pcr_trim(plus + 1);
        }
    }
    return nullptr;
}
