// Each type of force generator against its law, and whom a generator acts on.
#include "support/stage.h"

// Two kilograms, with an inertia of 0.5.
#define PUCK(world, ...) new_ball(world, 0.5f, BODY(.mass = {2, {0, 0}, 0.5f}, __VA_ARGS__), SHAPE(.filter.group = -1))

TEST(a_gravity_field_adds_to_or_replaces_the_worlds_and_follows_the_gravity_scale) {
    for (int replaces = 0; replaces < 2; replaces++) {
        skua_world *world = new_earth();
        skua_body puck = PUCK(world, .gravity_scale = 0.5f);
        ADD_FORCE(world, GRAVITY, puck, .acceleration = {4, 2}, .replaces_gravity = replaces);
        run_for(world, 1);
        assert_at(velocity_of(world, puck), 2, replaces ? 1 : 1 - GRAVITY / 2, 1e-3);
        finish(world);
    }
}

TEST(linear_drag_decays_exponentially_and_quadratic_drag_as_one_over_time) {
    skua_world *world = new_space();
    skua_body first = PUCK(world, .velocity = {6, 8}), second = PUCK(world, .velocity = {-10, 0});
    ADD_FORCE(world, DRAG, first, .linear = 2);
    ADD_FORCE(world, DRAG, second, .quadratic = 0.4f);
    run_for(world, 1);
    assert_at(velocity_of(world, first), 6 / M_E, 8 / M_E, 0.02);
    assert_at(velocity_of(world, second), -10 / (1 + 0.2 * 10), 0, 0.02);
    finish(world);
}

TEST(a_falling_body_reaches_terminal_speed_and_moves_sideways_with_the_wind) {
    skua_world *world = new_earth();
    skua_body puck = PUCK(world, .angle = 0);
    ADD_FORCE(world, WIND, puck, .velocity = {3, 0}, .linear = 1, .quadratic = 0.5f);
    run_for(world, 10);
    assert_at(velocity_of(world, puck), 3, 1 - sqrtf(1 + 4 * GRAVITY), 2e-3);
    finish(world);
}

TEST(drag_never_reverses_a_velocity_however_light_the_body) {
    for (int exponent = -9; exponent <= 0; exponent++) {
        skua_world *world = new_space();
        skua_body mote = new_ball(world, 0.1f, BODY(.velocity = {50, 0}, .mass = {powf(10, exponent)}), NULL);
        ADD_FORCE(world, DRAG, mote, .linear = 100, .quadratic = 100);
        ADD_FORCE(world, DRAG, .everywhere = true, .quadratic = 1000);
        for (int i = 0; i < 20; i++) {
            float before = velocity_of(world, mote).x;
            run_steps(world, 1);
            assert_between(velocity_of(world, mote).x, 0, before);
        }
        finish(world);
    }
}

TEST(thrust_follows_the_bodys_axis_and_turns_it_when_off_centre) {
    skua_world *world = new_space();
    skua_body straight = PUCK(world, .angle = (float)M_PI_2), spinning = PUCK(world, .angular_velocity = (float)M_PI),
              skewed = PUCK(world, .angle = 1);
    ADD_FORCE(world, THRUST, straight, .force = {6, 0});
    ADD_FORCE(world, THRUST, spinning, .force = {6, 0});
    ADD_FORCE(world, THRUST, skewed, .force = {6, 0}, .offset = {0, -0.25f});
    run_for(world, 1);
    assert_at(velocity_of(world, straight), 0, 3, 1e-3);
    assert_at(velocity_of(world, spinning), 0, 6 / M_PI, 0.03);
    assert_near(spin_of(world, skewed), 6 * 0.25 / 0.5, 1e-3);
    finish(world);
}

TEST(a_two_hertz_spring_keeps_its_period_and_its_energy) {
    skua_world *world = new_space();
    const float stiffness = (float)(2 * 16 * M_PI * M_PI);
    skua_body puck = PUCK(world, .position = {4, 0});
    ADD_FORCE(world, SPRING, puck, .anchor = {1, 0}, .length = 2, .stiffness = stiffness);
    for (int i = 1; i <= 300; i++) {
        run_steps(world, 1);
        double stretch = position_of(world, puck).x - 3;
        assert_near(stretch, cos(4 * M_PI * i * TICK), 0.04);
        assert_within_percent(energy_of(world, puck) + stiffness * stretch * stretch / 2, stiffness / 2, 3);
    }
    finish(world);
}

