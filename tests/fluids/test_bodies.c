// What water does to bodies and characters, and they to it.
#include "fluids/tank.h"

// How far a body's origin is below the open water on both sides of it, in a tank 5 m wide.
static double immersion_of(skua_world *world, skua_body body, float half_width) {
    skua_vec2 at = position_of(world, body);
    skua_amount left = amount_in(world, 0, 0, at.x - half_width - SPACING, 20);
    skua_amount right = amount_in(world, at.x + half_width + SPACING, 0, 5, 20);
    return 2 * (left.center.y * left.area + right.center.y * right.area) / (left.area + right.area) - at.y;
}

TEST(a_raft_sinks_until_it_displaces_its_weight) {
    const float densities[] = {0.2f, 0.5f, 0.75f};
    for (int i = 0; i < LENGTH(densities); i++) {
        skua_world *world = new_earth();
        skua_body raft = new_box(world, 2, 0.7f, BODY(.position = {2.5f, 1.4f}), SHAPE(.density = densities[i]));
        run_until_asleep(world, new_tank_of_water(world, 5, 1));
        assert_near(immersion_of(world, raft, 1) + 0.35, 0.7 * densities[i], SPACING / 2);
        assert_near(angle_of(world, raft), 0, SPACING / 2); // half a spacing at each end
        finish(world);
    }
}

// A hull 2 m by 0.8 m, of plates four times as dense as water.
static skua_body new_boat(skua_world *world) {
    skua_body boat = skua_body_create(world, BODY(.position = {2.5f, 1.25f}));
    add_block(world, boat, -1, 0, 1, 0.05f, SHAPE(.density = 4));
    add_block(world, boat, -1, 0.05f, -0.95f, 0.8f, SHAPE(.density = 4));
    add_block(world, boat, 0.95f, 0.05f, 1, 0.8f, SHAPE(.density = 4));
    return boat;
}

TEST(a_hollow_boat_of_dense_plates_floats_and_stays_dry) {
    skua_world *world = new_earth();
    skua_body boat = new_boat(world);
    run_until_asleep(world, new_tank_of_water(world, 5, 1.2f));
    assert_near(immersion_of(world, boat, 1), skua_body_get_mass(world, boat).mass / 2, SPACING / 2);
    skua_vec2 at = position_of(world, boat);
    assert_int_equal(amount_in(world, at.x - 0.9f, at.y + 0.1f, at.x + 0.9f, 20).count, 0);
    finish(world);
}

TEST(a_stone_first_falls_as_its_buoyancy_and_its_added_mass_allow) {
    skua_world *world = new_earth();
    skua_body stone = new_ball(world, 0.4f, BODY(.position = {2, 1.6f}), SHAPE(.density = 3));
    new_tank_of_water(world, 4, 3);
    run_for(world, 0.5);
    // A cylinder carries its own volume of water along. Drag, and the walls, can only slow it further.
    double ideal = 0.5 * GRAVITY * (3 - 1) / (3 + 1);
    assert_between(-velocity_of(world, stone).y, 0.65 * ideal, 1.02 * ideal);
    finish(world);
}

TEST(a_cork_block_that_lies_on_the_bottom_rises) {
    skua_world *world = new_earth();
    skua_body cork = new_box(world, 1, 0.5f, BODY(.position = {2.5f, 0.25f}), SHAPE(.density = 0.25f));
    run_until_asleep(world, new_tank_of_water(world, 5, 1.2f));
    assert_near(immersion_of(world, cork, 0.5f) + 0.25, 0.25 * 0.5, SPACING / 2);
    finish(world);
}

TEST(a_light_ball_that_is_let_go_under_water_leaps_no_higher_than_its_buoyancy_can_throw_it) {
    const float densities[] = {0.1f, 0.01f};
    for (int i = 0; i < LENGTH(densities); i++) {
        skua_world *world = new_earth();
        skua_body ball = new_ball(world, 0.3f, BODY(.position = {2, 0.5f}), SHAPE(.density = densities[i]));
        new_tank_of_water(world, 4, 1.5f);
        double fastest = 0;
        for (int step = 0; step < 180; step++) run_steps(world, 1), fastest = fmax(fastest, speed_of(world, ball));
        // With its added mass it rises at less than g, through 1.3 m.
        assert_between(fastest, 1, sqrt(2 * GRAVITY * 1.3));
        finish(world);
    }
}

TEST(a_piston_comes_to_rest_on_the_water_that_it_shuts_in) {
    const float densities[] = {10, 100};
    for (int i = 0; i < LENGTH(densities); i++) {
        skua_world *world = new_earth();
        skua_body piston = new_box(world, 0.99f, 0.5f, BODY(.position = {0.5f, 1.25f}), SHAPE(densities[i]));
        skua_fluid water = new_tank_of_water(world, 1, 1);
        run_for(world, 15);
        assert_near(position_of(world, piston).y, 1.25, SPACING);
        assert_below(speed_of(world, piston), 0.1);
        assert_int_equal(amount_in(world, 0, 0, 1, 1.1f).count, amount_of(world, water).count);
        finish(world);
    }
}

