#include "../support/check.h"

#include "core/numbers.h"
#include "core/text.h"
#include "io/npy.h"

/* Tests run in the build directory, from which __FILE__ leads to the sources. */
static pcrem_buffer *numpys_archive(void) {
    char path[4096];
    pcr_format(path, sizeof path, "%.*snumpy.npz", (int)(sizeof __FILE__ - sizeof "test_npz.c"),
               __FILE__);
    pcrem_buffer *bytes = nullptr;
    assert_ok(pcr_file_load(path, 1 << 20, &bytes));
    return bytes;
}

static void assert_array(pcr_npy array, const char *name, pcr_npy_type type, const void *data,
                         size_t size) {
    assert_string_equal(array.name, name);
    assert_int_equal(array.type, type);
    assert_int_equal(pcr_npy_count(&array) * (type == PCR_NPY_FLOAT32 ? 4 : 8), size);
    assert_memory_equal(array.data, data, size);
}

/* What make_numpy_npz.py wrote. */
static void assert_numpys_arrays(pcr_npz npz) {
    assert_int_equal(npz.count, 10);
    const pcr_npy *arrays = npz.arrays;
    assert_array(arrays[0], "single", PCR_NPY_FLOAT32, (float[]){1.5F, -2.25F}, 8);
    assert_array(arrays[1], "big_endian", PCR_NPY_FLOAT64, (double[]){0.1, -1e300}, 16);
    assert_array(arrays[2], "half", PCR_NPY_FLOAT32, (float[]){0.333251953125F, -65504, 0x1p-24F},
                 12);
    assert_array(arrays[3], "small", PCR_NPY_INT64, (int64_t[]){-128, 127}, 16);
    assert_array(arrays[4], "unsigned", PCR_NPY_INT64, (int64_t[]){4000000000, 1}, 16);
    assert_array(arrays[5], "flags", PCR_NPY_INT64, (int64_t[]){1, 0}, 16);
    assert_array(arrays[6], "scalar", PCR_NPY_INT64, (int64_t[]){-7}, 8);
    assert_int_equal(arrays[6].rank, 0);
    double cube[24];
    for (int i = 0; i < 24; i++)
        cube[i] = i;
    assert_array(arrays[7], "fortran", PCR_NPY_FLOAT64, cube, sizeof cube);
    assert_memory_equal(arrays[7].shape, ((int64_t[]){2, 3, 4}), 24);
    const char *const *names = arrays[8].data;
    assert_int_equal(arrays[8].type, PCR_NPY_TEXT);
    assert_string_equal(names[0], "H2");
    assert_string_equal(names[1], "");
    assert_string_equal(names[2], "é→𝜌");
    assert_memory_equal(arrays[9].shape, ((int64_t[]){0, 3}), 16);
}

TEST(numpys_arrays_are_read_and_written_back_repeatably) {
    pcr_arena arena = {};
    pcrem_buffer *bytes[3] = {numpys_archive()};
    for (int i = 0; i < 2; i++) {
        pcr_npz npz;
        assert_ok(pcr_npz_load_memory(bytes[i]->data, bytes[i]->size, "label", &arena, &npz));
        assert_numpys_arrays(npz);
        assert_ok(pcr_npz_save_memory(npz, &bytes[i + 1]));
    }
    assert_int_equal(bytes[1]->size, bytes[2]->size);
    assert_memory_equal(bytes[1]->data, bytes[2]->data, bytes[1]->size);
    for (int i = 0; i < 3; i++)
        pcr_release(bytes[i]);
    pcr_arena_free(&arena);
}

TEST(damage_is_refused_or_changes_nothing) {
    pcrem_buffer *bytes = numpys_archive();
    int64_t n_refused = 0;
    for (int64_t at = 0; at < bytes->size; at++) {
        pcr_arena arena = {};
        pcr_npz npz;
        assert_fails(pcr_npz_load_memory(bytes->data, at, "cut", &arena, &npz), PCREM_ERR_FORMAT,
                     "cut: ");
        bytes->data[at] ^= 0x10;
        if (pcr_npz_load_memory(bytes->data, bytes->size, "label", &arena, &npz) == PCREM_OK)
            assert_numpys_arrays(npz);
        else
            n_refused++;
        bytes->data[at] ^= 0x10;
        pcr_arena_free(&arena);
    }
    assert_true(n_refused > bytes->size / 2);
    pcr_release(bytes);
}

TEST(a_size_that_the_file_cannot_hold_is_refused) {
    pcrem_buffer *bytes = numpys_archive();
    char *entry = memmem(bytes->data, bytes->size, "PK\1\2", 4);
    check_that(entry, "no directory");
    entry[27] = 0x7f; /* the top byte of the uncompressed size */
    pcr_arena arena = {};
    pcr_npz npz;
    assert_fails(pcr_npz_load_memory(bytes->data, bytes->size, "label", &arena, &npz),
                 PCREM_ERR_FORMAT, "'single.npy' claims more data");
    pcr_arena_free(&arena);
    pcr_release(bytes);
}

static pcrem_status take_bytes(void *cursor, void *bytes, int64_t size) {
    memcpy(bytes, *(char **)cursor, (size_t)size);
    *(char **)cursor += size;
    return PCREM_OK;
}

TEST(unreadable_arrays_are_refused_with_the_cause) {
    static const char *const cases[][3] = {
        {"'|O'", "(1,)", "pickled"},
        {"'<c8'", "(1,)", "not a real number"},
        {"'<M8[s]'", "(1,)", "not a real number"},
        {"[('T', '<f8')]", "(1,)", "structured"},
        {"'<f8'", "(999999999999,)", "claims 999999999999 elements, but 8 bytes"},
        {"'<f8'", "(99999999999, 99999999999)", "corrupt"},
        {"'<f8'", "(-1,)", "corrupt"},
        {"'<f8'", "(1,1,1,1,1,1,1,1,1)", "more than 8 dimensions"},
        {"'<u8'", "()", "too large an integer"},
        {"'<U2'", "()", "not valid Unicode"},
    };
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        char file[256] = PCR_NPY_MAGIC "\1", *cursor = file;
        const int length =
            pcr_format(file + 10, 200, "{'descr': %s, 'fortran_order': False, 'shape': %s}",
                       cases[i][0], cases[i][1]);
        file[8] = (char)length;
        memset(file + 10 + length, 0xff, 8);
        pcr_arena arena = {};
        pcr_npy array;
        assert_fails(pcr_npy_read(take_bytes, &cursor, 18 + length, &arena, &array),
                     PCREM_ERR_FORMAT, cases[i][2]);
        pcr_arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numpys_arrays_are_read_and_written_back_repeatably),
        cmocka_unit_test(damage_is_refused_or_changes_nothing),
        cmocka_unit_test(a_size_that_the_file_cannot_hold_is_refused),
        cmocka_unit_test(unreadable_arrays_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
