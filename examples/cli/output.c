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

static int refuse(const char *target, int error) {
    return fail(STATUS_FAILED, "cannot write to %s: %s", target, strerror(error));
}

/* Permissions do not tell the whole story, so make a file and remove it. */
static int probe(const char *target, const char *directory) {
    char path[PATH_MAX];
    if (snprintf(path, sizeof path, "%s/.pcrem-XXXXXX", directory) >= PATH_MAX)
        return refuse(target, ENAMETOOLONG);
    const int file = mkstemp(path);
    if (file < 0)
        return refuse(target, errno);
    const int error = write(file, "", 1) == 1 ? 0 : errno;
    close(file);
    unlink(path);
    return error ? refuse(target, error) : STATUS_OK;
}

int check_out_directory(const invocation *call) {
    char path[PATH_MAX], *nearest = path;
    if (snprintf(path, sizeof path, "%s", call->out) >= PATH_MAX)
        return refuse(call->out, ENAMETOOLONG);
    struct stat found;
    while (lstat(nearest, &found) != 0 && errno == ENOENT && strcmp(nearest, ".") != 0)
        nearest = dirname(nearest);
    return probe(call->out, nearest);
}

static bool is_file(const char *path, const struct stat *file) {
    struct stat found;
    return path && stat(path, &found) == 0 && found.st_dev == file->st_dev &&
           found.st_ino == file->st_ino;
}

static bool is_input(const invocation *call, const struct stat *file) {
    for (int i = 0; i < call->n_arguments; i++)
        if (is_file(call->arguments[i], file))
            return true;
    for (int i = 0; i < MOST_FLAGS; i++)
        if (is_file(call->files[i], file))
            return true;
    for (int i = 0; i < MOST_OWN_FLAGS; i++)
        if (is_file(call->own[i], file) && call->command->own_flags[i].is_input)
            return true;
    return is_file(call->mechanism_path, file);
}

int check_not_an_input(const invocation *call, const char *path) {
    struct stat existing;
    if (stat(path, &existing) == 0 && is_input(call, &existing))
        return fail(STATUS_WRONG_CALL, "writing %s would overwrite an input", path);
    return STATUS_OK;
}

int check_writable(const invocation *call, const char *path) {
    struct stat existing;
    if (stat(path, &existing) == 0 && S_ISDIR(existing.st_mode))
        return refuse(path, EISDIR);
    TRY(check_not_an_input(call, path));
    char copy[PATH_MAX];
    if (snprintf(copy, sizeof copy, "%s", path) >= PATH_MAX)
        return refuse(path, ENAMETOOLONG);
    return probe(path, dirname(copy));
}

int check_out_file(const invocation *call) { return check_writable(call, call->out); }
