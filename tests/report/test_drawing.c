#include "../support/check.h"

#include "core/numbers.h"
#include "core/random.h"
#include "report/raster.h"

TEST(text_is_escaped_and_cut_between_characters) {
    pcrem_buffer *out;
    assert_ok(pcr_buffer_create(&out));
    pcr_html_text(out, "<a b='c\"&>\x01");
    assert_string_equal(out->data, "&#60;a b=&#39;c&#34;&#38;&#62; ");
    pcr_buffer_clear(out);
    pcr_html_short_text(out, "αβγ", 2);
    pcr_html_short_text(out, "αβ", 2);
    assert_string_equal(out->data, "αβ…αβ");
    pcrem_buffer_destroy(&out);
}

TEST(numbers_are_short) {
    static const struct {
        double value;
        const char *text;
    } cases[] = {{0, "0"},         {-0.0, "0"},        {0.12345, "0.123"},
                 {2345.6, "2346"}, {999.7, "1000"},    {2.5e-5, "2.5e-5"},
                 {-1e12, "-1e12"}, {9.999e-7, "1e-6"}, {NAN, "–"}};
    pcrem_buffer *out;
    assert_ok(pcr_buffer_create(&out));
    for (int64_t i = 0; i < PCR_COUNT(cases); i++) {
        pcr_buffer_clear(out);
        pcr_html_number(out, cases[i].value, 3);
        assert_string_equal(out->data, cases[i].text);
    }
    pcrem_buffer_destroy(&out);
}

TEST(ticks_are_round) {
    double ticks[PCR_MAX_TICKS];
    assert_int_equal(pcr_axis_ticks((pcr_axis){PCR_AXIS_LINEAR, 300, 2300, 1}, 4, ticks), 4);
    assert_near(ticks[0], 500, 0);
    assert_near(ticks[3], 2000, 0);
    const pcr_axis axis = pcr_axis_over(PCR_AXIS_LOG, (double[]){0, 0.02, NAN, 3}, 4);
    assert_int_equal(pcr_axis_ticks(axis, 10, ticks), 4);
    assert_near(ticks[0], 0.01, 1e-15);
    assert_near(pcr_axis_share(axis, 0.1), 1.0 / 3, 1e-12);
}

TEST(any_range_gets_ticks_that_lie_on_it) {
    for (uint64_t trial = 0; trial < 3000; trial++) {
        const double size = pow(10, 60 * pcr_random_unit(trial, 0) - 30);
        const double low = size * (pcr_random_unit(trial, 1) - 0.5);
        const double ends[] = {low, trial % 10 ? low + size * pcr_random_unit(trial, 2) : low};
        const pcr_axis axis = pcr_axis_over((pcr_axis_kind)(trial % 3), ends, 2);
        const double slack = 1e-6 * (axis.high - axis.low);
        double ticks[PCR_MAX_TICKS];
        const int count = pcr_axis_ticks(axis, 4, ticks);
        check_that(slack > 0 && count >= 1 && count <= 4, "%d ticks on %g to %g", count, axis.low,
                   axis.high);
        for (int i = 0; i < count; i++)
            assert_true(ticks[i] >= axis.low - slack && ticks[i] <= axis.high + slack);
    }
}

TEST(a_uniform_mesh_gets_a_pixel_per_cell) {
    enum { WIDTH = 7, HEIGHT = 5, N_CELLS = WIDTH * HEIGHT };
    double x[N_CELLS], y[N_CELLS];
    for (int i = 0; i < N_CELLS; i++) {
        const int row = i / WIDTH;
        x[i] = (float)(0.1 * (i % WIDTH) - 0.35);
        y[i] = (float)(-0.3 * row);
    }
    pcr_arena arena = {};
    pcr_raster raster;
    assert_ok(pcr_rasterize(N_CELLS, x, y, &arena, &raster));
    assert_int_equal(raster.width, WIDTH);
    assert_int_equal(raster.height, HEIGHT);
    for (int i = 0; i < N_CELLS; i++)
        assert_int_equal(raster.points[i], i);
    pcr_arena_free(&arena);
}

TEST(scattered_points_fill_the_pixels_nearest_to_them) {
    enum { N_POINTS = 60 };
    double x[N_POINTS], y[N_POINTS];
    for (int i = 0; i < N_POINTS; i++) {
        x[i] = pow(pcr_random_unit(1, i), 2);
        y[i] = 3 * pcr_random_unit(2, i);
    }
    pcr_arena arena = {};
    pcr_raster raster;
    assert_ok(pcr_rasterize(N_POINTS, x, y, &arena, &raster));
    const double dx = (raster.x.high - raster.x.low) / (double)(raster.width - 1);
    const double dy = (raster.y.high - raster.y.low) / (double)(raster.height - 1);
    for (int64_t at = 0; at < raster.width * raster.height; at++) {
        const int64_t row = at / raster.width, shown = raster.points[at];
        const double px = raster.x.low + dx * (double)(at % raster.width);
        const double py = raster.y.high - dy * (double)row;
        double least = INFINITY;
        for (int i = 0; i < N_POINTS; i++)
            least = fmin(least, hypot(x[i] - px, y[i] - py));
        assert_near(hypot(x[shown] - px, y[shown] - py), least, hypot(dx, dy));
    }
    pcr_arena_free(&arena);
}

TEST(dots_that_touch_become_one_stroke) {
    const pcr_axis axis = {PCR_AXIS_LINEAR, 0, 120, 1};
    const pcr_plot plot = {{0, 0, 120, 120}, axis, axis};
    pcrem_buffer *out;
    assert_ok(pcr_buffer_create(&out));
    pcr_plot_dots(out, &plot, "dots", 6, (double[]){3, 4, 5, 4.2, 10, 120},
                  (double[]){100, 100, 100, 100, 100, 0});
    assert_non_null(strstr(out->data, " d='M3 20h2m5 0h0M120 120h0'"));
    pcrem_buffer_destroy(&out);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_is_escaped_and_cut_between_characters),
        cmocka_unit_test(numbers_are_short),
        cmocka_unit_test(ticks_are_round),
        cmocka_unit_test(any_range_gets_ticks_that_lie_on_it),
        cmocka_unit_test(a_uniform_mesh_gets_a_pixel_per_cell),
        cmocka_unit_test(scattered_points_fill_the_pixels_nearest_to_them),
        cmocka_unit_test(dots_that_touch_become_one_stroke),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
