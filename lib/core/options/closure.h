/* The options of closures. */
#ifndef PCR_CORE_OPTIONS_CLOSURE_H
#define PCR_CORE_OPTIONS_CLOSURE_H

/* clang-format off */
#define PCR_CLOSURE_OPTIONS(X) \
    X(TIME_STEPS, "time_steps", NUMBERS, 1e-12, 1e3, "", "1e-5,2.5e-3", \
      "The shortest and longest time steps that a closure learns, in s.") \
    X(STATES, "states", INTEGER, 1000, 1e8, "", "600000", \
      "The states that a closure's training labels with the detailed chemistry.") \
    X(FOLD_LIMIT, "fold_limit", NUMBER, 0, 1, "", "0.03", \
      "A closure retains any species whose mass fraction in the data passes this.") \
    X(INERT_BELOW, "inert_below", NUMBER, 100, 5000, "", "500", \
      "A closure leaves alone the cells at or below this temperature, in K.")
/* clang-format on */

#endif
