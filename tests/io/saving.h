// Saving, altering and opening saved worlds in tests.
#ifndef SKUA_TESTS_SAVING_H
#define SKUA_TESTS_SAVING_H

#include "io/saved/format.h"
#include "support/stage.h"
#include "world/world.h"

#include <stdio.h>

#define FIXTURE_1 SKUA_SOURCE_DIR "/tests/release/0.1/files/museum.world"

// Exactly `size` bytes from malloc, so that the sanitisers catch a read past the end.
typedef struct file {
    uint8_t *bytes;
    size_t size;
} file;

static inline file file_of(const void *bytes, size_t size) {
    file copy = {malloc(size ? size : 1), size};
    if (!copy.bytes) fail_with("no memory");
    memcpy(copy.bytes, bytes, size);
    return copy;
}

static inline file saved(skua_world *world) {
    skua_bytes bytes;
    assert_ok(skua_world_save(world, &bytes));
    return file_of(bytes.data, bytes.size);
}

static inline file read_fixture(const char *path) {
    static uint8_t bytes[1 << 16];
    FILE *stream = fopen(path, "rb");
    if (!stream) fail_with("cannot open %s", path);
    size_t size = fread(bytes, 1, sizeof bytes, stream);
    assert_int_equal(fclose(stream), 0);
    return file_of(bytes, size);
}

// Makes the length and the checksum right for whatever the file now holds.
static inline void reseal(file file) {
    size_t covered = file.size - SAVED_CHECKSUM_SIZE;
    store_u32(file.bytes + SAVED_LENGTH_AT, (uint32_t)file.size);
    store_u32(file.bytes + covered, sk_crc32(0, file.bytes, covered));
}

static inline void set_header(file file, size_t offset, uint32_t value) {
    store_u32(file.bytes + offset, value);
    reseal(file);
}

// These free the file.
static inline skua_world *opened(file file) {
    skua_error error;
    skua_world *world = skua_world_load(file.bytes, file.size, NULL, &error);
    free(file.bytes);
    if (!world) fail_with("%s", error.message);
    return world;
}

static inline void assert_refused(file file, skua_result code, const char *reason) {
    skua_error error;
    skua_world *world = skua_world_load(file.bytes, file.size, NULL, &error);
    free(file.bytes);
    if (world) fail_with("a file was accepted that should be refused with: %s", reason);
    assert_contains(error.message, reason);
    assert_int_equal(error.code, code);
}

static inline void assert_same_state(skua_world *a, skua_world *b) {
    skua_difference found;
    if (skua_world_diff(a, b, &found)) fail_with("%s: %s is %s and %s", found.object, found.field, found.a, found.b);
    assert_int_equal(skua_world_hash(a), skua_world_hash(b));
}

// Saves the world and opens it again, which must change nothing.
static inline skua_world *reopened(skua_world *world) {
    skua_world *copy = opened(saved(world));
    assert_same_state(world, copy);
    return copy;
}

#define LONG_NAME "a hook with a name so long that one chunk of the state cannot hold all of it"

// Generators of each way of aiming, and of each kind of parameters. The custom one is paused, so it needs no function.
static inline void add_museum_fields(skua_world *world) {
    skua_body glider = new_ball(world, 0.5f, BODY(.position = {-100, 50}, .no_gravity = true, .name = "glider"), NULL);
    skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_FLIGHT, glider, .flight = skua_flight_preset(),
                                                       .controls = {true, 0.5f}, .faces_left = true});
    skua_generator_create(world,
                          &(skua_generator_def){SKUA_GENERATOR_WIND, .region = {{-200, 20}, {-50, 90}}, .ignore = 8,
                                                .velocity = {3, 0}, .linear = 0.5f, .quadratic = 0.25f});
    skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_CUSTOM, .everywhere = true, .paused = true,
                                                       .function = 5, .parameters = LONG_NAME,
                                                       .parameter_size = sizeof LONG_NAME});
}

static inline void add_museum_machines(skua_world *world) {
    skua_joint axles[2];
    skua_body buckets[2];
    for (int i = 0; i < 2; i++) {
        skua_body cog = new_ball(world, 0.5f, BODY(.position = {40 + 2 * i, 5}, .name = i ? "driven" : "driver"), NULL);
        axles[i] = JOIN(world, SKUA_JOINT_REVOLUTE, .b = cog, .anchor = {40 + 2 * i, 5},
                        .motor = {!i, 2, 100, .as_given = true});
        buckets[i] = new_box(world, 1, 1, BODY(.position = {50 + 2 * i, 5}, .name = i ? "right" : "left"), NULL);
    }
    JOIN(world, SKUA_JOINT_GEAR, .joint_a = axles[0], .joint_b = axles[1], .ratio = 2);
    JOIN(world, SKUA_JOINT_PULLEY, buckets[0], buckets[1], .anchor_a = {50, 5}, .anchor_b = {52, 5},
         .ground_a = {50, 9}, .ground_b = {52, 9}, .rigid = true, .break_force = 1000);
}