TEST(a_damped_spring_hangs_a_body_from_its_offset_and_lets_it_sleep) {
    skua_world *world = new_earth();
    skua_body puck = PUCK(world, .position = {0, -1}, .angular_damping = 4, .linear_damping = 2);
    ADD_FORCE(world, SPRING, puck, .offset = {0.5f, 0}, .length = 1, .stiffness = 40, .damping = 10);
    run_for(world, 20);
    assert_at(position_of(world, puck), 0, -1.5 - 2 * GRAVITY / 40, 0.01);
    assert_near(angle_of(world, puck), M_PI_2, 0.02);
    assert_false(is_awake(world, puck));
    finish(world);
}

TEST(a_spring_too_stiff_for_the_substep_stays_bounded) {
    for (int damped = 0; damped < 2; damped++) {
        skua_world *world = new_space();
        skua_body puck = PUCK(world, .position = {1.1f, 0});
        ADD_FORCE(world, SPRING, puck, .length = 1, .stiffness = 1e12f, .damping = 1e12f * damped);
        for (int i = 0; i < 300; i++) {
            run_steps(world, 1);
            assert_at(position_of(world, puck), 1, 0, 0.15);
        }
        finish(world);
    }
}

TEST(a_bungee_is_slack_until_its_length_and_then_takes_the_energy_of_the_fall) {
    skua_world *world = new_earth();
    skua_body puck = PUCK(world, .angle = 0);
    ADD_FORCE(world, BUNGEE, puck, .length = 5, .stiffness = 50);
    run_for(world, 0.5);
    assert_near(velocity_of(world, puck).y, -GRAVITY / 2, 1e-3);
    for (int i = 0; i < 200 && velocity_of(world, puck).y < 0; i++) run_steps(world, 1);
    double stretch = -position_of(world, puck).y - 5;
    assert_within_percent(50 * stretch * stretch / 2, 2 * GRAVITY * (5 + stretch), 1);
    finish(world);
}

TEST(an_attractor_holds_a_circular_orbit_with_each_falloff) {
    for (int falloff = 0; falloff <= 2; falloff++) {
        skua_world *world = new_space();
        float speed = sqrtf(100 / powf(5, falloff) * 5);
        skua_body moon = PUCK(world, .position = {6, 2}, .velocity = {0, speed});
        ADD_FORCE(world, ATTRACTOR, moon, .anchor = {1, 2}, .strength = 100, .falloff = falloff);
        for (int i = 0; i < 900; i++) {
            run_steps(world, 1);
            assert_within_percent(hypotf(position_of(world, moon).x - 1, position_of(world, moon).y - 2), 5, 1.5);
        }
        finish(world);
    }
}

TEST(an_attractor_fades_within_its_length_and_repels_when_negative) {
    skua_world *world = new_space();
    skua_body inside = PUCK(world, .position = {1, 0}), centred = PUCK(world, .angle = 0);
    ADD_FORCE(world, ATTRACTOR, .everywhere = true, .strength = -16, .falloff = 2, .length = 4);
    run_steps(world, 1);
    assert_at(velocity_of(world, inside), 0.25 * TICK, 0, 1e-6);
    assert_at(velocity_of(world, centred), 0, 0, 0);
    finish(world);
}

static skua_force_load push_right(const skua_body_sample *body, const void *parameters, size_t size) {
    (void)body, (void)parameters, (void)size;
    return (skua_force_load){{1, 0}, 0};
}

// Each changes the velocity of a body that is near the origin and moving.
static const skua_generator_def every_type[] = {
    {SKUA_GENERATOR_CONSTANT, .force = {1, 0}},
    {SKUA_GENERATOR_GRAVITY, .acceleration = {1, 0}},
    {SKUA_GENERATOR_DRAG, .linear = 1},
    {SKUA_GENERATOR_WIND, .velocity = {5, 0}, .quadratic = 1},
    {SKUA_GENERATOR_THRUST, .force = {1, 0}, .offset = {0, 0.3f}},
    {SKUA_GENERATOR_SPRING, .anchor = {9, 0}, .offset = {0, 0.1f}, .stiffness = 1, .damping = 1},
    {SKUA_GENERATOR_BUNGEE, .anchor = {-9, 0}, .stiffness = 1},
    {SKUA_GENERATOR_ATTRACTOR, .anchor = {9, 0}, .strength = 1},
    {SKUA_GENERATOR_BUOYANCY, .density = 1, .height = 5, .linear = 1},
    {SKUA_GENERATOR_CUSTOM, .function = 1},
};

