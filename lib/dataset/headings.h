/* What one column's heading says, as exporters and people write them: "Temp (C)", "Y(CO2)". */
#ifndef PCR_DATASET_HEADINGS_H
#define PCR_DATASET_HEADINGS_H

#include "dataset/handle.h"

typedef enum {
    PCR_QUANTITY_NONE,
    PCR_QUANTITY_TEMPERATURE,
    PCR_QUANTITY_TIME,
    PCR_QUANTITY_LENGTH,
    PCR_QUANTITY_PRESSURE,
    PCR_QUANTITY_FRACTION,
    PCR_QUANTITY_SOURCE,
    PCR_QUANTITY_DIFFUSIVITY
} pcr_heading_quantity;

/* What a fraction is of, or what a pressure is measured from. */
typedef enum {
    PCR_BASIS_UNSTATED,
    PCR_BASIS_MASS,
    PCR_BASIS_MOLE,
    PCR_BASIS_ABSOLUTE,
    PCR_BASIS_GAUGE
} pcr_basis;

typedef struct {
    pcr_heading_quantity quantity;
    pcr_basis basis;
    char name[PCR_MAX_NAME_SIZE + sizeof "X_"]; /* the library's, for a fraction the species' */
    double scale, offset;                       /* to SI units */
    bool has_unit, has_unknown_unit;
    bool is_synonym;  /* as temp is, but not T [K] */
    int marking;      /* which way of marking a fraction it has, from 1; or 0 */
    bool is_doubtful; /* marked, but what follows need not be a species: y_n, Y_MB */
} pcr_heading;

enum { PCR_MAX_MARKINGS = 32 };

pcr_heading pcr_read_heading(const char *text);

#endif
