/* Made-up data and options for tests that need something to fit. */
#ifndef TESTS_SUPPORT_FLAME_H
#define TESTS_SUPPORT_FLAME_H

#include "pcrem/pcrem.h"

/* A hydrogen flame on a smooth manifold of mixture fraction and progress, with the columns
 * t (20 times), x, y, p, T, H2, O2, H2O, OH, H, their S_ columns, D and rho. A third of the rows
 * are inert air. */
pcrem_dataset *test_flame(int64_t n_rows, int64_t seed);

/* Options from settings such as "pcs=3 steps=200". */
pcrem_options *test_options(const char *settings);

#endif
