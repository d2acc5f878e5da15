/* Model files: what is saved comes back, and nothing else is accepted. */
#include "../io/scratch.h"
#include "solver.h"

#include "core/random.h"
#include "core/text.h"
#include "io/npz.h"

static pcrem_model *model;
static pcrem_buffer *bytes;

static int set_up(void **) {
    pcrem_dataset *data = test_flame(300, 1);
    test_vary_pressure(&data);
    model = test_model(data, "variables=T,H2,O2 pcs=2 outputs=3 hidden=3 steps=20 split=time");
    assert_ok(pcrem_model_save_memory(model, &bytes));
    pcrem_dataset_destroy(&data);
    return 0;
}

static int tear_down(void **) {
    pcrem_model_destroy(&model);
    pcrem_buffer_destroy(&bytes);
    return 0;
}

static void assert_same_columns(const pcrem_dataset *actual, const pcrem_dataset *expected,
                                double share) {
    for (int64_t k = 0; k < pcrem_dataset_column_count(actual); k++) {
        const char *name = pcrem_dataset_column_name(actual, k);
        double *a = column_of(actual, name), *b = column_of(expected, name), size = 0;
        for (int64_t i = 0; i < pcrem_dataset_row_count(expected); i++)
            size = fmax(size, fabs(b[i]));
        for (int64_t i = 0; i < pcrem_dataset_row_count(expected); i++)
            assert_near(a[i], b[i], share * size);
        free(a);
        free(b);
    }
}

TEST(a_loaded_model_predicts_and_splits_as_the_saved_one) {
    pcrem_dataset *data = test_flame(300, 1), *rows[2], *predicted[2];
    pcrem_model *from_path, *from_memory;
    pcrem_buffer *written;
    assert_ok(pcrem_model_save(model, "model.npz"));
    assert_ok(pcrem_model_load("model.npz", &from_path));
    assert_ok(pcr_file_load("model.npz", 1 << 20, &written));
    assert_int_equal(written->size, bytes->size);
    assert_memory_equal(written->data, bytes->data, (size_t)bytes->size);
    assert_ok(pcrem_model_load_memory(written->data, written->size, &from_memory));
    pcrem_buffer_destroy(&written);
    assert_true(test_same_ensemble(from_path->ensemble, model->ensemble));
    assert_true(test_same_ensemble(from_memory->ensemble, model->ensemble));

    test_vary_pressure(&data);
    for (int k = 0; k < 2; k++) {
        const pcrem_ensemble *ensemble = (k ? from_memory : model)->ensemble;
        assert_ok(pcrem_ensemble_rows(ensemble, data, PCREM_ROWS_VALIDATION, &rows[k]));
        assert_ok(pcrem_ensemble_predict(ensemble, rows[k], nullptr, &predicted[k]));
    }
    assert_int_equal(pcrem_dataset_row_count(rows[1]), pcrem_dataset_row_count(rows[0]));
    assert_same_columns(predicted[1], predicted[0], 0);
    for (int k = 0; k < 2; k++) {
        pcrem_dataset_destroy(&rows[k]);
        pcrem_dataset_destroy(&predicted[k]);
    }
    pcrem_model_destroy(&from_path);
    pcrem_model_destroy(&from_memory);
    pcrem_dataset_destroy(&data);
}

static const char *old_file(const char *name) {
    static char path[4096];
    pcr_format(path, sizeof path, "%.*sversion1/%s", (int)(sizeof __FILE__ - sizeof "test_file.c"),
               __FILE__, name);
    return path;
}

/* The targets are NumPy's. Never regenerate the model: it stands for those that users have. */
TEST(a_file_of_version_1_gives_what_it_always_gave) {
    pcrem_model *old;
    pcrem_dataset *states, *expected, *predicted;
    assert_ok(pcrem_model_load(old_file("model.npz"), &old));
    assert_ok(pcrem_dataset_load(old_file("states.csv"), nullptr, &states));
    assert_ok(pcrem_dataset_load(old_file("targets.csv"), nullptr, &expected));
    assert_ok(pcrem_ensemble_predict(old->ensemble, states, nullptr, &predicted));
    assert_int_equal(pcrem_model_target_count(old), pcrem_dataset_column_count(expected));
    assert_same_columns(predicted, expected, 3e-5);
    pcrem_model_destroy(&old);
    pcrem_dataset_destroy(&states);
    pcrem_dataset_destroy(&expected);
    pcrem_dataset_destroy(&predicted);
}

