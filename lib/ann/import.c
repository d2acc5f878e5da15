/* Networks that were trained elsewhere. */
#include "ann/contents.h"
#include "ann/guards.h"
#include "ann/targets.h"
#include "core/numbers.h"
#include "dataset/share.h"

#include <float.h>
#include <inttypes.h>

struct pcrem_network {
    pcr_object object;
    int64_t width; /* of the last layer, or of the inputs */
    pcr_net net;
    pcr_layer layers[PCR_MAX_LAYERS];
};

static pcrem_status check_width(const char *what, int64_t width) {
    if (width >= 1 && width <= PCR_MAX_WIDTH)
        return PCREM_OK;
    return PCR_FAIL(PCREM_ERR_ARGUMENT, "%" PRId64 " %s are not within 1 to %d", width, what,
                    PCR_MAX_WIDTH);
}

pcrem_status pcrem_network_create(int64_t n_inputs, pcrem_network **network) {
    PCR_NEED_OUTPUT(network);
    PCR_TRY(check_width("inputs", n_inputs));
    pcrem_network *made = *network = pcr_object_new(sizeof *made, nullptr);
    if (!made)
        return PCR_FAIL_MEMORY();
    made->width = n_inputs;
    made->net.layers = made->layers;
    return PCREM_OK;
}

pcrem_status pcrem_network_add_layer(pcrem_network *network, int64_t n_units, const double *weights,
                                     int64_t weights_row_stride, int64_t weights_column_stride,
                                     const double *biases, const char *activation) {
    PCR_NEED(network);
    PCR_NEED(weights);
    PCR_NEED(biases);
    PCR_NEED(activation);
    PCR_TRY(check_width("units", n_units));
    if (network->net.n_layers == PCR_MAX_LAYERS)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "a network can have at most %d layers", PCR_MAX_LAYERS);
    pcr_activation kind;
    PCR_TRY(pcr_activation_parse(activation, &kind));
    const pcr_layer layer = pcr_layer_new(&network->object.arena, network->width, n_units, kind);
    if (!layer.weights)
        return PCR_FAIL_MEMORY();
    for (int64_t unit = 0; unit < n_units; unit++)
        for (int64_t i = 0; i <= layer.n_inputs; i++) {
            const double weight =
                i < layer.n_inputs ? weights[unit * weights_row_stride + i * weights_column_stride]
                                   : biases[unit];
            if (!pcr_is_finite(weight) || fabs(weight) > FLT_MAX)
                return PCR_FAIL(PCREM_ERR_ARGUMENT,
                                "layer %" PRId64 ", unit %" PRId64
                                ": a weight is not a finite float",
                                network->net.n_layers, unit);
            layer.weights[i * n_units + unit] = (float)weight;
        }
    network->layers[network->net.n_layers++] = layer;
    network->width = n_units;
    return PCREM_OK;
}

PCR_DEFINE_DESTROY(network)

static pcrem_status copy_networks(pcrem_ensemble *ensemble, int64_t n_networks,
                                  const pcrem_network *const *networks) {
    ensemble->nets = PCR_TAKE(&ensemble->object.arena, pcr_net, n_networks);
    PCR_TRY(pcr_arena_check(&ensemble->object.arena));
    int64_t n_outputs = 0;
    for (int64_t n = 0; n < n_networks; n++) {
        PCR_NEED(networks[n]);
        const pcr_net *net = &networks[n]->net;
        if (net->n_layers == 0 || pcr_net_last(net)->activation != PCR_LINEAR)
            return PCR_FAIL(PCREM_ERR_ARGUMENT, "network %" PRId64 " must end in a linear layer",
                            n);
        if (net->layers[0].n_inputs != pcr_ensemble_inputs(ensemble))
            return PCR_FAIL(PCREM_ERR_ARGUMENT,
                            "network %" PRId64 " takes %" PRId64 " inputs, but there are %" PRId64
                            " PCs%s",
                            n, net->layers[0].n_inputs, ensemble->pca->n_pcs,
                            ensemble->needs_pressure ? " and the pressure" : "");
        PCR_TRY(pcr_net_copy(net, &ensemble->object.arena, &ensemble->nets[n]));
        ensemble->nets[n].first_target = n_outputs;
        n_outputs += pcr_net_outputs(net);
    }
    ensemble->n_nets = n_networks;
    if (n_outputs != ensemble->names.count)
        return PCR_FAIL(PCREM_ERR_ARGUMENT,
                        "the networks have %" PRId64 " outputs, but %" PRId64 " targets are named",
                        n_outputs, ensemble->names.count);
    return PCREM_OK;
}

