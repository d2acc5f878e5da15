/* What a pcrem_selection holds. */
#ifndef PCR_SELECTION_SELECTION_H
#define PCR_SELECTION_SELECTION_H

#include "core/buffer.h"
#include "manifold/elimination.h"
#include "pcrem/selection.h"

typedef enum {
    PCR_BY_TWO_STEP_PCA,
    PCR_BY_DRG,
    PCR_BY_DRGEP,
    PCR_BY_PFA,
    PCR_BY_GPS,
    PCR_BY_MANIFOLD,
    PCR_BY_PCA_ANN,
    PCR_N_METHODS
} pcr_method;

typedef struct {
    const char *key, *title;
} pcr_method_name;

extern const pcr_method_name pcr_method_names[PCR_N_METHODS];

typedef enum { PCR_VARIANCE, PCR_CUTOFF, PCR_THRESHOLD, PCR_COST, PCR_N_PARAMETERS } pcr_parameter;

extern const char *const pcr_parameter_names[PCR_N_PARAMETERS];

/* The species of one row. */
typedef struct {
    double parameters[PCR_N_PARAMETERS]; /* NaN for those that do not apply */
    pcr_names species;
    const char *variables;
} pcr_choice;

/* The rows of one method for one set of targets. */
typedef struct {
    pcr_method method;
    pcr_names targets;
    int64_t n_candidates; /* the species that there were to choose from */
    pcr_names order;      /* of those that may be chosen, best first */
    double *scores;       /* in that order */
    int64_t n_choices;
    pcr_choice *choices;
    pcr_elimination elimination; /* of the method manifold */
} pcr_sweep;

struct pcrem_selection {
    pcr_object object;
    const pcrem_dataset *dataset;
    int64_t n_sweeps;
    pcr_sweep *sweeps;
    pcrem_buffer *notes;  /* a line each */
    pcr_names candidates; /* with their names in the foundation, or null, if there is one */
    const char **partners;
    int64_t n_parents; /* that own the sweeps of a joined selection */
    const pcrem_selection **parents;
};

/* With room for some sweeps. */
pcrem_status pcr_selection_create(const pcrem_dataset *dataset, int64_t most_sweeps,
                                  pcrem_selection **selection);

/* The first of a sweep's rows with the most species, or with the fewest but for empty ones. */
const pcr_choice *pcr_largest_choice(const pcr_sweep *sweep);
const pcr_choice *pcr_smallest_choice(const pcr_sweep *sweep);

/* Whether the largest choice of any of a method's sweeps has a species. */
bool pcr_method_chooses(const pcrem_selection *selection, pcr_method method, const char *species);
bool pcr_selection_has_method(const pcrem_selection *selection, pcr_method method);

/* In per cent. */
static inline double pcr_reduction_of(const pcr_sweep *sweep, const pcr_choice *choice) {
    return 100 * (1 - (double)choice->species.count / (double)sweep->n_candidates);
}

/* `first`, which may be empty, and the names, with a separator between; check the arena afterwards.
 */
const char *pcr_join_names(pcr_arena *arena, const char *first, pcr_names names, char separator);

/* The tables that pcrem_selection_table() knows. */
pcr_names pcr_selection_table_names(void);

#endif