TEST(a_file_cut_anywhere_is_refused) {
    for (int64_t size = 0; size < bytes->size; size++) {
        pcrem_model *loaded = model;
        assert_fails(pcrem_model_load_memory(bytes->data, size, &loaded), PCREM_ERR_FORMAT,
                     "the model in memory");
        assert_null(loaded);
    }
}

TEST(a_flipped_bit_is_refused_or_changes_nothing) {
    uint8_t *copy = malloc((size_t)bytes->size);
    check_that(copy, "out of memory");
    for (int64_t at = 0; at < bytes->size; at += 1 + (int64_t)(pcr_random(1, at) % 4)) {
        memcpy(copy, bytes->data, (size_t)bytes->size);
        copy[at] ^= 1U << pcr_random(2, at) % 8;
        pcrem_model *loaded;
        const pcrem_status status = pcrem_model_load_memory(copy, bytes->size, &loaded);
        if (status == PCREM_OK)
            assert_true(test_same_ensemble(loaded->ensemble, model->ensemble));
        else
            assert_fails(status, PCREM_ERR_FORMAT, "the model in memory");
        pcrem_model_destroy(&loaded);
    }
    free(copy);
}

static pcr_npz unpack(pcr_arena *arena) {
    pcr_npz npz;
    assert_ok(pcr_npz_load_memory(bytes->data, bytes->size, "model", arena, &npz));
    return npz;
}

static pcrem_status load_arrays(pcr_npz npz) {
    pcrem_buffer *packed;
    pcrem_model *loaded;
    assert_ok(pcr_npz_save_memory(npz, &packed));
    const pcrem_status status = pcrem_model_load_memory(packed->data, packed->size, &loaded);
    pcrem_model_destroy(&loaded);
    pcrem_buffer_destroy(&packed);
    return status;
}

/* Load the model with the start of one array overwritten, under a valid checksum. */
static pcrem_status load_edited(const char *name, const void *start, size_t size) {
    pcr_arena arena = {};
    const pcr_npz npz = unpack(&arena);
    for (int64_t k = 0; k < npz.count; k++)
        if (strcmp(npz.arrays[k].name, name) == 0)
            memcpy((void *)npz.arrays[k].data, start, size);
    const pcrem_status status = load_arrays(npz);
    pcr_arena_free(&arena);
    return status;
}

#define LOAD_WITH(name, type, ...)                                                                 \
    load_edited(name, (type[]){__VA_ARGS__}, sizeof((type[]){__VA_ARGS__}))
#define assert_invalid(name, ...) assert_fails(LOAD_WITH(name, __VA_ARGS__), PCREM_ERR_FORMAT, name)

TEST(a_newer_version_asks_for_a_newer_library) {
    assert_ok(LOAD_WITH("format_version", int64_t, 1));
    assert_fails(LOAD_WITH("format_version", int64_t, 2), PCREM_ERR_UNSUPPORTED, "version 2");
    assert_invalid("format_version", int64_t, 0);
    assert_fails(LOAD_WITH("format", const char *, "pcrem-hybrid"), PCREM_ERR_FORMAT,
                 "not a model file: its format is 'pcrem-hybrid'");
}

TEST(impossible_values_are_refused_by_name) {
    assert_invalid("center", double, NAN);
    assert_invalid("scale", double, 0);
    assert_invalid("input_low", double, 1e6);
    assert_invalid("split", int64_t, 4);
    assert_invalid("target_kinds", const char *, "other");
    assert_invalid("target_decoding", float, 2, 1);
    assert_invalid("target_decoding", float, 0, 1, -1);
    assert_invalid("target_decoding", float, 0, 100, 0, 1);
    assert_invalid("network_count", int64_t, 1);
    assert_invalid("network_count", int64_t, -1);
    assert_invalid("network0_activations", const char *, "tanh", "tanh");
    assert_invalid("network1_layer1", float, INFINITY);
    assert_fails(LOAD_WITH("network0_activations", const char *, "gelu"), PCREM_ERR_FORMAT,
                 "unknown activation");
}

