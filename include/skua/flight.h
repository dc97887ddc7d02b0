// Arcade flight. One pure function gives the forces, for the simulation and for any calculator.
//
// A skua_flight and a skua_airframe are always in metres with y up, so the presets suit every world. A world scales
// them by its `units_per_meter`, and mirrors them while its gravity points towards +y.
#ifndef SKUA_FLIGHT_H
#define SKUA_FLIGHT_H

#include "shape.h"

// Given whole: start from skua_flight_preset. The angle of attack is the signed angle from the velocity to the nose.
typedef struct skua_flight {
    float thrust;         // N along the nose, while the engine is on
    float lift;           // lift is this × speed² × sin(angle of attack), at right angles to the velocity
    float max_lift;       // N
    float min_lift_speed; // m/s; there is no lift below it
    float dead_angle;     // rad; there is no lift within it
    float stall_angle;    // rad; there is no lift beyond it, either way
    float drag;           // drag is this × speed², against the velocity
    float min_drag_speed; // m/s; there is no drag below it
    float pitch_torque;   // N·m for a pitch input of 1
    float max_pitch;      // the pitch input is clamped to this, either way
    float weathervane;    // a torque of this × speed² × sin(angle of attack) turns the nose into the wind
} skua_flight;

typedef struct skua_flight_controls {
    bool engine;
    float pitch; // positive raises the nose, towards the airplane's own top
} skua_flight_controls;

typedef struct skua_flight_state {
    skua_vec2 velocity;
    float angle;     // of the body
    bool faces_left; // the nose is the body's -x rather than +x; its top is +y either way
    skua_flight_controls controls;
} skua_flight_state;

typedef struct skua_flight_forces {
    skua_vec2 force; // N: the sum of the next three
    skua_vec2 thrust_force, lift_force, drag_force;
    float torque; // N·m, anticlockwise
    float speed;
    float angle_of_attack; // rad, from -π to π; positive with the nose towards the airplane's top
    float lift;            // N; positive towards the airplane's top
    float drag, thrust;    // N
    bool stalled;          // the angle of attack is beyond `stall_angle`, at whatever speed
} skua_flight_forces;

// Scenes rely on its numbers, so they change only with SKUA_SIMULATION_VERSION.
SKUA_API skua_flight skua_flight_preset(void);

// Refuses a number that is not finite and a negative parameter; `error` may be NULL.
SKUA_API skua_result skua_flight_evaluate(const skua_flight *flight, const skua_flight_state *state,
                                          skua_flight_forces *out, skua_error *error);

// An airplane's build, drawn with its nose to the right. Given whole: start from skua_airframe_preset.
typedef struct skua_airframe {
    skua_vec2 corners[3]; // of the chassis
    float density, friction;
    float linear_damping, angular_damping; // 1/s, of the chassis
    skua_vec2 wheels[2]; // their centres. Unless they hold the nose above `dead_angle`, it cannot take off
    float wheel_radius, wheel_density, wheel_friction;
} skua_airframe;

typedef struct skua_airplane_def {
    skua_vec2 position; // the preset stands on its wheels at about 0.8 m above the ground
    float angle;
    skua_vec2 velocity;
    bool faces_left;
    const skua_flight *flight;     // copied; default: the preset
    const skua_airframe *airframe; // copied; default: the preset
    skua_flight_controls controls;
    skua_filter filter; // this and the next three are for all its shapes
    bool report_contacts, report_hits;
    uint32_t color;     // default SKUA_NO_COLOR
    uint64_t user_data; // of all its bodies, shapes and joints, and of its generator
    const char *name;   // of the chassis
    bool from_defaults; // set by skua_airplane_defaults; leave it as it is
} skua_airplane_def;

SKUA_API skua_airplane_def skua_airplane_defaults(void);

// Ordinary objects, and nothing besides: a chassis that takes the flight forces, and two wheels on free hinges.
typedef struct skua_airplane {
    skua_body chassis, wheels[2];
    skua_generator generator;
} skua_airplane;

// Scenes rely on its numbers, so they change only with SKUA_SIMULATION_VERSION.
SKUA_API skua_airframe skua_airframe_preset(void);

// `def` may be NULL. If it is refused, every handle is zero and nothing was created.
SKUA_API skua_airplane skua_airplane_create(skua_world *world, const skua_airplane_def *def);

// Gathers the handles of an airplane that came from a file: the body's oldest flight generator, and the b bodies of
// its two oldest revolute joints, as far as it still has them. Refuses a body without a flight generator.
SKUA_API skua_airplane skua_airplane_find(skua_world *world, skua_body chassis);

// The controls hold until they are set again. Setting the same ones lets a parked airplane sleep.
SKUA_API skua_result skua_airplane_set_controls(skua_world *world, skua_airplane airplane,
                                                skua_flight_controls controls);

// Returns what the flight model gives for the airplane's present pose, velocity and controls.
SKUA_API skua_flight_forces skua_airplane_get_forces(skua_world *world, skua_airplane airplane);

// Destroys the chassis, and those of the wheels that still exist.
SKUA_API skua_result skua_airplane_destroy(skua_world *world, skua_airplane airplane);

#endif
