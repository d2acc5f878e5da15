#include "../support/check.h"
#include "../support/flame.h"

#include "core/numbers.h"
#include "core/text.h"
#include "reduction/cells.h"

#include <fenv.h>

enum { N_ROWS = 3000 };

/* What the callback has heard. */
typedef struct {
    int n_calls, n_training, cancel_at;
    double last;
} listener;

static int listen_to(void *user, const char *stage, double fraction) {
    listener *heard = user;
    check_that(fraction >= heard->last && fraction <= 1, "%s at %g after %g", stage, fraction,
               heard->last);
    heard->last = fraction;
    heard->n_training += strcmp(stage, "training") == 0;
    return ++heard->n_calls == heard->cancel_at;
}

static pcrem_options *quick_options(const char *settings) {
    char all[256];
    pcr_format(all, sizeof all, "pcs=3 steps=40 sensitivity_rows=200 stability_runs=0 %s",
               settings);
    return test_options(all);
}

static pcrem_status try_reduce(const pcrem_dataset *data, const char *settings, listener *heard,
                               pcrem_reduction **reduction) {
    pcrem_options *options = quick_options(settings);
    assert_ok(pcrem_options_set_progress(options, heard ? listen_to : nullptr, heard));
    const pcrem_status status = pcrem_reduce(data, options, reduction);
    pcrem_options_destroy(&options);
    return status;
}

static pcrem_table *result_of(const pcrem_dataset *data, const char *settings, const char *name) {
    pcrem_reduction *reduction;
    pcrem_table *table;
    assert_ok(try_reduce(data, settings, nullptr, &reduction));
    assert_ok(pcrem_reduction_table(reduction, name, &table));
    pcrem_reduction_destroy(&reduction);
    return table;
}

static void assert_column(const pcrem_table *table, const char *column, const char *expected) {
    char joined[256] = "";
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++)
        pcr_format(joined + strlen(joined), sizeof joined - strlen(joined), "%s%s", row ? "|" : "",
                   pcr_cell_text(table, row, column));
    assert_string_equal(joined, expected);
}

static int64_t row_of(const pcrem_table *table, const char *column, const char *text) {
    for (int64_t row = 0; row < pcrem_table_row_count(table); row++)
        if (pcr_cell_is(table, row, column, text))
            return row;
    return -1;
}

static void assert_note(const pcrem_table *notes, const char *topic, const char *words) {
    const char *note = pcr_cell_text(notes, row_of(notes, "topic", topic), "note");
    check_that(strstr(note, words), "the note on %s is '%s'", topic, note);
}

static pcrem_sensitivity *rank_by_steps(const pcrem_dataset *data, const char *settings,
                                        pcrem_table **metrics) {
    pcrem_options *options = quick_options(settings);
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    pcrem_sensitivity *sensitivity;
    assert_ok(pcrem_pca_fit(data, options, &pca));
    assert_ok(pcrem_ensemble_train(data, pca, options, &ensemble));
    assert_ok(pcrem_sensitivity_compute(ensemble, data, options, &sensitivity));
    if (metrics)
        assert_ok(pcrem_ensemble_score(ensemble, data, PCREM_ROWS_HELD_OUT, options, metrics));
    pcrem_ensemble_destroy(&ensemble);
    pcrem_pca_destroy(&pca);
    pcrem_options_destroy(&options);
    return sensitivity;
}

static void assert_same_numbers(pcrem_table *actual, pcrem_table *expected, const char *column) {
    assert_int_equal(pcrem_table_row_count(actual), pcrem_table_row_count(expected));
    for (int64_t row = 0; row < pcrem_table_row_count(actual); row++)
        assert_near(pcr_cell_number(actual, row, column), pcr_cell_number(expected, row, column),
                    0);
    pcrem_table_destroy(&actual);
    pcrem_table_destroy(&expected);
}