// A ball sleeps in a sensor cell, and a crate is kept awake beside it.
static inline skua_shape add_museum_map(skua_world *world) {
    const skua_vec2 step[] = {{0, 0}, {1, 0}, {1, 1}, {0.5f, 1}, {0.5f, 0.5f}, {0, 0.5f}};
    const skua_tile tiles[] = {{.material = &(skua_material){0.5f, 0.125f, 0.25f, 0, 0.75f, 4}, .color = 0x336699},
                               {.sensor = true},
                               {SKUA_TILE_OUTLINES, .outlines = &(skua_tile_outline){step, 6}, 1, .one_way = {0, 1}}};
    const uint16_t cells[] = {2, 2, 0, 3 | SKUA_FLIP_X, 1, 1, 1, 1};
    skua_body level = skua_body_create(world, FIXED(.position = {70, 0}, .name = "level"));
    skua_shape map =
        skua_shape_add_tile_map(world, level, &(skua_tile_map){4, 2, {1, 0.5f}, {-1, 0.5f}, tiles, 3, cells, 8},
                                SHAPE(.report_contacts = true));
    new_ball(world, 0.25f, BODY(.position = {69.5f, 0.25f}), NULL);
    new_box(world, 0.5f, 0.25f, BODY(.position = {71, 0.125f}, .never_sleep = true), NULL);
    return map;
}

// Grains of sand sleep on the ground in two islands, water runs from a spout, and the lift carries a drain.
static inline void add_museum_fluids(skua_world *world, skua_body lift) {
    skua_fluid sand =
        skua_fluid_create(world, &(skua_fluid_def){0.1f, 2, 0.1f, .angle_of_repose = 0.5f, .name = "sand"});
    skua_fluid water = skua_fluid_create(world, &(skua_fluid_def){0.08f, .surface_tension = 0.01f, .lifetime = 0.5f,
                                                                  .filter = {2, 8, 3}, .color = 0x2040F0, 14, "water"});
    skua_fluid_create(world, &(skua_fluid_def){.decoration = true});
    const skua_particle grains[] = {{{-29, 0.04f}, .tag = 15}, {{-28.5f, 0.04f}}, {{-12, 0.04f}}};
    assert_ok(skua_fluid_add(world, sand, grains, LENGTH(grains)));
    skua_tap_create(world, &(skua_tap_def){SKUA_TAP_EMITTER, water, .position = {18, 0.1f}, {0.3f, 0}, 0.16f, 16});
    skua_tap_create(world, &(skua_tap_def){SKUA_TAP_DRAIN, water, lift, .region = {{-1, 0}, {1, 1}}, .user_data = 17,
                                           .name = "scoop"});
}

// Takes 100 steps, of which the last has every kind of event.
static inline void run_museum(skua_world *world) {
    new_box(world, 2, 2, FIXED(.position = {-20, 1}, .name = "porch"), SHAPE(.sensor = true, .user_data = 11));
    new_box(world, 2, 2, FIXED(.position = {-20, 9}, .name = "loft"), SHAPE(.sensor = true, .user_data = 12));
    new_box(world, 2, 0.2f, FIXED(.position = {-10, 5}, .name = "ledge"), SHAPE(.one_way = {0, 2}));
    skua_body leaver =
        new_box(world, 1, 1, BODY(.position = {-20, 0.5f}, .name = "leaver"), SHAPE(.report_contacts = true));
    run_steps(world, 99);
    assert_ok(skua_body_teleport(world, leaver, (skua_vec2){-20, 9}, 0));
    new_ball(world, 0.5f, BODY(.position = {-15, 0.5f}, .velocity = {0, -5}, .name = "faller"),
             SHAPE(.report_contacts = true, .report_hits = true));
    skua_body weight = new_box(world, 1, 1, BODY(.position = {-25, 5}, .name = "weight"), NULL);
    JOIN(world, SKUA_JOINT_WELD, .b = weight, .anchor = {-25, 5}, .break_force = 1, .user_data = 13);
    run_steps(world, 1);
}

// Moves the porch over a sleeper, in time for a step that is refused before it has looked into the sensors.
static inline void interrupt_museum(skua_world *world) {
    assert_ok(skua_body_teleport(world, skua_body_find(world, "porch"), (skua_vec2){-5, -0.5f}, 0));
    skua_generator unbound =
        skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_CUSTOM, skua_body_find(world, "glider")});
    assert_int_equal(skua_world_step(world, 1.0f / 60), SKUA_BAD_ARGUMENT);
    assert_ok(skua_generator_destroy(world, unbound));
    world->error = (skua_error){0};
}

static inline skua_result announce(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)input, (void)size;
    return skua_world_emit(world, &(skua_game_event){1, 2, 3, {4, 5}, {6, 7}, 8});
}

