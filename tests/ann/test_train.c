/* Whole trainings: what decides their result, and how they fail. */
#include "../dataset/columns.h"
#include "../support/fit.h"
#include "../support/flame.h"

#include "core/numbers.h"
#include "core/text.h"

static void assert_refused(const pcrem_dataset *data, const char *settings, pcrem_status status,
                           const char *words) {
    pcrem_ensemble *ensemble = (pcrem_ensemble *)&words;
    assert_fails(test_try_training(data, settings, &ensemble), status, words);
    assert_null(ensemble);
}

TEST(networks_of_any_shape_learn_the_flame) {
    const char *const settings[] = {"", "outputs=4", "hidden=24 activations=relu",
                                    "hidden=8,8,8 loss=squared batch=300",
                                    "optimizer=adam batch=100 steps=1500"};
    const char *const targets[] = {"T", "H2", "O2", "H2O", "OH", "H", "S_PC1", "S_PC2", "D"};
    pcrem_dataset *data = test_flame(4000, 1);
    for (int64_t s = 0; s < PCR_COUNT(settings); s++) {
        char all[128];
        pcr_format(all, sizeof all, "steps=500 %s", settings[s]);
        pcrem_ensemble *ensemble = test_ensemble(data, all);
        pcrem_table *metrics;
        assert_ok(pcrem_ensemble_score(ensemble, data, PCREM_ROWS_HELD_OUT, nullptr, &metrics));
        for (int64_t t = 0; t < PCR_COUNT(targets); t++) {
            const double r2 = test_metric(metrics, targets[t], "scaled", "all", "r2");
            check_that(r2 > (targets[t][0] == 'S' ? 0.95 : 0.995), "with '%s', R² of %s is %g", all,
                       targets[t], r2);
        }
        pcrem_table_destroy(&metrics);
        pcrem_ensemble_destroy(&ensemble);
    }
    pcrem_dataset_destroy(&data);
}

static bool same_training(const pcrem_dataset *data, const pcrem_ensemble *ensemble,
                          const char *settings, const char *change) {
    char all[128];
    pcr_format(all, sizeof all, "%s %s", settings, change);
    pcrem_ensemble *other = test_ensemble(data, all);
    const bool same = test_same_ensemble(ensemble, other);
    pcrem_ensemble_destroy(&other);
    return same;
}

TEST(the_seed_decides_every_byte_and_the_threads_none) {
    const char *const settings[] = {"steps=20 batch=300 hidden=9 extra=rho",
                                    "steps=3 recipe=paper hidden=5"};
    pcrem_dataset *data = test_flame(140000, 1); /* several tasks in every pass */
    for (int64_t s = 0; s < PCR_COUNT(settings); s++) {
        pcrem_ensemble *ensemble = test_ensemble(data, settings[s]);
        assert_true(same_training(data, ensemble, settings[s], "threads=2"));
        assert_true(same_training(data, ensemble, settings[s], "threads=5"));
        assert_false(same_training(data, ensemble, settings[s], "seed=1"));
        pcrem_ensemble_destroy(&ensemble);
    }
    pcrem_dataset_destroy(&data);
}

/* Swap each column's values within some rows, differently for each, which keeps only its range.
 * The sources move together, since the range of the PCs' sources depends on all of them. */
static void scramble(pcrem_dataset **data, int64_t first, int64_t count) {
    for (int64_t k = 0; k < pcrem_dataset_column_count(*data); k++) {
        char name[16];
        pcr_format(name, sizeof name, "%s", pcrem_dataset_column_name(*data, k));
        double *before = column_of(*data, name), *after = column_of(*data, name);
        for (int64_t i = 0; i < count; i++)
            after[first + i] = before[first + (i + 1 + (name[0] == 'S' ? 0 : k)) % count];
        test_set_column(data, name, after);
        free(before);
        free(after);
    }
}

