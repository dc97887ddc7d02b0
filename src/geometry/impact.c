// Conservative advancement: steps along the sweeps by the separation over an upper bound on the closing speed.
#include "geometry/impact.h"

#include "math/trig.h"

enum { MAX_ADVANCES = 40 }; // bounds the cost; only fast rotation makes the advances this short

// Below this a float's rounding is as large as the gap. Metres.
#define MIN_TOLERANCE 2e-5F

pose sk_sweep_pose(const sweep *path, float fraction) {
    pose now = {add(path->start.position, scale(path->move, fraction)), path->start.rotation};
    if (path->turn == 0 || fraction == 0) return now;
    now.rotation = rotate(sk_rotation_of(path->turn * fraction), path->start.rotation);
    now.position = add(now.position, rotate(sub(path->start.rotation, now.rotation), path->pivot));
    return now;
}

static float swing_of(const convex *shape, const sweep *path) {
    return path->turn == 0 ? 0 : abs_of(path->turn) * convex_lever(shape, path->pivot);
}

float sk_most_approach(const convex *a, const sweep *path_a, const convex *b, const sweep *path_b) {
    return length(sub(path_b->move, path_a->move)) + swing_of(a, path_a) + swing_of(b, path_b);
}

impact sk_find_impact(const convex *a, const sweep *path_a, const convex *b, const sweep *path_b, float close,
                      float depth) {
    // Measured from a's start, so that precision does not depend on where in the world this happens.
    sweep near_a = *path_a, near_b = *path_b;
    near_b.start.position = sub(near_b.start.position, near_a.start.position);
    near_a.start.position = (vec2){0, 0};
    vec2 move = sub(near_b.move, near_a.move);
    float swing = swing_of(a, path_a) + swing_of(b, path_b);
    float tolerance = max_of(min_of(depth / 2, close / 4), MIN_TOLERANCE);

    float fraction = 0, touch = -1;
    for (int i = 0; i < MAX_ADVANCES; i++) {
        pose now_a = sk_sweep_pose(&near_a, fraction);
        separation apart = sk_convex_separation(a, b, relative_pose(now_a, sk_sweep_pose(&near_b, fraction)));
        if (i == 0 && apart.distance < close) return (impact){IMPACT_CLOSE, 0};
        float closing = swing - dot(move, rotate(now_a.rotation, apart.normal));
        if (touch < 0 && apart.distance < tolerance) touch = fraction;
        if (apart.distance < tolerance - depth && closing > 0) return (impact){IMPACT_HIT, touch};
        if (closing * (1 - fraction) <= max_of(apart.distance + depth, 0)) return (impact){IMPACT_NONE, 1};
        // The first target is just short of the surface, where a contact is speculative and so rigid, rather than soft.
        fraction += (apart.distance + (touch < 0 ? -tolerance / 2 : depth)) / closing;
    }
    return (impact){IMPACT_UNSETTLED, touch < 0 ? fraction : touch};
}
