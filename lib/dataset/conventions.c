#include "dataset/conventions.h"

#include "core/numbers.h"
#include "dataset/composition.h"
#include "dataset/derive.h"
#include "dataset/naming.h"
#include "dataset/roles.h"

#include <math.h>

typedef struct {
    pcrem_dataset *dataset; /* so far */
    pcr_arena *arena;
    const pcr_heading **headings; /* of its first columns, which are the file's */
    int64_t n_headings, density;
} conversion;

static void replace(conversion *work, pcrem_dataset *next) {
    pcr_release(work->dataset);
    work->dataset = next;
}

static bool is_converted(const pcr_heading *heading) {
    return heading->scale != 1 || heading->offset != 0;
}

static pcrem_status name_columns(conversion *work, const pcrem_dataset *loaded,
                                 pcr_meanings meanings) {
    PCR_TRY(pcr_dataset_new(loaded->label, nullptr, &work->dataset));
    PCR_TRY(pcr_dataset_take_notes(work->dataset, loaded));
    for (int64_t k = 0; k < loaded->names.count; k++) {
        const pcr_meaning *meaning = &meanings.columns[k];
        const pcr_heading *heading = &meaning->heading;
        if (meaning->is_ignored)
            continue;
        pcr_column column = *pcr_column_of(loaded, k);
        column.is_species |= heading->basis == PCR_BASIS_MASS;
        PCR_TRY(pcr_dataset_add(work->dataset, heading->name, loaded->n_source_rows, column));
        if (k == meanings.density)
            work->density = work->n_headings;
        work->headings[work->n_headings++] = heading;
        if (heading->is_synonym && heading->basis != PCR_BASIS_GAUGE)
            PCR_TRY(pcr_dataset_note(work->dataset, "'%s' is read as %s%s", meaning->given,
                                     heading->name, is_converted(heading) ? ", in SI units" : ""));
        else if (is_converted(heading) && heading->basis != PCR_BASIS_GAUGE &&
                 heading->quantity != PCR_QUANTITY_FRACTION)
            PCR_TRY(
                pcr_dataset_note(work->dataset, "'%s' is converted to SI units", meaning->given));
    }
    if (work->n_headings == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the option ignore leaves %s no column", loaded->label);
    return PCREM_OK;
}

typedef struct {
    pcr_derivation base;
    double *scales, *offsets;
} unit_derivation;

static pcrem_status compute_units(const pcr_derivation *derivation, const pcr_derive_block *block) {
    const unit_derivation *self = (const unit_derivation *)derivation;
    for (int64_t k = 0; k < derivation->n_inputs; k++)
        for (int64_t i = 0; block->wanted[k] && i < block->n_rows; i++)
            block->outputs[k * block->stride + i] =
                block->inputs[k * block->stride + i] * self->scales[k] + self->offsets[k];
    return PCREM_OK;
}

static pcrem_status derive_units(conversion *work, unit_derivation *self) {
    pcr_arena *arena = &self->base.object.arena;
    int64_t *inputs = PCR_TAKE(arena, int64_t, work->n_headings), count = 0;
    const char **outputs = PCR_TAKE(arena, const char *, work->n_headings);
    self->scales = PCR_TAKE(arena, double, work->n_headings);
    self->offsets = PCR_TAKE(arena, double, work->n_headings);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t k = 0; k < work->n_headings; k++) {
        if (!is_converted(work->headings[k]))
            continue;
        inputs[count] = k;
        outputs[count] = pcr_arena_string(arena, work->headings[k]->name);
        self->scales[count] = work->headings[k]->scale;
        self->offsets[count++] = work->headings[k]->offset;
    }
    PCR_TRY(pcr_arena_check(arena));
    if (count == 0)
        return PCREM_OK;
    self->base.n_inputs = count;
    self->base.inputs = inputs;
    self->base.outputs = (pcr_names){count, outputs};
    self->base.compute = compute_units;
    pcrem_dataset *next = nullptr;
    PCR_TRY(pcr_dataset_derive(work->dataset, &self->base, &next));
    replace(work, next);
    return PCREM_OK;
}

static pcrem_status convert_units(conversion *work) {
    unit_derivation *self = pcr_object_new(sizeof *self, nullptr);
    const pcrem_status status = self ? derive_units(work, self) : PCR_FAIL_MEMORY();
    pcr_release(self);
    return status;
}

