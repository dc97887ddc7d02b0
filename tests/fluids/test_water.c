// Liquids against hydrostatics and the flows that have exact solutions.
#include "fluids/tank.h"

TEST(a_column_slumps_to_the_depth_that_its_area_gives) {
    const float spacings[] = {0.02f, 0.1f, 0.5f};
    for (int i = 0; i < LENGTH(spacings); i++) {
        float s = spacings[i];
        skua_world *world = new_earth();
        new_tank(world, 16 * s);
        skua_fluid water = NEW_FLUID(world, s);
        FILL_BOX(world, water, {0, 0}, {10 * s, 24 * s});
        run_until_asleep(world, water);
        // It is compressed by about 1%, and the gap at each wall is known to a tenth of a spacing.
        assert_within_percent(depth_between(world, 0, 16 * s), 15 * s, 3);
        finish(world);
    }
}

// The mean over two seconds, since the water rings.
static skua_vec2 mean_force_of(skua_world *world, skua_joint joint) {
    skua_vec2 mean = {0};
    for (int step = 0; step < 120; step++) {
        run_steps(world, 1);
        skua_vec2 force = skua_joint_get_state(world, joint).force;
        mean.x += force.x / 120, mean.y += force.y / 120;
    }
    return mean;
}

TEST(a_bucket_weighs_as_much_more_as_the_water_in_it) {
    skua_world *world = new_earth();
    skua_body bucket = new_basin(world, 0);
    CHANGE_BODY(world, bucket, type, SKUA_DYNAMIC);
    skua_joint scales = JOIN(world, SKUA_JOINT_WELD, .b = bucket, .anchor = {0.5f, 0});
    skua_fluid water = NEW_FLUID(world, SPACING, 3);
    FILL_BOX(world, water, {0, 0}, {1, 0.8f});
    run_for(world, 2);
    double tare = skua_body_get_mass(world, bucket).mass * GRAVITY;
    assert_within_percent(mean_force_of(world, scales).y - tare, 3 * 0.8 * GRAVITY, 1);
    finish(world);
}

TEST(a_gate_bears_half_the_density_times_gravity_times_the_depth_squared) {
    for (int depth = 1; depth <= 2; depth++) {
        skua_world *world = new_earth();
        skua_body gate = new_box(world, 0.4f, 3, BODY(.position = {1.7f, 1.5f}), SHAPE(.density = 5));
        skua_joint holder = JOIN(world, SKUA_JOINT_WELD, new_tank(world, 3), gate, {1.7f, 0.5f});
        FILL_BOX(world, NEW_FLUID(world, SPACING, 2), {0, 0}, {1.5f, depth});
        run_for(world, 3);
        // An error of a quarter of a spacing in the depth is 5% of the force at 1 m.
        assert_within_percent(-mean_force_of(world, holder).x, 2 * GRAVITY * depth * depth / 2, 5);
        finish(world);
    }
}

TEST(vessels_that_communicate_reach_one_level) {
    skua_world *world = new_earth();
    new_tank(world, 2.4f);
    new_block(world, 0.7f, 0.5f, 1, 20);
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL_BOX(world, water, {0, 0}, {2.4f, 0.5f});
    FILL_BOX(world, water, {0, 0.5f}, {0.7f, 2.6f});
    run_until_asleep(world, water);
    double level = 0.5 + 0.7 * 2.1 / (0.7 + 1.4);
    assert_near(depth_between(world, 0, 0.7f), level, SPACING / 2);
    assert_near(depth_between(world, 1, 2.4f), level, SPACING / 2);
    finish(world);
}

TEST(a_jet_from_the_floor_has_the_speed_of_a_fall_from_the_surface) {
    skua_world *world = new_earth();
    new_block(world, -1, 0, 0, 4), new_block(world, 5, 0, 6, 4);
    new_block(world, -1, -0.1f, 2.2f, 0), new_block(world, 2.8f, -0.1f, 6, 0);
    FILL_BOX(world, NEW_FLUID(world, SPACING), {0, 0}, {5, 2});
    run_for(world, 1);
    double ratio = 0;
    for (int step = 0; step < 40; step++) {
        run_steps(world, 1);
        skua_amount jet = amount_in(world, 2, -0.8f, 3, -0.4f);
        double surface = amount_in(world, 0, 0, 5, 4).area / 5;
        ratio += -jet.velocity.y / sqrt(2 * GRAVITY * (surface - jet.center.y)) / 40;
    }
    // Torricelli's law. A real orifice loses 2%, and one that is six particles wide more.
    assert_between(ratio, 0.9, 1.02);
    finish(world);
}

