/* Networks that were trained elsewhere. */
#include "../dataset/columns.h"
#include "../support/activation.h"
#include "../support/fit.h"
#include "../support/flame.h"

#include "core/numbers.h"
#include "reduction/cells.h"

enum { N_ROWS = 300, N_PCS = 2, WIDTH = 3 };

static const double hidden_weights[WIDTH][N_PCS] = {{0.5, -0.3}, {0.1, 0.8}, {-0.6, 0.2}};
static const double hidden_biases[WIDTH] = {0.1, -0.2, 0.3};

static pcrem_dataset *data;
static pcrem_pca *pca;

static int set_up(void **) {
    data = test_flame(N_ROWS, 3);
    pcrem_options *options = test_options("pcs=2");
    assert_ok(pcrem_pca_fit(data, options, &pca));
    pcrem_options_destroy(&options);
    return 0;
}

static int tear_down(void **) {
    pcrem_pca_destroy(&pca);
    pcrem_dataset_destroy(&data);
    return 0;
}

/* Two outputs, whose weights are given a column per unit. */
static const double last_weights[WIDTH][2] = {{0.05, -0.2}, {0.08, 0.05}, {-0.04, 0.1}};

static pcrem_network *new_network(const char *activation, const double biases[2]) {
    pcrem_network *network;
    assert_ok(pcrem_network_create(N_PCS, &network));
    assert_ok(pcrem_network_add_layer(network, WIDTH, (const double *)hidden_weights, N_PCS, 1,
                                      hidden_biases, activation));
    assert_ok(
        pcrem_network_add_layer(network, 2, (const double *)last_weights, 1, 2, biases, "linear"));
    return network;
}

static double plain_output(pcr_activation activation, const double *scores, int output) {
    double sum = 0;
    for (int unit = 0; unit < WIDTH; unit++) {
        const double *weights = hidden_weights[unit];
        const double x = weights[0] * scores[0] + weights[1] * scores[1] + hidden_biases[unit];
        sum += last_weights[unit][output] * plain_activation(activation, x);
    }
    return sum;
}

static pcrem_status import(const pcrem_network *network, const char *first, const char *second,
                           const char *settings, pcrem_ensemble **ensemble) {
    pcrem_options *options = test_options(settings);
    const pcrem_status status = pcrem_ensemble_import(
        data, pca, 1, &network, second ? 2 : 1, (const char *[]){first, second}, options, ensemble);
    pcrem_options_destroy(&options);
    return status;
}

/* The target is offset + scale times the output without its bias. */
static void assert_gives(const pcrem_ensemble *ensemble, const char *target,
                         pcr_activation activation, int output, double offset, double scale) {
    pcrem_dataset *predicted;
    assert_ok(pcrem_ensemble_predict(ensemble, data, nullptr, &predicted));
    double *scores = test_scores(pca, data), *values = column_of(predicted, target);
    for (int64_t i = 0; i < N_ROWS; i++)
        assert_near(values[i],
                    offset + scale * plain_output(activation, scores + i * N_PCS, output),
                    2e-6 * (offset + scale));
    free(scores);
    free(values);
    pcrem_dataset_destroy(&predicted);
}

TEST(imported_networks_compute_what_their_weights_say) {
    const char *const names[] = {"linear", "swish", "tanh", "sigmoid", "relu"};
    const pcr_activation kinds[] = {PCR_LINEAR, PCR_SWISH, PCR_TANH, PCR_SIGMOID, PCR_RELU};
    for (int64_t k = 0; k < PCR_COUNT(names); k++) {
        pcrem_network *network = new_network(names[k], (double[]){0.75, 1000});
        pcrem_ensemble *ensemble;
        assert_ok(import(network, "rho", "T", "", &ensemble));
        pcrem_network_destroy(&network);
        assert_gives(ensemble, "rho", kinds[k], 0, 0.75, 1);
        assert_gives(ensemble, "T", kinds[k], 1, 1000, 1);
        pcrem_ensemble_destroy(&ensemble);
    }
}

TEST(scaled_outputs_span_the_range_of_the_data) {
    double *temperature = column_of(data, "T"), low = INFINITY, high = 0;
    for (int64_t i = 0; i < N_ROWS; i++) {
        low = fmin(low, temperature[i]);
        high = fmax(high, temperature[i]);
    }
    free(temperature);
    pcrem_network *network = new_network("tanh", (double[]){0, 0});
    pcrem_ensemble *ensemble;
    assert_ok(import(network, "D", "T", "imported_units=scaled", &ensemble));
    assert_gives(ensemble, "T", PCR_TANH, 1, (low + high) / 2, (high - low) / 2);
    pcrem_ensemble_destroy(&ensemble);
    pcrem_network_destroy(&network);
}

