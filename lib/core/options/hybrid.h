/* The options of hybrid chemistry. */
#ifndef PCR_CORE_OPTIONS_HYBRID_H
#define PCR_CORE_OPTIONS_HYBRID_H

/* clang-format off */
#define PCR_HYBRID_OPTIONS(X)
/* clang-format on */

#endif
