// Shorthand for the tests that compare fluids with mechanics.
#ifndef SKUA_TESTS_FLUIDS_TANK_H
#define SKUA_TESTS_FLUIDS_TANK_H

#include "fluids/basin.h"

#define SPACING 0.1f // m: coarse, to keep the tests short
#define IN_BOX(...) .region.bounds = {__VA_ARGS__}

enum { MOST_PARTICLES = 4096 };

static inline skua_shape add_block(skua_world *world, skua_body body, float left, float bottom, float right, float top,
                                   const skua_shape_def *def) {
    skua_box box = {.size = {right - left, top - bottom}, .center = {(left + right) / 2, (bottom + top) / 2}};
    return skua_shape_add_box(world, body, &box, def);
}

static inline skua_body new_block(skua_world *world, float left, float bottom, float right, float top) {
    skua_body block = skua_body_create(world, BODY(SKUA_STATIC));
    add_block(world, block, left, bottom, right, top, NULL);
    return block;
}

// A closed static room, whose inside runs from the origin to (width, 20).
static inline skua_body new_tank(skua_world *world, float width) {
    skua_body tank = new_block(world, -1, -1, width + 1, 0);
    add_block(world, tank, -1, 0, 0, 20, NULL);
    add_block(world, tank, width, 0, width + 1, 20, NULL);
    add_block(world, tank, -1, 20, width + 1, 21, NULL);
    return tank;
}

// A tank with water of density 1 in it, round whatever is there already.
static inline skua_fluid new_tank_of_water(skua_world *world, float width, float depth) {
    new_tank(world, width);
    skua_fluid water = NEW_FLUID(world, SPACING);
    assert_above(FILL_BOX(world, water, {0, 0}, {width, depth}), 1);
    return water;
}

static inline skua_amount amount_in(skua_world *world, float left, float bottom, float right, float top) {
    return skua_particles_measure(world, SELECT(IN_BOX({left, bottom}, {right, top})));
}

// Of fluid that stands on y = 0 between two values of x: twice the height of its centre of mass.
static inline double depth_between(skua_world *world, float left, float right) {
    return 2 * amount_in(world, left, 0, right, 20).center.y;
}

// The list lasts until the next call.
static inline const skua_particle *particles_of(skua_world *world, skua_fluid fluid, int *count) {
    static skua_particle particles[MOST_PARTICLES];
    *count = skua_particles_get(world, SELECT(fluid), particles, MOST_PARTICLES);
    assert_between(*count, 1, MOST_PARTICLES);
    return particles;
}

static inline double top_speed_of(skua_world *world, skua_fluid fluid) {
    int count;
    const skua_particle *particles = particles_of(world, fluid, &count);
    double most = 0;
    for (int i = 0; i < count; i++) most = fmax(most, hypotf(particles[i].velocity.x, particles[i].velocity.y));
    return most;
}

// The time of a whole swing of `offset` about zero, from its first two changes of sign, before it has died away.
static inline double period_of(skua_world *world, skua_fluid fluid, double (*offset)(skua_world *, skua_fluid)) {
    double before = offset(world, fluid), first = 0;
    for (int step = 0, crossings = 0; step < 1200; step++) {
        run_steps(world, 1);
        double now = offset(world, fluid);
        if ((now < 0) != (before < 0)) {
            double time = (step + before / (before - now)) * TICK;
            if (++crossings == 1) first = time;
            if (crossings == 2) return 2 * (time - first);
        }
        before = now;
    }
    fail_with("it did not swing there and back in 20 s");
}

#endif
