// The inside of a jelly or a balloon is solid: what gets there comes out, and queries find it.
#include "soft/jellies.h"

static void assert_whole(skua_world *world, skua_body jelly) {
    assert_near(area_share(world, jelly), 1, 0.02);
    assert_false(crosses_itself(world, jelly));
}

TEST(a_small_heavy_shot_does_not_stay_in_it) {
    for (int i = 0; i < 4 * 9; i++) {
        const float mass = (float[]){0.1f, 1, 10}[i / 4 % 3], speed = (float[]){5, 20, 200}[i / 12];
        skua_world *world = new_bin(50);
        skua_body jelly = new_figure(world, i % 4, 1, (skua_vec2){0});
        skua_body shot =
            new_ball(world, 0.03f, BODY(.position = {0.01f, 2}, .velocity = {0, -speed}, .mass = {mass}), NULL);
        run_for(world, 4);
        assert_false(surrounds(world, jelly, position_of(world, shot)));
        assert_above(position_of(world, shot).y, 0);
        assert_whole(world, jelly);
        finish(world);
    }
}

TEST(a_body_or_a_character_that_is_made_in_it_comes_out_gently) {
    for (int i = 0; i < 4 * 4; i++) {
        skua_world *world = new_bin(50);
        skua_body jelly = new_figure(world, i % 4, 2, (skua_vec2){0});
        const skua_body_def *place = BODY(.position = {0.1f, 1});
        skua_body guest = i / 4 == 0   ? new_ball(world, 0.1f, place, NULL)
                          : i / 4 == 1 ? new_box(world, 0.5f, 0.5f, place, NULL)
                          : i / 4 == 2 ? new_box(world, 4, 0.05f, place, NULL)
                                       : skua_character_create(world, &(skua_character_def){.position = {0.1f, 0.05f}});
        // No faster than it would fall from the top of the character.
        for (int step = 0; step < 360; step++)
            run_steps(world, 1), assert_below(speed_of(world, jelly), sqrt(2 * GRAVITY * 1.8));
        assert_false(
            surrounds(world, jelly, skua_body_to_world(world, guest, skua_body_get_mass(world, guest).center)));
        assert_whole(world, jelly);
        finish(world);
    }
}

TEST(it_does_not_stay_impaled_on_a_spike_or_a_post) {
    for (int i = 0; i < 3 * 6; i++) {
        skua_world *world = new_bin(50);
        const float foot = i / 3 % 2 ? 0.2f : 0.025f, top = i / 3 % 2 ? 0.001f : 0.025f;
        const skua_vec2 spike[] = {{-foot, 0}, {foot, 0}, {top, 1.5f}, {-top, 1.5f}};
        skua_shape_add_polygon(world, skua_body_create(world, FIXED()), &(skua_polygon){spike, 4}, NULL);
        skua_body jelly = new_figure(world, i % 3, 1, (skua_vec2){0.03f, 1.6f});
        skua_body_set_velocity(world, jelly, (skua_vec2){0, (float[]){-8, -15, -30}[i / 6]});
        run_for(world, 6);
        for (int k = 0; k < 14; k++) assert_false(surrounds(world, jelly, (skua_vec2){0, 0.1f * k + 0.05f}));
        assert_whole(world, jelly);
        finish(world);
    }
}

// A thin box, a row of tiles and a taut rope, each along y = 0.
static void add_barrier(skua_world *world, int kind, float metre) {
    uint16_t cells[80];
    for (int i = 0; i < LENGTH(cells); i++) cells[i] = 1;
    const skua_tile_map map = {80, 1, {0.1f * metre, 0.1f * metre}, {-4 * metre, 0.05f * metre}, .cells = cells, 80};
    if (kind == 0) new_box(world, 8 * metre, 0.02f * metre, FIXED(), NULL);
    if (kind == 1) skua_shape_add_tile_map(world, skua_body_create(world, FIXED()), &map, NULL);
    if (kind == 2) ROPE(world, {-2 * metre, 0}, {2 * metre, 0});
}

TEST(one_that_lies_across_a_barrier_leaves_it_by_the_nearer_side_at_any_rate_and_in_any_units) {
    for (int i = 0; i < 3 * 3 * 2 * 3; i++) {
        const float side = i / 9 % 2 ? 1 : -1, hz = (float[]){60, 30, 144}[i / 18], metre = i / 18 == 1 ? 64 : 1;
        skua_world *world = new_world(&(skua_world_def){.hz = hz, .units_per_meter = metre});
        add_barrier(world, i / 3 % 3, metre);
        skua_body jelly = new_figure(world, i % 3, metre, (skua_vec2){0, (0.2f * side - 0.5f) * metre});
        for (int step = 0; step < 4 * hz; step++) assert_ok(skua_world_step(world, 1 / hz));
        const skua_bounds box = bounds_of(world, jelly);
        assert_above(side > 0 ? box.low.y : -box.high.y, -0.05 * metre);
        assert_whole(world, jelly);
        finish(world);
    }
}

