#include "reduction/schedule.h"

#include "core/numbers.h"
#include "core/object.h"
#include "core/text.h"

pcrem_status pcr_schedule_begin(pcr_schedule *schedule, const pcrem_dataset *dataset,
                                const pcrem_options *options) {
    *schedule = (pcr_schedule){.stage_began = pcr_seconds_now()};
    PCR_TRY(pcr_job_begin_together(&schedule->relay.job, options, schedule->step));
    pcr_job_cover(&schedule->relay.job, 0, 0);
    schedule->timings = pcr_table_new("stage", "seconds");
    PCR_TRY(pcr_share_open(schedule->relay.job.team, dataset, &schedule->data));
    PCR_TRY(pcr_options_copy(options, &schedule->options));
    PCR_TRY(pcr_checkpoint_open(options, "reduction", &schedule->checkpoint));
    pcr_options_lend_checkpoint(schedule->options, schedule->checkpoint);
    return pcrem_options_set_progress(schedule->options, pcr_relay_report, &schedule->relay);
}

pcrem_status pcr_schedule_end(pcr_schedule *schedule, pcrem_status status) {
    pcr_release(schedule->data.rows);
    pcr_release(schedule->timings);
    pcr_release(schedule->options);
    return pcr_job_end_together(&schedule->relay.job,
                                pcr_checkpoint_close(schedule->checkpoint, status));
}

pcrem_status pcr_schedule_step(pcr_schedule *schedule, double work, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    pcr_vformat(schedule->step, sizeof schedule->step, format, arguments);
    va_end(arguments);
    const double from = schedule->relay.job.to,
                 share = work / pcr_greater(work, schedule->work_left);
    schedule->work_left -= work;
    return pcr_relay_cover(&schedule->relay, from, pcr_lesser(1, from + share * (1 - from)));
}

void pcr_schedule_end_stage(pcr_schedule *schedule, const char *stage) {
    const double now = pcr_seconds_now();
    pcr_table_add_text(schedule->timings, stage);
    pcr_table_add_number(schedule->timings, now - schedule->stage_began);
    schedule->stage_began = now;
}

pcrem_status pcr_schedule_finish(pcr_schedule *schedule, pcrem_table **timings) {
    PCR_TRY(pcr_relay_cover(&schedule->relay, 1, 1));
    return pcr_table_finish(pcr_retain(schedule->timings), timings);
}
