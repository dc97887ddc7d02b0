// Every vector load and store of the records in world/state.h, by field name. See math/gather.h.
// The fields of one loader must stay within four adjacent fields of their record, which the compiler checks.
#ifndef SKUA_STEP_LOADERS_H
#define SKUA_STEP_LOADERS_H

#include "geometry/convex_loaders.h"
#include "world/state.h"

// Bodies.

typedef struct wide_mass {
    wide2 center;
    wide inverse_mass, inverse_inertia;
} wide_mass;
KERNEL wide_mass load_mass(const body *bodies, const uint32_t *ids) {
    return GATHER(wide_mass, bodies, ids, center.x, center.y, inverse_mass, inverse_inertia);
}

typedef struct wide_damping {
    wide linear_damping, angular_damping, gravity_scale;
} wide_damping;
KERNEL wide_damping load_damping(const body *bodies, const uint32_t *ids) {
    return GATHER(wide_damping, bodies, ids, linear_damping, angular_damping, gravity_scale);
}

typedef struct wide_body_size {
    wide reach, thickness;
} wide_body_size;
KERNEL wide_body_size load_body_size(const body *bodies, const uint32_t *ids) {
    return GATHER(wide_body_size, bodies, ids, reach, thickness);
}

// Motions.

typedef struct wide_winding {
    wide_uint turns;
    wide angle;
} wide_winding;

typedef struct wide_motion_status {
    wide_uint flags, trend;
    wide trend_time, still_time;
} wide_motion_status;
KERNEL wide_motion_status load_motion_status(const motion *motions, const uint32_t *ids) {
    return GATHER(wide_motion_status, motions, ids, flags, trend, trend_time, still_time);
}
KERNEL void store_motion_status(motion *motions, const uint32_t *ids, wide_motion_status value) {
    SCATTER(value, motions, ids, flags, trend, trend_time, still_time);
}

// What a pose's floats leave out.
typedef struct wide_fine_pose {
    wide_winding angle;
    wide2 remainder;
} wide_fine_pose;
KERNEL wide_fine_pose load_fine_pose(const motion *motions, const uint32_t *ids) {
    return GATHER(wide_fine_pose, motions, ids, angle.turns, angle.angle, remainder.x, remainder.y);
}
KERNEL void store_fine_pose(motion *motions, const uint32_t *ids, wide_fine_pose value) {
    SCATTER(value, motions, ids, angle.turns, angle.angle, remainder.x, remainder.y);
}

KERNEL wide_pose load_pose(const motion *motions, const uint32_t *ids) {
    return GATHER_MEMBER(wide_pose, motions, pose, ids, position.x, position.y, rotation.x, rotation.y);
}
KERNEL void store_pose(motion *motions, const uint32_t *ids, wide_pose value) {
    SCATTER_MEMBER(value, motions, pose, ids, position.x, position.y, rotation.x, rotation.y);
}

typedef struct wide_velocity {
    wide2 velocity;
    wide spin;
    wide_uint next_sleeper;
} wide_velocity;
KERNEL wide_velocity load_velocity(const motion *motions, const uint32_t *ids) {
    return GATHER(wide_velocity, motions, ids, velocity.x, velocity.y, spin, next_sleeper);
}
KERNEL void store_velocity(motion *motions, const uint32_t *ids, wide_velocity value) {
    SCATTER(value, motions, ids, velocity.x, velocity.y, spin, next_sleeper);
}

typedef struct wide_applied_force {
    wide2 force;
    wide torque, spare;
} wide_applied_force;
KERNEL wide_applied_force load_applied_force(const motion *motions, const uint32_t *ids) {
    return GATHER(wide_applied_force, motions, ids, force.x, force.y, torque, spare);
}
KERNEL void store_applied_force(motion *motions, const uint32_t *ids, wide_applied_force value) {
    SCATTER(value, motions, ids, force.x, force.y, torque, spare);
}

typedef struct wide_travel {
    wide2 travel;
    wide turn;
    wide_uint unused;
} wide_travel;
KERNEL void store_travel(motion *motions, const uint32_t *ids, wide_travel value) {
    SCATTER(value, motions, ids, travel.x, travel.y, turn, unused);
}

// Parts.

