/* The number type of the gas kernels: a vector of states, or under PCR_ONE_LANE a single one, for
 * reactors. Each kernel is written once for both. */
#ifndef PCR_KINETICS_LANES_H
#define PCR_KINETICS_LANES_H

#include "simd/doubles.h"

#ifdef PCR_ONE_LANE
enum { WIDTH = 1 };
typedef double lanes;
typedef bool lane_mask;
#define BY_VECTOR(function, x) function(splat_double(x))[0]
INLINE lanes every(double x) { return x; }
INLINE double lane_of(lanes x, int) { return x; }
INLINE lanes larger(lanes a, lanes b) { return a > b ? a : b; }
INLINE lanes smaller(lanes a, lanes b) { return a < b ? a : b; }
INLINE lanes where(lane_mask mask, lanes yes, lanes no) { return mask ? yes : no; }
INLINE bool anywhere(lane_mask mask) { return mask; }
#else
enum { WIDTH = DOUBLES };
typedef vdouble lanes;
typedef vlong lane_mask;
#define BY_VECTOR(function, x) function(x)
INLINE lanes every(double x) { return splat_double(x); }
INLINE double lane_of(lanes x, int lane) { return x[lane]; }
INLINE lanes larger(lanes a, lanes b) { return greater_double(a, b); }
INLINE lanes smaller(lanes a, lanes b) { return lesser_double(a, b); }
INLINE lanes where(lane_mask mask, lanes yes, lanes no) { return choose_doubles(mask, yes, no); }
INLINE bool anywhere(lane_mask mask) { return any_lane(mask); }
#endif

INLINE lane_mask both(lane_mask a, lane_mask b) { return a & b; }
INLINE lane_mask between(lanes x, double low, double high) { return both(x >= low, x <= high); }
INLINE lanes at_least(lanes x, double low) { return larger(x, every(low)); }
INLINE lanes at_most(lanes x, double high) { return smaller(x, every(high)); }
INLINE lanes size_of(lanes x) { return larger(x, -x); }
INLINE lanes exp_lanes(lanes x) { return BY_VECTOR(exp_doubles, x); }
INLINE lanes log_lanes(lanes x) { return BY_VECTOR(log_doubles, x); }

/* Of a padded tile's rows, in whole vectors whatever the width. */
static inline void exp_rows(int64_t n_rows, const double *in, double *out) {
    for (int64_t i = 0; i < n_rows * WIDTH; i += DOUBLES)
        store_doubles(out + i, exp_doubles(load_doubles(in + i)));
}

/* A tile's rows. */
INLINE lanes *rows(double *tile) { return (lanes *)tile; }
INLINE const lanes *const_rows(const double *tile) { return (const lanes *)tile; }

#endif
