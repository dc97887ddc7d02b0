// Rules for particular pairs: of bodies, of materials and of sensors; and static friction.
#include "support/stage.h"

static void assert_refused(skua_world *world, skua_result result, const char *reason) {
    assert_int_not_equal(result, SKUA_OK);
    assert_contains(skua_world_get_error(world)->message, reason);
    skua_world_clear_error(world);
}

TEST(a_sleeper_falls_through_the_one_body_that_it_ignores) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body shelf = new_box(world, 10, 1, FIXED(.position = {0, 3}), NULL);
    skua_body crate = new_crate(world, -2, 4), other = new_crate(world, 2, 4), listed[2];
    run_for(world, 1);
    assert_ok(skua_body_set_ignored(world, shelf, crate, false));
    assert_false(is_awake(world, crate));
    assert_ok(skua_body_set_ignored(world, shelf, crate, true));
    assert_ok(skua_body_set_ignored(world, crate, shelf, true));
    assert_false(is_awake(world, other));
    assert_int_equal(skua_body_get_ignored(world, crate, listed, 2), 1);
    assert_int_equal(listed[0].id, shelf.id);
    run_for(world, 2);
    assert_at(position_of(world, crate), -2, 0.5, 0.01);
    assert_at(position_of(world, other), 2, 4, 0.01);
    assert_refused(world, skua_body_set_ignored(world, crate, crate, true), "the same body");
    assert_refused(world, skua_body_set_ignored(world, crate, (skua_body){0}, true), "handle is zero");
    finish(world);
}

TEST(bodies_that_overlap_part_when_they_collide_again) {
    skua_world *world = new_space();
    skua_body a = new_crate(world, 0, 0), b = new_crate(world, 0.5f, 0);
    assert_ok(skua_body_set_ignored(world, a, b, true));
    run_for(world, 1);
    assert_at(position_of(world, b), 0.5, 0, 0);
    assert_ok(skua_body_set_ignored(world, b, a, false));
    run_for(world, 1);
    assert_above(position_of(world, b).x - position_of(world, a).x, 0.99);
    finish(world);
}

TEST(a_fast_body_ignores_a_wall_until_that_is_replaced) {
    skua_world *world = new_space();
    skua_body wall = new_box(world, 0.1f, 5, FIXED(.position = {10, 0}), NULL);
    skua_body shot = new_ball(world, 0.05f, BODY(.velocity = {400, 0}), NULL);
    assert_ok(skua_body_set_ignored(world, shot, wall, true));
    run_steps(world, 3);
    assert_near(position_of(world, shot).x, 20, 1e-3);
    assert_ok(skua_body_destroy(world, wall));
    assert_int_equal(skua_body_get_ignored(world, shot, NULL, 0), 0);
    new_box(world, 0.1f, 5, FIXED(.position = {30, 0}), NULL);
    run_steps(world, 3);
    assert_below(position_of(world, shot).x, 30);
    finish(world);
}

// Tilting gravity makes the ground a slope that falls to the right.
static skua_world *new_slope(double tangent, const skua_shape_def *ground) {
    double angle = atan(tangent);
    skua_world *world =
        new_world(&(skua_world_def){.gravity = {(float)(GRAVITY * sin(angle)), (float)(-GRAVITY * cos(angle))}});
    new_ground(world, ground);
    return world;
}

static skua_body new_sled(skua_world *world, float speed, const skua_shape_def *shape) {
    return new_box(world, 2, 0.2f, BODY(.position = {0, 0.1f}, .velocity = {speed, 0}), shape);
}

static double acceleration_of(skua_world *world, skua_body body) {
    double before = velocity_of(world, body).x;
    run_for(world, 0.5);
    return (velocity_of(world, body).x - before) / 0.5;
}

TEST(a_box_holds_up_to_its_static_friction_and_then_slides_on_the_other) {
    const skua_shape_def *rubber = MADE_OF(.friction = 0.3f, .static_friction = 0.8f);
    skua_world *world = new_slope(0.78, rubber);
    skua_body sled = new_sled(world, 0, rubber);
    run_for(world, 2);
    assert_near(position_of(world, sled).x, 0, 2e-3);
    assert_false(is_awake(world, sled));
    finish(world);

    world = new_slope(0.82, rubber);
    sled = new_sled(world, 0, rubber);
    run_for(world, 0.5);
    assert_within_percent(acceleration_of(world, sled), GRAVITY * cos(atan(0.82)) * (0.82 - 0.3), 1);
    finish(world);

    world = new_slope(0, rubber);
    sled = new_sled(world, 5, rubber);
    assert_within_percent(acceleration_of(world, sled), -GRAVITY * 0.3, 1);
    finish(world);
}

