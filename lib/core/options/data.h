/* The options of reading datasets. */
#ifndef PCR_CORE_OPTIONS_DATA_H
#define PCR_CORE_OPTIONS_DATA_H

/* clang-format off */
#define PCR_DATA_OPTIONS(X) \
    X(RENAME, "rename", NAMES, 0, 0, "", "", \
      "Columns to rename on loading, as old=new.")
/* clang-format on */

#endif
