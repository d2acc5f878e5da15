/* A closure; docs/closures.md describes the method and the arrays of its file. */
#ifndef PCR_CLOSURE_CLOSURE_H
#define PCR_CLOSURE_CLOSURE_H

#include "ann/net.h"
#include "core/object.h"
#include "pcrem/closure.h"

enum { PCR_MAX_CLOSURE_ELEMENTS = 12, PCR_MAX_RETAINED = 1000 };

/* Enthalpies are tabulated at 0 K and at each step above, so that a solver needs no mechanism. */
enum { PCR_ENTHALPY_ROWS = 601, PCR_ENTHALPY_STEP = 10 };

/* An absent species has no mass in the data, and an element that no retained one has. */
typedef enum { PCR_RETAINED, PCR_ADDED, PCR_RETRIEVED, PCR_ABSENT_SPECIES } pcr_species_role;

/* The networks give the cube root of each change over its unit and √step; ln tc; and the cube root
 * of each retrieved mass fraction over its peak. Only the first has the step among its inputs. */
typedef enum {
    PCR_CHANGE_NET,
    PCR_TIME_NET,
    PCR_RETRIEVAL_NET,
    PCR_N_CLOSURE_NETS
} pcr_closure_net;

/* A tile of states has a row for each retained mass fraction, and then these. */
enum { PCR_ROW_T, PCR_ROW_P, PCR_ROW_STEP, PCR_N_CONDITION_ROWS };

/* input = (clamp(feature, low, high) - centre) × scale */
typedef struct {
    double low, high, centre, scale;
} pcr_input_map;

struct pcrem_closure {
    pcr_object object;
    pcr_names names;
    int64_t n_retained, n_elements;
    int64_t *roles;         /* pcr_species_role */
    double *peaks;          /* of each species */
    double *errors;         /* the same, then of heat release and of tc */
    double *element_shares; /* by mass: [species * n_elements + element], for the retained */
    double *fold;           /* [retrieved * n_retained + retained] */
    double *enthalpies;     /* J/kg: [row * n_retained + retained] */
    double (*ranges)[2];    /* of each condition */
    int64_t hold;           /* the option's choice, in training */

    pcr_input_map *inputs;
    double *units;    /* of the changes; 0 for a species that never changes */
    pcr_boxes region; /* covers the training states' mass fractions and T */
    pcr_net nets[PCR_N_CLOSURE_NETS];
};

static inline int64_t pcr_retrieved_count(const pcrem_closure *closure) {
    return closure->names.count - closure->n_retained;
}

/* The last is left out if there is nothing to retrieve. */
static inline int64_t pcr_closure_net_count(const pcrem_closure *closure) {
    return PCR_N_CLOSURE_NETS - (pcr_retrieved_count(closure) == 0);
}

/* The features are the mass fractions, their cube roots, T, ln p and ln step. */
static inline int64_t pcr_closure_inputs(const pcrem_closure *closure, pcr_closure_net net) {
    return 2 * closure->n_retained + PCR_N_CONDITION_ROWS - (net != PCR_CHANGE_NET);
}

static inline int64_t pcr_closure_outputs(const pcrem_closure *closure, pcr_closure_net net) {
    if (net == PCR_TIME_NET)
        return 1;
    return net == PCR_CHANGE_NET ? closure->n_retained : pcr_retrieved_count(closure);
}

#endif
