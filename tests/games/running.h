// Setting up and playing small levels of the platformer in tests.
#ifndef SKUA_TESTS_RUNNING_H
#define SKUA_TESTS_RUNNING_H

#include "support/stage.h"

#include <platformer/platformer.h>

enum { RUN_SEAT_BYTES = 1 + PLATFORMER_INPUT_SIZE, COLUMNS = 40, ROWS = 20, FLOOR_ROW = 16 };
typedef enum tile { AIR, ROCK, BRICK, CRUMBLING, SPRING, SPIKES, PLANK, BELT, SLOPE } tile;

#define BELT_SPEED 3.0f
// The floor's top is the x axis, from 0 to COLUMNS. An object stands on (x, y), and heroes start at (2.5, 0).
#define OBJECT(class_name, x, y, width, height, ...)                                                                   \
    ((platformer_object){class_name, {x, (y) + (height) / 2.0f}, {width, height}, __VA_ARGS__})
#define NEW_RUN(seats, ...)                                                                                            \
    new_run(seats, (platformer_object[]){OBJECT("start", 2.5f, 0, 1, 1), OBJECT("goal", 38, 0, 2, 3), __VA_ARGS__},    \
            2 + LENGTH(((platformer_object[]){__VA_ARGS__})))
#define NOTHING OBJECT("sign", 0, 0, 1, 1)
enum { FIRST_PROP = 2 };

typedef struct run {
    skua_world *world;
    skua_shape terrain;
    int seats;
    uint8_t states[SKUA_MAX_SEATS]; // these two hold until they are changed
    platformer_input inputs[SKUA_MAX_SEATS];
    int counts[PLATFORMER_SPLASHED + 1]; // of events so far, by kind
    skua_game_event latest[PLATFORMER_SPLASHED + 1];
} run;

static inline skua_shape add_terrain(skua_world *world) {
    skua_material belt = {.friction = SKUA_DEFAULT_FRICTION, .surface_speed = BELT_SPEED};
    skua_tile tiles[SLOPE] = {[SPIKES - 1] = {.sensor = true},
                              [PLANK - 1] = {.one_way = {0, 1}},
                              [BELT - 1] = {.material = &belt},
                              [SLOPE - 1] = {SKUA_TILE_SLOPE, 0, 1}};
    uint16_t cells[ROWS * COLUMNS] = {0};
    for (int column = 0; column < COLUMNS; column++) cells[FLOOR_ROW * COLUMNS + column] = ROCK;
    skua_tile_map map = {COLUMNS, ROWS, {1, 1}, {0, FLOOR_ROW}, tiles, LENGTH(tiles), cells, LENGTH(cells)};
    return skua_shape_add_tile_map(world, skua_body_create(world, FIXED()), &map, NULL);
}

static inline platformer_level level_of(skua_shape terrain, const platformer_object *objects, int count) {
    static const platformer_tile classes[] = {{""}, {"brick"}, {"crumbling"}, {"spring"}};
    return (platformer_level){terrain, classes, LENGTH(classes), objects, count};
}

static inline void encode_seats(const run *run, uint8_t bytes[][RUN_SEAT_BYTES]) {
    for (int seat = 0; seat < run->seats; seat++) {
        bytes[seat][0] = run->states[seat];
        platformer_input input = run->states[seat] == SKUA_SEAT_AWAY ? (platformer_input){0} : run->inputs[seat];
        platformer_encode_input(&input, &bytes[seat][1], PLATFORMER_INPUT_SIZE);
    }
}

static inline void go(run *run, int ticks) {
    uint8_t bytes[SKUA_MAX_SEATS][RUN_SEAT_BYTES];
    encode_seats(run, bytes);
    for (int tick = 0; tick < ticks; tick++) {
        if (skua_world_tick(run->world, platformer_game(), bytes, (size_t)run->seats * RUN_SEAT_BYTES))
            fail_with("%s", skua_world_get_error(run->world)->message);
        skua_game_event events[SKUA_MAX_GAME_EVENTS];
        int count = skua_world_get_game_events(run->world, events, LENGTH(events));
        for (int i = 0; i < count; i++) run->counts[events[i].kind]++, run->latest[events[i].kind] = events[i];
    }
}

// Fails unless another such event comes within ten seconds.
static inline skua_game_event go_until(run *run, platformer_event_kind kind) {
    int before = run->counts[kind];
    for (int tick = 0; run->counts[kind] == before; tick++) {
        if (tick == 600) fail_with("no event of kind %d came", kind);
        go(run, 1);
    }
    return run->latest[kind];
}

// The first seat is taken, and its hero stands at the start.
static inline run new_run(int seats, const platformer_object *objects, int count) {
    run run = {new_space(), .seats = seats, .states = {SKUA_SEAT_PLAYING}};
    run.terrain = add_terrain(run.world);
    platformer_level level = level_of(run.terrain, objects, count);
    assert_ok(platformer_start(run.world, &level, seats));
    go(&run, 2);
    return run;
}

// Fills the cells whose bottom left corners are at (from, y) to (to, y).
static inline void lay(run *run, tile tile, int from, int to, int y) {
    for (int x = from; x <= to; x++)
        assert_ok(skua_shape_set_cell(run->world, run->terrain, x, FLOOR_ROW - 1 - y, tile));
}

static inline int tile_at(const run *run, int x, int y) {
    return skua_shape_get_cell(run->world, run->terrain, x, FLOOR_ROW - 1 - y);
}

static inline platformer_hero hero_of(const run *run, int seat) {
    platformer_hero heroes[SKUA_MAX_SEATS];
    assert_int_equal(platformer_get_heroes(run->world, heroes, LENGTH(heroes)), run->seats);
    return heroes[seat];
}

static inline platformer_prop prop_of(const run *run, int index) {
    static platformer_prop props[PLATFORMER_MAX_PROPS];
    assert_above(platformer_get_props(run->world, props, LENGTH(props)), index + 1);
    return props[index];
}

// If the button is down, it first comes up for a tick.
static inline void press_jump(run *run, int seat) {
    run->inputs[seat].jump = false;
    if (hero_of(run, seat).holds_jump) go(run, 1);
    run->inputs[seat].jump = true;
}

static inline void put_hero(run *run, int seat, float x, float y) {
    assert_ok(skua_body_teleport(run->world, hero_of(run, seat).body, (skua_vec2){x, y}, 0));
}

// Something of every kind, near the start.
static inline run new_fair(void) {
    run run =
        NEW_RUN(4, OBJECT("crate", 5, 0, 1.25f, 1.25f), OBJECT("rope", 4, 2, 0.25f, 2), OBJECT("crab", 9, 0, 4, 1),
                OBJECT("seesaw", 9, 2, 5, 0.4f), OBJECT("lift", 14, 1, 3, 0.5f, {2, 2}, 3),
                OBJECT("press", 7, 5, 2, 2, {0, -2}, 2), OBJECT("fish", 3, 2, 1, 1), OBJECT("checkpoint", 6, 0, 1, 4));
    lay(&run, CRUMBLING, 1, 1, -1), lay(&run, BRICK, 0, 2, 3), lay(&run, SPIKES, 12, 12, 0),
        lay(&run, SPRING, 0, 0, -1);
    return run;
}

#endif
