// Keeps each awake part inside its box. A box is made again only when the part leaves it, so a part that barely moves
// starts no search for pairs.
#include "step/continuous/continuous.h"
#include "step/kernels.h"

// A box is also made again when it is this many times its room too large, as after a bullet has stopped.
#define MOST_EXCESS_ROOMS 12.0F

typedef struct wide_bounds {
    wide2 low, high;
} wide_bounds;

KERNEL wide_bounds grown(wide_bounds box, wide margin) {
    return (wide_bounds){{box.low.x - margin, box.low.y - margin}, {box.high.x + margin, box.high.y + margin}};
}

KERNEL wide_bounds core_bounds(const skua_world *world, const lane_index *parts, wide_int counts, wide_pose pose) {
    wide2 first = wide2_rotate(pose.rotation, first_pair(GATHER(world->convexes, corners[0], parts->at)));
    wide_bounds box = {first, first};
    for (int32_t i = 1; wide_any(counts > i); i++) {
        wide2 point = wide2_rotate(pose.rotation, first_pair(GATHER(world->convexes, corners[i], parts->at)));
        box.low = (wide2){wide_min(box.low.x, point.x), wide_min(box.low.y, point.y)};
        box.high = (wide2){wide_max(box.high.x, point.x), wide_max(box.high.y, point.y)};
    }
    return (wide_bounds){wide2_add(box.low, pose.position), wide2_add(box.high, pose.position)};
}

// A swept part's box holds its whole path, so that it is paired with what it is about to hit. While there are any,
// so does the box of anything fast enough to jump over one, or about to be made so by a motor.
KERNEL wide_bounds swept(const stepper *step, wide_bounds box, const lane_index *parts, const lane_index *bodies,
                         wide_mask sweeps) {
    wide4 velocity = GATHER(step->world->motions, velocity, bodies->at);
    wide4 size = GATHER(step->world->convexes, count, parts->at);
    wide2 arm = wide2_sub(first_pair(GATHER(step->world->convexes, center, parts->at)),
                          first_pair(GATHER(step->world->bodies, center, bodies->at)));
    wide reach = wide2_length(arm) + size.w - size.y, driven = {0};
    if (step->world->swept_parts.count) {
        sweep unused;
        for (int lane = 0; lane < LANES; lane++)
            if (step->world->bodies[bodies->at[lane]].joint_count)
                driven[lane] = sk_drive_path(step, bodies->at[lane], &unused);
        wide speed = wide2_length(first_pair(velocity)) + wide_abs(velocity.z) * reach;
        sweeps |= speed * step->seconds + driven > FAST_TRAVEL * size.z;
    }
    wide seconds = wide_where(sweeps, wide_of(step->seconds));
    wide2 move = wide2_scale(first_pair(velocity), seconds);
    box.low = wide2_sub(box.low, (wide2){wide_positive(-move.x), wide_positive(-move.y)});
    box.high = wide2_add(box.high, (wide2){wide_positive(move.x), wide_positive(move.y)});
    return grown(box, reach * wide_min(wide_abs(velocity.z) * seconds, wide_of(2)) + wide_where(sweeps, driven));
}

void WIDE(refit_aabbs)(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    (void)worker;
    stepper *step = context;
    skua_world *world = step->world;
    for (uint32_t i = first; i < end; i += LANES) {
        lane_index parts = lanes_listed(step->searching.ids, i, end);
        wide4 part = GATHER(world->parts, flags, parts.at), held = GATHER(world->parts, fat_aabb, parts.at);
        wide4 convex = GATHER(world->convexes, count, parts.at);
        lane_index bodies = lanes_in(part.w);
        wide_bounds box =
            core_bounds(world, &parts, (wide_int)convex.x, wide_pose_of(GATHER(world->motions, pose, bodies.at)));
        box = grown(box, convex.y + CONTACT_DISTANCE / 2);
        wide_mask sweeps = wide_has(part.x, PART_SWEPT), changed = wide_has(part.x, PART_CHANGED);
        // In the second round, a box that grew would lack pairs.
        if (step->first_round && (world->swept_parts.count || wide_any(sweeps)))
            box = swept(step, box, &parts, &bodies, sweeps);

        wide room = wide_min(AABB_MARGIN_PER_REACH * convex.w, wide_of(MAX_AABB_MARGIN));
        wide excess = (box.low.x - held.x) + (box.low.y - held.y) + (held.z - box.high.x) + (held.w - box.high.y);
        wide_mask moved = (box.low.x < held.x) | (box.low.y < held.y) | (box.high.x > held.z) | (box.high.y > held.w) |
                          (excess > MOST_EXCESS_ROOMS * room);
        const bounds none = NO_BOUNDS;
        SCATTER(step->previous_aabbs.items, low, lanes_from(i, end).at,
                wide_select(changed, wide_of(none.low.x), held.x), held.y,
                wide_select(changed, wide_of(none.high.x), held.z), held.w);
        if (!wide_any(moved)) continue;
        raise_flag(&step->some_aabb_moved);
        box = grown(box, room);
        SCATTER(world->parts, fat_aabb, parts.at, wide_select(moved, box.low.x, held.x),
                wide_select(moved, box.low.y, held.y), wide_select(moved, box.high.x, held.z),
                wide_select(moved, box.high.y, held.w));
    }
}
