/* A reaction while it is being read, from either format. */
#ifndef PCR_MECHANISM_DRAFT_H
#define PCR_MECHANISM_DRAFT_H

#include "mechanism/builder.h"

enum {
    PCR_MAX_TERMS = 64, /* on a side */
    PCR_MAX_EFFICIENCIES = 1000,
    PCR_MAX_PLOG_ENTRIES = 256,
    PCR_MAX_CHEBYSHEV_DEGREES = 32
};

typedef enum { PCR_NO_THIRD_BODY, PCR_PLUS_M, PCR_BRACKETED } pcr_third_body;

typedef struct {
    pcr_reaction reaction; /* its arrays are those below */
    pcr_place place;
    bool is_duplicate;
    pcr_third_body third_body; /* as the equation has it */
    int64_t collider;          /* in the brackets, or -1 for M */
    pcr_term reactants[PCR_MAX_TERMS], products[PCR_MAX_TERMS];
    pcr_term forward_orders[PCR_MAX_TERMS], reverse_orders[PCR_MAX_TERMS];
    pcr_term efficiencies[PCR_MAX_EFFICIENCIES];
    pcr_plog_entry plog[PCR_MAX_PLOG_ENTRIES];
    double chebyshev[PCR_MAX_CHEBYSHEV_DEGREES * PCR_MAX_CHEBYSHEV_DEGREES];
} pcr_draft;

/* Start a draft, at the builder's place, from an equation, which is cut up in place. The kind is
 * elementary, three-body or fall-off, as far as the equation tells. */
bool pcr_draft_begin(pcr_builder *builder, pcr_draft *draft, char *equation);

/* Give a species its value in a list that has room for `most`. */
bool pcr_terms_set(pcr_builder *builder, pcr_terms *terms, int64_t most, pcr_term term);

bool pcr_draft_set_efficiency(pcr_builder *builder, pcr_draft *draft, const char *name,
                              double value);
bool pcr_draft_add_plog(pcr_builder *builder, pcr_draft *draft, pcr_plog_entry entry);
bool pcr_draft_size_chebyshev(pcr_builder *builder, pcr_draft *draft, double n_temperatures,
                              double n_pressures);

/* Check a draft that is in SI units, and add it to the mechanism. */
bool pcr_draft_finish(pcr_builder *builder, pcr_draft *draft);

#endif
