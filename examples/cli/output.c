/* Checking --out before any work is spent on it. */
#include "tool.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static int refuse(const invocation *call, int error) {
    return fail(STATUS_FAILED, "cannot write to %s: %s", call->out, strerror(error));
}

/* Permissions do not tell the whole story, so make a file and remove it. */
static int probe(const invocation *call, const char *directory) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/.pcrem-XXXXXX", directory) >= PATH_MAX)
        return refuse(call, ENAMETOOLONG);
    const int file = mkstemp(path);
    if (file < 0)
        return refuse(call, errno);
    const int error = write(file, "", 1) == 1 ? 0 : errno;
    close(file);
    unlink(path);
    return error ? refuse(call, error) : STATUS_OK;
}

int check_out_directory(const invocation *call) {
    char path[PATH_MAX], *nearest = path;
    if (snprintf(path, sizeof path, "%s", call->out) >= PATH_MAX)
        return refuse(call, ENAMETOOLONG);
    struct stat found;
    while (lstat(nearest, &found) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    return probe(call, nearest);
}

int check_out_file(const invocation *call) {
    struct stat out, input;
    if (stat(call->out, &out) == 0) {
        if (S_ISDIR(out.st_mode))
            return refuse(call, EISDIR);
        for (int i = 0; i < call->n_arguments; i++)
            if (stat(call->arguments[i], &input) == 0 && input.st_dev == out.st_dev &&
                input.st_ino == out.st_ino)
                return fail(STATUS_WRONG_CALL, "--out would overwrite the input %s",
                            call->arguments[i]);
    }
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s", call->out) >= PATH_MAX)
        return refuse(call, ENAMETOOLONG);
    return probe(call, dirname(path));
}
