// Measuring joints from the poses of their bodies.
#include "world/joint_def.h"

static vec2 anchor_of(const skua_world *world, const joint *joint, int side) {
    return to_world(world->motions[joint->bodies[side]].pose, joint->anchors[side]);
}

static double angle_of(const skua_world *world, const joint *joint) {
    winding a = world->motions[joint->bodies[0]].angle, b = world->motions[joint->bodies[1]].angle;
    return winding_between((winding){a.turns + joint->reference.turns, a.angle}, b) - joint->reference.angle;
}

static double measure_side(const skua_world *world, const joint *coupling, int side) {
    if (coupling->type == SKUA_JOINT_PULLEY)
        return length(sub(anchor_of(world, coupling, side), coupling->grounds[side]));
    const joint *geared = &world->joints[coupling->geared[side]];
    if (geared->type != SKUA_JOINT_PRISMATIC) return angle_of(world, geared);
    vec2 axis = rotate(world->motions[geared->bodies[0]].pose.rotation, geared->axis);
    return dot(sub(anchor_of(world, geared, 1), anchor_of(world, geared, 0)), axis);
}

double sk_coupling_total(const skua_world *world, const joint *coupling) {
    return measure_side(world, coupling, 0) + coupling->ratio * measure_side(world, coupling, 1);
}

// How fast a pulley's rope is being drawn out on one side.
static float rope_speed(const skua_world *world, const joint *pulley, int side) {
    vec2 end = anchor_of(world, pulley, side);
    return dot(velocity_at(world, pulley->bodies[side], end), direction_of(sub(end, pulley->grounds[side])));
}

skua_joint_state skua_joint_get_state(skua_world *world, skua_joint handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_JOINTS, handle.id);
    if (!id) return (skua_joint_state){0};
    const joint *joint = &world->joints[id];
    bool enabled = world->motions[joint->bodies[0]].flags & world->motions[joint->bodies[1]].flags & MOTION_ENABLED;
    const joint_load *load = &world->joint_loads[enabled ? id : 0];
    const motion *a = &world->motions[joint->bodies[0]], *b = &world->motions[joint->bodies[1]];
    vec2 on_a = anchor_of(world, joint, 0), on_b = anchor_of(world, joint, 1), gap = sub(on_b, on_a);
    bool slides = has_axis(joint->type);
    vec2 axis = slides ? rotate(a->pose.rotation, joint->axis) : direction_of(gap);
    // A sliding axis turns with a, so its travel changes with a's velocity where b's anchor is.
    vec2 drift =
        sub(velocity_at(world, joint->bodies[1], on_b), velocity_at(world, joint->bodies[0], slides ? on_b : on_a));
    skua_joint_state state = {.anchor_a = on_a,
                              .anchor_b = on_b,
                              .angle = (float)angle_of(world, joint),
                              .angular_speed = b->spin - a->spin,
                              .travel = dot(gap, axis),
                              .speed = dot(drift, axis),
                              .force = load->force,
                              .torque = load->torque,
                              .motor_effort = load->motor};
    if (is_coupling(joint->type)) state.travel = (float)sk_coupling_total(world, joint), state.speed = 0;
    if (joint->type == SKUA_JOINT_PULLEY)
        state.speed = rope_speed(world, joint, 0) + joint->ratio * rope_speed(world, joint, 1);
    return state;
}
