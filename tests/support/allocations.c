#include "allocations.h"

#include "check.h"

#include <ftw.h>
#include <stdatomic.h>

thread_local test_allocator test_allocations = {.request_to_fail = -1};
static atomic_llong n_live;

static bool grant(size_t size) {
    if (size > test_allocations.largest)
        test_allocations.largest = size;
    return test_allocations.n_requests++ != test_allocations.request_to_fail;
}

static void *counted(void *block) {
    n_live += block != nullptr;
    return block;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp): the linker's names */
void *__real_malloc(size_t size), *__wrap_malloc(size_t size);
void *__real_calloc(size_t count, size_t size), *__wrap_calloc(size_t count, size_t size);
void *__real_realloc(void *block, size_t size), *__wrap_realloc(void *block, size_t size);
char *__real_strdup(const char *text), *__wrap_strdup(const char *text);
void __real_free(void *block), __wrap_free(void *block);

void *__wrap_malloc(size_t size) { return grant(size) ? counted(__real_malloc(size)) : nullptr; }

void *__wrap_calloc(size_t count, size_t size) {
    return grant(count * size) ? counted(__real_calloc(count, size)) : nullptr;
}

void *__wrap_realloc(void *block, size_t size) {
    if (!block)
        return __wrap_malloc(size);
    return grant(size) ? __real_realloc(block, size) : nullptr;
}

char *__wrap_strdup(const char *text) {
    return grant(strlen(text)) ? counted(__real_strdup(text)) : nullptr;
}

void __wrap_free(void *block) {
    n_live -= block != nullptr;
    __real_free(block);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp) */

int64_t test_count_live_blocks(void) { return n_live; }

static int64_t n_entries;

static int count_entry(const char *, const struct stat *, int) {
    n_entries++;
    return 0;
}

static int64_t count_tree(void) {
    n_entries = 0;
    assert_int_equal(ftw(".", count_entry, 8), 0);
    return n_entries;
}

int64_t test_allocation_stride(int64_t usual) {
    const char *stride = getenv("PCREM_ALLOCATION_STRIDE");
    return stride ? strtol(stride, nullptr, 10) : usual;
}

test_trial test_begin_trial(const char *call, int64_t stride) {
    const test_trial trial = {call, 0, test_allocation_stride(stride), n_live, count_tree()};
    test_allocations = (test_allocator){};
    return trial;
}

bool test_check_attempt(test_trial *trial, pcrem_status status) {
    const char *call = trial->call;
    const int request = (int)trial->request;
    test_allocations.request_to_fail = -1;
    if (test_allocations.n_requests <= request) {
        check_that(status == PCREM_OK, "%s: %s", call, pcrem_last_error());
        check_that(request > 0, "%s allocates nothing", call);
        return false;
    }
    check_that(status == PCREM_ERR_MEMORY && strstr(pcrem_last_error(), "memory"),
               "allocation %d of %s: status %d, '%s'", request, call, status, pcrem_last_error());
    check_that(n_live == trial->n_blocks, "allocation %d of %s: %d blocks leak", request, call,
               (int)(n_live - trial->n_blocks));
    check_that(count_tree() == trial->n_files, "allocation %d of %s leaves a file", request, call);
    trial->request += trial->stride;
    test_allocations = (test_allocator){.request_to_fail = trial->request};
    return true;
}