TEST(every_array_is_needed_in_its_shape_but_in_any_order) {
    pcr_arena arena = {};
    const pcr_npz npz = unpack(&arena);
    for (pcr_npy *array = npz.arrays; array < npz.arrays + npz.count; array++) {
        const pcr_npy original = *array;
        array->name = "other";
        assert_fails(load_arrays(npz), PCREM_ERR_FORMAT, original.name);
        *array = original;
        array->shape[array->rank++] = 1;
        assert_fails(load_arrays(npz), PCREM_ERR_FORMAT, original.name);
        *array = original;
        if (array->rank > 0 && array->shape[array->rank - 1]-- > 0 &&
            strcmp(array->name, "eigenvalues") != 0)
            assert_fails(load_arrays(npz), PCREM_ERR_FORMAT, "not a valid model");
        *array = npz.arrays[0];
        npz.arrays[0] = original;
    }
    assert_ok(load_arrays(npz));
    pcr_arena_free(&arena);
}

TEST(a_full_disk_leaves_the_old_file) {
    write_text("model.npz", "old");
    limit_file_size((rlim_t)bytes->size - 1);
    const pcrem_status status = pcrem_model_save(model, "model.npz");
    limit_file_size(RLIM_INFINITY);
    assert_fails(status, PCREM_ERR_IO, "model.npz");
    assert_file_holds("model.npz", "old");
    assert_int_equal(count_files(), 1);
}

TEST(other_files_are_named_and_refused) {
    pcrem_model *loaded;
    pcrem_dataset *data = test_flame(10, 1);
    assert_ok(pcrem_dataset_save(data, "data.npz"));
    pcrem_dataset_destroy(&data);
    assert_fails(pcrem_model_load("data.npz", &loaded), PCREM_ERR_FORMAT, "data.npz: not a model");
    assert_fails(pcrem_model_load("absent.npz", &loaded), PCREM_ERR_IO, "absent.npz");
    assert_fails(pcrem_model_save(model, "absent/model.npz"), PCREM_ERR_IO, "absent/model.npz");
}

#define assert_needs(call) assert_fails(call, PCREM_ERR_ARGUMENT, "is null")

TEST(null_handles_are_errors) {
    pcrem_model *made;
    pcrem_buffer *buffer;
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    double pressure;
    assert_needs(pcrem_model_create(nullptr, &made));
    assert_needs(pcrem_model_create(model->ensemble, nullptr));
    assert_needs(pcrem_model_load(nullptr, &made));
    assert_needs(pcrem_model_load("model.npz", nullptr));
    assert_needs(pcrem_model_load_memory(nullptr, 1, &made));
    assert_fails(pcrem_model_load_memory("", -1, &made), PCREM_ERR_ARGUMENT, "negative");
    assert_needs(pcrem_model_save(nullptr, "model.npz"));
    assert_needs(pcrem_model_save(model, nullptr));
    assert_needs(pcrem_model_save_memory(nullptr, &buffer));
    assert_needs(pcrem_model_save_memory(model, nullptr));
    assert_needs(pcrem_model_pca(nullptr, &pca));
    assert_needs(pcrem_model_ensemble(nullptr, &ensemble));
    assert_needs(pcrem_model_pressure_range(nullptr, &pressure, &pressure));
    assert_needs(pcrem_model_pressure_range(model, &pressure, nullptr));
    assert_int_equal(pcrem_model_pc_count(nullptr), -1);
    assert_int_equal(pcrem_model_target_count(nullptr), -1);
    assert_int_equal(pcrem_model_needs_pressure(nullptr), -1);
    assert_null(pcrem_model_target_name(nullptr, 0));
    assert_null(pcrem_model_target_name(model, pcrem_model_target_count(model)));
    pcrem_model_destroy(&made);
    pcrem_model_destroy(nullptr);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_loaded_model_predicts_and_splits_as_the_saved_one),
        trapping_test(a_file_of_version_1_gives_what_it_always_gave),
        trapping_test(a_file_cut_anywhere_is_refused),
        trapping_test(a_flipped_bit_is_refused_or_changes_nothing),
        trapping_test(a_newer_version_asks_for_a_newer_library),
        trapping_test(impossible_values_are_refused_by_name),
        trapping_test(every_array_is_needed_in_its_shape_but_in_any_order),
        scratch_test(a_full_disk_leaves_the_old_file),
        scratch_test(other_files_are_named_and_refused),
        trapping_test(null_handles_are_errors),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
