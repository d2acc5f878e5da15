/* Data that are not simply arrays in memory: derived, on disk, or in many files. */
#include "columns.h"

#include "../io/scratch.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "core/text.h"
#include "dataset/derive.h"
#include "dataset/handle.h"
#include "dataset/parts.h"
#include "io/npz.h"

enum { N_ROWS = 5000 };

static double counting[3 * N_ROWS];

static int count_up(void **) {
    for (int64_t i = 0; i < PCR_COUNT(counting); i++)
        counting[i] = (double)i;
    return 0;
}

typedef struct {
    pcr_derivation base;
    int64_t *n_computed;
} doubling;

/* From a, the outputs a = -a and twice = 2 a. */
static pcrem_status double_up(const pcr_derivation *self, const pcr_derive_block *block) {
    *((const doubling *)self)->n_computed += block->n_rows;
    for (int64_t i = 0; i < block->n_rows; i++) {
        block->outputs[i] = -block->inputs[i];
        block->outputs[block->stride + i] = 2 * block->inputs[i];
    }
    return PCREM_OK;
}

static pcrem_dataset *doubled(const pcrem_dataset *data, int64_t *n_computed) {
    static const char *names[] = {"a", "twice"};
    static const int64_t input = 0;
    doubling *self = pcr_object_new(sizeof *self, nullptr);
    check_that(self, "out of memory");
    self->base.n_inputs = 1;
    self->base.inputs = &input;
    self->base.outputs = (pcr_names){2, names};
    self->base.compute = double_up;
    self->n_computed = n_computed;
    pcrem_dataset *view = nullptr;
    assert_ok(pcr_dataset_derive(data, &self->base, &view));
    pcr_release(self);
    return view;
}

TEST(derived_columns_mix_with_views_and_are_computed_once) {
    int64_t n_computed = 0;
    pcrem_dataset *data = new_dataset(), *some = nullptr, *fewer = nullptr, *loaded = nullptr;
    lend(data, "a", N_ROWS, counting);
    assert_ok(pcrem_dataset_filter(data, "a", 100, 4000, &some));
    pcrem_dataset *derived = doubled(some, &n_computed), *copy = new_dataset();
    assert_ok(pcrem_dataset_slice(derived, 900, 2000, &fewer));
    assert_ok(pcrem_dataset_save(fewer, "data.csv"));
    assert_ok(pcrem_dataset_save(fewer, "data.npz"));
    assert_ok(pcrem_dataset_append(copy, fewer));
    static float rows[2000][2];
    assert_ok(pcrem_dataset_read_rows(fewer, 0, 2000, PCREM_FLOAT32, rows, 2, 1));
    assert_int_equal(n_computed, 4 * 2000);
    assert_ok(pcrem_dataset_load("data.npz", nullptr, &loaded));
    double *twice = column_of(loaded, "twice");
    for (int i = 0; i < 2000; i++)
        assert_true(twice[i] == 2 * (1000 + i) && rows[i][0] == -(float)(1000 + i));
    assert_column(copy, "twice", 2000, twice);
    free(twice);
    pcrem_dataset_destroy(&loaded);
    assert_fails(pcrem_dataset_slice(fewer, 1, 2000, &loaded), PCREM_ERR_ARGUMENT, "has 2000");
    pcrem_dataset *all[] = {data, some, derived, fewer, copy, nullptr};
    for (pcrem_dataset **each = all; *each; each++)
        pcrem_dataset_destroy(each);
}

TEST(a_sample_of_a_slice_costs_nothing_for_other_rows) {
    pcrem_dataset *data = new_dataset(), *share = nullptr, *some = nullptr;
    assert_ok(pcrem_dataset_borrow(data, "a", PCR_MAX_ROWS, PCREM_FLOAT64, counting + 7, 0, nullptr,
                                   nullptr));
    assert_ok(pcrem_dataset_slice(data, PCR_MAX_ROWS - 3000, 2000, &share));
    assert_ok(pcrem_dataset_sample(share, 2, 0, &some));
    assert_column(some, "a", 2, (double[]){7, 7});
    pcrem_dataset_destroy(&some);
    pcrem_dataset_destroy(&share);
    pcrem_dataset_destroy(&data);
}

/* Three parts that count on: kept doubles, every third swapped float of a file, and a constant. */
static pcrem_dataset *mixed_parts(const char *settings) {
    static float floats[3 * N_ROWS + 1];
    for (int i = 0; i < N_ROWS; i++)
        floats[3 * i + 2] = (float)(N_ROWS + i);
    pcr_swap_bytes((char *)floats, sizeof floats, 4);
    write_bytes("raw", floats, sizeof floats);
    memset(floats, 0, sizeof floats);
    pcrem_options *options = test_options(settings);
    pcr_store *store = nullptr;
    pcr_parts *parts = nullptr;
    pcr_piece kept, raw, constant = pcr_piece_constant(2 * N_ROWS);
    assert_ok(pcr_store_create(pcr_option_number(options, PCR_OPTION_MEMORY), &store));
    assert_ok(pcr_store_reserve_columns(store, PCREM_FLOAT64, 1, N_ROWS, &kept));
    assert_ok(pcr_store_write_rows(&kept, 1, 0, N_ROWS, counting));
    assert_fails(pcr_store_refer(store, "raw", 8, PCREM_FLOAT32, true, PCR_COUNT(counting), &raw),
                 PCREM_ERR_FORMAT, "raw is cut");
    assert_ok(pcr_store_refer(store, "raw", 4, PCREM_FLOAT32, true, PCR_COUNT(counting), &raw));
    raw = pcr_piece_slice(raw, 1, 3);
    assert_ok(pcr_parts_create(store, 1, &parts));
    assert_ok(pcr_parts_add(parts, N_ROWS, &kept));
    assert_ok(pcr_parts_add(parts, N_ROWS, &raw));
    assert_ok(pcr_parts_add(parts, 1, &constant));
    pcrem_dataset *data = nullptr;
    assert_ok(pcr_parts_finish(parts, "parts", (pcr_names){1, (const char *[]){"a"}}, &data));
    pcr_release(parts);
    pcr_release(store);
    pcrem_options_destroy(&options);
    return data;
}

