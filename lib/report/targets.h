/* Choosing the targets that a table or figure has room for. */
#ifndef PCR_REPORT_TARGETS_H
#define PCR_REPORT_TARGETS_H

#include "reduction/reduction.h"

enum { PCR_MAX_SHOWN = 100 };

/* The scalars of the state, or the terms of its transport equations and any extra columns. */
typedef enum { PCR_GROUP_SCALARS, PCR_GROUP_TERMS, PCR_N_GROUPS } pcr_group;

typedef struct {
    int64_t count, n_in_group;
    int64_t targets[PCR_MAX_SHOWN]; /* in the ensemble's order */
} pcr_shown;

/* Says which those are, for pcr_page_note_cut(). */
#define PCR_SHOWN_TARGETS "targets, the most important and the worst fitted"

/* All of a group or, if it has more than `most`, those that are fitted worst. But half the places
 * of the scalars go to the most important, or a whole mechanism would show only obscure ones. */
pcr_shown pcr_choose_targets(const pcrem_reduction *reduction, pcr_group group, int64_t most);

#endif
