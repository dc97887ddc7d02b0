// Jellies and balloons against mechanics: area, stiffness, pressure, momentum, energy, recovery and sleep.
#include "soft/jellies.h"

#define PI 3.14159265358979

static skua_world *new_floored_earth(void) {
    skua_world *world = new_earth();
    new_box(world, 400, 20, FIXED(.position = {0, -10}), NULL);
    return world;
}

// A slab that can only rise and fall, with its face at `y`. `size` is negative where y is down.
static skua_body new_slab(skua_world *world, float x, float y, float size, float mass) {
    skua_vec2 middle = {x, y + 0.1f * size};
    skua_body slab =
        new_box(world, 3 * fabsf(size), 0.2f * fabsf(size), BODY(.position = middle, .mass = {mass}), NULL);
    JOIN(world, SKUA_JOINT_PRISMATIC, .b = slab, .anchor = middle, .axis = {0, 1});
    return slab;
}

// The slab is let go as it touches, so its first swing presses twice as hard.
static void check_ten_weights(skua_world *world, figure figure, float size, float x) {
    bool is_down = skua_world_get(world).gravity.y > 0;
    skua_body jelly = new_figure(world, figure, size, (skua_vec2){x, 0});
    assert_falls_asleep(world, 5);
    skua_bounds box = bounds_of(world, jelly);
    new_slab(world, x, is_down ? box.low.y : box.high.y, is_down ? -size : size, 10 * soft_state(world, jelly).mass);
    for (int step = 0; step < 120; step++) run_steps(world, 1), assert_near(area_share(world, jelly), 1, 0.05);
    assert_falls_asleep(world, 15);
    assert_near(area_share(world, jelly), 1, 0.03);
    assert_false(crosses_itself(world, jelly));
    finish(world);
}

TEST(each_keeps_its_area_under_ten_times_its_weight_and_sleeps_there) {
    const float sizes[] = {0.3f, 1, 3};
    for (figure figure = 0; figure < FIGURES; figure++)
        for (int i = 0; i < LENGTH(sizes); i++) check_ten_weights(new_floored_earth(), figure, sizes[i], 0);
}

TEST(so_it_does_in_pixels_with_y_down_far_away_and_with_any_substeps) {
    for (figure figure = SQUARE; figure <= STAR; figure++) {
        skua_world *world = new_world(&(skua_world_def){{0, 980}, .units_per_meter = 100});
        new_box(world, 4000, 200, FIXED(.position = {0, 100}), NULL);
        check_ten_weights(world, figure, 100, 0);
        world = new_earth();
        new_box(world, 40, 2, FIXED(.position = {20000, -1}), NULL);
        check_ten_weights(world, figure, 1, 20000);
        for (int substeps = 1; substeps <= 13; substeps += 6) {
            world = new_floored_earth();
            CHANGE_WORLD(world, substeps, substeps);
            check_ten_weights(world, figure, 1, 0);
        }
    }
}

// A round skin that is stretched one way and squeezed the other keeps its area and its length, so each link swings
// about its goal at the body's frequency.
TEST(a_jelly_wobbles_at_its_frequency) {
    for (int k = 0; k < 2; k++) {
        skua_world *world = new_space();
        skua_body jelly = SOFT(world, .radius = 1, .hertz = 1.0f + k, .damping = 0.01f), links[24];
        for (int i = skua_soft_body_get_links(world, jelly, links, 24); i-- > 0;) {
            skua_vec2 at = position_of(world, links[i]);
            skua_body_set_velocity(world, links[i], (skua_vec2){0.3f * at.x, -0.3f * at.y});
        }
        int steps = 0;
        for (int swings = 0, was_wide = 1; swings < 6 && steps < 600; steps++) {
            run_steps(world, 1);
            skua_bounds box = bounds_of(world, jelly);
            int is_wide = box.high.x - box.low.x > box.high.y - box.low.y;
            swings += is_wide != was_wide, was_wide = is_wide;
        }
        assert_within_percent(3 / (steps * TICK), 1 + k, 10);
        finish(world);
    }
}

