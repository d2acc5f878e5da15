/* The recipes, the options that override them, and the drawing of rows. */
#include "../support/check.h"
#include "../support/fit.h"
#include "../support/flame.h"

#include "ann/draw.h"
#include "core/numbers.h"
#include "reduction/cells.h"

static pcr_recipe recipe_of(const char *settings, int64_t n_rows) {
    pcrem_options *options = test_options(settings);
    pcr_arena arena = {};
    pcr_recipe recipe;
    assert_ok(pcr_recipe_read(options, n_rows, &arena, &recipe));
    pcr_arena_free(&arena);
    pcrem_options_destroy(&options);
    return recipe;
}

TEST(the_paper_recipe_has_the_published_numbers) {
    const int64_t batch = 22801, steps_per_epoch = 200;
    const pcr_recipe recipe = recipe_of("recipe=paper", steps_per_epoch * batch + 7);
    assert_int_equal(recipe.batch, batch);
    assert_int_equal(recipe.steps_per_round, steps_per_epoch);
    assert_int_equal(recipe.n_steps, 30 * steps_per_epoch);
    assert_int_equal(recipe.patience, 6);
    assert_int_equal(recipe.outputs, 1);
    for (const pcr_style *style = recipe.styles; style < recipe.styles + PCR_N_STYLES; style++) {
        assert_true(style->n_hidden == 2 && style->widths[0] == 18 && style->widths[1] == 18);
        assert_true(style->activations[0] == PCR_SWISH && style->activations[1] == PCR_TANH);
        assert_true(style->loss.delta == 0.2F && style->loss.emphasis == 0);
        assert_true(style->descent.rate == 1e-3F && style->descent.weight_decay == 0);
        assert_false(style->descent.rotates || style->learns_residual);
        assert_true(style->remoteness_power + style->activity_share + style->error_share == 0);
    }
    const int64_t steps[] = {0, 1999, 2000, 3999, 4000, 5999};
    const double shares[] = {1, 1, 0.5, 0.5, 0.25, 0.25};
    for (int64_t k = 0; k < PCR_COUNT(steps); k++)
        assert_near(pcr_recipe_schedule(&recipe, &recipe.styles[PCR_RATES], steps[k]), shares[k],
                    0);
    assert_int_equal(recipe_of("recipe=paper", 500).batch, 500);
}

TEST(the_default_schedule_rises_to_the_peak_and_then_dies_away) {
    const pcr_recipe recipe = recipe_of("steps=5000", 100000);
    double previous = 0, peak = 0;
    for (int64_t step = 0; step < 5000; step++) {
        const double share = pcr_recipe_schedule(&recipe, &recipe.styles[PCR_RATES], step);
        assert_true(share > 0 && (share <= previous || previous == peak));
        peak = fmax(peak, previous = share);
    }
    assert_true(peak > 0.95 && peak <= 1 && previous < 0.05);
}

TEST(options_override_the_recipe) {
    const pcr_recipe recipe =
        recipe_of("hidden=5,6,7 source_hidden=9 activations=relu,sigmoid huber_delta=0.5 batch=33 "
                  "optimizer=adam learning_rate=0.25 steps=77 patience=2 outputs=4",
                  1000);
    const pcr_style *smooth = &recipe.styles[PCR_SMOOTH], *rates = &recipe.styles[PCR_RATES];
    assert_true(recipe.batch == 33 && recipe.n_steps == 77);
    assert_true(recipe.patience == 2 && recipe.outputs == 4);
    assert_true(smooth->n_hidden == 3 && smooth->widths[0] == 5 && smooth->widths[2] == 7);
    assert_true(smooth->activations[1] == PCR_RELU && smooth->activations[2] == PCR_SIGMOID);
    assert_true(rates->n_hidden == 1 && rates->widths[0] == 9);
    assert_true(rates->loss.delta == 0.5F && rates->descent.rate == 0.25F);
    assert_false(smooth->descent.rotates || rates->descent.rotates);
    assert_true(isinf(recipe_of("loss=squared", 1000).styles[PCR_RATES].loss.delta));
    assert_int_equal(recipe_of("hidden=4", 1000).styles[PCR_RATES].widths[0], 4);
}

