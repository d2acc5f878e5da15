/* Fields written into a case. OpenFOAM's own reading of them is tested with the tool. */
#include "case.h"

#include "../support/fit.h"

static pcrem_status try_saving(const pcrem_dataset *data, const char *name, const char *settings) {
    pcrem_dataset *view = nullptr;
    pcrem_options *options = test_options(settings);
    assert_ok(pcrem_dataset_select(data, 2, (const char *[]){"t", name}, &view));
    const pcrem_status status = pcrem_dataset_save_fields(view, "case", options);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&view);
    return status;
}

TEST(columns_come_back_from_every_form) {
    static const case_form encodings[] = {
        {.gzipped = true},
        {.binary = true},
        {.binary = true, .narrow_scalars = true, .foundation = true}};
    for (int64_t i = 0; i < PCR_COUNT(encodings); i++)
        for (case_form form = encodings[i]; form.layout <= COLLATED_IN_RANGES; form.layout++) {
            put_case(form);
            pcrem_dataset *data = load_case("");
            assert_ok(try_saving(data, "U:1", ""));
            pcrem_dataset_destroy(&data);
            data = load_case("");
            assert_column(data, "pcrem_U:1", "U", 1);
            pcrem_dataset_destroy(&data);
        }
}

TEST(only_earlier_output_is_replaced) {
    put_case((case_form){});
    pcrem_dataset *data = load_case("");
    put_text("1/pcrem_T", "the user's");
    assert_fails(try_saving(data, "T", ""), PCREM_ERR_IO,
                 "1/pcrem_T was not written by this library");
    assert_file_holds("case/1/pcrem_T", "the user's");
    assert_int_not_equal(access("case/0.5/pcrem_T", F_OK), 0);
    assert_ok(try_saving(data, "T", "field_tag=a"));
    pcrem_dataset_destroy(&data);

    data = load_case("rename=T=O2,O2=T");
    assert_ok(try_saving(data, "T", "field_tag=a"));
    assert_fails(try_saving(data, "T", "field_tag=/../T"), PCREM_ERR_DATA, "cannot name");
    limit_file_size(100);
    assert_fails(try_saving(data, "T", "field_tag=a"), PCREM_ERR_IO, "cannot write");
    limit_file_size(RLIM_INFINITY);
    pcrem_dataset_destroy(&data);
    data = load_case("");
    assert_column(data, "pcrem_a_T", "O2", 0);
    pcrem_dataset_destroy(&data);
}

TEST(rows_must_be_whole_times_of_the_case) {
    put_case((case_form){});
    pcrem_dataset *data = load_case(""), *view = nullptr;
    assert_ok(pcrem_dataset_slice(data, 1, N_CELLS, &view));
    assert_fails(try_saving(view, "T", ""), PCREM_ERR_DATA, "from row 0 on");
    pcrem_dataset_destroy(&view);
    assert_ok(pcrem_dataset_slice(data, N_CELLS, N_CELLS, &view));
    assert_ok(try_saving(view, "T", ""));
    assert_true(access("case/0.5/pcrem_T", F_OK) != 0 && access("case/1/pcrem_T", F_OK) == 0);
    pcrem_dataset_destroy(&view);
    pcrem_dataset_destroy(&data);

    assert_ok(pcrem_dataset_create(&data));
    assert_ok(pcrem_dataset_borrow(data, "one", N_CELLS, PCREM_FLOAT64, &(double){1}, 0, nullptr,
                                   nullptr));
    assert_fails(pcrem_dataset_save_fields(data, "case", nullptr), PCREM_ERR_DATA,
                 "100 cells in all");
    assert_fails(pcrem_dataset_save_fields(data, nullptr, nullptr), PCREM_ERR_ARGUMENT,
                 "path is null");
    pcrem_dataset_destroy(&data);
}

TEST(an_ensemble_writes_scores_predictions_and_errors) {
    put_case((case_form){.layout = PROCESSORS, .binary = true});
    pcrem_dataset *data = load_case(""), *predicted = nullptr;
    pcrem_ensemble *ensemble = test_ensemble(data, "pcs=1 steps=5");
    assert_ok(pcrem_ensemble_save_fields(ensemble, data, "case", nullptr));
    assert_ok(pcrem_ensemble_predict(ensemble, data, nullptr, &predicted));
    pcrem_pca *pca = nullptr;
    assert_ok(pcrem_ensemble_pca(ensemble, &pca));
    double *scores = test_scores(pca, data);
    pcrem_dataset *written = load_case("");
    for (int row = 0; row < 2 * N_CELLS; row++) {
        const double oxygen = value_at(predicted, "O2", row);
        assert_near(value_at(written, "pcrem_PC1", row), scores[row], 1e-12);
        assert_near(value_at(written, "pcrem_O2", row), oxygen, 0);
        assert_near(value_at(written, "pcrem_O2_error", row), oxygen - value_at(data, "O2", row),
                    0);
    }
    free(scores);
    pcrem_dataset_destroy(&written);
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&predicted);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_dataset_destroy(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        case_test(columns_come_back_from_every_form),
        case_test(only_earlier_output_is_replaced),
        case_test(rows_must_be_whole_times_of_the_case),
        case_test(an_ensemble_writes_scores_predictions_and_errors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
