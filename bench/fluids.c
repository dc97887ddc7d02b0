// Particle fluids: four scenes of 10,000 particles, a tank at ten times the width, and snapshots awake and asleep.
#include "engine.h"
#include "parts.h"
#include "timing.h"

#include <math.h>
#include <skua/skua.h>

enum {
    STEPS = 240,
    SCALING_STEPS = 90,
    MOST_SETTLING_STEPS = 1200,
    SNAPSHOTS = 21,
    BAYS = 10 // the wide tank is this many of the narrow one
};
#define SPACING 0.05F      // m
#define DEPTH 2.0F         // m: 40 particles
#define BAY_WIDTH 12.5F    // m: 250 particles
#define WALL_HEIGHT 20.0F  // m, which no splash reaches
#define PADDLE_PITCH 6.25F // m

typedef void builder(skua_world *world, float width);

static void add_tank(skua_world *world, float width) {
    const skua_box walls[] = {{{width + 2, 1}, {width / 2, -0.5F}},
                              {{1, WALL_HEIGHT}, {-0.5F, WALL_HEIGHT / 2}},
                              {{1, WALL_HEIGHT}, {width + 0.5F, WALL_HEIGHT / 2}}};
    skua_body tank = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC});
    for (int i = 0; i < (int)COUNT_OF(walls); i++) skua_shape_add_box(world, tank, &walls[i], NULL);
}

static void fill(skua_world *world, float angle_of_repose, skua_bounds box) {
    skua_fluid_def def = {.spacing = SPACING, .density = 2, .angle_of_repose = angle_of_repose};
    skua_fluid_fill(world, skua_fluid_create(world, &def), &(skua_fill){{box}});
}

static void build_pool(skua_world *world, float width) {
    add_tank(world, width);
    fill(world, 0, (skua_bounds){{0, 0}, {width, DEPTH}});
}

// The pool's water, stood up in half of its tank.
static void build_dam_break(skua_world *world, float width) {
    add_tank(world, width);
    fill(world, 0, (skua_bounds){{0, 0}, {width / 2, 2 * DEPTH}});
}

// The same column, of sand, which slumps to both sides.
static void build_sand_pile(skua_world *world, float width) {
    add_tank(world, 2 * width);
    fill(world, 0.55F, (skua_bounds){{0.75F * width, 0}, {1.25F * width, 2 * DEPTH}});
}

// Each paddle has five crates afloat above it.
static void build_stirred_tank(skua_world *world, float width) {
    for (int i = 0; i < (int)(width / PADDLE_PITCH); i++) {
        float x = ((float)i + 0.5F) * PADDLE_PITCH;
        skua_body_def paddle = {.type = SKUA_KINEMATIC, .position = {x, 0.8F}, .angular_velocity = i % 2 ? -3 : 3};
        skua_shape_add_box(world, skua_body_create(world, &paddle), &(skua_box){.size = {1.2F, 0.1F}}, NULL);
        for (int k = -2; k <= 2; k++) {
            skua_body crate = skua_body_create(world, &(skua_body_def){.position = {x + (float)k, DEPTH + 0.3F}});
            skua_shape_add_box(world, crate, &(skua_box){.size = {0.6F, 0.4F}}, NULL);
        }
    }
    build_pool(world, width);
}

static void build_sleeping_pool(skua_world *world, float width) {
    build_pool(world, width);
    for (int step = 0; step < MOST_SETTLING_STEPS && skua_world_get_stats(world).awake_particles; step++)
        skua_world_step(world, STEP_SECONDS);
}

static skua_world *open_world(builder *build, float width, int threads) {
    skua_world *world =
        skua_world_create(&(skua_world_def){.gravity = {0, -9.81F}, .host = {.threads = threads, .on_error = give_up}});
    build(world, width);
    return world;
}

// Means over the steps that were taken.
typedef struct step_cost {
    double microseconds, substeps;
} step_cost;

static step_cost time_steps(skua_world *world, int steps) {
    step_cost sum = {0};
    for (int step = 0; step < steps; step++) {
        double start = microseconds();
        skua_world_step(world, STEP_SECONDS);
        sum.microseconds += microseconds() - start;
        sum.substeps += skua_world_get_stats(world).fluid_substeps;
    }
    return (step_cost){sum.microseconds / steps, sum.substeps / steps};
}

