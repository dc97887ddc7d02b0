// The list of workloads, and those that have no joints. Sleep is off unless a workload is about sleep.
#include "program.h"
#include "scene.h"

#include <math.h>
#include <string.h>

static void add_pyramid(scene *scene, skua_vec2 corner, int base) {
    for (int row = 0; row < base; row++)
        for (int i = 0; i < base - row; i++)
            add_dynamic(scene, corner.x + 0.5F * (row + 1) + i, corner.y + 0.5F + row, box_of(1, 1));
}

static void build_pyramid(scene *scene, int base) {
    add_bin(scene, base + 20, 1);
    add_pyramid(scene, (skua_vec2){10, 0}, base);
}

// Pyramids of 55 boxes, on shelves.
static void build_pyramids(scene *scene, int count) {
    const int to_a_shelf = 20;
    const float spacing = 13;
    for (int i = 0; i < count; i++) {
        int shelf = i / to_a_shelf, place = i % to_a_shelf;
        if (place == 0)
            add_static(scene, spacing * to_a_shelf / 2, spacing * shelf - 0.5F, box_of(spacing * to_a_shelf, 1));
        add_pyramid(scene, (skua_vec2){1 + spacing * place, spacing * shelf}, 10);
    }
}

// Rows of assorted shapes, each up to 0.5 m across in a cell of 0.6 m.
static void add_rubble(scene *scene, skua_vec2 corner, int columns, int count) {
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        float x = corner.x + 0.6F * (i % columns) + random_between(scene, 0.26F, 0.34F);
        add_dynamic(scene, x, corner.y + 0.3F + 0.6F * row,
                    assorted_shape(i + row, random_between(scene, 0.35F, 0.5F)));
    }
}

// A kinematic octagon turns with rubble inside.
static void build_drum(scene *scene, int count) {
    int columns = (int)sqrtf(count);
    float half = 0.3F * columns, radius = 1.45F * half + 1;
    body_id drum = scene->engine->add_body(scene->world, &(body_plan){SKUA_KINEMATIC, {0, radius}, .spin = 0.4F});
    for (int side = 0; side < 8; side++) {
        float angle = side * (float)M_PI / 4;
        shape_plan wall = {BOX, {1, 0.9F * radius}, {radius * skua_cos(angle), radius * skua_sin(angle)}, angle};
        scene->engine->add_shape(scene->world, drum, &wall);
    }
    add_rubble(scene, (skua_vec2){-half, radius - half}, columns, count);
}

static void fill_bin(scene *scene, int columns, int count) {
    add_bin(scene, 0.6F * columns, 0.6F * count / columns + 5);
    add_rubble(scene, (skua_vec2){0, 0}, columns, count);
}

static void build_pile(scene *scene, int count) { fill_bin(scene, 16, count); }
static void build_shaft(scene *scene, int count) { fill_bin(scene, 8, count); }

static void add_bouncer(scene *scene, float x, float y, float radius) {
    shape_plan ball = circle_of(radius);
    ball.lossless = true;
    add_moving(scene, (body_plan){SKUA_DYNAMIC, {x, y}, random_vector(scene, -5, 5)}, ball);
}

static void build_balls(scene *scene, int count) {
    add_bin(scene, 30, 60);
    for (int i = 0; i < count; i++) {
        int row = i / 20;
        add_bouncer(scene, 0.75F + 1.5F * (i % 20), 1 + 1.5F * row, 0.3F);
    }
}

// A floor of tiles, with stacks that fall asleep on it, and one yard where 100 balls never do.
static void build_level(scene *scene, int stacks) {
    const int yard = 60;
    for (int column = 0; column < yard + 6 * stacks; column++)
        for (int row = 0; row < 4; row++) add_static(scene, column + 0.5F, -0.5F - row, box_of(1, 1));
    for (int i = 0; i < stacks; i++) add_pyramid(scene, (skua_vec2){yard + 2 + 6 * i, 0}, 4);
    for (int side = 0; side < 2; side++) add_static(scene, side * yard + 0.5F, 15, box_of(1, 30));
    for (int i = 0; i < 100; i++) add_bouncer(scene, 2 + 0.56F * i, 3 + i % 7, 0.25F);
}

// Lots of 200 bodies side by side. In each, rows of smaller and smaller things fall on a boulder: 10 m down to 0.1 m.
static void build_mixed(scene *scene, int count) {
    static const struct {
        int count;
        float size;
    } rows[] = {{1, 10}, {3, 3}, {10, 1}, {26, 0.4F}, {40, 0.2F}, {60, 0.1F}, {60, 0.1F}};
    const float width = 13;
    int lots = count / 200;
    add_bin(scene, width * lots, 30);
    for (int lot = 0; lot < lots; lot++) {
        float y = 0;
        for (size_t row = 0; row < COUNT_OF(rows); row++) {
            float size = rows[row].size, cell = width / rows[row].count;
            for (int i = 0; i < rows[row].count; i++)
                add_dynamic(scene, width * lot + cell * (i + 0.5F) + size * random_between(scene, -0.1F, 0.1F),
                            y + size / 2, assorted_shape(lot + i, size));
            y += size + 0.1F;
        }
    }
}

// Bodies drift about 8 m apart and seldom meet. One more is 50 km away.
static void build_sparse(scene *scene, int count) {
    int columns = (int)sqrtf(count);
    for (int i = 0; i < count - 1; i++) {
        int row = i / columns;
        skua_vec2 shift = random_vector(scene, -3, 3);
        body_plan plan = {SKUA_DYNAMIC, {8 * (i % columns) + shift.x, 8 * row + shift.y}, random_vector(scene, -3, 3)};
        plan.spin = random_between(scene, -1, 1);
        add_moving(scene, plan, assorted_shape(i, 1));
    }
    add_dynamic(scene, 4e4F, 3e4F, circle_of(0.5F));
}

const workload workloads[] = {
    {"pyramid", build_pyramid, 90, 150},
    {"pyramids", build_pyramids, 400, 60, .scales = true},
    {"net", build_net, 80, 120},
    {"drum", build_drum, 2500, 300},
    {"ragdolls", build_ragdolls, 300, 240},
    {"level", build_level, 200, 1200, AWAKE_BODIES, .sleep = true},
    {"mixed", build_mixed, 4000, 240, .scales = true},
    {"shaft", build_shaft, 2000, 300},
    {"sparse", build_sparse, 10000, 120, .weightless = true, .scales = true},
    {"vehicles", build_vehicles, 300, 300, MEAN_X},
    {"small-pile", build_pile, 200, 600},
    {"small-balls", build_balls, 200, 600},
    {"small-mixed", build_mixed, 200, 600},
};
const int workload_count = COUNT_OF(workloads);

const workload *find_workload(const char *name) {
    for (int i = 0; i < workload_count; i++)
        if (strcmp(workloads[i].name, name) == 0) return &workloads[i];
    return NULL;
}
