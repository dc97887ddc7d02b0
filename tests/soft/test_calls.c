// Making, reading, moving and destroying jellies and balloons; their meshes, drawings, scenes and saved records.
#include "io/loading.h"
#include "soft/jellies.h"
#include "world/soft/soft.h"

static void check_mesh(skua_world *world, skua_body jelly, double tolerance) {
    static skua_mesh_vertex vertices[MOST_VERTICES];
    static skua_triangle triangles[2 * MOST_VERTICES];
    int count = skua_soft_body_get_vertices(world, jelly, 1, vertices, LENGTH(vertices));
    int made = skua_soft_body_get_triangles(world, jelly, triangles, LENGTH(triangles));
    skua_soft_body_state state = soft_state(world, jelly);
    assert_int_equal(made, 2 * count - state.link_count - 2); // Euler's formula
    double now = 0, at_rest = 0;
    for (const skua_triangle *each = triangles; each < triangles + made; each++) {
        assert_above(turn_of(vertices[each->a].rest, vertices[each->b].rest, vertices[each->c].rest), 0);
        at_rest += turn_of(vertices[each->a].rest, vertices[each->b].rest, vertices[each->c].rest) / 2;
        now += fabs(turn_of(vertices[each->a].position, vertices[each->b].position, vertices[each->c].position)) / 2;
    }
    assert_within_percent(at_rest, state.rest_area, 0.01), assert_within_percent(now, state.area, tolerance);
}

TEST(any_outline_gives_a_jelly_of_its_area_that_a_mesh_fills_and_that_rests_as_it_is) {
    for (int seed = 0; seed < TRIALS(200); seed++) {
        dice dice = {seed};
        skua_vec2 points[40];
        int count = 3 + seed % 38;
        random_star(&dice, points, count, seed % 2 ? 0.3f : 0.9f, 1);
        skua_world *world = new_space();
        skua_body jelly = SOFT(world, .points = points, count, .position = {3, 4}, .angle = 1);
        assert_within_percent(soft_state(world, jelly).rest_area, area_of(points, count), 2);
        check_mesh(world, jelly, 0.01);
        assert_falls_asleep(world, 1);
        assert_below(distortion_of(world, jelly), 1e-3);
        finish(world);
    }
}

TEST(the_mesh_of_a_squashed_jelly_does_not_fold) {
    for (figure figure = SQUARE; figure <= BALLOON; figure++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body jelly = new_figure(world, figure, 1, (skua_vec2){0});
        new_box(world, 9, 1, BODY(SKUA_KINEMATIC, {0, 1.5f}, .velocity = {0, -0.4f}), NULL);
        run_for(world, 1);
        check_mesh(world, jelly, 0.1);
        finish(world);
    }
}

TEST(a_finely_traced_outline_gets_the_usual_number_of_links) {
    static skua_vec2 points[SKUA_MAX_OUTLINE_POINTS];
    for (int i = 0; i < LENGTH(points); i++) points[i] = polar(1 + 0.002 * (i % 2), -6.283185 * i / LENGTH(points));
    for (int i = 0; i < LENGTH(points); i++) points[i].x *= 2;
    skua_world *world = new_space();
    skua_body jelly = SOFT(world, .points = points, LENGTH(points));
    assert_between(soft_state(world, jelly).link_count, 20, 48);
    assert_within_percent(soft_state(world, jelly).rest_area, 6.283, 2);
    finish(world);
}

TEST(its_outline_is_interpolated_and_drawn_as_one_figure) {
    skua_world *world = new_space();
    skua_body jelly =
        skua_soft_body_create(world, &(skua_soft_body_def){.radius = 1, .velocity = {60, 0}}, SHAPE(.color = 0x123456));
    skua_vec2 before, between;
    skua_soft_body_get_outline(world, jelly, 1, &before, 1);
    run_steps(world, 1);
    assert_int_equal(skua_soft_body_get_outline(world, jelly, 0.25f, &between, 1), 24);
    assert_at(between, before.x + 0.25, before.y, 1e-4);
    skua_drawing drawing;
    assert_ok(skua_world_draw(world, &(skua_draw_options){.lag = 0.75f}, &drawing));
    assert_int_equal(drawing.figure_count, 1), assert_int_equal(drawing.figures[0].count, 24);
    assert_true(drawing.figures[0].body.id == jelly.id && drawing.figures[0].color == 0x123456);
    assert_at(drawing.points[0], between.x, between.y, 1e-4);
    finish(world);
}

TEST(a_rope_is_drawn_with_the_joints_at_its_ends_alone) {
    skua_world *world = new_space();
    ROPE(world, {0, 0}, {4, 0});
    skua_drawing drawing;
    assert_ok(skua_world_draw(world, &(skua_draw_options){0}, &drawing));
    int marks = 0;
    for (int i = 0; i < drawing.figure_count; i++) {
        if (drawing.figures[i].role != SKUA_ROLE_JOINT) continue;
        assert_near(fabsf(drawing.points[drawing.figures[i].first].x - 2), 2, 0.11);
        marks++;
    }
    assert_above(marks, 1);
    finish(world);
}

