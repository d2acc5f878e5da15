#include "core/job.h"

#include "core/numbers.h"
#include "core/text.h"

#include <math.h>
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <time.h>

typedef struct {
    const pcr_job *job;
    int64_t n_tasks;
    pcr_task_fn run, merge;
    void *context;
    atomic_llong next_worker;

    pthread_mutex_t lock; /* guards the rest */
    pthread_cond_t turn_changed;
    int64_t next_task, next_merge, failed_task;
    pcrem_status status;
    char message[PCR_MESSAGE_SIZE];
} task_queue;

/* The cores that this process may use, which under a batch scheduler are not all there are. */
static int64_t usable_cores(void) {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

void pcr_job_begin(pcr_job *job, const pcrem_options *options, const char *stage) {
    *job = (pcr_job){.progress = pcr_options_progress(options), .stage = stage, .to = 1};
    feholdexcept(&job->hosts_environment);
    job->report_interval = pcr_option_number(options, PCR_OPTION_PROGRESS_INTERVAL);
    const int64_t threads = pcr_option_integer(options, PCR_OPTION_THREADS);
    job->n_workers = threads > 0 ? threads : usable_cores();
}

void pcr_job_end(pcr_job *job) { fesetenv(&job->hosts_environment); }

pcrem_status pcr_job_begin_together(pcr_job *job, const pcrem_options *options, const char *stage) {
    pcr_job_begin(job, options, stage);
    job->team = pcr_options_team(options);
    pcr_team_enter(job->team);
    uint64_t fingerprints[PCR_N_OPTIONS];
    int64_t differing;
    pcr_options_fingerprint(options, fingerprints);
    PCR_TRY(pcr_team_compare(job->team, PCR_N_OPTIONS, fingerprints, &differing));
    if (differing >= 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option %s is not the same on all ranks",
                        pcr_option_key((pcr_option)differing));
    return PCREM_OK;
}

pcrem_status pcr_job_end_together(pcr_job *job, pcrem_status status) {
    status = pcr_team_leave(job->team, status);
    pcr_job_end(job);
    return status;
}

double pcr_seconds_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

pcrem_status pcr_job_report(const pcr_job *job, double done) {
    const double fraction = job->from + (job->to - job->from) * done;
    if (job->progress.report && job->progress.report(job->progress.user, job->stage, fraction))
        return PCR_FAIL(PCREM_ERR_CANCELLED, "cancelled during %s", job->stage);
    return PCREM_OK;
}

/* The next task, or -1 when there is none or one has failed. */
static int64_t take_task(task_queue *queue) {
    pthread_mutex_lock(&queue->lock);
    const bool more = queue->status == PCREM_OK && queue->next_task < queue->n_tasks;
    const int64_t task = more ? queue->next_task++ : -1;
    pthread_mutex_unlock(&queue->lock);
    return task;
}

static void finish_task(task_queue *queue, int64_t worker, int64_t task, pcrem_status status) {
    pthread_mutex_lock(&queue->lock);
    if (queue->merge && status == PCREM_OK) {
        while (queue->status == PCREM_OK && queue->next_merge != task)
            pthread_cond_wait(&queue->turn_changed, &queue->lock);
        if (queue->status == PCREM_OK)
            status = queue->merge(queue->context, worker, task);
        queue->next_merge++;
    }
    if (status != PCREM_OK && (queue->status == PCREM_OK || task < queue->failed_task)) {
        queue->status = status;
        queue->failed_task = task;
        pcr_format(queue->message, sizeof queue->message, "%s", pcrem_last_error());
    }
    pthread_cond_broadcast(&queue->turn_changed);
    pthread_mutex_unlock(&queue->lock);
}

/* Where the progress stands still a report only asks whether to go on, and that can wait a little.
 * A callback into Python takes longer than many a task. */
static bool is_report_due(const pcr_job *job, double *last_time) {
    if (job->report_interval == 0 || job->from != job->to)
        return true;
    const double now = pcr_seconds_now();
    if (now - *last_time < job->report_interval)
        return false;
    *last_time = now;
    return true;
}

static void work(task_queue *queue, int64_t worker) {
    double last_report = -INFINITY;
    for (int64_t task; (task = take_task(queue)) >= 0;) {
        pcrem_status status = PCREM_OK;
        if (worker == 0 && is_report_due(queue->job, &last_report))
            status = pcr_job_report(queue->job, (double)task / (double)queue->n_tasks);
        if (status == PCREM_OK)
            status = queue->run(queue->context, worker, task);
        finish_task(queue, worker, task, status);
    }
}

static void *work_in_thread(void *shared) {
    task_queue *queue = shared;
    work(queue, atomic_fetch_add(&queue->next_worker, 1));
    return nullptr;
}

pcrem_status pcr_job_run(const pcr_job *job, int64_t n_tasks, pcr_task_fn run, pcr_task_fn merge,
                         void *context) {
    task_queue queue = {.job = job,
                        .n_tasks = n_tasks,
                        .run = run,
                        .merge = merge,
                        .context = context,
                        .next_worker = 1,
                        .lock = PTHREAD_MUTEX_INITIALIZER,
                        .turn_changed = PTHREAD_COND_INITIALIZER};
    /* A thread that cannot be had only makes the job slower. */
    const int64_t n_wanted = pcr_min(job->n_workers, n_tasks) - 1;
    pthread_t *threads = n_wanted > 0 ? calloc((size_t)n_wanted, sizeof *threads) : nullptr;
    int64_t n_started = 0;
    while (threads && n_started < n_wanted &&
           pthread_create(&threads[n_started], nullptr, work_in_thread, &queue) == 0)
        n_started++;
    work(&queue, 0);
    for (int64_t i = 0; i < n_started; i++)
        pthread_join(threads[i], nullptr);
    free(threads);
    pthread_cond_destroy(&queue.turn_changed);
    pthread_mutex_destroy(&queue.lock);
    if (queue.status != PCREM_OK)
        return PCR_FAIL(queue.status, "%s", queue.message);
    return pcr_job_report(job, 1);
}
