#include "ann/plan.h"

static pcrem_status make_stages(const pcrem_ensemble *ensemble, int64_t *columns, pcr_arena *arena,
                                pcr_plan *plan) {
    for (const pcr_net *net = ensemble->nets; net < ensemble->nets + ensemble->n_nets; net++) {
        const int64_t n_outputs = pcr_net_outputs(net);
        bool wanted = false;
        for (int64_t o = 0; o < n_outputs; o++)
            wanted |= columns[net->first_target + o] >= 0;
        if (!wanted)
            continue;
        pcr_decoder *decoders = PCR_TAKE(arena, pcr_decoder, n_outputs);
        PCR_TRY(pcr_arena_check(arena));
        for (int64_t o = 0; o < n_outputs; o++)
            for (int64_t lane = 0; lane < PCR_LANES; lane++)
                pcr_decoder_set(&decoders[o], lane, &ensemble->targets[net->first_target + o]);
        plan->stages[plan->n_stages++] =
            (pcr_stage){*net, 1, decoders, columns + net->first_target};
    }
    return PCREM_OK;
}

static bool can_share_lanes(const pcr_stage *a, const pcr_stage *b) {
    if (a->net.n_layers != b->net.n_layers || !a->net.skip.weights != !b->net.skip.weights)
        return false;
    for (int64_t l = 0; l < a->net.n_layers; l++)
        if (a->net.layers[l].n_units != b->net.layers[l].n_units ||
            a->net.layers[l].activation != b->net.layers[l].activation)
            return false;
    return true;
}

/* Interleave one layer of each member, or their skips if index is negative. Nothing pads the lanes
 * out to a vector, because a single cell's time goes into fetching weights. */
static pcr_layer interleave(const pcr_stage *const *members, int64_t n_members, int64_t index,
                            pcr_arena *arena) {
    pcr_layer packed = {};
    for (int64_t lane = 0; lane < n_members; lane++) {
        const pcr_net *net = &members[lane]->net;
        const pcr_layer *layer = index < 0 ? &net->skip : &net->layers[index];
        if (lane == 0 && layer->weights) {
            packed = *layer;
            packed.n_lanes = n_members;
            packed.weights = PCR_TAKE(arena, float, pcr_layer_size(layer) * n_members + PCR_LANES);
        }
        for (int64_t i = 0; packed.weights && i < pcr_layer_size(layer); i++)
            packed.weights[i * n_members + lane] = layer->weights[i];
    }
    return packed;
}

static pcrem_status make_pack(const pcrem_ensemble *ensemble, const pcr_stage *const *members,
                              int64_t n_members, pcr_arena *arena, pcr_stage *pack) {
    const int64_t n_layers = members[0]->net.n_layers,
                  n_outputs = pcr_net_outputs(&members[0]->net);
    *pack = (pcr_stage){.net = {.n_layers = n_layers,
                                .layers = PCR_TAKE(arena, pcr_layer, n_layers),
                                .skip = interleave(members, n_members, -1, arena)},
                        .n_members = n_members,
                        .decoders = PCR_TAKE(arena, pcr_decoder, n_outputs),
                        .columns = PCR_TAKE(arena, int64_t, n_members *n_outputs)};
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t l = 0; l < n_layers; l++)
        pack->net.layers[l] = interleave(members, n_members, l, arena);
    for (int64_t lane = 0; lane < n_members; lane++)
        for (int64_t o = 0; o < n_outputs; o++) {
            const pcr_target *target = &ensemble->targets[members[lane]->net.first_target + o];
            pcr_decoder_set(&pack->decoders[o], lane, target);
            pack->columns[lane * n_outputs + o] = members[lane]->columns[o];
        }
    return pcr_arena_check(arena);
}

pcrem_status pcr_plan_pack(const pcrem_ensemble *ensemble, pcr_arena *arena, pcr_plan *plan) {
    plan->packs = PCR_TAKE(arena, pcr_stage, plan->n_stages);
    bool *packed = PCR_TAKE(arena, bool, plan->n_stages);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t first = 0; first < plan->n_stages; first++) {
        if (packed[first])
            continue;
        const pcr_stage *members[PCR_LANES] = {&plan->stages[first]};
        int64_t n_members = 1;
        for (int64_t s = first + 1; s < plan->n_stages && n_members < PCR_LANES; s++)
            if (!packed[s] && can_share_lanes(members[0], &plan->stages[s])) {
                packed[s] = true;
                members[n_members++] = &plan->stages[s];
            }
        PCR_TRY(make_pack(ensemble, members, n_members, arena, &plan->packs[plan->n_packs++]));
    }
    return PCREM_OK;
}

pcrem_status pcr_plan_make(const pcrem_ensemble *ensemble, int64_t n_targets,
                           const int64_t *targets, pcr_arena *arena, pcr_plan *plan) {
    *plan = (pcr_plan){.n_columns = targets ? n_targets : ensemble->names.count,
                       .stages = PCR_TAKE(arena, pcr_stage, ensemble->n_nets)};
    int64_t *columns = PCR_TAKE(arena, int64_t, ensemble->names.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t t = 0; t < ensemble->names.count; t++)
        columns[t] = targets ? -1 : t;
    for (int64_t column = 0; targets && column < n_targets; column++)
        columns[targets[column]] = column;
    return make_stages(ensemble, columns, arena, plan);
}
