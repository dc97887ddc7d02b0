// Reading and setting a body's pose and velocity.
#include "world/soft/soft.h"

skua_body_state skua_body_get_state(skua_world *world, skua_body handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return (skua_body_state){0};
    const motion *motion = &world->motions[id];
    return (skua_body_state){.position = motion->pose.position,
                             .angle = winding_total(motion->angle),
                             .rotation = motion->pose.rotation,
                             .velocity = motion->velocity,
                             .angular_velocity = motion->spin,
                             .awake = motion->flags & AWAKE,
                             .pending =
                                 !(motion->flags & MOTION_ENABLED) && world->bodies[id].slot.flags & BODY_PENDING};
}

skua_body_state skua_body_get_state_between(skua_world *world, skua_body handle, float fraction) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id || !sk_check_range(world, "fraction", fraction, 0, 1)) return (skua_body_state){0};
    skua_body_state state = skua_body_get_state(world, handle);
    sweep back = path_back(world, id);
    pose between = sk_sweep_pose(&back, 1 - fraction);
    state.position = between.position;
    state.rotation = between.rotation;
    state.angle += back.turn * (1 - fraction);
    return state;
}

static skua_pose pose_before(const skua_world *world, uint32_t id, float lag) {
    if (lag == 0) return (skua_pose){world->motions[id].pose.position, winding_total(world->motions[id].angle)};
    sweep back = path_back(world, id);
    float angle = winding_total(world->motions[id].angle) + back.turn * lag;
    // A turn about the origin leaves the origin in place, which spares most bodies a sine and a cosine.
    if (is_zero(back.pivot)) back.turn = 0;
    return (skua_pose){sk_sweep_pose(&back, lag).position, angle};
}

int skua_world_get_poses(skua_world *world, float fraction, skua_pose *out, int capacity) {
    STANDARD_FLOATS;
    if (!world || !sk_check_range(world, "fraction", fraction, 0, 1) || !check_output(world, out, capacity)) return 0;
    int count = (int)table_end(world, TABLE_BODIES) - 1;
    for (int index = 0; index < count && index < capacity; index++) {
        uint32_t id = (uint32_t)index + 1;
        out[index] = world->bodies[id].slot.flags & ALIVE ? pose_before(world, id, 1 - fraction) : (skua_pose){0};
    }
    return count;
}

static uint32_t resolve_with_point(skua_world *world, skua_body handle, const char *field, vec2 point) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    return id && check_point(world, field, point) ? id : 0;
}

skua_vec2 skua_body_to_world(skua_world *world, skua_body handle, skua_vec2 local_point) {
    STANDARD_FLOATS;
    uint32_t id = resolve_with_point(world, handle, "local_point", local_point);
    return id ? point_in_world(&world->motions[id], local_point) : (vec2){0, 0};
}

skua_vec2 skua_body_to_local(skua_world *world, skua_body handle, skua_vec2 world_point) {
    STANDARD_FLOATS;
    uint32_t id = resolve_with_point(world, handle, "world_point", world_point);
    return id ? point_in_body(&world->motions[id], world_point) : (vec2){0, 0};
}

skua_vec2 skua_body_get_velocity_at(skua_world *world, skua_body handle, skua_vec2 world_point) {
    STANDARD_FLOATS;
    uint32_t id = resolve_with_point(world, handle, "world_point", world_point);
    return id ? velocity_at(world, id, world_point) : (vec2){0, 0};
}

// A kinematic body follows a target or a velocity, whichever it was given last.
static void drop_target(motion *motion) {
    if (!(motion->flags & (MOTION_HAS_TARGET | MOTION_AT_TARGET))) return;
    motion->flags &= ~(MOTION_HAS_TARGET | MOTION_AT_TARGET);
    motion->velocity = motion->target = (vec2){0, 0};
    motion->target_angle = (winding){0};
    motion->spin = 0;
}

// Without a `remainder`, a coordinate that was read back keeps the one that it has.
static skua_result teleport(skua_world *world, skua_body handle, vec2 position, const vec2 *remainder, float angle) {
    uint32_t id = resolve_with_point(world, handle, "position", position);
    if (!id || !check_angle(world, "angle", angle, world->motions[id].angle)) return refusal(world);
    const motion before = world->motions[id];
    sk_withdraw(world, id);
    motion *motion = edit_motion(world, id);
    drop_target(motion);
    set_pose(motion, position, angle);
    if (remainder) motion->remainder = *remainder;
    note_teleport(world, id, &before);
    sk_place(world, id);
    if (is_hub(world, id)) sk_move_with_hub(world, id, &before);
    return SKUA_OK;
}

