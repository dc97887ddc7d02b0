// The awake bodies that particles may meet, and where each is in the course of the step.
#include "step/step.h"

// Kernel radii that a body may stray from the path of its present velocity before its walls are listed again.
#define MOVER_SLACK 0.5F

static bool link_bodies(fluid_system *system) {
    skua_world *world = system->world;
    id_list parts = awake_ids(world, TABLE_PARTS);
    tree_leaf *leaves = parts.count ? sk_tree_start_build(&world->heap, &system->bin_tree, system->bins.count) : NULL;
    if (!leaves) return !parts.count;
    for (uint32_t i = 0; i < system->bins.count; i++) leaves[i] = (tree_leaf){system->bins.items[i].reach, i + 1};
    sk_tree_build(&system->bin_tree);
    for (uint32_t i = 0; i < parts.count; i++) {
        const part *part = &world->parts[parts.ids[i]];
        if (part->flags & PART_SENSOR) continue;
        tree_query query;
        tree_query_start(&query, &system->bin_tree, 0, part->fat_aabb);
        for (uint32_t leaf, last = UINT32_MAX; (leaf = tree_query_next(&query));) {
            uint32_t island = system->bins.items[leaf - 1].island;
            if (island != last && !ARRAY_PUSH(&world->heap, system->links, (island_link){island, part->body}))
                return false;
            id_set_put(&system->mover_bodies, part->body, true);
            last = island;
        }
    }
    return true;
}

// All of a body's parts count, since one of them may throw water at another.
static bool add_mover(fluid_system *system, uint32_t body_id) {
    skua_world *world = system->world;
    const motion *motion = &world->motions[body_id];
    const pose unmoved = {{0, 0}, {1, 0}};
    bool wet = system->store == world && motion->flags & MOTION_DYNAMIC;
    system->has_wet_movers |= wet;
    float rounding = 0;
    FOR_BODY_PARTS (id, world, body_id) {
        if (world->parts[id].flags & PART_SENSOR) continue;
        if (!ARRAY_PUSH(&world->heap, system->mover_parts, (mover_part){id, system->movers.count})) return false;
        rounding = max_of(rounding, world->convexes[id].radius);
    }
    return ARRAY_PUSH(&world->heap, system->movers,
                      (fluid_mover){body_id, wet, world->bodies[body_id].reach + rounding, motion->pose,
                                    motion->remainder, unmoved, unmoved, motion->velocity, motion->spin, .yield = 1});
}

bool sk_find_movers(fluid_system *system) {
    heap *heap = &system->world->heap;
    sk_id_set_clear(&system->mover_bodies);
    system->movers.count = system->mover_parts.count = system->links.count = 0;
    if (!sk_id_set_reserve(heap, &system->mover_bodies, system->world->tables[TABLE_BODIES].capacity) ||
        !ARRAY_PUSH(heap, system->movers, (fluid_mover){0}) || !link_bodies(system))
        return false;
    id_list bodies = sk_id_set_list(&system->mover_bodies);
    for (uint32_t i = 0; i < bodies.count; i++)
        if (!add_mover(system, bodies.ids[i])) return false;
    return true;
}

fluid_mover *sk_mover_of(const fluid_system *system, uint32_t body_id) {
    if (!system->active || body_id >= system->mover_bodies.capacity || !id_set_has(&system->mover_bodies, body_id))
        return NULL;
    range left = {1, system->movers.count};
    while (range_size(left) > 1) {
        uint32_t middle = (left.first + left.end) / 2;
        left = system->movers.items[middle].body > body_id ? (range){left.first, middle} : (range){middle, left.end};
    }
    return &system->movers.items[left.first];
}

static float taxicab(vec2 v) { return abs_of(v.x) + abs_of(v.y); }

// At least as far as any of its surface moved in the last substep.
static float last_move(const fluid_system *system, const fluid_mover *mover) {
    return taxicab(sub(mover->now.position, mover->before.position)) +
           2 * length(sub(mover->now.rotation, mover->before.rotation)) * system->world->bodies[mover->body].reach;
}

void sk_move_mover(fluid_system *system, fluid_mover *mover, vec2 travel, vec2 turn) {
    mover->before = mover->now;
    mover->now = (pose){travel, turn};
    mover->room -= last_move(system, mover);
    if (mover->room < 0) raise_flag(&system->some_strayed);
}

pose sk_mover_pose(const fluid_system *system, const fluid_mover *mover, pose progress) {
    vec2 center = rotate(mover->start.rotation, system->world->bodies[mover->body].center);
    vec2 shift = add(progress.position, sub(center, rotate(progress.rotation, center)));
    return (pose){add(mover->start.position, shift), rotate(progress.rotation, mover->start.rotation)};
}

bool sk_index_movers(fluid_system *system) {
    skua_world *world = system->world;
    float seconds = system->substep * (float)(system->leg.end - system->substeps_done);
    for (fluid_mover *mover = system->movers.items + 1; mover < system->movers.items + system->movers.count; mover++) {
        float speed = taxicab(mover->velocity) + 2 * abs_of(mover->spin) * world->bodies[mover->body].reach;
        mover->room = speed * seconds + MOVER_SLACK * KERNEL_RADIUS * system->widest_spacing;
        mover->allowance = max_of(mover->room, last_move(system, mover));
    }
    if (!system->mover_parts.count) return true;
    tree_leaf *leaves = sk_tree_start_build(&world->heap, &system->mover_tree, system->mover_parts.count);
    if (!leaves) return false;
    for (uint32_t i = 0; i < system->mover_parts.count; i++) {
        const fluid_mover *mover = &system->movers.items[system->mover_parts.items[i].mover];
        bounds box = sk_convex_bounds(&world->convexes[system->mover_parts.items[i].part],
                                      sk_mover_pose(system, mover, mover->now));
        leaves[i] = (tree_leaf){bounds_grow(box, mover->allowance + rounding_at(box.low)), i + 1};
    }
    sk_tree_build(&system->mover_tree);
    return true;
}