TEST(equal_weights_give_a_new_shuffle_for_each_key) {
    enum { N = 1000 };
    double weights[N];
    int32_t first[N] = {}, second[N] = {}, seen[N] = {}, n_alike = 0;
    for (int i = 0; i < N; i++)
        weights[i] = 1.0 / N;
    pcr_draw_rows(N, weights, 1, N, first);
    pcr_draw_rows(N, weights, 2, N, second);
    for (int i = 0; i < N; i++) {
        assert_int_equal(seen[first[i]]++, 0);
        n_alike += (first[i] == second[i]) + (first[i] == i);
    }
    assert_in_range(n_alike, 0, 10);
}

TEST(rows_come_up_as_often_as_their_weights_say) {
    const double weights[] = {0, 0.5, 0.003, 0, 0.297, 0.2, 0};
    for (uint64_t key = 0; key < 20; key++) {
        int32_t rows[101] = {}, seen[PCR_COUNT(weights)] = {};
        pcr_draw_rows(PCR_COUNT(weights), weights, key, PCR_COUNT(rows), rows);
        for (int64_t i = 0; i < PCR_COUNT(rows); i++)
            seen[rows[i]]++;
        for (int64_t row = 0; row < PCR_COUNT(weights); row++)
            assert_near(seen[row], 101 * weights[row], 0.999);
    }
}

typedef struct {
    int n_epochs, n_rises;
    double least, last;
} curve;

static curve curve_of(const pcrem_ensemble *ensemble, const char *target, int64_t steps_per_epoch,
                      int64_t batch) {
    pcrem_table *history;
    assert_ok(pcrem_ensemble_history(ensemble, &history));
    curve found = {.least = INFINITY, .last = INFINITY};
    for (int64_t row = 0; row < pcrem_table_row_count(history); row++) {
        if (!pcr_cell_is(history, row, "target", target))
            continue;
        const double loss = pcr_cell_number(history, row, "validation");
        found = (curve){found.n_epochs + 1, found.n_rises + (loss > found.last),
                        fmin(found.least, loss), loss};
        assert_int_equal(pcr_cell_number(history, row, "step"), found.n_epochs * steps_per_epoch);
        assert_int_equal(pcr_cell_number(history, row, "rows"),
                         found.n_epochs * steps_per_epoch * batch);
    }
    pcrem_table_destroy(&history);
    return found;
}

TEST(the_paper_recipe_runs_thirty_epochs_while_the_loss_falls) {
    pcrem_dataset *data = test_flame(600, 1), *rows;
    pcrem_ensemble *ensemble = test_ensemble(data, "recipe=paper steps");
    assert_ok(pcrem_ensemble_rows(ensemble, data, PCREM_ROWS_TRAINING, &rows));
    assert_int_equal(curve_of(ensemble, "T", 1, pcrem_dataset_row_count(rows)).n_epochs, 30);
    pcrem_dataset_destroy(&rows);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_dataset_destroy(&data);
}

TEST(the_sixth_rise_ends_training_with_the_best_weights) {
    pcrem_dataset *data = test_flame(2000, 1), *rows;
    pcrem_ensemble *ensemble =
        test_ensemble(data, "recipe=paper steps batch=10 learning_rate=0.02 loss=squared");
    pcrem_table *metrics;
    assert_ok(pcrem_ensemble_rows(ensemble, data, PCREM_ROWS_TRAINING, &rows));
    assert_ok(pcrem_ensemble_score(ensemble, data, PCREM_ROWS_VALIDATION, nullptr, &metrics));
    const curve found = curve_of(ensemble, "T", pcrem_dataset_row_count(rows) / 10, 10);
    assert_int_equal(found.n_rises, 6);
    assert_true(found.n_epochs < 30 && found.last > 1.01 * found.least);
    assert_near(pow(test_metric(metrics, "T", "scaled", "all", "rmse"), 2) / 2, found.least,
                1e-3 * found.least);
    pcrem_table_destroy(&metrics);
    pcrem_dataset_destroy(&rows);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_dataset_destroy(&data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_paper_recipe_has_the_published_numbers),
        cmocka_unit_test(the_default_schedule_rises_to_the_peak_and_then_dies_away),
        cmocka_unit_test(options_override_the_recipe),
        cmocka_unit_test(equal_weights_give_a_new_shuffle_for_each_key),
        cmocka_unit_test(rows_come_up_as_often_as_their_weights_say),
        cmocka_unit_test(the_paper_recipe_runs_thirty_epochs_while_the_loss_falls),
        cmocka_unit_test(the_sixth_rise_ends_training_with_the_best_weights),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
