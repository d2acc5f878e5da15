#include "ann/ensemble.h"

#include "core/numbers.h"
#include "core/table.h"
#include "core/text.h"

#include <inttypes.h>

static void finalize(void *self) {
    pcrem_ensemble *ensemble = self;
    pcr_release(ensemble->pca);
    pcr_release(ensemble->history);
}

pcrem_status pcr_ensemble_new(const pcrem_pca *pca, pcrem_ensemble **ensemble) {
    *ensemble = pcr_object_new(sizeof **ensemble, finalize);
    if (!*ensemble)
        return PCR_FAIL_MEMORY();
    (*ensemble)->pca = pcr_retain(pca);
    return PCREM_OK;
}

pcr_names pcr_target_kind_names(void) {
    static const char *names[] = {"state", "retrieved", "source", "diffusion", "extra"};
    return (pcr_names){PCR_COUNT(names), names};
}

void pcr_decoder_set(pcr_decoder *decoder, int64_t lane, const pcr_target *target) {
    decoder->low[lane] = target->low;
    decoder->high[lane] = target->high;
    decoder->dead_zone[lane] = target->dead_zone;
    decoder->unit[lane] = target->unit;
    decoder->compressed |= target->unit > 0;
}

pcrem_status pcrem_ensemble_pca(const pcrem_ensemble *ensemble, pcrem_pca **pca) {
    PCR_NEED_OUTPUT(pca);
    PCR_NEED(ensemble);
    *pca = pcr_retain(ensemble->pca);
    return PCREM_OK;
}

pcrem_status pcrem_ensemble_targets(const pcrem_ensemble *ensemble, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(ensemble);
    pcrem_table *made = pcr_table_new("target kind network", "minimum maximum");
    for (const pcr_net *net = ensemble->nets; net < ensemble->nets + ensemble->n_nets; net++) {
        char shape[8 * (PCR_MAX_LAYERS + 1)];
        size_t length = pcr_format(shape, sizeof shape, "%" PRId64, net->layers[0].n_inputs);
        for (int64_t l = 0; l < net->n_layers; l++)
            length += pcr_format(shape + length, sizeof shape - length, "-%" PRId64,
                                 net->layers[l].n_units);
        for (int64_t t = net->first_target; t < net->first_target + pcr_net_outputs(net); t++) {
            const pcr_target *target = &ensemble->targets[t];
            pcr_table_add_text(made, ensemble->names.items[t]);
            pcr_table_add_text(made, pcr_target_kind_names().items[target->kind]);
            pcr_table_add_text(made, shape);
            pcr_table_add_number(made, target->minimum);
            pcr_table_add_number(made, target->maximum);
        }
    }
    return pcr_table_finish(made, table);
}

pcrem_table *pcr_history_new(void) {
    return pcr_table_new("target", "step rows training validation");
}

pcrem_status pcrem_ensemble_history(const pcrem_ensemble *ensemble, pcrem_table **table) {
    PCR_NEED_OUTPUT(table);
    PCR_NEED(ensemble);
    return pcr_table_finish(ensemble->history ? pcr_retain(ensemble->history) : pcr_history_new(),
                            table);
}

PCR_DEFINE_DESTROY(ensemble)
