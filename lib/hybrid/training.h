/* The steps of training a hybrid model, in their order. */
#ifndef PCR_HYBRID_TRAINING_H
#define PCR_HYBRID_TRAINING_H

#include "hybrid/hybrid.h"
#include "mechanism/fuel.h"

/* A row for each example: its inputs, and then an output for each tracked variable and the pace. */
typedef struct {
    int64_t n_rows, n_inputs, width;
    double *values;
} pcr_lessons;

typedef struct {
    const pcrem_dataset *dataset;
    const pcrem_mechanism *detailed;
    const pcrem_options *options;
    pcrem_hybrid *hybrid;
    pcr_arena arena;
    pcr_cases cases;  /* the dataset's, stirred ones too, in the detailed mechanism's species */
    pcr_terms feed;   /* of the first ignition */
    int64_t *origins; /* in the detailed mechanism, of each of the model's species */
    pcr_lessons lessons;
    int64_t n_ignitions;
    int64_t *starts;                    /* of each one's lessons, and one more for the end */
    double (*places)[PCR_N_CONDITIONS]; /* each one's conditions, as inputs */
} pcr_training;

/* Find the cases and their phi, and the model's fuel, oxidiser and ranges. */
pcrem_status pcr_training_read_mixtures(pcr_training *self);

/* Make the model's mechanism, and choose what it tracks. */
pcrem_status pcr_training_choose_species(pcr_training *self);

/* Make the lessons, and set the model's scales and duration. */
pcrem_status pcr_training_make_lessons(pcr_training *self);

/* Replace the lessons by ones that fill the ranges of the conditions. */
pcrem_status pcr_training_fill_gaps(pcr_training *self);

/* Compare the trained model with the detailed mechanism, as far as can be from the cases. */
pcrem_status pcr_training_check(pcr_training *self);

/* Point `index` of a sequence that covers the inputs' ranges evenly, but for more at the edges. */
void pcr_training_place(const pcr_training *self, int64_t index, double place[PCR_N_CONDITIONS]);

static inline double pcr_distance(const double *a, const double *b) {
    double sum = 0;
    for (int i = 0; i < PCR_N_CONDITIONS; i++)
        sum += (a[i] - b[i]) * (a[i] - b[i]);
    return sqrt(sum);
}

static inline bool pcr_training_burns(const pcr_training *self, int64_t species) {
    return pcr_can_burn(self->detailed, self->detailed->names, species);
}

/* One network to fit to standardised outputs, which start at a column of the lessons. */
typedef struct {
    const pcr_lessons *lessons;
    int64_t first_column, n_outputs, n_steps;
    uint64_t key;
    bool follows_paper;
} pcr_fitting;

/* Both put the network in the arena, and give its RMS error. The first is for one output. */
pcrem_status pcr_fit_by_marquardt(const pcr_fitting *task, pcr_arena *arena, pcr_net *net,
                                  double *error);
pcrem_status pcr_fit_by_adam(const pcr_fitting *task, pcr_arena *arena, pcr_net *net,
                             double *error);

#endif