static void check_held_out_rows(const char *settings) {
    pcrem_dataset *data = test_flame(1000, 1);
    pcrem_options *options = test_options(settings);
    pcrem_pca *pca;
    pcrem_ensemble *original, *same, *other;
    assert_ok(pcrem_pca_fit(data, options, &pca));
    assert_ok(pcrem_ensemble_train(data, pca, options, &original));
    scramble(&data, 800, 200);
    assert_ok(pcrem_ensemble_train(data, pca, options, &same));
    scramble(&data, 750, 50);
    assert_ok(pcrem_ensemble_train(data, pca, options, &other));
    assert_true(test_same_ensemble(original, same));
    assert_false(test_same_ensemble(original, other));
    pcrem_ensemble_destroy(&original);
    pcrem_ensemble_destroy(&same);
    pcrem_ensemble_destroy(&other);
    pcrem_pca_destroy(&pca);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
}

TEST(held_out_rows_give_only_their_ranges) {
    check_held_out_rows("pcs=3 steps=60 split=time");
    check_held_out_rows("pcs=3 steps=20 split=order recipe=paper");
}

typedef struct {
    int n_calls, cancel_at;
    double last;
} observer;

static int observe(void *user, const char *stage, double fraction) {
    observer *self = user;
    assert_string_equal(stage, "training");
    assert_true(fraction >= self->last - 1e-12 && fraction <= 1 + 1e-12);
    self->last = fraction;
    return ++self->n_calls == self->cancel_at;
}

TEST(training_can_be_cancelled_at_any_report) {
    pcrem_dataset *data = test_flame(300, 1);
    pcrem_options *options = test_options("pcs=2 steps=3 hidden=3");
    pcrem_pca *pca;
    pcrem_ensemble *ensemble;
    observer seen = {};
    assert_ok(pcrem_pca_fit(data, options, &pca));
    assert_ok(pcrem_options_set_progress(options, observe, &seen));
    assert_ok(pcrem_ensemble_train(data, pca, options, &ensemble));
    pcrem_ensemble_destroy(&ensemble);
    assert_near(seen.last, 1, 1e-12);
    for (int at = seen.n_calls; at > 0; at--) {
        seen = (observer){.cancel_at = at};
        assert_fails(pcrem_ensemble_train(data, pca, options, &ensemble), PCREM_ERR_CANCELLED,
                     "cancelled");
        assert_null(ensemble);
        assert_int_equal(seen.n_calls, at);
    }
    pcrem_pca_destroy(&pca);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
}

TEST(a_diverged_training_is_an_error) {
    const char *const settings[] = {
        "learning_rate=1e30", "learning_rate=1e4", "learning_rate=1e3 optimizer=adam",
        "learning_rate=1e30 recipe=paper", "learning_rate=1e3 recipe=paper"};
    pcrem_dataset *data = test_flame(500, 1);
    for (int64_t s = 0; s < PCR_COUNT(settings); s++)
        assert_refused(data, settings[s], PCREM_ERR_NUMERIC, "lower the option learning_rate");
    pcrem_dataset_destroy(&data);
}

TEST(few_rows_are_refused_or_give_finite_errors) {
    for (int64_t n_rows = 12; n_rows <= 60; n_rows += 4) {
        pcrem_dataset *data = test_flame(n_rows, 1);
        pcrem_ensemble *ensemble;
        pcrem_table *metrics;
        const pcrem_status status = test_try_training(data, "steps=20", &ensemble);
        if (n_rows == 12 || (n_rows < 60 && status != PCREM_OK)) {
            assert_fails(status, PCREM_ERR_DATA, "too few rows");
        } else {
            assert_ok(status);
            assert_ok(pcrem_ensemble_score(ensemble, data, PCREM_ROWS_ALL, nullptr, &metrics));
            assert_true(test_metric(metrics, "T", "scaled", "all", "max_ae") < 2);
            pcrem_table_destroy(&metrics);
        }
        pcrem_ensemble_destroy(&ensemble);
        pcrem_dataset_destroy(&data);
    }
}

TEST(a_bad_value_is_named_whichever_part_it_is_in) {
    const char *const columns[] = {"S_OH", "D", "rho", "p"};
    for (int64_t row = 100; row < 124; row++) {
        const char *name = columns[row % PCR_COUNT(columns)];
        pcrem_dataset *data = test_flame(200, 1);
        double *values = column_of(data, name);
        values[row] = row % 3 ? NAN : INFINITY;
        test_set_column(&data, name, values);
        char words[32];
        pcr_format(words, sizeof words, "row %d", (int)row);
        assert_refused(data, "extra=rho", PCREM_ERR_DATA, words);
        pcr_format(words, sizeof words, "'%s'", name);
        assert_non_null(strstr(pcrem_last_error(), words));
        free(values);
        pcrem_dataset_destroy(&data);
    }
}

