// Ray casts and shape casts: where a convex shape that moves without turning first touches another, solved directly
// rather than by iteration. Everything is in the target's frame.
#ifndef SKUA_GEOMETRY_CAST_H
#define SKUA_GEOMETRY_CAST_H

#include "geometry/convex.h"

// A move that nears a face by less than this share of its length runs along it. It allows for rounded directions.
#define PARALLEL_SINE 1e-4F

// Normals this alike, 0.8 degrees, are those of one plane.
#define SAME_NORMAL_COSINE 0.9999F

typedef struct meeting {
    bool met;
    bool inside; // they touch or overlap at the start; the fraction and normal are then zero
    float fraction;
    vec2 normal; // out of the target
} meeting;

// A ray is a probe of one point. Rays cannot slip between targets that share a corner.
meeting sk_convex_cast(const convex *target, const convex *probe, pose start, vec2 move);

static inline bool convexes_touch(const convex *target, const convex *probe, pose where) {
    return sk_convex_cast(target, probe, where, (vec2){0, 0}).inside;
}

// The support feature: the face or corner of a core that lies farthest along a direction. `low` and `high` are its
// ends, measured to the left of that direction.
typedef struct support {
    float height, low, high;
} support;

support sk_convex_support(const convex *shape, vec2 direction);

// Where two shapes meet that just touch along `normal`.
vec2 sk_touch_point(const convex *target, const convex *probe, pose where, vec2 normal);

// How far the point is from the shape, and in which direction. Both are zero if it is in or on the shape.
separation sk_convex_distance(const convex *shape, vec2 point);

// The convex hull of 1 to MAX_CORNERS points.
convex sk_convex_hull(const vec2 *points, uint32_t count, float radius);

static inline convex point_convex(float radius) {
    return (convex){.count = 1, .radius = radius, .thickness = radius, .reach = radius, .corners[0].normal = {0, 1}};
}

#endif
