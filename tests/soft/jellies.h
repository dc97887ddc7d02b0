// Soft bodies of several outlines, and what the tests measure on them.
#ifndef SKUA_TESTS_JELLIES_H
#define SKUA_TESTS_JELLIES_H

#include "support/plane.h"
#include "support/stage.h"

#define SOFT(world, ...) skua_soft_body_create(world, &(skua_soft_body_def){__VA_ARGS__}, NULL)
#define ROPE(world, ...) skua_rope_create(world, &(skua_rope_def){__VA_ARGS__}, NULL)

typedef enum figure { SQUARE, DISC, BALLOON, STAR, BRACKET, PLATE, FIGURES } figure;

enum { MOST_VERTICES = 2 * SKUA_MAX_SKIN_LINKS };

// About `size` across, with its lowest point at `foot`.
static inline skua_body new_figure(skua_world *world, figure figure, float size, skua_vec2 foot) {
    static const struct {
        int count;
        skua_vec2 points[10];
    } outlines[FIGURES] = {[SQUARE] = {4, {{-5, 0}, {5, 0}, {5, 10}, {-5, 10}}},
                           [STAR] = {10,
                                     {{-3.5f, 0},
                                      {0, 2},
                                      {3.5f, 0},
                                      {2.5f, 4},
                                      {5.5f, 6.5f},
                                      {1.5f, 7},
                                      {0, 10.5f},
                                      {-1.5f, 7},
                                      {-5.5f, 6.5f},
                                      {-2.5f, 4}}},
                           [BRACKET] = {8, {{-5, 0}, {5, 0}, {5, 3}, {-2, 3}, {-2, 7}, {5, 7}, {5, 10}, {-5, 10}}},
                           [PLATE] = {4, {{-10, 0}, {10, 0}, {10, 1.5f}, {-10, 1.5f}}}};
    const float up = skua_world_get(world).gravity.y > 0 ? -1 : 1;
    if (!outlines[figure].count)
        return SOFT(world, figure == BALLOON, .radius = size / 2, {foot.x, foot.y + up * size / 2});
    skua_vec2 points[10];
    for (int i = 0; i < outlines[figure].count; i++)
        points[i] =
            (skua_vec2){outlines[figure].points[i].x * size / 10, up * outlines[figure].points[i].y * size / 10};
    return SOFT(world, .points = points, outlines[figure].count, .position = foot);
}

static inline skua_world *new_bin(float width) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    for (int side = -1; side <= 1; side += 2)
        new_box(world, 2, 80, FIXED(.position = {side * (width / 2 + 1), 40}), NULL);
    return world;
}

static inline skua_soft_body_state soft_state(skua_world *world, skua_body body) {
    return skua_soft_body_get_state(world, body);
}

// Measured on the outline that a game would draw, as a share of the area at rest.
static inline double area_share(skua_world *world, skua_body body) {
    skua_vec2 outline[SKUA_MAX_SKIN_LINKS];
    int count = skua_soft_body_get_outline(world, body, 1, outline, LENGTH(outline));
    return area_of(outline, count) / soft_state(world, body).rest_area;
}

static inline skua_bounds bounds_of(skua_world *world, skua_body body) {
    skua_vec2 outline[SKUA_MAX_SKIN_LINKS];
    skua_bounds box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int i = skua_soft_body_get_outline(world, body, 1, outline, LENGTH(outline)); i-- > 0;)
        box = (skua_bounds){{fminf(box.low.x, outline[i].x), fminf(box.low.y, outline[i].y)},
                            {fmaxf(box.high.x, outline[i].x), fmaxf(box.high.y, outline[i].y)}};
    return box;
}

static inline bool surrounds(skua_world *world, skua_body body, skua_vec2 point) {
    skua_vec2 outline[SKUA_MAX_SKIN_LINKS];
    return is_inside(point, outline, skua_soft_body_get_outline(world, body, 1, outline, LENGTH(outline)));
}

// The farthest that a vertex is from where it would be if the body were rigid.
static inline double distortion_of(skua_world *world, skua_body hub) {
    skua_mesh_vertex vertices[MOST_VERTICES];
    double worst = 0;
    for (int i = skua_soft_body_get_vertices(world, hub, 1, vertices, LENGTH(vertices)); i-- > 0;)
        worst = fmax(worst, distance_between(vertices[i].position, skua_body_to_world(world, hub, vertices[i].rest)));
    return worst;
}

static inline bool crosses_itself(skua_world *world, skua_body body) {
    skua_vec2 outline[SKUA_MAX_SKIN_LINKS];
    int count = skua_soft_body_get_outline(world, body, 1, outline, LENGTH(outline));
    for (int i = 0; i < count; i++)
        for (int k = i + 2; k < count - (i == 0); k++) {
            skua_vec2 a = outline[i], b = outline[i + 1], c = outline[k], d = outline[(k + 1) % count];
            if (turn_of(a, b, c) * turn_of(a, b, d) < -1e-12 && turn_of(c, d, a) * turn_of(c, d, b) < -1e-12)
                return true;
        }
    return false;
}

// Of all the world's bodies, about its origin. Energy leaves out what is stored in springs.
typedef struct totals {
    double energy, momentum_x, momentum_y, angular_momentum;
} totals;

static inline totals totals_of(skua_world *world) {
    skua_body bodies[1024];
    totals sum = {0};
    for (int i = skua_world_get_bodies(world, bodies, LENGTH(bodies)); i-- > 0;) {
        skua_mass mass = skua_body_get_mass(world, bodies[i]);
        skua_vec2 at = skua_body_to_world(world, bodies[i], mass.center), velocity = velocity_of(world, bodies[i]);
        if (mass.mass > 0) sum.energy += energy_of(world, bodies[i]);
        sum.momentum_x += mass.mass * velocity.x, sum.momentum_y += mass.mass * velocity.y;
        sum.angular_momentum +=
            mass.mass * turn_of((skua_vec2){0}, at, velocity) + mass.inertia * spin_of(world, bodies[i]);
    }
    return sum;
}

static inline void assert_falls_asleep(skua_world *world, double seconds) {
    for (int step = 0; step < seconds / TICK && skua_world_get_stats(world).awake_bodies; step++) run_steps(world, 1);
    assert_int_equal(skua_world_get_stats(world).awake_bodies, 0);
}

static inline void assert_saves(skua_world *world) {
    skua_bytes bytes;
    skua_error error = {0};
    assert_ok(skua_world_save(world, &bytes));
    skua_world *copy = skua_world_load(bytes.data, bytes.size, NULL, &error);
    if (!copy) fail_with("%s", error.message);
    run_steps(world, 20), run_steps(copy, 20);
    assert_int_equal(skua_world_hash(copy), skua_world_hash(world));
    finish(copy);
}

static inline void assert_refused(skua_world *world, bool was_granted, const char *words) {
    assert_false(was_granted);
    assert_contains(skua_world_get_error(world)->message, words);
    skua_world_clear_error(world);
}

#endif
