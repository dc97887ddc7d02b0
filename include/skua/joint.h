// Joints between two bodies, or between a body and the world.
#ifndef SKUA_JOINT_H
#define SKUA_JOINT_H

#include "base.h"

// What the limit, motor and spring act on:
//   revolute   the angle of b relative to a, which counts whole turns
//   prismatic  the travel of b's anchor along the axis
//   wheel      limit and spring: the travel along the axis; motor: the angle
//   distance   the distance between the anchors. With none of the three it is a rod; with a limit alone, a rope
//   weld       spring: the angle, which is otherwise rigid. It takes no limit or motor
//   motor      the angle. Nothing is rigid: linear_motor and linear_spring act between the anchors
//   gear       nothing. It ties two other joints: the first's angle or travel, plus ratio × the second's, is kept
//   pulley     nothing. A rope runs from anchor_a over two fixed points to anchor_b
typedef enum skua_joint_type {
    SKUA_JOINT_REVOLUTE = 1,
    SKUA_JOINT_PRISMATIC = 2,
    SKUA_JOINT_WHEEL = 3,
    SKUA_JOINT_DISTANCE = 4,
    SKUA_JOINT_WELD = 5,
    SKUA_JOINT_MOTOR = 6,
    SKUA_JOINT_GEAR = 7,
    SKUA_JOINT_PULLEY = 8
} skua_joint_type;

// A limit, motor or spring acts only if it is `enabled`. So that this cannot be forgotten, new numbers for one that is
// not enabled are refused, and so is creating a motor with a speed but no `max`, or a spring with no `hertz`. Set
// `as_given` where such a part is meant, as for one that is to be turned on later. skua_joint_get sets it on each
// part that is in use or holds numbers.
typedef struct skua_limit {
    bool enabled;
    float low, high; // m or rad
    bool as_given;
} skua_limit;

typedef struct skua_motor {
    bool enabled;
    float speed; // m/s or rad/s; zero makes a brake
    float max;   // the most force (N) or torque (N·m) that it may use
    bool as_given;
} skua_motor;

#define SKUA_MAX_SPRING 1e6f // for hertz and damping: far beyond what any substep can resolve

typedef struct skua_spring {
    bool enabled;
    float hertz;   // the frequency of the two bodies on this spring alone, whatever their masses. At 0 it gives
                   // no force, but a weld stays rigid
    float damping; // a ratio: 1 is critical
    float target;  // m or rad at rest; for a distance joint, added to its length
    float max;     // the most force or torque that it may use; 0 for no limit
    bool as_given;
} skua_spring;

typedef struct skua_linear_motor {
    bool enabled;
    skua_vec2 velocity; // of b's anchor relative to a, in a's frame; zero makes top-down friction
    float max;          // N
    bool as_given;
} skua_linear_motor;

typedef struct skua_joint_def {
    skua_joint_type type;
    skua_body a, b; // a zero handle for one of them means the world
    // The joint is built round the bodies as they stand, in world coordinates, with its angle and travel at zero.
    skua_vec2 anchor;             // all but distance, gear and pulley joints
    skua_vec2 anchor_a, anchor_b; // distance and pulley joints
    skua_vec2 axis;               // prismatic and wheel joints; it turns with a; default (1, 0)
    float length; // distance joints; for a pulley, a's side plus ratio × b's; default SKUA_AUTO: as placed
    // With `local`, the bodies' poses do not matter. Every type then takes anchor_a and axis in a's frame and anchor_b
    // in b's; a length must be given, and zero is zero; and the joint's angle is b's, less a's, less reference_angle.
    bool local;
    float reference_angle;
    skua_limit limit;
    skua_motor motor;
    skua_spring spring;
    skua_linear_motor linear_motor; // motor joints
    skua_spring linear_spring;      // motor joints: pulls the anchors together, as when dragging; takes no target
    // Gears: two revolute, prismatic or wheel joints (a wheel's angle counts). Leave a and b zero: they become those
    // joints' b bodies, which must not be static. The gear is destroyed with either joint.
    skua_joint joint_a, joint_b;
    float ratio;                     // gears and pulleys; default 1
    skua_vec2 ground_a, ground_b;    // pulleys: the world points that the rope runs over
    bool rigid;                      // pulleys: the rope also pushes, and so never goes slack
    float break_force, break_torque; // N and N·m beyond which the joint is destroyed: see event.h; 0 for never
    bool collide;                    // the two bodies still collide with each other
    uint64_t user_data;
    const char *name;   // UTF-8, copied; need not be unique
    bool from_defaults; // set by skua_joint_defaults and skua_joint_get; leave it as it is
} skua_joint_def;

SKUA_API skua_joint_def skua_joint_defaults(skua_joint_type type);

typedef struct skua_joint_state {
    skua_vec2 anchor_a, anchor_b; // in the world
    float angle;                  // of b relative to a; counts whole turns
    float angular_speed;          // rad/s
    float travel;       // m: along the axis for prismatic and wheel joints, the sum that a gear or pulley keeps,
                        // and otherwise the distance between the anchors
    float speed;        // m/s: the rate of `travel`
    skua_vec2 force;    // N, on b at its anchor, at the end of the last step; a feels the opposite
    float torque;       // N·m, on b, besides that of `force`
    float motor_effort; // N or N·m: the motor's share
    // N and N·m: the largest size that `force` and `torque` had in any substep of the last step. An impact may last
    // only one, and these are what `break_force` and `break_torque` are compared with.
    float peak_force, peak_torque;
} skua_joint_state;

// Refuses a joint from a body to itself, a limit whose low is above its high, any part that the type does not
// take, and a zero `a` or `b` that may come from a failed skua_body_find. The joint acts while both bodies are enabled
// and one is dynamic.
SKUA_API skua_joint skua_joint_create(skua_world *world, const skua_joint_def *def);

// Destroys the joint and wakes its bodies.
SKUA_API skua_result skua_joint_destroy(skua_world *world, skua_joint joint);

// Says whether the handle names a joint. It never records an error.
SKUA_API bool skua_joint_exists(skua_world *world, skua_joint joint);

// Returns the definition, in its `local` form. `name` is NULL: see skua_joint_get_name.
SKUA_API skua_joint_def skua_joint_get(skua_world *world, skua_joint joint);

// Replaces the whole definition, and wakes the bodies if it differs. Refuses another type or other bodies, and a
// definition that is not `local`, which would rebuild the joint round the present poses: start from skua_joint_get.
// A NULL `name` keeps the name.
SKUA_API skua_result skua_joint_set(skua_world *world, skua_joint joint, const skua_joint_def *def);

// As skua_body_get_name and skua_body_find.
SKUA_API int skua_joint_get_name(skua_world *world, skua_joint joint, char *out, int capacity);
SKUA_API skua_joint skua_joint_find(skua_world *world, const char *name);

// Replaces the motor alone, for throttles that change every frame.
SKUA_API skua_result skua_joint_set_motor(skua_world *world, skua_joint joint, skua_motor motor);

// Moves the anchor on a to a world point. To drag a body, join it as b to the world by a motor joint with a
// linear_spring, and call this with the pointer's position.
SKUA_API skua_result skua_joint_set_target(skua_world *world, skua_joint joint, skua_vec2 point);

SKUA_API skua_joint_state skua_joint_get_state(skua_world *world, skua_joint joint);

#endif