TEST(a_pair_of_materials_changes_sleeping_contacts_and_no_others) {
    skua_world *world = new_slope(0.5, MADE_OF(.friction = 0.6f, .id = 7));
    skua_body sled = new_sled(world, 0, MADE_OF(.friction = 0.6f, .id = 3));
    skua_body other = new_box(world, 2, 0.2f, BODY(.position = {-5, 0.1f}), NULL);
    run_for(world, 1);
    assert_false(is_awake(world, sled));
    assert_ok(skua_world_set_material_pair(world, &(skua_material_pair){7, 3, .friction = 0.1f}));
    assert_within_percent(acceleration_of(world, sled), GRAVITY * cos(atan(0.5)) * (0.5 - 0.1), 1);
    assert_near(position_of(world, other).x, -5, 2e-3);
    assert_ok(skua_world_remove_material_pair(world, 3, 7));
    assert_within_percent(acceleration_of(world, sled), GRAVITY * cos(atan(0.5)) * (0.5 - 0.6), 2);
    finish(world);
}

TEST(a_pair_gives_restitution_and_static_friction) {
    skua_world *world = new_slope(0.9, NULL);
    skua_material_pair pair = skua_material_pair_defaults();
    pair.a = 4, pair.static_friction = 1;
    assert_ok(skua_world_set_material_pair(world, &pair));
    skua_body sled = new_sled(world, 0, MADE_OF(.friction = 0.6f, .id = 4));
    run_for(world, 1);
    assert_near(position_of(world, sled).x, 0, 2e-3);
    finish(world);

    world = new_space();
    new_ground(world, NULL);
    assert_ok(skua_world_set_material_pair(world, &(skua_material_pair){4, 0, 0.6f, .restitution = 0.25f}));
    skua_body ball =
        new_ball(world, 0.5f, BODY(.position = {0, 2}, .velocity = {0, -8}), MADE_OF(.restitution = 0.9f, .id = 4));
    run_for(world, 0.5);
    assert_within_percent(velocity_of(world, ball).y, 2, 1);
    finish(world);
}

TEST(the_table_of_pairs_is_sorted_and_checked) {
    skua_world *world = new_space();
    for (uint32_t i = SKUA_MAX_MATERIAL_PAIRS; i > 0; i--)
        assert_ok(skua_world_set_material_pair(world, &(skua_material_pair){i, 1, 0.5f}));
    assert_ok(skua_world_set_material_pair(world, &(skua_material_pair){1, 2, 0.25f}));
    skua_material_pair pairs[2];
    assert_int_equal(skua_world_get_material_pairs(world, pairs, 2), SKUA_MAX_MATERIAL_PAIRS);
    assert_true(pairs[1].a == 1 && pairs[1].b == 2 && pairs[1].friction == 0.25f);
    assert_refused(world, skua_world_set_material_pair(world, &(skua_material_pair){2, 2}), "limited to");
    assert_refused(world, skua_world_set_material_pair(world, &(skua_material_pair){1, 2, NAN}), "friction");
    assert_refused(world, skua_world_set_material_pair(world, &(skua_material_pair){1, 2, .restitution = 1}),
                   "left out");
    assert_refused(world, skua_world_set_material_pair(world, &(skua_material_pair){1, 2, 0.5f, 0, 0.4f}),
                   "below friction");
    finish(world);
}

