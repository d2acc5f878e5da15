/* Any text as a mechanism in both formats. What loads must load again once written. */
#include "mechanism/formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void check_again(const pcrem_mechanism *mechanism, const char *path, pcrem_buffer *text) {
    pcrem_mechanism *again = nullptr;
    if (pcr_mechanism_parse(path, text->data, nullptr, &again) != PCREM_OK) {
        fprintf(stderr, "%s\n", pcrem_last_error());
        abort();
    }
    if (again->names.count != mechanism->names.count ||
        again->n_reactions != mechanism->n_reactions)
        abort();
    for (int64_t r = 0; r < again->n_reactions; r++)
        if (strcmp(again->reactions[r].equation, mechanism->reactions[r].equation) != 0)
            abort();
    pcr_release(again);
}

static void write_and_read(const pcrem_mechanism *mechanism) {
    pcrem_buffer *text = nullptr;
    if (pcr_buffer_create(&text) != PCREM_OK)
        abort();
    if (pcr_write_yaml(mechanism, text) == PCREM_OK)
        check_again(mechanism, "again.yaml", text);
    pcr_buffer_clear(text);
    if (pcr_write_chemkin(mechanism, text, text, text) == PCREM_OK)
        check_again(mechanism, "again.inp", text);
    pcr_release(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const paths[] = {"none/fuzz.inp", "none/fuzz.yaml"};
    for (int i = 0; i < 2 && size > 0; i++) {
        char *text = strndup((const char *)data, size);
        pcrem_mechanism *mechanism = nullptr;
        if (text && pcr_mechanism_parse(paths[i], text, nullptr, &mechanism) == PCREM_OK)
            write_and_read(mechanism);
        pcr_release(mechanism);
        free(text);
    }
    return 0;
}
