/* Comparing whole reductions, and stopping them. */
#ifndef TESTS_REDUCTION_OUTCOME_H
#define TESTS_REDUCTION_OUTCOME_H

#include "../support/check.h"
#include "../support/fit.h"
#include "io/table_csv.h"
#include "reduction/reduction.h"

static inline void assert_same_bytes(pcrem_buffer *a, pcrem_buffer *b) {
    assert_int_equal(a->size, b->size);
    assert_true(memcmp(a->data, b->data, (size_t)a->size) == 0);
    pcr_release(a);
    pcr_release(b);
}

static inline void assert_same_table(const pcrem_table *a, const pcrem_table *b) {
    pcrem_buffer *first = nullptr, *second = nullptr;
    assert_ok(pcr_table_to_csv(a, &first));
    assert_ok(pcr_table_to_csv(b, &second));
    assert_same_bytes(first, second);
}

/* Every model, and every table but the timings, bit for bit. */
static inline void assert_same_reduction(const pcrem_reduction *a, const pcrem_reduction *b) {
    assert_true(test_same_ensemble(a->ensemble, b->ensemble));
    assert_int_equal(a->proposals.count, b->proposals.count);
    for (int64_t i = 0; i < a->proposals.count; i++)
        assert_true(
            test_same_ensemble(a->proposals.items[i].ensemble, b->proposals.items[i].ensemble));
    for (int i = 0; i < PCR_N_RESULTS; i++)
        if (i != PCR_RESULT_TIMINGS)
            assert_same_table(a->tables[i], b->tables[i]);
}

/* Counts the reports of progress, and cancels from a number of them on, unless that is 0. */
typedef struct {
    int64_t n_reports, cancel_from;
} interrupter;

static inline int interrupt(void *user, const char *, double) {
    interrupter *self = user;
    return ++self->n_reports >= self->cancel_from && self->cancel_from > 0;
}

#endif
