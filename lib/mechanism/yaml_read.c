/* Cantera's YAML: a phase, and the sections that it draws its species and reactions from. */
#include "core/options.h"
#include "io/file.h"
#include "mechanism/formats.h"
#include "mechanism/yaml_entries.h"

enum { MOST_SOURCES = 64 };

typedef struct {
    pcr_builder *builder;
    const pcr_yaml *root, *phase;
    bool adds_elements, skips_elements; /* for species with elements that the phase does not list */
    bool is_only_phase;
    int64_t n_sources;
} reader;

/* A list of entries, and the units in force in it. */
typedef struct {
    const pcr_yaml *first;
    pcr_yaml_units units;
} section;

/* Parse the file that a reference such as "gri30.yaml/species" names, beside the mechanism. */
static pcrem_status open_other(reader *self, const char *name, const pcr_yaml **root) {
    char *path = pcr_path_beside(self->builder->mechanism->path, name, &self->builder->scratch);
    PCR_TRY(pcr_arena_check(&self->builder->scratch));
    *strrchr(path, '/') = '\0';
    pcrem_buffer *text = nullptr;
    *root = nullptr;
    pcrem_status status = pcr_is_yaml_path(path)
                              ? pcr_mechanism_text(path, &text)
                              : PCR_FAIL(PCREM_ERR_FORMAT, "%s is not a YAML file", path);
    if (status != PCREM_OK && status != PCREM_ERR_MEMORY)
        return pcr_builder_fault(self->builder, "%s", pcrem_last_error()), PCREM_OK;
    if (status == PCREM_OK)
        status = pcr_yaml_parse(self->builder, path, text->data, root);
    pcr_release(text);
    return status;
}

/* A section is empty after a fault. */
static pcrem_status open_section(reader *self, const char *name, section *opened) {
    pcr_builder *builder = self->builder;
    const char *slash = strrchr(name, '/');
    const pcr_yaml *root = self->root;
    *opened = (section){nullptr, PCR_YAML_SI};
    if (++self->n_sources > MOST_SOURCES)
        return pcr_builder_fault(builder, "the phase draws on more than %d sections", MOST_SOURCES),
               PCREM_OK;
    if (slash)
        PCR_TRY(open_other(self, name, &root));
    const pcr_yaml *list = pcr_yaml_need(builder, root, slash ? slash + 1 : name);
    opened->first = pcr_yaml_first(pcr_yaml_as(builder, list, PCR_YAML_LIST));
    opened->units = pcr_yaml_units_in(builder, root, PCR_YAML_SI);
    /* A list's first entry may be its units. */
    if (pcr_yaml_find(opened->first, "units") && opened->first->count == 1) {
        opened->units = pcr_yaml_units_in(builder, opened->first, opened->units);
        opened->first = opened->first->next;
    }
    return PCREM_OK;
}

static const pcr_yaml *find_entry(const pcr_yaml *first, const char *key, const char *text) {
    while (first && !pcr_yaml_is(pcr_yaml_find(first, key), text))
        first = first->next;
    return first;
}

static void add_element(const reader *self, const pcr_yaml *definitions, const char *symbol) {
    double mass = 0;
    if (pcr_names_find(self->builder->mechanism->elements, symbol) >= 0)
        return;
    pcr_yaml_number(self->builder,
                    pcr_yaml_find(find_entry(definitions, "symbol", symbol), "atomic-weight"),
                    &mass);
    pcr_builder_add_element(self->builder, symbol, mass);
}

static const pcr_yaml *own_elements(const reader *self) {
    return pcr_yaml_first(pcr_yaml_find(self->root, "elements"));
}

