/* The options of reading OpenFOAM cases. */
#ifndef PCR_CORE_OPTIONS_FOAM_H
#define PCR_CORE_OPTIONS_FOAM_H

/* clang-format off */
#define PCR_FOAM_OPTIONS(X) \
    X(TIMES, "times", TEXT, 0, 0, "", "", \
      "The times of a case to read, as first:last:stride. By default all.")
/* clang-format on */

#endif
