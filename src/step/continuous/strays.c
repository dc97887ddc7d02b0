// Stops swept bodies at moving bodies on paths that nobody foresaw: after a ricochet, a blow, or time made up. It runs
// when everything has moved, and judges them all before it moves any, so their order does not matter.
#include "step/continuous/continuous.h"

// Each leaf of the tree is a stray, by its place in the list plus one.
skua_result sk_prepare_strays(stepper *step) {
    skua_world *world = step->world;
    uint32_t count = world->swept_parts.count;
    if (count && !(ARRAY_RESERVE(&world->heap, step->strays, count) &&
                   sk_tree_start_build(&world->heap, &step->stray_paths, count)))
        return sk_out_of_memory(world);
    return SKUA_OK;
}

void sk_note_stray(stepper *step, uint32_t body_id, const sweep *leg, float seconds) {
    const skua_world *world = step->world;
    bool swept = false;
    FOR_BODY_PARTS (part_id, world, body_id) swept |= id_set_has(&world->swept_parts, part_id);
    if (!swept) return;
    vec2 foreseen = scale(world->motions[body_id].velocity, step->seconds);
    // One that was only slowed stayed on its path.
    float share = clamp(dot(leg->move, foreseen) / max_of(dot(foreseen, foreseen), SKUA_MIN_SIZE), 0, 1);
    if (length(sub(leg->move, scale(foreseen, share))) < FAST_TRAVEL * world->bodies[body_id].thickness) return;
    step->strays.items[atomic_fetch_add_explicit(&step->stray_count, 1, memory_order_relaxed)] =
        (stray){body_id, *leg, min_of(seconds / step->seconds, 1), 1};
}

// The last `share` of a body's step.
static sweep last_leg(const skua_world *world, uint32_t body_id, float share) {
    sweep back = path_back(world, body_id);
    return (sweep){sk_sweep_pose(&back, share), back.pivot, scale(back.move, -share), back.turn * -share};
}

static void try_part(const skua_world *world, stray *stray, uint32_t other) {
    sweep path = last_leg(world, world->parts[other].body, stray->share);
    FOR_BODY_PARTS (part_id, world, stray->body) {
        if (!sk_parts_may_collide(world, other, part_id)) continue;
        const contact_pair *pair = sk_find_pair(world, other, part_id);
        if (!pair || !(pair->flags & PAIR_SOLVED))
            stray->fraction = min_of(stray->fraction, sk_free_fraction(world, other, &path, part_id, &stray->leg));
    }
}

static bounds leg_box(const skua_world *world, const stray *stray) {
    bounds box = NO_BOUNDS;
    FOR_BODY_PARTS (part_id, world, stray->body) box = bounds_join(box, sk_swept_aabb(world, part_id, &stray->leg));
    return box;
}

static void take_back(stepper *step, const stray *stray) {
    motion *motion = &step->world->motions[stray->body];
    float unflown = 1 - stray->fraction;
    vec2 center = sub(center_of_mass(step->world, stray->body), scale(stray->leg.move, unflown));
    turn_motion(motion, -stray->leg.turn * unflown);
    motion->pose.position =
        clamp_vector(sub(center, rotate(motion->pose.rotation, stray->leg.pivot)), SKUA_MAX_COORDINATE);
    motion->travel = clamp_vector(sub(motion->travel, scale(stray->leg.move, unflown)), MOST_TRAVEL);
    motion->turn = clamp(motion->turn - stray->leg.turn * unflown, -MOST_TRAVEL, MOST_TRAVEL);
    motion->owed = clamp(motion->owed + stray->share * unflown * step->seconds, 0, step->seconds);
}

void sk_catch_strays(stepper *step) {
    skua_world *world = step->world;
    uint32_t count = atomic_exchange(&step->stray_count, 0);
    if (!count) return;
    stray *strays = step->strays.items;
    tree_leaf *leaves = sk_tree_start_build(&world->heap, &step->stray_paths, count);
    tree_query query;
    for (uint32_t i = 0; i < count; i++) {
        leaves[i] = (tree_leaf){leg_box(world, &strays[i]), i + 1};
        tree_query_start(&query, &world->trees, SLEEPING_TREE, leaves[i].box);
        for (uint32_t other; (other = tree_query_next(&query));) try_part(world, &strays[i], other);
    }
    sk_tree_build(&step->stray_paths);
    id_list awake = awake_ids(world, TABLE_PARTS);
    for (uint32_t i = 0; i < awake.count; i++) {
        tree_query_start(&query, &step->stray_paths, 0, sk_path_aabb(step, awake.ids[i]));
        for (uint32_t leaf; (leaf = tree_query_next(&query));) try_part(world, &strays[leaf - 1], awake.ids[i]);
    }
    for (uint32_t i = 0; i < count; i++)
        if (strays[i].fraction < 1) take_back(step, &strays[i]);
}
