#include "reactor/delays.h"

#include "core/numbers.h"

#include <math.h>

/* A lull parts two stages if its heating is below this share of that on either side. */
constexpr double lull_depth = 0.9;

/* The vertex of the parabola through a peak and its neighbours. */
static double locate(const pcr_moment *moments, int64_t count, int64_t peak) {
    const pcr_moment *at = &moments[peak];
    if (peak == 0 || peak == count - 1)
        return at->time;
    const double before = at->time - at[-1].time, after = at[1].time - at->time;
    const double rising = (at->heating - at[-1].heating) / before,
                 falling = (at->heating - at[1].heating) / after;
    if (rising < 0 || falling < 0 || rising + falling == 0)
        return at->time;
    return at->time - before / 2 + (before + after) / 2 * rising / (rising + falling);
}

pcr_delays pcr_delays_find(const pcr_moment *moments, int64_t count) {
    double rise = 0;
    for (int64_t i = 0; i < count; i++)
        rise = pcr_greater(rise, moments[i].temperature - moments[0].temperature);

    int64_t first = -1, peak = 0, lull = 0;
    for (int64_t i = 1; i < count; i++) {
        const double heating = moments[i].heating, least = moments[lull].heating,
                     gained = moments[lull].temperature - moments[0].temperature;
        const bool resumes = least < lull_depth * pcr_lesser(moments[peak].heating, heating);
        const bool starts_stage =
            resumes && lull > peak && gained > rise / 100 && gained < rise / 3;
        if (starts_stage && first < 0)
            first = peak;
        if (starts_stage || heating > moments[peak].heating)
            peak = lull = i;
        else if (heating < least)
            lull = i;
    }
    return (pcr_delays){first < 0 ? NAN : locate(moments, count, first),
                        locate(moments, count, peak)};
}
