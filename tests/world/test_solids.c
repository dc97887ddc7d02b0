// The general rule of seams, in seeded random scenes: parts that lie flush act as the slab that they make up.
#include "support/oddments.h"

#ifndef SEEDS
#define SEEDS TRIALS(96)
#endif

enum tiling { ONE_SLAB, BOXES, BRICKS, TRIANGLES, OVERLAPPING, TILINGS };

// Fills from x = -12 to 12 and from y = -3 to 0.
static void add_tiles(skua_world *world, dice *dice, skua_body body, int tiling, const skua_shape_def *def) {
    int rows = tiling == ONE_SLAB ? 1 : 1 + random_below(dice, 6),
        columns = tiling == ONE_SLAB ? 1 : 12 + random_below(dice, 50);
    float height = 3.0f / rows, width = 24.0f / columns;
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++) {
            float left = width * (column + (tiling == BRICKS ? 0.5f * (row % 2) : 0)) - 12, top = -height * row;
            float right = left + width * (tiling == OVERLAPPING ? 1.3f : 1);
            skua_vec2 corners[] = {{left, top}, {left, top - height}, {right, top - height}, {right, top}, {left, top}};
            skua_shape_add_polygon(world, body, &(skua_polygon){corners, tiling == TRIANGLES ? 3 : 4}, def);
            if (tiling == TRIANGLES) skua_shape_add_polygon(world, body, &(skua_polygon){corners + 2, 3}, def);
        }
}

// Static, kinematic and moving, or dynamic and too heavy to notice.
static skua_body_def ground_def(int seed) {
    skua_body_def def = {.type = seed % 3 == 0   ? SKUA_STATIC
                                 : seed % 3 == 1 ? SKUA_KINEMATIC
                                                 : SKUA_DYNAMIC,
                         .angle = seed % 2 ? 0.37f * seed : 0};
    if (def.type != SKUA_STATIC) def.velocity = polar(2, seed);
    if (def.type == SKUA_DYNAMIC) def.no_gravity = true, def.mass = (skua_mass){1e7f, {0, 0}, 1e9f};
    return def;
}

// Drops a body that cannot turn at the ground, and returns where it is and how it moves in the ground's frame.
static skua_body_state visit(int seed, int tiling, skua_vec2 start, skua_vec2 velocity, float reach) {
    dice dice = {seed}, tiles = {seed};
    skua_body_def def = ground_def(seed);
    skua_world *world = new_world(&(skua_world_def){polar(GRAVITY, def.angle - M_PI_2)});
    skua_body ground = skua_body_create(world, &def);
    add_tiles(world, &tiles, ground, tiling, MADE_OF(.friction = 0));
    skua_vec2 along = polar(velocity.x, def.angle), up = polar(velocity.y, def.angle + M_PI_2);
    skua_body_def visitor = {.position = skua_body_to_world(world, ground, start),
                             .angle = def.angle + (seed / 6 % 2 ? random_between(&dice, 0, 7) : 0),
                             .velocity = {def.velocity.x + along.x + up.x, def.velocity.y + along.y + up.y},
                             .fixed_rotation = true};
    skua_body body = new_oddment(world, &dice, seed / 12 % ODDMENTS, reach, &visitor, NULL);
    run_steps(world, 120);
    skua_vec2 speed = velocity_of(world, body), unit = polar(1, def.angle);
    skua_body_state end = {skua_body_to_local(world, ground, position_of(world, body)),
                           .velocity.x = (speed.x - def.velocity.x) * unit.x + (speed.y - def.velocity.y) * unit.y};
    finish(world);
    return end;
}

static void compare_with_slab(int seed, skua_vec2 start, skua_vec2 velocity, float reach) {
    skua_body_state slab = visit(seed, ONE_SLAB, start, velocity, reach);
    if (slab.position.y < 0 || slab.position.y > reach + 0.01) fail_with("seed %d: it is not on the slab", seed);
    for (int tiling = BOXES; tiling < TILINGS; tiling++) {
        skua_body_state end = visit(seed, tiling, start, velocity, reach);
        if (fabsf(end.position.y - slab.position.y) > 0.005 || fabsf(end.position.x - slab.position.x) > 0.05 || fabsf(end.velocity.x - slab.velocity.x) > 0.02)
            fail_with("seed %d, tiling %d: (%g, %g) at %g m/s, but on a slab (%g, %g) at %g m/s", seed, tiling,
                      end.position.x, end.position.y, end.velocity.x, slab.position.x, slab.position.y,
                      slab.velocity.x);
    }
}

TEST(what_lands_and_glides_on_tiles_does_as_on_a_slab) {
    for (int seed = 0; seed < SEEDS; seed++) {
        dice dice = {~seed};
        skua_vec2 start = {random_between(&dice, -10, -9), random_between(&dice, 1, 2)};
        compare_with_slab(seed, start, (skua_vec2){random_between(&dice, 0, 9), -random_between(&dice, 0, 30)},
                          random_between(&dice, 0.05f, 1));
    }
}

TEST(what_is_buried_in_tiles_leaves_by_the_nearest_face_as_from_a_slab) {
    for (int seed = 0; seed < SEEDS; seed++) {
        dice dice = {~seed};
        skua_vec2 start = {random_between(&dice, -5, 5), random_between(&dice, -0.9f, 0.3f)};
        compare_with_slab(seed, start, (skua_vec2){0, 0}, random_between(&dice, 0.05f, 0.55f));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_lands_and_glides_on_tiles_does_as_on_a_slab),
        cmocka_unit_test(what_is_buried_in_tiles_leaves_by_the_nearest_face_as_from_a_slab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