TEST(every_type_acts_only_on_its_body_in_its_region_and_through_its_filter) {
    for (int trial = 0; trial < 4 * LENGTH(every_type); trial++) {
        skua_world *world = new_space();
        skua_world_bind_force(world, 1, push_right);
        skua_body chosen = PUCK(world, .velocity = {1, 0}), other = PUCK(world, .position = {0, 3}, .velocity = {1, 0});
        skua_body lift = PUCK(world, .type = SKUA_KINEMATIC, .velocity = {1, 0});
        CHANGE_SHAPE(world, shape_of(world, other), filter.category, 2);
        skua_generator_def def = every_type[trial / 4];
        if (trial % 4 == 0) def.body = chosen;
        if (trial % 4 == 1) def.region = (skua_bounds){{-1, -1}, {1, 1}}, def.height = 0;
        if (trial % 4 == 2) def.everywhere = true, def.ignore = 2;
        if (trial % 4 == 3) def.everywhere = def.paused = true;
        skua_generator generator = skua_generator_create(world, &def);
        run_steps(world, 5);
        assert_int_equal(velocity_of(world, chosen).x == 1, def.paused);
        assert_at(velocity_of(world, other), 1, 0, 0);
        assert_at(velocity_of(world, lift), 1, 0, 0);
        assert_at(skua_generator_get_share(world, generator, other).force, 0, 0, 0);
        finish(world);
    }
}

TEST(a_body_that_crosses_a_region_gains_the_work_done_in_it) {
    skua_world *world = new_space();
    skua_body puck = PUCK(world, .position = {-2, 0}, .velocity = {2, 0});
    ADD_FORCE(world, CONSTANT, puck, .region = {{0, -1}, {10, 1}}, .force = {3, 0});
    run_for(world, 6);
    assert_within_percent(energy_of(world, puck), 4 + 3 * 10, 1);
    finish(world);
}

TEST(a_filter_follows_a_shapes_category_and_new_bodies_feel_old_fields) {
    skua_world *world = new_space();
    ADD_FORCE(world, CONSTANT, .everywhere = true, .ignore = 2, .force = {2, 0});
    run_steps(world, 2);
    skua_body puck = PUCK(world, .angle = 0);
    run_for(world, 1);
    CHANGE_SHAPE(world, shape_of(world, puck), filter.category, 2);
    run_for(world, 1);
    assert_at(velocity_of(world, puck), 1, 0, 1e-4);
    finish(world);
}

TEST(a_resting_body_sleeps_in_every_steady_field_and_only_a_real_change_wakes_it) {
    for (int i = 0; i < LENGTH(every_type); i++) {
        skua_world *world = new_earth();
        skua_world_bind_force(world, 1, push_right);
        new_ground(world, NULL);
        skua_body crate = new_box(world, 1, 1, BODY(.position = {0, 0.5f}), SHAPE(.density = 9));
        skua_generator_def def = every_type[i];
        def.everywhere = true;
        skua_generator field = skua_generator_create(world, &def);
        run_for(world, 1.5);
        CHANGE_GENERATOR(world, field, paused, false);
        assert_false(is_awake(world, crate));
        assert_at(position_of(world, crate), 0, 0.5, 0.01);
        assert_at(skua_generator_get_share(world, field, crate).force, 0, 0, 0);
        CHANGE_GENERATOR(world, field, paused, true);
        assert_true(is_awake(world, crate));
        finish(world);
    }
}

TEST(a_body_of_any_mass_sleeps_where_a_field_cancels_gravity) {
    skua_world *world = new_earth();
    for (int i = 1; i <= 20; i++) new_ball(world, 0.5f, BODY(.position = {2.0f * i, 0}), SHAPE(.density = 0.37f * i));
    ADD_FORCE(world, GRAVITY, .everywhere = true, .replaces_gravity = true);
    run_for(world, 2);
    assert_int_equal(skua_world_get_stats(world).awake_bodies, 0);
    finish(world);
}

TEST(a_faint_field_keeps_a_free_body_awake) {
    skua_world *world = new_space();
    skua_body pushed = PUCK(world, .angle = 0), pulled = PUCK(world, .angle = 0);
    ADD_FORCE(world, CONSTANT, pushed, .force = {0.002f, 0});
    ADD_FORCE(world, ATTRACTOR, pulled, .anchor = {9, 0}, .strength = 0.02f);
    run_for(world, 5);
    assert_within_percent(speed_of(world, pushed), 0.005, 1);
    assert_within_percent(speed_of(world, pulled), 0.1, 1);
    finish(world);
}

