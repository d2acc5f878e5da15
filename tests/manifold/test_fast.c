/* The fast sums against the exact ones, on clouds that strain them. */
#include "clouds.h"
#include "core/random.h"
#include "manifold/kernels.h"

enum { MOST_AXES = 7, MOST_TARGETS = 17 };

typedef enum { SOLID, SHEET, GRID, REPEATED, MOSTLY_AIR } shape;

static double draw(int64_t row, int64_t column) {
    return pcr_random_unit((uint64_t)column, (uint64_t)row);
}

static double coordinate(shape kind, int64_t row, int64_t axis) {
    switch (kind) {
    case SHEET:
        return axis < 2 ? draw(row, axis) : sin((double)axis * draw(row, 0) + draw(row, 1));
    case GRID:
        return (double)(axis ? row / 25 : row % 25);
    case REPEATED:
        return draw(row % 170 * (row % 3 > 0), axis);
    case MOSTLY_AIR: /* nine rows in ten lie within 1e-3 to 1e-15 of a corner */
        return draw(row, axis) * (row % 10 ? pow(10, -3 - 12 * draw(row, -1)) : 1);
    case SOLID:
        break;
    }
    return draw(row, axis);
}

/* Smooth, wavy, noise, and one row's spike; the last two have long, flat tails. */
static double target(shape kind, int64_t row, int64_t m) {
    const double x = coordinate(kind, row, 0) / (kind == GRID ? 25 : 1);
    const double by_kind[] = {x * x + coordinate(kind, row, 1), sin((double)(9 + m) * x),
                              draw(row, 100 + m), row == 10 * m};
    return by_kind[m % 4];
}

static pcrem_dataset *make_cloud(shape kind, int64_t n_rows) {
    char text[MOST_AXES + MOST_TARGETS][8];
    const char *names[MOST_AXES + MOST_TARGETS];
    for (int k = 0; k < PCR_COUNT(names); k++) {
        pcr_format(text[k], sizeof text[k], k < MOST_AXES ? "x%d" : "y%d",
                   k < MOST_AXES ? k : k - MOST_AXES);
        names[k] = text[k];
    }
    pcrem_dataset *dataset = nullptr;
    double *values = nullptr;
    assert_ok(
        pcr_dataset_allocate((pcr_names){PCR_COUNT(names), names}, n_rows, &values, &dataset));
    for (int64_t k = 0; k < PCR_COUNT(names); k++)
        for (int64_t row = 0; row < n_rows; row++)
            *values++ = k < MOST_AXES ? coordinate(kind, row, k) : target(kind, row, k - MOST_AXES);
    return dataset;
}

static void compare_sums(shape kind, int64_t n_rows, const char *options) {
    char common[256];
    pcr_format(common, sizeof common, "targets=y0,y1,y2,y3 bandwidths=30 %s", options);
    pcrem_dataset *cloud = make_cloud(kind, n_rows);
    assessed fast, exact;
    assert_ok(try_cost(cloud, common, "", &fast));
    assert_ok(try_cost(cloud, common, "manifold_sums=exact", &exact));
    for (int64_t row = 0; row < pcrem_table_row_count(exact.curves); row++)
        assert_near(cell(fast.curves, row, "variance"), cell(exact.curves, row, "variance"), 3e-4);
    for (int64_t m = 0; m < pcrem_table_row_count(exact.targets); m++) {
        assert_near(cell(fast.targets, m, "cost") / cell(exact.targets, m, "cost"), 1, 1e-3);
        assert_near(cell(fast.targets, m, "overlap"), cell(exact.targets, m, "overlap"), 1e-12);
    }
    release(&fast);
    release(&exact);
    pcrem_dataset_destroy(&cloud);
}

TEST(any_number_of_axes) {
    compare_sums(SOLID, 500, "manifold_axes=x0");
    compare_sums(SHEET, 1500, "manifold_axes=x0,x1,x2");
    compare_sums(SHEET, 500, "manifold_axes=x0,x1,x2,x3,x4");
    compare_sums(SOLID, 600, "manifold_axes=x0,x1,x2,x3,x4,x5,x6 manifold_box=-1to1");
}

