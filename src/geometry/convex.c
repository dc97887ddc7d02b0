// Building a convex shape, its AABB, and the separation of two of them.
#include "geometry/convex.h"

// Corners nearer than the root of this coincide, and have no direction between them. m².
#define MIN_CORNER_GAP_SQUARED 1e-20F

static vec2 outward_normal(vec2 from, vec2 to) {
    double x = (double)to.x - from.x, y = (double)to.y - from.y, size = __builtin_sqrt(x * x + y * y);
    return size > 0 ? (vec2){(float)(y / size), (float)(-x / size)} : (vec2){0, 1};
}

convex sk_convex_make(const vec2 *points, uint32_t count, float radius) {
    convex shape = {.count = count, .radius = radius};
    vec2 offsets = {0, 0};
    for (uint32_t i = 0; i < MAX_CORNERS; i++) {
        vec2 point = points[i % count];
        shape.corners[i] = (corner){point, outward_normal(point, points[(i + 1) % count])};
        if (i < count) offsets = add(offsets, sub(point, points[0]));
    }
    shape.center = add(points[0], scale(offsets, 1 / (float)count));
    float nearest_edge = SKUA_MAX_COORDINATE, farthest_corner = 0;
    for (uint32_t i = 0; i < count; i++) {
        vec2 outward = sub(points[i], shape.center);
        nearest_edge = min_of(nearest_edge, dot(outward, shape.corners[i].normal));
        farthest_corner = max_of(farthest_corner, length(outward));
    }
    shape.thickness = radius + (count > 2 ? max_of(nearest_edge, 0) : 0);
    shape.reach = radius + farthest_corner;
    return shape;
}

bounds sk_convex_bounds(const convex *shape, pose where) {
    bounds box = NO_BOUNDS;
    for (uint32_t i = 0; i < shape->count; i++) {
        vec2 point = to_world(where, shape->corners[i].point);
        box = bounds_join(box, (bounds){point, point});
    }
    return bounds_grow(box, shape->radius);
}

static float lowest_along(const corner *corners, uint32_t count, vec2 from, vec2 direction) {
    float lowest = 1e30F;
    for (uint32_t i = 0; i < count; i++) lowest = min_of(lowest, dot(sub(corners[i].point, from), direction));
    return lowest;
}

static void keep_wider(separation *best, float distance, vec2 normal) {
    if (distance > best->distance) *best = (separation){distance, normal};
}

// The widest gap between convex cores lies along the normal of an edge, or between their two nearest corners.
separation sk_convex_separation(const convex *a, const convex *b, pose b_in_a) {
    corner moved[MAX_CORNERS];
    separation best = {-1e30F, {0, 1}};
    vec2 nearest_from = {0, 0}, nearest = {0, 0};
    float nearest_squared = 1e30F;
    for (uint32_t j = 0; j < b->count; j++) {
        moved[j] = (corner){to_world(b_in_a, b->corners[j].point), rotate(b_in_a.rotation, b->corners[j].normal)};
        keep_wider(&best, lowest_along(a->corners, a->count, moved[j].point, moved[j].normal), negate(moved[j].normal));
        for (uint32_t i = 0; i < a->count; i++) {
            vec2 between = sub(moved[j].point, a->corners[i].point);
            if (dot(between, between) >= nearest_squared) continue;
            nearest_squared = dot(between, between);
            nearest_from = a->corners[i].point;
            nearest = between;
        }
    }
    for (uint32_t i = 0; i < a->count; i++)
        keep_wider(&best, lowest_along(moved, b->count, a->corners[i].point, a->corners[i].normal),
                   a->corners[i].normal);
    if (nearest_squared > MIN_CORNER_GAP_SQUARED) {
        vec2 normal = direction_of(nearest);
        float gap = lowest_along(moved, b->count, nearest_from, normal) +
                    lowest_along(a->corners, a->count, nearest_from, negate(normal));
        keep_wider(&best, gap, normal);
    }
    best.distance -= a->radius + b->radius;
    return best;
}
