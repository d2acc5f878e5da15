/* What the columns of a file mean, judged by their headings together and by a few of their values.
 */
#ifndef PCR_DATASET_MEANINGS_H
#define PCR_DATASET_MEANINGS_H

#include "dataset/headings.h"

typedef enum {
    PCR_FROM_EXPORT, /* any other program's table */
    PCR_FROM_NPZ,    /* the library's own form, where p is in Pa however low it is */
    PCR_FROM_FOAM    /* fields, which keep their names */
} pcr_origin;

typedef struct {
    const char *given;   /* the heading, after the option rename */
    pcr_heading heading; /* whose name is now the column's; a mole fraction's starts with X_ */
    bool is_renamed, is_ignored;
} pcr_meaning;

typedef struct {
    pcr_meaning *columns;
    int64_t density; /* the column of a Cantera export that gives it, or -1 */
} pcr_meanings;

/* Reads the options rename, ignore, fractions and pressure, and adds notes to the dataset. */
pcrem_status pcr_find_meanings(pcrem_dataset *dataset, pcr_origin origin,
                               const pcrem_options *options, pcr_arena *arena,
                               pcr_meanings *meanings);

#endif
