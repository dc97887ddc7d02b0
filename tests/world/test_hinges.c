// Joints that act on an angle: revolute and weld.
#include "support/stage.h"

// A disc of 2 kg and 1 kg·m² at the origin.
static skua_body new_rotor(skua_world *world, float spin) {
    return skua_body_create(world, BODY(.angular_velocity = spin, .mass = {2, {0, 0}, 1}));
}

TEST(a_pendulum_keeps_its_energy_and_its_length) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .never_sleep = true});
    skua_body bob = new_ball(world, 0.15f, BODY(.position = {-2.5f, 0}), NULL);
    skua_joint pivot = JOIN(world, SKUA_JOINT_REVOLUTE, .b = bob);
    run_for(world, 40);
    assert_near(energy_of(world, bob), 0, 0.01 * skua_body_get_mass(world, bob).mass * GRAVITY * 2.5);
    assert_below(gap_of(world, pivot), 0.005);
    finish(world);
}

TEST(a_hinged_rod_swings_with_the_period_of_a_compound_pendulum) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .never_sleep = true});
    skua_body rod =
        new_box(world, 0.01f, 3, BODY(.position = {0, -1.5f}, .velocity = {0.15f, 0}, .angular_velocity = 0.1f), NULL);
    JOIN(world, SKUA_JOINT_REVOLUTE, .a = rod);
    double rate = sqrt(1.5 * GRAVITY / 3);
    for (int second = 1; second <= 6; second++) {
        run_for(world, 1);
        assert_near(angle_of(world, rod), 0.1 / rate * sin(rate * second), 1e-3);
    }
    finish(world);
}

TEST(a_motor_accelerates_at_its_torque_limit_and_then_holds_its_speed) {
    skua_world *world = new_space();
    skua_body rotor = new_rotor(world, 0);
    skua_joint axle = JOIN(world, SKUA_JOINT_REVOLUTE, .b = rotor, .motor = {true, -5, 3});
    run_for(world, 1);
    skua_joint_state joint = skua_joint_get_state(world, axle);
    assert_near(joint.angular_speed, -3, 1e-3);
    assert_near(joint.motor_effort, -3, 1e-3);
    assert_near(joint.torque, -3, 1e-3);
    run_for(world, 1);
    assert_near(spin_of(world, rotor), -5, 1e-4);
    skua_joint_set_motor(world, axle, (skua_motor){true, 0, 2});
    run_for(world, 1);
    assert_near(spin_of(world, rotor), -3, 1e-3);
    finish(world);
}

TEST(a_motor_turns_both_of_its_bodies_and_keeps_their_angular_momentum) {
    skua_world *world = new_space();
    skua_body housing = skua_body_create(world, BODY(.mass = {1, {0, 0}, 3})), rotor = new_rotor(world, 0);
    JOIN(world, SKUA_JOINT_REVOLUTE, housing, rotor, .motor = {true, 8, 100});
    run_for(world, 1);
    assert_near(spin_of(world, housing), -2, 1e-3);
    assert_near(spin_of(world, rotor), 6, 1e-3);
    finish(world);
}

TEST(a_wheel_is_driven_at_any_rate_and_its_turns_are_counted) {
    for (int speed = 30; speed <= 30000; speed *= 10) {
        skua_world *world = new_space();
        skua_joint axle = JOIN(world, SKUA_JOINT_REVOLUTE, .b = new_rotor(world, speed), .motor = {true, speed, 50});
        run_for(world, 1);
        assert_within_percent(skua_joint_get_state(world, axle).angular_speed, speed, 0.01);
        assert_within_percent(skua_joint_get_state(world, axle).angle, speed, 0.01);
        finish(world);
    }
}

