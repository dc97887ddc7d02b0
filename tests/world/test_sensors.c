// Sensors report what enters and leaves them, however fast, and whichever of the two is moving.
#include "support/tally.h"

#define SENSOR SHAPE(.sensor = true)

TEST(a_ball_enters_and_leaves_a_sensor_at_its_edges_and_is_not_slowed) {
    skua_world *world = new_space();
    skua_body ball = new_ball(world, 0.5f, BODY(.position = {-2.005f, 0}, .velocity = {1, 0}), NULL);
    skua_body zone = new_box(world, 2, 2, FIXED(), SENSOR);
    tally seen = {0};
    for (int i = 0; i < 240; i++) {
        tally_steps(world, &seen, 1);
        assert_int_equal(seen.sensors.open_count, fabsf(position_of(world, ball).x) < 1.5f);
    }
    assert_tally(seen.sensors, 1, 1);
    assert_true(seen.sensors.last_end.body_a.id == zone.id && seen.sensors.last_end.body_b.id == ball.id);
    assert_at(velocity_of(world, ball), 1, 0, 0);
    finish(world);
}

TEST(a_moving_sensor_sees_every_kind_of_body_at_any_speed_and_wakes_none) {
    const skua_body_def visitors[] = {
        {.type = SKUA_STATIC}, {.type = SKUA_KINEMATIC}, {.asleep = true}, {.never_sleep = true}};
    for (int trial = 0; trial < 4 * LENGTH(visitors); trial++) {
        skua_world *world = new_space();
        skua_body visitor = new_box(world, 0.2f, 1, &visitors[trial / 4], NULL);
        new_ball(world, 0.1f,
                 BODY(.type = trial & 1 ? SKUA_KINEMATIC : SKUA_DYNAMIC, .position = {-2, 0},
                      .velocity = {trial & 2 ? 500 : 4, 0}),
                 SENSOR);
        tally seen = {0};
        tally_steps(world, &seen, 60);
        assert_tally(seen.sensors, 1, 1);
        assert_int_equal(is_awake(world, visitor), visitors[trial / 4].never_sleep);
        finish(world);
    }
}

TEST(a_fast_ball_trips_a_thin_sensor_of_any_kind_that_it_crossed) {
    const skua_body_def owners[] = {{.type = SKUA_STATIC},
                                    {.type = SKUA_KINEMATIC},
                                    {.type = SKUA_KINEMATIC, .velocity = {0, 1}},
                                    {.asleep = true},
                                    {0}};
    for (int trial = 0; trial < 2 * LENGTH(owners); trial++) {
        skua_world *world = new_space();
        skua_shape_add_segment(world, skua_body_create(world, &owners[trial / 2]), &(skua_segment){{0, -2}, {0, 2}},
                               SENSOR);
        new_ball(world, 0.05f, BODY(.position = {-7, 0}, .velocity = {300, 0}, .bullet = trial & 1), NULL);
        new_ball(world, 0.05f, BODY(.position = {-7, 2.2f}, .velocity = {300, 0}), NULL);
        tally seen = {0};
        tally_steps(world, &seen, 2);
        assert_tally(seen.sensors, 1, 0);
        tally_steps(world, &seen, 1);
        assert_tally(seen.sensors, 1, 1);
        finish(world);
    }
}

TEST(a_fast_ball_trips_the_sensor_before_a_wall_and_not_the_one_behind_it) {
    for (int bullet = 0; bullet < 2; bullet++) {
        skua_world *world = new_space();
        new_box(world, 0.05f, 9, FIXED(), MADE_OF(.restitution = 1));
        new_box(world, 0.02f, 9, FIXED(.position = {0.1f, 0}), SENSOR);
        skua_body before = new_box(world, 0.02f, 9, FIXED(.position = {-1, 0}), SENSOR);
        skua_body ball =
            new_ball(world, 0.05f, BODY(.position = {-7, 0}, .velocity = {300, 0}, .bullet = bullet), NULL);
        tally seen = {0};
        for (int i = 0; i < 10; i++) {
            tally_steps(world, &seen, 1);
            for (int k = 0; k < seen.sensors.open_count; k++)
                assert_int_equal(seen.sensors.open[k].body_a.id, before.id);
        }
        assert_below(position_of(world, ball).x, -7);
        assert_true(seen.sensors.begins > 0 && seen.sensors.open_count == 0);
        finish(world);
    }
}

TEST(a_ball_that_crosses_a_thin_sensor_in_every_step_begins_each_time) {
    skua_world *world = new_space();
    for (int side = -1; side <= 1; side += 2)
        new_box(world, 1, 9, FIXED(.position = {1.6f * side, 0}), MADE_OF(.restitution = 1));
    new_box(world, 0.02f, 9, FIXED(), SENSOR);
    new_ball(world, 0.1f, BODY(.position = {-0.5f, 0}, .velocity = {120, 0}), NULL);
    tally seen = {0};
    tally_steps(world, &seen, 20);
    assert_tally(seen.sensors, 20, 19);
    finish(world);
}

TEST(a_blade_that_swings_through_a_small_thing_in_one_step_is_seen_whichever_is_the_sensor) {
    for (int trial = 0; trial < 4; trial++) {
        skua_world *world = new_space();
        bool blade_senses = trial & 1;
        skua_body blade = skua_body_create(world, BODY(.type = SKUA_KINEMATIC, .angle = -0.4f));
        skua_shape_add_capsule(world, blade, &(skua_capsule){{0, 0}, {2, 0}, 0.02f}, SHAPE(.sensor = blade_senses));
        new_ball(world, 0.05f, BODY(.type = trial & 2 ? SKUA_DYNAMIC : SKUA_STATIC, .position = {1.8f, 0}),
                 SHAPE(.sensor = !blade_senses));
        skua_body_set_target(world, blade, (skua_vec2){0, 0}, 0.4f);
        tally seen = {0};
        tally_steps(world, &seen, 3);
        assert_tally(seen.sensors, 1, 1);
        finish(world);
    }
}

