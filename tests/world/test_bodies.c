// How single bodies move, and what their setters do.
#include "support/stage.h"

TEST(a_thrown_body_follows_a_parabola) {
    skua_world *world = new_earth();
    skua_body ball = new_ball(world, 0.3f, BODY(.position = {1, 2}, .velocity = {-7, 12}), NULL);
    run_for(world, 2);
    // Semi-implicit Euler runs ahead by half a substep of the speed gained.
    assert_at(position_of(world, ball), 1 - 14, 2 + 24 - GRAVITY * 2, GRAVITY * 2 * TICK / 8 + 1e-3);
    assert_at(velocity_of(world, ball), -7, 12 - GRAVITY * 2, 1e-3);
    finish(world);
}

TEST(gravity_is_scaled_for_each_body) {
    skua_world *world = new_earth();
    skua_body balloon = skua_body_create(world, BODY(.gravity_scale = -0.5f));
    skua_body floater = skua_body_create(world, BODY(.no_gravity = true));
    run_for(world, 1);
    assert_at(velocity_of(world, balloon), 0, GRAVITY / 2, 1e-3);
    assert_at(position_of(world, floater), 0, 0, 0);
    finish(world);
}

TEST(damping_decays_speed_and_spin_exponentially) {
    skua_world *world = new_space();
    skua_body puck = new_ball(
        world, 1, BODY(.velocity = {20, 0}, .angular_velocity = 30, .linear_damping = 0.7f, .angular_damping = 1.1f),
        NULL);
    run_for(world, 2);
    assert_within_percent(speed_of(world, puck), 20 * exp(-1.4), 1);
    assert_within_percent(spin_of(world, puck), 30 * exp(-2.2), 1);
    finish(world);
}

TEST(huge_damping_stops_a_body_and_never_reverses_it) {
    skua_world *world = new_space();
    skua_body puck = new_ball(world, 1, BODY(.velocity = {20, 0}, .linear_damping = 1e6f), NULL);
    run_steps(world, 1);
    assert_between(velocity_of(world, puck).x, 0, 0.01);
    finish(world);
}

TEST(a_body_spins_about_its_centre_of_mass_and_counts_whole_turns) {
    skua_world *world = new_space();
    skua_body body = skua_body_create(world, BODY(.angle = 20, .angular_velocity = -45));
    skua_shape_add_circle(world, body, &(skua_circle){0.5f, {2, 0}}, NULL);
    run_for(world, 4);
    assert_near(angle_of(world, body), 20 - 180, 0.01);
    assert_at(skua_body_get_state(world, body).rotation, cos(-160), sin(-160), 0.01);
    assert_at(skua_body_to_world(world, body, (skua_vec2){2, 0}), 2 * cos(20), 2 * sin(20), 1e-4);
    finish(world);
}

TEST(a_body_may_turn_many_times_in_one_step) {
    skua_world *world = new_space();
    skua_body top = new_ball(world, 0.1f, BODY(.angular_velocity = 5000), NULL);
    run_for(world, 1);
    assert_within_percent(spin_of(world, top), 5000, 1e-3);
    assert_within_percent(angle_of(world, top), 5000, 0.01);
    finish(world);
}

TEST(a_fixed_rotation_or_no_inertia_keeps_a_body_from_turning) {
    skua_body_def defs[] = {{.angle = 0.4f, .fixed_rotation = true}, {.angle = 0.4f, .mass = {2}}};
    for (int i = 0; i < LENGTH(defs); i++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        defs[i].position.y = 2;
        skua_body crate = new_box(world, 1, 1, &defs[i], SHAPE(.massless = !defs[i].fixed_rotation));
        if (defs[i].fixed_rotation) skua_body_set_angular_velocity(world, crate, 3);
        skua_body_apply_angular_impulse(world, crate, 3);
        run_for(world, 2);
        assert_near(angle_of(world, crate), 0.4, 1e-6);
        assert_near(position_of(world, crate).y, (cos(0.4) + sin(0.4)) / 2, 0.01);
        finish(world);
    }
}

