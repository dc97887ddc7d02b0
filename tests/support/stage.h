// Shorthand for setting up and running small worlds through the public API.
#ifndef SKUA_TESTS_STAGE_H
#define SKUA_TESTS_STAGE_H

#include "support/check.h"

#define GRAVITY 9.8f
#define TICK (1.0f / 60)

#define BODY(...) (&(skua_body_def){__VA_ARGS__})
#define FIXED(...) BODY(.type = SKUA_STATIC, __VA_ARGS__)
#define SHAPE(...) (&(skua_shape_def){__VA_ARGS__})
// A field that is left out is zero, even the friction.
#define MADE_OF(...) SHAPE(.material = &(skua_material){__VA_ARGS__, .from_defaults = true})
#define JOIN(world, ...) skua_joint_create(world, &(skua_joint_def){__VA_ARGS__})
#define ADD_FORCE(world, kind, ...)                                                                                    \
    skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_##kind, __VA_ARGS__})

// Each changes one field, as in CHANGE_BODY(world, crate, disabled, true).
#define CHANGE_BODY(world, body, field, ...)                                                                           \
    CHANGE(body_def, skua_body_get(world, body), field, (__VA_ARGS__), skua_body_set(world, body, &changed))
#define CHANGE_SHAPE(world, shape, field, ...)                                                                         \
    CHANGE(shape_def, skua_shape_get(world, shape, NULL), field, (__VA_ARGS__), skua_shape_set(world, shape, &changed))
#define CHANGE_JOINT(world, joint, field, ...)                                                                         \
    CHANGE(joint_def, skua_joint_get(world, joint), field, (__VA_ARGS__), skua_joint_set(world, joint, &changed))
#define CHANGE_GENERATOR(world, generator, field, ...)                                                                 \
    CHANGE(generator_def, skua_generator_get(world, generator), field, (__VA_ARGS__),                                  \
           skua_generator_set(world, generator, &changed))
#define CHANGE_WORLD(world, field, ...)                                                                                \
    CHANGE(world_def, skua_world_get(world), field, (__VA_ARGS__), skua_world_set(world, &changed))
#define CHANGE(type, get, field, value, set)                                                                           \
    do {                                                                                                               \
        skua_##type changed = get;                                                                                     \
        changed.field = value;                                                                                         \
        assert_ok(set);                                                                                                \
    } while (0)

// Worlds with and without gravity.
skua_world *new_earth(void);
skua_world *new_space(void);
skua_world *new_world(const skua_world_def *def);

// Destroys the world, and fails the test if any call was refused.
void finish(skua_world *world);

void run_steps(skua_world *world, int steps);
void run_for(skua_world *world, double seconds);

// Bodies with one shape. Either definition may be NULL.
skua_body new_box(skua_world *world, float width, float height, const skua_body_def *body, const skua_shape_def *shape);
skua_body new_ball(skua_world *world, float radius, const skua_body_def *body, const skua_shape_def *shape);

// A box 1 m square, of 1 kg.
skua_body new_crate(skua_world *world, float x, float y);

// A static slab, 400 m long, whose top is the x axis.
skua_body new_ground(skua_world *world, const skua_shape_def *shape);

// A pile of boxes that stands on y = 0, centred on `x`. Returns the top one.
skua_body new_pyramid(skua_world *world, int rows, float x);

skua_shape shape_of(skua_world *world, skua_body body);
skua_vec2 position_of(skua_world *world, skua_body body);
skua_vec2 velocity_of(skua_world *world, skua_body body);
double speed_of(skua_world *world, skua_body body);
double angle_of(skua_world *world, skua_body body);
double spin_of(skua_world *world, skua_body body);
bool is_awake(skua_world *world, skua_body body);

// Kinetic energy, and potential energy in the world's gravity.
double energy_of(skua_world *world, skua_body body);

// The distance between a joint's anchors.
double gap_of(skua_world *world, skua_joint joint);

#endif
