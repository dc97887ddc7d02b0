// Ropes: their length and shape under load, what they collide with, and cutting them.
#include "soft/jellies.h"

enum { MOST_POINTS = 128 };

static int points_of(skua_world *world, skua_body rope, int piece, skua_vec2 *points) {
    return skua_rope_get_points(world, rope, piece, 1, points, MOST_POINTS);
}

static double length_of(skua_world *world, skua_body rope, int piece) {
    skua_vec2 points[MOST_POINTS];
    double sum = 0;
    for (int i = points_of(world, rope, piece, points); --i > 0;) sum += distance_between(points[i], points[i - 1]);
    return sum;
}

static skua_body hang(skua_world *world, skua_vec2 place, float mass, skua_body *load) {
    *load = new_ball(world, 0.3f, BODY(.position = place, .mass = {mass}), NULL);
    return ROPE(world, {0, 10}, place, .b = *load);
}

TEST(it_swings_a_load_of_any_weight_without_stretching_or_gaining_energy) {
    for (int power = 0; power <= 3; power++) {
        skua_world *world = new_earth();
        skua_body load, rope = hang(world, (skua_vec2){5, 10}, powf(10, (float)power), &load);
        double start = totals_of(world).energy;
        for (int step = 0; step < 600; step++) {
            run_steps(world, 1);
            assert_within_percent(length_of(world, rope, 0), 5, 0.05);
            assert_below(totals_of(world).energy, 1.002 * start);
        }
        finish(world);
    }
}

TEST(a_heavy_load_swings_with_a_pendulums_period) {
    skua_world *world = new_earth();
    skua_body load;
    hang(world, (skua_vec2){0, 6}, 100, &load);
    skua_body_set_velocity(world, load, (skua_vec2){0.5f, 0});
    int steps = 0;
    do run_steps(world, 1), steps++;
    while (position_of(world, load).x > 0 && steps < 600);
    assert_within_percent(steps * TICK, 3.14159 * sqrtf(4 / GRAVITY), 1.5);
    finish(world);
}

// y = a·cosh(x / a), with a = 2.5 over a span of 6.
TEST(a_slack_rope_comes_to_rest_as_a_catenary) {
    skua_world *world = new_earth();
    skua_body rope = ROPE(world, {-3, 0}, {3, 0}, .length = (float)(5 * sinh(1.2)));
    skua_vec2 points[MOST_POINTS];
    assert_at(points[points_of(world, rope, 0, points) - 1], 3, 0, 1e-3);
    assert_falls_asleep(world, 15);
    for (int i = points_of(world, rope, 0, points); i-- > 0;)
        assert_near(points[i].y, 2.5 * (cosh(points[i].x / 2.5) - cosh(1.2)), 0.02);
    finish(world);
}

TEST(it_bears_a_crate_a_jelly_and_another_rope_that_fall_on_it) {
    for (int i = 0; i < 3; i++) {
        skua_world *world = new_earth();
        ROPE(world, {-2, 0}, {2, 0}, .length = 4.6f);
        skua_body fallen = i == 0   ? new_box(world, 1, 1, BODY(.position = {0, 2}, .mass = {50}), NULL)
                           : i == 1 ? new_figure(world, SQUARE, 1, (skua_vec2){0, 1})
                                    : ROPE(world, {-1, 1}, {1, 1}, .loose_a = true, .loose_b = true);
        if (i == 2) skua_soft_body_get_links(world, fallen, &fallen, 1);
        run_for(world, 8);
        assert_between(position_of(world, fallen).y, -1.2, 0);
        finish(world);
    }
}

TEST(it_lies_on_the_body_that_it_is_tied_inside) {
    skua_world *world = new_earth();
    skua_body ground = new_ground(world, NULL);
    skua_shape_add_box(world, ground, &(skua_box){{1, 2}, {0, 1}}, NULL);
    skua_body rope = ROPE(world, {0, 1.5f}, {5, 1.5f}, ground, .loose_b = true);
    assert_falls_asleep(world, 10);
    skua_vec2 points[MOST_POINTS];
    assert_near(points[points_of(world, rope, 0, points) - 1].y, 0.025, 0.005);
    finish(world);
}

