/* Collective calls, with threads for ranks, against the same calls on all the rows at once. */
#include "../io/scratch.h"
#include "../support/allocations.h"
#include "../support/flame.h"
#include "../support/ranks.h"
#include "core/numbers.h"
#include "core/text.h"
#include "outcome.h"
#include "reduction/cells.h"

enum { N_ROWS = 3000, N_RANKS = 4 };

static const char quick[] =
    "pcs=3 steps=4 batch=16 hidden=4 sensitivity_rows=40 stability_runs=1 keep=4";

/* The leader has no rows, and the last rank has one. */
static const int64_t bounds[N_RANKS + 1] = {0, 0, 700, N_ROWS - 1, N_ROWS};

static pcrem_dataset *flame;
static test_rank ranks[N_RANKS];

static void clear_ranks(void) {
    for (test_rank *one = ranks; one < ranks + N_RANKS; one++) {
        pcr_release(one->data);
        pcr_release(one->options);
        pcr_release(one->result);
        *one = (test_rank){};
    }
}

static void share_out(const pcrem_dataset *data, const char *settings) {
    clear_ranks();
    for (int r = 0; r < N_RANKS; r++) {
        assert_ok(pcrem_dataset_slice(data, bounds[r], bounds[r + 1] - bounds[r], &ranks[r].data));
        ranks[r].options = test_options(settings);
    }
}

static void run_well(test_rank_fn work) {
    run_ranks(ranks, N_RANKS, work);
    for (int r = 0; r < N_RANKS; r++)
        check_that(ranks[r].status == PCREM_OK, "%s", ranks[r].message);
}

static void assert_all_failed(pcrem_status status, const char *words) {
    for (int r = 0; r < N_RANKS; r++) {
        check_that(ranks[r].status == status && strstr(ranks[r].message, words),
                   "rank %d: status %d, '%s'", r, ranks[r].status, ranks[r].message);
        assert_null(ranks[r].result);
    }
}

/* The result of the same work without ranks. */
static void *alone(pcrem_dataset *data, const char *settings, test_rank_fn work) {
    test_rank only = {.data = data, .options = test_options(settings)};
    assert_ok(work(&only));
    pcr_release(only.options);
    return only.result;
}

static pcrem_status fit_basis(test_rank *self) {
    return pcrem_pca_fit(self->data, self->options, (pcrem_pca **)&self->result);
}

static pcrem_status summarise(test_rank *self) {
    return pcrem_dataset_summary(self->data, self->options, (pcrem_table **)&self->result);
}

static pcrem_status hold_out(test_rank *self) {
    return pcrem_dataset_split(self->data, self->options, PCREM_ROWS_HELD_OUT,
                               (pcrem_dataset **)&self->result);
}

static pcrem_status reduce(test_rank *self) {
    return pcrem_reduce(self->data, self->options, (pcrem_reduction **)&self->result);
}

static void assert_close_tables(const pcrem_table *found, const pcrem_table *wanted, double share) {
    assert_int_equal(pcrem_table_row_count(found), pcrem_table_row_count(wanted));
    for (int64_t row = 0; row < pcrem_table_row_count(wanted); row++)
        for (int64_t column = 0; column < pcrem_table_column_count(wanted); column++) {
            const double value = pcrem_table_number(wanted, row, column);
            if (!isnan(value))
                assert_near(pcrem_table_number(found, row, column), value, share * fabs(value));
        }
}

static void assert_basis_matches(pcrem_dataset *data, const char *settings) {
    pcrem_pca *serial = alone(data, settings, fit_basis);
    run_well(fit_basis);
    const pcrem_pca *first = ranks[0].result;
    const int64_t n_loadings = serial->variables.count * serial->n_pcs;
    assert_int_equal(first->n_pcs, serial->n_pcs);
    for (int64_t k = 0; k < serial->variables.count; k++) {
        assert_string_equal(first->variables.items[k], serial->variables.items[k]);
        assert_near(first->center[k], serial->center[k], 1e-12 * fabs(serial->center[k]));
        assert_near(first->scale[k], serial->scale[k], 1e-12 * fabs(serial->scale[k]));
    }
    for (int64_t i = 0; i < serial->n_eigenvalues; i++)
        assert_near(first->eigenvalues[i], serial->eigenvalues[i], 1e-12 * serial->eigenvalues[0]);
    for (int64_t i = 0; i < n_loadings; i++)
        assert_near(first->loadings[i], serial->loadings[i], 1e-10);
    for (int r = 1; r < N_RANKS; r++)
        assert_memory_equal(((const pcrem_pca *)ranks[r].result)->projection, first->projection,
                            (size_t)n_loadings * sizeof(double));
    pcr_release(serial);
}