typedef struct wide_part_owner {
    wide_uint flags, body;
} wide_part_owner;
KERNEL wide_part_owner load_part_owner(const part *parts, const uint32_t *ids) {
    return GATHER(wide_part_owner, parts, ids, flags, body);
}

typedef struct wide_aabb {
    wide2 low, high;
} wide_aabb;
KERNEL wide_aabb load_aabb(const bounds *aabbs, const uint32_t *ids) {
    return GATHER(wide_aabb, aabbs, ids, low.x, low.y, high.x, high.y);
}
KERNEL void store_aabb(bounds *aabbs, const uint32_t *ids, wide_aabb value) {
    SCATTER(value, aabbs, ids, low.x, low.y, high.x, high.y);
}

KERNEL wide_aabb load_fat_aabb(const part *parts, const uint32_t *ids) {
    return GATHER_MEMBER(wide_aabb, parts, fat_aabb, ids, low.x, low.y, high.x, high.y);
}
KERNEL void store_fat_aabb(part *parts, const uint32_t *ids, wide_aabb value) {
    SCATTER_MEMBER(value, parts, fat_aabb, ids, low.x, low.y, high.x, high.y);
}

// Pairs and their contacts.

typedef struct wide_contact_pair {
    wide_uint flags, body_a, body_b, part_a;
} wide_contact_pair;
KERNEL wide_contact_pair load_contact_pair(const contact_pair *pairs, const uint32_t *ids) {
    return GATHER(wide_contact_pair, pairs, ids, flags, body_a, body_b, part_a);
}

typedef struct wide_contact_anchors {
    wide2 anchor_a, anchor_b;
} wide_contact_anchors;
KERNEL wide_contact_anchors load_contact_anchors(const contact *contacts, const uint32_t *ids) {
    return GATHER(wide_contact_anchors, contacts, ids, anchor_a.x, anchor_a.y, anchor_b.x, anchor_b.y);
}
KERNEL void store_contact_anchors(contact *contacts, const uint32_t *ids, wide_contact_anchors value) {
    SCATTER(value, contacts, ids, anchor_a.x, anchor_a.y, anchor_b.x, anchor_b.y);
}

typedef struct wide_contact_normal {
    wide2 normal;
    wide span, angle;
} wide_contact_normal;
KERNEL wide_contact_normal load_contact_normal(const contact *contacts, const uint32_t *ids) {
    return GATHER(wide_contact_normal, contacts, ids, normal.x, normal.y, span, angle);
}
KERNEL void store_contact_normal(contact *contacts, const uint32_t *ids, wide_contact_normal value) {
    SCATTER(value, contacts, ids, normal.x, normal.y, span, angle);
}

typedef struct wide_contact_separation {
    wide separation[2], angle_a, slack;
} wide_contact_separation;
KERNEL wide_contact_separation load_contact_separation(const contact *contacts, const uint32_t *ids) {
    return GATHER(wide_contact_separation, contacts, ids, separation[0], separation[1], angle_a, slack);
}
KERNEL void store_contact_separation(contact *contacts, const uint32_t *ids, wide_contact_separation value) {
    SCATTER(value, contacts, ids, separation[0], separation[1], angle_a, slack);
}

typedef struct wide_recycling_limits {
    wide slack, lever;
} wide_recycling_limits;
KERNEL wide_recycling_limits load_recycling_limits(const contact *contacts, const uint32_t *ids) {
    return GATHER(wide_recycling_limits, contacts, ids, slack, lever);
}

typedef struct wide_contact_forces {
    wide normal_force[2], friction_force, rolling_torque;
} wide_contact_forces;
KERNEL wide_contact_forces load_contact_forces(const contact *contacts, const uint32_t *ids) {
    return GATHER(wide_contact_forces, contacts, ids, normal_force[0], normal_force[1], friction_force, rolling_torque);
}
KERNEL void store_contact_forces(contact *contacts, const uint32_t *ids, wide_contact_forces value) {
    SCATTER(value, contacts, ids, normal_force[0], normal_force[1], friction_force, rolling_torque);
}

typedef struct wide_contact_material {
    wide friction, restitution, rolling_arm, surface_speed;
} wide_contact_material;
KERNEL wide_contact_material load_contact_material(const contact *contacts, const uint32_t *ids) {
    return GATHER(wide_contact_material, contacts, ids, friction, restitution, rolling_arm, surface_speed);
}

