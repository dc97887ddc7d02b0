// Jellies and balloons among each other, themselves and everything else.
#include "io/loading.h"
#include "soft/jellies.h"

// How deep any point of one outline is inside the other.
static double overlap_of(skua_world *world, skua_body one, skua_body other) {
    skua_vec2 points[SKUA_MAX_SKIN_LINKS], outline[SKUA_MAX_SKIN_LINKS];
    int count = skua_soft_body_get_outline(world, other, 1, outline, LENGTH(outline));
    double worst = 0;
    for (int i = skua_soft_body_get_outline(world, one, 1, points, LENGTH(points)); i-- > 0;)
        if (is_inside(points[i], outline, count)) worst = fmax(worst, distance_to_border(points[i], outline, count));
    return worst;
}

// A sharp corner collides rounded, so its tip may show this far inside something. m, at a size of 1 m.
#define TIP 0.11

TEST(a_pile_of_thirty_keeps_apart_keeps_its_areas_and_sleeps) {
    skua_world *world = new_bin(5);
    skua_body all[30];
    for (int i = 0; i < LENGTH(all); i++)
        all[i] = new_figure(world, i % PLATE, 1, (skua_vec2){1.4f * (i % 3 - 1) + 0.01f * i, 1.3f * (int)(i / 3)});
    assert_falls_asleep(world, 25);
    for (int i = 0; i < LENGTH(all); i++) {
        assert_near(area_share(world, all[i]), 1, 0.05);
        for (int k = 0; k < LENGTH(all); k++) assert_below(i == k ? 0 : overlap_of(world, all[i], all[k]), TIP);
    }
    finish(world);
}

TEST(those_that_are_made_in_each_other_part_gently) {
    for (figure figure = 0; figure < FIGURES; figure++) {
        skua_world *world = new_bin(12);
        skua_body all[3];
        for (int i = 0; i < LENGTH(all); i++) all[i] = new_figure(world, figure, 1, (skua_vec2){0.2f * (i == 2), 0});
        for (int step = 0; step < 480; step++) run_steps(world, 1), assert_below(speed_of(world, all[step % 3]), 5);
        for (int i = 0; i < LENGTH(all); i++) {
            assert_below(overlap_of(world, all[i], all[(i + 1) % 3]), TIP);
            assert_near(area_share(world, all[i]), 1, 0.01);
        }
        finish(world);
    }
}

TEST(the_jaws_of_a_concave_jelly_meet_and_do_not_cross) {
    skua_world *world = new_bin(12);
    const skua_vec2 jaws[] = {{0, 0}, {2, 0}, {2, 0.4f}, {0.4f, 0.4f}, {0.4f, 0.5f}, {2, 0.5f}, {2, 0.9f}, {0, 0.9f}};
    skua_body jelly = SOFT(world, .points = jaws, LENGTH(jaws), .hertz = 1.5f, .spacing = 0.2f);
    new_box(world, 0.8f, 0.3f, BODY(.position = {1.5f, 1.06f}, .mass = {3}), NULL);
    assert_falls_asleep(world, 15);
    skua_cast_hit lower = skua_query_cast_ray(world, (skua_vec2){1.5f, 0.2f}, (skua_vec2){0, 1}, NULL);
    skua_contact contacts[8];
    int count = skua_body_get_contacts(world, lower.body, contacts, LENGTH(contacts));
    assert_above(count, 1);
    assert_int_equal(skua_soft_body_of(world, contacts[0].other_body).id, jelly.id);
    for (int i = 0; i < count; i++) assert_above(contacts[i].separation, -0.01);
    finish(world);
}