TEST(mass_follows_the_shapes_as_they_come_change_and_go) {
    skua_world *world = new_space();
    skua_body body = skua_body_create(world, BODY(.velocity = {1, 2}, .angular_velocity = 3));
    assert_near(skua_body_get_mass(world, body).mass, 1, 0);
    skua_shape left = skua_shape_add_box(world, body, &(skua_box){{2, 1}, {-1, 0}}, SHAPE(.density = 3));
    skua_shape_add_box(world, body, &(skua_box){{1, 1}, {3, 0}}, SHAPE(.density = 2, .sensor = true));
    skua_shape_add_circle(world, body, &(skua_circle){5, {9, 9}}, SHAPE(.massless = true));
    skua_shape_add_segment(world, body, &(skua_segment){{0, 0}, {7, 7}}, NULL);
    skua_mass mass = skua_body_get_mass(world, body);
    assert_near(mass.mass, 8, 1e-5);
    assert_at(mass.center, 0, 0, 1e-6);
    assert_near(mass.inertia, 6 * (5.0 / 12 + 1) + 2 * (2.0 / 12 + 9), 1e-4);
    CHANGE_SHAPE(world, left, density, 1);
    assert_at(skua_body_get_mass(world, body).center, 1, 0, 1e-6);
    skua_shape_destroy(world, left);
    assert_near(skua_body_get_mass(world, body).mass, 2, 1e-6);
    assert_at(position_of(world, body), 0, 0, 1e-6);
    // The centre of mass has moved 3 m along a body that spins at 3 rad/s.
    assert_at(velocity_of(world, body), 1, 2 + 3 * 3, 1e-5);
    finish(world);
}

TEST(a_mass_given_alone_keeps_the_shapes_centre_and_scales_their_inertia) {
    skua_world *world = new_space();
    skua_body body = skua_body_create(world, BODY(.mass = {80}));
    skua_shape_add_circle(world, body, &(skua_circle){0.5f, {0, 2}}, NULL);
    skua_mass mass = skua_body_get_mass(world, body);
    assert_near(mass.mass, 80, 0);
    assert_at(mass.center, 0, 2, 0);
    assert_near(mass.inertia, 80 * 0.5 * 0.5 / 2, 1e-5);

    skua_shape_add_circle(world, body, &(skua_circle){0.5f, {0, 4}}, NULL);
    CHANGE_BODY(world, body, mass.center, (skua_vec2){1, 0});
    mass = skua_body_get_mass(world, body);
    assert_near(mass.mass, 80, 0);
    assert_at(mass.center, 1, 0, 0);
    assert_near(mass.inertia, 80 * (0.5 * 0.5 / 2 + 1), 1e-4);
    assert_near(skua_body_get(world, body).mass.inertia, 0, 0);
    finish(world);
}

TEST(a_given_mass_overrides_the_shapes_until_it_is_taken_back) {
    skua_world *world = new_space();
    skua_body body = new_box(world, 2, 3, BODY(.mass = {7, {0.5f, 0}, 9}), NULL);
    skua_mass mass = skua_body_get_mass(world, body);
    assert_true(mass.mass == 7 && mass.center.x == 0.5f && mass.inertia == 9);
    CHANGE_BODY(world, body, mass, (skua_mass){0});
    assert_near(skua_body_get_mass(world, body).mass, 6, 1e-6);
    CHANGE_BODY(world, body, type, SKUA_KINEMATIC);
    assert_near(skua_body_get_mass(world, body).mass, 0, 0);
    finish(world);
}

TEST(points_and_velocities_convert_between_frames) {
    skua_world *world = new_space();
    skua_body body = skua_body_create(world, BODY(.position = {10, 20}, .angle = (float)M_PI_2, .velocity = {1, 0},
                                                  .angular_velocity = 2, .mass = {1, {1, 0}, 1}));
    assert_at(skua_body_to_world(world, body, (skua_vec2){3, 1}), 9, 23, 1e-5);
    assert_at(skua_body_to_local(world, body, (skua_vec2){9, 23}), 3, 1, 1e-5);
    assert_at(skua_body_get_velocity_at(world, body, (skua_vec2){9, 23}), 1 - 2 * 2, 2 * -1, 1e-5);
    finish(world);
}

