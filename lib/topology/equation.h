/* One reaction's equation. */
#ifndef PCR_TOPOLOGY_EQUATION_H
#define PCR_TOPOLOGY_EQUATION_H

#include "core/buffer.h"
#include "core/names.h"
#include "mechanism/species_name.h"

enum { PCR_MAX_REACTION_SPECIES = 64 };

/* Species whose composition was given, rather than read from their names. */
typedef struct {
    pcr_names names;
    pcr_composition *compositions;
} pcr_declarations;

typedef struct {
    pcrem_buffer *text; /* the caller's; receives the equation with regular spacing */
    int64_t n_species;
    const char *species[PCR_MAX_REACTION_SPECIES]; /* each once, without third bodies */
} pcr_equation;

/* Read an equation whose only blanks are spaces, and check its balance. It is cut up in place, and
 * the species point into it. A failure is PCREM_ERR_FORMAT, for the caller to add the place to. */
pcrem_status pcr_read_equation(char *text, const pcr_declarations *declared,
                               pcr_equation *equation);

#endif
