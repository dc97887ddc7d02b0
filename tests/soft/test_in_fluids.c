// Jellies, balloons and ropes in particle fluids.
#include "soft/jellies.h"

enum { MOST_PARTICLES = 4000 };

#define WIDTH 2.5f // m, of the pool

static skua_fluid fill_pool(skua_world *world, float depth) {
    skua_fluid water = skua_fluid_create(world, NULL);
    assert_above(skua_fluid_fill(world, water, &(skua_fill){{{{-WIDTH / 2, 0}, {WIDTH / 2, depth}}}}), 0);
    return water;
}

static skua_body new_float(skua_world *world, figure figure, float density, float y) {
    const skua_vec2 square[] = {{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}};
    const skua_soft_body_def def = figure == SQUARE ? (skua_soft_body_def){.points = square, 4, .position = {0, y}}
                                                    : (skua_soft_body_def){figure == BALLOON, .radius = 0.5f, {0, y}};
    return skua_soft_body_create(world, &def, SHAPE(.density = density));
}

static int particles_in(skua_world *world, skua_fluid water, skua_body jelly) {
    static skua_vec2 places[MOST_PARTICLES];
    int count = 0;
    for (int i = skua_fluid_get_positions(world, water, 0, places, MOST_PARTICLES); i-- > 0;)
        count += surrounds(world, jelly, places[i]);
    return count;
}

// Over two seconds, since it still bobs.
static double mean_height(skua_world *world, skua_body body) {
    double sum = 0;
    run_for(world, 5);
    for (int step = 0; step < 120; step++) run_steps(world, 1), sum += position_of(world, body).y;
    return sum / 120;
}

TEST(it_floats_as_high_as_a_rigid_twin_and_stays_dry) {
    for (int i = 0; i < 6; i++) {
        skua_world *world = new_bin(WIDTH), *rigid = new_bin(WIDTH);
        skua_fluid water = fill_pool(world, 0.8f);
        fill_pool(rigid, 0.8f);
        const skua_shape_def *shape = SHAPE(.density = i % 2 ? 0.6f : 0.1f);
        skua_body jelly = new_float(world, i / 2, shape->density, 1.35f);
        skua_body twin = i / 2 == SQUARE ? new_box(rigid, 1, 1, BODY(.position = {0, 1.35f}), shape)
                                         : new_ball(rigid, 0.5f, BODY(.position = {0, 1.35f}), shape);
        // Within half a row of particles.
        assert_near(mean_height(world, jelly), mean_height(rigid, twin), 0.025);
        assert_int_equal(particles_in(world, water, jelly), 0);
        assert_near(area_share(world, jelly), 1, 0.01);
        finish(world), finish(rigid);
    }
}

TEST(a_fill_leaves_out_its_inside_and_a_tether_holds_it_under_with_its_buoyancy) {
    for (figure figure = SQUARE; figure <= BALLOON; figure++) {
        skua_world *world = new_bin(WIDTH);
        skua_body jelly = new_float(world, figure, 0.2f, 0.8f);
        skua_joint tether = JOIN(world, SKUA_JOINT_REVOLUTE, .b = jelly, .anchor = {0, 0.8f});
        skua_fluid water = fill_pool(world, 1.7f);
        assert_below(particles_in(world, water, jelly), 5); // a square's corners collide rounded
        run_for(world, 3);
        double pull = 0;
        for (int step = 0; step < 120; step++)
            run_steps(world, 1), pull -= skua_joint_get_state(world, tether).force.y / 120;
        // The water there is compressed by 2%.
        assert_within_percent(pull, (1.02 - 0.2) * soft_state(world, jelly).area * GRAVITY, 5);
        assert_below(particles_in(world, water, jelly), 5);
        finish(world);
    }
}

TEST(a_light_balloon_that_is_held_under_stays_whole_and_leaves_the_water_calm) {
    skua_world *world = new_bin(WIDTH);
    skua_body balloon = new_float(world, BALLOON, 0.02f, 0.8f);
    JOIN(world, SKUA_JOINT_REVOLUTE, .b = balloon, .anchor = {0, 0.8f});
    fill_pool(world, 1.5f);
    run_for(world, 3);
    assert_below(skua_particles_measure(world, NULL).speed, 0.2);
    assert_near(area_share(world, balloon), 1, 0.05);
    finish(world);
}

TEST(one_that_is_made_under_water_drains_without_losing_any) {
    for (figure figure = SQUARE; figure <= BALLOON; figure++) {
        skua_world *world = new_bin(WIDTH);
        skua_fluid water = fill_pool(world, 1.2f);
        skua_body jelly = new_float(world, figure, 0.5f, 0.5f);
        run_for(world, 4);
        assert_int_equal(particles_in(world, water, jelly), 0);
        assert_above(skua_particles_measure(world, NULL).bounds.low.y, 0);
        assert_above(bounds_of(world, jelly).low.y, 0.4);
        finish(world);
    }
}

TEST(a_light_rope_floats_and_sleeps_with_the_water) {
    skua_world *world = new_bin(WIDTH);
    fill_pool(world, 0.5f);
    skua_body rope = skua_rope_create(world, &(skua_rope_def){{-1, 0.7f}, {1, 0.7f}, .loose_a = true, .loose_b = true},
                                      SHAPE(.density = 0.4f));
    assert_falls_asleep(world, 30);
    assert_int_equal(skua_particles_measure(world, NULL).awake_count, 0);
    skua_vec2 points[16];
    for (int i = skua_rope_get_points(world, rope, 0, 1, points, LENGTH(points)); i-- > 0;)
        assert_near(points[i].y, 0.5, 0.05);
    finish(world);
}

// The small star needs four times the world's substeps, and the square starts full of water.
TEST(a_wet_scene_has_the_same_bits_on_any_lanes_and_threads_and_when_it_is_resumed) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .host = {.threads = 1 + 2 * i, .lanes = 4 * i}});
        new_ground(world, NULL);
        fill_pool(world, 1.2f);
        new_float(world, SQUARE, 0.5f, 0.6f), new_ball(world, 0.1f, BODY(.position = {0, 0.4f}), NULL);
        skua_body star = new_figure(world, STAR, 0.2f, (skua_vec2){1, 1.2f});
        ROPE(world, {-1, 1.3f}, {1, 1.4f}, .b = star, .loose_a = true);
        for (int k = 0; k < 3; k++) assert_saves(world);
        assert_near(area_share(world, star), 1, 0.05);
        hashes[i] = skua_world_hash(world);
        finish(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_floats_as_high_as_a_rigid_twin_and_stays_dry),
        cmocka_unit_test(a_fill_leaves_out_its_inside_and_a_tether_holds_it_under_with_its_buoyancy),
        cmocka_unit_test(a_light_balloon_that_is_held_under_stays_whole_and_leaves_the_water_calm),
        cmocka_unit_test(one_that_is_made_under_water_drains_without_losing_any),
        cmocka_unit_test(a_light_rope_floats_and_sleeps_with_the_water),
        cmocka_unit_test(a_wet_scene_has_the_same_bits_on_any_lanes_and_threads_and_when_it_is_resumed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
