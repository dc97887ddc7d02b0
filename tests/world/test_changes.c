// Changes that games make while a world is running.
#include "support/stage.h"

static double top_speed(skua_world *world) {
    skua_body bodies[100];
    double fastest = 0;
    int count = skua_world_get_bodies(world, bodies, LENGTH(bodies));
    for (int i = 0; i < count; i++) fastest = fmax(fastest, speed_of(world, bodies[i]));
    return fastest;
}

// Links of 1 kg that hang straight down from the origin, or stick out sideways. Returns the top joint.
static skua_joint new_chain(skua_world *world, int links, skua_vec2 direction) {
    skua_body previous = {0};
    skua_joint top = {0};
    for (int i = 0; i < links; i++) {
        float along = (float)i;
        skua_body link =
            new_box(world, 1, 1, BODY(.position = {(along + 0.5f) * direction.x, (along + 0.5f) * direction.y}),
                    SHAPE(.filter.group = -1));
        skua_joint joint =
            JOIN(world, SKUA_JOINT_REVOLUTE, previous, link, .anchor = {along * direction.x, along * direction.y});
        if (i == 0) top = joint;
        previous = link;
    }
    return top;
}

TEST(one_very_short_step_does_not_shake_a_pile) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .never_sleep = true});
    new_ground(world, NULL);
    new_pyramid(world, 10, 0);
    run_for(world, 2);
    assert_ok(skua_world_step(world, 1e-4f));
    for (int i = 0; i < 30; i++) {
        run_steps(world, 1);
        assert_below(top_speed(world), 0.3);
    }
    finish(world);
}

TEST(uneven_steps_give_a_swinging_chain_no_energy) {
    skua_world *world = new_earth();
    skua_joint top = new_chain(world, 8, (skua_vec2){1, 0});
    for (int i = 0; i < 300; i++) {
        assert_ok(skua_world_step(world, i % 30 == 29 ? 1e-4f : TICK));
        // No link can be faster than if it had the whole chain's fall to itself.
        assert_below(top_speed(world), sqrt(2.0 * GRAVITY * 8 * 4));
        assert_below(gap_of(world, top), 0.05);
    }
    finish(world);
}

TEST(a_platform_that_is_disabled_and_enabled_stays_at_its_target) {
    skua_world *world = new_space();
    skua_body platform = new_box(world, 2, 1, BODY(.type = SKUA_KINEMATIC), NULL);
    assert_ok(skua_body_set_target(world, platform, (skua_vec2){1, 0}, 0));
    run_steps(world, 1);
    CHANGE_BODY(world, platform, disabled, true);
    CHANGE_BODY(world, platform, disabled, false);
    run_for(world, 1);
    assert_at(position_of(world, platform), 1, 0, 0);
    finish(world);
}

TEST(a_velocity_in_a_definition_replaces_a_target) {
    skua_world *world = new_space();
    skua_body platform = new_box(world, 2, 1, BODY(.type = SKUA_KINEMATIC), NULL);
    assert_ok(skua_body_set_target(world, platform, (skua_vec2){1, 0}, 0));
    run_steps(world, 1);
    CHANGE_BODY(world, platform, velocity, (skua_vec2){0, 2});
    run_for(world, 1);
    assert_at(position_of(world, platform), 1, 2, 1e-4);
    finish(world);
}

TEST(a_stack_created_asleep_falls_when_its_lowest_box_goes) {
    for (int woken_first = 0; woken_first < 2; woken_first++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body boxes[3];
        for (int i = 0; i < 3; i++)
            boxes[i] = new_box(world, 1, 1, BODY(.position = {0, 0.5f + (float)i}, .asleep = true), NULL);
        run_steps(world, 1);
        if (woken_first) assert_ok(skua_body_apply_torque(world, boxes[0], 1));
        assert_ok(skua_body_destroy(world, boxes[0]));
        run_for(world, 2);
        assert_near(position_of(world, boxes[2]).y, 1.5, 0.02);
        finish(world);
    }
}

TEST(a_setting_that_was_read_back_can_be_made_zero_by_its_value_or_its_flag) {
    skua_world *world = new_earth();
    skua_body crate = new_crate(world, 0, 0);
    skua_shape shape = shape_of(world, crate);
    const float values[] = {0, 2};
    for (int i = 0; i < LENGTH(values); i++) {
        CHANGE_BODY(world, crate, gravity_scale, values[i]);
        CHANGE_SHAPE(world, shape, density, values[i]);
        CHANGE_WORLD(world, bounce_threshold, values[i]);
        assert_near(skua_body_get(world, crate).gravity_scale, values[i], 0);
        assert_near(skua_shape_get(world, shape, NULL).density, values[i], 0);
        assert_near(skua_world_get(world).bounce_threshold, values[i], 0);
    }
    CHANGE_BODY(world, crate, gravity_scale, 0);
    skua_body_def floating = skua_body_get(world, crate);
    assert_near(skua_body_get(world, skua_body_create(world, &floating)).gravity_scale, 0, 0);
    finish(world);
}

