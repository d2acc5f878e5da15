/* The options of reactors. */
#ifndef PCR_CORE_OPTIONS_REACTOR_H
#define PCR_CORE_OPTIONS_REACTOR_H

/* clang-format off */
#define PCR_REACTOR_OPTIONS(X) \
    X(OXIDIZER, "oxidizer", NAMES, 0, 0, "", "O2:1,N2:3.76", \
      "The oxidiser, as species:moles. A reactor's fuel is given in the same way.") \
    X(TEMPERATURES, "temperatures", NUMBERS, 100, 6000, "", "", \
      "The reactors' initial or inlet temperatures, in K.") \
    X(PRESSURES, "pressures", NUMBERS, 200, 1e9, "", "101325", \
      "The reactors' pressures, in Pa.") \
    X(PHI, "phi", NUMBERS, 1e-6, 1e6, "", "1", \
      "The reactors' equivalence ratios.") \
    X(TAU, "tau", NUMBERS, 1e-12, 1e6, "", "", \
      "The stirred reactors' residence times, in s.") \
    X(ROWS_PER_CASE, "rows_per_case", INTEGER, 0, 1e8, "", "500", \
      "Rows that each reactor adds to the dataset; 0 gives only the table of cases.") \
    X(END_TIME, "end_time", NUMBER, 1e-12, 1e12, "", "", \
      "Run ignition to this time, in s. By default until it has settled, or for 10,000 s.") \
    X(REACTOR_STEPS, "reactor_steps", INTEGER, 1, 1e8, "", "100000", \
      "A reactor fails if it needs more steps than this.")
/* clang-format on */

#endif