static void unscale_outputs(pcrem_ensemble *ensemble) {
    for (const pcr_net *net = ensemble->nets; net < ensemble->nets + ensemble->n_nets; net++)
        for (int64_t o = 0; o < pcr_net_outputs(net); o++) {
            const pcr_encoding scale = pcr_encoding_of(&ensemble->targets[net->first_target + o]);
            pcr_layer_rescale(pcr_net_last(net), o, scale.half_range, scale.middle);
        }
}

typedef struct {
    pcr_job job;
    pcr_arena scratch;
    pcrem_ensemble *ensemble;
    pcr_share share;
    pcr_pool pool;
} importer;

static pcrem_status import(importer *self, const pcrem_dataset *given, int64_t n_networks,
                           const pcrem_network *const *networks, pcr_names targets, bool scaled) {
    enum { POOL_SIZE = 1 << 16 };
    pcrem_ensemble *ensemble = self->ensemble;
    if (n_networks < 1 || targets.count < 1)
        return PCR_FAIL(PCREM_ERR_ARGUMENT, "an ensemble needs at least one network and target");
    PCR_TRY(pcr_share_open(self->job.team, given, &self->share));
    const pcrem_dataset *dataset = self->share.rows;
    if (self->share.total == 0)
        return PCR_FAIL(PCREM_ERR_DATA, "the dataset has no rows");
    PCR_TRY(pcr_targets_adopt(ensemble, dataset, targets));
    pcr_job_cover(&self->job, 0, 0);
    PCR_TRY(pcr_survey_conditions(&self->job, ensemble, dataset));
    PCR_TRY(copy_networks(ensemble, n_networks, networks));
    PCR_TRY(pcr_team_require_same(self->job.team, "basis or a network", pcr_ensemble_identity,
                                  ensemble));
    pcr_survey survey;
    pcr_job_cover(&self->job, 0, 0.3);
    PCR_TRY(pcr_survey_rows(&self->job, ensemble, dataset, &self->scratch, &survey));
    if (scaled)
        unscale_outputs(ensemble);
    pcr_job_cover(&self->job, 0.3, 0.6);
    PCR_TRY(pcr_pool_draw(&self->job, ensemble, dataset, &survey, POOL_SIZE, 0, &self->scratch,
                          &self->pool));
    pcr_job_cover(&self->job, 0.6, 1);
    return pcr_guards_fit(&self->job, ensemble, dataset, &survey, &self->pool, &self->scratch);
}

pcrem_status pcrem_ensemble_import(const pcrem_dataset *dataset, const pcrem_pca *pca,
                                   int64_t n_networks, const pcrem_network *const *networks,
                                   int64_t n_targets, const char *const *targets,
                                   const pcrem_options *options, pcrem_ensemble **ensemble) {
    PCR_ALL_NEED_OUTPUT(options, ensemble);
    PCR_ALL_NEED(options, dataset);
    PCR_ALL_NEED(options, pca);
    PCR_ALL_NEED(options, networks);
    PCR_ALL_NEED(options, targets);
    for (int64_t t = 0; t < n_targets; t++)
        PCR_ALL_NEED(options, targets[t]);
    importer self = {};
    pcrem_status status = pcr_job_begin_together(&self.job, options, "importing");
    if (status == PCREM_OK)
        status = pcr_ensemble_new(pca, &self.ensemble);
    if (status == PCREM_OK)
        status = import(&self, dataset, n_networks, networks,
                        (pcr_names){n_targets, (const char **)targets},
                        pcr_option_integer(options, PCR_OPTION_IMPORTED_UNITS) == 1);
    status = pcr_job_end_together(&self.job, status);
    pcr_release(self.share.rows);
    pcr_release(self.pool.rows);
    pcr_arena_free(&self.scratch);
    return PCR_DELIVER(status, self.ensemble, ensemble);
}
