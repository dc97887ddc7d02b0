// The force accumulator, and impulses.
#include "world/objects.h"

// The accumulator saturates here rather than overflow. N or N·m.
#define MOST_LOAD 1e24F

typedef enum push_kind { FORCE, IMPULSE } push_kind;

// `point` is NULL for the centre of mass.
static skua_result push(skua_world *world, skua_body handle, push_kind kind, vec2 linear, float angular,
                        const vec2 *point) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id || !sk_check_vector(world, kind == FORCE ? "force" : "impulse", linear, SKUA_MAX_MAGNITUDE) ||
        !check_size(world, kind == FORCE ? "torque" : "impulse", angular, SKUA_MAX_MAGNITUDE) ||
        (point && !check_point(world, "point", *point)))
        return refusal(world);
    motion *motion = &world->motions[id];
    if (!(motion->flags & MOTION_DYNAMIC) || (is_zero(linear) && angular == 0)) return SKUA_OK;
    sk_wake(world, id);
    if (point) angular += cross(arm_to(world, id, *point), linear);
    if (kind == FORCE) {
        motion->force = clamp_vector(add(motion->force, linear), MOST_LOAD);
        motion->torque = clamp(motion->torque + angular, -MOST_LOAD, MOST_LOAD);
    } else {
        const body *body = &world->bodies[id];
        motion->velocity = clamp_vector(add(motion->velocity, scale(linear, body->inverse_mass)), SKUA_MAX_SPEED);
        motion->spin = clamp(motion->spin + angular * body->inverse_inertia, -SKUA_MAX_SPEED, SKUA_MAX_SPEED);
    }
    return SKUA_OK;
}

skua_result skua_body_apply_force(skua_world *world, skua_body handle, skua_vec2 force) {
    return push(world, handle, FORCE, force, 0, NULL);
}

skua_result skua_body_apply_force_at(skua_world *world, skua_body handle, skua_vec2 force, skua_vec2 point) {
    return push(world, handle, FORCE, force, 0, &point);
}

skua_result skua_body_apply_torque(skua_world *world, skua_body handle, float torque) {
    return push(world, handle, FORCE, (vec2){0, 0}, torque, NULL);
}

skua_result skua_body_apply_impulse(skua_world *world, skua_body handle, skua_vec2 impulse) {
    return push(world, handle, IMPULSE, impulse, 0, NULL);
}

skua_result skua_body_apply_impulse_at(skua_world *world, skua_body handle, skua_vec2 impulse, skua_vec2 point) {
    return push(world, handle, IMPULSE, impulse, 0, &point);
}

skua_result skua_body_apply_angular_impulse(skua_world *world, skua_body handle, float impulse) {
    return push(world, handle, IMPULSE, (vec2){0, 0}, impulse, NULL);
}

// Only a dynamic body has an accumulator: a kinematic one keeps its target in the same place.
static const motion *accumulator_of(skua_world *world, skua_body handle) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    return id && world->bodies[id].type == SKUA_DYNAMIC ? &world->motions[id] : NULL;
}

skua_vec2 skua_body_get_force(skua_world *world, skua_body handle) {
    const motion *motion = accumulator_of(world, handle);
    return motion ? motion->force : (vec2){0, 0};
}

float skua_body_get_torque(skua_world *world, skua_body handle) {
    const motion *motion = accumulator_of(world, handle);
    return motion ? motion->torque : 0;
}

skua_result skua_body_clear_forces(skua_world *world, skua_body handle) {
    uint32_t id = sk_table_resolve(world, TABLE_BODIES, handle.id);
    if (!id) return refusal(world);
    motion *motion = &world->motions[id];
    // A body that holds a force is awake, because applying it woke the body.
    if (is_awake_dynamic(motion->flags)) motion->force = (vec2){0, 0}, motion->torque = 0;
    return SKUA_OK;
}