TEST(a_ray_and_a_name_lead_to_its_hub) {
    skua_world *world = new_space();
    skua_body jelly = SOFT(world, .radius = 1, .user_data = 7, .name = "blob"), crate = new_crate(world, 5, 5);
    skua_cast_hit hit = skua_query_cast_ray(world, (skua_vec2){-3, 0}, (skua_vec2){3, 0}, NULL);
    assert_at(hit.point, -1, 0, 0.01);
    assert_int_equal(skua_body_get(world, skua_soft_body_of(world, hit.body)).user_data, 7);
    assert_int_equal(skua_body_find(world, "blob").id, jelly.id);
    assert_int_equal(skua_soft_body_of(world, crate).id, 0);
    assert_refused(world, skua_soft_body_get_links(world, crate, NULL, 0), "not the hub or a link");
    finish(world);
}

TEST(calls_on_its_hub_move_all_of_it) {
    skua_world *world = new_space();
    skua_body jelly = new_figure(world, BRACKET, 1, (skua_vec2){0});
    assert_falls_asleep(world, 1);
    assert_ok(skua_body_teleport(world, jelly, (skua_vec2){100, 50}, 20));
    assert_below(distortion_of(world, jelly), 1e-4);
    assert_ok(skua_body_set_velocity(world, jelly, (skua_vec2){2, 0})),
        assert_ok(skua_body_set_angular_velocity(world, jelly, 1));
    run_for(world, 1);
    assert_at(velocity_of(world, jelly), 2, 0, 0.01), assert_near(angle_of(world, jelly), 21, 0.01);
    CHANGE_BODY(world, jelly, disabled, true);
    run_for(world, 1);
    assert_int_equal(skua_world_get_stats(world).awake_bodies, 0);
    assert_saves(world);
    CHANGE_BODY(world, jelly, linear_damping, 1);
    CHANGE_BODY(world, jelly, create_at, skua_world_get_step_count(world) + 30);
    CHANGE_BODY(world, jelly, disabled, false);
    run_for(world, 1.5);
    assert_within_percent(velocity_of(world, jelly).x, 2 * exp(-1), 1);
    CHANGE_BODY(world, jelly, destroy_at, skua_world_get_step_count(world) + 1);
    run_steps(world, 2);
    assert_int_equal(skua_world_get_stats(world).bodies, 0);
    finish(world);
}

TEST(ignoring_its_hub_lets_all_of_it_through) {
    skua_world *world = new_earth();
    skua_body shelf = new_box(world, 4, 0.2f, FIXED(.position = {0, -0.1f}), NULL);
    skua_body jelly = new_figure(world, SQUARE, 1, (skua_vec2){0});
    assert_falls_asleep(world, 3);
    assert_ok(skua_body_set_ignored(world, jelly, shelf, true));
    run_for(world, 1);
    assert_near(position_of(world, jelly).y, -GRAVITY / 2, 0.1);
    finish(world);
}

TEST(a_link_cannot_be_set_alone_may_lose_its_shape_and_takes_the_whole_with_it) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body jelly = new_figure(world, SQUARE, 1, (skua_vec2){0}), link;
    skua_soft_body_get_links(world, jelly, &link, 1);
    assert_refused(world, !skua_body_set(world, link, BODY(SKUA_STATIC)), "set its hub");
    assert_refused(world, !skua_body_set(world, jelly, BODY(SKUA_STATIC)), "stays dynamic");
    assert_ok(skua_shape_destroy(world, shape_of(world, link)));
    assert_saves(world);
    assert_falls_asleep(world, 5);
    assert_saves(world);
    assert_ok(skua_body_destroy(world, link));
    assert_false(skua_body_exists(world, jelly));
    assert_int_equal(skua_world_get_stats(world).bodies, 1);
    assert_saves(world);
    finish(world);
}

