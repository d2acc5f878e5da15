#include "kinetics/jacobian_plan.h"

typedef struct {
    pcr_jacobian_plan *plan;
    pcr_arena scratch;
    pcr_triplets places; /* each (species, variable, ν), in step with the next */
    pcr_triplets terms;  /* each (unused, partial, ν) */
} builder;

/* Let the newest partial, times a weight, count as the reaction's derivative by a variable. */
static void add_dependence(builder *self, int64_t reaction, int64_t variable, double weight) {
    const pcr_reaction *described = &self->plan->tables->mechanism->reactions[reaction];
    pcr_add_stoichiometry(&self->places, &self->scratch, described, variable, weight);
    pcr_add_stoichiometry(&self->terms, &self->scratch, described, self->plan->n_partials - 1,
                          weight);
}

static void add_reaction(builder *self, int64_t index, int64_t *reaction_by_product) {
    pcr_jacobian_plan *plan = self->plan;
    const int64_t n_species = plan->tables->n_species;
    const pcr_rate_law *law = &plan->tables->laws[index];
    for (int64_t i = 0; i < 6; i++) {
        const int64_t factor = law->factors[i / 3][i % 3];
        const int64_t product = factor - n_species - PCR_POWER_PRODUCTS;
        plan->n_partials += factor != n_species + PCR_UNITY;
        if (factor < n_species) {
            add_dependence(self, index, factor, 1);
        } else if (product >= 0) {
            plan->partial_by_product[product] = (int32_t)(plan->n_partials - 1);
            reaction_by_product[product] = index;
        }
    }
    if (law->multiplier > 0 && law->multiplier <= pcr_collider_count(plan->tables)) {
        const pcr_reaction *reaction = &plan->tables->mechanism->reactions[index];
        plan->n_partials++;
        for (int64_t i = 0; i < reaction->efficiencies.count; i++) {
            const pcr_term term = reaction->efficiencies.items[i];
            add_dependence(self, index, term.species, term.value - reaction->default_efficiency);
        }
        add_dependence(self, index, n_species + 1, reaction->default_efficiency);
    }
    plan->n_partials++;
    add_dependence(self, index, n_species, 1);
}

static pcrem_status build(builder *self) {
    pcr_jacobian_plan *plan = self->plan;
    const pcr_rate_tables *tables = plan->tables;
    pcr_arena *arena = &plan->object.arena;
    int64_t *reaction_by_product = PCR_TAKE(&self->scratch, int64_t, tables->n_power_products);
    plan->partial_by_product = PCR_TAKE(arena, int32_t, tables->n_power_products);
    PCR_TRY(pcr_arena_check(&self->scratch));
    PCR_TRY(pcr_arena_check(arena));

    for (int64_t r = 0; r < tables->n_reactions; r++)
        add_reaction(self, r, reaction_by_product);
    for (int64_t product = 0; product < tables->n_power_products; product++) {
        const pcr_terms orders = tables->power_products[product];
        for (int64_t i = 0; i < orders.count; i++) {
            plan->n_partials++;
            add_dependence(self, reaction_by_product[product], orders.items[i].species, 1);
        }
    }
    PCR_TRY(pcr_arena_check(&self->scratch));

    PCR_TRY(pcr_pattern_build(&self->places, tables->n_species + 2, 2, arena, &plan->pattern));
    for (int64_t i = 0; i < self->terms.count; i++) {
        const pcr_triplet place = self->places.items[i];
        self->terms.items[i].row =
            (int32_t)pcr_pattern_find(&plan->pattern, place.row, place.column);
    }
    return pcr_sums_build(&self->terms, arena, &plan->entries);
}

static void finalize(void *self) { pcr_release(((pcr_jacobian_plan *)self)->tables); }

pcrem_status pcr_jacobian_plan_create(const pcr_rate_tables *tables, pcr_jacobian_plan **plan) {
    builder self = {.plan = pcr_object_new(sizeof **plan, finalize)};
    if (!self.plan)
        return PCR_FAIL_MEMORY();
    self.plan->tables = pcr_retain(tables);
    const pcrem_status status = build(&self);
    pcr_arena_free(&self.scratch);
    return PCR_DELIVER(status, self.plan, plan);
}
