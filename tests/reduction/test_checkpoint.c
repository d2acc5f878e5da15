/* Stopping and resuming, against calls that were never stopped. */
#include "../io/scratch.h"
#include "../support/flame.h"
#include "core/numbers.h"
#include "core/text.h"
#include "outcome.h"

#include <sys/wait.h>

enum { N_ROWS = 1500 };

static pcrem_dataset *flame;
static pcrem_pca *basis;

static pcrem_options *quick_options(const char *settings, interrupter *stopper) {
    char all[256];
    pcr_format(all, sizeof all, "pcs=3 steps=80 batch=16 hidden=4 sensitivity_rows=40 keep=4 %s",
               settings);
    pcrem_options *options = test_options(all);
    assert_ok(pcrem_options_set_progress(options, stopper ? interrupt : nullptr, stopper));
    return options;
}

static pcrem_status train(const pcrem_dataset *data, const char *settings, interrupter *stopper,
                          pcrem_ensemble **ensemble) {
    pcrem_options *options = quick_options(settings, stopper);
    const pcrem_status status = pcrem_ensemble_train(data, basis, options, ensemble);
    pcr_release(options);
    return status;
}

static pcrem_status reduce(const pcrem_dataset *data, const char *settings, interrupter *stopper,
                           pcrem_reduction **reduction) {
    pcrem_options *options = quick_options(settings, stopper);
    const pcrem_status status = pcrem_reduce(data, options, reduction);
    pcr_release(options);
    return status;
}

static pcrem_buffer *load(const char *path) {
    pcrem_buffer *bytes = nullptr;
    assert_ok(pcr_file_load(path, 1 << 24, &bytes));
    return bytes;
}

TEST(a_training_resumes_from_any_round) {
    const char *const recipes[] = {"threads=1",
                                   "recipe=paper batch=100 learning_rate=0.3 patience=1"};
    for (int64_t i = 0; i < PCR_COUNT(recipes); i++) {
        pcrem_ensemble *whole, *resumed;
        interrupter full = {};
        assert_ok(train(flame, recipes[i], &full, &whole));
        char settings[128];
        pcr_format(settings, sizeof settings, "%s checkpoint=state", recipes[i]);
        for (int64_t tenths = 0; tenths <= 10; tenths++) {
            interrupter stopper = {.cancel_from = pcr_max(1, full.n_reports * tenths / 10)},
                        rest = {};
            assert_fails(train(flame, settings, &stopper, &resumed), PCREM_ERR_CANCELLED, "cancel");
            assert_ok(train(flame, settings, &rest, &resumed));
            assert_true(test_same_ensemble(resumed, whole));
            assert_same_table(resumed->history, whole->history);
            /* What was done is not done again, but for the passes and part of a round. */
            assert_true(stopper.n_reports + rest.n_reports < full.n_reports * 13 / 10);
            assert_int_equal(count_files(), 1);
            remove("state");
            pcr_release(resumed);
        }
        pcr_release(whole);
    }
}

TEST(a_reduction_resumes_through_every_stage) {
    pcrem_reduction *whole, *resumed = nullptr;
    interrupter full = {};
    assert_ok(reduce(flame, "", &full, &whole));
    /* No attempt is allowed more than a tenth of the work. */
    int n_attempts = 0;
    while (!resumed && ++n_attempts < 40) {
        interrupter stopper = {.cancel_from = full.n_reports / 10};
        const pcrem_status status = reduce(flame, "checkpoint=state", &stopper, &resumed);
        assert_int_equal(status, resumed ? PCREM_OK : PCREM_ERR_CANCELLED);
    }
    check_that(resumed && n_attempts >= 10, "%d attempts", n_attempts);
    assert_same_reduction(resumed, whole);
    pcrem_buffer *first, *second;
    assert_ok(pcrem_reduction_report(whole, &first));
    assert_ok(pcrem_reduction_report(resumed, &second));
    assert_same_bytes(first, second);
    pcr_release(resumed);
    /* A finished checkpoint serves too, on any number of threads. */
    assert_ok(reduce(flame, "checkpoint=state threads=2 checkpoint_interval=1", nullptr, &resumed));
    assert_same_reduction(resumed, whole);
    pcr_release(resumed);
    pcr_release(whole);
}

static int die_late(void *, const char *, double fraction) {
    if (fraction > 0.8)
        raise(SIGKILL);
    return 0;
}

