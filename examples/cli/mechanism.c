/* pcrem mechanism */
#include "tool.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_NAME = 255 };
enum { SPECIES, THERMO_OUT, TRANSPORT_OUT };

static const own_flag own_flags[] = {
    [SPECIES] = {"species", "a,b", "Keep only these species, and the reactions among them.", false},
    [THERMO_OUT] = {"thermo-out", "FILE", "Put Chemkin's thermodynamic data in a file apart.",
                    false},
    [TRANSPORT_OUT] = {"transport-out", "FILE", "Put Chemkin's transport data in a file apart.",
                       false},
    {}};

/* The length of the first name in a list. A comma inside a species' name does not end it. */
static size_t first_name_length(const pcrem_mechanism *mechanism, char *list) {
    size_t longest = strcspn(list, ", ");
    for (size_t end = longest; list[end] == ',' && end < LONGEST_NAME;) {
        end += 1 + strcspn(list + end + 1, ", ");
        const char after = list[end];
        list[end] = '\0';
        if (pcrem_mechanism_find_species(mechanism, list) >= 0)
            longest = end;
        list[end] = after;
    }
    return longest;
}

static int keep_listed(invocation *call, char *list, const char **names) {
    int64_t count = 0;
    while (*(list += strspn(list, ", "))) {
        names[count++] = list;
        list += first_name_length(call->mechanism, list);
        if (*list)
            *list++ = '\0';
    }
    pcrem_mechanism *restricted;
    TRY(check(pcrem_mechanism_restrict(call->mechanism, count, names, &restricted)));
    pcrem_mechanism_destroy(&call->mechanism);
    call->mechanism = restricted;
    return STATUS_OK;
}

static int keep_species(invocation *call) {
    const char **names = calloc(strlen(call->own[SPECIES]), sizeof *names);
    const int status =
        names ? keep_listed(call, call->own[SPECIES], names) : fail(STATUS_FAILED, "out of memory");
    free(names);
    return status;
}

static int run_mechanism(invocation *call) {
    TRY(check_out_file(call));
    for (int flag = THERMO_OUT; flag <= TRANSPORT_OUT; flag++)
        if (call->own[flag])
            TRY(check_writable(call, call->own[flag]));
    TRY(load_mechanism(call));
    if (call->own[SPECIES])
        TRY(keep_species(call));
    /* Until now these options named inputs. */
    TRY(check(pcrem_options_set(call->options, "thermo", call->own[THERMO_OUT])));
    TRY(check(pcrem_options_set(call->options, "transport", call->own[TRANSPORT_OUT])));
    TRY(check(pcrem_mechanism_save(call->mechanism, call->out, call->options)));
    printf("%s: %" PRId64 " species and %" PRId64 " reactions\n", call->out,
           pcrem_mechanism_species_count(call->mechanism),
           pcrem_mechanism_reaction_count(call->mechanism));
    return STATUS_OK;
}

const command mechanism_command = {
    .name = "mechanism",
    .usage = "FILE --out FILE",
    .summary = "Write a mechanism, or part of it, as YAML (.yaml) or else in Chemkin's format.",
    .n_arguments = 1,
    .needs_out = true,
    .mechanism = ARGUMENT_IS_MECHANISM,
    .own_flags = own_flags,
    .run = run_mechanism};
