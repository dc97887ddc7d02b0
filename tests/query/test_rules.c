// What queries do at edges, corners and ties, with filters, and with bad arguments.
#include "support/plane.h"
#include "support/stage.h"

#define FILTER(...) (&(skua_query_filter){__VA_ARGS__})
#define PROBE(...) (&(skua_probe){__VA_ARGS__})

static const skua_vec2 cup[] = {{0, 0}, {6, 0}, {6, 4}, {4, 4}, {4, 2}, {2, 2}, {2, 4}, {0, 4}};
static const skua_vec2 zero = {0, 0}, down = {0, -10}, right = {10, 0};

static skua_cast_hit ray(skua_world *world, float x, float y, skua_vec2 move, const skua_query_filter *filter) {
    return skua_query_cast_ray(world, (skua_vec2){x, y}, move, filter);
}

static skua_world *world_with_cup(void) {
    skua_world *world = new_space();
    skua_shape_add_polygon(world, skua_body_create(world, FIXED()), &(skua_polygon){cup, LENGTH(cup)}, NULL);
    return world;
}

TEST(an_empty_world_gives_nothing_and_refuses_nothing) {
    skua_world *world = new_space();
    assert_int_equal(ray(world, 0, 0, right, NULL).shape.id, 0);
    assert_int_equal(skua_query_overlap_point(world, zero, FILTER(.sensors = true), NULL, 0), 0);
    assert_int_equal(skua_query_nearest(world, zero, SKUA_ANY_RANGE, NULL).shape.id, 0);
    finish(world);
}

TEST(a_box_that_lands_flat_touches_in_the_middle_of_the_shared_face) {
    skua_world *world = new_space();
    skua_body ledge = new_box(world, 2, 2, FIXED(), NULL);
    skua_cast_hit hit = skua_query_cast_shape(world, PROBE({1, 6.5f}, .size = {2, 1}), down, NULL);
    assert_int_equal(hit.body.id, ledge.id);
    assert_near(hit.fraction, 0.5, 0);
    assert_at(hit.point, 0.5, 1, 1e-6);
    assert_at(hit.normal, 0, 1, 0);
    finish(world);
}

TEST(a_probe_is_the_hull_of_its_points_in_any_order) {
    skua_world *world = new_space();
    new_ball(world, 1, FIXED(), NULL);
    skua_vec2 jumble[] = {{1, 1}, {-1, -1}, {0, 0}, {1, -1}, {0, -1}, {1, 1}, {-1, 1}, {0, -0.5f}};
    assert_near(skua_query_cast_shape(world, PROBE({0.5f, 7}, .points = jumble, .count = 8), down, NULL).fraction, 0.5,
                0);
    skua_vec2 alike[] = {{0, -1}, {0, -1}, {0, -1}};
    assert_near(skua_query_cast_shape(world, PROBE({0, 7}, .points = alike, .count = 3), down, NULL).fraction, 0.5, 0);
    finish(world);
}

TEST(a_cast_that_starts_in_or_on_a_shape_says_so_or_skips_the_whole_shape) {
    skua_world *world = world_with_cup();
    skua_body wall = new_box(world, 2, 20, FIXED(.position = {10, 0}), NULL);
    // Halves reach the outline, the seams and the corners.
    for (int x = 0; x <= 12; x++) {
        for (int y = 0; y <= (x > 4 && x < 8 ? 4 : 8); y++) {
            skua_cast_hit hit = ray(world, x / 2.0f, y / 2.0f, right, NULL);
            assert_true(hit.inside && hit.fraction == 0);
            assert_at(hit.point, x / 2.0, y / 2.0, 0);
            assert_int_equal(ray(world, x / 2.0f, y / 2.0f, right, FILTER(.skip_inside = true)).body.id, wall.id);
        }
    }
    assert_at(ray(world, 3, 3, right, FILTER(.skip_inside = true)).point, 4, 3, 1e-6);
    finish(world);
}

static void check_corners_of_cup(bool sensor) {
    skua_world *world = new_space();
    skua_shape_add_polygon(world, skua_body_create(world, FIXED()), &(skua_polygon){cup, LENGTH(cup)},
                           SHAPE(.sensor = sensor));
    for (int corner = 0; corner < LENGTH(cup); corner++) {
        for (int way = 0; way < 49; way++) {
            skua_vec2 move = {way % 7 - 3, (way - way % 7) / 7.0f - 3};
            skua_cast_hit hit =
                ray(world, cup[corner].x - move.x / 4, cup[corner].y - move.y / 4, move, FILTER(.sensors = true));
            assert_int_not_equal(hit.shape.id, 0);
            if (hit.inside) continue;
            assert_at(hit.point, cup[corner].x, cup[corner].y, 1e-6);
            assert_near(hit.normal.x * hit.normal.y, 0, 0);
            assert_below(hit.normal.x * move.x + hit.normal.y * move.y, -0.5);
            skua_vec2 out = {hit.point.x + 0.1f * hit.normal.x - 0.01f * move.x,
                             hit.point.y + 0.1f * hit.normal.y - 0.01f * move.y};
            assert_false(is_inside(out, cup, LENGTH(cup)));
        }
    }
    finish(world);
}

