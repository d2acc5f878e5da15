/* A trained ensemble. */
#ifndef PCR_ANN_ENSEMBLE_H
#define PCR_ANN_ENSEMBLE_H

#include "ann/net.h"
#include "dataset/split.h"
#include "pca/pca.h"
#include "pcrem/ensemble.h"

#include <math.h>

enum { PCR_MAX_TARGETS = 65536 };

/* Pressures within this share of each other count as one. */
constexpr double PCR_PRESSURE_TOLERANCE = 0.05;

typedef enum {
    PCR_TARGET_STATE,
    PCR_TARGET_RETRIEVED,
    PCR_TARGET_SOURCE,
    PCR_TARGET_DIFFUSION,
    PCR_TARGET_EXTRA
} pcr_target_kind;

typedef struct {
    pcr_target_kind kind;
    double minimum, maximum;          /* over all the data; they map to -1 and 1 */
    float low, high, dead_zone, unit; /* as in pcr_decoder; unit is 0 unless compressed */
} pcr_target;

static inline bool pcr_is_state(const pcr_target *target) {
    return target->kind == PCR_TARGET_STATE || target->kind == PCR_TARGET_RETRIEVED;
}

/* A source, or an extra column that was found to behave as one. */
static inline bool pcr_is_compressed_rate(const pcr_target *target) {
    return target->unit > 0 && !pcr_is_state(target);
}

struct pcrem_ensemble {
    pcr_object object;
    pcrem_pca *pca;
    pcr_names names; /* of the targets */
    pcr_target *targets;
    int64_t n_nets;
    pcr_net *nets;

    /* The inputs are the scores and, if pressure is needed, its logarithm. */
    bool needs_pressure;
    double pressure_minimum, pressure_maximum; /* 0 if unknown */
    double *input_low, *input_high;            /* inputs are clamped to these */
    pcr_boxes region;                          /* covers every training row's inputs */

    int64_t n_rows; /* of the dataset that was split; 0 if the networks were imported */
    pcr_split split;
    pcr_cut cut;          /* in this rank's share, */
    bool was_shared;      /* if ranks trained it together; files do not record that */
    double hot_above;     /* in K; infinite without T */
    pcrem_table *history; /* null unless trained here */
};

static inline int64_t pcr_ensemble_inputs(const pcrem_ensemble *ensemble) {
    return ensemble->pca->n_pcs + ensemble->needs_pressure;
}

static inline double pcr_pressure_input(double pressure) {
    return log(pressure > 1e-30 ? pressure : 1e-30);
}

/* An ensemble with nothing but its basis. */
pcrem_status pcr_ensemble_new(const pcrem_pca *pca, pcrem_ensemble **ensemble);

/* An empty table with the columns of pcrem_ensemble_history(), or null. */
pcrem_table *pcr_history_new(void);

/* Indexed by pcr_target_kind. */
pcr_names pcr_target_kind_names(void);

/* Give a lane of a decoder a target's parameters. */
void pcr_decoder_set(pcr_decoder *decoder, int64_t lane, const pcr_target *target);

#endif