TEST(the_basis_is_the_serial_one) {
    const char *const settings[] = {"",
                                    "scaling=auto threads=2",
                                    "scaling=vast_2",
                                    "scaling=0to1 recenter=false",
                                    "trace=0.005 stiffness=0.5",
                                    "scaling=median variables=T,O2,rho"};
    for (int64_t i = 0; i < PCR_COUNT(settings); i++) {
        share_out(flame, settings[i]);
        assert_basis_matches(flame, settings[i]);
    }
}

TEST(a_large_offset_and_a_constant_keep_their_digits) {
    static double values[N_ROWS];
    pcrem_dataset *data = test_flame(N_ROWS, 2);
    for (int i = 0; i < N_ROWS; i++)
        values[i] = 1e9 + i / 1000.0;
    test_set_column(&data, "T", values);
    for (int i = 0; i < N_ROWS; i++)
        values[i] = 0.7;
    test_set_column(&data, "N2", values);
    share_out(data, "scaling=auto");
    assert_basis_matches(data, "scaling=auto");
    pcr_release(data);
}

TEST(columns_may_come_in_any_order_or_without_rows_not_at_all) {
    const char *names[32];
    const int64_t count = pcrem_dataset_column_count(flame);
    for (int64_t k = 0; k < count; k++)
        names[k] = pcrem_dataset_column_name(flame, count - 1 - k);
    share_out(flame, "");
    pcrem_dataset *in_order = ranks[2].data;
    assert_ok(pcrem_dataset_select(in_order, count, names, &ranks[2].data));
    pcr_release(in_order);
    pcr_release(ranks[0].data);
    assert_ok(pcrem_dataset_create(&ranks[0].data));
    assert_basis_matches(flame, "");
}

TEST(the_summary_covers_all_ranks) {
    pcrem_table *serial = alone(flame, "", summarise);
    share_out(flame, "");
    run_well(summarise);
    assert_close_tables(ranks[0].result, serial, 1e-12);
    assert_same_table(ranks[0].result, ranks[3].result);
    pcr_release(serial);
}

TEST(the_same_rows_are_held_out) {
    const char *const settings[] = {"split=random", "split=time", "split=order"};
    for (int64_t i = 0; i < PCR_COUNT(settings); i++) {
        static double wanted[N_ROWS], found[N_ROWS];
        pcrem_dataset *serial = alone(flame, settings[i], hold_out);
        share_out(flame, settings[i]);
        run_well(hold_out);
        int64_t n_rows = 0;
        for (int r = 0; r < N_RANKS; r++) {
            const int64_t count = pcrem_dataset_row_count(ranks[r].result);
            assert_ok(pcrem_dataset_read(ranks[r].result, "x", 0, count, PCREM_FLOAT64,
                                         found + n_rows, 1));
            n_rows += count;
        }
        assert_int_equal(n_rows, pcrem_dataset_row_count(serial));
        assert_ok(pcrem_dataset_read(serial, "x", 0, n_rows, PCREM_FLOAT64, wanted, 1));
        assert_memory_equal(found, wanted, (size_t)n_rows * sizeof *found);
        pcr_release(serial);
    }
}

static const pcrem_ensemble *given;

static pcrem_status train_on_given_basis(test_rank *self) {
    return pcrem_ensemble_train(self->data, given->pca, self->options,
                                (pcrem_ensemble **)&self->result);
}

static pcrem_status score_given(test_rank *self) {
    return pcrem_ensemble_score(given, self->data, PCREM_ROWS_HELD_OUT, self->options,
                                (pcrem_table **)&self->result);
}

static pcrem_status rank_given(test_rank *self) {
    pcrem_sensitivity *sensitivity = nullptr;
    PCR_TRY(pcrem_sensitivity_compute(given, self->data, self->options, &sensitivity));
    const pcrem_status status =
        pcrem_sensitivity_matrix(sensitivity, (pcrem_table **)&self->result);
    pcr_release(sensitivity);
    return status;
}

/* With one basis only the order of some sums differs, and floats round that away. */
TEST(shared_networks_learn_as_they_would_alone) {
    const char *const settings[] = {"steps=60", "steps=60 recipe=paper batch=100 patience=1"};
    for (int64_t i = 0; i < PCR_COUNT(settings); i++) {
        given = test_ensemble(flame, settings[i]);
        share_out(flame, settings[i]);
        run_well(train_on_given_basis);
        for (int r = 0; r < N_RANKS; r++) {
            assert_true(test_same_ensemble(ranks[r].result, given));
            assert_same_table(((const pcrem_ensemble *)ranks[r].result)->history, given->history);
        }
        pcr_release(given);
    }
}

