// What the calls that a game makes for each object cost, in a small level and in one ten times as large. A call that
// costs what it touches takes about as long in both.
#include "engine.h"
#include "parts.h"
#include "timing.h"

#include <math.h>
#include <skua/skua.h>
#include <stdio.h>

enum { FEW = 1000, MANY = 10000, COLUMNS_OF_CRATES = 100 };

// Crates on shelves, and a ship above them that has a plate and a joint for each.
typedef struct level {
    skua_world *world;
    skua_body crates[MANY], ship;
    skua_shape plates[MANY];
    skua_joint joints[MANY];
} level;

typedef struct label {
    char text[16];
} label;

static label label_of(int i) {
    label made;
    (void)snprintf(made.text, sizeof made.text, "crate %d", i);
    return made;
}

static skua_vec2 place_of(int i) {
    int row = i / COLUMNS_OF_CRATES;
    return (skua_vec2){2 * (float)(i % COLUMNS_OF_CRATES), 4 * (float)row};
}

static skua_body add_crate(skua_world *world, skua_vec2 place, const char *name) {
    skua_body crate = skua_body_create(world, &(skua_body_def){.position = place, .name = name});
    skua_shape_add_box(world, crate, &(skua_box){.size = {1, 1}}, NULL);
    return crate;
}

static void build(level *level, int count, bool asleep) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -9.81F}, .host.on_error = give_up});
    skua_body shelves = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC, .position = {0, -0.5F}});
    level->world = world;
    level->ship = skua_body_create(world, &(skua_body_def){.position = {500, 0}});
    for (int i = 0; i < count; i++) {
        skua_vec2 place = place_of(i);
        if (i % COLUMNS_OF_CRATES == 0)
            skua_shape_add_segment(world, shelves, &(skua_segment){{-1, place.y}, {200, place.y}}, NULL);
        level->crates[i] = add_crate(world, place, label_of(i).text);
        level->plates[i] = skua_shape_add_box(world, level->ship, &(skua_box){.size = {1, 1}, .center = place}, NULL);
    }
    for (int step = 0; step < (asleep ? 40 : 2); step++) skua_world_step(world, STEP_SECONDS);
}

static void get_contacts(level *level, int i) { skua_body_get_contacts(level->world, level->crates[i], NULL, 0); }
static void find_by_name(level *level, int i) { skua_body_find(level->world, label_of(i).text); }
static void destroy_plate(level *level, int i) { skua_shape_destroy(level->world, level->plates[i]); }

static void look_and_create(level *level, int i) {
    skua_vec2 place = {place_of(i).x, place_of(i).y + 2};
    if (!skua_query_overlap_point(level->world, place, NULL, NULL, 0)) add_crate(level->world, place, NULL);
}

static void cast_and_teleport(level *level, int i) {
    skua_query_cast_ray(level->world, place_of(i), (skua_vec2){0, 2}, NULL);
    skua_body_teleport(level->world, level->crates[i], (skua_vec2){place_of(i).x, place_of(i).y + 1}, 0);
}

static void change_plate(level *level, int i) {
    skua_shape_set(level->world, level->plates[i], &(skua_shape_def){.density = 0.5F, .report_hits = true});
}

static void add_wind(level *level, int i) {
    skua_bounds region = {place_of(i), {place_of(i).x + 1, place_of(i).y + 1}};
    skua_generator_create(level->world,
                          &(skua_generator_def){.type = SKUA_GENERATOR_WIND, .region = region, .linear = 1});
}

// Every other joint stays, so that the ship's ring of them grows.
static void join_and_part(level *level, int i) {
    skua_joint_def weld = {.type = SKUA_JOINT_WELD, .a = level->crates[i], .b = level->ship};
    level->joints[i] = skua_joint_create(level->world, &weld);
    if (i % 2) skua_joint_destroy(level->world, level->joints[i]);
}

typedef struct pattern {
    const char *name;
    void (*call)(level *level, int i);
    bool asleep;
} pattern;

static double time_a_call(const pattern *pattern, int count, int repeats) {
    static level level;
    double best = INFINITY;
    for (int run = 0; run < repeats; run++) {
        build(&level, count, pattern->asleep);
        double start = microseconds();
        for (int i = 0; i < count; i++) pattern->call(&level, i);
        best = fmin(best, (microseconds() - start) / count);
        skua_world_destroy(level.world);
    }
    return best;
}

void measure_calls(report *report, const settings *settings) {
    static const pattern patterns[] = {
        {"contacts", get_contacts},        {"contacts_asleep", get_contacts, true}, {"find", find_by_name},
        {"query_create", look_and_create}, {"cast_teleport", cast_and_teleport},    {"destroy_shape", destroy_plate},
        {"set_shape", change_plate},       {"add_region", add_wind, true},          {"join_and_part", join_and_part}};
    table *calls = add_table(report, "calls", "a call for each of 1,000 objects, and for each of 10,000",
                             COLUMNS("few_us", "many_us", "growth"));
    for (size_t i = 0; i < COUNT_OF(patterns); i++) {
        double few = time_a_call(&patterns[i], FEW, settings->repeats);
        double many = time_a_call(&patterns[i], MANY, settings->repeats);
        add_row(calls, patterns[i].name, NULL, CELLS(few, many, many / few));
    }
}