TEST(rays_through_the_corners_of_a_concave_polygon_take_the_normals_of_its_outline) {
    check_corners_of_cup(false);
    check_corners_of_cup(true);
}

TEST(no_ray_slips_out_between_the_edges_of_a_loop) {
    dice dice = {5};
    skua_vec2 star[200];
    random_star(&dice, star, LENGTH(star), 20, 30);
    skua_world *world = new_space();
    skua_body room = skua_body_create(world, FIXED(.position = {700, -300}, .angle = 1));
    skua_shape_add_chain(world, room, &(skua_chain){star, LENGTH(star), .loop = true}, NULL);
    for (int i = 0; i < 10 * LENGTH(star); i++) {
        skua_vec2 from = skua_body_to_world(world, room, random_point(&dice, i < LENGTH(star) ? 0 : 5));
        skua_vec2 joint = skua_body_to_world(world, room, star[i % LENGTH(star)]);
        skua_vec2 move = {4 * (joint.x - from.x), 4 * (joint.y - from.y)};
        assert_int_equal(skua_query_cast_ray_all(world, from, move, NULL, NULL, 0), 1);
    }
    finish(world);
}

TEST(a_one_sided_chain_is_hit_from_its_front_only_but_overlaps_from_both_sides) {
    skua_world *world = new_space();
    skua_chain floor = {(skua_vec2[]){{-4, 0}, {0, 0.5f}, {4, 0}}, 3, .one_sided = true};
    skua_shape_add_chain(world, skua_body_create(world, FIXED()), &floor, NULL);
    for (int i = 0; i < 3 * 13; i++) {
        skua_probe probe = {{i % 13 / 2.0f - 3, 5}, .radius = i % 3 == 1 ? 0.5f : 0, .size = {i % 3 == 2, i % 3 == 2}};
        assert_above(skua_query_cast_shape(world, &probe, down, NULL).normal.y, 0.9);
        probe.position.y = -5;
        assert_int_equal(skua_query_cast_shape(world, &probe, (skua_vec2){0, 10}, NULL).shape.id, 0);
    }
    assert_int_equal(skua_query_overlap_shape(world, PROBE({2, 0}, .radius = 0.5f), NULL, NULL, 0), 1);
    finish(world);
}

TEST(equal_answers_go_by_index_and_a_short_array_gets_the_first_of_them) {
    skua_world *world = new_space();
    skua_shape shapes[40], found[3];
    for (int i = 0; i < LENGTH(shapes); i++)
        shapes[i] = shape_of(world, new_box(world, 2, 1 + i, BODY(.type = (i + 2) % 3, .asleep = i % 2), NULL));
    skua_cast_hit hits[3];
    assert_int_equal(skua_query_cast_ray_all(world, (skua_vec2){-5, 0}, right, NULL, hits, 3), LENGTH(shapes));
    assert_int_equal(skua_query_overlap_point(world, zero, NULL, found, 3), LENGTH(shapes));
    for (int i = 0; i < 3; i++) assert_true(hits[i].shape.id == shapes[i].id && found[i].id == shapes[i].id);
    assert_int_equal(ray(world, -5, 0, right, NULL).shape.id, shapes[0].id);
    assert_int_equal(skua_query_nearest(world, (skua_vec2){-5, 0}, SKUA_ANY_RANGE, NULL).shape.id, shapes[0].id);
    assert_int_equal(skua_query_nearest(world, (skua_vec2){-50, 0}, 0, NULL).shape.id, 0);
    finish(world);
}

TEST(a_filter_with_a_category_or_group_follows_the_rule_for_collisions) {
    skua_world *world = new_space();
    new_ball(world, 1, FIXED(), SHAPE(.filter = {.ignore = 1, .group = -2}));
    assert_int_equal(skua_query_overlap_point(world, zero, NULL, NULL, 0), 1);
    assert_int_equal(skua_query_overlap_point(world, zero, FILTER(.ignore = 2), NULL, 0), 1);
    assert_int_equal(skua_query_overlap_point(world, zero, FILTER(.category = 1), NULL, 0), 0);
    assert_int_equal(skua_query_overlap_point(world, zero, FILTER(.category = 3), NULL, 0), 1);
    assert_int_equal(skua_query_overlap_point(world, zero, FILTER(.group = -2), NULL, 0), 0);
    finish(world);
}

TEST(awake_bodies_are_all_found_when_they_coincide_or_one_has_strayed) {
    skua_world *world = new_space();
    skua_body stray = new_ball(world, 1e-3f, BODY(.position = {1e6f, -1e6f}), NULL);
    for (int i = 0; i < 3000; i++) new_ball(world, 0.25f, BODY(.position = {i % 3, 0}), NULL);
    assert_int_equal(skua_query_overlap_point(world, zero, NULL, NULL, 0), 1000);
    assert_int_equal(skua_query_cast_ray_all(world, (skua_vec2){-5, 0}, right, NULL, NULL, 0), 3000);
    assert_int_equal(skua_query_nearest(world, (skua_vec2){9e5f, -9e5f}, SKUA_ANY_RANGE, NULL).body.id, stray.id);
    finish(world);
}

