#include "game/rewind.h"

#include "query/search.h"

static id_list owned_ids(skua_world *world) {
    sk_world_index(world);
    return sk_id_set_list(&world->owned_bodies);
}

skua_result skua_body_set_owner(skua_world *world, skua_body handle, int seat) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id || (seat != SKUA_NO_SEAT && !sk_check_seat_or_host(world, seat))) return refusal(world);
    uint32_t owner = seat == SKUA_HOST ? HOST_OWNER : (uint32_t)(seat + 1);
    sk_world_index(world);
    if (owner && !world->bodies[id].owner && world->owned_bodies.count >= SKUA_MAX_OWNED_BODIES)
        return sk_refuse(world, SKUA_OVER_LIMIT, "at most %d bodies can have an owner", SKUA_MAX_OWNED_BODIES);
    if (owner != world->bodies[id].owner) edit_body(world, id)->owner = owner;
    return SKUA_OK;
}

int skua_body_get_owner(skua_world *world, skua_body handle) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return SKUA_NO_SEAT;
    return world->bodies[id].owner == HOST_OWNER ? SKUA_HOST : (int)world->bodies[id].owner - 1;
}

static past_pose present_pose(const skua_world *world, uint32_t id) {
    const motion *motion = &world->motions[id];
    return (past_pose){body_handle(world, id).id, world->globals.step_count, motion->pose.position, motion->angle.angle,
                       world->bodies[id].teleported_at};
}

// The place of the first that is not before this step and body.
static uint32_t first_from(const skua_world *world, uint64_t step, uint32_t body_id) {
    uint32_t low = 0;
    for (uint32_t high = world->past_poses.count; low < high;) {
        uint32_t middle = (low + high) / 2;
        const past_pose *past = &world->past_poses.items[middle];
        if (past->step < step || (past->step == step && id_in(past->body) < body_id))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static uint64_t steps_before(uint64_t step, uint32_t steps) { return step > steps ? step - steps : 0; }

bool sk_remember_poses(skua_world *world) {
    const id_list owned = owned_ids(world);
    const uint64_t step = world->globals.step_count;
    const uint32_t count = owned.count < SKUA_MAX_OWNED_BODIES ? owned.count : SKUA_MAX_OWNED_BODIES;
    uint32_t end = first_from(world, step, 0), first = first_from(world, steps_before(step, rewind_ticks(world)), 0);
    if (first > end || end - first > SKUA_MAX_OWNED_BODIES * MOST_REWIND_TICKS)
        first = end; // a file put them out of order
    if (!ARRAY_RESERVE(&world->heap, world->past_poses, end - first + count)) return false;
    past_pose *poses = world->past_poses.items;
    if (first && end > first) memmove(poses, poses + first, (end - first) * sizeof *poses);
    world->past_poses.count = end - first;
    for (uint32_t i = 0; i < count; i++) poses[world->past_poses.count++] = present_pose(world, owned.ids[i]);
    return true;
}

// The first that is known from this step on.
static past_pose pose_from(const skua_world *world, uint32_t body_id, uint64_t step) {
    const past_pose present = present_pose(world, body_id);
    for (uint32_t left = MOST_REWIND_TICKS + 1; left && step <= present.step; left--, step++) {
        uint32_t at = first_from(world, step, body_id);
        if (at == world->past_poses.count) break;
        const past_pose *past = &world->past_poses.items[at];
        if (past->step == step && past->body == present.body) return *past;
    }
    return present;
}

skua_pose sk_past_pose(const skua_world *world, uint32_t body_id, uint64_t step, float lag) {
    lag = clamp(lag, 0, (float)rewind_ticks(world));
    const uint32_t whole = (uint32_t)lag;
    const past_pose later = pose_from(world, body_id, steps_before(step, whole)),
                    earlier = pose_from(world, body_id, steps_before(step, whole + 1));
    const float back = earlier.teleported_at == later.teleported_at ? lag - (float)whole : 0;
    const motion *now = &world->motions[body_id];
    // It has as many whole turns as keep it nearest to the present angle.
    float angle = later.angle + back * sk_winding_of(earlier.angle - later.angle).angle;
    return (skua_pose){add(later.position, scale(sub(earlier.position, later.position), back)),
                       winding_total(now->angle) + sk_winding_of(angle - now->angle.angle).angle};
}

// Exchanges the owned bodies' poses with the kept ones, behind the back of the hash, the history and the trees.
static void exchange_poses(skua_world *world) {
    const id_list owned = sk_id_set_list(&world->owned_bodies);
    for (uint32_t i = 0; i < owned.count; i++) {
        motion *motion = &world->motions[owned.ids[i]];
        rewound_pose *kept = &world->queries->rewound.items[i], held = {motion->pose, motion->remainder};
        motion->pose = kept->pose, motion->remainder = kept->remainder;
        *kept = held;
    }
    world->rewinding = !world->rewinding;
}

// False once it has recorded a refusal.
static bool rewind_for(skua_world *world, int seat, const skua_query_filter *filter) {
    search search; // which brings the trees up to date while the poses are the true ones
    if (!sk_search_start(&search, world, filter) || !sk_check_range(world, "seat", (float)seat, 0, SKUA_MAX_SEATS - 1))
        return false;
    const uint32_t lag = sk_view_lag(world, seat);
    const id_list owned = owned_ids(world);
    if (!ARRAY_RESERVE(&world->heap, world->queries->rewound, owned.count)) return !sk_out_of_memory(world);
    for (uint32_t i = 0; i < owned.count; i++) {
        const motion *motion = &world->motions[owned.ids[i]];
        world->queries->rewound.items[i] = (rewound_pose){motion->pose, motion->remainder};
        if (!lag || !is_remote(world, owned.ids[i], seat)) continue;
        skua_pose past = sk_past_pose(world, owned.ids[i], world->commands_step, (float)lag / LAG_PARTS);
        world->queries->rewound.items[i] =
            (rewound_pose){{past.position, sk_rotation_of(sk_winding_of(past.angle).angle)}};
    }
    exchange_poses(world);
    return true;
}

skua_cast_hit skua_query_cast_shape_as_seen(skua_world *world, int seat, const skua_probe *probe, skua_vec2 move,
                                            const skua_query_filter *filter) {
    STANDARD_FLOATS;
    if (!rewind_for(world, seat, filter)) return (skua_cast_hit){.result = refusal(world)};
    skua_cast_hit hit = skua_query_cast_shape(world, probe, move, filter);
    exchange_poses(world);
    return hit;
}

skua_cast_hit skua_query_cast_ray_as_seen(skua_world *world, int seat, skua_vec2 origin, skua_vec2 move,
                                          const skua_query_filter *filter) {
    STANDARD_FLOATS;
    if (!check_point(world, "origin", origin)) return (skua_cast_hit){.result = refusal(world)};
    return skua_query_cast_shape_as_seen(world, seat, &(skua_probe){origin}, move, filter);
}
