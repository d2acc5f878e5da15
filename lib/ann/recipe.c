#include "ann/recipe.h"

#include "core/numbers.h"

#include <math.h>

enum { PAPER_BATCH = 151 * 151, PAPER_EPOCHS = 30, PAPER_EPOCHS_PER_HALVING = 10 };
/* An epoch's rows are held in memory. The paper's own are 4.56 million. */
enum { MOST_ROWS_PER_EPOCH = 5000000 };
enum { DEFAULT_ROUNDS = 20, MOST_ROWS_PER_ROUND = 1 << 20, MOST_VALIDATION_ROWS = 32768 };

/* Section 3.3 of the PCREM paper. A round is an epoch, whose last partial batch is left out. */
static void paper_recipe(const pcrem_options *options, int64_t n_rows, pcr_recipe *recipe) {
    const pcr_style style = {
        .loss = {.delta = 0.2F},
        .descent = {.rate = 1e-3F, .mean_decay = 0.9F, .square_decay = 0.999F, .epsilon = 1e-8F}};
    *recipe = (pcr_recipe){.is_paper = true, .patience = 6, .styles = {style, style}};
    recipe->batch =
        pcr_min(n_rows, (int64_t)pcr_option_number_or(options, PCR_OPTION_BATCH, PAPER_BATCH));
    recipe->steps_per_round = n_rows / recipe->batch;
    recipe->n_steps = (int64_t)pcr_option_number_or(
        options, PCR_OPTION_STEPS, (double)(PAPER_EPOCHS * recipe->steps_per_round));
    for (int kind = 0; kind < PCR_N_STYLES; kind++)
        recipe->styles[kind].n_steps = recipe->n_steps;
    recipe->pool_size = n_rows;
    recipe->validation_rows = MOST_VALIDATION_ROWS;
}

static void default_recipe(const pcrem_options *options, int64_t n_rows, pcr_recipe *recipe) {
    const pcr_descent descent = {.rate = 2e-2F,
                                 .mean_decay = 0.95F,
                                 .square_decay = 0.99F,
                                 .epsilon = 1e-10F,
                                 .weight_decay = 0.02F,
                                 .rotates = true};
    const pcr_style smooth = {.learns_residual = true,
                              .loss = {.delta = 30},
                              .validation_loss = {.delta = 0.03F},
                              .descent = descent,
                              .remoteness_power = 1};
    pcr_style rates = {.n_hidden = 3,
                       .widths = {24, 24, 24},
                       .loss = {.delta = 0.002F, .emphasis = 0.5F, .emphasis_limit = 4},
                       .validation_loss = {.delta = 0.002F},
                       .descent = descent,
                       .remoteness_power = 0.5,
                       .activity_share = 0.25,
                       .error_share = 0.3};
    rates.descent.weight_decay = 0.01F;
    *recipe = (pcr_recipe){.patience = INT64_MAX, .styles = {smooth, rates}};
    recipe->batch = (int64_t)pcr_option_number_or(options, PCR_OPTION_BATCH, 256);
    const double steps = pcr_clamp((double)n_rows / 18, 4000, 20000);
    recipe->n_steps = (int64_t)pcr_option_number_or(options, PCR_OPTION_STEPS, steps);
    recipe->styles[PCR_RATES].n_steps = recipe->n_steps;
    /* Smooth targets are learned soon; after that the networks only memorise the rarest rows. */
    recipe->styles[PCR_SMOOTH].n_steps =
        (int64_t)pcr_option_number_or(options, PCR_OPTION_STEPS, pcr_lesser(steps, 8000));
    recipe->steps_per_round = pcr_min(pcr_divide_up(recipe->n_steps, DEFAULT_ROUNDS),
                                      pcr_divide_up(MOST_ROWS_PER_ROUND, recipe->batch));
    const int64_t rows_per_round = recipe->steps_per_round * recipe->batch;
    recipe->pool_size = (int64_t)pcr_clamp((double)rows_per_round, 1 << 16, 1 << 20);
    recipe->validation_rows =
        (int64_t)pcr_clamp((double)rows_per_round / 16, 1024, MOST_VALIDATION_ROWS);
}

