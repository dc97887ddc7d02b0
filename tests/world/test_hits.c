// Hit events and contact lists measure what mechanics says they should.
#include "support/tally.h"

TEST(a_hit_on_a_wall_has_its_point_normal_speed_and_impulse_at_any_speed) {
    const float speeds[] = {3, 20, 300};
    for (int trial = 0; trial < 8 * LENGTH(speeds); trial++) {
        bool wall_first = trial & 1, bullet = trial & 2;
        float restitution = trial & 4 ? 0.5f : 0, speed = speeds[trial / 8];
        skua_world *world = new_space();
        if (wall_first) new_ground(world, NULL);
        skua_body ball = new_ball(world, 0.5f, BODY(.position = {3, 2.03f}, .velocity = {0, -speed}, .bullet = bullet),
                                  SHAPE(.report_hits = true, .material = &(skua_material){.restitution = restitution,
                                                                                          .from_defaults = true}));
        if (!wall_first) new_ground(world, NULL);
        tally seen = {0};
        tally_steps(world, &seen, 60);
        assert_int_equal(seen.hits, 1);
        assert_tally(seen.contacts, 0, 0);
        assert_at(seen.first_hit.point, 3, 0, 0.03);
        assert_at(seen.first_hit.normal, 0, wall_first ? 1 : -1, 1e-4);
        assert_within_percent(seen.first_hit.speed, speed, 1);
        assert_within_percent(seen.first_hit.impulse, (1 + restitution) * speed * skua_body_get_mass(world, ball).mass,
                              5);
        finish(world);
    }
}

TEST(a_hit_between_two_balls_passes_the_impulse_of_their_reduced_mass) {
    skua_world *world = new_space();
    skua_shape_def elastic = {.report_hits = true,
                              .material = &(skua_material){.restitution = 1, .from_defaults = true}};
    new_ball(world, 0.5f, BODY(.position = {-1, 0}, .velocity = {1, 0}, .mass = {3}), &elastic);
    new_ball(world, 0.5f, BODY(.position = {2, 0}, .velocity = {-2, 0}, .mass = {1}), &elastic);
    tally seen = {0};
    tally_steps(world, &seen, 90);
    assert_int_equal(seen.hits, 1);
    assert_at(seen.first_hit.normal, 1, 0, 1e-5);
    assert_at(seen.first_hit.point, -0.5 + 2.0 / 3, 0, 0.03);
    assert_within_percent(seen.first_hit.speed, 3, 1);
    assert_within_percent(seen.first_hit.impulse, 2 * 0.75 * 3, 2);
    finish(world);
}

TEST(a_plank_that_lands_flat_on_many_edges_gives_one_hit_with_the_whole_impulse) {
    skua_world *world = new_space();
    skua_vec2 points[] = {{-3, 0}, {-1, 0}, {0, 0}, {1, 0}, {3, 0}};
    skua_shape_add_chain(world, skua_body_create(world, FIXED()), &(skua_chain){points, LENGTH(points)}, NULL);
    skua_body plank =
        new_box(world, 4, 1, BODY(.position = {0, 0.51f}, .velocity = {0, -3}), SHAPE(.report_hits = true));
    tally seen = {0};
    tally_steps(world, &seen, 30);
    assert_int_equal(seen.hits, 1);
    assert_within_percent(seen.first_hit.impulse, 4 * (3 + velocity_of(world, plank).y), 0.1);
    finish(world);
}

TEST(only_impacts_above_the_threshold_are_hits) {
    for (int fast = 0; fast < 2; fast++) {
        skua_world *world = new_world(&(skua_world_def){.hit_threshold = 4});
        new_ground(world, SHAPE(.report_hits = true));
        new_ball(world, 0.5f, BODY(.position = {0, 1}, .velocity = {9, fast ? -4.1f : -3.9f}), NULL);
        tally seen = {0};
        tally_steps(world, &seen, 30);
        assert_int_equal(seen.hits, fast);
        finish(world);
    }
}

TEST(a_bodys_contacts_carry_the_weights_on_it_awake_or_asleep) {
    skua_world *world = new_earth();
    skua_body ground = new_ground(world, NULL), crate = new_crate(world, 3, 0.5f);
    skua_body ball = new_ball(world, 0.5f, BODY(.position = {3, 1.5f}, .mass = {2}), NULL);
    for (int asleep = 0; asleep < 2; asleep++) {
        run_steps(world, asleep ? 90 : 25);
        assert_int_equal(is_awake(world, crate), !asleep);
        skua_contact found[3] = {0};
        assert_int_equal(skua_body_get_contacts(world, crate, found, 1), 2);
        assert_int_equal(found[1].point_count, 0);
        assert_int_equal(skua_body_get_contacts(world, crate, found, 3), 2);
        skua_contact below = found[found[0].other_body.id != ground.id],
                     above = found[found[0].other_body.id == ground.id];
        assert_true(below.shape.id == shape_of(world, crate).id && below.other_shape.id == shape_of(world, ground).id);
        assert_true(above.other_body.id == ball.id && above.point_count == 1 && below.point_count == 2);
        assert_at(below.normal, 0, 1, 1e-3);
        assert_at(above.normal, 0, -1, 1e-3);
        assert_at(above.points[0], 3, 1, 0.01);
        assert_near(fabsf(below.points[0].x - below.points[1].x), 1, 0.01);
        assert_near(below.separation, 0, 0.005);
        assert_within_percent(below.force, 3 * GRAVITY, 1);
        assert_within_percent(above.force, 2 * GRAVITY, 1);
        assert_int_equal(skua_body_get_contacts(world, ground, NULL, 0), 1);
    }
    skua_body_destroy(world, ball);
    assert_int_equal(skua_body_get_contacts(world, crate, NULL, 0), 1);
    finish(world);
}

TEST(a_rolling_balls_contact_is_under_it_and_is_gone_when_it_jumps) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body ball =
        new_ball(world, 0.5f, BODY(.position = {0, 0.5f}, .velocity = {10, 0}, .angular_velocity = -20), NULL);
    run_steps(world, 20);
    skua_contact found = {0};
    assert_int_equal(skua_body_get_contacts(world, ball, &found, 1), 1);
    assert_at(found.points[0], position_of(world, ball).x, 0, 0.02);
    skua_body_set_velocity(world, ball, (skua_vec2){10, 4});
    run_steps(world, 1);
    assert_int_equal(skua_body_get_contacts(world, ball, NULL, 0), 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_on_a_wall_has_its_point_normal_speed_and_impulse_at_any_speed),
        cmocka_unit_test(a_hit_between_two_balls_passes_the_impulse_of_their_reduced_mass),
        cmocka_unit_test(a_plank_that_lands_flat_on_many_edges_gives_one_hit_with_the_whole_impulse),
        cmocka_unit_test(only_impacts_above_the_threshold_are_hits),
        cmocka_unit_test(a_bodys_contacts_carry_the_weights_on_it_awake_or_asleep),
        cmocka_unit_test(a_rolling_balls_contact_is_under_it_and_is_gone_when_it_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