TEST(a_teleport_keeps_velocity_and_meets_nothing_on_the_way) {
    skua_world *world = new_space();
    new_box(world, 1, 50, FIXED(.position = {5, 0}), NULL);
    skua_body ball = new_ball(world, 0.2f, BODY(.velocity = {3, 0}), NULL);
    run_steps(world, 1);
    skua_body_teleport(world, ball, (skua_vec2){10, 1}, 14);
    run_for(world, 1);
    assert_at(position_of(world, ball), 13, 1, 1e-3);
    assert_near(angle_of(world, ball), 14, 1e-5);
    finish(world);
}

TEST(a_teleported_static_body_collides_where_it_now_is) {
    skua_world *world = new_earth();
    skua_body shelf = new_box(world, 3, 1, FIXED(.position = {0, -0.5f}), NULL);
    skua_body left = new_crate(world, 0, 2), right = new_crate(world, 20, 2);
    run_steps(world, 1);
    skua_body_teleport(world, shelf, (skua_vec2){20, -0.5f}, 0);
    run_for(world, 2);
    assert_below(position_of(world, left).y, -10);
    assert_at(position_of(world, right), 20, 0.5, 0.01);
    finish(world);
}

TEST(a_disabled_body_neither_moves_nor_collides_until_it_is_enabled) {
    skua_world *world = new_space();
    skua_body ghost = new_box(world, 1, 1, BODY(.position = {2, 0}, .velocity = {0, 1}), NULL);
    skua_body passer = new_ball(world, 0.3f, BODY(.velocity = {4, 0}), NULL);
    CHANGE_BODY(world, ghost, disabled, true);
    run_for(world, 1);
    assert_at(position_of(world, ghost), 2, 0, 0);
    assert_at(position_of(world, passer), 4, 0, 1e-3);
    CHANGE_BODY(world, ghost, disabled, false);
    skua_body_set_velocity(world, ghost, (skua_vec2){0, 0});
    skua_body_set_velocity(world, passer, (skua_vec2){-4, 0});
    run_for(world, 1);
    assert_within_percent(velocity_of(world, ghost).x, -4 * (0.09 * M_PI) / (1 + 0.09 * M_PI), 2);
    finish(world);
}

TEST(a_body_can_change_from_any_type_to_any_other) {
    for (int from = 0; from < 3; from++)
        for (int to = 0; to < 3; to++) {
            skua_world *world = new_earth();
            new_ground(world, NULL);
            skua_body shelf = new_box(world, 3, 1, BODY(.type = from, .position = {0, 6}), NULL);
            skua_body load = new_crate(world, 0, 7);
            run_steps(world, 1);
            skua_body_def def = {.type = to, .position = {0, 6}};
            skua_body_set(world, shelf, &def);
            run_for(world, 3);
            double height = to == SKUA_DYNAMIC ? 0.5 : 6;
            assert_near(position_of(world, shelf).y, height, 0.01);
            assert_near(position_of(world, load).y, height + 1, 0.02);
            finish(world);
        }
}

TEST(a_moving_body_that_becomes_static_stops) {
    skua_world *world = new_earth();
    skua_body body = new_box(world, 1, 1, BODY(.velocity = {3, 3}, .angular_velocity = 1), NULL);
    CHANGE_BODY(world, body, type, SKUA_STATIC);
    run_steps(world, 5);
    assert_at(position_of(world, body), 0, 0, 0);
    assert_at(velocity_of(world, body), 0, 0, 0);
    finish(world);
}

TEST(a_kinematic_body_pushes_and_is_never_pushed) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body plough =
        new_box(world, 1, 2, BODY(.type = SKUA_KINEMATIC, .position = {0, 0.5f}, .velocity = {2, 0}), NULL);
    skua_body boulder = new_box(world, 2, 1, BODY(.position = {3, 0.5f}), SHAPE(.density = 500));
    run_for(world, 3);
    assert_at(position_of(world, plough), 6, 0.5, 1e-3);
    assert_at(position_of(world, boulder), 7.5, 0.5, 0.02);
    finish(world);
}

