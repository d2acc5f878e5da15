/* The options of reading datasets. */
#ifndef PCR_CORE_OPTIONS_DATA_H
#define PCR_CORE_OPTIONS_DATA_H

/* clang-format off */
#define PCR_DATA_OPTIONS(X) \
    X(RENAME, "rename", NAMES, 0, 0, "", "", \
      "Columns to rename on loading, as old=new.") \
    X(IGNORE, "ignore", NAMES, 0, 0, "", "", \
      "Columns to leave out on loading, whatever they hold.") \
    X(NAMES, "names", TEXT, 0, 0, "", "", \
      "The columns of a matrix without a header: a file that lists them, or a list.") \
    X(SOURCES, "sources", TEXT, 0, 0, "", "", \
      "A file with the chemical source of each column of the data, in the same order.") \
    X(FRACTIONS, "fractions", CHOICE, 0, 0, "unstated|mass|mole", "unstated", \
      "What species' columns hold if their headings do not say. Unstated ones are of mass.") \
    X(PRESSURE, "pressure", NUMBER, 1, 1e10, "", "", \
      "In Pa: p for data without it, or what a gauge pressure is measured from.") \
    X(ENCODING, "encoding", TEXT, 0, 0, "", "", \
      "Of a text table without a byte order mark, such as windows-1252. By default UTF-8.") \
    X(CHECKSUM, "checksum", CHOICE, 0, 0, "false|true", "true", \
      "Verify arrays of an .npz file that stay on disk, which costs a pass over them.") \
    X(MEMORY, "memory", NUMBER, 0, 1e9, "", "512", \
      "Megabytes of loaded values to hold in memory. The rest is read from disk when needed.")
/* clang-format on */

#endif
