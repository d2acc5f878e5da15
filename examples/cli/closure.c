/* pcrem closure */
#include "tool.h"

static int run_closure(invocation *call) {
    return fail(STATUS_FAILED, "%s is not written yet", call->command->name);
}

const command closure_command = {.name = "closure", .usage = "", .summary = "", .run = run_closure};
