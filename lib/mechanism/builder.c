#include "mechanism/builder.h"

#include "core/formula.h"
#include "core/numbers.h"
#include "core/text.h"
#include "io/excerpt.h"
#include "io/utf8.h"
#include "mechanism/review.h"

#include <inttypes.h>

enum { LONGEST_FAULT = 400, ROOM_FOR_CONTEXT = 2000 };

pcrem_status pcr_builder_begin(pcr_builder *builder, const char *path) {
    *builder = (pcr_builder){.place = {path, 0}};
    pcrem_mechanism *mechanism = builder->mechanism = pcr_object_new(sizeof *mechanism, nullptr);
    if (!mechanism)
        return PCR_FAIL_MEMORY();
    pcr_arena *arena = &mechanism->object.arena;
    mechanism->path = pcr_arena_string(arena, path);
    mechanism->elements.items = PCR_TAKE(arena, const char *, PCR_MAX_ELEMENTS);
    mechanism->atomic_masses = PCR_TAKE(arena, double, PCR_MAX_ELEMENTS);
    PCR_TRY(pcr_arena_check(arena));
    PCR_TRY(pcr_buffer_create(&builder->faults));
    return pcr_buffer_create(&builder->entries);
}

static pcrem_status check_memory(const pcr_builder *builder) {
    PCR_TRY(pcr_arena_check(&builder->mechanism->object.arena));
    PCR_TRY(pcr_arena_check(&builder->scratch));
    PCR_TRY(pcr_buffer_check(builder->entries));
    return pcr_buffer_check(builder->faults);
}

static pcrem_status complete(pcr_builder *builder) {
    PCR_TRY(check_memory(builder));
    PCR_TRY(pcr_review(builder));
    if (builder->n_faults > builder->n_listed)
        pcr_buffer_print(builder->faults, "\nand %" PRId64 " more",
                         builder->n_faults - builder->n_listed);
    PCR_TRY(check_memory(builder));
    return builder->n_faults ? PCR_FAIL(PCREM_ERR_FORMAT, "%s", builder->faults->data) : PCREM_OK;
}

pcrem_status pcr_builder_finish(pcr_builder *builder, pcrem_status status,
                                pcrem_mechanism **mechanism) {
    if (status == PCREM_OK)
        status = complete(builder);
    pcr_release(builder->faults);
    pcr_release(builder->entries);
    pcr_arena_free(&builder->scratch);
    return PCR_DELIVER(status, builder->mechanism, mechanism);
}

static bool has_room_for_faults(const pcr_builder *builder) {
    const int64_t longest = (int64_t)strlen(builder->place.path) + LONGEST_FAULT;
    return builder->n_faults == 0 ||
           builder->faults->size + longest < PCR_MESSAGE_SIZE - ROOM_FOR_CONTEXT;
}

void pcr_builder_fault(pcr_builder *builder, const char *format, ...) {
    const bool is_listed = has_room_for_faults(builder);
    builder->n_faults++;
    if (!is_listed)
        return;
    char cause[LONGEST_FAULT];
    va_list arguments;
    va_start(arguments, format);
    pcr_vformat(cause, sizeof cause, format, arguments);
    va_end(arguments);
    pcr_make_printable(cause); /* it quotes the file */
    pcr_buffer_print(builder->faults, "%s%s: ", builder->n_listed++ ? "\n" : "",
                     builder->place.path);
    if (builder->place.line)
        pcr_buffer_print(builder->faults, "line %" PRId64 ": ", builder->place.line);
    pcr_buffer_print(builder->faults, "%s", cause);
}

int64_t pcr_builder_add_element(pcr_builder *builder, const char *symbol, double mass) {
    pcrem_mechanism *mechanism = builder->mechanism;
    const int64_t known = pcr_names_find(mechanism->elements, symbol),
                  e = mechanism->elements.count;
    if (known >= 0)
        return known;
    mass = mass == 0 ? pcr_standard_atomic_mass(symbol) : mass;
    bool is_word = pcr_is_letter(*symbol) && strlen(symbol) <= PCR_LONGEST_SPECIES_NAME;
    for (const char *c = symbol; *c; c++)
        is_word = is_word && (pcr_is_letter(*c) || pcr_is_digit(*c));
    if (!is_word || !(mass > 0))
        return pcr_builder_fault(builder,
                                 "'%s' is not a known element, nor a word with an atomic weight",
                                 symbol),
               -1;
    if (e == PCR_MAX_ELEMENTS)
        return pcr_builder_fault(builder, "there are more than %d elements", PCR_MAX_ELEMENTS), -1;
    char *spelling = pcr_arena_string(&mechanism->object.arena, symbol);
    if (!spelling)
        return -1;
    for (char *c = spelling; *c; c++)
        *c = (char)(c == spelling ? pcr_upper(*c) : pcr_lower(*c));
    mechanism->elements.items[e] = spelling;
    mechanism->atomic_masses[e] = mass;
    return mechanism->elements.count++;
}

int64_t pcr_builder_find_species(const pcr_builder *builder, const char *name, size_t length) {
    return pcr_names_look_up(builder->mechanism->names, builder->index, name, length);
}