// A membrane's contact patch bears its pressure, so the patch's width is the load over that.
TEST(a_balloon_rests_on_the_width_that_its_pressure_bears_it_with) {
    for (int weights = 3; weights <= 6; weights += 3) {
        skua_world *world = new_floored_earth();
        float weight = (float)PI * GRAVITY, pressure = (float)weights * weight / 2;
        skua_body balloon = SOFT(world, SKUA_SOFT_BALLOON, .radius = 1, {0, 1}, .spacing = 0.1f, .pressure = pressure);
        assert_falls_asleep(world, 10);
        skua_body links[SKUA_MAX_SKIN_LINKS];
        int count = skua_soft_body_get_links(world, balloon, links, LENGTH(links));
        double borne = 0, most = 0;
        for (int i = 0; i < count; i++) {
            skua_contact contact;
            if (skua_body_get_contacts(world, links[i], &contact, 1))
                borne += contact.force, most = fmax(most, contact.force);
        }
        assert_within_percent(borne, weight, 2);
        assert_within_percent(borne / most * 2 * PI / count, weight / pressure, 20);
        finish(world);
    }
}

TEST(a_balloon_without_pressure_collapses_and_fills_again) {
    skua_world *world = new_floored_earth();
    skua_body balloon = new_figure(world, BALLOON, 1, (skua_vec2){0});
    float pressure = soft_state(world, balloon).pressure;
    assert_falls_asleep(world, 5);
    assert_ok(skua_soft_body_set_pressure(world, balloon, 0));
    assert_falls_asleep(world, 20);
    assert_below(area_share(world, balloon), 0.75);
    assert_ok(skua_soft_body_set_pressure(world, balloon, pressure));
    assert_falls_asleep(world, 20);
    assert_near(area_share(world, balloon), 1, 0.01);
    finish(world);
}

TEST(it_falls_as_a_point_does_and_an_impulse_on_its_hub_moves_its_whole_mass) {
    skua_world *world = new_earth();
    skua_body jelly = new_figure(world, BRACKET, 2, (skua_vec2){0});
    assert_within_percent(soft_state(world, jelly).mass, 2 * 2 - 1.4 * 0.8, 0.01);
    skua_body_apply_impulse(world, jelly, (skua_vec2){3 * soft_state(world, jelly).mass, 0});
    run_for(world, 1);
    assert_at(velocity_of(world, jelly), 3, -GRAVITY, 0.01);
    assert_below(distortion_of(world, jelly), 1e-3);
    finish(world);
}

TEST(its_centre_of_mass_is_that_of_its_area) {
    skua_world *world = new_space();
    skua_body jelly = SOFT(world, .points = (skua_vec2[]){{0, 0}, {3, 0}, {0, 1.5f}}, 3);
    assert_at(skua_body_get_mass(world, jelly).center, 1, 0.5, 0.01);
    finish(world);
}

TEST(a_glancing_collision_keeps_momentum_and_angular_momentum_and_gains_no_energy) {
    for (figure figure = 0; figure < FIGURES; figure++) {
        skua_world *world = new_space();
        skua_body striker = new_figure(world, figure, 1, (skua_vec2){-2, 0.3f});
        new_figure(world, SQUARE, 1, (skua_vec2){0});
        skua_body_set_velocity(world, striker, (skua_vec2){5, 0});
        skua_body_set_angular_velocity(world, striker, -2);
        totals before = totals_of(world);
        for (int step = 0; step < 180; step++)
            run_steps(world, 1), assert_below(totals_of(world).energy, 1.001 * before.energy);
        totals after = totals_of(world);
        assert_below(after.energy, 0.95 * before.energy);
        assert_within_percent(after.momentum_x, before.momentum_x, 0.1), assert_near(after.momentum_y, 0, 1e-3);
        assert_within_percent(after.angular_momentum, before.angular_momentum, 2);
        finish(world);
    }
}

TEST(no_stiffness_damping_spin_or_step_makes_it_gain_energy) {
    const float hertz[] = {0.5f, 8, 60, SKUA_MAX_SPRING}, steps[] = {TICK / 4, TICK, 3 * TICK};
    for (int i = 0; i < LENGTH(hertz) * LENGTH(steps) * 2; i++) {
        skua_world *world = new_floored_earth();
        skua_body jelly = new_figure(world, i % 2 ? STAR : SQUARE, 1, (skua_vec2){0, 3});
        assert_ok(skua_soft_body_set_stiffness(world, jelly, hertz[i / 2 % LENGTH(hertz)], i % 3 ? 0 : 1000));
        skua_body_set_angular_velocity(world, jelly, i % 5 ? 1 : 30);
        double start = totals_of(world).energy;
        for (int step = 0; step < 400; step++) {
            assert_ok(skua_world_step(world, steps[i / 2 / LENGTH(hertz)]));
            assert_below(totals_of(world).energy, 1.001 * start);
        }
        finish(world);
    }
}

