// The general rule of seams, in seeded random scenes: parts that lie flush act as the slab that they make up.
#include "support/oddments.h"

enum { SEEDS = TRIALS(96) };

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
        if (fabsf(end.position.y - slab.position.y) > 0.005 || fabsf(end.position.x - slab.position.x) > 0.05 ||
            fabsf(end.velocity.x - slab.velocity.x) > 0.02)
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

TEST(what_is_buried_behind_an_inner_corner_comes_out_into_the_room) {
    for (int seed = 0; seed < 3 * ODDMENTS; seed++) {
        dice dice = {seed};
        skua_world *world = new_earth();
        new_box(world, 20, 6, FIXED(.position = {0, -3}), NULL);
        new_box(world, 6, 6, FIXED(.position = {3, 3}), NULL);
        skua_vec2 start = {random_between(&dice, 0.02f, 0.3f), -random_between(&dice, 0.02f, 0.3f)};
        skua_body body = new_oddment(world, &dice, seed % ODDMENTS, 0.4f, BODY(.position = start), NULL);
        run_for(world, 2);
        assert_true(position_of(world, body).x < 0 && position_of(world, body).y > 0);
        finish(world);
    }
}

TEST(a_concave_body_rests_on_a_line_wherever_the_middle_of_that_is) {
    const skua_vec2 outline[] = {{0, 0}, {1, 0}, {1, 0.3f}, {0.3f, 0.3f}, {0.3f, 1}, {0, 1}};
    for (int trial = 0; trial < 40; trial++) {
        skua_world *world = new_earth();
        skua_body ground = skua_body_create(world, FIXED(.position = {trial % 5 * 1.5f - 3, 0}));
        skua_shape_add_segment(world, ground, &(skua_segment){{-30, 0}, {30, 0}}, NULL);
        skua_body body =
            skua_body_create(world, BODY(.position = {0, 1.5f + 0.1f * trial}, .angle = trial % 2 ? 0 : 0.3f * trial));
        skua_shape_add_polygon(world, body, &(skua_polygon){outline, LENGTH(outline)}, NULL);
        for (int step = 0; step < 180; step++) run_steps(world, 1), assert_below(overlap_of(world, ground, body), 0.02);
        assert_above(position_of(world, body).y, -0.01);
        finish(world);
    }
}

TEST(a_crate_falls_freely_down_a_shaft_that_it_just_fits) {
    for (int trial = 0; trial < 40; trial++) {
        skua_world *world = new_earth();
        for (int side = -1; side <= 1; side += 2)
            new_box(world, 2, 30, FIXED(.position = {side * (1.5f + 0.001f * (trial % 8)), -15}),
                    MADE_OF(.friction = 0));
        skua_body crate = new_crate(world, 0, 2 + 0.037f * trial);
        run_for(world, 2);
        assert_near(velocity_of(world, crate).y, -2 * GRAVITY, 0.01);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_lands_and_glides_on_tiles_does_as_on_a_slab),
        cmocka_unit_test(what_is_buried_in_tiles_leaves_by_the_nearest_face_as_from_a_slab),
        cmocka_unit_test(what_is_buried_behind_an_inner_corner_comes_out_into_the_room),
        cmocka_unit_test(a_concave_body_rests_on_a_line_wherever_the_middle_of_that_is),
        cmocka_unit_test(a_crate_falls_freely_down_a_shaft_that_it_just_fits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
