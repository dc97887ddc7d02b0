// The worlds and bodies that this folder's programs start from.
#ifndef SKUA_RELEASE_STAGE_H
#define SKUA_RELEASE_STAGE_H

#include "expect.h"

#define GRAVITY 10.0f

static inline skua_world *new_world(float gravity) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -gravity}});
    EXPECT(world != NULL);
    return world;
}

// Its top is at y = 0.
static inline skua_body add_ground(skua_world *world) {
    skua_body ground = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .position = {0, -0.5f}});
    EXPECT(skua_shape_add_box(world, ground, &(skua_box){.size = {200, 1}}, NULL).id != 0);
    return ground;
}

// A square of 1 m and 1 kg, whose inertia is 1/6 kg·m².
static inline skua_body add_crate(skua_world *world, float x, float y, const skua_shape_def *def) {
    skua_body crate = skua_body_create(world, &(skua_body_def){.position = {x, y}});
    EXPECT(skua_shape_add_box(world, crate, &(skua_box){.size = {1, 1}}, def).id != 0);
    return crate;
}

static inline skua_shape shape_of(skua_world *world, skua_body body) {
    skua_shape shape = {0};
    EXPECT(skua_body_get_shapes(world, body, &shape, 1) >= 1);
    return shape;
}

static inline void run(skua_world *world, int steps) {
    for (int i = 0; i < steps; i++) OK(skua_world_step(world, STEP));
}

// Returns whether the latest refusal has this code and some message, and forgets it.
static inline bool refused(skua_world *world, skua_result code) {
    skua_error error = *skua_world_get_error(world);
    skua_world_clear_error(world);
    return error.code == code && error.message[0];
}

// Nothing may have been refused unnoticed.
static inline void finish(skua_world *world) {
    TEXT(skua_world_get_error(world)->message, "");
    skua_world_destroy(world);
}

// Reads one of this release's files. The bytes last until the next call.
static inline skua_bytes read_file(const char *name) {
    static unsigned char bytes[1 << 18];
    FILE *file = fopen(name, "rb");
    expect(file != NULL, name, __FILE__, __LINE__);
    size_t size = fread(bytes, 1, sizeof bytes, file);
    EXPECT(fclose(file) == 0 && size < sizeof bytes);
    return (skua_bytes){bytes, size};
}

static inline skua_world *load_file(const char *name, const skua_load_options *options) {
    skua_bytes bytes = read_file(name);
    skua_error error = {0};
    skua_world *world = skua_world_load(bytes.data, bytes.size, options, &error);
    expect(world != NULL, error.message, name, error.line);
    return world;
}

static inline skua_body named(skua_world *world, const char *name) {
    skua_body body = skua_body_find(world, name);
    expect(body.id != 0, name, __FILE__, __LINE__);
    return body;
}

#endif