TEST(one_call_equals_the_steps) {
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    pcrem_table *metrics, *ranking;
    pcrem_sensitivity *runs[] = {rank_by_steps(data, "seed=5", &metrics),
                                 rank_by_steps(data, "seed=6", nullptr)};
    assert_ok(pcrem_sensitivity_stability(2, (const pcrem_sensitivity *const *)runs, &ranking));
    const char *settings = "seed=5 stability_runs=1 refit=false threads=2";
    assert_same_numbers(result_of(data, settings, "metrics"), metrics, "rmse");
    assert_same_numbers(result_of(data, settings, "ranking"), ranking, "importance_min");
    pcrem_sensitivity_destroy(&runs[0]);
    pcrem_sensitivity_destroy(&runs[1]);
    pcrem_dataset_destroy(&data);
}

TEST(defaults_drop_what_can_be_dropped) {
    static const char *const cases[][2] = {{"refit=false", "PCREM-4|PCREM-3"},
                                           {"refit=false protect=OH,H2O", "PCREM-4"},
                                           {"refit=false protect=OH,H2O,H", ""}};
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        pcrem_table *candidates = result_of(data, cases[i][0], "candidates");
        assert_column(candidates, "name", cases[i][1]);
        pcrem_table_destroy(&candidates);
    }
    pcrem_dataset_destroy(&data);
}

TEST(candidates_of_one_count_keep_their_own_models) {
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    pcrem_reduction *reduction;
    pcrem_table *candidates;
    pcrem_model *model;
    assert_ok(try_reduce(data, "drop=H;OH;H;", nullptr, &reduction));
    assert_ok(pcrem_reduction_table(reduction, "candidates", &candidates));
    assert_column(candidates, "name", "PCREM-4|PCREM-4-2");
    assert_column(candidates, "retrieved", "H|OH");
    for (int64_t row = 0; row < 2; row++) {
        assert_ok(pcrem_reduction_model(reduction, pcr_cell_text(candidates, row, "name"), &model));
        assert_string_equal(pcrem_model_target_name(model, 5), row == 0 ? "H" : "OH");
        pcrem_model_destroy(&model);
    }
    assert_fails(pcrem_reduction_model(reduction, "PCREM-3", &model), PCREM_ERR_ARGUMENT,
                 "PCREM-3");
    pcrem_table_destroy(&candidates);
    assert_fails(pcrem_reduction_table(reduction, "rankings", &candidates), PCREM_ERR_ARGUMENT,
                 "did you mean 'ranking'");
    pcrem_reduction_destroy(&reduction);
    pcrem_dataset_destroy(&data);
}

TEST(wrong_settings_are_refused_before_training) {
    static const char *const cases[][2] = {{"drop=CH4", "CH4"},
                                           {"drop=H;O2", "protected"},
                                           {"protect=CH4", "CH4"},
                                           {"keep=6", "only 5"},
                                           {"keep=1", "protected"},
                                           {"weights=S_PC9=2", "S_PC9"},
                                           {"topology=mm17", "not a variable"},
                                           {"topology=absent.txt", "absent.txt"},
                                           {"extra=mu", "mu"}};
    pcrem_dataset *data = test_flame(20000, 1);
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        listener heard = {};
        pcrem_reduction *reduction;
        assert_int_not_equal(try_reduce(data, cases[i][0], &heard, &reduction), PCREM_OK);
        check_that(strstr(pcrem_last_error(), cases[i][1]), "%s: %s", cases[i][0],
                   pcrem_last_error());
        assert_null(reduction);
        assert_int_equal(heard.n_training, 0);
    }
    pcrem_dataset_destroy(&data);
}

TEST(progress_rises_to_one_and_cancels_anywhere) {
    const char *settings = "stability_runs=1 keep=4 steps=10";
    pcrem_dataset *data = test_flame(1000, 1);
    pcrem_reduction *reduction;
    listener whole = {};
    assert_ok(try_reduce(data, settings, &whole, &reduction));
    assert_near(whole.last, 1, 0);
    assert_true(whole.n_training > 0);
    pcrem_reduction_destroy(&reduction);
    for (int call = whole.n_calls; call > 0; call -= 1 + whole.n_calls / 20) {
        listener heard = {.cancel_at = call};
        assert_fails(try_reduce(data, settings, &heard, &reduction), PCREM_ERR_CANCELLED, "cancel");
        assert_null(reduction);
    }
    pcrem_dataset_destroy(&data);
}

