/* A long call: its threads, its progress, and a floating-point environment without traps. */
#ifndef PCR_CORE_JOB_H
#define PCR_CORE_JOB_H

#include "core/options.h"

#include <fenv.h>

typedef struct {
    double report_interval;
    int64_t n_workers;
    pcr_team *team; /* null unless the job was begun together */
    pcr_progress progress;
    const char *stage;
    double from, to; /* the stretch of the whole call's progress that the next run covers */
    fenv_t hosts_environment;
} pcr_job;

/* Every begin needs its end, which restores the host's traps and exception flags. */
void pcr_job_begin(pcr_job *job, const pcrem_options *options, const char *stage);
void pcr_job_end(pcr_job *job);

/* The same for a call that is collective if the options say so. The beginning checks that all ranks
 * have the same options, and needs its end even if it fails. The end gives them one status. */
pcrem_status pcr_job_begin_together(pcr_job *job, const pcrem_options *options, const char *stage);
pcrem_status pcr_job_end_together(pcr_job *job, pcrem_status status);

/* From a clock that is never set back. */
double pcr_seconds_now(void);

/* Set the stretch that the next run covers; at first it is all, 0 to 1. */
static inline void pcr_job_cover(pcr_job *job, double from, double to) {
    job->from = from;
    job->to = to;
}

/* Report that a share of the current stretch is done; PCREM_ERR_CANCELLED if asked to stop. */
pcrem_status pcr_job_report(const pcr_job *job, double done);

/* `worker`, below job->n_workers, indexes the caller's per-thread scratch memory. */
typedef pcrem_status (*pcr_task_fn)(void *context, int64_t worker, int64_t task);

/* Run tasks on the job's threads. If merge is not null, a worker calls it after each of its tasks,
 * alone and in the order of the tasks, so sums do not depend on the number of threads. The failure
 * of the earliest task is the one returned. */
pcrem_status pcr_job_run(const pcr_job *job, int64_t n_tasks, pcr_task_fn run, pcr_task_fn merge,
                         void *context);

#endif
