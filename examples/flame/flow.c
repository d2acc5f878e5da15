/* The host's grid, strain and fluxes, which serve species and PCs alike. */
#include "flame.h"

flow flow_at(double strain, double mixing) {
    const double n_thicknesses = 8;
    return (flow){strain, n_thicknesses * sqrt(mixing / strain) / (N_CELLS - 1), false};
}

double strain_at(const flow *self, double time) {
    const double period = 3, n_periods = time * self->strain / period;
    const bool varies = self->oscillating && n_periods < 2;
    return self->strain * (varies ? 1 + 0.5 * sin(2 * M_PI * n_periods) : 1);
}

double time_step(const flow *self, int steps_per_frame) {
    return 1 / (self->strain * FRAMES_PER_FLOW_TIME * steps_per_frame);
}

/* Central differences and the trapezoidal rule. The sources' array takes the fields' changes. */
void transport(const flow *self, double time, double step, const double mixing[N_CELLS],
               int64_t n_fields, int64_t width, double *fields, double *sources) {
    const double strain = strain_at(self, time + step / 2);
    const double per_area = 1 / (self->spacing * self->spacing);
    double *changes = sources, upper[N_CELLS] = {};
    memset(changes, 0, (size_t)n_fields * sizeof *changes);
    memset(changes + (N_CELLS - 1) * width, 0, (size_t)n_fields * sizeof *changes);
    for (int i = 1; i < N_CELLS - 1; i++) {
        const double inflow = strain * (i - (N_CELLS - 1) / 2.0);
        /* No weight may be negative, or a thin layer, as of hydrogen, would ripple. */
        const double left = step / 2 * fmax((mixing[i] + mixing[i - 1]) * per_area - inflow, 0);
        const double right = step / 2 * fmax((mixing[i] + mixing[i + 1]) * per_area + inflow, 0);
        const double per_pivot = 1 / (2 + left + right - left * upper[i - 1]);
        upper[i] = right * per_pivot;
        for (int64_t k = i * width; k < i * width + n_fields; k++) {
            const double change = step * sources[k] + left * (fields[k - width] - fields[k]) +
                                  right * (fields[k + width] - fields[k]);
            changes[k] = (2 * change + left * changes[k - width]) * per_pivot;
        }
    }
    for (int i = N_CELLS - 2; i > 0; i--)
        for (int64_t k = i * width; k < i * width + n_fields; k++) {
            changes[k] += upper[i] * changes[k + width];
            fields[k] += changes[k];
        }
}
