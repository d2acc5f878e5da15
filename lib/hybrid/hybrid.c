#include "hybrid/hybrid.h"

#include "core/table.h"

static void finalize(void *self) {
    const pcrem_hybrid *hybrid = self;
    pcr_release(hybrid->chemistry);
    pcr_release(hybrid->mechanism);
}

pcrem_hybrid *pcr_hybrid_new(void) { return pcr_object_new(sizeof(pcrem_hybrid), finalize); }

pcrem_status pcr_hybrid_place_nets(pcrem_hybrid *hybrid) {
    pcr_arena *arena = &hybrid->object.arena;
    const int64_t n_of_levels = hybrid->n_leaders + (hybrid->n_tracked > hybrid->n_leaders);
    hybrid->n_nets = n_of_levels + !hybrid->follows_paper;
    hybrid->nets = PCR_TAKE(arena, pcr_net, hybrid->n_nets);
    hybrid->errors = PCR_TAKE(arena, double, hybrid->n_nets);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t i = 0; i < hybrid->n_nets; i++)
        hybrid->nets[i].first_target = i < n_of_levels ? i : hybrid->n_tracked;
    return PCREM_OK;
}

int64_t pcr_hybrid_output_count(const pcrem_hybrid *hybrid, int64_t net) {
    return net == hybrid->n_leaders ? pcr_max(1, hybrid->n_tracked - hybrid->n_leaders) : 1;
}

int64_t pcr_hybrid_place(const pcrem_hybrid *hybrid, int64_t species) {
    for (int64_t i = 0; i < hybrid->n_tracked; i++)
        if (hybrid->tracked[i] == species)
            return i;
    return -1;
}

/* The logarithm of a delay is nearly linear in these. */
static double straighten(int which, double value) {
    return which == PCR_T0 ? -1 / value : log(value);
}

void pcr_hybrid_encode(const pcrem_hybrid *hybrid, const pcr_case *conditions,
                       double inputs[PCR_N_CONDITIONS]) {
    for (int i = 0; i < PCR_N_CONDITIONS; i++) {
        const double low = straighten(i, hybrid->ranges[i][0]),
                     high = straighten(i, hybrid->ranges[i][1]),
                     value = straighten(i, pcr_condition(conditions, i));
        inputs[i] = pcr_hybrid_varies(hybrid, i) ? (2 * value - low - high) / (high - low) : 0;
    }
}

double pcr_hybrid_decode(const pcrem_hybrid *hybrid, int which, double input) {
    const double low = straighten(which, hybrid->ranges[which][0]),
                 high = straighten(which, hybrid->ranges[which][1]),
                 value = (low + high + input * (high - low)) / 2;
    return which == PCR_T0 ? -1 / value : exp(value);
}

static pcrem_table *list_species(const pcrem_hybrid *hybrid) {
    pcrem_table *table = pcr_table_new("species source", "");
    for (int64_t k = 0; k < hybrid->mechanism->names.count; k++) {
        const int64_t place = pcr_hybrid_place(hybrid, k);
        pcr_table_add_text(table, hybrid->mechanism->names.items[k]);
        pcr_table_add_text(table, place >= hybrid->n_leaders ? "shared network"
                                  : place >= 0               ? "own network"
                                  : k < hybrid->n_founded    ? "foundation"
                                                             : "inert");
    }
    return table;
}

static pcrem_table *list_networks(const pcrem_hybrid *hybrid) {
    pcrem_table *table = pcr_table_new("network method", "outputs error");
    for (int64_t i = 0; i < hybrid->n_nets; i++) {
        const int64_t target = hybrid->nets[i].first_target;
        const bool is_pace = target == hybrid->n_tracked,
                   is_shared = !is_pace && i == hybrid->n_leaders;
        pcr_table_add_text(table, is_pace     ? "pace"
                                  : is_shared ? "shared"
                                  : i == 0    ? "T"
                                              : hybrid->mechanism->names.items[hybrid->tracked[i]]);
        pcr_table_add_text(table, is_shared ? "adam" : "levenberg-marquardt");
        pcr_table_add_number(table, (double)pcr_hybrid_output_count(hybrid, i));
        pcr_table_add_number(table, hybrid->errors[i]);
    }
    return table;
}

static pcrem_table *list_conditions(const pcrem_hybrid *hybrid) {
    static const char *const names[PCR_N_CONDITIONS] = {"T0", "p", "phi"};
    pcrem_table *table = pcr_table_new("condition", "low high");
    for (int i = 0; i < PCR_N_CONDITIONS; i++) {
        pcr_table_add_text(table, names[i]);
        pcr_table_add_number(table, hybrid->ranges[i][0]);
        pcr_table_add_number(table, hybrid->ranges[i][1]);
    }
    return table;
}

static pcrem_table *list_checks(const pcrem_hybrid *hybrid) {
    pcrem_table *table = pcr_table_new("", "T0 p phi error");
    for (int64_t i = 0; i < hybrid->n_checks * PCR_CHECK_WIDTH; i++)
        pcr_table_add_number(table, hybrid->checks[i]);
    return table;
}

pcrem_status pcrem_hybrid_table(const pcrem_hybrid *hybrid, const char *name, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(hybrid);
    PCR_NEED(name);
    if (strcmp(name, "species") == 0)
        return pcr_table_finish(list_species(hybrid), table);
    if (strcmp(name, "networks") == 0)
        return pcr_table_finish(list_networks(hybrid), table);
    if (strcmp(name, "conditions") == 0)
        return pcr_table_finish(list_conditions(hybrid), table);
    if (strcmp(name, "checks") == 0)
        return pcr_table_finish(list_checks(hybrid), table);
    return PCR_FAIL(PCREM_ERR_ARGUMENT,
                    "the table '%s' is not species, networks, conditions or checks", name);
}

PCR_DEFINE_DESTROY(hybrid)
