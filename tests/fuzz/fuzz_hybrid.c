/* A hybrid model's file is refused, or else it can be run. Checksums would stop mutated bytes, so
 * the input is a list of changes to the numbers and letters of a valid file. */
#include "core/text.h"
#include "io/npz.h"
#include "pcrem/pcrem.h"

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#ifndef TESTS_DIRECTORY
#define TESTS_DIRECTORY "tests"
#endif

static void run(const char *path) {
    pcrem_hybrid *hybrid;
    pcrem_options *options;
    pcrem_ignition *ignition;
    if (pcrem_hybrid_load(path, &hybrid) != PCREM_OK)
        return;
    if (pcrem_options_create(&options) || pcrem_options_set(options, "reactor_steps", "200"))
        abort();
    if (pcrem_hybrid_ignite(hybrid, nullptr, options, &ignition) == PCREM_OK)
        pcrem_ignition_destroy(&ignition);
    pcrem_options_destroy(&options);
    pcrem_hybrid_destroy(&hybrid);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    pcr_arena arena = {};
    pcr_npz npz;
    if (pcr_npz_load(TESTS_DIRECTORY "/hybrid/version1/hybrid.npz", &arena, &npz))
        abort();
    for (; size >= 4; bytes += 4, size -= 4) {
        const pcr_npy *array = &npz.arrays[bytes[0] % npz.count];
        const bool is_text = array->type == PCR_NPY_TEXT;
        char *data = is_text ? *(char *const *)array->data : (char *)array->data;
        const size_t length =
            is_text ? strlen(data) : (size_t)pcr_npy_count(array) * pcr_npy_item_size(array->type);
        if (length > 0)
            data[(bytes[1] + 256U * bytes[2]) % length] =
                (char)(is_text ? bytes[3] % 128 : bytes[3]);
    }
    pcrem_buffer *changed;
    const int file = memfd_create("hybrid", 0);
    if (pcr_npz_save_memory(npz, &changed) ||
        write(file, changed->data, (size_t)changed->size) != changed->size)
        abort();
    char path[32];
    pcr_format(path, sizeof path, "/proc/self/fd/%d", file);
    run(path);
    close(file);
    pcrem_buffer_destroy(&changed);
    pcr_arena_free(&arena);
    return 0;
}