static void assert_counts(const pcrem_dataset *data, int64_t n_rows) {
    pcrem_dataset *plain = new_dataset(), *ours = nullptr, *theirs = nullptr;
    assert_column(data, "a", n_rows, counting);
    lend(plain, "a", n_rows, counting);
    assert_ok(pcrem_dataset_sample(data, 1500, 1, &ours));
    assert_ok(pcrem_dataset_sample(plain, 1500, 1, &theirs));
    double *expected = column_of(theirs, "a");
    assert_column(ours, "a", 1500, expected);
    free(expected);
    pcrem_dataset_destroy(&ours);
    pcrem_dataset_destroy(&theirs);
    pcrem_dataset_destroy(&plain);
}

TEST(parts_read_alike_wherever_they_are_kept) {
    const char *settings[] = {"", "memory=0.05", "memory=0"};
    for (int i = 0; i < 3; i++) {
        pcrem_dataset *data = mixed_parts(settings[i]);
        assert_counts(data, 2 * N_ROWS + 1);
        pcrem_dataset_destroy(&data);
    }
}

TEST(a_file_that_is_cut_meanwhile_is_an_error) {
    for (int was_open = 0; was_open < 2; was_open++) {
        pcrem_dataset *data = mixed_parts("memory=0");
        double value = 0;
        if (was_open)
            assert_ok(pcrem_dataset_read(data, "a", N_ROWS, 1, PCREM_FLOAT64, &value, 1));
        assert_int_equal(truncate("raw", 100), 0);
        assert_fails(pcrem_dataset_read(data, "a", N_ROWS + 99, 1, PCREM_FLOAT64, &value, 1),
                     PCREM_ERR_IO, "raw was cut or changed");
        pcrem_dataset_destroy(&data);
    }
}

TEST(a_full_temporary_directory_is_named) {
    write_text("data.csv", "T\n1\n2\n3\n");
    pcrem_options *options = test_options("memory=0");
    pcrem_dataset *data = nullptr;
    limit_file_size(10);
    const pcrem_status status = pcrem_dataset_load("data.csv", options, &data);
    limit_file_size(RLIM_INFINITY);
    assert_fails(status, PCREM_ERR_IO, "TMPDIR");
    pcrem_options_destroy(&options);
}

TEST(many_files_stay_on_disk_with_few_descriptors) {
    enum { N_FILES = 300, FILE_ROWS = 7 };
    for (int64_t i = 0; i < N_FILES; i++) {
        pcrem_buffer *bytes = nullptr;
        pcr_npy array = {"a", PCR_NPY_FLOAT64, 1, {FILE_ROWS}, counting + i * FILE_ROWS};
        char path[32];
        pcr_format(path, sizeof path, "step%d.npz", (int)i);
        assert_ok(pcr_npz_save_memory((pcr_npz){1, &array}, &bytes));
        write_bytes(path, bytes->data, (size_t)bytes->size);
        pcr_release(bytes);
    }
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_NOFILE, &limit), 0);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &(struct rlimit){160, limit.rlim_max}), 0);
    pcrem_options *options = test_options("memory=0");
    pcrem_dataset *data = nullptr;
    assert_ok(pcrem_dataset_load("step*.npz", options, &data));
    assert_counts(data, (int64_t)N_FILES * FILE_ROWS);
    assert_int_equal(setrlimit(RLIMIT_NOFILE, &limit), 0);
    pcrem_dataset_destroy(&data);
    pcrem_options_destroy(&options);
}

/* Quoted line breaks fall on the edges of blocks and of windows. */
TEST(long_text_reads_alike_on_any_threads_and_budget) {
    enum { LENGTH = 3 * N_ROWS };
    pcrem_buffer *text = nullptr;
    assert_ok(pcr_buffer_create(&text));
    pcr_buffer_print(text, "remark,a\r\n");
    for (int i = 0; i < LENGTH; i++)
        pcr_buffer_print(text, "\"%300s\r\nx,1\n%300s\",%d\r\n", "x", "y", i);
    write_text("data.csv", text->data);
    pcr_release(text);
    const char *settings[] = {"", "threads=3 memory=0.05"};
    for (int i = 0; i < 2; i++) {
        pcrem_options *options = test_options(settings[i]);
        pcrem_dataset *data = nullptr;
        assert_ok(pcrem_dataset_load("data.csv", options, &data));
        assert_counts(data, LENGTH);
        pcrem_dataset_destroy(&data);
        pcrem_options_destroy(&options);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(derived_columns_mix_with_views_and_are_computed_once),
        cmocka_unit_test(a_sample_of_a_slice_costs_nothing_for_other_rows),
        scratch_test(parts_read_alike_wherever_they_are_kept),
        scratch_test(a_file_that_is_cut_meanwhile_is_an_error),
        scratch_test(a_full_temporary_directory_is_named),
        scratch_test(many_files_stay_on_disk_with_few_descriptors),
        scratch_test(long_text_reads_alike_on_any_threads_and_budget),
    };
    return cmocka_run_group_tests(tests, count_up, nullptr);
}
