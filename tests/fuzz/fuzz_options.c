/* Any text as the value of any option: the first byte chooses the key. */
#include "core/names.h"
#include "core/numbers.h"
#include "core/options.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

#define OPTION_KEY(constant, key, ...) key,
static const char *keys[] = {PCR_OPTION_LIST(OPTION_KEY)};

static void read_back(const pcrem_options *options, pcr_option option) {
    static const char *species[] = {"T", "OH", "1,3-C4H6", "C5H5O(1,3)"};
    pcr_arena arena = {};
    int64_t count = 0, *indices = nullptr;
    double *numbers = nullptr;
    pcr_option_number(options, option);
    pcr_names_resolve(&arena, pcr_option_text(options, option),
                      (pcr_names){PCR_COUNT(species), species}, "names", PCREM_ERR_ARGUMENT, &count,
                      &indices);
    if (pcr_option_numbers(options, option, &arena, &count, &numbers) != PCREM_OK)
        abort();
    for (int64_t i = 0; i < count; i++)
        if (!pcr_is_finite(numbers[i]))
            abort();
    pcr_arena_free(&arena);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    char *text = size ? strndup((const char *)data + 1, size - 1) : nullptr;
    pcrem_options *options = nullptr;
    if (text && pcrem_options_create(&options) == PCREM_OK) {
        const pcr_option option = (pcr_option)(data[0] % PCR_N_OPTIONS);
        pcrem_options_set(options, text, "1");
        if (pcrem_options_set(options, keys[option], text) == PCREM_OK)
            read_back(options, option);
    }
    pcrem_options_destroy(&options);
    free(text);
    return 0;
}