int64_t pcr_builder_need_species(pcr_builder *builder, const char *name) {
    const int64_t k = pcr_builder_find_species(builder, name, strlen(name));
    if (k >= 0)
        return k;
    if (builder->is_sifting) {
        builder->n_faults++;
        builder->n_unknown++;
        return -1;
    }
    const char *nearest =
        has_room_for_faults(builder) ? pcr_names_nearest(builder->mechanism->names, name) : nullptr;
    pcr_builder_fault(builder, "unknown species '%s'%s%s%s", name,
                      nearest ? "; the nearest is '" : "", nearest ? nearest : "",
                      nearest ? "'" : "");
    return -1;
}

/* Equations must be able to tell it from their own signs. */
static bool is_species_name(const char *name) {
    for (const char *c = name; *c; c++)
        if ((uint8_t)*c <= ' ' || *c == '\x7f' || *c == '=')
            return false;
    return *name && *name != '+' && strcmp(name, "M") != 0 &&
           strlen(name) <= PCR_LONGEST_SPECIES_NAME && pcr_utf8_length(name) >= 0;
}

static bool grow(pcr_builder *builder) {
    pcrem_mechanism *mechanism = builder->mechanism;
    const int64_t capacity = pcr_max(4 * builder->capacity, 32);
    pcr_species *species = PCR_TAKE(&mechanism->object.arena, pcr_species, capacity);
    pcr_place *declarations = PCR_TAKE(&builder->scratch, pcr_place, capacity);
    if (!species || !declarations)
        return false;
    for (int64_t k = 0; k < mechanism->names.count; k++) {
        species[k] = mechanism->species[k];
        declarations[k] = builder->declarations[k];
    }
    builder->capacity = capacity;
    mechanism->species = species;
    builder->declarations = declarations;
    return true;
}

int64_t pcr_builder_add_species(pcr_builder *builder, const char *name) {
    pcrem_mechanism *mechanism = builder->mechanism;
    pcr_arena *arena = &mechanism->object.arena;
    const int64_t known = pcr_names_look_up_exact(mechanism->names, builder->index, name);
    if (known >= 0)
        return known;
    const int64_t k = mechanism->names.count;
    if (!is_species_name(name))
        return pcr_builder_fault(builder, "'%s' cannot be the name of a species", name), -1;
    if (k == PCR_MAX_SPECIES)
        return pcr_builder_fault(builder, "there are more than %d species", PCR_MAX_SPECIES), -1;
    if (k == builder->capacity && !grow(builder))
        return -1;
    mechanism->species[k].atoms = PCR_TAKE(arena, double, PCR_MAX_ELEMENTS);
    builder->declarations[k] = builder->place;
    if (arena->failed || pcr_names_add(&mechanism->names, &builder->index, arena, name) != PCREM_OK)
        return -1;
    return k;
}

bool pcr_builder_add_atoms(pcr_builder *builder, int64_t species, const char *symbol,
                           double count) {
    const pcrem_mechanism *mechanism = builder->mechanism;
    const int64_t e = pcr_names_find(mechanism->elements, symbol);
    if (count == 0)
        return true;
    if (e < 0)
        return PCR_FAULT(builder, "%s has the element '%s', which is not declared",
                         mechanism->names.items[species], symbol);
    if (count < 0 && strcmp(mechanism->elements.items[e], "E") != 0)
        return PCR_FAULT(builder, "%s has a negative count of %s", mechanism->names.items[species],
                         symbol);
    mechanism->species[species].atoms[e] += count;
    return true;
}

static bool have_same_fit(const pcr_thermo_range *a, const pcr_thermo_range *b) {
    for (int64_t i = 0; i < PCR_COUNT(a->a); i++)
        if (a->a[i] != b->a[i])
            return false;
    return true;
}

bool pcr_builder_set_thermo(pcr_builder *builder, int64_t species, int64_t n_ranges,
                            const pcr_thermo_range *ranges) {
    pcrem_mechanism *mechanism = builder->mechanism;
    for (int64_t i = 0; i < n_ranges; i++)
        if (!(ranges[i].from >= 0 && ranges[i].from < ranges[i].to) ||
            (i > 0 && ranges[i].from != ranges[i - 1].to))
            return PCR_FAULT(builder, "the temperature ranges of %s do not rise and meet",
                             mechanism->names.items[species]);
    pcr_thermo_range *kept = PCR_TAKE(&mechanism->object.arena, pcr_thermo_range, n_ranges);
    if (!kept)
        return false;
    /* Chemkin's format states a single range twice. */
    int64_t count = 0;
    for (int64_t i = 0; i < n_ranges; i++) {
        if (i == 0 || !have_same_fit(&ranges[i], &ranges[i - 1]))
            kept[count++] = ranges[i];
        kept[count - 1].to = ranges[i].to;
    }
    mechanism->species[species].n_ranges = count;
    mechanism->species[species].ranges = kept;
    return true;
}

bool pcr_builder_set_molecule(pcr_builder *builder, int64_t species, pcr_molecule molecule) {
    if (molecule.geometry < 0 || molecule.well_depth <= 0 || molecule.diameter <= 0 ||
        molecule.dipole < 0 || molecule.polarizability < 0 || molecule.relaxation < 0)
        return PCR_FAULT(
            builder,
            "the transport data of %s need a known geometry, a positive well depth and "
            "diameter, and nothing negative",
            builder->mechanism->names.items[species]);
    molecule.known = true;
    builder->mechanism->species[species].molecule = molecule;
    return true;
}

pcr_thermo_range pcr_range_of_seven(double from, double to, const double a[7]) {
    return (pcr_thermo_range){from, to, {0, 0, a[0], a[1], a[2], a[3], a[4], a[5], a[6]}};
}