#define REFUSES(answer, expected, word)                                                                                \
    assert_int_equal(answer, 0);                                                                                       \
    assert_int_equal(skua_world_get_error(world)->code, expected);                                                     \
    assert_contains(skua_world_get_error(world)->message, word)
#define REFUSES_PROBE(word, ...)                                                                                       \
    REFUSES(skua_query_cast_shape(world, PROBE(__VA_ARGS__), right, NULL).shape.id, SKUA_BAD_ARGUMENT, word)

static skua_result clear_in_tick(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)input, (void)size;
    skua_world_clear_error(world);
    return SKUA_OK;
}

TEST(clearing_the_error_tells_a_miss_from_a_refusal) {
    skua_world *world = new_space();
    REFUSES(skua_query_nearest(world, zero, -1, NULL).shape.id, SKUA_BAD_ARGUMENT, "range");
    skua_world_clear_error(world);
    assert_int_equal(skua_query_nearest(world, zero, 1, NULL).shape.id, 0);
    assert_ok(skua_world_get_error(world)->code);
    assert_string_equal(skua_world_get_error(world)->message, "");
    REFUSES(skua_query_nearest(world, zero, -1, NULL).shape.id, SKUA_BAD_ARGUMENT, "range");
    assert_ok(skua_world_tick(world, &(skua_game){.tick = clear_in_tick}, NULL, 0));
    assert_ok(skua_world_get_error(world)->code);
    skua_world_clear_error(NULL);
    finish(world);
}

TEST(bad_arguments_are_refused_by_name) {
    skua_world *world = world_with_cup();
    skua_body gone = new_crate(world, 0, 0);
    skua_body_destroy(world, gone);
    REFUSES(ray(world, NAN, 0, right, NULL).shape.id, SKUA_BAD_ARGUMENT, "origin.x");
    REFUSES(ray(world, 0, 0, (skua_vec2){0, INFINITY}, NULL).shape.id, SKUA_BAD_ARGUMENT, "move.y");
    REFUSES(ray(world, 0, 0, right, FILTER(.ignore_body = gone)).shape.id, SKUA_BAD_HANDLE, "ignore_body");
    REFUSES(skua_query_cast_ray_all(world, zero, right, NULL, NULL, 1) != -1, SKUA_BAD_ARGUMENT, "out");
    REFUSES(skua_query_overlap_point(world, zero, NULL, NULL, -1) != -1, SKUA_BAD_ARGUMENT, "capacity");
    REFUSES(skua_query_overlap_bounds(world, (skua_bounds){right, zero}, NULL, NULL, 0) != -1, SKUA_BAD_ARGUMENT,
            "box.low");
    REFUSES(skua_query_overlap_shape(world, NULL, NULL, NULL, 0) != -1, SKUA_BAD_ARGUMENT, "probe");
    REFUSES(skua_query_nearest(world, zero, -1, NULL).shape.id, SKUA_BAD_ARGUMENT, "range");
    REFUSES_PROBE("probe.radius", .radius = -1);
    REFUSES_PROBE("probe.angle", .angle = NAN);
    REFUSES_PROBE("probe.size.y", .size = {1, -1});
    REFUSES_PROBE("probe.count", .points = cup, .count = 9);
    REFUSES_PROBE("probe.points", .count = 2);
    REFUSES_PROBE("both", .size = {1, 1}, .points = cup, .count = 3);
    assert_int_equal(ray(NULL, 0, 0, right, NULL).shape.id, 0);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_world_gives_nothing_and_refuses_nothing),
        cmocka_unit_test(a_box_that_lands_flat_touches_in_the_middle_of_the_shared_face),
        cmocka_unit_test(a_probe_is_the_hull_of_its_points_in_any_order),
        cmocka_unit_test(a_cast_that_starts_in_or_on_a_shape_says_so_or_skips_the_whole_shape),
        cmocka_unit_test(rays_through_the_corners_of_a_concave_polygon_take_the_normals_of_its_outline),
        cmocka_unit_test(no_ray_slips_out_between_the_edges_of_a_loop),
        cmocka_unit_test(a_one_sided_chain_is_hit_from_its_front_only_but_overlaps_from_both_sides),
        cmocka_unit_test(equal_answers_go_by_index_and_a_short_array_gets_the_first_of_them),
        cmocka_unit_test(a_filter_with_a_category_or_group_follows_the_rule_for_collisions),
        cmocka_unit_test(awake_bodies_are_all_found_when_they_coincide_or_one_has_strayed),
        cmocka_unit_test(clearing_the_error_tells_a_miss_from_a_refusal),
        cmocka_unit_test(bad_arguments_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