static double offset_from_middle(skua_world *world, skua_fluid water) { return amount_of(world, water).center.x - 2; }

TEST(a_tank_sloshes_with_the_period_of_its_longest_wave) {
    const float depths[] = {0.8f, 2};
    for (int i = 0; i < LENGTH(depths); i++) {
        float depth = depths[i];
        skua_world *world = new_earth();
        new_tank(world, 4);
        skua_fluid water = NEW_FLUID(world, SPACING);
        const skua_vec2 tilted[] = {{0, 0}, {4, 0}, {4, depth - 0.2f}, {0, depth + 0.2f}};
        FILL(world, water, .region.points = tilted, .region.count = 4);
        double k = M_PI / 4, period = 2 * M_PI / sqrt(GRAVITY * k * tanh(k * depth));
        // Linear theory, for a wave that is up to a quarter of the depth high.
        assert_within_percent(period_of(world, water, offset_from_middle), period, 5);
        finish(world);
    }
}

TEST(unlike_fluids_that_collide_keep_their_momentum_and_gain_no_energy) {
    skua_world *world = new_space();
    skua_fluid heavy = NEW_FLUID(world, SPACING, 3), light = NEW_FLUID(world, 0.07f, 1, 0.01f);
    FILL(world, heavy, .region.center = {-1, 0}, .region.radius = 0.5f, .velocity = {4, 1});
    FILL(world, light, .region.center = {1, 0.4f}, .region.radius = 0.6f, .velocity = {-3, 0});
    skua_amount before = skua_particles_measure(world, NULL);
    for (int step = 0; step < 60; step++) {
        run_steps(world, 1);
        skua_amount now = skua_particles_measure(world, NULL);
        assert_at(now.velocity, before.velocity.x, before.velocity.y, 1e-3); // rounding alone
        assert_below(now.speed, 1.005 * before.speed);
    }
    assert_above(amount_of(world, light).velocity.x, -1); // they did meet
    finish(world);
}

// Nusselt's film: under a pull g along the floor, a layer h deep has the mean speed g h² / 3ν.
TEST(a_viscous_film_runs_down_a_slope_at_the_speed_that_its_viscosity_allows) {
    const float viscosities[] = {0.3f, 0.9f}, pull = 1;
    for (int i = 0; i < LENGTH(viscosities); i++) {
        skua_world *world = new_world(&(skua_world_def){.gravity = {pull, -3}});
        new_ground(world, NULL);
        skua_fluid syrup = NEW_FLUID(world, SPACING, 1, viscosities[i]);
        FILL_BOX(world, syrup, {-7, 0}, {7, 0.6f});
        run_for(world, 0.7 / viscosities[i]); // five times the 4h² / π²ν in which it gathers speed
        skua_amount middle = amount_in(world, -1, 0, 1, 1);
        double depth = middle.area / 2;
        // Half a spacing of doubt about where it clings is 17% of h².
        assert_within_percent(middle.velocity.x, pull * depth * depth / (3 * viscosities[i]), 17);
        finish(world);
    }
}

TEST(oil_that_starts_under_water_ends_on_top_of_it) {
    skua_world *world = new_earth();
    new_tank(world, 2);
    skua_fluid oil = NEW_FLUID(world, SPACING, 0.7f, 0.005f), water = NEW_FLUID(world, SPACING);
    FILL_BOX(world, oil, {0, 0}, {1, 1});
    FILL_BOX(world, water, {0, 0}, {2, 1.5f});
    run_until_asleep(world, oil);
    // Layers 1 m and 0.5 m deep. Some drops stay caught in the other fluid.
    assert_near(amount_of(world, water).center.y, 0.5, SPACING);
    assert_near(amount_of(world, oil).center.y, 1.25, 1.5 * SPACING);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_column_slumps_to_the_depth_that_its_area_gives),
        cmocka_unit_test(a_bucket_weighs_as_much_more_as_the_water_in_it),
        cmocka_unit_test(a_gate_bears_half_the_density_times_gravity_times_the_depth_squared),
        cmocka_unit_test(vessels_that_communicate_reach_one_level),
        cmocka_unit_test(a_jet_from_the_floor_has_the_speed_of_a_fall_from_the_surface),
        cmocka_unit_test(a_tank_sloshes_with_the_period_of_its_longest_wave),
        cmocka_unit_test(unlike_fluids_that_collide_keep_their_momentum_and_gain_no_energy),
        cmocka_unit_test(a_viscous_film_runs_down_a_slope_at_the_speed_that_its_viscosity_allows),
        cmocka_unit_test(oil_that_starts_under_water_ends_on_top_of_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