TEST(a_fast_sensor_sees_a_fast_ball_only_if_they_pass_a_point_at_the_same_time) {
    for (int late = 0; late < 2; late++) {
        skua_world *world = new_space();
        new_ball(world, 0.1f, BODY(.position = {-2, 0}, .velocity = {240, 0}), SENSOR);
        new_ball(world, 0.1f, BODY(.position = {0, -2.0f - late}, .velocity = {0, 240}), NULL);
        tally seen = {0};
        tally_steps(world, &seen, 3);
        assert_tally(seen.sensors, !late, !late);
        finish(world);
    }
}

TEST(a_teleport_across_a_sensor_does_not_trip_it) {
    skua_world *world = new_space();
    new_box(world, 1, 1, FIXED(), SENSOR);
    skua_body ball = new_ball(world, 0.1f, BODY(.position = {-9, 0}, .velocity = {100, 0}), NULL);
    tally seen = {0};
    tally_steps(world, &seen, 1);
    skua_body_teleport(world, ball, (skua_vec2){1, 0}, 0);
    tally_steps(world, &seen, 3);
    assert_tally(seen.sensors, 0, 0);
    finish(world);
}

TEST(a_body_that_was_frozen_in_flight_is_not_seen_along_its_old_path) {
    skua_world *world = new_space();
    skua_body dart = new_ball(world, 0.1f, BODY(.velocity = {120, 0}), NULL);
    run_steps(world, 1);
    CHANGE_BODY(world, dart, type, SKUA_STATIC);
    new_box(world, 0.2f, 0.2f, BODY(.position = {1, 0}), SENSOR);
    new_box(world, 0.2f, 0.2f, BODY(.position = {1.79f, 0}), SENSOR);
    tally seen = {0};
    tally_steps(world, &seen, 3);
    assert_tally(seen.sensors, 0, 0);
    finish(world);
}

TEST(a_sensor_made_over_a_sleeper_sees_it_and_every_way_of_parting_ends_that) {
    for (int trial = 0; trial < 10; trial++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body crate = new_crate(world, 0, 0.5f);
        run_steps(world, 60);
        skua_body zone = new_box(world, 3, 3, FIXED(), SENSOR), leaver = trial & 1 ? crate : zone;
        tally seen = {0};
        tally_steps(world, &seen, 1);
        assert_tally(seen.sensors, 1, 0);
        assert_false(is_awake(world, crate));
        tally_steps(world, &seen, 5);
        if (trial / 2 == 0) skua_body_destroy(world, leaver);
        if (trial / 2 == 1) skua_shape_destroy(world, shape_of(world, leaver));
        if (trial / 2 == 2) skua_body_teleport(world, leaver, (skua_vec2){20, 0.5f}, 0);
        if (trial / 2 == 3) CHANGE_BODY(world, leaver, disabled, true);
        if (trial / 2 == 4) CHANGE_SHAPE(world, shape_of(world, leaver), filter.ignore, ~0U);
        tally_steps(world, &seen, 1);
        assert_tally(seen.sensors, 1, 1);
        finish(world);
    }
}

TEST(a_foot_sensor_keeps_the_ground_through_sleep_and_sees_neither_its_body_nor_other_sensors) {
    skua_world *world = new_earth();
    skua_body ground = new_ground(world, NULL), walker = new_crate(world, 0, 0.5f);
    skua_shape foot = skua_shape_add_box(world, walker, &(skua_box){{0.5f, 0.2f}, {0, -0.5f}}, SENSOR);
    new_box(world, 0.2f, 0.02f, FIXED(.position = {0, -0.05f}), SENSOR);
    tally seen = {0};
    tally_steps(world, &seen, 60);
    assert_false(is_awake(world, walker));
    skua_body_wake(world, walker);
    tally_steps(world, &seen, 60);
    assert_tally(seen.sensors, 1, 0);
    assert_true(is_open(&seen.sensors, foot, shape_of(world, ground)));
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ball_enters_and_leaves_a_sensor_at_its_edges_and_is_not_slowed),
        cmocka_unit_test(a_moving_sensor_sees_every_kind_of_body_at_any_speed_and_wakes_none),
        cmocka_unit_test(a_fast_ball_trips_a_thin_sensor_of_any_kind_that_it_crossed),
        cmocka_unit_test(a_fast_ball_trips_the_sensor_before_a_wall_and_not_the_one_behind_it),
        cmocka_unit_test(a_ball_that_crosses_a_thin_sensor_in_every_step_begins_each_time),
        cmocka_unit_test(a_blade_that_swings_through_a_small_thing_in_one_step_is_seen_whichever_is_the_sensor),
        cmocka_unit_test(a_fast_sensor_sees_a_fast_ball_only_if_they_pass_a_point_at_the_same_time),
        cmocka_unit_test(a_teleport_across_a_sensor_does_not_trip_it),
        cmocka_unit_test(a_body_that_was_frozen_in_flight_is_not_seen_along_its_old_path),
        cmocka_unit_test(a_sensor_made_over_a_sleeper_sees_it_and_every_way_of_parting_ends_that),
        cmocka_unit_test(a_foot_sensor_keeps_the_ground_through_sleep_and_sees_neither_its_body_nor_other_sensors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
