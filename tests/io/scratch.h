/* An empty working directory for each test that makes files. */
#ifndef TESTS_IO_SCRATCH_H
#define TESTS_IO_SCRATCH_H

#include "../support/check.h"
#include "io/file.h"

#include <dirent.h>
#include <signal.h>
#include <sys/resource.h>
#include <unistd.h>

static inline int64_t visit_files(int (*visit)(const char *name)) {
    DIR *directory = opendir(".");
    check_that(directory, "cannot list the directory");
    int64_t count = 0;
    for (const struct dirent *entry; (entry = readdir(directory));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            count++;
            if (visit)
                visit(entry->d_name);
        }
    closedir(directory);
    return count;
}

static inline int64_t count_files(void) { return visit_files(nullptr); }

/* Files that grow past this size fail as on a full disk. */
static inline void limit_file_size(rlim_t size) {
    struct rlimit limit;
    assert_int_equal(getrlimit(RLIMIT_FSIZE, &limit), 0);
    limit.rlim_cur = size < limit.rlim_max ? size : limit.rlim_max;
    signal(SIGXFSZ, SIG_IGN);
    assert_int_equal(setrlimit(RLIMIT_FSIZE, &limit), 0);
}

static inline int enter_scratch(void **name) {
    char made[] = "scratch-XXXXXX";
    *name = mkdtemp(made) && chdir(made) == 0 ? strdup(made) : nullptr;
    return !*name;
}

static inline int leave_scratch(void **name) {
    if (!*name) /* the directory is then not a scratch one */
        return 1;
    visit_files(remove);
    const int failed = chdir("..") || rmdir(*name);
    free(*name);
    return failed;
}

#define scratch_test(test) cmocka_unit_test_setup_teardown(test, enter_scratch, leave_scratch)

static inline void write_bytes(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    check_that(file, "cannot write %s", path);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

static inline void write_text(const char *path, const char *text) {
    write_bytes(path, text, strlen(text));
}

static inline void assert_file_holds(const char *path, const char *text) {
    pcrem_buffer *contents = nullptr;
    assert_ok(pcr_file_load(path, 1 << 20, &contents));
    assert_string_equal(contents->data, text);
    pcr_release(contents);
}

#endif
