// Explosions, against impulse = strength × width.
#include "support/stage.h"

#define EXPLODE(world, ...) skua_world_explode(world, &(skua_explosion){__VA_ARGS__})

TEST(the_push_is_full_within_the_radius_and_falls_evenly_to_nothing) {
    const double shares[] = {1, 1, 1, 0.75, 0.5, 0.25, 0, 0};
    for (int i = 0; i < LENGTH(shares); i++) {
        skua_world *world = new_space();
        float distance = 1.5f + i; // to the centre of a ball 1 m wide
        skua_body ball = new_ball(
            world, 0.5f, BODY(.position = {-0.6f * distance, 0.8f * distance}, .mass = {2, .inertia = 1}), NULL);
        assert_ok(EXPLODE(world, .radius = 3, .falloff = 4, .impulse_per_meter = 10));
        assert_at(velocity_of(world, ball), -3 * shares[i], 4 * shares[i], 1e-5);
        assert_near(spin_of(world, ball), 0, 1e-5);
        finish(world);
    }
}

TEST(a_body_counts_once_however_it_is_built_and_its_gaps_do_not_count) {
    skua_world *world = new_space();
    skua_body bodies[4];
    for (int i = 0; i < 4; i++) bodies[i] = skua_body_create(world, BODY(.position = {5, 0}, .mass = {1}));
    skua_vec2 comb[] = {{0, -2}, {3, -2}, {1, -1}, {3, 0}, {1, 1}, {3, 2}, {0, 2}};
    skua_shape_add_box(world, bodies[0], &(skua_box){{1, 4}}, NULL);
    skua_shape_add_polygon(world, bodies[1], &(skua_polygon){comb, LENGTH(comb)}, NULL);
    for (int i = -1; i <= 1; i++) {
        skua_shape_add_box(world, bodies[2], &(skua_box){{1, 2}, {i * i, i}}, NULL);
        skua_shape_add_box(world, bodies[3], &(skua_box){{1, i ? 1.5f : 1}, {0, 3 * i}}, NULL);
    }
    assert_ok(EXPLODE(world, .radius = 9, .impulse_per_meter = 2));
    for (int i = 0; i < 4; i++) assert_at(velocity_of(world, bodies[i]), 8, 0, 1e-5);
    finish(world);
}

TEST(a_long_plank_is_pushed_at_its_nearest_point_by_the_part_within_reach) {
    skua_world *world = new_space();
    skua_body plank = new_box(world, 20, 0.2f, BODY(.mass = {1, .inertia = 10}), NULL);
    assert_ok(EXPLODE(world, .center = {5, -1}, .radius = 2, .impulse_per_meter = 1));
    assert_at(velocity_of(world, plank), 0, 4, 1e-5);
    assert_near(spin_of(world, plank), 5 * 4 / 10.0, 1e-5);
    finish(world);
}

TEST(a_body_that_holds_the_centre_is_pushed_without_spin_and_a_negative_strength_pulls) {
    skua_world *world = new_space();
    skua_body off_centre = new_crate(world, 0.25f, 0), centred = new_crate(world, 0, 0);
    assert_ok(EXPLODE(world, .radius = 1, .impulse_per_meter = -3));
    assert_at(velocity_of(world, off_centre), -3, 0, 1e-5);
    assert_at(velocity_of(world, centred), 0, -3, 1e-5);
    assert_near(spin_of(world, off_centre), 0, 0);
    finish(world);
}

TEST(it_wakes_the_dynamic_bodies_that_it_reaches_and_leaves_the_rest) {
    skua_world *world = new_space();
    const skua_body_def *sleeper = BODY(.position = {2, 0}, .asleep = true);
    skua_body reached = new_ball(world, 1, sleeper, NULL);
    skua_body spared[] = {new_ball(world, 1, sleeper, NULL), new_ball(world, 1, sleeper, SHAPE(.sensor = true)),
                          new_ball(world, 1, sleeper, SHAPE(.filter.category = 2)),
                          new_ball(world, 1, BODY(.position = {3.5f, 3.5f}, .asleep = true), NULL),
                          new_ball(world, 1, BODY(.type = SKUA_KINEMATIC), NULL)};
    assert_ok(EXPLODE(world, .radius = 3, .impulse_per_meter = 1, .filter = {.ignore = 2, .ignore_body = spared[0]}));
    assert_true(is_awake(world, reached));
    for (int i = 0; i < LENGTH(spared); i++)
        assert_true(!is_awake(world, spared[i]) && speed_of(world, spared[i]) == 0);
    finish(world);
}

TEST(a_rewound_world_explodes_the_same_way_again) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body top = new_pyramid(world, 6, 0);
    run_for(world, 3);
    assert_ok(skua_history_reset(world, 1));
    assert_ok(skua_history_save(world));
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        assert_ok(skua_history_restore(world, skua_history_get_info(world).newest));
        assert_ok(EXPLODE(world, .center = {0.3f, 0}, .radius = 2, .falloff = 6, .impulse_per_meter = 20));
        run_steps(world, 10);
        assert_above(speed_of(world, top), 3);
        hashes[i] = skua_world_hash(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
    finish(world);
}

TEST(a_refused_explosion_names_the_field_and_changes_nothing) {
    skua_world *world = new_space();
    new_pyramid(world, 8, 0);
    uint64_t hash = skua_world_hash(world);
    const skua_explosion bad[] = {{{NAN, 0}, 1}, {.radius = -1}, {.falloff = NAN}, {{0}}, {{0}, 1, 0, INFINITY}};
    const char *fields[] = {"center.x", "radius", "falloff", "both 0", "impulse_per_meter"};
    for (int i = 0; i < LENGTH(bad); i++) {
        assert_int_equal(skua_world_explode(world, &bad[i]), SKUA_BAD_ARGUMENT);
        assert_contains(skua_world_get_error(world)->message, fields[i]);
    }
    assert_int_equal(skua_world_explode(world, NULL), SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_world_hash(world), hash);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_push_is_full_within_the_radius_and_falls_evenly_to_nothing),
        cmocka_unit_test(a_body_counts_once_however_it_is_built_and_its_gaps_do_not_count),
        cmocka_unit_test(a_long_plank_is_pushed_at_its_nearest_point_by_the_part_within_reach),
        cmocka_unit_test(a_body_that_holds_the_centre_is_pushed_without_spin_and_a_negative_strength_pulls),
        cmocka_unit_test(it_wakes_the_dynamic_bodies_that_it_reaches_and_leaves_the_rest),
        cmocka_unit_test(a_rewound_world_explodes_the_same_way_again),
        cmocka_unit_test(a_refused_explosion_names_the_field_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
