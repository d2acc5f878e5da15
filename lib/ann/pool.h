/* A sample of rows, held in memory for training. Its size does not grow with the data's: rare rows
 * are all kept, and each common one stands for many. */
#ifndef PCR_ANN_POOL_H
#define PCR_ANN_POOL_H

#include "ann/survey.h"
#include "core/buffer.h"

typedef struct {
    float multiplicity; /* how many of the data's rows this one stands for */
    float remoteness;
    float activity; /* the mean size of its rates, in their units */
    float values[]; /* inputs, then encoded targets */
} pcr_pool_row;

typedef struct {
    int64_t n_rows, row_size;
    int64_t n_stretched; /* made-up rows that follow the others; see stretch.h */
    pcrem_buffer *rows;  /* release it when done, even if drawing failed */
} pcr_pool;

static inline const pcr_pool_row *pcr_pool_at(const pcr_pool *pool, int64_t row) {
    return (const pcr_pool_row *)(pool->rows->data + row * pool->row_size);
}

/* A compressed target is encoded as asinh(value / unit), and any other as (value - middle) /
 * half_range, which is its [-1, 1] scale. */
typedef struct {
    double middle, half_range;
} pcr_encoding;

pcr_encoding pcr_encoding_of(const pcr_target *target);
float pcr_encode(const pcr_target *target, double value);
double pcr_decode(const pcr_target *target, float encoded);

/* Draw about `size` of the surveyed rows, or all if there are no more. Each of the job's ranks
 * draws from its own rows what one alone would, and gets the whole pool. */
pcrem_status pcr_pool_draw(const pcr_job *job, const pcrem_ensemble *ensemble,
                           const pcrem_dataset *rows, const pcr_survey *survey, int64_t size,
                           uint64_t key, pcr_arena *scratch, pcr_pool *pool);

#endif
