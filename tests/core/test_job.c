#include "../support/check.h"
#include "../support/flame.h"
#include "core/job.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

enum { N_TASKS = 60, N_THREADS = 4 };

/* cmocka's assertions belong to the main thread, so tasks only keep a record. */
typedef struct {
    int64_t slow_failure, quick_failure;
    double cancel_at;
    atomic_int n_runs[N_TASKS];
    int64_t last_task[N_THREADS], n_merged, n_misplaced;
    pthread_t caller;
    double first_fraction, last_fraction;
    int64_t n_reports, n_wrong_reports;
} record;

static pcrem_status run(void *context, int64_t worker, int64_t task) {
    record *seen = context;
    usleep(task == seen->slow_failure ? 30000 : (useconds_t)(task * 7 % 5) * 200);
    seen->n_runs[task]++;
    seen->last_task[worker] = task;
    if (task == seen->slow_failure || task == seen->quick_failure)
        return PCR_FAIL(PCREM_ERR_DATA, "task %d failed", (int)task);
    return PCREM_OK;
}

static pcrem_status merge(void *context, int64_t worker, int64_t task) {
    record *seen = context;
    seen->n_misplaced += task != seen->n_merged || seen->last_task[worker] != task;
    seen->n_merged++;
    return PCREM_OK;
}

static int report(void *user, const char *stage, double fraction) {
    record *seen = user;
    seen->n_wrong_reports += !pthread_equal(pthread_self(), seen->caller) ||
                             strcmp(stage, "testing") != 0 || fraction < seen->last_fraction;
    if (seen->n_reports++ == 0)
        seen->first_fraction = fraction;
    seen->last_fraction = fraction;
    return fraction >= seen->cancel_at;
}

static pcrem_status run_job(record *seen, const char *settings, pcr_task_fn merge_task) {
    pcrem_options *options = test_options(settings);
    assert_ok(pcrem_options_set_progress(options, report, seen));
    seen->caller = pthread_self();
    pcr_job job;
    pcr_job_begin(&job, options, "testing");
    pcr_job_cover(&job, 0.25, 0.75);
    const pcrem_status status = pcr_job_run(&job, N_TASKS, run, merge_task, seen);
    pcr_job_end(&job);
    pcrem_options_destroy(&options);
    return status;
}

TEST(tasks_run_once_and_merge_in_order) {
    record seen = {.slow_failure = -1, .quick_failure = -1, .cancel_at = 2};
    assert_ok(run_job(&seen, "threads=4", merge));
    for (int task = 0; task < N_TASKS; task++)
        assert_int_equal(seen.n_runs[task], 1);
    assert_int_equal(seen.n_merged, N_TASKS);
    assert_int_equal(seen.n_misplaced, 0);
    assert_int_equal(seen.n_wrong_reports, 0);
    assert_true(seen.first_fraction >= 0.25);
    assert_near(seen.last_fraction, 0.75, 0);
}

static pcrem_status doze(void *microseconds, int64_t, int64_t) {
    if (*(useconds_t *)microseconds > 0)
        usleep(*(useconds_t *)microseconds);
    return PCREM_OK;
}

static int64_t count_still_reports(int64_t n_tasks, useconds_t microseconds) {
    record seen = {.cancel_at = 2, .caller = pthread_self()};
    pcr_job job = {
        .progress = {report, &seen}, .stage = "testing", .report_interval = 0.01, .n_workers = 1};
    assert_ok(pcr_job_run(&job, n_tasks, doze, nullptr, &microseconds));
    return seen.n_reports;
}

TEST(progress_that_stands_still_is_reported_by_the_clock) {
    assert_in_range(count_still_reports(10000, 0), 2, 1000);
    assert_int_equal(count_still_reports(4, 12000), 5);
}

TEST(the_earliest_failure_is_returned_though_it_comes_last) {
    for (int merges = 0; merges < 2; merges++) {
        record seen = {.slow_failure = 9, .quick_failure = 10, .cancel_at = 2};
        assert_fails(run_job(&seen, "threads=4", merges ? merge : nullptr), PCREM_ERR_DATA,
                     "task 9 failed");
        assert_true(seen.n_merged <= 9);
    }
}

TEST(cancelling_stops_further_tasks) {
    record seen = {.slow_failure = -1, .quick_failure = -1, .cancel_at = 0.5};
    assert_fails(run_job(&seen, "threads=1", merge), PCREM_ERR_CANCELLED, "during testing");
    assert_int_equal(seen.n_merged, N_TASKS / 2);
    assert_int_equal(seen.n_runs[N_TASKS / 2], 0);

    record threaded = {.slow_failure = -1, .quick_failure = -1, .cancel_at = 0};
    assert_fails(run_job(&threaded, "threads=4", merge), PCREM_ERR_CANCELLED, "during testing");
    assert_int_equal(threaded.n_misplaced, 0);
}

TEST(the_hosts_traps_and_flags_come_back) {
    volatile double zero = 0;
    pcr_job job;
    feclearexcept(FE_ALL_EXCEPT);
    feenableexcept(FE_DIVBYZERO);
    const int traps = fegetexcept();
    pcr_job_begin(&job, nullptr, "testing");
    volatile double quotient = 1 / zero;
    pcr_job_end(&job);
    const int traps_after = fegetexcept(), flags_after = fetestexcept(FE_DIVBYZERO);
    fedisableexcept(FE_ALL_EXCEPT);
    assert_true(isinf(quotient));
    assert_int_equal(traps_after, traps);
    assert_int_equal(flags_after, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tasks_run_once_and_merge_in_order),
        cmocka_unit_test(progress_that_stands_still_is_reported_by_the_clock),
        cmocka_unit_test(the_earliest_failure_is_returned_though_it_comes_last),
        cmocka_unit_test(cancelling_stops_further_tasks),
        cmocka_unit_test(the_hosts_traps_and_flags_come_back),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