/* [H, O], or [{default: [H, O]}, {isotopes: [O18]}]. */
static pcrem_status read_elements(reader *self) {
    pcr_builder *builder = self->builder;
    const pcr_yaml *list =
        pcr_yaml_as(builder, pcr_yaml_find(self->phase, "elements"), PCR_YAML_LIST);
    self->adds_elements = !list;
    self->skips_elements = pcr_yaml_flag(builder, self->phase, "skip-undeclared-elements");
    for (const pcr_yaml *item = pcr_yaml_first(list); item; item = item->next) {
        pcr_yaml_at(builder, item);
        if (item->kind != PCR_YAML_MAP)
            add_element(self, own_elements(self), item->text);
        for (const pcr_yaml *source = item->kind == PCR_YAML_MAP ? item->first : nullptr; source;
             source = source->next) {
            section definitions = {};
            if (strcmp(source->key, "default") != 0)
                PCR_TRY(open_section(self, source->key, &definitions));
            for (const pcr_yaml *symbol = source->first; symbol; symbol = symbol->next)
                add_element(self, definitions.first, symbol->text);
        }
    }
    return PCREM_OK;
}

/* Whether the phase takes a species with these elements. */
static bool admit_elements(const reader *self, const pcr_yaml *entry) {
    const pcr_yaml *composition = pcr_yaml_find(entry, "composition");
    for (const pcr_yaml *part = pcr_yaml_first(composition); part; part = part->next) {
        if (self->adds_elements)
            add_element(self, own_elements(self), part->key);
        else if (self->skips_elements &&
                 pcr_names_find(self->builder->mechanism->elements, part->key) < 0)
            return false;
    }
    return true;
}

static void add_species(const reader *self, const pcr_yaml *entry, pcr_yaml_units units) {
    pcr_builder *builder = self->builder;
    const pcr_yaml *name = pcr_yaml_need(builder, entry, "name");
    const int64_t next = builder->mechanism->names.count;
    pcr_yaml_at(builder, entry);
    if (name && admit_elements(self, entry) && pcr_builder_add_species(builder, name->text) == next)
        pcr_yaml_read_species(builder, next, entry, units);
}

/* `wanted` is a list of names, or else "all" or absent. */
static pcrem_status read_species_from(reader *self, const char *source, const pcr_yaml *wanted) {
    section from;
    const int64_t n_faults = self->builder->n_faults;
    PCR_TRY(open_section(self, source, &from));
    if (!wanted || pcr_yaml_is(wanted, "all")) {
        for (const pcr_yaml *entry = from.first; entry; entry = entry->next)
            add_species(self, entry, from.units);
        return PCREM_OK;
    }
    if (self->builder->n_faults > n_faults || !pcr_yaml_as(self->builder, wanted, PCR_YAML_LIST))
        return PCREM_OK;
    if (wanted->count > PCR_MAX_SPECIES)
        return pcr_builder_fault(pcr_yaml_at(self->builder, wanted),
                                 "there are more than %d species", PCR_MAX_SPECIES),
               PCREM_OK;
    /* Entries are mostly in the order of the names, so each search starts where the last ended. */
    const pcr_yaml *next = from.first;
    for (const pcr_yaml *name = wanted->first; name; name = name->next) {
        const pcr_yaml *entry = find_entry(next, "name", name->text);
        entry = entry ? entry : find_entry(from.first, "name", name->text);
        if (entry) {
            add_species(self, entry, from.units);
            next = entry->next;
        } else {
            pcr_builder_fault(pcr_yaml_at(self->builder, name),
                              "%s has no entry, and so no thermo data, in '%s'", name->text,
                              source);
            pcr_builder_add_species(self->builder, name->text);
        }
    }
    return PCREM_OK;
}

static pcrem_status read_species(reader *self) {
    const pcr_yaml *list = pcr_yaml_find(self->phase, "species"), *first = pcr_yaml_first(list);
    if (!first || first->kind != PCR_YAML_MAP)
        return read_species_from(self, "species", list);
    for (const pcr_yaml *item = first; item; item = item->next)
        for (const pcr_yaml *source =
                 pcr_yaml_first(pcr_yaml_as(self->builder, item, PCR_YAML_MAP));
             source; source = source->next) {
            pcr_yaml_at(self->builder, source);
            PCR_TRY(read_species_from(self, source->key, source));
        }
    return PCREM_OK;
}

