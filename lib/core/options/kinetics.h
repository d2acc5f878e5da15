/* The options of mechanisms and their integration. */
#ifndef PCR_CORE_OPTIONS_KINETICS_H
#define PCR_CORE_OPTIONS_KINETICS_H

/* clang-format off */
#define PCR_KINETICS_OPTIONS(X) \
    X(THERMO, "thermo", TEXT, 0, 0, "", "", \
      "The file of thermodynamic data for a Chemkin mechanism that lacks its own.") \
    X(TRANSPORT, "transport", TEXT, 0, 0, "", "", \
      "The file of transport data for a Chemkin mechanism that lacks its own.") \
    X(PHASE, "phase", TEXT, 0, 0, "", "", \
      "The phase to read from a YAML mechanism. By default the first.") \
    X(ADD, "add", NAMES, 0, 0, "", "", \
      "What a mechanism adds to a dataset besides sources and D, such as rho, cp, mu or Qdot.") \
    X(HOLD, "hold", CHOICE, 0, 0, "pressure|density", "pressure", \
      "What a cell keeps, besides its enthalpy, while it reacts. OpenFOAM's solvers hold density.") \
    X(RTOL, "rtol", NUMBER, 1e-13, 0.5, "", "", \
      "The relative tolerance of an integration. By default 1e-5 for reactors and 1e-2 for cells.") \
    X(ATOL, "atol", NUMBER, 1e-30, 1e-2, "", "", \
      "The absolute tolerance in mass fraction. By default 1e-12 for cells; for reactors it grows from 1e-20 as they heat.")
/* clang-format on */

#endif
