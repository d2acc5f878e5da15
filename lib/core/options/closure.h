/* The options of closures. */
#ifndef PCR_CORE_OPTIONS_CLOSURE_H
#define PCR_CORE_OPTIONS_CLOSURE_H

/* clang-format off */
#define PCR_CLOSURE_OPTIONS(X)
/* clang-format on */

#endif
