/* What saving and loading a closure share. */
#ifndef PCR_CLOSURE_FILE_H
#define PCR_CLOSURE_FILE_H

#include "closure/closure.h"
#include "model/archive.h"

#define PCR_CLOSURE_FORMAT ((pcr_file_format){"closure", 1})

/* An array of doubles whose shape follows from the counts. */
typedef struct {
    const char *name;
    int64_t n_rows, n_columns;
    void *pointer; /* to the closure's member that points to it */
} pcr_closure_member;

enum { PCR_CLOSURE_MEMBERS = 11 };

void pcr_closure_list_members(pcrem_closure *self, pcr_closure_member members[PCR_CLOSURE_MEMBERS]);

#endif