TEST(the_shares_add_up_to_the_change_of_momentum) {
    skua_world *world = new_earth();
    skua_world_bind_force(world, 1, push_right);
    skua_body pucks[11];
    for (int i = 0; i < LENGTH(pucks); i++) pucks[i] = PUCK(world, .position = {0.1f * i, 0}, .velocity = {i, 1});
    skua_generator generators[LENGTH(every_type)];
    for (int i = 0; i < LENGTH(every_type); i++) {
        skua_generator_def def = every_type[i];
        if (i % 3 == 2) def.body = pucks[i];
        def.everywhere = !def.body.id;
        generators[i] = skua_generator_create(world, &def);
    }
    for (int step = 0; step < 3 * LENGTH(pucks); step++) {
        skua_body puck = pucks[step % LENGTH(pucks)];
        skua_body_state before = skua_body_get_state(world, puck);
        skua_body_apply_force(world, puck, (skua_vec2){7, 0});
        run_steps(world, 1);
        skua_force_load sum = {{7, -2 * GRAVITY}, 0};
        for (int i = 0; i < LENGTH(generators); i++) {
            skua_force_load share = skua_generator_get_share(world, generators[i], puck);
            sum = (skua_force_load){{sum.force.x + share.force.x, sum.force.y + share.force.y},
                                    sum.torque + share.torque};
        }
        assert_at(velocity_of(world, puck), before.velocity.x + sum.force.x * TICK / 2,
                  before.velocity.y + sum.force.y * TICK / 2, 2e-5);
        assert_near(spin_of(world, puck), before.angular_velocity + sum.torque * TICK / 0.5, 2e-5);
    }
    finish(world);
}

TEST(a_new_body_or_generator_has_no_share_from_the_one_whose_place_it_took) {
    skua_world *world = new_space();
    skua_body gone = PUCK(world, .angle = 0), kept = PUCK(world, .angle = 0);
    skua_generator field = ADD_FORCE(world, CONSTANT, .everywhere = true, .force = {1, 0});
    run_steps(world, 1);
    skua_body_destroy(world, gone);
    assert_at(skua_generator_get_share(world, field, PUCK(world, .angle = 0)).force, 0, 0, 0);
    assert_at(skua_generator_get_share(world, field, kept).force, 1, 0, 0);
    skua_generator_destroy(world, field);
    assert_at(skua_generator_get_share(world, ADD_FORCE(world, CONSTANT, kept), kept).force, 0, 0, 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gravity_field_adds_to_or_replaces_the_worlds_and_follows_the_gravity_scale),
        cmocka_unit_test(linear_drag_decays_exponentially_and_quadratic_drag_as_one_over_time),
        cmocka_unit_test(a_falling_body_reaches_terminal_speed_and_moves_sideways_with_the_wind),
        cmocka_unit_test(drag_never_reverses_a_velocity_however_light_the_body),
        cmocka_unit_test(thrust_follows_the_bodys_axis_and_turns_it_when_off_centre),
        cmocka_unit_test(a_two_hertz_spring_keeps_its_period_and_its_energy),
        cmocka_unit_test(a_damped_spring_hangs_a_body_from_its_offset_and_lets_it_sleep),
        cmocka_unit_test(a_spring_too_stiff_for_the_substep_stays_bounded),
        cmocka_unit_test(a_bungee_is_slack_until_its_length_and_then_takes_the_energy_of_the_fall),
        cmocka_unit_test(an_attractor_holds_a_circular_orbit_with_each_falloff),
        cmocka_unit_test(an_attractor_fades_within_its_length_and_repels_when_negative),
        cmocka_unit_test(every_type_acts_only_on_its_body_in_its_region_and_through_its_filter),
        cmocka_unit_test(a_body_that_crosses_a_region_gains_the_work_done_in_it),
        cmocka_unit_test(a_filter_follows_a_shapes_category_and_new_bodies_feel_old_fields),
        cmocka_unit_test(a_resting_body_sleeps_in_every_steady_field_and_only_a_real_change_wakes_it),
        cmocka_unit_test(a_body_of_any_mass_sleeps_where_a_field_cancels_gravity),
        cmocka_unit_test(a_faint_field_keeps_a_free_body_awake),
        cmocka_unit_test(the_shares_add_up_to_the_change_of_momentum),
        cmocka_unit_test(a_new_body_or_generator_has_no_share_from_the_one_whose_place_it_took),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
