/* The whole job inside a host that traps floating-point exceptions or has a decimal comma. */
#include "../io/scratch.h"
#include "solver.h"

#include "core/buffer.h"

#include <locale.h>

static void append_file(pcrem_buffer *all, const char *path) {
    pcrem_buffer *contents;
    assert_ok(pcr_file_load(path, 1 << 24, &contents));
    pcr_buffer_append(all, contents->data, contents->size);
    pcrem_buffer_destroy(&contents);
}

static void append_evaluation(pcrem_buffer *all, const char *path) {
    pcrem_model *model;
    pcrem_workspace *workspace;
    const double scores[N_PCS] = {0.1, -0.2, 0.05}, pressure = 2e5;
    double values[2 * N_TARGETS] = {};
    assert_ok(pcrem_model_load(path, &model));
    assert_ok(pcrem_workspace_create(model, nullptr, &workspace));
    pcrem_model_destroy(&model);
    assert_ok(pcrem_workspace_evaluate(workspace, 1, PCREM_FLOAT64, scores, 0, 1, &pressure, 0,
                                       values, 0, 1, nullptr, nullptr));
    pcr_buffer_append(all, values, sizeof values);
    pcrem_workspace_destroy(&workspace);
}

/* The report gives timings, so only its figures are the same from run to run. */
static void append_figures(pcrem_buffer *all, const pcrem_reduction *reduction) {
    pcrem_buffer *html;
    assert_ok(pcrem_reduction_report(reduction, &html));
    const char *start = strstr(html->data, "<svg");
    check_that(start, "the report has no figure");
    for (const char *end; start && (end = strstr(start, "</svg>")); start = strstr(end, "<svg"))
        pcr_buffer_append(all, start, end - start);
    pcrem_buffer_destroy(&html);
}

/* From a CSV file to a solver's values. Gives all the results, end to end. */
static pcrem_buffer *run_job(pcrem_dataset *flame, const char *settings) {
    pcrem_dataset *data;
    pcrem_reduction *reduction;
    pcrem_buffer *all;
    pcrem_options *options = test_options(settings);
    assert_ok(pcrem_dataset_save(flame, "flame.csv"));
    assert_ok(pcrem_dataset_load("flame.csv", options, &data));
    assert_ok(pcrem_reduce(data, options, &reduction));
    assert_ok(pcrem_reduction_save(reduction, "."));
    assert_ok(pcr_buffer_create(&all));
    const char *const files[] = {"flame.csv",       "model.npz",   "variance.csv",  "metrics.csv",
                                 "sensitivity.csv", "ranking.csv", "candidates.csv"};
    for (int64_t k = 0; k < PCR_COUNT(files); k++)
        append_file(all, files[k]);
    append_evaluation(all, "model.npz");
    append_figures(all, reduction);
    assert_ok(pcr_buffer_check(all));
    pcrem_reduction_destroy(&reduction);
    pcrem_options_destroy(&options);
    pcrem_dataset_destroy(&data);
    return all;
}

#define QUICK                                                                                      \
    "pcs=3 steps=20 hidden=5 stability_runs=1 keep=4 perturbation=0.02 extra=rho threads=2 "

/* Besides the usual flame, one with all that makes a figure undefined: no hot rows, a constant
 * species and a constant target. */
static void compare_hosts(void (*enter)(void), void (*leave)(void)) {
    for (int is_odd = 0; is_odd < 2; is_odd++) {
        pcrem_dataset *flame = test_flame(800, 1);
        if (is_odd) {
            pcrem_dataset *all = flame;
            assert_ok(pcrem_dataset_filter(all, "T", 0, 480, &flame));
            pcrem_dataset_destroy(&all);
            test_vary_pressure(&flame);
            test_set_column(&flame, "NO", (double[800]){});
            test_set_column(&flame, "rho", (double[800]){});
        }
        const char *settings = is_odd ? QUICK "recipe=paper" : QUICK "split=time";
        pcrem_buffer *expected = run_job(flame, settings);
        enter();
        pcrem_buffer *actual = run_job(flame, settings);
        leave();
        assert_int_equal(actual->size, expected->size);
        assert_true(memcmp(actual->data, expected->data, (size_t)actual->size) == 0);
        pcrem_buffer_destroy(&actual);
        pcrem_buffer_destroy(&expected);
        pcrem_dataset_destroy(&flame);
    }
}

static int hosts_traps;

static void start_trapping(void) {
    enable_traps(nullptr);
    hosts_traps = fegetexcept();
}

static void stop_trapping(void) {
    const int traps = fegetexcept();
    assert_int_equal(disable_traps(nullptr), 0);
    assert_int_equal(traps, hosts_traps);
}

TEST(traps_change_nothing_and_stay_on) { compare_hosts(start_trapping, stop_trapping); }

static void use_comma(void) { setlocale(LC_ALL, "de_DE.UTF-8"); }

static void use_point(void) {
    assert_string_equal(localeconv()->decimal_point, ",");
    setlocale(LC_ALL, "C");
}

TEST(a_decimal_comma_changes_nothing_and_stays) {
    if (!setlocale(LC_ALL, "de_DE.UTF-8"))
        skip();
    use_point();
    compare_hosts(use_comma, use_point);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        scratch_test(traps_change_nothing_and_stay_on),
        scratch_test(a_decimal_comma_changes_nothing_and_stays),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
