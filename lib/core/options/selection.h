/* The options of selecting species. */
#ifndef PCR_CORE_OPTIONS_SELECTION_H
#define PCR_CORE_OPTIONS_SELECTION_H

/* clang-format off */
#define PCR_SELECTION_OPTIONS(X) \
    X(TARGETS, "targets", NAMES, 0, 0, "", "", \
      "The species that a selection must serve; a semicolon starts another set.") \
    X(VARIANCES, "variances", NUMBERS, 1e-6, 1, "", "", \
      "Shares of the variance for two-step PCA. By default the option variance if it is set, or " \
      "else 7 from 0.85 to 0.99999.") \
    X(CUTOFF, "cutoff", NUMBERS, 1e-6, 1, "", "0.8:0.995:0.005,0.996:0.999:0.001,0.9995,0.9999,0.99999", \
      "Shares of a component's loadings for two-step PCA.") \
    X(THRESHOLD, "threshold", NUMBERS, 0, 100, "", "", \
      "Thresholds of the graph methods, or the hubs' alpha for gps. By default a sweep by method.") \
    X(COUNT, "count", INTEGERS, 1, 1e6, "", "", \
      "Select these numbers of species, in place of a sweep.") \
    X(EXCLUDE, "exclude", NAMES, 0, 0, "", "", \
      "Species to leave out of a selection. The fuel is added back afterwards.") \
    X(FOUNDATION, "foundation", TEXT, 0, 0, "", "", \
      "A foundational mechanism's file. Only the fuel and species that it has are selected.") \
    X(FOUNDATION_THERMO, "foundation_thermo", TEXT, 0, 0, "", "", \
      "The file of thermodynamic data for a foundational mechanism that lacks its own.") \
    X(LEAST_RATE, "least_rate", NUMBER, 0, 1e30, "", "1e-9", \
      "Graph methods pass over a target where it reacts slower than this, in 1/s, or is at " \
      "equilibrium. 0 uses every row.") \
    X(PATHWAYS, "pathways", INTEGER, 1, 100, "", "1", \
      "The fastest pathways that gps follows to and from each hub, K.") \
    X(BETA, "beta", NUMBER, 0, 1, "", "0.5", \
      "The share of each step's flux whose reactions gps keeps.") \
    X(ELEMENTS, "elements", NAMES, 0, 0, "", "", \
      "The elements that gps traces. By default C, H and O.") \
    X(ATOMS, "atoms", CHOICE, 0, 0, "exact|truncated", "exact", \
      "Whether gps cuts fractional numbers of atoms to integers, as the GPS program does.") \
    X(RANKING, "ranking", TEXT, 0, 0, "", "", \
      "The ranking.csv of a reduction, or its directory, for the method pca-ann.")
/* clang-format on */

#endif