TEST(a_heavy_ball_and_a_bullet_stay_outside) {
    const struct {
        float radius, mass, speed;
    } shots[] = {{0.25f, 10, 0}, {0.25f, 10, 15}, {0.06f, 3, 0}, {0.03f, 0.01f, 100}};
    for (int i = 0; i < 3 * LENGTH(shots); i++) {
        skua_world *world = new_bin(50);
        skua_body jelly = new_figure(world, i % 3, 1, (skua_vec2){0});
        skua_body ball = new_ball(
            world, shots[i / 3].radius,
            BODY(.position = {0.01f, 1.3f}, .velocity = {0, -shots[i / 3].speed}, .mass = {shots[i / 3].mass}), NULL);
        for (int step = 0; step < 180; step++) {
            run_steps(world, 1);
            skua_vec2 outline[SKUA_MAX_SKIN_LINKS];
            int count = skua_soft_body_get_outline(world, jelly, 1, outline, LENGTH(outline));
            if (step > 30) assert_false(is_inside(position_of(world, ball), outline, count));
        }
        finish(world);
    }
}

TEST(its_skin_has_no_gap_for_a_ray_even_when_it_is_squashed) {
    for (figure figure = 0; figure < PLATE; figure++) {
        skua_world *world = new_bin(50);
        skua_body jelly = new_figure(world, figure, 1, (skua_vec2){0});
        skua_body press = new_box(world, 9, 1, BODY(SKUA_KINEMATIC, {0, 1.6f}, .velocity = {0, -0.4f}), NULL);
        run_for(world, 1);
        skua_body_destroy(world, press);
        skua_vec2 inside = skua_body_to_world(
            world, jelly, figure == BRACKET ? (skua_vec2){-0.35f, 0.5f} : skua_body_get_mass(world, jelly).center);
        for (int i = 0; i < 2000; i++) {
            skua_cast_hit hit = skua_query_cast_ray(world, inside, polar(3, i * 0.00314159), NULL);
            assert_int_equal(skua_soft_body_of(world, hit.body).id, jelly.id);
        }
        finish(world);
    }
}

TEST(a_slab_of_jelly_slides_over_tiles_as_far_as_friction_lets_it) {
    skua_world *world = new_earth();
    uint16_t cells[40];
    for (int i = 0; i < LENGTH(cells); i++) cells[i] = 1;
    skua_tile_map map = {40, 1, {0.5f, 0.5f}, {-2, 0}, .cells = cells, 40};
    skua_shape_add_tile_map(world, skua_body_create(world, FIXED()), &map, MADE_OF(.friction = 0.2f * 0.2f / 0.6f));
    skua_body jelly = new_figure(world, PLATE, 1, (skua_vec2){0});
    skua_body_set_velocity(world, jelly, (skua_vec2){5, 0});
    assert_falls_asleep(world, 6);
    assert_within_percent(position_of(world, jelly).x, 5 * 5 / (2 * 0.2 * GRAVITY), 3);
    finish(world);
}

TEST(a_character_stands_on_a_jelly_and_dents_it) {
    skua_world *world = new_bin(50);
    skua_body jelly = skua_soft_body_create(
        world, &(skua_soft_body_def){.points = (skua_vec2[]){{-2, 0}, {2, 0}, {2, 1}, {-2, 1}}, 4},
        SHAPE(.density = 20));
    skua_body hero = skua_character_create(world, &(skua_character_def){.position = {0, 1.5f}});
    run_for(world, 5);
    skua_character_state now = skua_character_get_state(world, hero);
    assert_true(now.grounded && skua_soft_body_of(world, now.ground.body).id == jelly.id);
    assert_between(now.position.y, 0.7, 0.99);
    assert_falls_asleep(world, 10);
    finish(world);
}

