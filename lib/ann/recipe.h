/* Every number that steers training, from the recipe and the options that override it. */
#ifndef PCR_ANN_RECIPE_H
#define PCR_ANN_RECIPE_H

#include "ann/net.h"
#include "ann/optimizer.h"
#include "core/options.h"

/* Smooth targets, such as the state, and rates, such as sources, want different treatment. */
typedef enum { PCR_SMOOTH, PCR_RATES, PCR_N_STYLES } pcr_style_kind;

typedef struct {
    int64_t n_hidden, widths[PCR_MAX_LAYERS];
    pcr_activation activations[PCR_MAX_LAYERS];
    int64_t n_steps;      /* spread evenly over the recipe's, which are no fewer */
    bool learns_residual; /* of a linear fit */
    pcr_loss loss;
    /* Milder than the loss, or a few rows at ignition would choose the weights to keep. */
    pcr_loss validation_loss;
    pcr_descent descent;
    /* Rows are drawn by remoteness to this power, but for shares drawn by activity and by error. */
    double remoteness_power, activity_share, error_share;
} pcr_style;

typedef struct {
    bool is_paper;
    int64_t outputs, batch, patience;
    /* After each round comes a validation, and the next round's rows are drawn. */
    int64_t n_steps, steps_per_round;
    int64_t pool_size, validation_rows;
    pcr_style styles[PCR_N_STYLES];
} pcr_recipe;

pcrem_status pcr_recipe_read(const pcrem_options *options, int64_t n_training_rows,
                             pcr_arena *scratch, pcr_recipe *recipe);

/* How many steps a style has taken when the recipe has taken `step`. */
static inline int64_t pcr_style_steps(const pcr_recipe *recipe, const pcr_style *style,
                                      int64_t step) {
    return step * style->n_steps / recipe->n_steps;
}

/* The learning rate of a style's step, from 0, as a share of the peak. */
double pcr_recipe_schedule(const pcr_recipe *recipe, const pcr_style *style, int64_t step);

#endif