TEST(grids_repeats_and_clusters) {
    compare_sums(GRID, 625, "manifold_axes=x0,x1");
    compare_sums(REPEATED, 500, "manifold_axes=x0,x1 overlap=raw");
    compare_sums(MOSTLY_AIR, 1000, "manifold_axes=x0,x1,x2");
}

TEST(few_rows_and_many_targets) {
    compare_sums(SOLID, 2, "manifold_axes=x0 targets=y0,y2");
    compare_sums(SOLID, 13, "manifold_axes=x0,x1 targets=y0,y1,y2");
    compare_sums(REPEATED, 200,
                 "manifold_axes=x0,x1 targets=y0,y1,y2,y3,y4,y5,y6,y7,y8,y9,y10,y11,y12,y13,y14,"
                 "y15,y16");
}

TEST(flat_tails_grow_no_peaks) {
    compare_sums(SOLID, 200, "manifold_axes=x0,x1 bandwidths=1000 max_bandwidth=1e6");
    compare_sums(MOSTLY_AIR, 200, "manifold_axes=x0,x1 bandwidths=200 min_bandwidth=1e-14");
    compare_sums(SOLID, 300, "manifold_axes=x0,x1 min_bandwidth=0.02 targets=y0,y1");
}

TEST(threads_change_no_bit) {
    pcrem_dataset *cloud = make_cloud(SHEET, 3000);
    const char *common = "manifold_axes=x0,x1,x2 targets=y0,y1";
    assert_near(total_cost(cloud, common, "threads=3"), total_cost(cloud, common, ""), 0);
    pcrem_dataset_destroy(&cloud);
}

TEST(large_data_is_sampled_by_the_seed) {
    pcrem_dataset *cloud = make_cloud(SHEET, 3000), *sample = nullptr;
    const char *common = "manifold_axes=x0,x1 targets=y0,y1 manifold_rows=400";
    assert_ok(pcrem_dataset_sample(cloud, 400, 5, &sample));
    assert_near(total_cost(cloud, common, "seed=5"), total_cost(sample, common, ""), 0);
    assert_true(total_cost(cloud, common, "seed=5") != total_cost(cloud, common, "seed=6"));
    pcrem_dataset_destroy(&sample);
    pcrem_dataset_destroy(&cloud);
}

/* This is what makes the time proportional to the rows. */
TEST(a_sheets_skeleton_is_small_and_keeps_its_sums) {
    enum { ROWS = 20000, AXES = 3 };
    pcr_arena arena = {};
    const pcr_cloud cloud = {ROWS, AXES, 1, PCR_TAKE(&arena, double, ((int64_t)AXES * ROWS)),
                             PCR_TAKE(&arena, double, ROWS)};
    assert_ok(pcr_arena_check(&arena));
    double expected = 0, found = 0, overlap = 0;
    for (int64_t row = 0; row < ROWS; row++) {
        for (int64_t a = 0; a < AXES; a++)
            cloud.coordinates[a * ROWS + row] = coordinate(SHEET, row, a);
        cloud.targets[row] = draw(row, 9);
        expected += cloud.targets[row] * exp(-cloud.coordinates[row]);
    }
    pcr_tree tree;
    assert_ok(pcr_tree_build(cloud, &arena, &tree, &overlap));
    const pcr_span skeleton = tree.nodes[0].skeleton;
    assert_in_range(skeleton.count, 3, 100);
    for (int64_t point = skeleton.first; point < skeleton.first + skeleton.count; point++)
        found += tree.loads[point * PCR_LOAD_SIZE + 1] * exp(-tree.positions[point * AXES]);
    assert_near(found / expected, 1, 1e-5);
    pcr_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_number_of_axes),
        cmocka_unit_test(grids_repeats_and_clusters),
        cmocka_unit_test(few_rows_and_many_targets),
        cmocka_unit_test(flat_tails_grow_no_peaks),
        cmocka_unit_test(threads_change_no_bit),
        cmocka_unit_test(large_data_is_sampled_by_the_seed),
        cmocka_unit_test(a_sheets_skeleton_is_small_and_keeps_its_sums),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
