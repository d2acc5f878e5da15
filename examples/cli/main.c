#include "tool.h"

#include <errno.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Null unless the BLAS that was loaded is OpenBLAS. */
extern void openblas_set_num_threads(int count) __attribute__((weak));

const command *const commands[] = {
    &reduce_command,    &predict_command,  &info_command,   &convert_command,
    &mechanism_command, &simulate_command, &select_command, &skeletal_command,
    &hybrid_command,    &closure_command,  nullptr};

int fail(int status, const char *format, ...) {
    progress_end();
    va_list arguments;
    va_start(arguments, format);
    fputs("pcrem: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return status;
}

int check(pcrem_status status) {
    if (status == PCREM_OK)
        return STATUS_OK;
    return fail(status == PCREM_ERR_ARGUMENT ? STATUS_WRONG_CALL : STATUS_FAILED, "%s",
                pcrem_last_error());
}

static int dispatch(invocation *call, char **arguments) {
    const char *name = arguments[0];
    if (!name)
        return fail(STATUS_WRONG_CALL, "no command given; see pcrem --help");
    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_overview();
        return STATUS_OK;
    }
    if (strcmp(name, "--version") == 0) {
        printf("pcrem %s (%s kernels)\n", pcrem_version(), pcrem_simd());
        return STATUS_OK;
    }
    const command *const *entry = commands;
    while (*entry && strcmp((*entry)->name, name) != 0)
        entry++;
    const command *chosen = *entry;
    if (!chosen)
        return fail(STATUS_WRONG_CALL, "there is no command '%s'; see pcrem --help", name);

    call->command = chosen;
    TRY(check(pcrem_options_create(&call->options)));
    TRY(check(pcrem_options_set(call->options, "threads", "0")));
    TRY(read_arguments(call, arguments + 1));
    return call->wants_help ? print_help(chosen) : chosen->run(call);
}

int main(int argc, char **argv) {
    /* The library's own threads already fill the cores. */
    if (openblas_set_num_threads)
        openblas_set_num_threads(1);
    /* A closed pipe or a limit on file size is then a failed write, with a message. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    invocation call = {};
    const int status = dispatch(&call, argv + (argc > 0));
    for (int i = 0; i < MOST_OWN_FLAGS; i++)
        free(call.own[i]);
    pcrem_model_destroy(&call.model);
    pcrem_mechanism_destroy(&call.mechanism);
    pcrem_dataset_destroy(&call.dataset);
    pcrem_options_destroy(&call.options);
    if (fflush(stdout) != 0 || ferror(stdout))
        return fail(STATUS_FAILED, "cannot write to standard output: %s", strerror(errno));
    return status;
}
