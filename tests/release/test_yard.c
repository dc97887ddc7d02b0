// A world that release 0.1 saved after 90 steps, under a gravity of 10. Each body depends on a default or a switch of
// that release, and must go on as it did whatever today's defaults are.
#include "release/stored.h"

static skua_world *yard_after(int steps) {
    skua_world *world = load_stored("yard.world", NULL);
    run_steps(world, steps);
    return world;
}

TEST(two_towers_sleep_on_and_wake_apart) {
    skua_world *world = yard_after(10);
    assert_false(is_awake(world, named(world, "a3")) || is_awake(world, named(world, "b3")));
    assert_ok(skua_body_destroy(world, named(world, "a1")));
    run_for(world, 2);
    assert_at(position_of(world, named(world, "a3")), -20, 1.5, 0.02);
    assert_at(position_of(world, named(world, "b3")), -15, 2.5, 0.02);
    assert_false(is_awake(world, named(world, "b3")));
    finish(world);
}

// A box of 1 kg, and a sensor of radius 5 m and density 1.
TEST(a_sensor_keeps_the_mass_that_it_gave) {
    skua_world *world = yard_after(1);
    skua_body beacon = named(world, "beacon");
    assert_near(skua_body_get_mass(world, beacon).mass, 1 + M_PI * 25, 1e-3);
    skua_shape_add_box(world, beacon, &(skua_box){.size = {1, 1}}, NULL);
    assert_near(skua_body_get_mass(world, beacon).mass, 2 + M_PI * 25, 1e-3);
    finish(world);
}

// One had a gravity scale of 2 and the switch `no_gravity`, and the other a scale of 0 and `filled_in`.
TEST(bodies_without_gravity_stay_so_through_get_and_set) {
    skua_world *world = yard_after(0);
    const char *const names[] = {"switched", "zeroed"};
    for (int i = 0; i < LENGTH(names); i++) CHANGE_BODY(world, named(world, names[i]), user_data, 1);
    run_steps(world, 30);
    for (int i = 0; i < LENGTH(names); i++) assert_at(velocity_of(world, named(world, names[i])), 0, 1, 1e-6);
    assert_at(velocity_of(world, named(world, "faller")), 0, -20, 0.01);
    finish(world);
}

// A box of 2 kg, one of density 3 with the switch `massless`, and one of density 0 with `filled_in`.
TEST(shapes_without_mass_stay_so_through_get_and_set) {
    skua_world *world = yard_after(0);
    skua_body hollow = named(world, "hollow");
    skua_shape shapes[3];
    assert_int_equal(skua_body_get_shapes(world, hollow, shapes, LENGTH(shapes)), 3);
    for (int i = 0; i < LENGTH(shapes); i++) CHANGE_SHAPE(world, shapes[i], user_data, 1);
    assert_near(skua_body_get_mass(world, hollow).mass, 2, 1e-5);
    finish(world);
}

TEST(a_material_that_named_no_friction_has_none) {
    skua_world *world = yard_after(30);
    assert_at(position_of(world, named(world, "puck")), 44, 0.5, 0.01);
    finish(world);
}

// The world had the switch `always_bounce`. The ball lands at 0.5 m/s, under the usual threshold.
TEST(the_slowest_impact_still_bounces) {
    skua_world *world = yard_after(0);
    CHANGE_WORLD(world, hit_threshold, 2);
    skua_body ball = new_ball(world, 0.5f, BODY(.position = {-50, 0.5125f}), MADE_OF(.restitution = 1));
    run_steps(world, 4);
    assert_above(velocity_of(world, ball).y, 0.2);
    finish(world);
}

// The lift had moved at 1 m/s by targets, and had been given the next.
TEST(a_lift_reaches_its_target_with_its_rider) {
    skua_world *world = yard_after(1);
    assert_at(position_of(world, named(world, "lift")), 60 + 91.0 / 60, 5, 1e-4);
    assert_at(velocity_of(world, named(world, "rider")), 1, 0, 0.01);
    finish(world);
}

// Their joints have limits, motors and springs with values, but without `enabled`.
TEST(parts_that_were_off_stay_off) {
    skua_world *world = yard_after(30);
    assert_near(angle_of(world, named(world, "spinner")), 2, 0.01);
    assert_at(position_of(world, named(world, "drifter")), 87, 10, 0.01);
    finish(world);
}

// One has a limit of 0 to 0 against a running motor, and the other a motor of speed 0.
TEST(parts_that_were_on_at_zero_stay_on) {
    skua_world *world = yard_after(0);
    assert_ok(skua_body_set_angular_velocity(world, named(world, "braked"), 1));
    run_steps(world, 30);
    assert_near(angle_of(world, named(world, "stopped")), 0, 0.01);
    assert_near(spin_of(world, named(world, "braked")), 0, 1e-3);
    finish(world);
}

// The water's region ends at 20 m. It also has a height of 15 m, which had no effect.
TEST(a_buoy_floats_at_the_top_of_its_region) {
    skua_world *world = yard_after(60);
    assert_at(position_of(world, named(world, "buoy")), 120, 20, 0.02);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_towers_sleep_on_and_wake_apart),
        cmocka_unit_test(a_sensor_keeps_the_mass_that_it_gave),
        cmocka_unit_test(bodies_without_gravity_stay_so_through_get_and_set),
        cmocka_unit_test(shapes_without_mass_stay_so_through_get_and_set),
        cmocka_unit_test(a_material_that_named_no_friction_has_none),
        cmocka_unit_test(the_slowest_impact_still_bounces),
        cmocka_unit_test(a_lift_reaches_its_target_with_its_rider),
        cmocka_unit_test(parts_that_were_off_stay_off),
        cmocka_unit_test(parts_that_were_on_at_zero_stay_on),
        cmocka_unit_test(a_buoy_floats_at_the_top_of_its_region),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
