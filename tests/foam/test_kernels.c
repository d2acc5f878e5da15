#include "../support/check.h"
#include "core/random.h"
#include "foam/kernels.h"

#include <math.h>

enum { N_FACES = 21, MOST_CORNERS = 12, N_POINTS = N_FACES * MOST_CORNERS };

/* Convex polygons of 3 to 12 corners in the plane z = 2x + 3y, of which the last has no area. */
static pcr_foam_faces mixed_polygons(void) {
    static pcr_foam_vector points[N_POINTS];
    static int32_t starts[N_FACES + 1], corners[N_POINTS];
    for (int face = 0, at = 0; face < N_FACES; starts[++face] = at) {
        const int count = 3 + 7 * face % (MOST_CORNERS - 2), radius = face < N_FACES - 1;
        for (int i = 0; i < count; i++, at++) {
            const double angle = 2 * M_PI * (i + 0.4 * pcr_random_unit(1, at)) / count;
            const double x = face + radius * cos(angle), y = 2 * radius * sin(angle);
            corners[at] = N_POINTS - 1 - at;
            points[corners[at]] = (pcr_foam_vector){x, y, 2 * x + 3 * y};
        }
    }
    return (pcr_foam_faces){N_FACES, starts, corners, points};
}

/* By the shoelace formula, on the face's shadow. */
static void assert_measures(const pcr_foam_faces *faces, int face, pcr_foam_vector centre,
                            pcr_foam_vector area) {
    const int32_t *corners = faces->corners + faces->starts[face];
    const int count = faces->starts[face + 1] - faces->starts[face];
    double shadow = 0, x = 0, y = 0;
    for (int i = 0; i < count; i++) {
        const pcr_foam_vector a = faces->points[corners[i]],
                              b = faces->points[corners[(i + 1) % count]];
        const double triangle = (a.x * b.y - b.x * a.y) / 2;
        shadow += triangle;
        x += triangle * (a.x + b.x) / 3;
        y += triangle * (a.y + b.y) / 3;
    }
    assert_near(area.x, -2 * shadow, 1e-11);
    assert_near(area.y, -3 * shadow, 1e-11);
    assert_near(area.z, shadow, 1e-11);
    assert_near(centre.x, shadow > 0 ? x / shadow : face, 1e-11);
    assert_near(centre.y, shadow > 0 ? y / shadow : 0, 1e-11);
    assert_near(centre.z, 2 * centre.x + 3 * centre.y, 1e-11);
}

TEST(faces_with_different_counts_of_corners_share_a_vector) {
    const pcr_foam_faces faces = mixed_polygons();
    for (pcr_simd_level level = PCR_SIMD_BASELINE; level <= pcr_simd_widest(); level++) {
        pcr_foam_vector centres[N_FACES] = {}, areas[N_FACES] = {};
        PCR_KERNELS_AT(pcr_foam_kernels, level)->measure_faces(&faces, centres, areas);
        for (int face = 0; face < N_FACES; face++)
            assert_measures(&faces, face, centres[face], areas[face]);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(faces_with_different_counts_of_corners_share_a_vector),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
