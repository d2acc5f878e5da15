/* pcrem skeletal */
#include "conditions.h"
#include "print_table.h"
#include "tool.h"

#include <limits.h>
#include <stdio.h>
#include <string.h>

/* A skeletal mechanism can be reduced again, but not onto itself. */
static int spare_mechanism(const invocation *call, const char *name) {
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", call->out, name);
    return check_not_an_input(call, path);
}

static int save_and_print(const invocation *call, const pcrem_skeleton *skeleton) {
    progress_end();
    TRY(check_not_interrupted());
    TRY(check(pcrem_skeleton_save(skeleton, call->out)));
    pcrem_table *stages;
    TRY(check(pcrem_skeleton_table(skeleton, "stages", &stages)));
    puts("Size and worst relative errors after each stage");
    PRINT_TABLE(stages, "stage", "species", "reactions", "delay_error", "T_final_error",
                "first_delay_error");
    pcrem_table_destroy(&stages);
    printf("\nMechanism: %s%sskeletal.yaml and skeletal.inp; each case is in errors.csv\n",
           call->out, call->out[strlen(call->out) - 1] == '/' ? "" : "/");
    return STATUS_OK;
}

static int run_skeletal(invocation *call) {
    TRY(check_out_directory(call));
    TRY(spare_mechanism(call, "skeletal.yaml"));
    TRY(spare_mechanism(call, "skeletal.inp"));
    TRY(load_mechanism(call));
    TRY(load_data(call));
    progress_begin(call);
    pcrem_skeleton *skeleton;
    int status =
        check(pcrem_skeleton_find(call->dataset, call->mechanism, call->options, &skeleton));
    if (status == STATUS_OK)
        status = save_and_print(call, skeleton);
    pcrem_skeleton_destroy(&skeleton);
    return status;
}

static const option_flag flags[] = {{"error", "F", false, nullptr},
                                    {"graph", "drgep|drg|pfa", false, nullptr},
                                    {"targets", "a,b", true, nullptr},
                                    {"protect", "a,b", true, nullptr},
                                    CONDITION_FLAGS,
                                    {}};

const command skeletal_command = {
    .name = "skeletal",
    .usage = "DATA --mechanism M --error F --out DIR",
    .summary = "Find a small mechanism that keeps ignition delays and PSR temperatures.",
    .n_arguments = 1,
    .needs_out = true,
    .reads_data = true,
    .mechanism = NEEDS_MECHANISM,
    .flags = flags,
    .other_options = "first_stage prune least_rate end_time reactor_steps rtol atol phase",
    .run = run_skeletal};
