/* The errors of runs against a reference, frame by frame. */
#include "flame.h"

constexpr double temperature_limit = 0.02;
constexpr double species_limit = 0.03;

static double peak(const gas *mixture, const run *reference, int64_t column) {
    double greatest = 0;
    for (int row = 0; row < N_FRAMES * N_CELLS; row++)
        greatest = fmax(greatest, reference->history[row * mixture->width + column]);
    return greatest;
}

/* The streams' species, and those of the main products that this flame makes. */
static bool is_major(const gas *mixture, const run *reference, int64_t column) {
    const char *const products[] = {"H2O", "CO2", "CO", "H2"};
    for (size_t k = 0; k < sizeof products / sizeof *products; k++)
        if (strcasecmp(column_name(mixture, column), products[k]) == 0)
            return peak(mixture, reference, column) > 1e-3;
    return mixture->fuel[column] > 0 || mixture->oxidizer[column] > 0;
}

/* Of T, the error of the peak; of a species, the relative L2 error of the profile. */
static double frame_error(const gas *mixture, const double *found, const double *wanted,
                          int64_t column) {
    const int64_t width = mixture->width;
    if (column == mixture->at_T) {
        const double hottest = wanted[hottest_cell(mixture, wanted) * width + column];
        return fabs(found[hottest_cell(mixture, found) * width + column] / hottest - 1);
    }
    double misses = 0, squares = 0;
    for (int64_t k = column; k < N_CELLS * width; k += width) {
        misses += (found[k] - wanted[k]) * (found[k] - wanted[k]);
        squares += wanted[k] * wanted[k];
    }
    return sqrt(misses / squares);
}

static double worst_error(const gas *mixture, const run *trial, const run *reference,
                          int64_t column, int first_frame) {
    const int64_t size = N_CELLS * mixture->width;
    double worst = 0;
    for (int64_t at = first_frame * size; at < N_FRAMES * size; at += size) {
        const double error =
            frame_error(mixture, trial->history + at, reference->history + at, column);
        worst = isnan(error) ? INFINITY : fmax(worst, error);
    }
    return worst;
}

double share_of_limits(const gas *mixture, const run *trial, const run *reference) {
    double share = worst_error(mixture, trial, reference, mixture->at_T, 0) / temperature_limit;
    for (int64_t k = AT_SPECIES; k < mixture->at_T; k++)
        if (is_major(mixture, reference, k))
            share = fmax(share, worst_error(mixture, trial, reference, k, 0) / species_limit);
    return share;
}

static void print_row(const gas *mixture, int n_runs, const run *runs, int64_t column,
                      const char *kind) {
    printf("  %-6s%-10s", kind, column_name(mixture, column));
    for (int r = 1; r < n_runs; r++)
        printf(" %8.2f %6.2f", 100 * worst_error(mixture, &runs[r], runs, column, 0),
               100 * worst_error(mixture, &runs[r], runs, column, N_FRAMES - 1));
    printf("\n");
}

void print_runs(const gas *mixture, int n_runs, const run *runs) {
    printf("  %-16s", "% worst, at end");
    for (int r = 1; r < n_runs; r++)
        printf(" %15s", runs[r].name);
    printf("\n");
    print_row(mixture, n_runs, runs, mixture->at_T, "peak");
    for (int64_t k = AT_SPECIES; k < mixture->at_T; k++)
        if (is_major(mixture, runs, k))
            print_row(mixture, n_runs, runs, k, "major");
    for (int64_t k = AT_SPECIES; k < mixture->at_T; k++)
        if (!is_major(mixture, runs, k) && peak(mixture, runs, k) > 3e-3)
            print_row(mixture, n_runs, runs, k, "minor");
    printf("  %-16s", "within limits");
    for (int r = 1; r < n_runs; r++)
        printf(" %15s", share_of_limits(mixture, &runs[r], runs) <= 1 ? "yes" : "NO");
    printf("\n  %-16s", "steps");
    for (int r = 1; r < n_runs; r++)
        printf(" %15d", N_FRAMES * runs[r].steps_per_frame);
    printf("\n  %-16s", "seconds");
    for (int r = 1; r < n_runs; r++)
        printf(" %15.4f", runs[r].seconds);
    printf("\n  %-16s %15d\n", "flagged cells", runs[1].n_flagged);
    if (n_runs > 2)
        printf("  %-16s %15.1f\n", "speed-up", runs[2].seconds / runs[1].seconds);
}
