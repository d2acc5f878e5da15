/* Makes a run of long calls look like one: a single progress from 0 to 1, one checkpoint, one
 * status on all ranks, and a time per stage. */
#ifndef PCR_REDUCTION_SCHEDULE_H
#define PCR_REDUCTION_SCHEDULE_H

#include "ann/checkpoint.h"
#include "core/relay.h"
#include "core/table.h"
#include "dataset/share.h"

typedef struct {
    pcr_relay relay;
    pcr_share data;
    pcrem_options *options;     /* the caller's, but reporting to the current step */
    pcr_checkpoint *checkpoint; /* may be null */
    char step[96];
    double work_left; /* after the current step, in any unit; may be revised between steps */
    double stage_began;
    pcrem_table *timings;
} pcr_schedule;

/* Every begin needs its end, even if it fails, and the schedule must not move in between. */
pcrem_status pcr_schedule_begin(pcr_schedule *schedule, const pcrem_dataset *dataset,
                                const pcrem_options *options);
pcrem_status pcr_schedule_end(pcr_schedule *schedule, pcrem_status status);

/* Start a step, which gets its share of the progress that remains. */
pcrem_status pcr_schedule_step(pcr_schedule *schedule, double work, const char *format, ...)
    PCR_PRINTF(3);

/* Record the time since the last stage ended. */
void pcr_schedule_end_stage(pcr_schedule *schedule, const char *stage);

/* Report the end, and hand over a table of stage and seconds. */
pcrem_status pcr_schedule_finish(pcr_schedule *schedule, pcrem_table **timings);

#endif