TEST(metrics_and_sensitivities_are_the_serial_ones) {
    given = test_ensemble(flame, "steps=20 split=time");
    const test_rank_fn calls[] = {score_given, rank_given};
    for (int64_t i = 0; i < PCR_COUNT(calls); i++) {
        pcrem_table *serial = alone(flame, "sensitivity_rows=300", calls[i]);
        share_out(flame, "sensitivity_rows=300");
        run_well(calls[i]);
        assert_close_tables(ranks[0].result, serial, 1e-6);
        assert_same_table(ranks[0].result, ranks[2].result);
        pcr_release(serial);
    }
    pcr_release(given);
}

TEST(every_rank_ends_with_the_whole_reduction) {
    pcrem_reduction *serial = alone(flame, quick, reduce);
    share_out(flame, quick);
    run_well(reduce);
    for (int r = 0; r < N_RANKS; r++) {
        const pcrem_reduction *own = ranks[r].result;
        assert_same_reduction(own, ranks[0].result);
        assert_int_equal(own->ensemble->n_rows, N_ROWS);
        assert_int_equal(own->slice.share.total, serial->slice.share.total);
        assert_string_equal(own->slice.where, serial->slice.where);
        assert_int_equal(pcrem_dataset_row_count(own->held_out),
                         pcrem_dataset_row_count(serial->held_out));
    }
    /* The others are gone by now, and the leader has no rows of its own. */
    pcrem_buffer *html = nullptr;
    assert_ok(pcrem_reduction_report(ranks[0].result, &html));
    assert_non_null(strstr(html->data, "at t = 2, from 150 rows"));
    assert_non_null(strstr(html->data, "<b>3000</b> rows of data"));
    assert_null(strstr(html->data, "for 0 held-out rows"));
    pcr_release(html);
    pcr_release(serial);
}

TEST(one_ranks_bad_rows_stop_all) {
    static double values[N_ROWS];
    values[702] = NAN;
    pcrem_dataset *data = test_flame(N_ROWS, 1);
    assert_ok(
        pcrem_dataset_borrow(data, "Qdot", N_ROWS, PCREM_FLOAT64, values, 1, nullptr, nullptr));
    share_out(data, "steps=4 extra=Qdot");
    run_ranks(ranks, N_RANKS, reduce);
    assert_all_failed(PCREM_ERR_DATA, "rank 2: the dataset: column 'Qdot' has NaN in row 702");

    share_out(flame, quick);
    pcr_release(ranks[3].data);
    ranks[3].data = data;
    run_ranks(ranks, N_RANKS, reduce);
    assert_all_failed(PCREM_ERR_DATA, "rank 3: the dataset has a column 'Qdot'");

    share_out(flame, quick);
    pcr_release(ranks[2].data);
    ranks[2].data = test_flame(10, 1);
    test_set_column(&ranks[2].data, "S_OH", nullptr);
    run_ranks(ranks, N_RANKS, reduce);
    assert_all_failed(PCREM_ERR_DATA, "S_OH");

    pcrem_dataset_destroy(&ranks[1].data);
    run_ranks(ranks, N_RANKS, reduce);
    assert_all_failed(PCREM_ERR_ARGUMENT, "rank 1: pcrem_reduce: dataset is null");
}

static pcrem_status go_own_way(test_rank *self) {
    return self->rank == 2 ? summarise(self) : fit_basis(self);
}

static pcrem_status load_and_agree(test_rank *self) {
    pcrem_dataset *none = nullptr;
    return pcrem_collective_agree(self->options,
                                  self->rank == 1 ? pcrem_dataset_load("absent.npz", nullptr, &none)
                                                  : PCREM_OK);
}

static pcrem_status train_on_own_basis(test_rank *self) {
    pcrem_pca *pca = nullptr;
    PCR_TRY(pcrem_pca_fit(self->rank == 2 ? self->data : flame, nullptr, &pca));
    const pcrem_status status =
        pcrem_ensemble_train(self->data, pca, self->options, (pcrem_ensemble **)&self->result);
    pcr_release(pca);
    return status;
}