static void assert_recovers(skua_world *world, skua_body jelly, float size) {
    run_for(world, 6);
    assert_near(area_share(world, jelly), 1, 0.01);
    assert_below(distortion_of(world, jelly), 0.08 * size); // a balloon's own weight flattens it by 0.05
    assert_false(crosses_itself(world, jelly));
    finish(world);
}

TEST(each_recovers_from_a_press_that_closes_to_a_fiftieth_of_its_size) {
    for (int i = 0; i < 2 * FIGURES; i++) {
        skua_world *world = new_floored_earth();
        float size = i < FIGURES ? 0.5f : 1.5f;
        skua_body jelly = new_figure(world, i % FIGURES, size, (skua_vec2){0});
        skua_body press =
            new_box(world, 20, 4, BODY(SKUA_KINEMATIC, {0, 2 + 1.1f * size}, .velocity = {0, -1.08f * size}), NULL);
        run_for(world, 1);
        skua_body_set_velocity(world, press, (skua_vec2){0});
        run_for(world, 1);
        assert_below(bounds_of(world, jelly).high.y, 0.2 * size);
        skua_body_destroy(world, press);
        assert_recovers(world, jelly, size);
    }
}

TEST(each_recovers_from_being_put_on_a_line_inside_out_or_in_any_order) {
    dice dice = {7};
    for (int i = 0; i < 3 * FIGURES; i++) {
        skua_world *world = new_floored_earth();
        skua_body jelly = new_figure(world, i / 3, 1, (skua_vec2){0, 0.2f}), links[SKUA_MAX_SKIN_LINKS];
        for (int k = skua_soft_body_get_links(world, jelly, links, LENGTH(links)); k-- > 0;) {
            skua_vec2 at = position_of(world, links[k]);
            float x = random_between(&dice, -1, 1), y = random_between(&dice, 0.2f, 2),
                  angle = random_between(&dice, -3, 3);
            const skua_vec2 places[] = {{at.x, 0.2f}, {-at.x, at.y}, {x, y}};
            assert_ok(skua_body_teleport(world, links[k], places[i % 3], i % 3 == 2 ? angle : 0));
        }
        assert_recovers(world, jelly, 1);
    }
}

TEST(each_stays_above_a_line_that_it_hits_at_100_m_s_and_recovers) {
    for (figure figure = 0; figure < FIGURES; figure++) {
        skua_world *world = new_earth();
        skua_shape_add_segment(world, skua_body_create(world, FIXED()), &(skua_segment){{-900, 0}, {900, 0}}, NULL);
        skua_body jelly = new_figure(world, figure, 1, (skua_vec2){0, 3});
        skua_body_set_velocity(world, jelly, (skua_vec2){0, -100});
        for (int step = 0; step < 400; step++) run_steps(world, 1), assert_above(bounds_of(world, jelly).high.y, 0);
        assert_above(bounds_of(world, jelly).low.y, -0.1);
        assert_recovers(world, jelly, 1);
    }
}

TEST(it_floats_as_deep_as_its_density_says) {
    skua_world *world = new_earth();
    skua_body jelly = new_figure(world, DISC, 2, (skua_vec2){0});
    ADD_FORCE(world, BUOYANCY, .everywhere = true, .density = 2, .linear = 4);
    run_for(world, 15);
    assert_near(position_of(world, jelly).y, 0, 0.05);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_keeps_its_area_under_ten_times_its_weight_and_sleeps_there),
        cmocka_unit_test(so_it_does_in_pixels_with_y_down_far_away_and_with_any_substeps),
        cmocka_unit_test(a_jelly_wobbles_at_its_frequency),
        cmocka_unit_test(a_balloon_rests_on_the_width_that_its_pressure_bears_it_with),
        cmocka_unit_test(a_balloon_without_pressure_collapses_and_fills_again),
        cmocka_unit_test(it_falls_as_a_point_does_and_an_impulse_on_its_hub_moves_its_whole_mass),
        cmocka_unit_test(its_centre_of_mass_is_that_of_its_area),
        cmocka_unit_test(a_glancing_collision_keeps_momentum_and_angular_momentum_and_gains_no_energy),
        cmocka_unit_test(no_stiffness_damping_spin_or_step_makes_it_gain_energy),
        cmocka_unit_test(each_recovers_from_a_press_that_closes_to_a_fiftieth_of_its_size),
        cmocka_unit_test(each_recovers_from_being_put_on_a_line_inside_out_or_in_any_order),
        cmocka_unit_test(each_stays_above_a_line_that_it_hits_at_100_m_s_and_recovers),
        cmocka_unit_test(it_floats_as_deep_as_its_density_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
