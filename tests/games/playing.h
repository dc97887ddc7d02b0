// Setting up and playing slingshot games in tests.
#ifndef SKUA_TESTS_PLAYING_H
#define SKUA_TESTS_PLAYING_H

#include "io/loading.h"
#include "support/stage.h"

#include <slingshot/slingshot.h>

#define LEVELS SKUA_SOURCE_DIR "/games/slingshot/levels/"

// Parts of levels. The arena's ground is the x axis, and its sling stands at the origin.
#define ARENA                                                                                                          \
    "{'name': 'title Zoë’s yard', 'type': 'static'}, {'name': 'stars 10000 20000', 'type': 'static'},"              \
    "{'name': 'sling', 'type': 'static'},"                                                                             \
    "{'name': 'bounds', 'type': 'static', 'disabled': true, 'shapes': [{'type': 'box', 'size': [200, 40]}]},"          \
    "{'name': 'ground', 'type': 'static', 'position': [0, -1], 'shapes': [{'type': 'box', 'size': [160, 2]}]}"
#define BIRD(name) ",{'name': '" name "', 'shapes': [{'type': 'circle', 'radius': 0.4, 'density': 4}]}"
#define BALL(name, x, y)                                                                                               \
    ",{'name': '" name "', 'position': [" #x ", " #y "], 'shapes': [{'type': 'circle', 'radius': 0.5}]}"
#define CRATE(name, x, y)                                                                                              \
    ",{'name': '" name "', 'position': [" #x ", " #y "], 'shapes': [{'type': 'box', 'size': [1, 1]}]}"
#define FAR_TARGET BALL("target far", -60, 0.5) // keeps the game going
#define LEVEL(bodies) "{'skua': 1, 'bodies': [" bodies "]}"

static inline skua_world *started(skua_world *world) {
    skua_error error;
    if (slingshot_start(world, &error) != SKUA_OK) fail_with("%s", error.message);
    return world;
}

static inline skua_world *start_file(const char *path) {
    static char text[1 << 16];
    FILE *file = fopen(path, "rb");
    if (!file) fail_with("cannot read %s", path);
    size_t size = fread(text, 1, sizeof text, file);
    assert_int_equal(fclose(file), 0);
    skua_error error;
    skua_world *world = skua_world_load(text, size, NULL, &error);
    if (!world) fail_with("%s: %s", path, error.message);
    return started(world);
}

// The happenings of some ticks, by type.
typedef struct tidings {
    int counts[SLINGSHOT_FINISHED + 1];
    int points;
} tidings;

// `news` may be NULL.
static inline void give(skua_world *world, slingshot_input input, tidings *news) {
    skua_error error;
    if (slingshot_tick(world, &input, &error) != SKUA_OK) fail_with("%s", error.message);
    if (!news) return;
    slingshot_happening happenings[SLINGSHOT_MAX_HAPPENINGS];
    int count = slingshot_get_happenings(world, happenings, LENGTH(happenings));
    for (int i = 0; i < count; i++) {
        news->counts[happenings[i].type]++;
        news->points += happenings[i].points;
    }
}

static inline tidings wait_ticks(skua_world *world, int ticks) {
    tidings news = {0};
    for (int i = 0; i < ticks; i++) give(world, (slingshot_input){0}, &news);
    return news;
}

static inline tidings play_shot(skua_world *world, slingshot_shot shot) {
    tidings news = {0};
    do give(world, slingshot_shot_input(world, &shot), &news);
    while (slingshot_get_state(world).phase == SLINGSHOT_FLYING);
    return news;
}

static inline skua_recorder *record_shot(skua_world *world, slingshot_shot shot) {
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){slingshot_game(), 100});
    do {
        slingshot_input input = slingshot_shot_input(world, &shot);
        uint8_t bytes[SLINGSHOT_MAX_INPUT];
        give(world, input, NULL);
        assert_ok(skua_recorder_add_tick(recorder, bytes, slingshot_encode_input(&input, bytes, sizeof bytes)));
    } while (slingshot_get_state(world).phase == SLINGSHOT_FLYING);
    return recorder;
}

// Stops early, as an impatient player may, once a shot destroys `enough` targets.
static inline slingshot_search find_hint(skua_world *world, int steps_a_call, int enough) {
    skua_world *scratch = skua_world_clone(world, NULL);
    slingshot_search search = {0};
    while (!search.done && search.targets < enough) {
        float progress = search.progress;
        assert_ok(slingshot_find_hint(world, scratch, &search, steps_a_call, &search, NULL));
        assert_between(search.progress, progress, 1);
    }
    finish(scratch);
    assert_true(search.found);
    return search;
}

// Its kind is SLINGSHOT_NOTHING, and its health 0, if it is gone.
static inline slingshot_piece piece_named(skua_world *world, const char *name) {
    slingshot_piece pieces[SLINGSHOT_MAX_PIECES];
    int count = slingshot_get_pieces(world, pieces, LENGTH(pieces));
    skua_body body = skua_body_find(world, name);
    for (int i = 0; i < count; i++)
        if (pieces[i].body.id == body.id) return pieces[i];
    return (slingshot_piece){0};
}

// A pull at full power that sends the bird straight at a point.
static inline skua_vec2 pull_towards(skua_world *world, skua_vec2 point) {
    skua_slingshot sling = slingshot_get_level(world).sling;
    skua_aim aim;
    skua_vec2 offset = {point.x - sling.rest.x, point.y - sling.rest.y};
    // Starting behind the rest, the bird passes it a little slower.
    assert_ok(skua_ballistics_aim(offset, 0.97f * sling.max_speed, skua_world_get(world).gravity, &aim, NULL));
    assert_true(aim.in_range);
    return (skua_vec2){-aim.low.velocity.x, -aim.low.velocity.y};
}

#endif