TEST(a_joint_on_its_hub_holds_all_of_it_and_its_links_ignore_what_is_joined) {
    skua_world *world = new_earth();
    skua_body jelly = new_figure(world, DISC, 1, (skua_vec2){0});
    float mass = soft_state(world, jelly).mass;
    skua_body load = new_box(world, 0.5f, 0.5f, BODY(.mass = {5 * mass}), NULL);
    JOIN(world, SKUA_JOINT_WELD, jelly, load, .anchor = {0, 0});
    skua_joint pin = JOIN(world, SKUA_JOINT_REVOLUTE, .b = jelly, .anchor = {0, 1});
    assert_falls_asleep(world, 5);
    assert_within_percent(skua_joint_get_state(world, pin).force.y, 6 * mass * GRAVITY, 1);
    assert_below(distortion_of(world, jelly), 0.005);
    finish(world);
}

// Its tyres of 0.55 m turn at 7 rad/s, and roll on less than that as they are flattened. Slopes add a little.
TEST(the_jelly_car_drives_at_its_wheels_speed_and_crosses_the_bridge) {
    static char text[8192];
    FILE *file = fopen(SKUA_SOURCE_DIR "/scenes/jelly-car.json", "rb");
    if (!file) fail_with("the scene is missing");
    assert_between(fread(text, 1, sizeof text - 1, file), 1, sizeof text - 2);
    assert_int_equal(fclose(file), 0);
    skua_world *world = load(text);
    skua_body car = skua_body_find(world, "car");
    double fastest = 0;
    for (int step = 0; step < 510; step++) run_steps(world, 1), fastest = fmax(fastest, velocity_of(world, car).x);
    assert_between(fastest, 0.8 * 7 * 0.55, 1.1 * 7 * 0.55);
    assert_above(position_of(world, car).x, 3 + 1.7);
    assert_near(angle_of(world, car), 0, 0.3), assert_near(area_share(world, car), 1, 0.05);
    assert_saves(world);
    finish(world);
}

// Islands with more substeps than the world's are solved in batches of their own.
TEST(one_that_needs_more_substeps_changes_nothing_that_it_does_not_touch) {
    skua_vec2 ends[2];
    for (int i = 0; i < 2; i++) {
        skua_world *world = new_bin(50);
        skua_body large = new_figure(world, SQUARE, 2, (skua_vec2){0, 2});
        if (i) new_figure(world, STAR, 0.2f, (skua_vec2){10, 2}), new_figure(world, DISC, 0.4f, (skua_vec2){12, 2});
        run_for(world, 1.5);
        ends[i] = position_of(world, large);
        finish(world);
    }
    assert_memory_equal(&ends[0], &ends[1], sizeof *ends);
}

TEST(a_large_pile_has_the_same_bits_on_any_lanes_and_threads) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .host = {.threads = 1 + 2 * i, .lanes = 4 * i}});
        new_ground(world, NULL);
        for (int k = 0; k < 120; k++)
            new_figure(world, k % PLATE, k % 7 ? 1 : 0.3f, (skua_vec2){0.9f * (k % 20), 1.06f * (int)(k / 20)});
        run_steps(world, 60);
        hashes[i] = skua_world_hash(world);
        finish(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pile_of_thirty_keeps_apart_keeps_its_areas_and_sleeps),
        cmocka_unit_test(those_that_are_made_in_each_other_part_gently),
        cmocka_unit_test(the_jaws_of_a_concave_jelly_meet_and_do_not_cross),
        cmocka_unit_test(a_heavy_ball_and_a_bullet_stay_outside),
        cmocka_unit_test(its_skin_has_no_gap_for_a_ray_even_when_it_is_squashed),
        cmocka_unit_test(a_slab_of_jelly_slides_over_tiles_as_far_as_friction_lets_it),
        cmocka_unit_test(a_character_stands_on_a_jelly_and_dents_it),
        cmocka_unit_test(a_joint_on_its_hub_holds_all_of_it_and_its_links_ignore_what_is_joined),
        cmocka_unit_test(the_jelly_car_drives_at_its_wheels_speed_and_crosses_the_bridge),
        cmocka_unit_test(one_that_needs_more_substeps_changes_nothing_that_it_does_not_touch),
        cmocka_unit_test(a_large_pile_has_the_same_bits_on_any_lanes_and_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