TEST(what_it_cannot_be_is_refused_by_name_and_changes_nothing) {
    skua_world *world = new_earth();
    skua_body jelly = SOFT(world, .radius = 1);
    const skua_vec2 bow[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    const skua_soft_body_def round = {.radius = 1};
    uint64_t hash = skua_world_hash(world);
    assert_refused(world, skua_soft_body_create(world, NULL, NULL).id, "def");
    assert_refused(world, SOFT(world, .count = 0).id, "either points or a radius");
    assert_refused(world, SOFT(world, .points = bow, 3, 1).id, "either points or a radius");
    assert_refused(world, SOFT(world, .points = bow, 4).id, "cross");
    assert_refused(world, SOFT(world, SKUA_SOFT_BALLOON, bow, 3).id, "a balloon is round");
    assert_refused(world, SOFT(world, SKUA_SOFT_ROPE, .radius = 1).id, "type");
    assert_refused(world, SOFT(world, .radius = 1, .pressure = 5).id, "only a balloon");
    assert_refused(world, SOFT(world, .radius = 1, .hertz = NAN).id, "hertz");
    assert_refused(world, SOFT(world, .radius = 1, .spacing = 0.01f).id, "more than 256 links");
    assert_refused(world, skua_soft_body_create(world, &round, SHAPE(.sensor = true)).id, "sensor");
    assert_refused(world, skua_soft_body_create(world, &round, SHAPE(.massless = true)).id, "needs a mass");
    assert_refused(world, skua_soft_body_create(world, &round, SHAPE(.density = 1e15f)).id, "density");
    assert_refused(world, !skua_soft_body_set_pressure(world, jelly, 1), "only a balloon");
    assert_refused(world, !skua_soft_body_set_stiffness(world, jelly, 1, -1), "damping");
    assert_refused(world, !skua_rope_cut(world, jelly, 0), "for ropes");
    assert_refused(world, skua_soft_body_get_outline(world, jelly, 2, NULL, 0), "fraction");
    assert_int_equal(skua_world_hash(world), hash);
    finish(world);
}

TEST(a_scene_makes_what_the_calls_do) {
    skua_world *loaded =
        load("{skua: 2, world: {gravity: [0, -9.8]}, soft_bodies: [{name: 'b', type: 'balloon', radius: 0.5, "
             "position: [1, 2], velocity: [3, 0], pressure: 20, density: 2}], "
             "ropes: [{anchor_a: [0, 4], anchor_b: [1, 2], b: 'b', length: 3}]}");
    skua_world *world = new_earth();
    skua_body balloon = skua_soft_body_create(
        world,
        &(skua_soft_body_def){
            SKUA_SOFT_BALLOON, .radius = 0.5f, {1, 2}, .velocity = {3, 0}, .pressure = 20, .name = "b"},
        SHAPE(.density = 2));
    ROPE(world, {0, 4}, {1, 2}, .b = balloon, .length = 3);
    run_steps(world, 60), run_steps(loaded, 60);
    assert_int_equal(skua_world_hash(loaded), skua_world_hash(world));
    finish(world), finish(loaded);
    assert_contains(refusal_of("{skua: 2, soft_bodies: [{radius: 1, presure: 2}]}").message,
                    "did you mean \"pressure\"");
    assert_contains(refusal_of("{skua: 2, soft_bodies: [{}]}").message, "soft_bodies[0]: give a soft body either");
    assert_contains(refusal_of("{skua: 2, ropes: [{anchor_a: [0, 0]}]}").message, "anchor_b");
}

TEST(a_saved_world_whose_records_disagree_is_refused) {
    const char *const faults[] = {"ring of links", "too few or too many", "at odds with its hub",
                                  "not the link that it names"};
    for (int i = 0; i < LENGTH(faults); i++) {
        skua_world *world = new_earth();
        SOFT(world, .radius = 1);
        skua_body crate = new_crate(world, 5, 0);
        if (i == 0) ((soft_member *)sk_edit(world, TABLE_SOFT_MEMBERS, 5))->place = 9;
        if (i == 1) ((soft_body *)sk_edit(world, TABLE_SOFT_BODIES, 1))->link_count = SKUA_MAX_SKIN_LINKS + 1;
        if (i == 2) edit_body(world, 5)->create_at = 3;
        if (i == 3) edit_body(world, id_in(crate.id))->soft_member = 2;
        skua_bytes bytes;
        skua_error error;
        assert_ok(skua_world_save(world, &bytes));
        assert_null(skua_world_load(bytes.data, bytes.size, NULL, &error));
        assert_contains(error.message, faults[i]);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_outline_gives_a_jelly_of_its_area_that_a_mesh_fills_and_that_rests_as_it_is),
        cmocka_unit_test(the_mesh_of_a_squashed_jelly_does_not_fold),
        cmocka_unit_test(a_finely_traced_outline_gets_the_usual_number_of_links),
        cmocka_unit_test(its_outline_is_interpolated_and_drawn_as_one_figure),
        cmocka_unit_test(a_rope_is_drawn_with_the_joints_at_its_ends_alone),
        cmocka_unit_test(a_ray_and_a_name_lead_to_its_hub),
        cmocka_unit_test(calls_on_its_hub_move_all_of_it),
        cmocka_unit_test(ignoring_its_hub_lets_all_of_it_through),
        cmocka_unit_test(a_link_cannot_be_set_alone_may_lose_its_shape_and_takes_the_whole_with_it),
        cmocka_unit_test(what_it_cannot_be_is_refused_by_name_and_changes_nothing),
        cmocka_unit_test(a_scene_makes_what_the_calls_do),
        cmocka_unit_test(a_saved_world_whose_records_disagree_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
