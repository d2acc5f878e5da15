/* What both readers share: a mechanism under construction, and the faults found in its files.
 * Reading goes on after a fault, so that one message lists them all. A function that returns false
 * has recorded a fault, or has run out of memory, which pcr_builder_finish() notices. */
#ifndef PCR_MECHANISM_BUILDER_H
#define PCR_MECHANISM_BUILDER_H

#include "core/name_index.h"
#include "mechanism/mechanism.h"

enum {
    PCR_LARGEST_MECHANISM_FILE = 128 << 20,
    PCR_MAX_ELEMENTS = 64,
    PCR_LONGEST_SPECIES_NAME = 100,
    PCR_MAX_THERMO_RANGES = 9
};

typedef struct {
    const char *path;
    int64_t line; /* 0 for the file as a whole */
} pcr_place;

typedef struct {
    pcrem_mechanism *mechanism;
    pcr_arena scratch;
    pcr_place place; /* of the next fault */
    pcrem_buffer *faults;
    int64_t n_faults, n_listed;
    bool is_sifting; /* unknown species are then only counted, as faults and below */
    int64_t n_unknown;
    int64_t capacity;        /* for species */
    pcr_name_index index;    /* of their names */
    pcr_place *declarations; /* of each species */
    pcrem_buffer *entries;   /* a pcr_reaction_entry for each reaction so far */
} pcr_builder;

typedef struct {
    pcr_reaction reaction;
    pcr_place place;
    bool is_duplicate; /* as declared */
} pcr_reaction_entry;

/* Every begin needs its finish, even if it fails. */
pcrem_status pcr_builder_begin(pcr_builder *builder, const char *path);

/* If status is PCREM_OK, check the whole and deliver it or list its faults. Frees the rest. */
pcrem_status pcr_builder_finish(pcr_builder *builder, pcrem_status status,
                                pcrem_mechanism **mechanism);

/* Record a fault at the builder's place. */
void pcr_builder_fault(pcr_builder *builder, const char *format, ...) PCR_PRINTF(2);
#define PCR_FAULT(builder, ...) (pcr_builder_fault(builder, __VA_ARGS__), false)

/* Declare an element, unless it is known already, and give its index or -1. A mass of 0 stands for
 * the standard one. */
int64_t pcr_builder_add_element(pcr_builder *builder, const char *symbol, double mass);

/* The same for a species. */
int64_t pcr_builder_add_species(pcr_builder *builder, const char *name);

/* As pcr_names_find(), for a name that need not end in a zero. */
int64_t pcr_builder_find_species(const pcr_builder *builder, const char *name, size_t length);

/* The same, but an unknown one is a fault. */
int64_t pcr_builder_need_species(pcr_builder *builder, const char *name);

bool pcr_builder_add_atoms(pcr_builder *builder, int64_t species, const char *symbol, double count);
bool pcr_builder_set_thermo(pcr_builder *builder, int64_t species, int64_t n_ranges,
                            const pcr_thermo_range *ranges);
bool pcr_builder_set_molecule(pcr_builder *builder, int64_t species, pcr_molecule molecule);

/* Write the coefficients of a fit of seven as nine. */
pcr_thermo_range pcr_range_of_seven(double from, double to, const double a[7]);

#endif
