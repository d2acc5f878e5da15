/* Threads that stand in for MPI ranks, for tests and benchmarks that need no MPI. */
#ifndef TESTS_SUPPORT_RANKS_H
#define TESTS_SUPPORT_RANKS_H

#include "pcrem/pcrem.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum { MOST_TEST_RANKS = 64 };

typedef struct test_rank test_rank;
typedef pcrem_status (*test_rank_fn)(test_rank *self);

struct test_rank {
    /* For the caller to set, and to release. */
    pcrem_dataset *data;
    pcrem_options *options;
    void *result;
    /* What came of the run. */
    int64_t n_messages, n_values;
    double cpu_seconds;
    char message[1024];
    pcrem_status status;

    pcrem_operation operation; /* of the all-reduce that it is in */
    int64_t count;             /* negative once it has finished */
    const double *values;
    int64_t rank, size;
    test_rank_fn work;
    pthread_barrier_t *barrier;
};

static inline double thread_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

/* Meet the others, and stop the program where MPI would hang or corrupt memory. */
static inline void meet(test_rank *self, pcrem_operation operation, int64_t count) {
    self->operation = operation;
    self->count = count;
    pthread_barrier_wait(self->barrier);
    const test_rank *leader = self - self->rank;
    if (leader->operation != operation || leader->count != count) {
        fprintf(stderr, "rank %d is out of step with rank 0\n", (int)self->rank);
        abort();
    }
}

/* Each rank starts with its own values, so their sums differ by rounding, as MPI allows. */
static inline int test_allreduce(void *user, pcrem_operation operation, int64_t count,
                                 double *values) {
    test_rank *self = user;
    const double began = thread_seconds();
    /* Not by malloc(), which a test may make fail. */
    double *own = reallocarray(nullptr, (size_t)count, sizeof *own);
    if (!own)
        abort();
    self->values = memcpy(own, values, (size_t)count * sizeof *own);
    meet(self, operation, count);
    for (int64_t step = 1; step < self->size; step++) {
        const double *other = (self - self->rank)[(self->rank + step) % self->size].values;
        for (int64_t i = 0; i < count; i++)
            values[i] = operation == PCREM_OPERATION_SUM       ? values[i] + other[i]
                        : operation == PCREM_OPERATION_MINIMUM ? fmin(values[i], other[i])
                                                               : fmax(values[i], other[i]);
    }
    pthread_barrier_wait(self->barrier);
    free(own);
    self->n_messages++;
    self->n_values += count;
    self->cpu_seconds -= thread_seconds() - began;
    return 0;
}

static inline void *run_rank(void *user) {
    test_rank *self = user;
    self->status = self->work(self);
    self->cpu_seconds += thread_seconds();
    snprintf(self->message, sizeof self->message, "%s", pcrem_last_error());
    meet(self, PCREM_OPERATION_SUM, -1);
    return nullptr;
}

/* Do the work on every rank, with its options made collective. */
static inline void run_ranks(test_rank *ranks, int64_t size, test_rank_fn work) {
    pthread_t threads[MOST_TEST_RANKS];
    pthread_barrier_t barrier;
    pthread_barrier_init(&barrier, nullptr, (unsigned)size);
    for (int64_t r = 0; r < size; r++) {
        test_rank *one = &ranks[r];
        *one = (test_rank){one->data,    one->options, one->result,        .rank = r,
                           .size = size, .work = work, .barrier = &barrier};
        if (pcrem_options_set_collective(one->options, r, size, test_allreduce, one) != PCREM_OK ||
            pthread_create(&threads[r], nullptr, run_rank, one) != 0)
            abort();
    }
    for (int64_t r = 0; r < size; r++) {
        pthread_join(threads[r], nullptr);
        ranks[r].barrier = nullptr;
    }
    pthread_barrier_destroy(&barrier);
}

#endif
