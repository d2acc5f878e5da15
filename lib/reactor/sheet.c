#include "reactor/sheet.h"

#include "core/numbers.h"
#include "dataset/dataset.h"

#include <inttypes.h>

#define MAX_VALUES (INT64_C(1) << 32)

/* The species follow these, and then tau, the inlet's temperature and its species. */
enum { TIME, CASE, PRESSURE, TEMPERATURE, FIRST_SPECIES };

/* Rows are interpolated this many at a time, to write whole cache lines of each column. */
enum { BLOCK_ROWS = 16 };

static double *block_of(const pcr_sheet *sheet, int64_t column, int64_t index) {
    return sheet->values + column * sheet->n_rows + index * sheet->rows_per_case;
}

static void fill_constant(const pcr_sheet *sheet, int64_t column, int64_t index, double value) {
    double *block = block_of(sheet, column, index);
    for (int64_t row = 0; row < sheet->rows_per_case; row++)
        block[row] = value;
}

static pcrem_status name_columns(const pcr_sheet *sheet, pcr_arena *arena, pcr_names *names) {
    const pcr_names species = sheet->mechanism->names;
    const pcr_terms fed = sheet->cases.items[0].fractions;
    const char **items = PCR_TAKE(arena, const char *, FIRST_SPECIES + species.count * 2 + 2);
    PCR_TRY(pcr_arena_check(arena));
    memcpy(items, (const char *[]){"t", "case", "p", "T"}, FIRST_SPECIES * sizeof *items);
    memcpy(items + FIRST_SPECIES, species.items, (size_t)species.count * sizeof *items);
    int64_t count = FIRST_SPECIES + species.count;
    if (sheet->describes_inlets) {
        items[count++] = PCR_TAU_COLUMN;
        items[count++] = PCR_INLET_PREFIX "T";
        for (int64_t i = 0; i < fed.count; i++)
            items[count++] =
                pcr_arena_print(arena, PCR_INLET_PREFIX "%s", species.items[fed.items[i].species]);
    }
    *names = (pcr_names){count, items};
    return pcr_arena_check(arena);
}

pcrem_status pcr_sheet_prepare(pcr_sheet *sheet, const pcrem_mechanism *mechanism, pcr_cases cases,
                               int64_t rows_per_case, pcr_arena *arena) {
    *sheet = (pcr_sheet){.mechanism = mechanism,
                         .cases = cases,
                         .rows_per_case = rows_per_case,
                         .n_rows = cases.count * rows_per_case};
    for (int64_t i = 0; i < cases.count; i++)
        sheet->describes_inlets |= pcr_case_is_stirred(&cases.items[i]);
    pcr_names names;
    PCR_TRY(name_columns(sheet, arena, &names));
    if (sheet->n_rows > MAX_VALUES / names.count)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "%" PRId64 " rows of %" PRId64 " columns are over the limit of 2^32 "
                        "values; lower rows_per_case",
                        sheet->n_rows, names.count);
    PCR_TRY(pcr_dataset_allocate(names, sheet->n_rows, &sheet->values, &sheet->dataset));
    for (int64_t i = 0; i < cases.count; i++)
        fill_constant(sheet, CASE, i, -1); /* not filled */
    return PCREM_OK;
}

static void fill_conditions(const pcr_sheet *sheet, int64_t index) {
    const pcr_case *conditions = &sheet->cases.items[index];
    fill_constant(sheet, CASE, index, (double)index);
    fill_constant(sheet, PRESSURE, index, conditions->pressure);
    if (!sheet->describes_inlets)
        return;
    int64_t column = FIRST_SPECIES + sheet->mechanism->names.count;
    fill_constant(sheet, column++, index, conditions->residence_time);
    fill_constant(sheet, column++, index, conditions->temperature);
    for (int64_t i = 0; i < conditions->fractions.count; i++)
        fill_constant(sheet, column++, index, conditions->fractions.items[i].value);
}

static void fill_states(const pcr_sheet *sheet, int64_t index, const pcr_trajectory *trajectory,
                        double *states) {
    const int64_t n = sheet->mechanism->names.count, size = trajectory->size;
    const double *times = block_of(sheet, TIME, index);
    for (int64_t first = 0; first < sheet->rows_per_case; first += BLOCK_ROWS) {
        const int64_t count = pcr_min(BLOCK_ROWS, sheet->rows_per_case - first);
        for (int64_t i = 0; i < count; i++) {
            pcr_trajectory_state(trajectory, times[first + i], states + i * size);
            block_of(sheet, TEMPERATURE, index)[first + i] = states[i * size + n];
        }
        for (int64_t k = 0; k < n; k++) {
            double *fractions = block_of(sheet, FIRST_SPECIES + k, index) + first;
            const double molar_mass = sheet->mechanism->species[k].molar_mass;
            for (int64_t i = 0; i < count; i++)
                fractions[i] = pcr_greater(states[i * size + k] * molar_mass, 0);
        }
    }
}

pcrem_status pcr_sheet_fill(const pcr_sheet *sheet, int64_t index,
                            const pcr_trajectory *trajectory) {
    pcr_arena arena = {};
    double *states = PCR_TAKE(&arena, double, (BLOCK_ROWS * trajectory->size));
    if (!states)
        return PCR_FAIL_MEMORY();
    fill_conditions(sheet, index);
    pcr_trajectory_spread(trajectory, sheet->rows_per_case, block_of(sheet, TIME, index));
    fill_states(sheet, index, trajectory, states);
    pcr_arena_free(&arena);
    return PCREM_OK;
}

pcrem_status pcr_sheet_view(const pcr_sheet *sheet, pcrem_dataset **view) {
    for (int64_t i = 0; i < sheet->cases.count; i++)
        if (*block_of(sheet, CASE, i) < 0)
            return pcrem_dataset_filter(sheet->dataset, "case", 0, PCR_MAX_CASES, view);
    *view = pcr_retain(sheet->dataset);
    return PCREM_OK;
}
