// The convex hull of a few points, by Andrew's monotone chain.
#include "geometry/cast.h"
#include "geometry/orientation.h"

// Radians. Flatter corners are dropped, so that the normals keep their order when they are rotated in floats.
#define MIN_TURN 1e-6

static bool is_corner(vec2 before, vec2 point, vec2 after) {
    precise in = precise_from(before, point), out = precise_from(point, after);
    double turn = precise_cross(in, out);
    return turn > 0 && turn > MIN_TURN * precise_dot(in, out);
}

static bool is_further_right(vec2 a, vec2 b) { return a.x > b.x || (a.x == b.x && a.y > b.y); }

convex sk_convex_hull(const vec2 *points, uint32_t count, float radius) {
    vec2 sorted[MAX_CORNERS] = {0}, hull[2 * MAX_CORNERS] = {0};
    for (uint32_t i = 0; i < count; i++) {
        uint32_t place = i;
        for (; place > 0 && is_further_right(sorted[place - 1], points[i]); place--) sorted[place] = sorted[place - 1];
        sorted[place] = points[i];
    }
    if (same_point(sorted[0], sorted[count - 1])) return sk_convex_make(sorted, 1, radius);
    uint32_t kept = 0;
    for (int upper = 0; upper < 2; upper++) {
        uint32_t start = kept;
        for (uint32_t i = 0; i < count; i++) {
            vec2 next = sorted[upper ? count - 1 - i : i];
            while (kept >= start + 2 && !is_corner(hull[kept - 2], hull[kept - 1], next)) kept--;
            hull[kept++] = next;
        }
        kept--; // the other half starts there
    }
    return sk_convex_make(hull, kept < count ? kept : count, radius);
}
