/* From the command line to an invocation. */
#include "tool.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const option_flag *flag_at(const command *chosen, int index) {
    static const option_flag for_data[] = {{"rename", "old=new", true, nullptr},
                                           {"times", "FIRST:LAST[:N]", false, nullptr},
                                           {"ignore", "a,b", true, nullptr},
                                           {"pressure", "PA", false, nullptr},
                                           {"fractions", "mass|mole", false, nullptr},
                                           {"names", "FILE|a,b", false, nullptr},
                                           {"sources", "FILE", false, nullptr},
                                           {"memory", "MB", false, nullptr},
                                           {}};
    static const option_flag for_mechanisms[] = {{"thermo", "FILE", false, nullptr},
                                                 {"transport", "FILE", false, nullptr},
                                                 {"phase", "NAME", false, nullptr},
                                                 {}};
    static const option_flag for_all[] = {
        {"threads", "N", false, nullptr}, {"seed", "N", false, nullptr}, {}};
    enum { N_GROUPS = 4 };
    const option_flag *const groups[N_GROUPS] = {
        chosen->flags, chosen->reads_data ? for_data : nullptr,
        chosen->mechanism != NO_MECHANISM ? for_mechanisms : nullptr, for_all};
    for (int i = 0; i < N_GROUPS; i++)
        for (const option_flag *flag = groups[i]; flag && flag->name; flag++)
            if (index-- == 0)
                return flag;
    return nullptr;
}

typedef struct {
    invocation *call;
    char **next;
    char *values[MOST_FLAGS]; /* of each flag so far, with repeats joined */
} parser;

static int find_flag(const parser *self, const char *name) {
    const option_flag *flag;
    for (int i = 0; (flag = flag_at(self->call->command, i)); i++)
        if (strcmp(flag->name, name) == 0)
            return i;
    return -1;
}

static bool was_given(const parser *self, const char *name) {
    const int flag = find_flag(self, name);
    return flag >= 0 && self->values[flag];
}

/* Keep those of the options' files that the tool itself must know of. */
static void note_path(invocation *call, const char *flag, const char *value) {
    if (strcmp(flag, "thermo") == 0)
        call->thermo_path = value;
    else if (strcmp(flag, "transport") == 0)
        call->transport_path = value;
    else if (strcmp(flag, "checkpoint") == 0)
        call->checkpoint = value;
}

/* Replace a flag's value by a copy, or add to its list. */
static int keep_value(char **kept, const char *value, bool is_list) {
    const char *earlier = is_list ? *kept : nullptr;
    char *joined;
    if (asprintf(&joined, "%s%s%s", earlier ? earlier : "", earlier ? "," : "", value) < 0)
        return fail(STATUS_FAILED, "out of memory");
    free(*kept);
    *kept = joined;
    return STATUS_OK;
}

static int set_flag(parser *self, int index, const char *value) {
    const option_flag *flag = flag_at(self->call->command, index);
    TRY(keep_value(&self->values[index], value, flag->is_list));
    note_path(self->call, flag->name, value);
    if (strstr(flag->placeholder, "FILE"))
        self->call->files[index] = value;
    return check(pcrem_options_set(self->call->options, flag_option(flag), self->values[index]));
}

static int find_own_flag(const command *chosen, const char *name) {
    for (int i = 0; chosen->own_flags && chosen->own_flags[i].name; i++)
        if (strcmp(chosen->own_flags[i].name, name) == 0)
            return i;
    return -1;
}

/* Where the value of a flag that the tool reads for any command goes, or null. */
static const char **find_slot(invocation *call, const char *name) {
    if (call->command->needs_out && strcmp(name, "out") == 0)
        return &call->out;
    if (has_mechanism_flag(call->command) && strcmp(name, "mechanism") == 0)
        return &call->mechanism_path;
    return nullptr;
}

static int set_option(parser *self, char *setting) {
    const char *key = strsep(&setting, "=");
    if (!setting)
        return fail(STATUS_WRONG_CALL, "--set takes key=value, not '%s'", key);
    const option_flag *flag;
    for (int i = 0; (flag = flag_at(self->call->command, i)); i++)
        if (strcmp(flag_option(flag), key) == 0)
            return set_flag(self, i, setting);
    return check(pcrem_options_set(self->call->options, key, setting));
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
    const int flag = find_flag(self, name), own = find_own_flag(call->command, name);
    const char **slot = find_slot(call, name);
    if (!slot && flag < 0 && own < 0 && strcmp(name, "set") != 0)
        return fail(STATUS_WRONG_CALL, "%s has no flag --%s; see pcrem %s --help",
                    call->command->name, name, call->command->name);

    if (!value && *self->next && strncmp(*self->next, "--", 2) != 0)
        value = *self->next++;
    if (!value || !*value)
        return fail(STATUS_WRONG_CALL, "--%s needs a value", name);
    if (own >= 0)
        return keep_value(&call->own[own], value,
                          strchr(call->command->own_flags[own].placeholder, ','));
    if (!slot)
        return flag >= 0 ? set_flag(self, flag, value) : set_option(self, value);
    *slot = value;
    return STATUS_OK;
}

static int refuse_usage(const command *chosen, const char *problem, const char *argument) {
    return fail(STATUS_WRONG_CALL, "%s%s; usage: pcrem %s %s", problem, argument, chosen->name,
                chosen->usage);
}

static bool needs_mechanism_flag(const parser *self) {
    const command *chosen = self->call->command;
    if (chosen->mechanism != TAKES_MECHANISM)
        return chosen->mechanism == NEEDS_MECHANISM;
    /* A topology may be a mechanism too. */
    const bool needs_thermo = self->call->thermo_path && !was_given(self, "topology");
    return needs_thermo || self->call->transport_path || was_given(self, "add");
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
        else if (is_flag ||
                 (call->n_arguments == call->command->n_arguments && !call->command->reads_data))
            return refuse_usage(call->command, "unexpected argument ", argument);
        else
            call->arguments[call->n_arguments++] = argument;
    }
    if (call->n_arguments < call->command->n_arguments)
        return refuse_usage(call->command, "an argument is missing", "");
    if (call->command->needs_out && !call->out)
        return refuse_usage(call->command, "--out is missing", "");
    if (!call->mechanism_path && needs_mechanism_flag(self))
        return refuse_usage(call->command, "--mechanism is missing", "");
    if (was_given(self, "pcs") && was_given(self, "variance"))
        return fail(STATUS_WRONG_CALL, "give --pcs or --variance, not both");
    return STATUS_OK;
}

int read_arguments(invocation *call, char **arguments) {
    /* Those that are not flags are gathered at the front, in places that have been read. */
    call->arguments = (const char **)arguments;
    parser self = {.call = call, .next = arguments};
    const int status = read_all(&self);
    for (int i = 0; i < MOST_FLAGS; i++)
        free(self.values[i]);
    return status;
}