// A small world with something in every table and list, caught between calls with changes that no step has seen.
static inline skua_world *new_museum(void) {
    skua_world *world = new_world(&(skua_world_def){{0, -10},
                                                    .substeps = 6,
                                                    .hz = 50,
                                                    .bounce_threshold = 2,
                                                    .hit_threshold = 3,
                                                    .report_moves = true,
                                                    .accuracy_budget = 500,
                                                    .rewind_limit = 0.75f});
    skua_body ground = skua_body_create(world, FIXED(.name = "ground"));
    skua_shape_add_chain(world, ground, &(skua_chain){(skua_vec2[]){{-30, 0}, {0, 0}, {30, 0}}, 3, false, true}, NULL);
    new_box(world, 1, 1, BODY(.position = {-5, 0.5f}, .name = "lower", .user_data = 0x123456789ABCDEF0),
            SHAPE(.density = 3, .material = &(skua_material){0.75f, 0.125f}, .filter = {2, 4, -8}, .color = 0xABCDEF));
    new_box(world, 1, 1, BODY(.position = {-5, 1.5f}, .name = "upper"), SHAPE(.report_contacts = true));
    skua_body hook = skua_body_create(world, BODY(.position = {5, 0}, .never_sleep = true, .name = LONG_NAME));
    skua_shape_add_polygon(world, hook,
                           &(skua_polygon){(skua_vec2[]){{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}}, 6}, NULL);
    skua_generator_create(world,
                          &(skua_generator_def){SKUA_GENERATOR_CONSTANT, hook, .force = {0, -3}, .user_data = 7});
    skua_body wheel = new_ball(world, 0.5f, BODY(.position = {0, 5}, .name = "wheel"), NULL);
    JOIN(world, SKUA_JOINT_REVOLUTE, .b = wheel, .anchor = {0, 5}, .motor = {true, 5, 100}, .user_data = 9);
    skua_body bob = skua_body_create(world, BODY(.position = {0, 3}, .bullet = true, .name = "bob"));
    skua_shape_add_capsule(world, bob, &(skua_capsule){{-0.2f, 0}, {0.2f, 0}, 0.1f}, NULL);
    JOIN(world, SKUA_JOINT_DISTANCE, wheel, bob, .anchor_a = {0, 5}, .anchor_b = {0, 3});
    skua_body lift = new_box(world, 2, 0.2f, BODY(SKUA_KINEMATIC, {10, 3}, .name = "lift"), SHAPE(.sensor = true));
    new_ball(world, 0.25f, BODY(.position = {20, 3}, .create_at = 110, .destroy_at = 120, .name = "guest"), NULL);
    skua_body doomed = new_crate(world, 15, 0.5f);
    skua_body_set_ignored(world, bob, lift, true);
    skua_world_set_material_pair(world, &(skua_material_pair){2, 1, 0.5f, SKUA_AUTO, 0.75f});
    add_museum_fields(world);
    add_museum_machines(world);
    skua_shape map = add_museum_map(world);
    skua_body hero = skua_character_create(world, &(skua_character_def){.position = {25, 0}, .name = "hero"});
    assert_ok(skua_character_set_script(world, hero, (skua_character_input[]){{0, true, 0.5f}, {150, .jump = 3}}, 2));
    add_museum_fluids(world, lift);
    skua_soft_body_create(world, &(skua_soft_body_def){SKUA_SOFT_BALLOON, .radius = 0.5f, {-30, 0.5f}, .spacing = 0.4f},
                          NULL);
    skua_rope_create(world, &(skua_rope_def){{-32, 2}, {-32, 1}, .loose_b = true, .spacing = 0.5f, .name = "rope"},
                     NULL);
    run_museum(world);
    interrupt_museum(world);
    assert_ok(skua_body_destroy(world, doomed));
    assert_ok(skua_shape_set_cell(world, map, 2, 1, 0));
    assert_ok(skua_body_set_target(world, lift, (skua_vec2){10, 4}, 0));
    assert_ok(skua_body_apply_force(world, hook, (skua_vec2){1, 2}));
    assert_ok(skua_body_set_owner(world, hero, 2));
    assert_ok(skua_body_set_owner(world, lift, SKUA_HOST));
    assert_ok(skua_random_seed(world, 42));
    assert_ok(skua_world_resize_data(world, sizeof "score"));
    memcpy(skua_world_get_data(world, NULL), "score", sizeof "score");
    assert_ok(skua_world_tick(world, &(skua_game){.tick = announce}, NULL, 0));
    return world;
}

// Makes a change to a new museum, named `world`, whose file must then be refused.
#define ASSERT_CAUGHT(change, reason)                                                                                  \
    do {                                                                                                               \
        skua_world *world = new_museum();                                                                              \
        change;                                                                                                        \
        assert_refused(saved(world), SKUA_BAD_FILE, reason);                                                           \
        skua_world_destroy(world);                                                                                     \
    } while (0)
#define WRITABLE(type, table, id) ((type *)record_at(world, table, id))

#endif