static const char *note_on_sleep(skua_world *world, builder *build) {
    return build == build_sleeping_pool && skua_world_get_stats(world).awake_particles ? "it did not sleep" : NULL;
}

static void measure_scene(table *results, const char *name, builder *build) {
    skua_world *alone = open_world(build, BAY_WIDTH, 1);
    skua_world *paired = skua_world_clone(alone, &(skua_host){.threads = 2, .on_error = give_up});
    step_cost cost = time_steps(alone, STEPS);
    double one = cost.microseconds, two = time_steps(paired, STEPS).microseconds;
    double count = skua_world_get_stats(alone).particles;
    add_row(results, name, note_on_sleep(alone, build),
            CELLS(count, cost.substeps, one / 1e3, one * 1e3 / count, two / 1e3, two * 1e3 / count, one / two));
    skua_world_destroy(alone);
    skua_world_destroy(paired);
}

// Returns the microseconds of a step. `narrow` is that of the tank to compare with.
static double measure_size(table *results, const char *name, int bays, int threads, double narrow) {
    skua_world *world = open_world(build_stirred_tank, (float)bays * BAY_WIDTH, threads);
    step_cost cost = time_steps(world, SCALING_STEPS);
    skua_world_stats stats = skua_world_get_stats(world);
    double count = stats.particles;
    add_row(results, name, NULL,
            CELLS(count, cost.substeps, cost.microseconds / 1e3, cost.microseconds * 1e3 / count,
                  cost.microseconds / narrow, (double)stats.peak_bytes / count));
    skua_world_destroy(world);
    return cost.microseconds;
}

// A save after one step, and a restore after one more.
static void measure_history(table *results, const char *name, builder *build, int threads) {
    skua_world *world = open_world(build, BAY_WIDTH, threads);
    skua_history_reset(world, 2);
    double saves[SNAPSHOTS], restores[SNAPSHOTS];
    for (int i = 0; i < SNAPSHOTS; i++) {
        skua_world_step(world, STEP_SECONDS);
        double start = microseconds();
        skua_history_save(world);
        saves[i] = microseconds() - start;
        skua_world_step(world, STEP_SECONDS);
        uint64_t saved = skua_history_get_info(world).newest;
        start = microseconds();
        skua_history_restore(world, saved);
        restores[i] = microseconds() - start;
    }
    double bytes = (double)skua_history_get_info(world).snapshot_bytes, count = skua_world_get_stats(world).particles;
    add_row(results, name, note_on_sleep(world, build),
            CELLS(count, median(saves, SNAPSHOTS), median(restores, SNAPSHOTS), bytes, bytes / count));
    skua_world_destroy(world);
}

void measure_fluids(report *report, const settings *settings) {
    table *scenes =
        add_table(report, "fluids", "the mean step on 1 thread and on 2, in ms and in ns for each particle",
                  COLUMNS("particles", "substeps", "ms_1", "ns_each_1", "ms_2", "ns_each_2", "threads_gain"));
    measure_scene(scenes, "dam break", build_dam_break);
    measure_scene(scenes, "stirred tank", build_stirred_tank);
    measure_scene(scenes, "sand pile", build_sand_pile);
    measure_scene(scenes, "sleeping pool", build_sleeping_pool);

    table *sizes = add_table(report, "fluid_scaling", "the stirred tank at one depth, and its world's peak memory",
                             COLUMNS("particles", "substeps", "ms", "ns_each", "time_ratio", "bytes_each"));
    double narrow = measure_size(sizes, "narrow", 1, settings->threads, NAN);
    measure_size(sizes, "wide", BAYS, settings->threads, narrow);

    table *snapshots = add_table(report, "fluid_snapshots", "median microseconds, and a snapshot's size",
                                 COLUMNS("particles", "save", "restore", "bytes", "bytes_each"));
    measure_history(snapshots, "stirred tank", build_stirred_tank, settings->threads);
    measure_history(snapshots, "sleeping pool", build_sleeping_pool, settings->threads);
}