TEST(ranks_that_disagree_are_told_so) {
    share_out(flame, quick);
    run_ranks(ranks, N_RANKS, go_own_way);
    assert_all_failed(PCREM_ERR_ARGUMENT, "out of step");
    run_ranks(ranks, N_RANKS, load_and_agree);
    assert_all_failed(PCREM_ERR_IO, "rank 1: cannot read absent.npz");
    run_ranks(ranks, N_RANKS, train_on_own_basis);
    assert_all_failed(PCREM_ERR_ARGUMENT, "the basis is not the same on all ranks");
    assert_ok(pcrem_options_set(ranks[3].options, "steps", "5"));
    run_ranks(ranks, N_RANKS, reduce);
    assert_all_failed(PCREM_ERR_ARGUMENT, "option steps is not the same on all ranks");
    assert_ok(pcrem_options_set(ranks[3].options, "steps", "4"));
    run_well(fit_basis);
}

static int break_down(void *user, pcrem_operation, int64_t count, double *values) {
    memset(values, 0, (size_t)count * sizeof *values);
    return ++*(int *)user;
}

TEST(a_failing_callback_is_not_called_again) {
    int n_calls = 0;
    test_rank only = {.data = flame, .options = test_options(quick)};
    assert_fails(pcrem_options_set_collective(only.options, 2, 2, break_down, &n_calls),
                 PCREM_ERR_ARGUMENT, "no rank 2 of 2");
    assert_ok(pcrem_options_set_collective(only.options, 0, 2, break_down, &n_calls));
    assert_fails(reduce(&only), PCREM_ERR_IO, "all-reduce callback failed");
    assert_int_equal(n_calls, 1);
    pcr_release(only.options);
}

/* Each attempt gets a little further, on the checkpoint of the last. */
TEST(any_rank_can_cancel_and_all_resume) {
    share_out(flame, quick);
    run_well(reduce);
    pcrem_reduction *uninterrupted = pcr_retain(ranks[0].result);
    char settings[256];
    pcr_format(settings, sizeof settings, "%s checkpoint=state", quick);
    int n_attempts = 0;
    do {
        interrupter stopper = {.cancel_from = 1 + 23 * n_attempts};
        share_out(flame, settings);
        assert_ok(pcrem_options_set(ranks[1].options, "checkpoint", "out/of/reach"));
        assert_ok(
            pcrem_options_set_progress(ranks[n_attempts++ % N_RANKS].options, interrupt, &stopper));
        run_ranks(ranks, N_RANKS, reduce);
        if (stopper.n_reports >= stopper.cancel_from)
            assert_all_failed(PCREM_ERR_CANCELLED, "cancelled");
    } while (!ranks[0].result);
    assert_true(n_attempts > 8);
    for (int r = 0; r < N_RANKS; r++)
        assert_same_reduction(ranks[r].result, uninterrupted);
    pcr_release(uninterrupted);
}

static int64_t poor_rank, n_grants;

static pcrem_status reduce_in_want(test_rank *self) {
    test_allocations = (test_allocator){.request_to_fail = self->rank == poor_rank ? n_grants : -1};
    return reduce(self);
}

TEST(one_ranks_lack_of_memory_stops_all) {
    char settings[256];
    pcr_format(settings, sizeof settings, "%s steps=1 stability_runs=0 checkpoint=state", quick);
    int n_attempts = 0;
    for (n_grants = 0;; n_grants += test_allocation_stride(61)) {
        remove("state");
        share_out(flame, settings);
        poor_rank = n_attempts++ % N_RANKS;
        run_ranks(ranks, N_RANKS, reduce_in_want);
        if (ranks[poor_rank].status == PCREM_OK)
            break;
        assert_all_failed(PCREM_ERR_MEMORY, "out of memory");
    }
    assert_true(n_attempts > 20);
}

static int set_up(void **) {
    flame = test_flame(N_ROWS, 1);
    return 0;
}

static int tear_down(void **) {
    clear_ranks();
    pcr_release(flame);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_basis_is_the_serial_one),
        cmocka_unit_test(a_large_offset_and_a_constant_keep_their_digits),
        cmocka_unit_test(columns_may_come_in_any_order_or_without_rows_not_at_all),
        cmocka_unit_test(the_summary_covers_all_ranks),
        cmocka_unit_test(the_same_rows_are_held_out),
        cmocka_unit_test(shared_networks_learn_as_they_would_alone),
        cmocka_unit_test(metrics_and_sensitivities_are_the_serial_ones),
        cmocka_unit_test(every_rank_ends_with_the_whole_reduction),
        cmocka_unit_test(one_ranks_bad_rows_stop_all),
        cmocka_unit_test(ranks_that_disagree_are_told_so),
        cmocka_unit_test(a_failing_callback_is_not_called_again),
        scratch_test(any_rank_can_cancel_and_all_resume),
        scratch_test(one_ranks_lack_of_memory_stops_all)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
