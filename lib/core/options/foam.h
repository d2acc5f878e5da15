/* The options of reading and writing OpenFOAM cases. */
#ifndef PCR_CORE_OPTIONS_FOAM_H
#define PCR_CORE_OPTIONS_FOAM_H

/* clang-format off */
#define PCR_FOAM_OPTIONS(X) \
    X(TIMES, "times", TEXT, 0, 0, "", "", \
      "The times of a case to read: a list of times, latest, or first:last:stride, where 1::10 " \
      "is every tenth from 1 on. By default all.") \
    X(REGION, "region", TEXT, 0, 0, "", "", \
      "The region of a case with several meshes. By default the main one.") \
    X(FIELD_TAG, "field_tag", TEXT, 0, 0, "", "", \
      "Write fields into a case as pcrem_TAG_T and so on, to keep several models' apart.")
/* clang-format on */

#endif
