// Dropping through one-way platforms.
#include "support/stage.h"

// A row of tiles, 1 m wide and 0.25 m thick.
static void add_platform(skua_world *world, float top) {
    for (int i = -2; i < 30; i++)
        new_box(world, 1, 0.25f, FIXED(.position = {(float)i, top - 0.125f}), SHAPE(.one_way = {0, 1}));
}

// Its feet are 0.5 m below its origin.
static skua_body new_hero(skua_world *world, bool round, float x, float speed) {
    const skua_body_def *def = BODY(.position = {x, 0.5f}, .velocity = {speed, 0}, .fixed_rotation = true);
    return round ? new_ball(world, 0.5f, def, MADE_OF(.friction = 0))
                 : new_box(world, 0.6f, 1, def, MADE_OF(.friction = 0));
}

static void assert_drops_one_platform(bool round, float x, float speed, float depth) {
    skua_world *world = new_earth();
    for (int level = 0; level < 3; level++) add_platform(world, -depth * (float)level);
    skua_body hero = new_hero(world, round, x, speed);
    run_for(world, 1);
    assert_near(position_of(world, hero).y, 0.5, 0.01);
    assert_ok(skua_body_drop_through(world, hero));
    run_for(world, 1.5);
    if (fabs(position_of(world, hero).y - (0.5 - depth)) > 0.01 || fabsf(velocity_of(world, hero).x - speed) > 0.01)
        fail_with("a %s from %g at %g m/s over a drop of %g ends at a height of %g, at %g m/s", round ? "ball" : "box",
                  x, speed, depth, position_of(world, hero).y - 0.5, velocity_of(world, hero).x);
    finish(world);
}

TEST(a_body_drops_to_the_next_platform_standing_or_running) {
    const float speeds[] = {0, 1, 3, 8}, depths[] = {2, 0.25f};
    for (int depth = 0; depth < LENGTH(depths); depth++)
        for (int round = 0; round < 2; round++)
            for (int speed = 0; speed < LENGTH(speeds); speed++)
                for (int start = 0; start < 10; start++)
                    assert_drops_one_platform(round, 0.1f * (float)start, speeds[speed], depths[depth]);
}

TEST(a_drop_that_solid_ground_prevents_is_forgotten) {
    skua_world *world = new_earth();
    add_platform(world, 0);
    new_box(world, 4, 1, FIXED(.position = {-4.5f, -0.5f}), NULL);
    skua_body hero = new_hero(world, false, -2.7f, 0);
    run_for(world, 0.2);
    assert_ok(skua_body_drop_through(world, hero));
    run_steps(world, 2);
    assert_ok(skua_body_set_velocity(world, hero, (skua_vec2){3, 0}));
    run_for(world, 1);
    assert_at(position_of(world, hero), 0.3, 0.5, 0.01);
    finish(world);
}

TEST(a_drop_concerns_one_dynamic_body) {
    skua_world *world = new_earth();
    skua_body lift =
        new_box(world, 10, 0.25f, BODY(.type = SKUA_KINEMATIC, .position = {0, -0.125f}, .velocity = {0, -1}),
                SHAPE(.one_way = {0, 1}));
    skua_body hero = new_hero(world, false, -2, 0), other = new_hero(world, false, 2, 0);
    run_for(world, 1);
    assert_ok(skua_body_drop_through(world, hero));
    run_for(world, 1);
    assert_near(position_of(world, hero).y, -1.5 - GRAVITY / 2, 0.05);
    assert_near(position_of(world, other).y, -1.5, 0.01);
    assert_int_equal(skua_body_drop_through(world, lift), SKUA_BAD_ARGUMENT);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_drops_to_the_next_platform_standing_or_running),
        cmocka_unit_test(a_drop_that_solid_ground_prevents_is_forgotten),
        cmocka_unit_test(a_drop_concerns_one_dynamic_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
