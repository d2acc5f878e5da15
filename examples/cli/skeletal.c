/* pcrem skeletal */
#include "tool.h"

static int run_skeletal(invocation *call) {
    return fail(STATUS_FAILED, "%s is not written yet", call->command->name);
}

const command skeletal_command = {
    .name = "skeletal", .usage = "", .summary = "", .run = run_skeletal};
