// What the files for bodies, shapes, joints and generators ask of each other.
#ifndef SKUA_WORLD_OBJECTS_H
#define SKUA_WORLD_OBJECTS_H

#include "geometry/impact.h"
#include "world/check.h"
#include "world/presence.h"

// Destroy by id, without checks.
void sk_body_remove(skua_world *world, uint32_t id);
void sk_joint_remove(skua_world *world, uint32_t id);
void sk_generator_remove(skua_world *world, uint32_t id);

// Leaves the body's mass for the caller to update.
void sk_shape_remove(skua_world *world, uint32_t id);

// Sum the body's mass and extent over all its shapes, or add the newest shape to the sums.
void sk_body_measure(skua_world *world, uint32_t id);
void sk_body_measure_more(skua_world *world, uint32_t id, uint32_t shape_id);

// As sk_body_measure, but what is left of a spinning body goes on moving as it did, though its centre has shifted.
void sk_body_measure_again(skua_world *world, uint32_t id);

// As sk_body_measure_again, in amortised constant time, after the shape `before` was destroyed or became `shape_id`.
void sk_body_measure_change(skua_world *world, uint32_t id, const shape *before, uint32_t shape_id);

// Refuse with SKUA_OVER_LIMIT a change that would have the body take too much mass from its shapes: the first when it
// is about to take its mass from them, and the second when the shape `before` is about to become `after`.
bool sk_check_shapes_mass(skua_world *world, uint32_t id);
bool sk_check_mass_change(skua_world *world, uint32_t id, const shape *before, const shape *after);

// Whether going through all of the body's shapes would take more than a short, fixed time.
bool sk_has_many_shapes(const skua_world *world, uint32_t id);

// Lets pending bodies join, and destroys those whose time has come.
void sk_run_schedule(skua_world *world);

// Whether two shapes of different bodies pass each other's filters.
static inline bool filters_pass(collision_filter a, collision_filter b) {
    if (a.group == b.group && a.group != 0) return a.group > 0;
    return a.category & ~b.ignore && b.category & ~a.ignore;
}

static inline bool either_reports(const shape *a, const shape *b) {
    return (a->slot.flags | b->slot.flags) & (SHAPE_REPORTS_CONTACTS | SHAPE_REPORTS_HITS);
}

static inline vec2 center_of_mass(const skua_world *world, uint32_t id) {
    return to_world(world->motions[id].pose, world->bodies[id].center);
}

static inline vec2 velocity_at(const skua_world *world, uint32_t id, vec2 point) {
    const motion *motion = &world->motions[id];
    return add(motion->velocity, scale(left_of(sub(point, center_of_mass(world, id))), motion->spin));
}

// The body's last step, backwards from where it is now.
static inline sweep path_back(const skua_world *world, uint32_t id) {
    const motion *motion = &world->motions[id];
    return (sweep){motion->pose, world->bodies[id].center, negate(motion->travel), -motion->turn};
}

static inline void turn_motion(motion *motion, float turn) {
    winding turned = sk_winding_of((double)motion->angle.angle + turn);
    motion->angle = (winding){motion->angle.turns + turned.turns, turned.angle};
    motion->pose.rotation = sk_rotation_of(motion->angle.angle);
}

// Gives a kinematic body the velocity that takes it to its target in `seconds`.
static inline void aim_at_target(motion *motion, float seconds) {
    motion->velocity = clamp_vector(scale(sub(motion->target, motion->pose.position), 1 / seconds), SKUA_MAX_SPEED);
    motion->spin =
        clamp((float)winding_between(motion->angle, motion->target_angle) / seconds, -SKUA_MAX_SPEED, SKUA_MAX_SPEED);
}

// Puts a body somewhere at once. An angle that was read back is less precise than the one held, so that is left alone.
static inline void set_pose(motion *motion, vec2 position, float angle) {
    bool turns = angle != winding_total(motion->angle);
    if (turns || !same_point(position, motion->pose.position)) {
        motion->travel = (vec2){0, 0}, motion->turn = 0;
        if (!(motion->flags & MOTION_HAS_TARGET)) motion->owed = 0;
    }
    if (turns) motion->angle = sk_winding_of(angle);
    motion->pose = (pose){position, sk_rotation_of(motion->angle.angle)};
}

// Whether a one-way shape, on a body with this rotation, holds up something that it pushes along `normal`.
static inline bool one_way_holds(const shape *shape, vec2 rotation, vec2 normal) {
    const float least_cosine = 0.3F; // about 73 degrees: any slope that can be stood on, but not the platform's ends
    return is_zero(shape->one_way) || dot(rotate(rotation, shape->one_way), normal) > least_cosine;
}

static inline skua_shape shape_handle(const skua_world *world, uint32_t id) {
    return (skua_shape){handle_of(world, TABLE_SHAPES, id)};
}

static inline skua_body body_handle(const skua_world *world, uint32_t id) {
    return (skua_body){handle_of(world, TABLE_BODIES, id)};
}

#endif