TEST(a_driven_hinge_stops_at_limits_beyond_whole_turns) {
    skua_world *world = new_space();
    skua_body arm = new_box(world, 1.5f, 0.3f, BODY(.position = {0.75f, 0}), NULL);
    skua_joint hinge = JOIN(world, SKUA_JOINT_REVOLUTE, .b = arm, .limit = {true, -4.4f, 15}, .motor = {true, 4, 6});
    run_for(world, 6);
    assert_near(skua_joint_get_state(world, hinge).angle, 15, 0.02);
    assert_near(spin_of(world, arm), 0, 1e-3);
    skua_joint_set_motor(world, hinge, (skua_motor){true, -4, 6});
    run_for(world, 7);
    assert_near(angle_of(world, arm), -4.4, 0.02);
    finish(world);
}

TEST(a_motor_of_any_strength_rests_at_its_limit_sleeps_there_and_leaves_at_once) {
    for (skua_joint_type type = SKUA_JOINT_REVOLUTE; type <= SKUA_JOINT_PRISMATIC; type++)
        for (int digits = 3; digits <= 15; digits += 3) {
            skua_world *world = new_space();
            skua_body rotor = new_rotor(world, 0);
            skua_motor motor = {true, 10, powf(10, (float)digits)};
            skua_joint joint = JOIN(world, type, .b = rotor, .limit = {true, 0, 1}, .motor = motor);
            for (int end = 1; end >= 0; end--) {
                run_for(world, 0.15);
                assert_near(angle_of(world, rotor) + position_of(world, rotor).x, end, 0.01);
                run_for(world, 5);
                assert_near(angle_of(world, rotor) + position_of(world, rotor).x, end, 0.006);
                assert_false(is_awake(world, rotor));
                motor.speed *= -1;
                skua_joint_set_motor(world, joint, motor);
            }
            // A limit that closes in takes the joint along.
            run_for(world, 1);
            CHANGE_JOINT(world, joint, limit.high, 0.2f);
            run_for(world, 2);
            assert_near(angle_of(world, rotor) + position_of(world, rotor).x, 0.2, 0.006);
            finish(world);
        }
}

TEST(a_fast_hinge_does_not_overshoot_its_limit) {
    skua_world *world = new_space();
    skua_body rotor = new_rotor(world, 300);
    JOIN(world, SKUA_JOINT_REVOLUTE, .b = rotor, .limit = {true, -1, 7});
    for (int step = 0; step < 10; step++) {
        run_steps(world, 1);
        assert_between(angle_of(world, rotor), 4.9, 7.02);
    }
    finish(world);
}

TEST(a_hinge_starts_at_zero_and_sees_a_teleport_with_its_whole_turns) {
    skua_world *world = new_space();
    skua_body a = skua_body_create(world, BODY(.angle = -8)), b = skua_body_create(world, BODY(.angle = 2));
    skua_joint hinge = JOIN(world, SKUA_JOINT_REVOLUTE, a, b);
    assert_near(skua_joint_get_state(world, hinge).angle, 0, 1e-5);
    skua_body_teleport(world, b, (skua_vec2){0, 0}, 22);
    run_steps(world, 1);
    assert_near(skua_joint_get_state(world, hinge).angle, 20, 1e-5);
    finish(world);
}

TEST(an_angular_spring_winds_up_to_a_target_of_several_turns) {
    skua_world *world = new_space();
    skua_body rotor = new_rotor(world, 0);
    JOIN(world, SKUA_JOINT_REVOLUTE, .b = rotor, .spring = {true, .hertz = 0.5f, .damping = 1, .target = 10});
    run_for(world, 1);
    assert_within_percent(angle_of(world, rotor), 10 * (1 - (1 + M_PI) * exp(-M_PI)), 1); // critically damped
    run_for(world, 5);
    assert_near(angle_of(world, rotor), 10, 0.02);
    finish(world);
}

