#include "../support/check.h"
#include "../support/flame.h"

#include "core/numbers.h"
#include "core/text.h"

static pcrem_reduction *reduce(const pcrem_dataset *data, const char *settings) {
    char all[256];
    pcr_format(all, sizeof all, "pcs=3 steps=20 sensitivity_rows=100 stability_runs=0 %s",
               settings);
    pcrem_options *options = test_options(all);
    pcrem_reduction *reduction;
    assert_ok(pcrem_reduce(data, options, &reduction));
    pcrem_options_destroy(&options);
    return reduction;
}

static void assert_page_says(const pcrem_dataset *data, const char *settings, const char *words) {
    pcrem_reduction *reduction = reduce(data, settings);
    pcrem_buffer *html;
    assert_ok(pcrem_reduction_report(reduction, &html));
    check_that(strstr(pcrem_buffer_data(html), words), "the page lacks '%s'", words);
    pcrem_buffer_destroy(&html);
    pcrem_reduction_destroy(&reduction);
}

TEST(maps_show_the_time_asked_for) {
    pcrem_dataset *data = test_flame(4000, 1);
    assert_page_says(data, "refit=false", "at t = 2, from 200 rows");
    assert_page_says(data, "refit=false map_time=0.72", "at t = 0.7, from 200 rows");
    assert_page_says(data, "refit=false map_time=-5", "at t = 0.1, from 200 rows");
    pcrem_dataset_destroy(&data);
}

TEST(fewer_coordinates_give_profiles_or_a_remark) {
    static const char *const columns[] = {"T", "H2", "O2", "H2O", "OH", "x"};
    pcrem_dataset *flame = test_flame(1000, 1), *line, *points;
    assert_ok(pcrem_dataset_select(flame, 6, columns, &line));
    assert_ok(pcrem_dataset_select(flame, 5, columns, &points));
    assert_page_says(line, "refit=false", "reference and reconstruction");
    assert_page_says(points, "refit=false", "maps need");
    pcrem_dataset_destroy(&points);
    pcrem_dataset_destroy(&line);
    pcrem_dataset_destroy(&flame);
}

TEST(the_page_depends_on_neither_threads_nor_later_snapshots) {
    pcrem_dataset *data = test_flame(2000, 1), *more = test_flame(500, 2);
    pcrem_reduction *one = reduce(data, "keep=4"), *two = reduce(data, "keep=4 threads=2");
    pcrem_buffer *before, *after;
    assert_ok(pcrem_reduction_report(one, &before));
    assert_ok(pcrem_dataset_append(data, more));
    pcrem_dataset_destroy(&data);
    assert_ok(pcrem_reduction_report(two, &after));
    assert_true(strcmp(pcrem_buffer_data(before), pcrem_buffer_data(after)) == 0);
    pcrem_buffer_destroy(&after);
    pcrem_buffer_destroy(&before);
    pcrem_reduction_destroy(&two);
    pcrem_reduction_destroy(&one);
    pcrem_dataset_destroy(&more);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(maps_show_the_time_asked_for),
        cmocka_unit_test(fewer_coordinates_give_profiles_or_a_remark),
        cmocka_unit_test(the_page_depends_on_neither_threads_nor_later_snapshots),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
