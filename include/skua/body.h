// Rigid bodies, and the force accumulator that each one has.
#ifndef SKUA_BODY_H
#define SKUA_BODY_H

#include "base.h"

typedef enum skua_body_type {
    SKUA_DYNAMIC = 0,  // moved by forces, contacts and joints
    SKUA_STATIC = 1,   // never moves
    SKUA_KINEMATIC = 2 // moved by its velocity or target alone; awake only while it moves
} skua_body_type;

typedef struct skua_mass {
    float mass;       // kg
    skua_vec2 center; // in the body's frame
    float inertia;    // kg·m², about the centre
} skua_mass;

typedef struct skua_body_def {
    skua_body_type type;
    skua_vec2 position;     // of the body's origin
    float angle;            // counts whole turns
    skua_vec2 velocity;     // of the centre of mass; adding shapes leaves it as it is
    float angular_velocity; // rad/s
    float linear_damping;   // 1/s
    float angular_damping;  // 1/s
    float gravity_scale;    // default 1
    bool no_gravity;        // turns gravity off, and keeps the scale
    bool fixed_rotation;
    bool bullet;      // changes nothing: every body is swept against every other
    bool asleep;      // a dynamic body starts asleep, and keeps its velocity for when it wakes
    bool never_sleep; // also keeps awake what it touches or is joined to
    bool disabled;    // out of the simulation, with its shapes, joints and generators
    // Default: from the shapes, or 1 kg if they have none. With an inertia it is taken whole. Without one, the shapes'
    // inertia is scaled to the mass, and a centre of zero means theirs.
    skua_mass mass;
    // Step counts at which the body joins the simulation and is destroyed, each at the start of the next step. Until
    // it joins, the body is `pending` and acts as if disabled. Defaults: 0, and SKUA_NEVER.
    uint64_t create_at, destroy_at;
    uint64_t user_data;
    const char *name;   // UTF-8, copied; need not be unique
    bool from_defaults; // set by skua_body_defaults and skua_body_get; leave it as it is
} skua_body_def;

typedef struct skua_body_state {
    skua_vec2 position;     // of the body's origin
    float angle;            // counts whole turns
    skua_vec2 rotation;     // the angle's cosine and sine, precise after any number of turns
    skua_vec2 velocity;     // of the centre of mass
    float angular_velocity; // rad/s
    bool awake;
    bool pending; // waiting for its `create_at`
} skua_body_state;

SKUA_API skua_body_def skua_body_defaults(void);

// `def` may be NULL. Refuses a velocity on a static body, and a `destroy_at` before `create_at`.
SKUA_API skua_body skua_body_create(skua_world *world, const skua_body_def *def);

// Destroys the body with its shapes, joints and generators, and wakes what rested on it.
SKUA_API skua_result skua_body_destroy(skua_world *world, skua_body body);

// Says whether the handle names a body. It never records an error.
SKUA_API bool skua_body_exists(skua_world *world, skua_body body);

// Returns a small number that no other living body has, for indexing the game's own arrays, or -1 if refused. The
// bodies of a new world count up from 0; a destroyed body's index is used again.
SKUA_API int skua_body_get_index(skua_world *world, skua_body body);

// Returns the body's definition as it is now, with the defaults filled in. `name` is NULL: see skua_body_get_name.
SKUA_API skua_body_def skua_body_get(skua_world *world, skua_body body);

// Replaces the whole definition, and wakes the body. This is how to change its type, disable or enable it, or give
// it a mass. A NULL `name` keeps the name; `asleep` is ignored, and so is the velocity of a body that becomes static.
// It writes the pose and velocity too, so a definition that was kept over a step puts the body back: get it afresh.
// Refuses a new `destroy_at` of 0, and leaving the mass to shapes that weigh more than SKUA_MAX_MAGNITUDE.
SKUA_API skua_result skua_body_set(skua_world *world, skua_body body, const skua_body_def *def);

// Copies the name, or "" if there is none, as snprintf would, and returns its whole length in bytes.
SKUA_API int skua_body_get_name(skua_world *world, skua_body body, char *out, int capacity);

// Returns the body of lowest index with this name. Finding none gives a zero handle and is not an error. So that this
// handle cannot pin a joint to the world, skua_joint_create then refuses a zero `a` or `b` until the next step, tick,
// restore or skua_world_clear_error. So it does after skua_body_create was refused.
SKUA_API skua_body skua_body_find(skua_world *world, const char *name);

SKUA_API skua_body_state skua_body_get_state(skua_world *world, skua_body body);

// Returns the state for drawing between two steps: the pose is `fraction` of the way from where the last step began
// (0) to where it ended (1). A teleport is not smoothed.
SKUA_API skua_body_state skua_body_get_state_between(skua_world *world, skua_body body, float fraction);

typedef struct skua_pose {
    skua_vec2 position; // of the body's origin
    float angle;        // counts whole turns
} skua_pose;