/* `rule` is "all" or absent, "declared-species" or "none". */
static pcrem_status read_reactions_from(reader *self, const char *source, const pcr_yaml *rule) {
    pcr_builder *builder = self->builder;
    const bool sifts = pcr_yaml_is(rule, "declared-species");
    const pcr_yaml_skips skips = {
        sifts, pcr_yaml_flag(builder, self->phase, "skip-undeclared-third-bodies")};
    section from = {};
    if (!rule || sifts || pcr_yaml_is(rule, "all"))
        PCR_TRY(open_section(self, source, &from));
    else if (!pcr_yaml_is(rule, "none"))
        pcr_builder_fault(pcr_yaml_at(builder, rule),
                          "'%s' should be all, declared-species or none", rule->key);
    for (const pcr_yaml *entry = from.first; entry; entry = entry->next)
        pcr_yaml_read_reaction(builder, entry, from.units, skips);
    return PCREM_OK;
}

static pcrem_status read_reactions(reader *self) {
    const pcr_yaml *list = pcr_yaml_find(self->phase, "reactions"),
                   *kinetics = pcr_yaml_find(self->phase, "kinetics");
    const pcr_yaml *unclaimed =
        list ? nullptr : pcr_yaml_first(pcr_yaml_find(self->root, "reactions"));
    /* Cantera would leave them out, but with no other phase that is hardly what the file means. */
    if (unclaimed && !kinetics && self->is_only_phase)
        pcr_builder_fault(
            pcr_yaml_at(self->builder, self->phase),
            "the file has reactions, so its phase needs 'kinetics: gas' or 'kinetics: none'");
    if (!list && (!unclaimed || !kinetics || pcr_yaml_is(kinetics, "none")))
        return PCREM_OK;
    if (!list || list->kind != PCR_YAML_LIST)
        return read_reactions_from(self, "reactions", list);
    for (const pcr_yaml *item = list->first; item; item = item->next) {
        pcr_yaml_at(self->builder, item);
        if (item->kind != PCR_YAML_MAP)
            PCR_TRY(read_reactions_from(self, item->text, nullptr));
        for (const pcr_yaml *source = item->kind == PCR_YAML_MAP ? item->first : nullptr; source;
             source = source->next)
            PCR_TRY(read_reactions_from(self, source->key, source));
    }
    return PCREM_OK;
}

static bool choose_phase(reader *self, const char *name) {
    pcr_builder *builder = self->builder;
    const pcr_yaml *phases =
        pcr_yaml_as(builder, pcr_yaml_need(builder, self->root, "phases"), PCR_YAML_LIST);
    if (!phases)
        return false;
    self->is_only_phase = phases->count == 1;
    self->phase = *name ? find_entry(phases->first, "name", name) : phases->first;
    if (!self->phase)
        return PCR_FAULT(pcr_yaml_at(builder, phases), "there is no phase '%s' in this list", name);
    const pcr_yaml *thermo = pcr_yaml_need(builder, self->phase, "thermo");
    return thermo && (pcr_yaml_is(thermo, "ideal-gas") ||
                      PCR_FAULT(pcr_yaml_at(builder, thermo),
                                "the phase is '%s', and only ideal-gas is "
                                "supported; the option phase chooses another",
                                thermo->text));
}

pcrem_status pcr_read_yaml(pcr_builder *builder, const char *text, const pcrem_options *options) {
    reader self = {.builder = builder};
    PCR_TRY(pcr_yaml_parse(builder, builder->mechanism->path, text, &self.root));
    if (!choose_phase(&self, pcr_option_text(options, PCR_OPTION_PHASE)))
        return PCREM_OK;
    PCR_TRY(read_elements(&self));
    PCR_TRY(read_species(&self));
    return read_reactions(&self);
}
