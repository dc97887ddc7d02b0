// Ray casts and shape casts: where a convex shape that moves without turning first touches another, solved directly
// rather than by iteration. Everything is in the target's frame.
#ifndef SKUA_GEOMETRY_CAST_H
#define SKUA_GEOMETRY_CAST_H

#include "geometry/convex.h"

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

// Where two shapes meet that just touch along `normal`.
vec2 sk_touch_point(const convex *target, const convex *probe, pose where, vec2 normal);

// How far the point is from the shape, and in which direction. Both are zero if it is in or on the shape.
separation sk_convex_distance(const convex *shape, vec2 point);

// The convex hull of 1 to MAX_CORNERS points.
convex sk_convex_hull(const vec2 *points, uint32_t count, float radius);

static inline convex point_convex(float radius) {
    return (convex){.count = 1, .radius = radius, .thickness = radius, .reach = radius};
}

#endif
