#include "dataset/composition.h"

#include "core/constants.h"
#include "core/numbers.h"
#include "dataset/derive.h"
#include "dataset/handle.h"
#include "dataset/naming.h"

#include <inttypes.h>
#include <math.h>

/* The share of a mixture that may be missing, as by rounding or among trace species. */
constexpr double most_missing = 0.005;

/* Its inputs are the fractions, and then any others. */
typedef struct {
    pcr_derivation base;
    const char *label;
    int64_t n_species;
    double *masses;
    int64_t *species_of; /* each output */
} mixture_derivation;

/* Sum the fractions, weighted by their molar masses or else by the inverses. */
static pcrem_status weigh(const mixture_derivation *self, const pcr_derive_block *block,
                          bool are_moles, double *weighted) {
    double sums[PCR_CHUNK_ROWS] = {};
    for (int64_t k = 0; k < self->n_species; k++) {
        const double weight = are_moles ? self->masses[k] : 1 / self->masses[k];
        for (int64_t i = 0; i < block->n_rows; i++) {
            sums[i] += block->inputs[k * block->stride + i];
            weighted[i] += weight * block->inputs[k * block->stride + i];
        }
    }
    for (int64_t i = 0; i < block->n_rows; i++)
        if (!(fabs(sums[i] - 1) <= most_missing))
            return PCR_FAIL(PCREM_ERR_DATA,
                            "%s: the %s fractions sum to %g in row %" PRId64
                            " (counting from 0), so the mixture's molar mass is not known",
                            self->label, are_moles ? "mole" : "mass", sums[i],
                            pcr_chunk_row(block->rows, i));
    return PCREM_OK;
}

static pcrem_status compute_mass_fractions(const pcr_derivation *derivation,
                                           const pcr_derive_block *block) {
    const mixture_derivation *self = (const mixture_derivation *)derivation;
    double mean_mass[PCR_CHUNK_ROWS] = {};
    PCR_TRY(weigh(self, block, true, mean_mass));
    for (int64_t k = 0; k < derivation->outputs.count; k++) {
        const int64_t species = self->species_of[k];
        for (int64_t i = 0; block->wanted[k] && i < block->n_rows; i++)
            block->outputs[k * block->stride + i] =
                block->inputs[species * block->stride + i] * self->masses[species] / mean_mass[i];
    }
    return PCREM_OK;
}

static pcrem_status compute_pressure(const pcr_derivation *derivation,
                                     const pcr_derive_block *block) {
    const mixture_derivation *self = (const mixture_derivation *)derivation;
    double moles[PCR_CHUNK_ROWS] = {};
    PCR_TRY(weigh(self, block, false, moles));
    const double *temperature = block->inputs + self->n_species * block->stride;
    const double *density = temperature + block->stride;
    for (int64_t i = 0; i < block->n_rows; i++)
        block->outputs[i] = density[i] * moles[i] * PCR_GAS_CONSTANT * temperature[i];
    return PCREM_OK;
}

/* Without sulphur in the mixture, an S marks a singlet or an isomer, as in CH2S. */
static pcrem_status find_masses(pcr_names species, double *masses) {
    const bool has_sulphur =
        pcr_names_find(species, "SO2") >= 0 || pcr_names_find(species, "H2S") >= 0;
    for (int64_t k = 0; k < species.count; k++) {
        const char *name = species.items[k], *last = name + strlen(name) - 1;
        masses[k] = pcr_molar_mass(name);
        const bool is_marked = last > name && last[-1] != '-' && (*last | ' ') == 's';
        if (masses[k] == 0 || (!has_sulphur && (is_marked || strncmp(name, "SCH", 3) == 0)))
            return PCR_FAIL(PCREM_ERR_DATA, "the name '%s' does not give a molar mass", name);
    }
    return PCREM_OK;
}

/* With space for two more inputs, and an output for each species. */
static pcrem_status start(mixture_derivation *self, const pcrem_dataset *dataset,
                          pcr_mixture mixture, int64_t **inputs) {
    pcr_arena *arena = &self->base.object.arena;
    const int64_t count = self->n_species = self->base.n_inputs = mixture.species.count;
    self->label = pcr_arena_string(arena, dataset->label);
    self->base.inputs = *inputs = PCR_TAKE(arena, int64_t, count + 2);
    self->base.outputs.items = PCR_TAKE(arena, const char *, count + 1);
    self->masses = PCR_TAKE(arena, double, count);
    self->species_of = PCR_TAKE(arena, int64_t, count);
    PCR_TRY(pcr_arena_check(arena));
    memcpy(*inputs, mixture.columns, (size_t)count * sizeof **inputs);
    return find_masses(mixture.species, self->masses);
}

static pcrem_status apply(const mixture_derivation *self, const pcrem_dataset *dataset,
                          pcrem_dataset **view) {
    PCR_TRY(pcr_arena_check(&self->base.object.arena));
    pcrem_dataset *made = nullptr;
    PCR_TRY(pcr_dataset_derive(dataset, &self->base, &made));
    double values[PCR_CHUNK_ROWS];
    const int64_t last = made->names.count - 1;
    const pcrem_status status =
        pcr_dataset_read(made, 1, &last, 0, pcr_min(made->n_rows, PCR_CHUNK_ROWS), values, 0);
    return PCR_DELIVER(status, made, view);
}

pcrem_status pcr_derive_mass_fractions(const pcrem_dataset *dataset, pcr_mixture mixture,
                                       pcrem_dataset **view) {
    mixture_derivation *self = pcr_object_new(sizeof *self, nullptr);
    int64_t *inputs = nullptr;
    pcrem_status status = self ? start(self, dataset, mixture, &inputs) : PCR_FAIL_MEMORY();
    if (status == PCREM_OK) {
        pcr_names *outputs = &self->base.outputs;
        self->base.compute = compute_mass_fractions;
        for (int64_t k = 0; k < mixture.species.count; k++) {
            if (pcr_dataset_find(dataset, mixture.species.items[k]) >= 0)
                continue;
            self->species_of[outputs->count] = k;
            outputs->items[outputs->count++] =
                pcr_arena_string(&self->base.object.arena, mixture.species.items[k]);
        }
        status = apply(self, dataset, view);
    }
    pcr_release(self);
    return status;
}

pcrem_status pcr_derive_pressure(const pcrem_dataset *dataset, pcr_mixture mixture,
                                 int64_t temperature, int64_t density, pcrem_dataset **view) {
    mixture_derivation *self = pcr_object_new(sizeof *self, nullptr);
    int64_t *inputs = nullptr;
    pcrem_status status = self ? start(self, dataset, mixture, &inputs) : PCR_FAIL_MEMORY();
    if (status == PCREM_OK) {
        self->base.compute = compute_pressure;
        inputs[self->base.n_inputs++] = temperature;
        inputs[self->base.n_inputs++] = density;
        self->base.outputs.items[self->base.outputs.count++] = "p";
        status = apply(self, dataset, view);
    }
    pcr_release(self);
    return status;
}