/* The file's fractions: those of moles, or else all. Check the arena afterwards. */
static pcr_mixture list_fractions(const conversion *work, bool moles_only) {
    int64_t *columns = PCR_TAKE(work->arena, int64_t, work->n_headings);
    pcr_mixture mixture = {{0, PCR_TAKE(work->arena, const char *, work->n_headings)}, columns};
    for (int64_t k = 0; columns && mixture.species.items && k < work->n_headings; k++) {
        const pcr_heading *heading = work->headings[k];
        const bool is_mole = heading->basis == PCR_BASIS_MOLE;
        if (heading->quantity != PCR_QUANTITY_FRACTION || (moles_only && !is_mole))
            continue;
        columns[mixture.species.count] = k;
        mixture.species.items[mixture.species.count++] = heading->name + (is_mole ? 2 : 0);
    }
    return mixture;
}

/* Each new mass fraction takes the place of its mole fraction. */
static pcrem_status put_in_place(conversion *work, const pcrem_dataset *both) {
    pcrem_dataset *next = nullptr;
    PCR_TRY(pcr_dataset_new(both->label, nullptr, &next));
    replace(work, next);
    PCR_TRY(pcr_dataset_take_notes(next, both));
    for (int64_t k = 0, added = work->n_headings; k < work->n_headings; k++) {
        const bool is_replaced = work->headings[k]->basis == PCR_BASIS_MOLE &&
                                 added < both->names.count &&
                                 strcmp(both->names.items[added], work->headings[k]->name + 2) == 0;
        const int64_t from = is_replaced ? added++ : k;
        PCR_TRY(pcr_dataset_add(next, both->names.items[from], both->n_rows,
                                *pcr_column_of(both, from)));
    }
    return pcr_dataset_note(next, "mole fractions are converted to mass fractions");
}

/* Beside mass fractions, mole fractions that cannot be converted are just further columns. */
static pcrem_status convert_mole_fractions(conversion *work) {
    const pcr_mixture moles = list_fractions(work, true), all = list_fractions(work, false);
    PCR_TRY(pcr_arena_check(work->arena));
    bool are_needed = false;
    for (int64_t k = 0; k < moles.species.count && !are_needed; k++)
        are_needed = pcr_dataset_find(work->dataset, moles.species.items[k]) < 0;
    if (!are_needed)
        return PCREM_OK;
    pcrem_dataset *both = nullptr;
    pcrem_status status = pcr_derive_mass_fractions(work->dataset, moles, &both);
    if (status == PCREM_ERR_DATA && all.species.count - moles.species.count >= 2)
        return pcr_dataset_note(work->dataset, "mole fractions are left out of the state: %s",
                                pcrem_last_error());
    if (status == PCREM_ERR_DATA)
        return PCR_FAIL(status, "%s has mole fractions that cannot be made mass fractions: %s",
                        work->dataset->label, pcrem_last_error());
    if (status == PCREM_OK)
        status = put_in_place(work, both);
    pcr_release(both);
    return status;
}

/* A number that lives as long as the column that repeats it. */
typedef struct {
    pcr_object object;
    double value;
} held_number;

static pcrem_status add_constant_pressure(pcrem_dataset *dataset, double pressure) {
    held_number *held = pcr_object_new(sizeof *held, nullptr);
    if (!held)
        return PCR_FAIL_MEMORY();
    held->value = pressure;
    const pcrem_status status =
        pcr_dataset_add(dataset, "p", dataset->n_rows,
                        (pcr_column){.type = PCREM_FLOAT64, .values = &held->value, .owner = held});
    pcr_release(held);
    return status;
}

static pcrem_status derive_pressure(conversion *work) {
    const pcr_mixture mixture = list_fractions(work, false);
    PCR_TRY(pcr_arena_check(work->arena));
    const int64_t temperature = pcr_dataset_find(work->dataset, "T");
    pcrem_dataset *next = nullptr;
    const pcrem_status status =
        temperature < 0
            ? PCREM_ERR_DATA
            : pcr_derive_pressure(work->dataset, mixture, temperature, work->density, &next);
    if (status != PCREM_OK)
        return status == PCREM_ERR_DATA ? PCREM_OK : status; /* p is then simply missing */
    replace(work, next);
    return pcr_dataset_note(next, "p follows from the density by the ideal gas law");
}

