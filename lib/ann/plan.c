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
    for (int64_t o = 0; o < pcr_net_outputs(&a->net); o++)
        if (a->decoders[o].compressed != b->decoders[o].compressed)
            return false;
    return true;
}

static pcr_layer widened(const pcr_layer *layer, pcr_arena *arena) {
    pcr_layer wide = *layer;
    wide.per_lane = true;
    wide.weights = layer->weights ? PCR_TAKE(arena, float, pcr_layer_size(&wide)) : NULL;
    return wide;
}

static pcrem_status start_pack(const pcr_net *shape, pcr_arena *arena, pcr_stage *pack) {
    pack->net = (pcr_net){.n_layers = shape->n_layers,
                          .layers = PCR_TAKE(arena, pcr_layer, shape->n_layers),
                          .skip = widened(&shape->skip, arena)};
    pack->decoders = PCR_TAKE(arena, pcr_decoder, pcr_net_outputs(shape));
    pack->columns = PCR_TAKE(arena, int64_t, PCR_LANES * pcr_net_outputs(shape));
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t l = 0; l < shape->n_layers; l++)
        pack->net.layers[l] = widened(&shape->layers[l], arena);
    return pcr_arena_check(arena);
}

static void copy_to_lane(const pcr_layer *layer, const pcr_layer *wide, int64_t lane) {
    for (int64_t i = 0; layer->weights && i < pcr_layer_size(layer); i++)
        wide->weights[i * PCR_LANES + lane] = layer->weights[i];
}

static void add_to_pack(const pcrem_ensemble *ensemble, const pcr_stage *stage, pcr_stage *pack) {
    const int64_t lane = pack->n_members++, n_outputs = pcr_net_outputs(&stage->net);
    for (int64_t l = 0; l < stage->net.n_layers; l++)
        copy_to_lane(&stage->net.layers[l], &pack->net.layers[l], lane);
    copy_to_lane(&stage->net.skip, &pack->net.skip, lane);
    for (int64_t o = 0; o < n_outputs; o++) {
        pcr_decoder_set(&pack->decoders[o], lane, &ensemble->targets[stage->net.first_target + o]);
        pack->columns[lane * n_outputs + o] = stage->columns[o];
    }
}

static pcrem_status make_packs(const pcrem_ensemble *ensemble, pcr_arena *arena, pcr_plan *plan) {
    for (const pcr_stage *stage = plan->stages; stage < plan->stages + plan->n_stages; stage++) {
        pcr_stage *pack = plan->packs, *const end = plan->packs + plan->n_packs;
        while (pack < end && (pack->n_members == PCR_LANES || !can_share_lanes(pack, stage)))
            pack++;
        if (pack == end) {
            PCR_TRY(start_pack(&stage->net, arena, pack));
            plan->n_packs++;
        }
        add_to_pack(ensemble, stage, pack);
    }
    return PCREM_OK;
}

pcrem_status pcr_plan_make(const pcrem_ensemble *ensemble, int64_t n_targets,
                           const int64_t *targets, pcr_arena *arena, pcr_plan *plan) {
    *plan = (pcr_plan){.n_columns = targets ? n_targets : ensemble->names.count,
                       .stages = PCR_TAKE(arena, pcr_stage, ensemble->n_nets),
                       .packs = PCR_TAKE(arena, pcr_stage, ensemble->n_nets)};
    int64_t *columns = PCR_TAKE(arena, int64_t, ensemble->names.count);
    PCR_TRY(pcr_arena_check(arena));
    for (int64_t t = 0; t < ensemble->names.count; t++)
        columns[t] = targets ? -1 : t;
    for (int64_t column = 0; targets && column < n_targets; column++)
        columns[targets[column]] = column;
    PCR_TRY(make_stages(ensemble, columns, arena, plan));
    return make_packs(ensemble, arena, plan);
}
