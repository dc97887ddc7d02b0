// Surface tension against the shapes and periods that it gives to puddles and drops.
#include "fluids/tank.h"

TEST(a_puddle_stands_twice_the_capillary_length_deep) {
    const float depths[] = {0.3f, 0.5f};
    for (int i = 0; i < LENGTH(depths); i++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_fluid mercury = NEW_FLUID(world, SPACING, 2, .surface_tension = 2 * GRAVITY * depths[i] * depths[i] / 4);
        FILL_BOX(world, mercury, {-2, 0}, {2, 1.5f * depths[i]});
        run_until_asleep(world, mercury);
        // It is a whole number of layers deep.
        assert_near(depth_between(world, -1, 1), depths[i], 0.75 * SPACING);
        finish(world);
    }
}

// The mean of x² - y², about the origin.
static double stretch_of(skua_world *world, skua_fluid fluid) {
    int count;
    const skua_particle *particles = particles_of(world, fluid, &count);
    double sum = 0;
    for (int i = 0; i < count; i++) sum += pow(particles[i].position.x, 2) - pow(particles[i].position.y, 2);
    return sum / count;
}

// Rayleigh: the oval mode of a cylinder has ω² = 6σ / ρR³.
TEST(an_oval_drop_swings_with_the_period_that_its_tension_gives) {
    const float tensions[] = {0.5f, 2};
    for (int i = 0; i < LENGTH(tensions); i++) {
        skua_world *world = new_space();
        skua_fluid drop = NEW_FLUID(world, SPACING, .surface_tension = tensions[i]);
        skua_vec2 oval[32];
        for (int k = 0; k < 32; k++)
            oval[k] = (skua_vec2){1.25f * cosf(k * (float)M_PI / 16), 0.8f * sinf(k * (float)M_PI / 16)};
        FILL(world, drop, .region.points = oval, .region.count = 32);
        double radius = sqrt(amount_of(world, drop).area / M_PI);
        // Half a spacing in the radius is 7% of the period, and so wide a swing adds some 3%.
        assert_within_percent(period_of(world, drop, stretch_of), 2 * M_PI * sqrt(pow(radius, 3) / (6 * tensions[i])),
                              10);
        finish(world);
    }
}

TEST(a_square_drop_becomes_round_and_stays_where_it_is) {
    skua_world *world = new_space();
    skua_fluid drop = NEW_FLUID(world, SPACING, 1, 0.01f, 0.5f);
    FILL_BOX(world, drop, {-0.7f, -0.7f}, {0.7f, 0.7f});
    run_for(world, 8);
    float radius = 1.4f / sqrtf((float)M_PI); // the corners began 0.2 m beyond it
    assert_int_equal(
        skua_particles_measure(world, SELECT(.region.radius = radius + SPACING / 4, .outside = true)).count, 0);
    assert_at(amount_of(world, drop).center, 0, 0, 0.01);
    finish(world);
}

TEST(a_small_drop_on_the_floor_sleeps) {
    skua_world *world = new_earth();
    new_tank(world, 20);
    skua_fluid drop = NEW_FLUID(world, SPACING, .surface_tension = 0.3f);
    FILL_BOX(world, drop, {10, 0.5f}, {10.3f, 0.8f});
    run_for(world, 20);
    assert_int_equal(amount_of(world, drop).awake_count, 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_puddle_stands_twice_the_capillary_length_deep),
        cmocka_unit_test(an_oval_drop_swings_with_the_period_that_its_tension_gives),
        cmocka_unit_test(a_square_drop_becomes_round_and_stays_where_it_is),
        cmocka_unit_test(a_small_drop_on_the_floor_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
