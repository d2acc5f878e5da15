/* The options of reactors. */
#ifndef PCR_CORE_OPTIONS_REACTOR_H
#define PCR_CORE_OPTIONS_REACTOR_H

/* clang-format off */
#define PCR_REACTOR_OPTIONS(X) \
    X(OXIDIZER, "oxidizer", NAMES, 0, 0, "", "O2:1,N2:3.76", \
      "The oxidiser, as species:moles.")
/* clang-format on */

#endif
