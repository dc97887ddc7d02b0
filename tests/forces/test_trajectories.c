// Previews and aims, held against the real steps that they foretell.
#include "support/stage.h"

#define PREVIEW(world, body, ...) skua_body_preview(world, body, &(skua_preview_def){__VA_ARGS__}, path, LENGTH(path))

static skua_vec2 path[601];

// Depends on all that a stand-in could get wrong: the handle, the user data, the time and the parameters.
static skua_force_load gust(const skua_body_sample *body, const void *parameters, size_t size) {
    float strength;
    memcpy(&strength, parameters, size);
    return (skua_force_load){{strength * (float)((body->step + body->body.id + body->user_data) % 7), 0}, 0.01F};
}

static skua_body add_weather_and_stone(skua_world *world) {
    new_ground(world, NULL);
    assert_ok(skua_body_destroy(world, new_crate(world, 0, 9)));
    skua_body stone = new_box(world, 0.6F, 0.3F,
                              BODY(.angle = 40, .angular_velocity = 2, .linear_damping = 0.05F, .gravity_scale = 0.8F,
                                   .disabled = true, .user_data = 3),
                              NULL);
    skua_shape_add_circle(world, stone, &(skua_circle){0.2F, {0.3F, 0}}, NULL);
    const float strength = 0.02F;
    assert_ok(skua_world_bind_force(world, 5, gust));
    ADD_FORCE(world, DRAG, stone, .quadratic = 0.002F);
    ADD_FORCE(world, WIND, .region = {{5, 0}, {15, 50}}, .velocity = {-6, 1}, .linear = 0.05F);
    ADD_FORCE(world, ATTRACTOR, .everywhere = true, .anchor = {20, 20}, .strength = 10, .falloff = 1);
    ADD_FORCE(world, BUOYANCY, .everywhere = true, .density = 0.5F, .height = 2, .linear = 0.2F);
    ADD_FORCE(world, CUSTOM, stone, .function = 5, .parameters = &strength, .parameter_size = sizeof strength);
    ADD_FORCE(world, CONSTANT, stone, .force = {100, 0}, .paused = true);
    return stone;
}

TEST(a_preview_has_the_bits_of_the_real_steps_and_leaves_the_hash_alone) {
    skua_world *world = new_earth();
    skua_body stone = add_weather_and_stone(world);
    run_steps(world, 3);
    uint64_t hash = skua_world_hash(world);
    skua_launch launch = {{0, 3}, {12, 12}};
    skua_preview preview = PREVIEW(world, stone, launch);
    assert_true(skua_world_hash(world) == hash && preview.hit && preview.count > 100);
    assert_at(preview.normal, 0, 1, 1e-4);

    assert_ok(skua_body_launch(world, stone, launch));
    for (int i = 0; i < preview.count - 1; i++) {
        assert_at(position_of(world, stone), path[i].x, path[i].y, 0);
        run_steps(world, 1);
    }
    run_steps(world, 1);
    assert_above(skua_body_get_contacts(world, stone, NULL, 0), 1);
    finish(world);
}

TEST(a_preview_stops_at_the_first_thing_that_the_body_would_hit) {
    skua_world *world = new_space();
    skua_body ball = new_ball(world, 0.5F, NULL, SHAPE(.filter.ignore = 2));
    new_box(world, 1, 9, FIXED(.position = {2, 0}), SHAPE(.sensor = true));
    new_box(world, 1, 9, FIXED(.position = {4, 0}), SHAPE(.filter.category = 2));
    new_box(world, 1, 9, FIXED(.position = {6, 0}), SHAPE(.one_way = {1, 0}));
    skua_body walls[] = {new_crate(world, 10, 0), new_box(world, 1, 1, BODY(.position = {12, 0}, .asleep = true), NULL),
                         new_box(world, 1, 9, FIXED(.position = {14, 0}), SHAPE(.one_way = {-1, 0}))};
    for (int i = 0; i < LENGTH(walls); i++) {
        skua_preview preview = PREVIEW(world, ball, {.velocity = {400, 0}});
        assert_true(preview.hit && preview.body.id == walls[i].id && preview.shape.id == shape_of(world, walls[i]).id);
        assert_at(path[preview.count - 1], 9 + 2 * i, 0, 1e-3);
        assert_at(preview.normal, -1, 0, 1e-4);
        assert_near(preview.seconds, (9.0 + 2 * i) / 400, 1e-5);
        assert_ok(skua_body_destroy(world, walls[i]));
    }
    skua_preview preview = PREVIEW(world, ball, {.velocity = {400, 0}}, .step = 0.01F, .max_steps = 10);
    assert_true(!preview.hit && preview.count == 11);
    assert_at(preview.position, 40, 0, 1e-3);
    finish(world);
}

TEST(the_ground_that_a_shot_starts_on_is_hit_only_when_it_comes_down) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body ball = new_ball(world, 0.5F, BODY(.position = {0, 0.5F}), NULL);
    run_steps(world, 10);
    skua_preview preview = PREVIEW(world, ball, {position_of(world, ball), {10, GRAVITY}});
    assert_at(preview.position, 20, 0.5, 0.06);
    assert_at(preview.velocity, 10, -GRAVITY, 0.06);
    assert_below(PREVIEW(world, ball, {position_of(world, ball), {10, -1}}).seconds, 0.001);
    finish(world);
}

TEST(a_short_buffer_gets_the_start_of_the_path_and_a_doomed_body_flies_until_its_end) {
    skua_world *world = new_space();
    skua_body ball = new_ball(world, 0.5F, BODY(.destroy_at = 30), NULL);
    skua_vec2 few[3] = {[2] = {7, 7}};
    assert_int_equal(skua_body_preview(world, ball, &(skua_preview_def){{.velocity = {60, 0}}}, few, 2).count, 31);
    assert_at(few[1], 1, 0, 1e-5);
    assert_at(few[2], 7, 7, 0);
    finish(world);
}