TEST(a_hitbox_sees_sensors_whether_they_move_rest_or_sleep) {
    for (int moving = 0; moving < 3; moving++) {
        skua_world *world = new_space();
        skua_body hitbox = new_box(world, 1, 1, BODY(.velocity = {moving != 0 ? 300 : 0, 0}),
                                   SHAPE(.sensor = true, .sees_sensors = true));
        new_box(world, 1, 1, BODY(.position = {13, 0}, .velocity = {moving != 1 ? -300 : 0, 0}, .asleep = moving == 1),
                SHAPE(.sensor = true));
        int begins = 0, ends = 0;
        for (int i = 0; i < 6; i++) {
            run_steps(world, 1);
            skua_events events = skua_world_get_events(world);
            if (events.sensor_begin_count) assert_int_equal(events.sensor_begins[0].body_a.id, hitbox.id);
            begins += events.sensor_begin_count, ends += events.sensor_end_count;
        }
        assert_true(begins == 1 && ends == 1);
        finish(world);
    }
}

TEST(sensors_at_rest_begin_and_end_as_they_are_told_to_see) {
    skua_world *world = new_space();
    skua_shape a = shape_of(world, new_box(world, 1, 1, NULL, SHAPE(.sensor = true)));
    skua_shape b = shape_of(world, new_box(world, 1, 1, FIXED(), SHAPE(.sensor = true)));
    run_for(world, 1);
    const skua_shape order[] = {b, a};
    for (int i = 0; i < 4; i++) {
        CHANGE_SHAPE(world, order[i % 2], sees_sensors, i < 2);
        int begins = 0, ends = 0;
        for (int step = 0; step < 60; step++) {
            run_steps(world, 1);
            begins += skua_world_get_events(world).sensor_begin_count,
                ends += skua_world_get_events(world).sensor_end_count;
        }
        assert_true(begins == (i < 2) && ends == (i >= 2));
    }
    finish(world);
}

TEST(a_sensor_made_solid_keeps_a_density_of_0_that_is_given) {
    skua_world *world = new_space();
    skua_shape shape = shape_of(world, new_box(world, 1, 1, NULL, SHAPE(.sensor = true)));
    skua_shape_def def = skua_shape_defaults();
    def.density = 0;
    assert_ok(skua_shape_set(world, shape, &def));
    assert_near(skua_shape_get(world, shape, NULL).density, 0, 0);
    finish(world);
}

TEST(scenes_give_the_rules_for_pairs) {
    const char text[] = "{\"skua\": 2, \"material_pairs\": [{\"a\": 2, \"b\": 1, \"restitution\": 0.5}], "
                        "\"ignored_pairs\": [[\"a\", 1]], "
                        "\"bodies\": [{\"name\": \"a\", \"awake\": false, \"shapes\": [{\"type\": \"circle\", "
                        "\"radius\": 1, \"material_id\": 2, "
                        "\"static_friction\": 0.75, \"sees_sensors\": true}]}, {}]}";
    skua_world *world = skua_world_load(text, sizeof text - 1, NULL, NULL);
    assert_non_null(world);
    skua_body body = skua_body_find(world, "a");
    skua_material material;
    skua_material_pair pair;
    assert_true(skua_shape_get(world, shape_of(world, body), &material).sees_sensors);
    assert_true(material.id == 2 && material.static_friction == 0.75f);
    assert_int_equal(skua_world_get_material_pairs(world, &pair, 1), 1);
    assert_true(pair.a == 1 && pair.friction == SKUA_AUTO && pair.restitution == 0.5f);
    assert_int_equal(skua_body_get_ignored(world, body, NULL, 0), 1);
    assert_false(is_awake(world, body));
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sleeper_falls_through_the_one_body_that_it_ignores),
        cmocka_unit_test(bodies_that_overlap_part_when_they_collide_again),
        cmocka_unit_test(a_fast_body_ignores_a_wall_until_that_is_replaced),
        cmocka_unit_test(a_box_holds_up_to_its_static_friction_and_then_slides_on_the_other),
        cmocka_unit_test(a_pair_of_materials_changes_sleeping_contacts_and_no_others),
        cmocka_unit_test(a_pair_gives_restitution_and_static_friction),
        cmocka_unit_test(the_table_of_pairs_is_sorted_and_checked),
        cmocka_unit_test(a_hitbox_sees_sensors_whether_they_move_rest_or_sleep),
        cmocka_unit_test(sensors_at_rest_begin_and_end_as_they_are_told_to_see),
        cmocka_unit_test(a_sensor_made_solid_keeps_a_density_of_0_that_is_given),
        cmocka_unit_test(scenes_give_the_rules_for_pairs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
