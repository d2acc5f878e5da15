/* The options of skeletal mechanisms. */
#ifndef PCR_CORE_OPTIONS_SKELETAL_H
#define PCR_CORE_OPTIONS_SKELETAL_H

/* clang-format off */
#define PCR_SKELETAL_OPTIONS(X) \
    X(ERROR, "error", NUMBER, 1e-6, 1, "", "0.1", \
      "The largest relative error in ignition delay and PSR temperature.") \
    X(GRAPH, "graph", CHOICE, 0, 0, "drg|drgep|pfa", "drgep", \
      "The method that ranks the species for a skeletal mechanism.") \
    X(FIRST_STAGE, "first_stage", CHOICE, 0, 0, "false|true", "false", \
      "Hold the first-stage ignition delay to the limit on error too.") \
    X(PRUNE, "prune", CHOICE, 0, 0, "false|true", "true", \
      "Finish a skeletal mechanism with the sensitivity pass.")
/* clang-format on */

#endif