TEST(it_hangs_a_jelly_from_its_middle_without_denting_it) {
    skua_world *world = new_earth();
    skua_body jelly = new_figure(world, SQUARE, 1, (skua_vec2){0});
    ROPE(world, {0, 3}, {0, 0.6f}, .b = jelly);
    assert_falls_asleep(world, 5);
    assert_at(position_of(world, jelly), 0, 0, 0.005), assert_below(distortion_of(world, jelly), 0.005);
    finish(world);
}

TEST(a_swipe_cuts_each_rope_that_it_crosses_and_the_load_falls_freely) {
    skua_world *world = new_earth();
    skua_body load, rope = hang(world, (skua_vec2){0, 6}, 100, &load),
                    other = ROPE(world, {1, 10}, {1, 6}, .loose_b = true);
    assert_falls_asleep(world, 2);
    assert_int_equal(skua_world_cut_ropes(world, (skua_vec2){-2, 8}, (skua_vec2){-0.1f, 8}), 0);
    assert_int_equal(skua_world_get_stats(world).awake_bodies, 0);
    assert_int_equal(skua_world_cut_ropes(world, (skua_vec2){-2, 9}, (skua_vec2){2, 9}), 2);
    run_for(world, 1);
    assert_within_percent(velocity_of(world, load).y, -GRAVITY, 1);
    assert_int_equal(soft_state(world, rope).piece_count, 2), assert_int_equal(soft_state(world, other).piece_count, 2);
    assert_near(length_of(world, rope, 0), 1, 0.01), assert_near(length_of(world, rope, 1), 3, 0.01);
    assert_saves(world);
    finish(world);
}

TEST(cutting_its_ends_unties_it_and_cutting_twice_changes_nothing) {
    skua_world *world = new_earth();
    skua_body rope = ROPE(world, {0, 0}, {2, 0}, .linear_damping = 1e-9f);
    assert_ok(skua_rope_cut(world, rope, 0)), assert_ok(skua_rope_cut(world, rope, 10));
    uint64_t hash = skua_world_hash(world);
    assert_ok(skua_rope_cut(world, rope, 10));
    assert_refused(world, !skua_rope_cut(world, rope, 11), "link is 11");
    assert_refused(world, skua_rope_get_points(world, rope, 1, 1, NULL, 0), "the rope has 1");
    assert_int_equal(skua_world_hash(world), hash);
    run_for(world, 1);
    skua_vec2 points[MOST_POINTS];
    assert_int_equal(points_of(world, rope, 0, points), 11);
    assert_at(points[0], 0, -GRAVITY / 2, 0.03), assert_at(points[10], 2, -GRAVITY / 2, 0.03);
    finish(world);
}

TEST(it_snaps_under_more_than_its_break_force) {
    for (int mass = 5; mass <= 15; mass += 10) {
        skua_world *world = new_earth();
        skua_body load = new_ball(world, 0.3f, BODY(.mass = {(float)mass}), NULL);
        ROPE(world, {0, 3}, {0, 0}, .b = load, .break_force = 10 * GRAVITY);
        run_for(world, 1);
        assert_int_equal(position_of(world, load).y<-1, mass> 10);
        finish(world);
    }
}

