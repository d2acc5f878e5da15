/* The options of skeletal mechanisms. */
#ifndef PCR_CORE_OPTIONS_SKELETAL_H
#define PCR_CORE_OPTIONS_SKELETAL_H

/* clang-format off */
#define PCR_SKELETAL_OPTIONS(X) \
    X(ERROR, "error", NUMBER, 1e-6, 1, "", "0.1", \
      "The largest relative error in ignition delay and PSR temperature.")
/* clang-format on */

#endif
