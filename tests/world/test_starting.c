// Sleep does not freeze what is starting to move.
#include "support/plane.h"
#include "support/stage.h"

TEST(a_seesaw_tips_under_a_slight_load) {
    for (int length = 2; length <= 10; length += 4) {
        skua_world *world = new_earth();
        skua_body ground = new_ground(world, NULL);
        skua_body beam = new_box(world, length, 0.2f, BODY(.position = {0, 0.6f}), SHAPE(.density = 50));
        JOIN(world, SKUA_JOINT_REVOLUTE, ground, beam, .anchor = {0, 0.6f}, .collide = true);
        new_box(world, 0.2f, 0.2f, BODY(.position = {length / 2.0f - 0.5f, 0.8f}), SHAPE(.density = 5));
        run_for(world, 20);
        double tilt = angle_of(world, beam);
        assert_near(0.6 + length / 2.0 * sin(tilt) - 0.1 * cos(tilt), 0, 0.01);
        finish(world);
    }
}

TEST(a_slow_pendulum_swings_on_from_the_top_of_its_swing) {
    for (int degrees = 2; degrees <= 10; degrees += 4) {
        skua_world *world = new_world(&(skua_world_def){{0, -1}});
        skua_body bob = new_ball(world, 0.1f, BODY(.position = polar(2, (degrees - 90) * M_PI / 180)), NULL);
        JOIN(world, SKUA_JOINT_REVOLUTE, .b = bob);
        for (int step = 0; step < 1800; step++) run_steps(world, 1), assert_true(is_awake(world, bob));
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_seesaw_tips_under_a_slight_load),
        cmocka_unit_test(a_slow_pendulum_swings_on_from_the_top_of_its_swing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
