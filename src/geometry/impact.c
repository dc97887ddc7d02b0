// Each advance goes as far as no corner of one shape can have reached the other's supporting plane. The corners' paths
// are bounded to second order, so shapes that slide or roll along each other still advance quickly.
#include "geometry/impact.h"

#include "math/trig.h"

enum { MAX_ADVANCES = 40 }; // bounds the cost; only fast rotation makes the advances this short

pose sk_sweep_pose(const sweep *path, float fraction) {
    pose now = {add(path->start.position, scale(path->move, fraction)), path->start.rotation};
    if (path->turn == 0 || fraction == 0) return now;
    now.rotation = rotate(sk_rotation_of(path->turn * fraction), path->start.rotation);
    now.position = add(now.position, rotate(sub(path->start.rotation, now.rotation), path->pivot));
    return now;
}

moment sk_moment_at(const sweeping *shapes, float fraction) {
    pose b_in_a = relative_pose(sk_sweep_pose(&shapes->path_a, fraction), sk_sweep_pose(&shapes->path_b, fraction));
    return (moment){fraction, b_in_a, sk_convex_separation(shapes->a, shapes->b, b_in_a)};
}

static float swing_of(const convex *shape, const sweep *path) {
    return path->turn == 0 ? 0 : abs_of(path->turn) * convex_lever(shape, path->pivot);
}

float sk_most_approach(const sweeping *shapes) {
    return length(sub(shapes->path_b.move, shapes->path_a.move)) + swing_of(shapes->a, &shapes->path_a) +
           swing_of(shapes->b, &shapes->path_b);
}

// The least positive root of gap + rate t - bend t² / 2, in the form that does not cancel; or more than 1.
static float time_to_close(float gap, float rate, float bend) {
    float root = square_root(rate * rate + 2 * bend * gap);
    if (rate > 0) return bend > 0 ? (rate + root) / bend : 2;
    return root - rate > 0 ? 2 * gap / (root - rate) : 2;
}

// In the frame of `held`, whose supporting plane is fixed there. `gap` is that of the nearest corner of `moving`.
static float safe_advance(const sweep *held, const convex *moving, const sweep *path, float fraction, pose where,
                          vec2 normal, float gap) {
    vec2 rotation = sk_sweep_pose(held, fraction).rotation, move = unrotate(rotation, sub(path->move, held->move));
    vec2 between = sub(to_world(where, path->pivot), held->pivot);
    float turn = path->turn - held->turn, spin = abs_of(held->turn), speed = spin > 0 ? length(move) : 0;
    // Centripetal, Coriolis and centrifugal accelerations.
    float bend = turn == 0 ? 0 : turn * turn * convex_lever(moving, path->pivot);
    if (spin > 0) bend += spin * (2 * speed + spin * (length(between) + speed));
    float rate = dot(move, normal) - held->turn * cross(between, normal);
    vec2 own_normal = unrotate(where.rotation, normal);
    float lowest = SKUA_MAX_MAGNITUDE, advance = 2;
    for (uint32_t i = 0; i < moving->count; i++)
        lowest = min_of(lowest, dot(sub(moving->corners[i].point, path->pivot), own_normal));
    for (uint32_t i = 0; i < moving->count; i++) {
        vec2 arm = sub(moving->corners[i].point, path->pivot);
        advance = min_of(
            advance, time_to_close(gap + (dot(arm, own_normal) - lowest), rate + turn * cross(arm, own_normal), bend));
    }
    return advance;
}

bool sk_advance_to(const sweeping *shapes, moment *now, float target, float tolerance) {
    for (int i = 0; i < MAX_ADVANCES; i++) {
        float gap = now->apart.distance - target;
        if (gap <= tolerance) return true;
        // Either frame gives a safe advance. A ball's spin is no matter from the other's, nor a long face's from its
        // own.
        float advance = safe_advance(&shapes->path_a, shapes->b, &shapes->path_b, now->fraction, now->b_in_a,
                                     now->apart.normal, gap);
        if (now->fraction + advance < 1 && (shapes->path_a.turn != 0 || shapes->path_b.turn != 0)) {
            pose a_in_b = relative_pose(now->b_in_a, (pose){{0, 0}, {1, 0}});
            advance = max_of(advance, safe_advance(&shapes->path_b, shapes->a, &shapes->path_a, now->fraction, a_in_b,
                                                   negate(rotate(a_in_b.rotation, now->apart.normal)), gap));
            // Two balls that both spin leave only the first-order bound.
            float closing = swing_of(shapes->a, &shapes->path_a) + swing_of(shapes->b, &shapes->path_b) -
                            dot(sub(shapes->path_b.move, shapes->path_a.move),
                                rotate(sk_sweep_pose(&shapes->path_a, now->fraction).rotation, now->apart.normal));
            advance = max_of(advance, time_to_close(gap, -closing, 0));
        }
        if (!(now->fraction + advance < 1)) return false;
        *now = sk_moment_at(shapes, now->fraction + advance);
    }
    return true;
}
