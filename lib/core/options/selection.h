/* The options of selecting species. */
#ifndef PCR_CORE_OPTIONS_SELECTION_H
#define PCR_CORE_OPTIONS_SELECTION_H

/* clang-format off */
#define PCR_SELECTION_OPTIONS(X) \
    X(TARGETS, "targets", NAMES, 0, 0, "", "", \
      "The species that a selection must serve; a semicolon starts another set.")
/* clang-format on */

#endif