TEST(the_flags_for_zero_turn_on_and_off_and_leave_their_values_alone) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .bounce_threshold = 3});
    skua_body crate = new_box(world, 2, 2, BODY(.gravity_scale = 2), SHAPE(.density = 5));
    skua_shape shape = shape_of(world, crate);
    for (int round = 0; round < 6; round++) {
        bool on = round % 4 < 2; // so each is also set twice
        CHANGE_BODY(world, crate, no_gravity, on);
        CHANGE_SHAPE(world, shape, massless, on);
        CHANGE_WORLD(world, always_bounce, on);
        assert_true(skua_body_get(world, crate).no_gravity == on && skua_body_get(world, crate).gravity_scale == 2);
        assert_true(skua_shape_get(world, shape, NULL).massless == on);
        assert_true(skua_world_get(world).always_bounce == on && skua_world_get(world).bounce_threshold == 3);
        assert_near(skua_body_get_mass(world, crate).mass, on ? 1 : 20, 1e-5);
        skua_body_set_velocity(world, crate, (skua_vec2){0, 0});
        run_steps(world, 1);
        assert_near(velocity_of(world, crate).y, on ? 0 : -2 * GRAVITY * TICK, 1e-6);
    }
    finish(world);
}

TEST(what_is_left_of_a_spinning_body_keeps_its_velocity) {
    skua_world *world = new_space();
    skua_body dumbbell = skua_body_create(world, BODY(.angular_velocity = 5));
    skua_shape left = skua_shape_add_circle(world, dumbbell, &(skua_circle){0.5f, {-1, 0}}, NULL);
    skua_shape_add_circle(world, dumbbell, &(skua_circle){0.5f, {1, 0}}, NULL);
    assert_ok(skua_shape_destroy(world, left));
    assert_at(velocity_of(world, dumbbell), 0, 5, 1e-5);
    finish(world);
}

TEST(setting_a_body_as_it_is_leaves_its_joints_loaded) {
    skua_world *world = new_earth();
    skua_joint top = new_chain(world, 10, (skua_vec2){0, -1});
    skua_body first = skua_joint_get(world, top).b;
    for (int i = 0; i < 180; i++) {
        CHANGE_BODY(world, first, user_data, 0);
        run_steps(world, 1);
    }
    assert_within_percent(skua_joint_get_state(world, top).force.y, 10 * GRAVITY, 1);
    finish(world);
}

TEST(a_slow_belt_keeps_carrying_its_load) {
    skua_world *world = new_earth();
    new_ground(world, MADE_OF(.friction = 0.6f, .surface_speed = 0.02f));
    skua_body crate = new_crate(world, 0, 0.5f);
    run_for(world, 10);
    assert_near(position_of(world, crate).x, 0.2, 0.005);
    finish(world);
}

TEST(a_body_that_is_made_to_wait_drops_its_forces) {
    skua_world *world = new_space();
    skua_body crate = new_crate(world, 0, 0);
    assert_ok(skua_body_apply_force(world, crate, (skua_vec2){60, 0}));
    CHANGE_BODY(world, crate, create_at, 3);
    run_steps(world, 10);
    assert_at(velocity_of(world, crate), 0, 0, 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_very_short_step_does_not_shake_a_pile),
        cmocka_unit_test(uneven_steps_give_a_swinging_chain_no_energy),
        cmocka_unit_test(a_platform_that_is_disabled_and_enabled_stays_at_its_target),
        cmocka_unit_test(a_velocity_in_a_definition_replaces_a_target),
        cmocka_unit_test(a_stack_created_asleep_falls_when_its_lowest_box_goes),
        cmocka_unit_test(a_setting_that_was_read_back_can_be_made_zero_by_its_value_or_its_flag),
        cmocka_unit_test(the_flags_for_zero_turn_on_and_off_and_leave_their_values_alone),
        cmocka_unit_test(what_is_left_of_a_spinning_body_keeps_its_velocity),
        cmocka_unit_test(setting_a_body_as_it_is_leaves_its_joints_loaded),
        cmocka_unit_test(a_slow_belt_keeps_carrying_its_load),
        cmocka_unit_test(a_body_that_is_made_to_wait_drops_its_forces),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