TEST(notes_say_what_was_left_out) {
    static const char *const columns[] = {"T", "H2", "O2", "H2O", "OH", "H", "S_T", "S_H2", "rho"};
    static constexpr double argon = 0.01;
    pcrem_dataset *flame = test_flame(N_ROWS, 1), *some, *data;
    assert_ok(pcrem_dataset_select(flame, PCR_COUNT(columns), columns, &some));
    assert_ok(pcrem_dataset_create(&data));
    assert_ok(pcrem_dataset_append(data, some));
    assert_ok(pcrem_dataset_borrow(data, "AR", N_ROWS, PCREM_FLOAT64, &argon, 0, nullptr, nullptr));

    pcrem_table *notes = result_of(data, "refit=false variables=T,H2,O2,H2O,OH,AR", "notes");
    assert_note(notes, "constant", ": AR.");
    assert_note(notes, "state", ": H.");
    assert_note(notes, "unused", ": rho.");
    assert_note(notes, "sources", ": S_O2, S_H2O, S_OH.");
    assert_note(notes, "diffusion", "no diffusivity");
    assert_note(notes, "fuel", ": H2.");
    assert_note(notes, "topology", "not classified");
    assert_note(notes, "refit", "not refitted");
    pcrem_table_destroy(&notes);

    notes = result_of(flame, "extra=rho", "notes");
    static const char *const absent[] = {"constant", "state", "unused", "sources", "diffusion"};
    for (int64_t i = 0; i < PCR_COUNT(absent); i++)
        assert_int_equal(row_of(notes, "topic", absent[i]), -1);
    pcrem_table_destroy(&notes);
    pcrem_dataset_destroy(&data);
    pcrem_dataset_destroy(&some);
    pcrem_dataset_destroy(&flame);
}

TEST(undefined_figures_do_not_trap) {
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    pcrem_reduction *reduction;
    pcrem_buffer *html;
    feclearexcept(FE_ALL_EXCEPT);
    assert_ok(try_reduce(data, "refit=false", nullptr, &reduction));
    assert_ok(pcrem_reduction_report(reduction, &html));
    assert_false(fetestexcept(FE_INVALID | FE_DIVBYZERO | FE_OVERFLOW));
    pcrem_buffer_destroy(&html);
    pcrem_reduction_destroy(&reduction);
    pcrem_dataset_destroy(&data);
}

TEST(null_handles_are_refused) {
    pcrem_reduction *reduction;
    pcrem_table *table;
    pcrem_model *model;
    pcrem_buffer *html;
    assert_fails(pcrem_reduce(nullptr, nullptr, &reduction), PCREM_ERR_ARGUMENT, "dataset is null");
    assert_fails(pcrem_reduction_table(nullptr, "notes", &table), PCREM_ERR_ARGUMENT, "null");
    assert_fails(pcrem_reduction_model(nullptr, nullptr, &model), PCREM_ERR_ARGUMENT, "null");
    assert_fails(pcrem_reduction_report(nullptr, &html), PCREM_ERR_ARGUMENT, "null");
    assert_fails(pcrem_reduction_save(nullptr, "out"), PCREM_ERR_ARGUMENT, "null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_call_equals_the_steps),
        cmocka_unit_test(defaults_drop_what_can_be_dropped),
        cmocka_unit_test(candidates_of_one_count_keep_their_own_models),
        cmocka_unit_test(wrong_settings_are_refused_before_training),
        cmocka_unit_test(progress_rises_to_one_and_cancels_anywhere),
        cmocka_unit_test(notes_say_what_was_left_out),
        cmocka_unit_test(undefined_figures_do_not_trap),
        cmocka_unit_test(null_handles_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
