/* The options of hybrid chemistry. */
#ifndef PCR_CORE_OPTIONS_HYBRID_H
#define PCR_CORE_OPTIONS_HYBRID_H

/* clang-format off */
#define PCR_HYBRID_OPTIONS(X) \
    X(REPRESENTATIVES, "representatives", NAMES, 0, 0, "", "", \
      "The species whose rates networks give; the fuel is added. By default DRG chooses 20, or " \
      "as many as the option count says.") \
    X(LEADERS, "leaders", NAMES, 0, 0, "", "", \
      "The representative species that get a network each. By default those among the fuel, O2, " \
      "H2O2 and CH2.") \
    X(HANDOVER, "handover", NUMBER, 0.2, 0.9, "", "0.7", \
      "The share of the rise in temperature at which the foundation takes over from the networks.") \
    X(DAMPING, "damping", NUMBER, 0, 1e4, "", "100", \
      "How fast a representative species returns to its learned path, per unit of progress.") \
    X(LM_STEPS, "lm_steps", INTEGER, 1, 1e6, "", "150", \
      "The most steps of Levenberg-Marquardt for each single-output network.")
/* clang-format on */

#endif
