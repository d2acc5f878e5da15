/* pcrem select */
#include "tool.h"

static int run_select(invocation *call) {
    return fail(STATUS_FAILED, "%s is not written yet", call->command->name);
}

const command select_command = {.name = "select", .usage = "", .summary = "", .run = run_select};
