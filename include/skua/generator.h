// Force generators: registered once, and added to the bodies' own forces in every step. Those that depend on a body's
// pose or velocity are evaluated in every substep.
#ifndef SKUA_GENERATOR_H
#define SKUA_GENERATOR_H

#include "flight.h"

#define SKUA_MAX_PARAMETER_SIZE 256 // bytes, for a custom generator

// What each type reads from the definition. It refuses any other of those fields that is not zero.
typedef enum skua_generator_type {
    // `force`, on the centre of mass.
    SKUA_GENERATOR_CONSTANT = 1,
    // `acceleration`, times the body's gravity scale. With `replaces_gravity`, the world's gravity is cancelled.
    SKUA_GENERATOR_GRAVITY = 2,
    // `linear` × v + `quadratic` × v² against the motion. It never reverses a velocity, however light the body.
    SKUA_GENERATOR_DRAG = 3,
    // The same, in air that moves at `velocity`.
    SKUA_GENERATOR_WIND = 4,
    // `force` in the body's frame, at `offset`.
    SKUA_GENERATOR_THRUST = 5,
    // From `anchor` to `offset`, with `length`, `stiffness` and `damping`. One too stiff for the substep is softened.
    SKUA_GENERATOR_SPRING = 6,
    // The same, but slack when shorter than its length.
    SKUA_GENERATOR_BUNGEE = 7,
    // An acceleration towards `anchor` of `strength` / distance^`falloff`, which fades to nothing within `length`.
    SKUA_GENERATOR_ATTRACTOR = 8,
    // Water of `density` that flows at `velocity`. It fills the region, or else all that is below `height`: give one.
    // Below is towards +y if the world's gravity points that way, and otherwise towards -y.
    // It lifts by the weight displaced, and resists by `linear` for each m² under water.
    SKUA_GENERATOR_BUOYANCY = 9,
    // `flight`, `controls` and `faces_left`: see flight.h.
    SKUA_GENERATOR_FLIGHT = 10,
    // The function bound to `function`, given `parameters`.
    SKUA_GENERATOR_CUSTOM = 11
} skua_generator_type;

// Every default is zero, so it needs no defaults function.
typedef struct skua_generator_def {
    skua_generator_type type;
    // It acts on `body`, and is destroyed with it; or without one, on every dynamic body in `region`, or `everywhere`.
    // A region limits a body's generator too. What counts is the centre of mass when the step starts, or for buoyancy
    // any part of the body.
    skua_body body;
    skua_bounds region;
    bool everywhere;
    uint32_t ignore; // it leaves alone a body whose shapes have only these categories
    bool paused;

    skua_vec2 force;        // N
    skua_vec2 acceleration; // m/s²
    bool replaces_gravity;
    skua_vec2 velocity;      // m/s
    float linear, quadratic; // N·s/m and N·s²/m²
    skua_vec2 anchor;        // a world point
    skua_vec2 offset;        // from the centre of mass, in the body's frame
    float length;            // m
    float stiffness;         // N/m
    float damping;           // N·s/m
    float strength;          // m/s² at 1 m; negative repels
    int falloff;             // 0, 1 or 2
    float density;           // kg/m²
    float height;            // m
    skua_flight flight;
    skua_flight_controls controls;
    bool faces_left;
    uint32_t function;
    const void *parameters; // plain bytes, copied
    size_t parameter_size;

    uint64_t user_data;
    const char *name; // UTF-8, copied; need not be unique
} skua_generator_def;

// A force on the centre of mass, in the world's frame, and a torque.
typedef struct skua_force_load {
    skua_vec2 force;
    float torque;
} skua_force_load;

// A body in the middle of a step.
typedef struct skua_body_sample {
    skua_body body;
    uint64_t user_data;
    skua_vec2 center;   // of mass, in the world
    skua_vec2 rotation; // cosine and sine
    skua_vec2 velocity;
    float angular_velocity;
    float mass, inertia;        // the inertia is 0 if the body cannot turn
    float seconds;              // the length of the substep
    uint64_t step;              // the world's step count
    skua_vec2 center_remainder; // what the floats of `center` leave out, which matters far from the origin
} skua_body_sample;

// Called in every substep, from any of the world's threads. It must depend on its arguments alone and not call into
// the world. A result that is not finite counts as zero.
typedef skua_force_load skua_force_function(const skua_body_sample *body, const void *parameters,
                                            size_t parameter_size);

// Creating, changing or destroying a generator wakes the bodies that it acts on; setting what is already there does
// not. A steady generator lets a resting body sleep, and a sleeping body feels none.
SKUA_API skua_generator skua_generator_create(skua_world *world, const skua_generator_def *def);
SKUA_API skua_result skua_generator_destroy(skua_world *world, skua_generator generator);

// Says whether the handle names a generator. It never records an error.
SKUA_API bool skua_generator_exists(skua_world *world, skua_generator generator);

// Returns the definition. Its `name` is NULL, and so is `parameters`, with their size: see
// skua_generator_get_parameters.
SKUA_API skua_generator_def skua_generator_get(skua_world *world, skua_generator generator);

// Copies up to `capacity` bytes of a custom generator's parameters, and returns their whole size.
SKUA_API int skua_generator_get_parameters(skua_world *world, skua_generator generator, void *out, int capacity);

// Replaces the whole definition; a NULL `name` or `parameters` keeps what is there. Refuses another type or another
// body.
SKUA_API skua_result skua_generator_set(skua_world *world, skua_generator generator, const skua_generator_def *def);

// As skua_body_get_name and skua_body_find.
SKUA_API int skua_generator_get_name(skua_world *world, skua_generator generator, char *out, int capacity);
SKUA_API skua_generator skua_generator_find(skua_world *world, const char *name);

// Returns what the generator gave the body, averaged over the last step. It is zero if it did not act.
SKUA_API skua_force_load skua_generator_get_share(skua_world *world, skua_generator generator, skua_body body);

// Gives a number of the game's choosing a function; NULL takes it away. Only the number is part of the state, so bind
// again after skua_world_load. Restoring, reloading and copying keep a world's bindings, and a clone inherits them.
// A step in which an unbound function would be called is refused.
SKUA_API skua_result skua_world_bind_force(skua_world *world, uint32_t number, skua_force_function *function);

#endif
