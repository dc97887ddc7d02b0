// Single bodies at the ends of the ranges: falling and spinning for ever, huge forces, and slivers.
#include "hostile/sound.h"

TEST(a_body_that_falls_and_spins_for_ever_stays_at_the_edge_of_the_world) {
    skua_world *world = new_earth();
    skua_body crate = new_box(world, 1, 1, BODY(.velocity = {3, 0}), NULL);
    assert_int_equal(skua_world_get_stats(world).bodies_at_limit, 0);
    run_for(world, 500);
    assert_int_equal(skua_world_get_stats(world).bodies_at_limit, 1);
    assert_near(position_of(world, crate).y, -SKUA_MAX_COORDINATE, 0);
    assert_ok(skua_body_set_angular_velocity(world, crate, SKUA_MAX_SPEED));
    // Four days, in which the count of turns wraps round.
    for (int step = 0; step < 35000; step++) assert_ok(skua_world_step(world, SKUA_MAX_STEP));
    assert_at(position_of(world, crate), SKUA_MAX_COORDINATE, -SKUA_MAX_COORDINATE, 0);
    assert_at(velocity_of(world, crate), 3, -SKUA_MAX_SPEED, 0);
    assert_sound(world, 0);

    // It can still be changed, and brought back.
    CHANGE_BODY(world, crate, bullet, true);
    assert_ok(skua_body_teleport(world, crate, (skua_vec2){0, 0}, 0));
    assert_ok(skua_body_set_velocity(world, crate, (skua_vec2){0, 0}));
    assert_ok(skua_body_set_angular_velocity(world, crate, 0));
    run_steps(world, 1);
    assert_near(velocity_of(world, crate).y, -GRAVITY * TICK, 1e-5);
    assert_int_equal(skua_world_get_stats(world).bodies_at_limit, 0);
    finish(world);
}

TEST(bodies_that_fell_to_the_edge_together_leave_the_rest_of_the_world_alone) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body top = new_pyramid(world, 4, 0), previous = {0};
    for (int i = 0; i < 20; i++) {
        skua_body lost =
            new_box(world, 1, 1, BODY(.position = {300, -2.0f * i}, .velocity = {0, -SKUA_MAX_SPEED}), NULL);
        if (i % 2) JOIN(world, SKUA_JOINT_REVOLUTE, previous, lost, .anchor = position_of(world, lost));
        previous = lost;
    }
    skua_vec2 start = position_of(world, top);
    run_for(world, 12);
    assert_near(position_of(world, previous).y, -SKUA_MAX_COORDINATE, 0);
    assert_at(position_of(world, top), start.x, start.y, 0.01);
    assert_false(is_awake(world, top));
    assert_sound(world, 0);
    finish(world);
}

// The solver's velocity is too large to square. The two bodies share a vector, and only the other has drag.
TEST(a_body_pushed_beyond_all_reason_reaches_the_top_speed_whatever_drags_on_another) {
    skua_world *world = new_space();
    skua_body speck = skua_body_create(world, BODY(.mass = {1e-9f})), other = new_crate(world, 0, 50);
    ADD_FORCE(world, DRAG, other, .linear = 1);
    assert_ok(skua_body_apply_force(world, speck, (skua_vec2){SKUA_MAX_MAGNITUDE, 0}));
    run_steps(world, 1);
    assert_at(velocity_of(world, speck), SKUA_MAX_SPEED, 0, 0);
    assert_int_equal(skua_world_get_stats(world).bodies_at_limit, 1);
    finish(world);
}

TEST(a_pile_under_the_largest_force_stays_sound) {
    skua_world *world = new_earth();
    new_ground(world, SHAPE(.report_hits = true));
    skua_body top = new_pyramid(world, 4, 0);
    for (int step = 0; step < 30; step++) {
        assert_ok(skua_body_apply_force_at(world, top, (skua_vec2){0, -SKUA_MAX_MAGNITUDE}, (skua_vec2){0.1f, 0}));
        run_steps(world, 1);
        assert_sound(world, 0);
    }
    finish(world);
}

TEST(slivers_come_to_rest_on_the_ground) {
    for (int kind = 0; kind < 6; kind++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body sliver = skua_body_create(world, BODY(.position = {0, 6}, .angle = kind < 3 ? 0.4f : 1.5f));
        skua_vec2 needle[] = {{-5, 0}, {5, 0}, {1, 1e-3f}};
        if (kind % 3 == 0) skua_shape_add_box(world, sliver, &(skua_box){{10, SKUA_MIN_SIZE}}, NULL);
        if (kind % 3 == 1) skua_shape_add_capsule(world, sliver, &(skua_capsule){{-5, 0}, {5, 0}, SKUA_MIN_SIZE}, NULL);
        if (kind % 3 == 2) skua_shape_add_polygon(world, sliver, &(skua_polygon){needle, LENGTH(needle)}, NULL);
        run_for(world, 15);
        assert_near(position_of(world, sliver).y, 0, 0.01);
        assert_false(is_awake(world, sliver));
        assert_sound(world, kind);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_that_falls_and_spins_for_ever_stays_at_the_edge_of_the_world),
        cmocka_unit_test(bodies_that_fell_to_the_edge_together_leave_the_rest_of_the_world_alone),
        cmocka_unit_test(a_body_pushed_beyond_all_reason_reaches_the_top_speed_whatever_drags_on_another),
        cmocka_unit_test(a_pile_under_the_largest_force_stays_sound),
        cmocka_unit_test(slivers_come_to_rest_on_the_ground),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
