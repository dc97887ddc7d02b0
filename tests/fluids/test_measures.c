// The outside of a region, and the speed of an amount.
#include "fluids/tank.h"

TEST(the_outside_of_a_region_is_all_that_the_inside_is_not_awake_or_asleep) {
    const skua_vec2 triangle[] = {{0, 0}, {1.5f, 0}, {0, 0.8f}};
    const skua_region regions[] = {{{{0.5f, 0}, {1, 0.3f}}}, {.center = {1, 0}, 0.4f}, {.points = triangle, 3}};
    skua_world *world = new_earth();
    skua_fluid water = new_tank_of_water(world, 6, 0.5f);
    for (int i = 0; i < 2 * LENGTH(regions); i++) {
        if (i == LENGTH(regions)) run_until_asleep(world, water);
        skua_selection selection = {.region = regions[i % LENGTH(regions)]};
        skua_amount in = skua_particles_measure(world, &selection), all = amount_of(world, water);
        selection.outside = true;
        skua_amount out = skua_particles_measure(world, &selection);
        assert_between(in.count, 10, 70);
        assert_int_equal(in.count + out.count, all.count);
        assert_near(in.mass * in.center.x + out.mass * out.center.x, all.mass * all.center.x, 1e-3);
    }
    finish(world);
}

TEST(removing_what_is_outside_a_level_spares_the_pool_in_it_and_other_fluids) {
    skua_world *world = new_earth();
    skua_fluid water = NEW_FLUID(world, SPACING), oil = NEW_FLUID(world, SPACING);
    new_pool(world, water, 0);
    run_until_asleep(world, water);
    DROP(world, water, {-50, 0});
    DROP(world, water, {0, -9000});
    DROP(world, oil, {50, 0});
    assert_int_equal(skua_particles_remove(world, SELECT(water, IN_BOX({-5, -5}, {5, 5}), .outside = true)), 2);
    assert_true(amount_of(world, water).count == 30 && amount_of(world, water).awake_count == 0);
    assert_int_equal(amount_of(world, oil).count, 1);
    finish(world);
}

TEST(an_amounts_speed_is_the_root_mean_square_by_mass) {
    skua_world *world = new_space();
    assert_near(skua_particles_measure(world, NULL).speed, 0, 0);
    DROP(world, NEW_FLUID(world, SPACING, 1), {0, 0}, {-6, 0});
    DROP(world, NEW_FLUID(world, SPACING, 3), {5, 0}, {2, 0});
    skua_amount both = skua_particles_measure(world, NULL);
    assert_at(both.velocity, 0, 0, 1e-5);
    assert_near(both.speed, sqrt((1 * 36 + 3 * 4) / 4.0), 1e-5);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outside_of_a_region_is_all_that_the_inside_is_not_awake_or_asleep),
        cmocka_unit_test(removing_what_is_outside_a_level_spares_the_pool_in_it_and_other_fluids),
        cmocka_unit_test(an_amounts_speed_is_the_root_mean_square_by_mass),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