TEST(a_kinematic_body_reaches_its_target_the_short_way_round_and_stops) {
    skua_world *world = new_space();
    skua_body arm = new_box(world, 1, 1, BODY(.type = SKUA_KINEMATIC, .angle = 3), NULL);
    skua_body_set_target(world, arm, (skua_vec2){2, -1}, -3);
    for (int step = 0; step < 3; step++) {
        run_steps(world, 1);
        assert_at(position_of(world, arm), 2, -1, 1e-5);
        assert_near(angle_of(world, arm), 2 * M_PI - 3, 1e-4);
    }
    assert_false(is_awake(world, arm));
    finish(world);
}

TEST(a_platform_moved_by_targets_carries_its_load) {
    skua_world *world = new_earth();
    skua_body platform = new_box(world, 4, 1, BODY(.type = SKUA_KINEMATIC, .position = {0, -0.5f}), NULL);
    skua_body load = new_crate(world, 0, 0.5f);
    run_for(world, 2);
    for (int step = 1; step <= 120; step++) {
        float time = step * TICK;
        skua_body_set_target(world, platform, (skua_vec2){time * time, time * time / 2 - 0.5f}, 0);
        run_steps(world, 1);
    }
    assert_at(position_of(world, load), 4, 2.5, 0.03);
    finish(world);
}

TEST(a_body_that_flies_off_stays_at_the_edge_of_the_world) {
    skua_world *world = new_space();
    skua_body ball = new_ball(world, 1, BODY(.velocity = {SKUA_MAX_SPEED, 0}), NULL);
    for (int step = 0; step < 3; step++) {
        skua_body_apply_force(world, ball, (skua_vec2){SKUA_MAX_MAGNITUDE, 0});
        skua_world_step(world, SKUA_MAX_STEP);
    }
    assert_at(position_of(world, ball), SKUA_MAX_COORDINATE, 0, 0);
    assert_below(speed_of(world, ball), SKUA_MAX_SPEED);
    finish(world);
}

TEST(a_scheduled_body_joins_and_leaves_at_its_step_counts) {
    skua_world *world = new_space();
    skua_body body = new_ball(world, 1, BODY(.velocity = {60, 0}, .create_at = 3, .destroy_at = 5), NULL);
    run_steps(world, 3);
    assert_true(skua_body_get_state(world, body).pending);
    assert_at(position_of(world, body), 0, 0, 0);
    run_steps(world, 2);
    assert_false(skua_body_get_state(world, body).pending);
    assert_at(position_of(world, body), 2, 0, 1e-5);
    run_steps(world, 1);
    assert_false(skua_body_exists(world, body));
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thrown_body_follows_a_parabola),
        cmocka_unit_test(gravity_is_scaled_for_each_body),
        cmocka_unit_test(damping_decays_speed_and_spin_exponentially),
        cmocka_unit_test(huge_damping_stops_a_body_and_never_reverses_it),
        cmocka_unit_test(a_body_spins_about_its_centre_of_mass_and_counts_whole_turns),
        cmocka_unit_test(a_body_may_turn_many_times_in_one_step),
        cmocka_unit_test(a_fixed_rotation_or_no_inertia_keeps_a_body_from_turning),
        cmocka_unit_test(mass_follows_the_shapes_as_they_come_change_and_go),
        cmocka_unit_test(a_mass_given_alone_keeps_the_shapes_centre_and_scales_their_inertia),
        cmocka_unit_test(a_given_mass_overrides_the_shapes_until_it_is_taken_back),
        cmocka_unit_test(points_and_velocities_convert_between_frames),
        cmocka_unit_test(a_teleport_keeps_velocity_and_meets_nothing_on_the_way),
        cmocka_unit_test(a_teleported_static_body_collides_where_it_now_is),
        cmocka_unit_test(a_disabled_body_neither_moves_nor_collides_until_it_is_enabled),
        cmocka_unit_test(a_body_can_change_from_any_type_to_any_other),
        cmocka_unit_test(a_moving_body_that_becomes_static_stops),
        cmocka_unit_test(a_kinematic_body_pushes_and_is_never_pushed),
        cmocka_unit_test(a_kinematic_body_reaches_its_target_the_short_way_round_and_stops),
        cmocka_unit_test(a_platform_moved_by_targets_carries_its_load),
        cmocka_unit_test(a_body_that_flies_off_stays_at_the_edge_of_the_world),
        cmocka_unit_test(a_scheduled_body_joins_and_leaves_at_its_step_counts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