// Joints.

KERNEL wide_uint load_joint_flags(const joint *joints, const uint32_t *ids) {
    typedef struct {
        wide_uint flags;
    } wide_slot;
    return GATHER_MEMBER(wide_slot, joints, slot, ids, flags).flags;
}

typedef struct wide_joint_ends {
    wide_uint type, bodies[2];
    wide length;
} wide_joint_ends;
KERNEL wide_joint_ends load_joint_ends(const joint *joints, const uint32_t *ids) {
    return GATHER(wide_joint_ends, joints, ids, type, bodies[0], bodies[1], length);
}

typedef struct wide_joint_anchors {
    wide2 anchors[2];
} wide_joint_anchors;
KERNEL wide_joint_anchors load_joint_anchors(const joint *joints, const uint32_t *ids) {
    return GATHER(wide_joint_anchors, joints, ids, anchors[0].x, anchors[0].y, anchors[1].x, anchors[1].y);
}

typedef struct wide_joint_axis {
    wide2 axis;
    wide_winding reference;
} wide_joint_axis;
KERNEL wide_joint_axis load_joint_axis(const joint *joints, const uint32_t *ids) {
    return GATHER(wide_joint_axis, joints, ids, axis.x, axis.y, reference.turns, reference.angle);
}

typedef struct wide_limit_and_motor {
    wide low, high, motor_speed, motor_max;
} wide_limit_and_motor;
KERNEL wide_limit_and_motor load_limit_and_motor(const joint *joints, const uint32_t *ids) {
    return GATHER(wide_limit_and_motor, joints, ids, low, high, motor_speed, motor_max);
}

typedef struct wide_linear_motor {
    wide2 linear_velocity;
    wide linear_max;
} wide_linear_motor;
KERNEL wide_linear_motor load_linear_motor(const joint *joints, const uint32_t *ids) {
    return GATHER(wide_linear_motor, joints, ids, linear_velocity.x, linear_velocity.y, linear_max);
}

typedef struct wide_joint_spring {
    wide hertz, damping, target, max;
} wide_joint_spring;
KERNEL wide_joint_spring load_spring(const joint *joints, const uint32_t *ids) {
    return GATHER_MEMBER(wide_joint_spring, joints, spring, ids, hertz, damping, target, max);
}

KERNEL wide_joint_spring load_linear_spring(const joint *joints, const uint32_t *ids) {
    return GATHER_MEMBER(wide_joint_spring, joints, linear_spring, ids, hertz, damping, target, max);
}

// Joints' loads.

typedef struct wide_reaction {
    wide_uint flags;
    wide2 force;
    wide torque;
} wide_reaction;
KERNEL void store_reaction(joint_load *loads, const uint32_t *ids, wide_reaction value) {
    SCATTER(value, loads, ids, flags, force.x, force.y, torque);
}

typedef struct wide_drive_forces {
    wide limit, motor, spring;
    wide_uint strain;
} wide_drive_forces;
KERNEL wide_drive_forces load_drive_forces(const joint_load *loads, const uint32_t *ids) {
    return GATHER(wide_drive_forces, loads, ids, limit, motor, spring, strain);
}
KERNEL void store_drive_forces(joint_load *loads, const uint32_t *ids, wide_drive_forces value) {
    SCATTER(value, loads, ids, limit, motor, spring, strain);
}

typedef struct wide_peak_load {
    wide peak_force, peak_torque;
    wide2 spare;
} wide_peak_load;
KERNEL void store_peak_load(joint_load *loads, const uint32_t *ids, wide_peak_load value) {
    SCATTER(value, loads, ids, peak_force, peak_torque, spare.x, spare.y);
}

typedef struct wide_lock_forces {
    wide2 lock, second_lock;
} wide_lock_forces;
KERNEL wide_lock_forces load_lock_forces(const joint_load *loads, const uint32_t *ids) {
    return GATHER(wide_lock_forces, loads, ids, lock.x, lock.y, second_lock.x, second_lock.y);
}
KERNEL void store_lock_forces(joint_load *loads, const uint32_t *ids, wide_lock_forces value) {
    SCATTER(value, loads, ids, lock.x, lock.y, second_lock.x, second_lock.y);
}

#endif
