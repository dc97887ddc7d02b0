// Every kind of joint, and friction, keeps its own law under a load a thousand times its bodies' weight.
#include "support/plane.h"
#include "support/stage.h"

#define TONNE 1000.0f

static skua_body new_link(skua_world *world, float x, float y, float mass) {
    return new_box(world, 0.1f, 0.5f, BODY(.position = {x, y}), SHAPE(.density = 20 * mass, .filter.group = -1));
}

typedef struct hanging {
    skua_body top, weight;
} hanging;

// Four links of 1 kg and a weight, hanging from (x, 0) but not yet joined there.
static hanging new_hanging(skua_world *world, float x, float mass) {
    hanging made = {new_link(world, x, -0.25f, 1)};
    made.weight = made.top;
    for (int i = 1; i <= 4; i++) {
        skua_body next = new_link(world, x, -0.25f - 0.5f * i, i < 4 ? 1 : mass);
        JOIN(world, SKUA_JOINT_REVOLUTE, made.weight, next, .anchor = {x, -0.5f * i});
        made.weight = next;
    }
    return made;
}

TEST(a_pulley_with_chained_weights_is_atwoods_machine) {
    skua_world *world = new_earth();
    hanging light = new_hanging(world, -1, TONNE), heavy = new_hanging(world, 1, 1.5f * TONNE);
    JOIN(world, SKUA_JOINT_PULLEY, light.top, heavy.top, .anchor_a = {-1, 0}, .anchor_b = {1, 0}, .ground_a = {-1, 5},
         .ground_b = {1, 5});
    run_for(world, 1);
    assert_within_percent(velocity_of(world, light.weight).y, GRAVITY * 0.5 * TONNE / (2.5 * TONNE + 8), 1);
    assert_near(position_of(world, light.weight).y + position_of(world, heavy.weight).y, -4.5, 0.005);
    finish(world);
}

TEST(a_braked_pinion_holds_a_loaded_rack) {
    skua_world *world = new_earth();
    hanging load = new_hanging(world, 0, TONNE);
    skua_body pinion = new_ball(world, 0.2f, BODY(.position = {2, 0}), NULL);
    skua_joint axle = JOIN(world, SKUA_JOINT_REVOLUTE, .b = pinion, .anchor = {2, 0}, .motor = {true, 0, 1e5f});
    skua_joint slide = JOIN(world, SKUA_JOINT_PRISMATIC, .b = load.top, .axis = {0, 1});
    JOIN(world, SKUA_JOINT_GEAR, .joint_a = axle, .joint_b = slide, .ratio = 5);
    run_for(world, 0.4);
    assert_within_percent(fabsf(skua_joint_get_state(world, axle).motor_effort), (TONNE + 4) * GRAVITY / 5, 1);
    run_for(world, 3);
    assert_near(position_of(world, load.weight).y, -2.25, 0.005);
    assert_false(is_awake(world, load.weight));
    finish(world);
}

TEST(a_winch_lifts_with_the_force_that_it_has_and_no_faster_than_it_is_set_to) {
    for (int i = 0; i < 4; i++) {
        const float strength = i % 2 ? 3 : 1.2f, most = strength * (TONNE + 4) * GRAVITY;
        skua_world *world = new_earth();
        hanging load = new_hanging(world, 0, TONNE);
        if (i < 2)
            JOIN(world, SKUA_JOINT_PRISMATIC, .b = load.top, .axis = {0, 1}, .motor = {true, 3, most});
        else
            JOIN(world, SKUA_JOINT_MOTOR, .b = load.top, .linear_motor = {true, {0, 3}, most});
        run_for(world, 1);
        assert_within_percent(velocity_of(world, load.weight).y, fmin((strength - 1) * GRAVITY, 3), 3);
        finish(world);
    }
}

TEST(a_slack_chain_or_rope_that_snaps_taut_neither_opens_nor_gains_energy) {
    enum { LINKS = 20 };
    for (int i = 0; i < 6; i++) {
        const bool beads = i % 2;
        skua_world *world = new_earth();
        skua_body bodies[LINKS];
        skua_joint joints[LINKS];
        skua_vec2 end = {0, 0};
        double before = 0;
        for (int k = 0; k < LINKS; k++) {
            const float angle = k < LINKS / 2 ? -1.4f : 1.3f, mass = k + 1 < LINKS ? 1 : powf(10, 1 + (i >> 1));
            const skua_vec2 way = polar(0.5, angle), start = end, middle = {start.x + way.x / 2, start.y + way.y / 2};
            const skua_body previous = k ? bodies[k - 1] : (skua_body){0};
            end = (skua_vec2){start.x + way.x, start.y + way.y};
            bodies[k] = new_box(world, 0.5f, 0.1f, BODY(.position = beads ? end : middle, .angle = angle),
                                SHAPE(.density = 20 * mass, .filter.group = -1));
            joints[k] = beads
                            ? JOIN(world, SKUA_JOINT_DISTANCE, previous, bodies[k], .anchor_a = start, .anchor_b = end)
                            : JOIN(world, SKUA_JOINT_REVOLUTE, previous, bodies[k], .anchor = start);
            before += energy_of(world, bodies[k]);
        }
        for (int step = 0; step < 300; step++) {
            double energy = 0;
            run_steps(world, 1);
            for (int k = 0; k < LINKS; k++)
                energy += energy_of(world, bodies[k]), assert_near(gap_of(world, joints[k]), beads ? 0.5 : 0, 0.03);
            assert_below(energy, before + 1);
        }
        finish(world);
    }
}