skua_result skua_body_teleport(skua_world *world, skua_body handle, skua_vec2 position, float angle) {
    STANDARD_FLOATS;
    return teleport(world, handle, position, NULL, angle);
}

skua_result skua_body_teleport_precisely(skua_world *world, skua_body handle, skua_precise_vec2 position, float angle) {
    STANDARD_FLOATS;
    vec2 rounded = {(float)position.x, (float)position.y};
    vec2 remainder =
        storable_vector((vec2){(float)(position.x - rounded.x), (float)(position.y - rounded.y)}, MOST_REMAINDER);
    return teleport(world, handle, rounded, &remainder, angle);
}

skua_precise_vec2 skua_body_get_precise_position(skua_world *world, skua_body handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return (skua_precise_vec2){0};
    vec2 rounded = world->motions[id].pose.position, remainder = world->motions[id].remainder;
    return (skua_precise_vec2){(double)rounded.x + remainder.x, (double)rounded.y + remainder.y};
}

static uint32_t resolve_movable(skua_world *world, skua_body handle) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    return id && sk_check(world, world->bodies[id].type != SKUA_STATIC,
                          "a static body cannot have a velocity; make it kinematic")
               ? id
               : 0;
}

static motion *start_moving(skua_world *world, uint32_t id, bool moves) {
    if (moves) sk_wake(world, id), sk_wake_kinematic(world, id);
    motion *motion = write_motion(world, id);
    drop_target(motion);
    return motion;
}

skua_result skua_body_set_velocity(skua_world *world, skua_body handle, skua_vec2 velocity) {
    STANDARD_FLOATS;
    uint32_t id = resolve_movable(world, handle);
    if (!id || !sk_check_vector(world, "velocity", velocity, SKUA_MAX_SPEED)) return refusal(world);
    start_moving(world, id, !is_zero(velocity))->velocity = velocity;
    if (is_hub(world, id)) sk_match_hub_velocity(world, id);
    return SKUA_OK;
}

skua_result skua_body_set_angular_velocity(skua_world *world, skua_body handle, float angular_velocity) {
    STANDARD_FLOATS;
    uint32_t id = resolve_movable(world, handle);
    if (!id || !check_size(world, "angular_velocity", angular_velocity, SKUA_MAX_SPEED)) return refusal(world);
    if (!(world->bodies[id].slot.flags & BODY_FIXED_ROTATION))
        start_moving(world, id, angular_velocity != 0)->spin = angular_velocity;
    if (is_hub(world, id)) sk_match_hub_spin(world, id);
    return SKUA_OK;
}

skua_result skua_body_set_target(skua_world *world, skua_body handle, skua_vec2 position, float angle) {
    STANDARD_FLOATS;
    uint32_t id = resolve_with_point(world, handle, "position", position);
    if (!id || !check_angle(world, "angle", angle, world->motions[id].angle) ||
        !sk_check(world, world->bodies[id].type == SKUA_KINEMATIC, "only a kinematic body can have a target"))
        return refusal(world);
    winding now = world->motions[id].angle, wanted = {now.turns, sk_winding_of(angle).angle};
    wanted.turns -= sk_winding_of(winding_between(now, wanted)).turns;
    // Beyond the limit it is the angle that was read back, which is too coarse to turn to.
    if (world->bodies[id].slot.flags & BODY_FIXED_ROTATION || abs_of(angle) > SKUA_MAX_ANGLE) wanted = now;
    bool moves = !same_point(position, world->motions[id].pose.position) || winding_between(now, wanted) != 0;
    motion *motion = start_moving(world, id, moves);
    motion->velocity = (vec2){0, 0};
    motion->spin = 0;
    if (!moves) return SKUA_OK;
    motion->flags |= MOTION_HAS_TARGET;
    motion->target = position;
    motion->target_angle = wanted;
    aim_at_target(motion, 1 / world->globals.hz); // the step does so again, with its own length
    return SKUA_OK;
}

skua_result skua_body_wake(skua_world *world, skua_body handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return refusal(world);
    sk_wake_dependants(world, id);
    return SKUA_OK;
}

skua_result skua_body_drop_through(skua_world *world, skua_body handle) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id ||
        !sk_check(world, world->bodies[id].type == SKUA_DYNAMIC, "only a dynamic body can drop through a platform"))
        return refusal(world);
    if (!(world->motions[id].flags & MOTION_DYNAMIC)) return SKUA_OK;
    sk_wake(world, id);
    write_motion(world, id)->flags |= MOTION_DROPPING;
    if (is_hub(world, id))
        FOR_SOFT_LINKS (link, world, soft_body_of(world, id)) write_motion(world, link->body)->flags |= MOTION_DROPPING;
    world->globals.flags |= SOME_BODY_DROPS;
    return SKUA_OK;
}