TEST(a_blob_that_hits_a_free_crate_shares_its_momentum_with_it) {
    skua_world *world = new_space();
    skua_body crate = new_crate(world, 1.5f, 0.3f);
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL(world, water, .region.radius = 0.5f, .velocity = {5, 0});
    run_for(world, 1);
    skua_amount blob = amount_of(world, water);
    skua_vec2 pushed = velocity_of(world, crate);
    skua_vec2 total = {pushed.x + blob.mass * blob.velocity.x, pushed.y + blob.mass * blob.velocity.y};
    assert_at(total, 5 * blob.mass, 0, 0.01);
    assert_between(pushed.x, 1, 2 * 5 * blob.mass / (1 + blob.mass)); // an elastic blow is the most
    finish(world);
}

TEST(a_jet_presses_on_a_plate_with_its_flow_of_momentum) {
    skua_world *world = new_space();
    skua_body plate = new_box(world, 0.4f, 4, BODY(.position = {1.7f, 0}), SHAPE(.density = 1000));
    NEW_TAP(world, EMITTER, NEW_FLUID(world, SPACING), .velocity = {4, 0}, 0.4f);
    run_for(world, 1);
    double before = velocity_of(world, plate).x;
    run_for(world, 2);
    // ρ w v², and a little more for the spray that comes back.
    assert_between(1600 * (velocity_of(world, plate).x - before) / 2 / (0.4 * 4 * 4), 0.97, 1.15);
    finish(world);
}

TEST(a_jet_drives_a_free_wheel_until_its_paddles_nearly_keep_up) {
    skua_world *world = new_space();
    skua_body wheel = skua_body_create(world, NULL);
    for (int i = 0; i < 4; i++)
        skua_shape_add_box(world, wheel, &(skua_box){.size = {2, 0.1f}, .angle = i * (float)M_PI / 4}, NULL);
    JOIN(world, SKUA_JOINT_REVOLUTE, .b = wheel);
    skua_fluid water = NEW_FLUID(world, SPACING, .lifetime = 1.5f);
    NEW_TAP(world, EMITTER, water, .position = {-1.5f, -0.8f}, {4, 0}, 0.3f);
    run_for(world, 5);
    double before = angle_of(world, wheel);
    run_for(world, 2);
    // Water that comes in 0.8 m from the axle at 4 m/s, and leaves at the rim's speed 1 m out, gives no torque at
    // 3.2 rad/s. The jet's edges are 19% nearer and farther.
    assert_within_percent((angle_of(world, wheel) - before) / 2, 4 * 0.8, 15);
    finish(world);
}

TEST(a_character_floats_by_its_mass_and_lets_the_pool_sleep) {
    skua_world *world = new_earth();
    skua_character_def def = {.position = {2.5f, 1.5f}, .size = {0.8f, 1}, SKUA_CHARACTER_BOX, .mass = 0.48f};
    skua_body swimmer = skua_character_create(world, &def);
    run_until_asleep(world, new_tank_of_water(world, 5, 1.3f));
    assert_near(immersion_of(world, swimmer, 0.4f), 0.48 / 0.8, SPACING / 2);
    assert_false(skua_character_get_state(world, swimmer).grounded);
    finish(world);
}

TEST(a_stream_moves_a_character_only_if_it_presses_harder_than_the_character_resists) {
    const float densities[] = {10, 300}; // ρ w v² is 144 N or 4,320 N, against 500 N
    for (int i = 0; i < LENGTH(densities); i++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body hero = skua_character_create(world, &(skua_character_def){.position = {1, 0}});
        NEW_TAP(world, EMITTER, NEW_FLUID(world, SPACING, densities[i]), .position = {0, 1}, {6, 0}, 0.4f);
        run_for(world, 1.5);
        if (i)
            assert_between(position_of(world, hero).x - 1, 0.5, 6 * 1.5);
        else
            assert_near(position_of(world, hero).x, 1, SPACING / 2);
        finish(world);
    }
}

TEST(beads_that_are_smaller_than_a_particle_leave_the_water_calm) {
    skua_world *world = new_earth();
    skua_fluid water = new_tank_of_water(world, 2, 0.6f);
    for (int i = 0; i < 16; i++)
        new_ball(world, 0.02f, BODY(.position = {0.2f + 0.1f * i, 1}), SHAPE(.density = 0.2f + 0.5f * (i % 4)));
    for (int second = 0; second < 10; second++) run_for(world, 1), assert_below(top_speed_of(world, water), 1);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_raft_sinks_until_it_displaces_its_weight),
        cmocka_unit_test(a_hollow_boat_of_dense_plates_floats_and_stays_dry),
        cmocka_unit_test(a_stone_first_falls_as_its_buoyancy_and_its_added_mass_allow),
        cmocka_unit_test(a_cork_block_that_lies_on_the_bottom_rises),
        cmocka_unit_test(a_light_ball_that_is_let_go_under_water_leaps_no_higher_than_its_buoyancy_can_throw_it),
        cmocka_unit_test(a_piston_comes_to_rest_on_the_water_that_it_shuts_in),
        cmocka_unit_test(a_blob_that_hits_a_free_crate_shares_its_momentum_with_it),
        cmocka_unit_test(a_jet_presses_on_a_plate_with_its_flow_of_momentum),
        cmocka_unit_test(a_jet_drives_a_free_wheel_until_its_paddles_nearly_keep_up),
        cmocka_unit_test(a_character_floats_by_its_mass_and_lets_the_pool_sleep),
        cmocka_unit_test(a_stream_moves_a_character_only_if_it_presses_harder_than_the_character_resists),
        cmocka_unit_test(beads_that_are_smaller_than_a_particle_leave_the_water_calm),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
