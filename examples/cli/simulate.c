/* pcrem simulate */
#include "tool.h"

static int run_simulate(invocation *call) {
    return fail(STATUS_FAILED, "%s is not written yet", call->command->name);
}

const command simulate_command = {
    .name = "simulate", .usage = "", .summary = "", .run = run_simulate};