// Writes up to `capacity` poses, each at its body's index, and returns how many indices the world has used. One that
// has no body now gets zeros. `fraction` is as in skua_body_get_state_between: 1 gives the present poses.
SKUA_API int skua_world_get_poses(skua_world *world, float fraction, skua_pose *out, int capacity);

// Returns the mass in effect, whether given or from the shapes. It is all zero unless the body is dynamic.
// A body with no inertia does not turn.
SKUA_API skua_mass skua_body_get_mass(skua_world *world, skua_body body);

// Convert a point between the body's frame and the world's.
SKUA_API skua_vec2 skua_body_to_world(skua_world *world, skua_body body, skua_vec2 local_point);
SKUA_API skua_vec2 skua_body_to_local(skua_world *world, skua_body body, skua_vec2 world_point);

// Returns the velocity of the body's material at a world point.
SKUA_API skua_vec2 skua_body_get_velocity_at(skua_world *world, skua_body body, skua_vec2 world_point);

// Puts the body's origin at `position` at once, meeting nothing on the way. Velocity is kept. Hinges see the angle
// as given, whole turns included.
SKUA_API skua_result skua_body_teleport(skua_world *world, skua_body body, skua_vec2 position, float angle);

// Far from the origin a float is coarse: 8 mm at 100 km. The world keeps every position more precisely than that, and
// these two read it and teleport to it.
SKUA_API skua_precise_vec2 skua_body_get_precise_position(skua_world *world, skua_body body);
SKUA_API skua_result skua_body_teleport_precisely(skua_world *world, skua_body body, skua_precise_vec2 position,
                                                  float angle);

// Set the velocity of the centre of mass, or the spin. Both refuse a static body; a fixed rotation ignores spin.
SKUA_API skua_result skua_body_set_velocity(skua_world *world, skua_body body, skua_vec2 velocity);
SKUA_API skua_result skua_body_set_angular_velocity(skua_world *world, skua_body body, float angular_velocity);

// Moves a kinematic body to this pose during the next step, pushing and carrying what it meets. It turns the short
// way round, and stops there unless given another target. Its velocity reads at once as that of a step of 1 / hz.
// Refuses other types of body.
SKUA_API skua_result skua_body_set_target(skua_world *world, skua_body body, skua_vec2 position, float angle);

// Wakes the body and all that it touches or is joined to.
SKUA_API skua_result skua_body_wake(skua_world *world, skua_body body);

// Lets the body fall through the `one_way` shapes that it stands on, or lands on in the next step. Those further down
// hold it again. Refuses a body that is not dynamic, and does nothing to a disabled one.
SKUA_API skua_result skua_body_drop_through(skua_world *world, skua_body body);

// Switches collision between two bodies off or back on, whatever their filters say, and wakes them if that is a change.
// It lasts until either is destroyed. Sensors and queries take no notice. Refuses the same body twice.
SKUA_API skua_result skua_body_set_ignored(skua_world *world, skua_body body, skua_body other, bool ignored);

// Writes up to `capacity` of the bodies with which collision is switched off, oldest first, and returns their number.
SKUA_API int skua_body_get_ignored(skua_world *world, skua_body body, skua_body *out, int capacity);

// Forces (N) and torques (N·m) add up, act for the whole of the next step, and are then cleared. Impulses (N·s,
// N·m·s) change the velocity at once. Vectors and points are in the world's frame; without a point they act on the
// centre of mass. Any that is not zero wakes the body. All are ignored unless the body is dynamic and enabled.
SKUA_API skua_result skua_body_apply_force(skua_world *world, skua_body body, skua_vec2 force);
SKUA_API skua_result skua_body_apply_force_at(skua_world *world, skua_body body, skua_vec2 force, skua_vec2 point);
SKUA_API skua_result skua_body_apply_torque(skua_world *world, skua_body body, float torque);
SKUA_API skua_result skua_body_apply_impulse(skua_world *world, skua_body body, skua_vec2 impulse);
SKUA_API skua_result skua_body_apply_impulse_at(skua_world *world, skua_body body, skua_vec2 impulse, skua_vec2 point);
SKUA_API skua_result skua_body_apply_angular_impulse(skua_world *world, skua_body body, float impulse);

// Return the net force, and the net torque about the centre of mass, applied since the last step or clear. Gravity
// and generators are not in them.
SKUA_API skua_vec2 skua_body_get_force(skua_world *world, skua_body body);
SKUA_API float skua_body_get_torque(skua_world *world, skua_body body);

// Sets the net force and torque to zero.
SKUA_API skua_result skua_body_clear_forces(skua_world *world, skua_body body);

// These write up to `capacity` handles, oldest first, and return how many there are.
SKUA_API int skua_body_get_shapes(skua_world *world, skua_body body, skua_shape *out, int capacity);
SKUA_API int skua_body_get_joints(skua_world *world, skua_body body, skua_joint *out, int capacity);

#endif
