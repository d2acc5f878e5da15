/* The options of the manifold cost. */
#ifndef PCR_CORE_OPTIONS_MANIFOLD_H
#define PCR_CORE_OPTIONS_MANIFOLD_H

/* clang-format off */
#define PCR_MANIFOLD_OPTIONS(X) \
    X(BANDWIDTHS, "bandwidths", TEXT, 0, 0, "", "", \
      "The bandwidths of the manifold cost.")
/* clang-format on */

#endif
