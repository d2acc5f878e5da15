/* The headline figures among the metrics. */
#include "core/numbers.h"
#include "core/table.h"
#include "pca/scaling.h"
#include "reduction/cells.h"
#include "reduction/reduction.h"

#include <math.h>
#include <stdlib.h>

/* The noise in a constant of the state is nothing to be fitted. */
static bool is_constant(const pcr_target *target) {
    const pcr_column_moments extremes = {.minimum = target->minimum, .maximum = target->maximum};
    return pcr_is_state(target) && !pcr_column_varies(extremes);
}

pcr_target_fit *pcr_find_fits(const pcrem_ensemble *ensemble, const pcrem_table *metrics,
                              pcr_arena *arena) {
    pcr_target_fit *fits = PCR_TAKE(arena, pcr_target_fit, ensemble->names.count);
    for (int64_t i = 0; fits && i < ensemble->names.count; i++)
        fits[i] = (pcr_target_fit){.r2 = NAN, .hot_r2 = NAN, .hot_l1 = NAN};
    for (int64_t row = 0; fits && row < pcrem_table_row_count(metrics); row++) {
        const char *target = pcr_cell_text(metrics, row, "target");
        pcr_target_fit *fit = &fits[pcr_names_find_exact(ensemble->names, target)];
        const bool is_hot = pcr_cell_is(metrics, row, "subset", "hot");
        const bool is_scaled = pcr_cell_is(metrics, row, "units", "scaled");
        if (is_scaled && !is_hot) {
            fit->row = row;
            fit->r2 = pcr_cell_number(metrics, row, "r2");
        } else if (is_hot && !is_scaled) {
            fit->hot_r2 = pcr_cell_number(metrics, row, "r2");
            fit->hot_l1 = pcr_cell_number(metrics, row, "relative_l1");
        }
    }
    for (int64_t i = 0; fits && i < ensemble->names.count; i++)
        if (is_constant(&ensemble->targets[i]))
            fits[i].r2 = fits[i].hot_r2 = fits[i].hot_l1 = NAN;
    return fits;
}

/* Sorts the values. NaN if there are none. */
static double median(double *values, int64_t count) {
    qsort(values, (size_t)count, sizeof *values, pcr_compare_doubles);
    return count > 0 ? (values[(count - 1) / 2] + values[count / 2]) / 2 : NAN;
}

static void add_kind(pcrem_table *table, const pcrem_reduction *reduction, pcr_target_kind kind,
                     bool minor, double *r2s, double *l1s) {
    const pcrem_ensemble *ensemble = reduction->ensemble;
    const pcr_target_fit *fits = reduction->fits;
    int64_t n_targets = 0, n_r2s = 0, n_l1s = 0, worst = -1;
    for (int64_t i = 0; i < ensemble->names.count; i++) {
        if (ensemble->targets[i].kind != kind || pcr_is_minor(reduction, i) != minor)
            continue;
        n_targets++;
        if (!isnan(fits[i].hot_l1))
            l1s[n_l1s++] = fits[i].hot_l1;
        if (isnan(fits[i].r2))
            continue;
        r2s[n_r2s++] = fits[i].r2;
        if (worst < 0 || fits[i].r2 < fits[worst].r2)
            worst = i;
    }
    if (n_targets == 0)
        return;
    pcr_table_add_text(table, minor ? "minor" : pcr_target_kind_names().items[kind]);
    pcr_table_add_text(table, worst < 0 ? "" : ensemble->names.items[worst]);
    pcr_table_add_number(table, (double)n_targets);
    pcr_table_add_number(table, worst < 0 ? NAN : fits[worst].r2);
    pcr_table_add_number(table, median(r2s, n_r2s));
    pcr_table_add_number(table, median(l1s, n_l1s));
}

pcrem_status pcr_summarize_accuracy(pcrem_reduction *reduction) {
    pcr_arena *arena = &reduction->object.arena;
    const pcrem_ensemble *ensemble = reduction->ensemble;
    reduction->fits = pcr_find_fits(ensemble, reduction->tables[PCR_RESULT_METRICS], arena);
    double *r2s = PCR_TAKE(arena, double, ensemble->names.count);
    double *l1s = PCR_TAKE(arena, double, ensemble->names.count);
    PCR_TRY(pcr_arena_check(arena));
    pcrem_table *table =
        pcr_table_new("kind worst_target", "targets worst_r2 median_r2 median_hot_l1");
    for (pcr_target_kind kind = PCR_TARGET_STATE; kind <= PCR_TARGET_EXTRA; kind++)
        add_kind(table, reduction, kind, false, r2s, l1s);
    add_kind(table, reduction, PCR_TARGET_STATE, true, r2s, l1s);
    return pcr_table_finish(table, &reduction->tables[PCR_RESULT_ACCURACY]);
}