// Links that cross are pushed apart, which gives back a little of what the landing took.
TEST(a_chain_that_is_tangled_through_itself_stays_joined_and_comes_to_rest) {
    enum { LINKS = 40 };
    for (int seed = 0; seed < TRIALS(12); seed++) {
        dice dice = {seed};
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body links[LINKS];
        skua_joint joints[LINKS];
        skua_vec2 start = {0, 17};
        double before = 0;
        for (int i = 0; i < LINKS; i++) {
            const float angle = 0.8f * i + random_between(&dice, -1, 1);
            const skua_vec2 half = polar(0.2, angle);
            links[i] =
                new_box(world, 0.36f, 0.1f, BODY(.position = {start.x + half.x, start.y + half.y}, .angle = angle),
                        SHAPE(.density = i || seed % 2 ? 20 : 2000));
            if (i) joints[i] = JOIN(world, SKUA_JOINT_REVOLUTE, links[i - 1], links[i], .anchor = start);
            start = (skua_vec2){start.x + 2 * half.x, start.y + 2 * half.y};
            before += energy_of(world, links[i]);
        }
        double least = before;
        for (int step = 0; step < 300; step++) {
            double energy = 0;
            run_steps(world, 1);
            for (int i = 0; i < LINKS; i++) energy += energy_of(world, links[i]);
            assert_below(energy, fmin(least + 0.1 * before, 1.02 * before));
            for (int i = 1; i < LINKS; i++) assert_below(gap_of(world, joints[i]), 0.1);
            least = fmin(least, energy);
        }
        for (int i = 0; i < LINKS; i++) assert_below(speed_of(world, links[i]), 1);
        finish(world);
    }
}

TEST(a_joined_pair_keeps_its_spin) {
    for (int spin = 10; spin <= 40; spin *= 2)
        for (int welded = 0; welded < 2; welded++) {
            skua_world *world = new_space();
            skua_body bars[2];
            for (int i = 0; i < 2; i++)
                bars[i] = new_box(
                    world, 1, 0.3f,
                    BODY(.position = {i - 0.5f, 0}, .velocity = {0, (i - 0.5f) * spin}, .angular_velocity = spin),
                    NULL);
            JOIN(world, welded ? SKUA_JOINT_WELD : SKUA_JOINT_REVOLUTE, bars[0], bars[1]);
            run_for(world, 10);
            assert_within_percent(spin_of(world, bars[0]), spin, 2);
            finish(world);
        }
}

TEST(a_knee_stays_shut_through_a_hard_landing_and_the_limb_does_not_rebound) {
    for (int i = 0; i < 20; i++) {
        const float height = 1 + 0.6f * i;
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body shin = new_box(world, 0.1f, 0.5f, BODY(.position = {0, height}, .angle = -0.2f), NULL),
                  thigh = new_box(world, 0.1f, 0.5f, BODY(.position = {0, height + 0.49f}, .angle = 0.2f), NULL);
        skua_joint knee = JOIN(world, SKUA_JOINT_REVOLUTE, shin, thigh, .anchor = {0.05f, height + 0.245f});
        for (int step = 0; step < 130; step++) run_steps(world, 1), assert_below(gap_of(world, knee), 0.02);
        finish(world);
    }
}

TEST(a_joint_reports_the_peak_of_an_impact_that_is_over_within_the_step) {
    skua_world *world = new_space();
    skua_body weight = new_ball(world, 0.1f, BODY(.position = {0.95f, 0}, .velocity = {12, 0}, .mass = {2}), NULL);
    skua_joint rope = JOIN(world, SKUA_JOINT_DISTANCE, .b = weight, .anchor_b = {0.95f, 0}, .limit = {true, 0, 1});
    run_steps(world, 1);
    skua_joint_state after = skua_joint_get_state(world, rope);
    // 24 N·s are taken in one substep, or shared between two.
    assert_between(after.peak_force, 0.5 * 24 * 240, 1.01 * 24 * 240);
    assert_below(hypotf(after.force.x, after.force.y), 0.1 * after.peak_force);
    assert_near(after.peak_torque, 0, 1e-3);
    run_steps(world, 5);
    assert_below(skua_joint_get_state(world, rope).peak_force, 1);
    finish(world);
}

TEST(a_steady_load_is_its_own_peak) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .never_sleep = true});
    skua_joint weld = JOIN(world, SKUA_JOINT_WELD, .b = new_crate(world, 2, 0));
    run_for(world, 2);
    assert_within_percent(skua_joint_get_state(world, weld).peak_force, GRAVITY, 1);
    assert_within_percent(skua_joint_get_state(world, weld).peak_torque, 2 * GRAVITY, 1);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pulley_with_chained_weights_is_atwoods_machine),
        cmocka_unit_test(a_braked_pinion_holds_a_loaded_rack),
        cmocka_unit_test(a_winch_lifts_with_the_force_that_it_has_and_no_faster_than_it_is_set_to),
        cmocka_unit_test(a_slack_chain_or_rope_that_snaps_taut_neither_opens_nor_gains_energy),
        cmocka_unit_test(a_chain_that_is_tangled_through_itself_stays_joined_and_comes_to_rest),
        cmocka_unit_test(a_joined_pair_keeps_its_spin),
        cmocka_unit_test(a_knee_stays_shut_through_a_hard_landing_and_the_limb_does_not_rebound),
        cmocka_unit_test(a_joint_reports_the_peak_of_an_impact_that_is_over_within_the_step),
        cmocka_unit_test(a_steady_load_is_its_own_peak),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
