#include "ann/draw.h"

#include "core/numbers.h"
#include "core/random.h"

/* A few rows at ignition are thousands of times as active as a flame. */
constexpr double most_activity = 30;

static double activity_weight(const pcr_pool_row *row) {
    return row->multiplicity * pcr_lesser(row->activity, most_activity);
}

void pcr_draw_weights(const pcr_style *style, const pcr_pool *pool, double *weights) {
    double remoteness = 0, activity = 0;
    for (int64_t r = 0; r < pool->n_rows; r++) {
        const pcr_pool_row *row = pcr_pool_at(pool, r);
        weights[r] = row->multiplicity * powf(row->remoteness, (float)style->remoteness_power);
        remoteness += weights[r];
        activity += activity_weight(row);
    }
    const double share = activity > 0 ? style->activity_share : 0;
    const double per_activity = activity > 0 ? share / activity : 0;
    for (int64_t r = 0; r < pool->n_rows; r++)
        weights[r] = (1 - share) / remoteness * weights[r] +
                     per_activity * activity_weight(pcr_pool_at(pool, r));
}

void pcr_draw_weights_by_error(const pcr_pool *pool, const double *base, double share,
                               double *errors) {
    double total = 0;
    for (int64_t r = 0; r < pool->n_rows; r++)
        total += errors[r] = errors[r] * pcr_pool_at(pool, r)->multiplicity;
    const bool usable = total > 0 && pcr_is_finite(total);
    for (int64_t r = 0; r < pool->n_rows; r++)
        errors[r] = usable ? (1 - share) * base[r] + share / total * errors[r] : base[r];
}

void pcr_draw_rows(int64_t n_rows, const double *weights, uint64_t key, int64_t count,
                   int32_t *rows) {
    /* Systematic resampling, into an inside-out Fisher-Yates shuffle. */
    const double offset = pcr_random_unit(key, 0);
    double covered = weights[0] * (double)count;
    for (int64_t i = 0, row = 0; i < count; i++) {
        while (covered <= (double)i + offset && row + 1 < n_rows)
            covered += weights[++row] * (double)count;
        const int64_t other = (int64_t)(pcr_random_unit(key, i + 1) * (double)(i + 1));
        rows[i] = rows[other];
        rows[other] = (int32_t)row;
    }
}
