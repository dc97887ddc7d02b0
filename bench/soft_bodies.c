// Piles of 100 jellies or balloons, and 20 ropes that swing loads. js/bench has the same scenes beside Rapier.
#include "engine.h"
#include "parts.h"
#include "timing.h"

#include <skua/skua.h>

enum { PILED = 100, ACROSS = 10, ROPES = 20, STEPS = 300 };
#define PITCH 1.3F // m

static void build_pile(skua_world *world, skua_soft_type type) {
    static const skua_box walls[] = {{{20, 2}, {0, -1}}, {{2, 40}, {-8, 20}}, {{2, 40}, {8, 20}}};
    static const skua_vec2 square[] = {{-0.5F, -0.5F}, {0.5F, -0.5F}, {0.5F, 0.5F}, {-0.5F, 0.5F}};
    skua_body bin = skua_body_create(world, &(skua_body_def){.type = SKUA_STATIC});
    for (int i = 0; i < (int)COUNT_OF(walls); i++) skua_shape_add_box(world, bin, &walls[i], NULL);
    for (int i = 0; i < PILED; i++) {
        int row = i / ACROSS;
        skua_soft_body_def def = {
            type, .position = {((float)(i % ACROSS) - (ACROSS - 1) / 2.0F) * PITCH + 0.1F * (float)(row % 3),
                               1 + (float)row * PITCH}};
        if (type == SKUA_SOFT_JELLY)
            def.points = square, def.count = COUNT_OF(square);
        else
            def.radius = 0.5F;
        skua_soft_body_create(world, &def, NULL);
    }
}

static void build_ropes(skua_world *world) {
    for (int i = 0; i < ROPES; i++) {
        skua_vec2 hook = {(float)(20 + 12 * i), 10}, end = {hook.x + 5, hook.y};
        skua_body load = skua_body_create(world, &(skua_body_def){.position = end, .mass = {3, .inertia = 0.1F}});
        skua_rope_create(world, &(skua_rope_def){hook, end, .b = load}, NULL);
    }
}

static void measure(table *results, const char *name, skua_soft_type type, int threads) {
    skua_world *world = skua_world_create(&(skua_world_def){
        .gravity = {0, -9.81F}, .never_sleep = true, .host = {.threads = threads, .on_error = give_up}});
    if (type == SKUA_SOFT_ROPE)
        build_ropes(world);
    else
        build_pile(world, type);
    double times[STEPS], sum = 0;
    for (int step = 0; step < STEPS; step++) {
        double start = microseconds();
        skua_world_step(world, STEP_SECONDS);
        sum += times[step] = microseconds() - start;
    }
    double middle = median(times, STEPS);
    add_row(results, name, NULL, CELLS(sum / STEPS, middle, times[STEPS * 99 / 100]));
    skua_world_destroy(world);
}

void measure_soft_bodies(report *report, const settings *settings) {
    table *results = add_table(report, "soft", "a step of 100 soft bodies in a pile, or of 20 loaded ropes",
                               COLUMNS("mean_us", "median_us", "p99_us"));
    measure(results, "jellies", SKUA_SOFT_JELLY, settings->threads);
    measure(results, "balloons", SKUA_SOFT_BALLOON, settings->threads);
    measure(results, "ropes", SKUA_SOFT_ROPE, settings->threads);
}
