// What the files for bodies, shapes, joints and generators ask of each other.
#ifndef SKUA_WORLD_OBJECTS_H
#define SKUA_WORLD_OBJECTS_H

#include "geometry/impact.h"
#include "world/check.h"
#include "world/piece.h"
#include "world/presence.h"

// Adds a sound joint, for which and for whose name there is room.
skua_joint sk_joint_add(skua_world *world, joint *made, const char *name);

// Destroy by id, without checks.
void sk_body_remove(skua_world *world, uint32_t id);
void sk_joint_remove(skua_world *world, uint32_t id);
void sk_generator_remove(skua_world *world, uint32_t id);

// Leaves the body's mass for the caller to update.
void sk_shape_remove(skua_world *world, uint32_t id);

// Sum the body's mass and extent over all its shapes, or add the newest shape to the sums.
void sk_body_measure(skua_world *world, uint32_t id);
void sk_body_measure_more(skua_world *world, uint32_t id, uint32_t shape_id);

// The same for its extent, thickness and reach alone.
void sk_body_measure_size(skua_world *world, uint32_t id);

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

// A query without a category is not subject to the other's filter, even one that collides with nothing.
static inline bool query_filter_passes(collision_filter own, collision_filter other) {
    if (!own.category) own.category = 1, other.ignore = 0, other.category |= !other.category;
    return filters_pass(own, other);
}

static inline bool either_reports(const shape *a, const shape *b) {
    return (a->slot.flags | b->slot.flags) & (SHAPE_REPORTS_CONTACTS | SHAPE_REPORTS_HITS);
}

static inline vec2 center_of_mass(const skua_world *world, uint32_t id) {
    return to_world(world->motions[id].pose, world->bodies[id].center);
}

// The way from the body's origin to a world point: precise wherever the two are near each other.
static inline vec2 way_to(const motion *motion, vec2 point) {
    return sub(sub(point, motion->pose.position), motion->remainder);
}

static inline vec2 point_in_body(const motion *motion, vec2 point) {
    return unrotate(motion->pose.rotation, way_to(motion, point));
}

static inline vec2 point_in_world(const motion *motion, vec2 local) {
    return add(motion->pose.position, add(motion->remainder, rotate(motion->pose.rotation, local)));
}

// As way_to, from the body's centre of mass.
static inline vec2 arm_to(const skua_world *world, uint32_t id, vec2 point) {
    return sub(way_to(&world->motions[id], point), rotate(world->motions[id].pose.rotation, world->bodies[id].center));
}

static inline vec2 velocity_at(const skua_world *world, uint32_t id, vec2 point) {
    const motion *motion = &world->motions[id];
    return add(motion->velocity, scale(left_of(arm_to(world, id, point)), motion->spin));
}

// The body's last step, backwards from where it is now.
static inline sweep path_back(const skua_world *world, uint32_t id) {
    const motion *motion = &world->motions[id];
    return (sweep){motion->pose, world->bodies[id].center, negate(motion->travel), -motion->turn};
}

// The body's pose with its position measured from `origin`: precise wherever the two are near each other.
static inline pose pose_near(const motion *motion, vec2 origin) {
    return (pose){add(sub(motion->pose.position, origin), motion->remainder), motion->pose.rotation};
}

// The pose of one body in the frame of another.
static inline pose pose_in_frame(const skua_world *world, uint32_t frame_id, uint32_t body_id) {
    if (frame_id == body_id) return (pose){{0, 0}, {1, 0}};
    const motion *frame = &world->motions[frame_id];
    return relative_pose((pose){frame->remainder, frame->pose.rotation},
                         pose_near(&world->motions[body_id], frame->pose.position));
}

// Adds to a position without losing what its floats cannot hold, by Knuth's two-sum.
static inline void shift_motion(motion *motion, vec2 shift) {
    vec2 before = motion->pose.position, wanted = add(motion->remainder, shift);
    vec2 after = add(before, wanted), taken = sub(after, before);
    motion->pose.position = storable_vector(after, SKUA_MAX_COORDINATE);
    motion->remainder = storable_vector(add(sub(before, sub(after, taken)), sub(wanted, taken)), MOST_REMAINDER);
}

static inline void turn_motion(motion *motion, float turn) {
    winding turned = sk_winding_of((double)motion->angle.angle + turn);
    motion->angle = (winding){motion->angle.turns + turned.turns, turned.angle};
    motion->pose.rotation = sk_rotation_of(motion->angle.angle);
}

// Gives a kinematic body the velocity that takes it to its target in `seconds`.
static inline void aim_at_target(motion *motion, float seconds) {
    vec2 way = way_to(motion, motion->target);
    motion->velocity = clamp_vector(scale(way, 1 / seconds), SKUA_MAX_SPEED);
    motion->spin =
        clamp((float)winding_between(motion->angle, motion->target_angle) / seconds, -SKUA_MAX_SPEED, SKUA_MAX_SPEED);
}

// Puts a body somewhere at once. A position or an angle that was read back is less precise than the one held, so that
// is left alone.
static inline void set_pose(motion *motion, vec2 position, float angle) {
    bool turns = angle != winding_total(motion->angle);
    if (turns || !same_point(position, motion->pose.position)) motion->travel = (vec2){0, 0}, motion->turn = 0;
    if (turns) motion->angle = sk_winding_of(angle);
    if (position.x != motion->pose.position.x) motion->remainder.x = 0;
    if (position.y != motion->pose.position.y) motion->remainder.y = 0;
    motion->pose = (pose){position, sk_rotation_of(motion->angle.angle)};
}

// Notes a change of pose that was no motion, so that clients do not draw the body on its way.
static inline void note_teleport(skua_world *world, uint32_t id, const motion *before) {
    const motion *now = &world->motions[id];
    if (!same_point(now->pose.position, before->pose.position) || now->angle.angle != before->angle.angle)
        edit_body(world, id)->teleported_at = (uint32_t)world->globals.step_count + 1;
}

// Whether a piece stops things from one side only.
static inline bool piece_has_open_side(const skua_world *world, piece piece) {
    return is_one_way_piece(world, piece) || world->convexes[piece.part].flags & CONVEX_ONE_SIDED;
}

// Whether the piece is one-way, and the body is dropping through such pieces.
static inline bool is_dropping_through(const skua_world *world, uint32_t body_id, piece piece) {
    return world->motions[body_id].flags & MOTION_DROPPING && is_one_way_piece(world, piece);
}

static inline skua_shape shape_handle(const skua_world *world, uint32_t id) {
    return (skua_shape){handle_of(world, TABLE_SHAPES, id)};
}

static inline skua_body body_handle(const skua_world *world, uint32_t id) {
    return (skua_body){handle_of(world, TABLE_BODIES, id)};
}

#endif
