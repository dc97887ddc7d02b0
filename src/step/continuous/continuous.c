// Stops fast bodies at what does not move, as the solver finishes with them.
#include "step/continuous/continuous.h"

// An overlap of less than this share of a part's thickness is left for the contact solver to mend, so that a body
// is not held up by each edge of the ground that it skims.
#define HARMLESS_DEPTH 0.25F

// Where the solver already has a contact, the shapes may overlap, but the middle of the part never gets through.
static float inner_fraction(const convex *wall, const sweep *wall_path, const convex *moving, const sweep *path) {
    convex inner = {.count = 1, .corners = {{moving->center, {0, 1}}}, .center = moving->center};
    float distance = sk_convex_separation(wall, &inner, relative_pose(wall_path->start, path->start)).distance;
    if (distance <= 0) return 1;
    inner.radius = inner.reach = min_of(HARMLESS_DEPTH * moving->thickness, distance / 2);
    impact hit = sk_find_impact(wall, wall_path, &inner, path, (distance - inner.radius) / 2, inner.radius / 2);
    return hit.kind == IMPACT_CLOSE ? 1 : hit.fraction;
}

static bool passes_one_way(const skua_world *world, uint32_t wall_id, uint32_t part_id, pose wall_pose,
                           pose part_pose) {
    const shape *wall = &world->shapes[world->parts[wall_id].shape],
                *moving = &world->shapes[world->parts[part_id].shape];
    if (is_zero(wall->one_way) && is_zero(moving->one_way)) return false;
    separation apart =
        sk_convex_separation(&world->convexes[wall_id], &world->convexes[part_id], relative_pose(wall_pose, part_pose));
    vec2 normal = rotate(wall_pose.rotation, apart.normal);
    return apart.distance < -CONTACT_DISTANCE || !one_way_holds(wall, wall_pose.rotation, normal) ||
           !one_way_holds(moving, part_pose.rotation, negate(normal));
}

float sk_free_fraction(const skua_world *world, uint32_t wall_id, const sweep *wall_path, uint32_t part_id,
                       const sweep *path) {
    const convex *wall = &world->convexes[wall_id], *moving = &world->convexes[part_id];
    if (convex_is_behind(wall, to_world(relative_pose(wall_path->start, path->start), moving->center))) return 1;
    impact hit = sk_find_impact(wall, wall_path, moving, path, CONTACT_DISTANCE, HARMLESS_DEPTH * moving->thickness);
    if (hit.kind == IMPACT_NONE || passes_one_way(world, wall_id, part_id, sk_sweep_pose(wall_path, hit.fraction),
                                                  sk_sweep_pose(path, hit.fraction)))
        return 1;
    return hit.kind == IMPACT_HIT ? hit.fraction : inner_fraction(wall, wall_path, moving, path);
}

// No point of a part moves farther than its travel and its swing.
static inline bounds stretched(bounds box, const convex *convex, vec2 pivot, vec2 move, float turn) {
    box = bounds_join(box, (bounds){add(box.low, move), add(box.high, move)});
    return turn == 0 ? box : bounds_grow(box, min_of(abs_of(turn), 2) * convex_lever(convex, pivot));
}

bounds sk_swept_aabb(const skua_world *world, uint32_t part_id, const sweep *path) {
    const convex *convex = &world->convexes[part_id];
    return stretched(sk_convex_bounds(convex, path->start), convex, path->pivot, path->move, path->turn);
}

// A part's stored box held it when the step began.
bounds sk_path_aabb(const stepper *step, uint32_t id) {
    const skua_world *world = step->world;
    const part *part = &world->parts[id];
    const motion *motion = &world->motions[part->body];
    const convex *convex = &world->convexes[id];
    vec2 pivot = world->bodies[part->body].center;
    bounds box = stretched(part->fat_aabb, convex, pivot, motion->travel, motion->turn);
    if (!step->events.some_bend) return box;
    const bend *bend = &step->events.bends.items[part->body];
    return bounds_join(box, stretched(part->fat_aabb, convex, pivot, bend->travel, bend->turn));
}

static float free_fraction(const skua_world *world, uint32_t body_id, const sweep *path, bool from_start) {
    float fraction = 1;
    FOR_BODY_PARTS (part_id, world, body_id) {
        bounds box = from_start ? stretched(world->parts[part_id].fat_aabb, &world->convexes[part_id], path->pivot,
                                            path->move, path->turn)
                                : sk_swept_aabb(world, part_id, path);
        if (!footprint_meets(&world->fixed_footprint, box)) continue;
        tree_query query;
        tree_query_start(&query, &world->trees, FIXED_TREE, box);
        for (uint32_t wall_id; (wall_id = tree_query_next(&query));) {
            sweep still = {.start = world->motions[world->parts[wall_id].body].pose};
            if (sk_parts_may_collide(world, wall_id, part_id))
                fraction = min_of(fraction, sk_free_fraction(world, wall_id, &still, part_id, path));
        }
    }
    return fraction;
}

float sk_stop_short(stepper *step, uint32_t body_id, flight *flight) {
    const skua_world *world = step->world;
    sweep leg = {world->motions[body_id].pose, world->bodies[body_id].center, flight->bend, flight->bend_turn};
    float fraction = flight->bend_time > 0 ? free_fraction(world, body_id, &leg, true) : 1;
    if (fraction < 1) {
        flight->travel = scale(leg.move, fraction), flight->turn = leg.turn * fraction;
        return flight->seconds - flight->bend_time * fraction;
    }
    // A bounce that was dated back has no first leg.
    if (!(flight->bend_time > 0)) leg.move = (vec2){0, 0}, leg.turn = flight->bend_time = 0;
    if (flight->bend_time > 0 && world->watched_shapes.count) {
        step->events.bends.items[body_id] = (bend){leg.move, leg.turn, flight->bend_time / flight->seconds};
        raise_flag(&step->events.some_bend);
    }
    sweep last = {sk_sweep_pose(&leg, 1), leg.pivot, sub(flight->travel, leg.move), flight->turn - leg.turn};
    fraction = free_fraction(world, body_id, &last, flight->bend_time == 0);
    last.move = scale(last.move, fraction), last.turn *= fraction;
    if (fraction < 1) flight->travel = add(leg.move, last.move), flight->turn = leg.turn + last.turn;
    if (world->swept_parts.count) sk_note_stray(step, body_id, &last, flight->seconds - flight->bend_time);
    return (flight->seconds - flight->bend_time) * (1 - fraction);
}