static pcrem_status read_shape(const pcrem_options *options, pcr_option widths_option,
                               pcr_arena *scratch, pcr_style *style) {
    if (style->n_hidden == 0 || pcr_option_is_set(options, widths_option)) {
        double *widths;
        PCR_TRY(pcr_option_numbers(options, widths_option, scratch, &style->n_hidden, &widths));
        if (style->n_hidden >= PCR_MAX_LAYERS)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "a network can have at most %d hidden layers",
                            PCR_MAX_LAYERS - 1);
        for (int64_t l = 0; l < style->n_hidden; l++)
            style->widths[l] = (int64_t)widths[l];
    }
    pcr_names names;
    PCR_TRY(pcr_names_split(scratch, pcr_option_text(options, PCR_OPTION_ACTIVATIONS),
                            (pcr_names){}, &names));
    if (names.count == 0)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "option activations: the list is empty");
    pcr_activation *listed = PCR_TAKE(scratch, pcr_activation, names.count);
    PCR_TRY(pcr_arena_check(scratch));
    for (int64_t k = 0; k < names.count; k++)
        PCR_TRY(pcr_activation_parse(names.items[k], &listed[k]));
    const int64_t n_repeats = pcr_max(0, style->n_hidden - names.count);
    for (int64_t l = 0; l < style->n_hidden; l++)
        style->activations[l] = listed[pcr_max(0, l - n_repeats)];
    return PCREM_OK;
}

static void read_descent(const pcrem_options *options, pcr_style *style) {
    pcr_descent *descent = &style->descent;
    descent->rate = (float)pcr_option_number_or(options, PCR_OPTION_LEARNING_RATE, descent->rate);
    descent->rotates = pcr_option_number_or(options, PCR_OPTION_OPTIMIZER, descent->rotates) > 0;
    const bool squared = pcr_option_integer(options, PCR_OPTION_LOSS) == 1;
    style->loss.delta =
        squared ? INFINITY
                : (float)pcr_option_number_or(options, PCR_OPTION_HUBER_DELTA, style->loss.delta);
}

pcrem_status pcr_recipe_read(const pcrem_options *options, int64_t n_training_rows,
                             pcr_arena *scratch, pcr_recipe *recipe) {
    if (pcr_options_follow_paper(options))
        paper_recipe(options, pcr_min(n_training_rows, MOST_ROWS_PER_EPOCH), recipe);
    else
        default_recipe(options, n_training_rows, recipe);
    recipe->outputs = pcr_option_integer(options, PCR_OPTION_OUTPUTS);
    if (pcr_option_is_set(options, PCR_OPTION_PATIENCE))
        recipe->patience = pcr_option_integer(options, PCR_OPTION_PATIENCE);
    for (int kind = 0; kind < PCR_N_STYLES; kind++) {
        const bool own_widths =
            kind == PCR_RATES && pcr_option_is_set(options, PCR_OPTION_SOURCE_HIDDEN);
        PCR_TRY(read_shape(options, own_widths ? PCR_OPTION_SOURCE_HIDDEN : PCR_OPTION_HIDDEN,
                           scratch, &recipe->styles[kind]));
        read_descent(options, &recipe->styles[kind]);
        if (recipe->is_paper)
            recipe->styles[kind].validation_loss = recipe->styles[kind].loss;
    }
    return PCREM_OK;
}

double pcr_recipe_schedule(const pcr_recipe *recipe, const pcr_style *style, int64_t step) {
    if (recipe->is_paper) {
        const int64_t n_halvings = step / (PAPER_EPOCHS_PER_HALVING * recipe->steps_per_round);
        return pow(0.5, (double)n_halvings);
    }
    const double n_steps = (double)style->n_steps, n_warming = pcr_lesser(100, n_steps / 10);
    return pcr_lesser(1, (double)(step + 1) / n_warming) *
           (1 + cos(M_PI * (double)step / n_steps)) / 2;
}
