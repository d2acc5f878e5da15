/* From the command line to an invocation. */
#include "tool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option_flag option_flags[] = {{"variables", "a,b|mm17", true, true},
                                    {"pcs", "N", false, true},
                                    {"variance", "F", false, true},
                                    {"recipe", "default|paper", false, true},
                                    {"keep", "16,15,13", true, true},
                                    {"drop", "a,b", true, true},
                                    {"protect", "a,b", true, true},
                                    {"extra", "a,b", true, true},
                                    {"split", "random|time|order", false, true},
                                    {"topology", "FILE|mm17", false, true},
                                    {"rename", "old=new", true, false},
                                    {"threads", "N", false, false},
                                    {"seed", "N", false, false},
                                    {0}};
enum { N_FLAGS = sizeof option_flags / sizeof *option_flags - 1 };

typedef struct {
    invocation *call;
    char **next;
    int n_paths;
    char *values[N_FLAGS]; /* of each flag so far, with repeats joined */
} parser;

static int find_flag(const char *key) {
    for (int i = 0; i < N_FLAGS; i++)
        if (strcmp(option_flags[i].key, key) == 0)
            return i;
    return -1;
}

static int set_flag(parser *self, int flag, const char *value) {
    const char *earlier = option_flags[flag].is_list ? self->values[flag] : NULL;
    char *joined;
    if (asprintf(&joined, "%s%s%s", earlier ? earlier : "", earlier ? "," : "", value) < 0)
        return fail(STATUS_FAILED, "out of memory");
    free(self->values[flag]);
    self->values[flag] = joined;
    return check(pcrem_options_set(self->call->options, option_flags[flag].key, joined));
}

static int set_option(parser *self, char *setting) {
    const char *key = strsep(&setting, "=");
    if (!setting)
        return fail(STATUS_WRONG_CALL, "--set takes key=value, not '%s'", key);
    const int flag = find_flag(key);
    return flag >= 0 ? set_flag(self, flag, setting)
                     : check(pcrem_options_set(self->call->options, key, setting));
}

/* `text` is what follows the two dashes. */
static int read_flag(parser *self, char *text) {
    invocation *call = self->call;
    char *value = text;
    const char *name = strsep(&value, "=");
    if (strcmp(name, "quiet") == 0) {
        call->quiet = true;
        return value ? fail(STATUS_WRONG_CALL, "--quiet takes no value") : STATUS_OK;
    }
    const int flag = find_flag(name);
    const bool is_out = call->command->needs_out && strcmp(name, "out") == 0;
    const bool is_option =
        flag >= 0 && (!option_flags[flag].for_reduce || call->command->takes_reduce_flags);
    if (!is_out && !is_option && strcmp(name, "set") != 0)
        return fail(STATUS_WRONG_CALL, "%s has no flag --%s; see pcrem %s --help",
                    call->command->name, name, call->command->name);

    if (!value && *self->next && strncmp(*self->next, "--", 2) != 0)
        value = *self->next++;
    if (!value || !*value)
        return fail(STATUS_WRONG_CALL, "--%s needs a value", name);
    if (!is_out)
        return is_option ? set_flag(self, flag, value) : set_option(self, value);
    call->out = value;
    return STATUS_OK;
}

static int refuse_usage(const command *chosen, const char *problem, const char *argument) {
    return fail(STATUS_WRONG_CALL, "%s%s; usage: pcrem %s %s", problem, argument, chosen->name,
                chosen->usage);
}

static int read_all(parser *self) {
    invocation *call = self->call;
    for (bool flags_ended = false; *self->next;) {
        char *argument = *self->next++;
        const bool is_flag = !flags_ended && argument[0] == '-';
        if (is_flag && (strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0)) {
            call->wants_help = true;
            return STATUS_OK;
        }
        if (is_flag && strcmp(argument, "--") == 0)
            flags_ended = true;
        else if (is_flag && argument[1] == '-')
            TRY(read_flag(self, argument + 2));
        else if (is_flag || self->n_paths == call->command->n_paths)
            return refuse_usage(call->command, "unexpected argument ", argument);
        else
            call->paths[self->n_paths++] = argument;
    }
    if (self->n_paths < call->command->n_paths)
        return refuse_usage(call->command, "a file is missing", "");
    if (call->command->needs_out && !call->out)
        return refuse_usage(call->command, "--out is missing", "");
    if (self->values[find_flag("pcs")] && self->values[find_flag("variance")])
        return fail(STATUS_WRONG_CALL, "give --pcs or --variance, not both");
    return STATUS_OK;
}

int read_arguments(invocation *call, char **arguments) {
    parser self = {.call = call, .next = arguments};
    const int status = read_all(&self);
    for (int i = 0; i < N_FLAGS; i++)
        free(self.values[i]);
    return status;
}
