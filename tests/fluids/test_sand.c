// Sand against the mechanics of grains with Coulomb friction.
#include "fluids/tank.h"

static skua_fluid new_sand(skua_world *world, double degrees) {
    return NEW_FLUID(world, SPACING, .angle_of_repose = (float)(degrees * M_PI / 180));
}

// In degrees. The spout rises with the pile, so that the grains arrive slowly.
static double slope_of_pile(int degrees, float x) {
    skua_world *world = new_earth();
    new_ground(world, MADE_OF(.friction = 1));
    skua_fluid sand = new_sand(world, degrees);
    skua_tap spout = NEW_TAP(world, EMITTER, sand, .position = {x, 0.3f}, {0, -1}, 0.2f);
    for (int step = 0; step < 900; step += 10) {
        float height = sqrtf(amount_of(world, sand).area * tanf(degrees * (float)M_PI / 180));
        CHANGE_TAP(world, spout, position.y, height + 0.4f);
        run_steps(world, 10);
    }
    assert_ok(skua_tap_destroy(world, spout));
    run_until_asleep(world, sand);
    // A triangle of area A and slope t is √(A t) high, and its centre is a third of the way up.
    skua_amount pile = amount_of(world, sand);
    finish(world);
    return atan(pow(3 * pile.center.y, 2) / pile.area) * 180 / M_PI;
}

// A spacing in a height of 12 is 4°, and one avalanche can take that much.
TEST(sand_that_is_poured_gently_piles_at_its_angle_of_repose_and_sleeps) {
    for (int degrees = 20; degrees <= 40; degrees += 10)
        assert_near((slope_of_pile(degrees, 0) + slope_of_pile(degrees, 1) + slope_of_pile(degrees, 2)) / 3, degrees,
                    4);
}

TEST(a_bank_stands_if_it_is_gentler_than_the_angle_of_repose_and_slides_if_it_is_steeper) {
    for (int degrees = 22; degrees <= 45; degrees += 23) {
        skua_world *world = new_earth();
        new_ground(world, MADE_OF(.friction = 1));
        skua_fluid sand = new_sand(world, 30);
        const skua_vec2 heap[] = {{-2, 0}, {2, 0}, {0, 2 * tanf(degrees * (float)M_PI / 180)}};
        FILL(world, sand, .region.points = heap, .region.count = 3);
        double before = amount_of(world, sand).center.y;
        run_until_asleep(world, sand);
        // The height of a triangle of one area goes with the root of its slope.
        double kept = amount_of(world, sand).center.y / before;
        if (degrees < 30)
            assert_between(kept, 0.93, 1.01); // its rough surface settles by half a spacing
        else
            assert_below(kept, 1.05 * sqrt(tan(M_PI / 6)));
        finish(world);
    }
}

// m²/s through a hole in the floor of a silo 2 m wide.
static double outflow(double degrees, float head, float hole) {
    skua_world *world = new_earth();
    skua_body silo = skua_body_create(world, BODY(SKUA_STATIC));
    for (int side = -1; side <= 1; side += 2) {
        const skua_vec2 wall[] = {{side * hole / 2, 0}, {side, 0}, {side, 12}};
        skua_shape_add_chain(world, silo, &(skua_chain){wall, 3}, NULL);
    }
    FILL_BOX(world, new_sand(world, degrees), {-1, 0}, {1, head});
    skua_tap drain = NEW_TAP(world, DRAIN, .region = {{-5, -5}, {5, -0.3f}});
    run_for(world, 0.75);
    uint32_t before = skua_tap_get_count(world, drain);
    run_for(world, 1.5);
    double rate = (skua_tap_get_count(world, drain) - before) * (double)SPACING * SPACING / 1.5;
    finish(world);
    return rate;
}

TEST(an_hourglass_runs_at_one_rate_whatever_its_head_as_water_does_not) {
    double low = outflow(35, 4, 0.6f), high = outflow(35, 8, 0.6f);
    assert_within_percent(high, low, 15);                         // some 130 grains are counted
    assert_above(outflow(0, 8, 0.6f) / outflow(0, 4, 0.6f), 1.3); // Torricelli's law gives √2 at the start
    // Beverloo's law for a slot: grains fall freely from an arch about as high as the slot is wide.
    assert_between(low / sqrt(GRAVITY * pow(0.6, 3)), 0.5, M_SQRT2);
}

TEST(sand_bears_a_crate_that_is_denser_than_itself_and_holds_down_a_ball_that_is_lighter) {
    skua_world *world = new_earth();
    new_tank(world, 4);
    skua_body crate = new_box(world, 1, 0.5f, BODY(.position = {1.2f, 1.45f}), SHAPE(.density = 3));
    skua_body ball = new_ball(world, 0.25f, BODY(.position = {3, 0.5f}), SHAPE(.density = 0.3f));
    skua_fluid sand = new_sand(world, 35);
    FILL_BOX(world, sand, {0, 0}, {4, 1.2f});
    run_until_asleep(world, sand);
    // Terzaghi's bearing capacity, ρ g B N / 2 with N near 40, is 13 times the crate's pressure.
    assert_near(position_of(world, crate).y, 1.45, SPACING);
    assert_at(position_of(world, ball), 3, 0.5, SPACING / 2);
    assert_false(is_awake(world, crate));
    finish(world);
}

TEST(a_belt_carries_sand_at_its_own_speed) {
    skua_world *world = new_earth();
    new_ground(world, MADE_OF(.friction = 0.6f, .surface_speed = 1.5f));
    skua_fluid sand = new_sand(world, 30);
    FILL_BOX(world, sand, {0, 0}, {1.5f, 0.3f});
    run_for(world, 2);
    assert_at(amount_of(world, sand).velocity, 1.5, 0, 0.01);
    finish(world);
}

TEST(a_character_stands_on_sand_and_jumps_off_it) {
    skua_world *world = new_earth();
    new_tank(world, 4);
    FILL_BOX(world, NEW_FLUID(world, SPACING, 400, .angle_of_repose = 0.6f), {0, 0}, {4, 0.8f});
    skua_body hero = skua_character_create(world, &(skua_character_def){.position = {2, 0.9f}});
    run_for(world, 1);
    for (int step = 0; step < 180; step++)
        run_steps(world, 1), assert_true(skua_character_get_state(world, hero).grounded);
    float rest = position_of(world, hero).y;
    assert_near(rest, 0.8, 1.5 * SPACING);
    assert_ok(skua_character_jump(world, hero, 5));
    run_for(world, 0.5);
    assert_false(skua_character_get_state(world, hero).grounded);
    assert_within_percent(position_of(world, hero).y - rest, 5 * 5 / (2 * GRAVITY), 10);
    run_for(world, 1);
    assert_true(skua_character_get_state(world, hero).grounded);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sand_that_is_poured_gently_piles_at_its_angle_of_repose_and_sleeps),
        cmocka_unit_test(a_bank_stands_if_it_is_gentler_than_the_angle_of_repose_and_slides_if_it_is_steeper),
        cmocka_unit_test(an_hourglass_runs_at_one_rate_whatever_its_head_as_water_does_not),
        cmocka_unit_test(sand_bears_a_crate_that_is_denser_than_itself_and_holds_down_a_ball_that_is_lighter),
        cmocka_unit_test(a_belt_carries_sand_at_its_own_speed),
        cmocka_unit_test(a_character_stands_on_sand_and_jumps_off_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