TEST(impossible_requests_say_why) {
    pcrem_dataset *data = test_flame(200, 1);
    assert_refused(data, "extra=D", PCREM_ERR_ARGUMENT, "'D' is a target already");
    assert_refused(data, "activations=gelu", PCREM_ERR_ARGUMENT, "gelu");
    assert_refused(data, "activations=swish,swish,tanh,gelu", PCREM_ERR_ARGUMENT, "gelu");
    test_set_column(&data, "rho", (double[200]){1e31});
    assert_refused(data, "extra=rho", PCREM_ERR_DATA, "'rho' spans");
    test_set_column(&data, "p", (double[200]){});
    assert_refused(data, "", PCREM_ERR_DATA, "absolute pressure");
    pcrem_dataset_destroy(&data);
}

#define assert_needs(call) assert_fails(call, PCREM_ERR_ARGUMENT, "is null")

TEST(null_handles_are_errors) {
    pcrem_dataset *data = test_flame(200, 1), *rows;
    pcrem_ensemble *ensemble = test_ensemble(data, "steps=1"), *made;
    pcrem_pca *pca;
    pcrem_table *table;
    assert_needs(pcrem_ensemble_pca(nullptr, &pca));
    assert_needs(pcrem_ensemble_pca(ensemble, nullptr));
    assert_ok(pcrem_ensemble_pca(ensemble, &pca));
    assert_needs(pcrem_ensemble_train(nullptr, pca, nullptr, &made));
    assert_needs(pcrem_ensemble_train(data, nullptr, nullptr, &made));
    assert_needs(pcrem_ensemble_train(data, pca, nullptr, nullptr));
    assert_needs(pcrem_ensemble_targets(nullptr, &table));
    assert_needs(pcrem_ensemble_targets(ensemble, nullptr));
    assert_needs(pcrem_ensemble_history(nullptr, &table));
    assert_needs(pcrem_ensemble_history(ensemble, nullptr));
    assert_needs(pcrem_ensemble_rows(nullptr, data, PCREM_ROWS_ALL, &rows));
    assert_needs(pcrem_ensemble_rows(ensemble, nullptr, PCREM_ROWS_ALL, &rows));
    assert_needs(pcrem_ensemble_rows(ensemble, data, PCREM_ROWS_ALL, nullptr));
    assert_needs(pcrem_ensemble_score(nullptr, data, PCREM_ROWS_ALL, nullptr, &table));
    assert_needs(pcrem_ensemble_score(ensemble, nullptr, PCREM_ROWS_ALL, nullptr, &table));
    assert_needs(pcrem_ensemble_score(ensemble, data, PCREM_ROWS_ALL, nullptr, nullptr));
    assert_needs(pcrem_ensemble_predict(nullptr, data, nullptr, &rows));
    assert_needs(pcrem_ensemble_predict(ensemble, nullptr, nullptr, &rows));
    assert_needs(pcrem_ensemble_predict(ensemble, data, nullptr, nullptr));
    assert_needs(pcrem_ensemble_reference(nullptr, data, nullptr, &rows));
    assert_needs(pcrem_ensemble_reference(ensemble, nullptr, nullptr, &rows));
    assert_needs(pcrem_ensemble_reference(ensemble, data, nullptr, nullptr));
    pcrem_ensemble_destroy(nullptr);
    pcrem_ensemble_destroy(&made);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(networks_of_any_shape_learn_the_flame),
        cmocka_unit_test(the_seed_decides_every_byte_and_the_threads_none),
        cmocka_unit_test(held_out_rows_give_only_their_ranges),
        cmocka_unit_test(training_can_be_cancelled_at_any_report),
        cmocka_unit_test(a_diverged_training_is_an_error),
        cmocka_unit_test(few_rows_are_refused_or_give_finite_errors),
        cmocka_unit_test(a_bad_value_is_named_whichever_part_it_is_in),
        cmocka_unit_test(impossible_requests_say_why),
        cmocka_unit_test(null_handles_are_errors),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