TEST(a_hinge_at_its_limit_or_a_weld_reports_the_weight_and_moment_that_it_bears) {
    for (int welded = 0; welded <= 1; welded++) {
        skua_world *world = new_earth();
        skua_body shelf = new_box(world, 2, 0.5f, BODY(.position = {1, 0}), SHAPE(.density = 3));
        skua_joint bracket =
            JOIN(world, welded ? SKUA_JOINT_WELD : SKUA_JOINT_REVOLUTE, .b = shelf, .limit = {!welded, 0, !welded});
        for (int asleep = 0; asleep <= 1; asleep++) {
            run_for(world, asleep ? 3 : 0.4);
            skua_joint_state joint = skua_joint_get_state(world, bracket);
            assert_at(joint.force, 0, 3 * GRAVITY, 0.3);
            assert_within_percent(joint.torque, 3 * GRAVITY * 1, 1);
            assert_at(position_of(world, shelf), 1, 0, 0.01);
        }
        finish(world);
    }
}

TEST(welded_bodies_move_as_one) {
    skua_world *world = new_space();
    skua_body left = new_crate(world, -1, 0), right = new_crate(world, 1, 0);
    skua_joint weld = JOIN(world, SKUA_JOINT_WELD, left, right);
    skua_body_apply_impulse(world, right, (skua_vec2){0, 2});
    run_for(world, 1);
    assert_within_percent(spin_of(world, left), 2 / (2 * (1 + 1.0 / 6)), 1);
    assert_near(angle_of(world, left), angle_of(world, right), 1e-3);
    assert_below(gap_of(world, weld), 1e-3);
    finish(world);
}

TEST(a_sprung_weld_bends_by_torque_over_stiffness) {
    skua_world *world = new_space();
    skua_body rotor = new_rotor(world, 0);
    JOIN(world, SKUA_JOINT_WELD, .b = rotor, .spring = {true, .hertz = 2, .damping = 1});
    for (int step = 0; step < 120; step++) {
        skua_body_apply_torque(world, rotor, 40);
        run_steps(world, 1);
    }
    assert_within_percent(angle_of(world, rotor), 40 / pow(2 * M_PI * 2, 2), 1);
    finish(world);
}

TEST(a_swinging_chain_holds_together_and_gains_no_energy) {
    skua_world *world = new_earth();
    skua_body links[25] = {0};
    skua_joint pins[LENGTH(links)];
    for (int i = 0; i < LENGTH(links); i++) {
        links[i] = new_box(world, 0.4f, 0.1f, BODY(.position = {0.4f * i + 0.2f, 0}), NULL);
        pins[i] =
            JOIN(world, SKUA_JOINT_REVOLUTE, i ? links[i - 1] : (skua_body){0}, links[i], .anchor = {0.4f * i, 0});
    }
    for (int sample = 0; sample < 40; sample++) {
        run_steps(world, 6);
        double energy = 0;
        for (int i = 0; i < LENGTH(links); i++) {
            assert_below(gap_of(world, pins[i]), 0.03);
            energy += energy_of(world, links[i]);
        }
        assert_below(energy, 0.1);
    }
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pendulum_keeps_its_energy_and_its_length),
        cmocka_unit_test(a_hinged_rod_swings_with_the_period_of_a_compound_pendulum),
        cmocka_unit_test(a_motor_accelerates_at_its_torque_limit_and_then_holds_its_speed),
        cmocka_unit_test(a_motor_turns_both_of_its_bodies_and_keeps_their_angular_momentum),
        cmocka_unit_test(a_wheel_is_driven_at_any_rate_and_its_turns_are_counted),
        cmocka_unit_test(a_driven_hinge_stops_at_limits_beyond_whole_turns),
        cmocka_unit_test(a_motor_of_any_strength_rests_at_its_limit_sleeps_there_and_leaves_at_once),
        cmocka_unit_test(a_fast_hinge_does_not_overshoot_its_limit),
        cmocka_unit_test(a_hinge_starts_at_zero_and_sees_a_teleport_with_its_whole_turns),
        cmocka_unit_test(an_angular_spring_winds_up_to_a_target_of_several_turns),
        cmocka_unit_test(a_hinge_at_its_limit_or_a_weld_reports_the_weight_and_moment_that_it_bears),
        cmocka_unit_test(welded_bodies_move_as_one),
        cmocka_unit_test(a_sprung_weld_bends_by_torque_over_stiffness),
        cmocka_unit_test(a_swinging_chain_holds_together_and_gains_no_energy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