static pcrem_status supply_pressure(conversion *work, double pressure) {
    const int64_t column = pcr_dataset_find(work->dataset, "p");
    if (column < 0 && pressure > 0)
        return add_constant_pressure(work->dataset, pressure);
    if (column < 0)
        return work->density >= 0 ? derive_pressure(work) : PCREM_OK;
    if (pressure > 0 && work->headings[column]->basis != PCR_BASIS_GAUGE)
        return pcr_dataset_note(work->dataset, "the option pressure is unused: the data have p");
    return PCREM_OK;
}

/* Air is 0.266 parts of O2 to one of N2 by moles, but 0.304 by mass. */
static pcrem_status note_molar_air(const conversion *work) {
    const int64_t columns[] = {pcr_dataset_find(work->dataset, "O2"),
                               pcr_dataset_find(work->dataset, "N2")};
    if (columns[0] < 0 || columns[1] < 0 || work->headings[columns[0]]->basis)
        return PCREM_OK;
    double greatest = 0, values[2 * PCR_SAMPLE_ROWS];
    const double *oxygen = values, *nitrogen = values + PCR_SAMPLE_ROWS;
    const int64_t count = pcr_dataset_sample(work->dataset, 2, columns, values);
    for (int64_t i = 0; i < count; i++)
        if (nitrogen[i] > 0.1)
            greatest = pcr_greater(greatest, oxygen[i] / nitrogen[i]);
    if (fabs(greatest - 0.267) > 0.002)
        return PCREM_OK;
    return pcr_dataset_note(work->dataset, "O2 and N2 are in the ratio of air's mole fractions; if "
                                           "they are such, set the option fractions to mole");
}

static pcrem_status convert(conversion *work, pcrem_dataset *loaded, pcr_origin origin,
                            const pcrem_options *options) {
    pcr_meanings meanings;
    PCR_TRY(pcr_find_meanings(loaded, origin, options, work->arena, &meanings));
    work->headings = PCR_TAKE(work->arena, const pcr_heading *, loaded->names.count);
    PCR_TRY(pcr_arena_check(work->arena));
    PCR_TRY(name_columns(work, loaded, meanings));
    PCR_TRY(convert_units(work));
    PCR_TRY(convert_mole_fractions(work));
    if (origin == PCR_FROM_EXPORT)
        PCR_TRY(note_molar_air(work));
    return supply_pressure(work, pcr_option_number(options, PCR_OPTION_PRESSURE));
}

pcrem_status pcr_apply_conventions(pcrem_dataset *loaded, pcr_origin origin,
                                   const pcrem_options *options, pcrem_dataset **dataset) {
    pcr_arena arena = {};
    conversion work = {.arena = &arena, .density = -1};
    const pcrem_status status = convert(&work, loaded, origin, options);
    pcr_arena_free(&arena);
    return PCR_DELIVER(status, work.dataset, dataset);
}

/* Conventions are applied to all of a source's rows, so a view's own are put back afterwards. */
static pcrem_status interpret(const pcrem_dataset *dataset, pcrem_dataset *whole,
                              const pcrem_options *options, pcrem_dataset **view) {
    PCR_TRY(pcr_dataset_take_notes(whole, dataset));
    for (int64_t k = 0; k < dataset->names.count; k++) {
        pcr_column column = *pcr_column_of(dataset, k);
        column.room = 0; /* which is the dataset's to fill */
        PCR_TRY(pcr_dataset_add(whole, dataset->names.items[k], dataset->n_source_rows, column));
    }
    PCR_TRY(pcr_apply_conventions(whole, PCR_FROM_NPZ, options, view));
    pcrem_buffer *notes = (*view)->notes;
    pcr_dataset_inherit(*view, dataset);
    pcr_release((*view)->notes);
    (*view)->notes = notes;
    return PCREM_OK;
}

pcrem_status pcrem_dataset_interpret(const pcrem_dataset *dataset, const pcrem_options *options,
                                     pcrem_dataset **view) {
    PCR_NEED_OUTPUT(view);
    PCR_NEED(dataset);
    if (dataset->names.count == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "%s has no columns", dataset->label);
    pcrem_dataset *whole = nullptr;
    PCR_TRY(pcr_dataset_new(dataset->label, nullptr, &whole));
    pcr_job job;
    pcr_job_begin(&job, nullptr, "reading");
    const pcrem_status status = interpret(dataset, whole, options, view);
    pcr_job_end(&job);
    pcr_release(whole);
    return status;
}