TEST(it_passes_a_one_way_platform_whole_or_not_at_all) {
    for (int i = 0; i < 2 * FIGURES; i++) {
        skua_world *world = new_bin(50);
        new_box(world, 20, 0.1f, FIXED(.position = {0, 1.95f}), SHAPE(.one_way = {0, 1}));
        skua_body jelly = new_figure(world, i / 2, 1, (skua_vec2){0});
        const float rise = i % 2 ? 2.5f : 1.93f;
        skua_body_set_velocity(world, jelly, (skua_vec2){0, sqrtf(2 * GRAVITY * rise)});
        run_for(world, 3);
        assert_near(bounds_of(world, jelly).low.y, i % 2 ? 2 : 0, 0.06);
        assert_ok(skua_body_drop_through(world, jelly));
        run_for(world, 3);
        assert_near(bounds_of(world, jelly).low.y, 0, 0.06);
        finish(world);
    }
}

TEST(it_lands_on_a_one_way_platform_at_any_speed_and_angle) {
    for (int i = 0; i < 4 * FIGURES; i++) {
        skua_world *world = new_earth();
        new_box(world, 400, 0.1f, FIXED(.position = {0, -0.05f}), SHAPE(.one_way = {0, 1}));
        skua_body jelly = new_figure(world, i % FIGURES, 1, (skua_vec2){0, 2});
        skua_body_set_angular_velocity(world, jelly, 4);
        skua_body_set_velocity(world, jelly, (skua_vec2){0, (float[]){0, -10, -25, -60}[i / FIGURES]});
        run_for(world, 4);
        assert_near(bounds_of(world, jelly).low.y, 0, 0.11);
        finish(world);
    }
}

TEST(overlaps_and_the_nearest_point_find_its_inside_and_a_filter_ignores_all_of_it) {
    for (figure figure = 0; figure < FIGURES; figure++) {
        skua_world *world = new_space();
        skua_body jelly = new_figure(world, figure, 1, (skua_vec2){0});
        skua_vec2 outline[SKUA_MAX_SKIN_LINKS];
        const int count = skua_soft_body_get_outline(world, jelly, 1, outline, LENGTH(outline));
        for (int i = 0; i < 40 * 40; i++) {
            const skua_vec2 point = {0.03f * (i % 40) - 0.6f, 0.03f * (int)(i / 40) - 0.1f};
            if (distance_to_border(point, outline, count) < 0.05) continue; // corners collide rounded
            const bool inside = is_inside(point, outline, count);
            skua_shape found;
            assert_int_equal(skua_query_overlap_point(world, point, NULL, &found, 1) > 0, inside);
            if (inside) assert_int_equal(skua_soft_body_of(world, skua_shape_get_info(world, found).body).id, jelly.id);
            assert_int_equal(skua_query_overlap_shape(world, &(skua_probe){point, .radius = 0.01f}, NULL, NULL, 0) > 0,
                             inside);
            assert_int_equal(skua_query_nearest(world, point, 0.01f, NULL).inside, inside);
            assert_int_equal(
                skua_query_overlap_point(world, point, &(skua_query_filter){.ignore_body = jelly}, NULL, 0), 0);
        }
        finish(world);
    }
}

TEST(a_saved_world_resumes_while_something_is_on_its_way_out) {
    skua_world *world = new_bin(50);
    new_figure(world, SQUARE, 2, (skua_vec2){0});
    new_box(world, 4, 0.05f, BODY(.position = {0, 1.2f}), NULL), new_crate(world, 0.2f, 0.6f);
    for (int i = 0; i < 4; i++) assert_saves(world);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_heavy_shot_does_not_stay_in_it),
        cmocka_unit_test(a_body_or_a_character_that_is_made_in_it_comes_out_gently),
        cmocka_unit_test(it_does_not_stay_impaled_on_a_spike_or_a_post),
        cmocka_unit_test(one_that_lies_across_a_barrier_leaves_it_by_the_nearer_side_at_any_rate_and_in_any_units),
        cmocka_unit_test(it_passes_a_one_way_platform_whole_or_not_at_all),
        cmocka_unit_test(it_lands_on_a_one_way_platform_at_any_speed_and_angle),
        cmocka_unit_test(overlaps_and_the_nearest_point_find_its_inside_and_a_filter_ignores_all_of_it),
        cmocka_unit_test(a_saved_world_resumes_while_something_is_on_its_way_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