TEST(kinds_follow_from_names_and_there_is_no_split) {
    pcrem_network *network = new_network("tanh", (double[]){0, 0});
    const char *const names[] = {"rho", "S_PC2", "D", "OH"};
    const char *const kinds[] = {"extra", "source", "diffusion", "state"};
    pcrem_ensemble *ensemble;
    pcrem_table *table;
    assert_ok(pcrem_ensemble_import(data, pca, 2, (const pcrem_network *[]){network, network}, 4,
                                    names, nullptr, &ensemble));
    assert_ok(pcrem_ensemble_targets(ensemble, &table));
    for (int64_t t = 0; t < PCR_COUNT(names); t++) {
        assert_string_equal(pcr_cell_text(table, t, "target"), names[t]);
        assert_string_equal(pcr_cell_text(table, t, "kind"), kinds[t]);
    }
    pcrem_table_destroy(&table);
    assert_ok(pcrem_ensemble_history(ensemble, &table));
    assert_int_equal(pcrem_table_row_count(table), 0);
    pcrem_table_destroy(&table);
    assert_fails(pcrem_ensemble_score(ensemble, data, PCREM_ROWS_HELD_OUT, nullptr, &table),
                 PCREM_ERR_ARGUMENT, "no split");
    pcrem_ensemble_destroy(&ensemble);
    pcrem_network_destroy(&network);
}

#define assert_wrong(call, words) assert_fails(call, PCREM_ERR_ARGUMENT, words)

TEST(a_refused_layer_leaves_the_network_unchanged) {
    pcrem_network *network = new_network("relu", (double[]){0.75, 1000}), *none;
    const double good[] = {1, 2}, huge[] = {1, 1e39}, not_a_number[] = {NAN};
    assert_wrong(pcrem_network_create(0, &none), "0 inputs");
    assert_wrong(pcrem_network_create(1, nullptr), "null");
    assert_wrong(pcrem_network_add_layer(network, 0, good, 2, 1, good, "tanh"), "0 units");
    assert_wrong(pcrem_network_add_layer(network, 1, good, 2, 1, good, "gelu"), "gelu");
    assert_wrong(pcrem_network_add_layer(network, 1, huge, 2, 1, good, "tanh"), "layer 2, unit 0");
    assert_wrong(pcrem_network_add_layer(network, 1, good, 2, 1, not_a_number, "tanh"), "finite");
    assert_wrong(pcrem_network_add_layer(nullptr, 1, good, 2, 1, good, "tanh"), "null");
    assert_wrong(pcrem_network_add_layer(network, 1, nullptr, 2, 1, good, "tanh"), "null");
    assert_wrong(pcrem_network_add_layer(network, 1, good, 2, 1, nullptr, "tanh"), "null");
    assert_wrong(pcrem_network_add_layer(network, 1, good, 2, 1, good, nullptr), "null");
    pcrem_ensemble *ensemble;
    assert_ok(import(network, "rho", "T", "", &ensemble));
    assert_gives(ensemble, "rho", PCR_RELU, 0, 0.75, 1);
    pcrem_ensemble_destroy(&ensemble);
    for (int n_layers = 2; n_layers < 64; n_layers++)
        assert_ok(pcrem_network_add_layer(network, 1, good, 2, 1, good, "tanh"));
    assert_wrong(pcrem_network_add_layer(network, 1, good, 2, 1, good, "tanh"), "at most 64");
    pcrem_network_destroy(&network);
}

TEST(networks_must_fit_the_basis_and_the_names) {
    pcrem_network *network = new_network("tanh", (double[]){0, 0}), *wide;
    pcrem_ensemble *ensemble;
    assert_wrong(import(network, "T", nullptr, "", &ensemble), "2 outputs, but 1 targets");
    assert_wrong(import(network, "T", "T", "", &ensemble), "'T' is a target already");
    assert_wrong(import(network, nullptr, "T", "", &ensemble), "null");
    assert_wrong(import(nullptr, "T", "D", "", &ensemble), "null");
    assert_fails(import(network, "T", "CO2", "", &ensemble), PCREM_ERR_DATA, "CO2");
    assert_fails(import(network, "T", "S_PC3", "", &ensemble), PCREM_ERR_DATA, "S_PC3");
    assert_ok(pcrem_network_create(3, &wide));
    assert_wrong(import(wide, "T", nullptr, "", &ensemble), "must end in a linear layer");
    assert_ok(pcrem_network_add_layer(wide, 1, hidden_biases, 3, 1, hidden_biases, "tanh"));
    assert_wrong(import(wide, "T", nullptr, "", &ensemble), "must end in a linear layer");
    assert_ok(pcrem_network_add_layer(wide, 1, hidden_biases, 1, 1, hidden_biases, "linear"));
    assert_wrong(import(wide, "T", nullptr, "", &ensemble), "takes 3 inputs, but there are 2 PCs");
    assert_null(ensemble);
    pcrem_network_destroy(&wide);
    pcrem_network_destroy(&network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imported_networks_compute_what_their_weights_say),
        cmocka_unit_test(scaled_outputs_span_the_range_of_the_data),
        cmocka_unit_test(kinds_follow_from_names_and_there_is_no_split),
        cmocka_unit_test(a_refused_layer_leaves_the_network_unchanged),
        cmocka_unit_test(networks_must_fit_the_basis_and_the_names),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
