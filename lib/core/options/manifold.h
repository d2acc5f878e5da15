/* The options of the manifold cost, and of elimination by it. */
#ifndef PCR_CORE_OPTIONS_MANIFOLD_H
#define PCR_CORE_OPTIONS_MANIFOLD_H

/* clang-format off */
#define PCR_MANIFOLD_OPTIONS(X) \
    X(MANIFOLD_AXES, "manifold_axes", NAMES, 0, 0, "", "", \
      "Columns that are the manifold's coordinates. By default it has the state's PCs.") \
    X(MANIFOLD_BOX, "manifold_box", CHOICE, 0, 0, "0to1|-1to1", "", \
      "The range that each coordinate is mapped to. By default 0to1 for columns, -1to1 for PCs.") \
    X(SOURCE_TARGETS, "source_targets", CHOICE, 0, 0, "none|plain|symlog|both", "both", \
      "The forms in which the PCs' sources count among the manifold cost's targets.") \
    X(BANDWIDTHS, "bandwidths", INTEGER, 5, 2000, "", "200", \
      "The number of bandwidths of the manifold cost, evenly spaced in their logarithm.") \
    X(MIN_BANDWIDTH, "min_bandwidth", NUMBER, 1e-14, 1e6, "", "1e-7", \
      "The first bandwidth.") \
    X(MAX_BANDWIDTH, "max_bandwidth", NUMBER, 1e-14, 1e6, "", "1e3", \
      "The last bandwidth.") \
    X(PENALTY, "penalty", CHOICE, 0, 0, "none|peak|sigma|log-sigma|log-sigma-over-peak", \
      "log-sigma-over-peak", \
      "How the manifold cost weighs the variance at each bandwidth.") \
    X(PENALTY_POWER, "penalty_power", NUMBER, 0, 16, "", "1", \
      "The exponent in the penalty.") \
    X(PENALTY_SHIFT, "penalty_shift", NUMBER, 0, 1e6, "", "1", \
      "The weight of the largest feature's size in the logarithmic penalties.") \
    X(TO_PEAK, "to_peak", CHOICE, 0, 0, "false|true", "false", \
      "Leave bandwidths above the largest feature out of the manifold cost.") \
    X(COST_NORM, "cost_norm", CHOICE, 0, 0, "cumulative|average|l2|normalized-l2|max|min|median", \
      "cumulative", \
      "How the targets' manifold costs are combined.") \
    X(OVERLAP, "overlap", CHOICE, 0, 0, "normalized|raw", "normalized", \
      "Count the scatter among coincident rows as a share, or in the target's units as PCAfold does.") \
    X(MANIFOLD_SUMS, "manifold_sums", CHOICE, 0, 0, "fast|exact", "fast", \
      "The exact sums take every pair of rows at every bandwidth.") \
    X(MANIFOLD_ROWS, "manifold_rows", INTEGER, 16, 1e8, "", "50000", \
      "The manifold cost draws this many rows from data that has more.") \
    X(SCREENING_ROWS, "screening_rows", INTEGER, 0, 1e9, "", "4000", \
      "Rows on which elimination screens more than 16 variables; 0 turns screening off.")
/* clang-format on */

#endif
