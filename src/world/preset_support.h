// What src/presets needs from a world and the public API lacks: recording a refusal, creating several objects all or
// not at all, and finding a body's own generator and joints without a buffer. The world stays opaque here.
// A function that returns false has recorded a refusal in the world.
#ifndef SKUA_WORLD_PRESET_SUPPORT_H
#define SKUA_WORLD_PRESET_SUPPORT_H

#include <skua/skua.h>

// Records the error as the world's latest refusal, and returns false.
bool sk_preset_refuse(skua_world *world, const skua_error *error);

// Refuses a stale or zero handle.
bool sk_preset_check_body(skua_world *world, skua_body body);
bool sk_preset_check_generator(skua_world *world, skua_generator generator);

// A metre to the right and a metre up, in the game's coordinates.
skua_vec2 sk_preset_metre(const skua_world *world);

// The objects that a preset is about to create. Each shape is one convex part.
typedef struct preset_objects {
    uint32_t bodies, shapes, joints;
    const char *name;                // of one body, or NULL
    const skua_shape_def *shape_def; // what the shapes have in common
    const char *polygon_field;       // how a refusal names the polygon
    skua_polygon polygon;            // one of the shapes
    const skua_generator_def *flight_generator;
} preset_objects;

// Checks them and reserves their memory, so that creating them cannot fail. Undoing a partial creation would not do,
// because a body that is destroyed again still changes later handles and the hash.
bool sk_preset_reserve(skua_world *world, const preset_objects *objects);

// Whether a generator that exists is for the flight of that body.
bool sk_preset_flies(const skua_world *world, skua_generator generator, skua_body body);

// Changes only a flight generator's controls, as a game does in every tick, without checking the rest of it again.
bool sk_preset_set_controls(skua_world *world, skua_generator handle, skua_flight_controls controls);

// Returns the oldest generator of the type on a body that exists, or a zero handle.
skua_generator sk_preset_find_generator(const skua_world *world, skua_body body, skua_generator_type type);

// Writes the b bodies of the oldest `capacity` joints of the type whose a is `body`, which exists.
void sk_preset_find_joined(const skua_world *world, skua_body body, skua_joint_type type, skua_body *out, int capacity);

#endif
