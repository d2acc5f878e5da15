/* The options of reading datasets. */
#ifndef PCR_CORE_OPTIONS_DATA_H
#define PCR_CORE_OPTIONS_DATA_H

/* clang-format off */
#define PCR_DATA_OPTIONS(X) \
    X(RENAME, "rename", NAMES, 0, 0, "", "", \
      "Columns to rename on loading, as old=new.") \
    X(MEMORY, "memory", NUMBER, 0, 1e9, "", "512", \
      "Megabytes of loaded values to hold in memory. The rest is read from disk when needed.")
/* clang-format on */

#endif
