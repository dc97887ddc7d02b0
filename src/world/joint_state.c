// Measuring joints from the poses of their bodies.
#include "world/joint_def.h"

static vec2 anchor_of(const skua_world *world, const joint *joint, int side) {
    return point_in_world(&world->motions[joint->bodies[side]], joint->anchors[side]);
}

// An anchor as measured from a point near it, which keeps its precision far from the world's origin.
static vec2 anchor_near(const skua_world *world, const joint *joint, int side, vec2 origin) {
    const motion *motion = &world->motions[joint->bodies[side]];
    return sub(rotate(motion->pose.rotation, joint->anchors[side]), way_to(motion, origin));
}

// From a's anchor to b's.
static vec2 gap_of(const skua_world *world, const joint *joint) {
    vec2 origin = anchor_of(world, joint, 0);
    return sub(anchor_near(world, joint, 1, origin), anchor_near(world, joint, 0, origin));
}

static double angle_of(const skua_world *world, const joint *joint) {
    winding a = world->motions[joint->bodies[0]].angle, b = world->motions[joint->bodies[1]].angle;
    return winding_between((winding){a.turns + joint->reference.turns, a.angle}, b) - joint->reference.angle;
}

static double measure_side(const skua_world *world, const joint *coupling, int side) {
    if (coupling->type == SKUA_JOINT_PULLEY) return length(anchor_near(world, coupling, side, coupling->grounds[side]));
    const joint *geared = &world->joints[coupling->geared[side]];
    if (geared->type != SKUA_JOINT_PRISMATIC) return angle_of(world, geared);
    vec2 axis = rotate(world->motions[geared->bodies[0]].pose.rotation, geared->axis);
    return dot(gap_of(world, geared), axis);
}

double sk_coupling_total(const skua_world *world, const joint *coupling) {
    return measure_side(world, coupling, 0) + coupling->ratio * measure_side(world, coupling, 1);
}

void sk_joint_refine(skua_world *world, uint32_t id, const vec2 remainders[2], bool measures_length) {
    joint *joint = edit_joint(world, id);
    for (int side = 0; side < 2; side++)
        joint->anchors[side] =
            add(joint->anchors[side], unrotate(world->motions[joint->bodies[side]].pose.rotation, remainders[side]));
    if (joint->type != SKUA_JOINT_DISTANCE && joint->type != SKUA_JOINT_PULLEY) {
        // The anchors are one point. That farther from its body's origin is the coarser float, so the other follows it.
        int finer = length(joint->anchors[1]) < length(joint->anchors[0]);
        vec2 gap = unrotate(world->motions[joint->bodies[finer]].pose.rotation, gap_of(world, joint));
        joint->anchors[finer] = add(joint->anchors[finer], finer ? negate(gap) : gap);
    }
    if (measures_length)
        joint->length =
            joint->type == SKUA_JOINT_PULLEY ? (float)sk_coupling_total(world, joint) : length(gap_of(world, joint));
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
    vec2 on_a = anchor_of(world, joint, 0), on_b = anchor_of(world, joint, 1), gap = gap_of(world, joint);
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
                              .motor_effort = load->motor,
                              .peak_force = load->peak_force,
                              .peak_torque = load->peak_torque};
    if (is_coupling(joint->type)) state.travel = (float)sk_coupling_total(world, joint), state.speed = 0;
    if (joint->type == SKUA_JOINT_PULLEY)
        state.speed = rope_speed(world, joint, 0) + joint->ratio * rope_speed(world, joint, 1);
    return state;
}
