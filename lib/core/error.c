#include "core/error.h"

#include "core/text.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static thread_local char message[PCR_MESSAGE_SIZE];

const char *pcrem_version(void) { return PCR_VERSION; }

const char *pcrem_last_error(void) { return message; }

void pcr_error_set(const char *format, ...) {
    char text[PCR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    pcr_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    memcpy(message, text, strlen(text) + 1);
}

void pcr_error_set_system(int number, const char *format, ...) {
    char text[PCR_MESSAGE_SIZE];
    va_list arguments;
    va_start(arguments, format);
    pcr_vformat(text, sizeof text, format, arguments);
    va_end(arguments);
    char reason[128];
    pcr_error_set("%s: %s", text, strerror_r(number, reason, sizeof reason));
}

void pcr_error_set_null(const char *call, const char *arguments, size_t index) {
    for (; index > 0; index--)
        arguments += strcspn(arguments, ",") + strlen(", ");
    pcr_error_set("%s: %.*s is null", call, (int)strcspn(arguments, ","), arguments);
}

bool pcr_index_ok(const char *what, int64_t index, int64_t count) {
    if (index >= 0 && index < count)
        return true;
    pcr_error_set("there is no %s %" PRId64 "; there are %" PRId64, what, index, count);
    return false;
}

pcrem_status pcr_check_cells(int64_t n_cells, pcrem_type type) {
    if (n_cells < 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "the number of rows is negative: %" PRId64, n_cells);
    if (type != PCREM_FLOAT64 && type != PCREM_FLOAT32)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "%d is not a pcrem_type", (int)type);
    return PCREM_OK;
}
