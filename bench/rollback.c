// What a save, a restore and a hash cost in a level, and in one with ten times the static and sleeping content.
// Bodies wake, fall asleep, and are created and destroyed inside the window that is rolled back.
#include "engine.h"
#include "parts.h"
#include "timing.h"

#include <skua/skua.h>

enum { WINDOW = 8, WARM_UP = 120, TICKS = 600, BALLS = 100, TILES = 5000, PILES = 200, VISITED_PILES = 50 };
enum { SAVE, RESTORE, HASH, MEASURES };

// Rolled back with the world, as a game's would be.
typedef struct game {
    skua_body tops[VISITED_PILES];
} game;

static skua_body add_box(skua_world *world, skua_body_type type, float x, float y) {
    skua_body body = skua_body_create(world, &(skua_body_def){.type = type, .position = {x, y}});
    skua_shape_add_box(world, body, &(skua_box){.size = {1, 1}}, NULL);
    return body;
}

static skua_world *build_level(int scale) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.81F}, .host.on_error = give_up});
    skua_world_resize_data(world, sizeof(game));
    game *state = skua_world_get_data(world, NULL);
    for (int column = 0; column < scale * TILES / 5; column++)
        for (int row = 0; row < 5; row++) add_box(world, SKUA_STATIC, (float)column, -0.5F - (float)row);
    for (int pile = 0; pile < scale * PILES; pile++) {
        skua_body top = {0};
        for (int row = 0; row < 4; row++)
            for (int i = 0; i < 4 - row; i++)
                top = add_box(world, SKUA_DYNAMIC, 110 + 4.4F * (float)pile + (float)i + 0.5F * (float)row,
                              0.5F + (float)row);
        if (pile < VISITED_PILES) state->tops[pile] = top;
    }
    skua_material elastic = skua_material_defaults();
    elastic.friction = 0;
    elastic.restitution = 1;
    for (int i = 0; i < BALLS; i++) {
        skua_body ball = skua_body_create(world, &(skua_body_def){.position = {(float)(i + 1), (float)(2 + i % 5)}});
        skua_shape_add_circle(world, ball, &(skua_circle){0.3F}, &(skua_shape_def){.material = &elastic});
    }
    return world;
}

// Every fourth tick takes the top off a pile and puts a new one there, which wakes the pile for a while.
static void tick(skua_world *world) {
    game *state = skua_world_get_data(world, NULL);
    uint64_t now = skua_world_get_step_count(world);
    if (now % 4 == 0) {
        skua_body *top = &state->tops[now / 4 % VISITED_PILES];
        skua_vec2 place = skua_body_get_state(world, *top).position;
        skua_body_destroy(world, *top);
        *top = add_box(world, SKUA_DYNAMIC, place.x, place.y);
    }
    skua_world_step(world, STEP_SECONDS);
}

static void measure(skua_world *world, double times[MEASURES]) {
    uint64_t now = skua_world_get_step_count(world);
    double start = microseconds();
    skua_history_restore(world, now - WINDOW);
    times[RESTORE] = microseconds() - start;
    for (int i = 0; i <= WINDOW; i++) {
        tick(world);
        start = microseconds();
        skua_history_save(world);
        times[SAVE] = microseconds() - start;
    }
    // After a tick of its own, so that the save has not done part of its work.
    tick(world);
    start = microseconds();
    skua_world_hash(world);
    times[HASH] = microseconds() - start;
    skua_history_restore(world, now + 1);
}

void measure_rollback(report *report, const settings *settings) {
    (void)settings;
    static double times[2][MEASURES][TICKS];
    skua_world *worlds[] = {build_level(1), build_level(10)};
    for (int size = 0; size < 2; size++) {
        skua_history_reset(worlds[size], WINDOW + 1);
        for (int i = 0; i < WARM_UP; i++) tick(worlds[size]), skua_history_save(worlds[size]);
    }
    for (int i = 0; i < TICKS; i++) {
        for (int size = 0; size < 2; size++) {
            double once[MEASURES];
            measure(worlds[size], once);
            for (int k = 0; k < MEASURES; k++) times[size][k][i] = once[k];
        }
    }
    const char *names[] = {[SAVE] = "save", [RESTORE] = "restore", [HASH] = "hash"};
    table *rollback = add_table(report, "rollback", "Skua's median microseconds, in a level and in ten times the level",
                                COLUMNS("awake", "level", "ten_times", "ratio"));
    int awake = skua_world_get_stats(worlds[0]).awake_bodies;
    for (int k = 0; k < MEASURES; k++) {
        double small = median(times[0][k], TICKS), large = median(times[1][k], TICKS);
        add_row(rollback, names[k], NULL, CELLS(awake, small, large, large / small));
    }
    for (int size = 0; size < 2; size++) skua_world_destroy(worlds[size]);
}