static skua_aim aim_at(skua_world *world, skua_body body, float x, float y) {
    skua_aim aim;
    assert_ok(skua_body_aim(world, body, &(skua_aim_def){.target = {x, y}, .speed = 20}, &aim));
    return aim;
}

static void check_hit(skua_world *world, skua_body body, skua_arc arc, float x, float y) {
    assert_near(hypotf(arc.velocity.x, arc.velocity.y), 20, 1e-4);
    assert_ok(skua_body_launch(world, body, (skua_launch){.velocity = arc.velocity}));
    int steps = (int)(arc.seconds / TICK);
    run_steps(world, steps);
    skua_vec2 before = position_of(world, body);
    run_steps(world, 1);
    skua_vec2 after = position_of(world, body);
    float share = arc.seconds / TICK - steps;
    assert_below(hypotf(before.x + share * (after.x - before.x) - x, before.y + share * (after.y - before.y) - y),
                 0.0051);
}

TEST(both_arcs_hit_through_drag_and_wind) {
    const skua_vec2 targets[] = {{15, 0}, {-20, 4}, {1, 0}, {8, -10}, {3, 12}};
    skua_world *world = new_earth();
    skua_body ball = new_ball(world, 0.5F, BODY(.linear_damping = 0.05F), NULL);
    ADD_FORCE(world, WIND, .everywhere = true, .velocity = {-4, 0}, .quadratic = 0.01F);
    for (int i = 0; i < LENGTH(targets); i++) {
        uint64_t hash = skua_world_hash(world);
        skua_aim aim = aim_at(world, ball, targets[i].x, targets[i].y);
        assert_true(aim.in_range && skua_world_hash(world) == hash);
        assert_above(aim.high.seconds, aim.low.seconds + 0.5);
        check_hit(world, ball, aim.low, targets[i].x, targets[i].y);
        check_hit(world, ball, aim.high, targets[i].x, targets[i].y);
    }
    assert_false(aim_at(world, ball, 35, 0).in_range); // a vacuum gives 40.8 m
    finish(world);
}

TEST(in_a_vacuum_the_aim_agrees_with_the_formula_everywhere) {
    skua_world *world = new_earth();
    skua_body ball = new_ball(world, 0.5F, NULL, NULL);
    const float across[] = {-45, -40.5F, -30, -7, -0.3F, 0, 0.05F, 2, 18, 33, 40.5F, 41},
                up[] = {-15, 0.01F, 6, 19, 21};
    for (int i = 0; i < LENGTH(across); i++)
        for (int k = 0; k < LENGTH(up); k++) {
            skua_aim exact, aim = aim_at(world, ball, across[i], up[k]);
            assert_ok(skua_ballistics_aim((skua_vec2){across[i], up[k]}, 20, (skua_vec2){0, -GRAVITY}, &exact, NULL));
            assert_int_equal(aim.in_range, exact.in_range);
            assert_near(aim.low.seconds, exact.low.seconds, 0.05);
            // Straight overhead, the two arcs are one shot on its way up and down.
            if (across[i] != 0) assert_near(aim.high.seconds, exact.high.seconds, 0.05);
        }
    finish(world);
}

TEST(aiming_needs_no_particular_gravity) {
    skua_world *world = new_space();
    skua_body ball = new_ball(world, 0.5F, NULL, NULL);
    assert_near(aim_at(world, ball, -30, 40).high.angle, atan2(40, -30), 2e-4);
    ADD_FORCE(world, ATTRACTOR, .everywhere = true, .anchor = {10, -15}, .strength = 1500, .falloff = 2, .length = 2);
    skua_aim aim = aim_at(world, ball, 30, 0);
    assert_true(aim.in_range);
    check_hit(world, ball, aim.low, 30, 0);
    finish(world);
}

TEST(bad_arguments_and_an_unbound_function_are_refused_by_name) {
    skua_world *world = new_earth();
    skua_body ball = new_ball(world, 0.5F, NULL, NULL);
    const skua_error *error = skua_world_get_error(world);
    skua_aim aim;
    assert_int_equal(PREVIEW(world, ball, .max_steps = -1).count, 0);
    assert_contains(error->message, "max_steps");
    assert_int_equal(PREVIEW(world, (skua_body){0}, .step = TICK).count, 0);
    assert_int_equal(error->code, SKUA_BAD_HANDLE);
    assert_int_equal(skua_body_aim(world, ball, &(skua_aim_def){.target = {1, 1}}, &aim), SKUA_BAD_ARGUMENT);
    assert_contains(error->message, "speed is 0");
    ADD_FORCE(world, CUSTOM, ball, .function = 9);
    assert_int_equal(PREVIEW(world, ball, .step = TICK).count, 0);
    assert_contains(error->message, "9");
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_preview_has_the_bits_of_the_real_steps_and_leaves_the_hash_alone),
        cmocka_unit_test(a_preview_stops_at_the_first_thing_that_the_body_would_hit),
        cmocka_unit_test(the_ground_that_a_shot_starts_on_is_hit_only_when_it_comes_down),
        cmocka_unit_test(a_short_buffer_gets_the_start_of_the_path_and_a_doomed_body_flies_until_its_end),
        cmocka_unit_test(both_arcs_hit_through_drag_and_wind),
        cmocka_unit_test(in_a_vacuum_the_aim_agrees_with_the_formula_everywhere),
        cmocka_unit_test(aiming_needs_no_particular_gravity),
        cmocka_unit_test(bad_arguments_and_an_unbound_function_are_refused_by_name),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