TEST(a_killed_training_resumes_from_the_last_periodic_write) {
    pcrem_ensemble *whole, *resumed;
    interrupter full = {}, rest = {};
    assert_ok(train(flame, "", &full, &whole));
    pcrem_options *options = quick_options("checkpoint=state checkpoint_interval=0", nullptr);
    assert_ok(pcrem_options_set_progress(options, die_late, nullptr));
    if (fork() == 0)
        _exit(pcrem_ensemble_train(flame, basis, options, &resumed));
    int end = 0;
    assert_true(wait(&end) > 0 && WIFSIGNALED(end));
    assert_ok(train(flame, "checkpoint=state", &rest, &resumed));
    assert_true(test_same_ensemble(resumed, whole));
    assert_true(rest.n_reports < full.n_reports / 3);
    pcr_release(options);
    pcr_release(resumed);
    pcr_release(whole);
}

TEST(a_checkpoint_of_something_else_is_refused_and_kept) {
    pcrem_reduction *reduction;
    pcrem_ensemble *ensemble;
    assert_ok(reduce(flame, "checkpoint=state steps=4", nullptr, &reduction));
    pcr_release(reduction);
    pcrem_buffer *before = load("state");
    assert_fails(reduce(flame, "checkpoint=state steps=4 seed=1", nullptr, &reduction),
                 PCREM_ERR_ARGUMENT,
                 "checkpoint state was made with another value of the option seed");
    assert_fails(train(flame, "checkpoint=state steps=4", nullptr, &ensemble), PCREM_ERR_ARGUMENT,
                 "is not that of a training");
    /* One value, in a row of each part of the split, of a column that the basis never sees. */
    static double values[N_ROWS];
    assert_ok(pcrem_dataset_read(flame, "D", 0, N_ROWS, PCREM_FLOAT64, values, 1));
    for (int row = 0; row < 12; row++) {
        pcrem_dataset *other = pcr_retain(flame);
        const double kept = values[row];
        values[row] *= 1.0001;
        test_set_column(&other, "D", values);
        values[row] = kept;
        assert_fails(reduce(other, "checkpoint=state steps=4", nullptr, &reduction), PCREM_ERR_DATA,
                     "was made from other data");
        pcr_release(other);
    }
    assert_same_bytes(before, load("state"));
}

TEST(a_damaged_or_foreign_file_is_refused_and_kept) {
    pcrem_ensemble *ensemble;
    write_text("state", ""); /* as mktemp leaves it */
    assert_ok(train(flame, "checkpoint=state", nullptr, &ensemble));
    pcr_release(ensemble);
    pcrem_buffer *sound = load("state");
    for (int64_t at = 1; at < sound->size; at += 1 + at / 2) {
        write_bytes("state", sound->data, (size_t)at);
        assert_fails(train(flame, "checkpoint=state", nullptr, &ensemble), PCREM_ERR_FORMAT,
                     "cut short");
        sound->data[at] ^= 4;
        write_bytes("state", sound->data, (size_t)sound->size);
        sound->data[at] ^= 4;
        assert_fails(train(flame, "checkpoint=state", nullptr, &ensemble), PCREM_ERR_FORMAT,
                     "state");
    }
    pcr_release(sound);
    write_text("thesis.tex", "My only copy");
    assert_fails(train(flame, "checkpoint=thesis.tex", nullptr, &ensemble), PCREM_ERR_FORMAT,
                 "thesis.tex is some other kind of file");
    assert_file_holds("thesis.tex", "My only copy");
}

TEST(a_failed_write_is_reported_early_and_keeps_the_last_checkpoint) {
    pcrem_ensemble *ensemble;
    interrupter counter = {}, stopper = {.cancel_from = 200};
    assert_fails(train(flame, "checkpoint=no/state", &counter, &ensemble), PCREM_ERR_IO,
                 "no/state");
    assert_true(counter.n_reports < 100);
    assert_fails(train(flame, "checkpoint=state", &stopper, &ensemble), PCREM_ERR_CANCELLED,
                 "cancel");
    pcrem_buffer *before = load("state");
    limit_file_size(1000);
    const pcrem_status status = train(flame, "checkpoint=state", nullptr, &ensemble);
    limit_file_size(RLIM_INFINITY);
    assert_fails(status, PCREM_ERR_IO, "cannot write state");
    assert_same_bytes(before, load("state"));
    assert_int_equal(count_files(), 1);
}

static int set_up(void **) {
    flame = test_flame(N_ROWS, 1);
    return pcrem_pca_fit(flame, nullptr, &basis);
}

static int tear_down(void **) {
    pcr_release(basis);
    pcr_release(flame);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(a_training_resumes_from_any_round),
        scratch_test(a_reduction_resumes_through_every_stage),
        scratch_test(a_killed_training_resumes_from_the_last_periodic_write),
        scratch_test(a_checkpoint_of_something_else_is_refused_and_kept),
        scratch_test(a_damaged_or_foreign_file_is_refused_and_kept),
        scratch_test(a_failed_write_is_reported_early_and_keeps_the_last_checkpoint)};
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