TEST(destroying_a_link_or_a_hinge_cuts_it_and_destroying_its_hub_takes_the_rest) {
    skua_world *world = new_earth();
    skua_body rope = ROPE(world, {0, 0}, {2, 0}), links[10];
    skua_joint hinges[2];
    skua_soft_body_get_links(world, rope, links, LENGTH(links));
    skua_body_get_joints(world, links[7], hinges, LENGTH(hinges));
    assert_ok(skua_body_destroy(world, links[2])), assert_ok(skua_joint_destroy(world, hinges[0]));
    CHANGE_BODY(world, links[9], type, SKUA_STATIC);
    JOIN(world, SKUA_JOINT_REVOLUTE, .b = links[5], .anchor = {1.1f, 0}); // takes the id of a hinge that is gone
    assert_int_equal(soft_state(world, rope).piece_count, 3);
    assert_near(length_of(world, rope, 0), 0.4, 1e-5), assert_near(length_of(world, rope, 1), 0.8, 1e-5);
    assert_int_equal(skua_soft_body_get_links(world, rope, links, LENGTH(links)), 10), assert_int_equal(links[2].id, 0);
    assert_saves(world);
    assert_ok(skua_body_destroy(world, rope));
    skua_world_stats stats = skua_world_get_stats(world);
    assert_int_equal(stats.bodies + stats.joints + skua_world_get_soft_bodies(world, NULL, 0), 0);
    finish(world);
}

TEST(what_it_cannot_be_is_refused_by_name_and_changes_nothing) {
    skua_world *world = new_earth();
    skua_body crate = new_crate(world, 0, 0), rope = ROPE(world, {0, 3}, {0, 2});
    uint64_t hash = skua_world_hash(world);
    assert_refused(world, ROPE(world, {0, 0}, {3, 0}, .length = 2).id, "the anchors are 3 apart");
    assert_refused(world, ROPE(world, {1, 1}, {1, 1}).id, "length");
    assert_refused(world, ROPE(world, {NAN, 0}, {3, 0}).id, "anchor_a");
    assert_refused(world, ROPE(world, {0, 0}, {3, 0}, .radius = -1).id, "radius");
    assert_refused(world, ROPE(world, {0, 0}, {3, 0}, .spacing = 0.002f).id, "more than 1024 links");
    assert_refused(world, ROPE(world, {0, 0}, {3, 0}, crate, .loose_a = true).id, "loose end");
    assert_refused(world, ROPE(world, {0, 0}, {3, 0}, {crate.id + 1000}).id, "stale");
    assert_refused(world, ROPE(world, {0, 0}, {3, 0}, skua_body_find(world, "lost")).id, "no body named \"lost\"");
    assert_refused(world, ROPE(world, {0, 0}, {3, 0}, rope).id, "join one of its links");
    assert_refused(world, JOIN(world, SKUA_JOINT_WELD, rope, crate).id, "join one of its links");
    assert_refused(world, skua_soft_body_get_outline(world, rope, 1, NULL, 0), "that is a rope");
    assert_refused(world, skua_world_cut_ropes(world, (skua_vec2){0}, (skua_vec2){INFINITY}) >= 0, "to");
    assert_int_equal(skua_world_hash(world), hash);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_swings_a_load_of_any_weight_without_stretching_or_gaining_energy),
        cmocka_unit_test(a_heavy_load_swings_with_a_pendulums_period),
        cmocka_unit_test(a_slack_rope_comes_to_rest_as_a_catenary),
        cmocka_unit_test(it_bears_a_crate_a_jelly_and_another_rope_that_fall_on_it),
        cmocka_unit_test(it_lies_on_the_body_that_it_is_tied_inside),
        cmocka_unit_test(it_hangs_a_jelly_from_its_middle_without_denting_it),
        cmocka_unit_test(a_swipe_cuts_each_rope_that_it_crosses_and_the_load_falls_freely),
        cmocka_unit_test(cutting_its_ends_unties_it_and_cutting_twice_changes_nothing),
        cmocka_unit_test(it_snaps_under_more_than_its_break_force),
        cmocka_unit_test(destroying_a_link_or_a_hinge_cuts_it_and_destroying_its_hub_takes_the_rest),
        cmocka_unit_test(what_it_cannot_be_is_refused_by_name_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
