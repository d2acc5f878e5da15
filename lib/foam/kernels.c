/* A face to a lane. */
#include "foam/kernels.h"

#include "core/numbers.h"
#include "simd/doubles.h"

typedef struct {
    vdouble x, y, z;
} vectors;

INLINE vectors plus(vectors a, vectors b) { return (vectors){a.x + b.x, a.y + b.y, a.z + b.z}; }
INLINE vectors minus(vectors a, vectors b) { return (vectors){a.x - b.x, a.y - b.y, a.z - b.z}; }
INLINE vectors times(vdouble s, vectors a) { return (vectors){s * a.x, s * a.y, s * a.z}; }

INLINE vectors cross(vectors a, vectors b) {
    return (vectors){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

typedef struct {
    int64_t n_corners[DOUBLES], most_corners;
    const int32_t *corners[DOUBLES];
    const pcr_foam_vector *points;
} face_group;

/* A face that has no i-th corner gives its last. */
INLINE vectors corners_at(const face_group *group, int64_t i) {
    vdouble x = {}, y = {}, z = {};
    UNROLLED (int lane = 0; lane < DOUBLES; lane++) {
        const pcr_foam_vector *point =
            &group->points[group->corners[lane][pcr_min(i, group->n_corners[lane] - 1)]];
        x[lane] = point->x;
        y[lane] = point->y;
        z[lane] = point->z;
    }
    return (vectors){x, y, z};
}

/* 1 in the lanes whose faces have an i-th corner, and else 0. */
INLINE vdouble presence(vlong n_corners, int64_t i) {
    return (vdouble)((n_corners > i) & (vlong)splat_double(1));
}

/* A fan of triangles around the mean of the corners. */
INLINE void measure_group(const face_group *group, vectors *centre, vectors *area) {
    enum { N_KEPT = 8 }; /* gathering costs more than the arithmetic */
    vlong n_corners;
    memcpy(&n_corners, group->n_corners, sizeof n_corners);
    vectors kept[N_KEPT], corner = {}, middle = {}, normals = {}, moment = {};
    for (int64_t i = 0; i < group->most_corners; i++) {
        corner = corners_at(group, i);
        if (i < N_KEPT)
            kept[i] = corner;
        middle = plus(middle, times(presence(n_corners, i), corner));
    }
    middle = times(1 / __builtin_convertvector(n_corners, vdouble), middle);
    vdouble size = {};
    vectors from = minus(corner, middle);
    for (int64_t i = 0; i < group->most_corners; i++) {
        const vectors to = minus(i < N_KEPT ? kept[i] : corners_at(group, i), middle);
        const vectors normal = times(presence(n_corners, i), cross(from, to));
        const vdouble weight =
            root_doubles(normal.x * normal.x + normal.y * normal.y + normal.z * normal.z);
        normals = plus(normals, normal);
        moment = plus(moment, times(weight, plus(from, to)));
        size += weight;
        from = to;
    }
    const vdouble scale = choose_doubles(size > 1e-150, 1 / (3 * size), (vdouble){});
    *centre = plus(middle, times(scale, moment));
    *area = times(splat_double(0.5), normals);
}

/* Lanes past the last face repeat it. */
static void measure_faces(const pcr_foam_faces *faces, pcr_foam_vector *centres,
                          pcr_foam_vector *areas) {
    for (int64_t first = 0; first < faces->count; first += DOUBLES) {
        face_group group = {.points = faces->points};
        UNROLLED (int lane = 0; lane < DOUBLES; lane++) {
            const int32_t *start = faces->starts + pcr_min(first + lane, faces->count - 1);
            group.corners[lane] = faces->corners + start[0];
            group.n_corners[lane] = start[1] - start[0];
            group.most_corners = pcr_max(group.most_corners, start[1] - start[0]);
        }
        vectors centre, area;
        measure_group(&group, &centre, &area);
        for (int lane = 0; lane < DOUBLES && first + lane < faces->count; lane++) {
            centres[first + lane] =
                (pcr_foam_vector){centre.x[lane], centre.y[lane], centre.z[lane]};
            areas[first + lane] = (pcr_foam_vector){area.x[lane], area.y[lane], area.z[lane]};
        }
    }
}

const pcr_foam_kernel_set PCR_KERNEL_TABLE(pcr_foam_kernels) = {measure_faces};
