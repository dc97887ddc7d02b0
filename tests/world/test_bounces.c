// A bounce happens when and where the bodies meet, whatever part of a step that is, and adds no energy.
#include "support/plane.h"
#include "support/tally.h"

enum { PHASES = 10 };

#define ELASTIC MADE_OF(.restitution = 1)

// The ball leaves on the mirrored path, at any phase and angle, whichever of the two has the restitution.
static void bounce_off_wall(float speed) {
    for (int slant = 0; slant <= 4; slant++)
        for (int phase = 0; phase < 4 * PHASES; phase++) {
            bool elastic_wall = phase % 2;
            float sideways = speed * slant / 2, restitution = phase % 4 < 2 ? 1 : 0.6f;
            float arrival = TICK * (2 + phase / (4.0f * PHASES)), after = 6 * TICK - arrival;
            skua_world *world = new_space();
            new_ground(world, MADE_OF(.restitution = elastic_wall ? restitution : 0));
            skua_body ball =
                new_ball(world, 0.2f, BODY(.position = {0, 0.2f + speed * arrival}, .velocity = {sideways, -speed}),
                         MADE_OF(.restitution = elastic_wall ? 0 : restitution));
            run_steps(world, 6);
            assert_at(velocity_of(world, ball), sideways, restitution * speed, 0.005 * speed);
            assert_at(position_of(world, ball), sideways * 6 * TICK, 0.2 + restitution * speed * after, 0.02);
            finish(world);
        }
}

TEST(a_bounce_is_exact_at_a_walking_pace) { bounce_off_wall(3); }

TEST(a_bounce_is_exact_at_two_radii_a_step) { bounce_off_wall(25); }

TEST(a_bounce_is_exact_at_many_radii_a_step) { bounce_off_wall(140); }

TEST(an_elastic_ball_or_flat_crate_keeps_its_height_bounce_after_bounce) {
    for (int i = 0; i < 2 * PHASES; i++) {
        float height = 0.6f + 0.37f * i;
        skua_world *world = new_earth();
        new_ground(world, NULL);
        const skua_body_def *def = BODY(.position = {0, 0.25f + height});
        skua_body body = i % 2 ? new_ball(world, 0.25f, def, ELASTIC) : new_box(world, 0.9f, 0.5f, def, ELASTIC);
        double energy = energy_of(world, body), top = 0;
        for (int step = 0; step < 600; step++) {
            run_steps(world, 1);
            assert_below(energy_of(world, body), 1.01 * energy);
            if (step >= 400) top = fmax(top, position_of(world, body).y - 0.25);
        }
        assert_within_percent(top, height, 2);
        assert_near(angle_of(world, body), 0, 0.01);
        finish(world);
    }
}

TEST(a_cut_shot_sends_the_balls_off_at_right_angles) {
    for (int cut = 0; cut < 5; cut++)
        for (int phase = 0; phase < PHASES; phase++) {
            float angle = 0.25f * cut, speed = 4 + 3 * phase;
            skua_world *world = new_space();
            skua_body object = new_ball(world, 0.1f, BODY(.position = polar(0.2, angle)), ELASTIC);
            skua_body cue = new_ball(world, 0.1f, BODY(.position = {-1, 0}, .velocity = {speed, 0}), ELASTIC);
            run_for(world, 0.5);
            skua_vec2 passed = polar(speed * cosf(angle), angle);
            assert_at(velocity_of(world, object), passed.x, passed.y, 0.02 * speed);
            assert_at(velocity_of(world, cue), speed - passed.x, -passed.y, 0.02 * speed);
            finish(world);
        }
}

// As many balls leave the far end as came in.
static void rock_cradle(int count, int strikers, float speed, float gap, bool hung) {
    skua_world *world = hung ? new_earth() : new_space();
    skua_body balls[9];
    for (int i = 0; i < count; i++) {
        float x = (0.5f + gap) * i - (i < strikers ? 0.11f : 0);
        balls[i] = new_ball(world, 0.25f,
                            BODY(.position = {x, 0}, .velocity = {i < strikers ? speed : 0, 0},
                                 .angular_velocity = hung && i < strikers ? speed / 6 : 0),
                            ELASTIC);
        if (hung) JOIN(world, SKUA_JOINT_REVOLUTE, .b = balls[i], .anchor = {x, 6});
    }
    run_steps(world, 7);
    for (int i = 0; i < count; i++)
        assert_near(speed_of(world, balls[i]), i >= count - strikers ? speed : 0, 0.03 * speed);
    finish(world);
}

static void rock_cradles(bool hung) {
    for (int count = 3; count <= 9; count += 2)
        for (int i = 0; i < 12; i++) rock_cradle(count, 1 + i % 2, 2 + 0.7f * i, i % 3 ? 0 : 0.002f, hung);
}

TEST(a_row_of_loose_balls_passes_a_blow_to_its_far_end) { rock_cradles(false); }
TEST(a_cradle_on_hinges_passes_a_blow_to_its_far_end) { rock_cradles(true); }

// At the point that is struck, the paddle acts as a mass of its inertia over the arm squared.
TEST(a_ball_rebounds_from_a_hinged_paddle_by_its_effective_mass) {
    for (int phase = 0; phase < PHASES; phase++) {
        float arm = 0.6f + 0.12f * phase, speed = 9;
        skua_world *world = new_space();
        skua_body paddle = new_box(world, 2, 0.1f, BODY(.position = {1, 0}, .mass = {3, .inertia = 1}), NULL);
        JOIN(world, SKUA_JOINT_REVOLUTE, .b = paddle);
        skua_body ball =
            new_ball(world, 0.1f,
                     BODY(.position = {arm, 0.31f + 0.014f * phase}, .velocity = {0, -speed}, .mass = {0.5f}), ELASTIC);
        run_steps(world, 3);
        double effective = (1 + 3.0) / (arm * arm), impulse = 2 * speed * 0.5 * effective / (0.5 + effective);
        assert_near(velocity_of(world, ball).y, impulse / 0.5 - speed, 0.02 * speed);
        assert_within_percent(spin_of(world, paddle), -impulse / effective / arm, 3);
        finish(world);
    }
}

TEST(a_ball_rebounds_from_a_light_box_on_the_ground_as_from_the_ground) {
    for (int phase = 0; phase < PHASES; phase++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        new_crate(world, 0, 0.5f);
        float height = 2 + 0.13f * phase;
        skua_body ball = new_ball(world, 0.3f, BODY(.position = {0, 1.3f + height}, .mass = {1 + phase}),
                                  MADE_OF(.restitution = 0.8f));
        run_for(world, 1.8 * sqrtf(2 * height / GRAVITY));
        assert_within_percent(position_of(world, ball).y - 1.3, 0.64 * height, 5);
        finish(world);
    }
}

TEST(elastic_balls_in_a_room_keep_their_energy) {
    skua_world *world = new_space();
    dice dice = {3};
    for (int side = 0; side < 4; side++)
        new_box(world, 1, 7, FIXED(.position = polar(3, side * M_PI_2), .angle = side * M_PI_2), NULL);
    skua_body balls[16];
    double before = 0, after = 0;
    for (int i = 0; i < LENGTH(balls); i++) {
        skua_vec2 place = polar(1 + i % 2, i * M_PI / 8);
        balls[i] = new_ball(world, 0.15f + 0.05f * (i % 4),
                            BODY(.position = place, .velocity = random_point(&dice, 12)), ELASTIC);
        before += energy_of(world, balls[i]);
    }
    run_for(world, 10);
    for (int i = 0; i < LENGTH(balls); i++) after += energy_of(world, balls[i]);
    assert_between(after, 0.97 * before, 1.005 * before);
    finish(world);
}

TEST(hit_events_and_breakable_joints_feel_a_bounce_at_any_phase) {
    for (int phase = 0; phase < 2 * PHASES; phase++) {
        bool weak = phase % 2;
        skua_world *world = new_space();
        skua_body shield = new_box(world, 0.2f, 2, BODY(.mass = {50, .inertia = 20}), SHAPE(.report_hits = true));
        // Turning the ball round takes 24 N·s: at least 1,440 N, were it spread over the whole step.
        JOIN(world, SKUA_JOINT_WELD, .b = shield, .break_force = weak ? 500 : 1e6f);
        new_ball(world, 0.1f, BODY(.position = {-0.6f - 0.01f * phase, 0}, .velocity = {12, 0}, .mass = {1}), ELASTIC);
        tally tally = {0};
        tally_steps(world, &tally, 10);
        assert_int_equal(tally.hits, 1);
        assert_int_equal(tally.breaks, weak);
        assert_within_percent(tally.first_hit.speed, 12, 1);
        assert_within_percent(tally.first_hit.impulse, 24, 3);
        finish(world);
    }
}

TEST(a_sensor_sees_a_ball_that_goes_through_it_and_back_within_a_step) {
    for (int phase = 0; phase < PHASES; phase++) {
        skua_world *world = new_space();
        new_ground(world, NULL);
        new_box(world, 2, 0.02f, FIXED(.position = {0, 0.2f}), SHAPE(.sensor = true));
        new_ball(world, 0.05f, BODY(.position = {0, 2.6f + 0.08f * phase}, .velocity = {0, -120}), ELASTIC);
        tally tally = {0};
        tally_steps(world, &tally, 5);
        assert_tally(tally.sensors, 2, 2);
        finish(world);
    }
}

TEST(a_dropped_crate_without_restitution_does_not_hop) {
    for (int i = 0; i < 2 * PHASES; i++) {
        float size = i % 2 ? 1 : 0.3f, height = 0.5f + 0.6f * i;
        skua_world *world = new_earth();
        new_ground(world, NULL);
        skua_body crate = new_box(world, size, size, BODY(.position = {0, size / 2 + height}), NULL);
        run_steps(world, (int)(sqrtf(2 * height / GRAVITY) / TICK) + 1);
        for (int step = 0; step < 40; step++) {
            run_steps(world, 1);
            assert_below(position_of(world, crate).y, size / 2 + 0.005);
        }
        assert_at(position_of(world, crate), 0, size / 2, 0.005);
        finish(world);
    }
}

TEST(a_straight_break_is_symmetric_and_keeps_its_energy) {
    enum { ROWS = 5 };
    skua_world *world = new_space();
    skua_body cue = new_ball(world, 0.25f, BODY(.position = {-3, 0}, .velocity = {10, 0}), ELASTIC), rack[ROWS][ROWS];
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i <= row; i++)
            rack[row][i] =
                new_ball(world, 0.25f, BODY(.position = {0.25f * sqrtf(3) * row, 0.5f * i - 0.25f * row}), ELASTIC);
    double before = energy_of(world, cue);
    run_for(world, 1);
    double after = energy_of(world, cue);
    for (int row = 0; row < ROWS; row++)
        for (int i = 0; i <= row; i++) {
            after += energy_of(world, rack[row][i]);
            assert_near(speed_of(world, rack[row][i]), speed_of(world, rack[row][row - i]), 0.02);
        }
    assert_within_percent(after, before, 0.5);
    finish(world);
}

TEST(a_heavy_ball_keeps_its_bounce_on_an_elastic_slab) {
    for (int mass = 10; mass <= 1000; mass *= 10) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        new_box(world, 2, 0.5f, BODY(.position = {0, 0.25f}), ELASTIC);
        skua_body ball = new_ball(world, 0.3f, BODY(.position = {0, 2.8f}, .mass = {mass}), ELASTIC);
        run_for(world, 2 * sqrtf(2 * 2 / GRAVITY));
        assert_within_percent(position_of(world, ball).y - 0.8, 2, 3);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_is_exact_at_a_walking_pace),
        cmocka_unit_test(a_bounce_is_exact_at_two_radii_a_step),
        cmocka_unit_test(a_bounce_is_exact_at_many_radii_a_step),
        cmocka_unit_test(an_elastic_ball_or_flat_crate_keeps_its_height_bounce_after_bounce),
        cmocka_unit_test(a_cut_shot_sends_the_balls_off_at_right_angles),
        cmocka_unit_test(a_row_of_loose_balls_passes_a_blow_to_its_far_end),
        cmocka_unit_test(a_cradle_on_hinges_passes_a_blow_to_its_far_end),
        cmocka_unit_test(a_ball_rebounds_from_a_hinged_paddle_by_its_effective_mass),
        cmocka_unit_test(a_ball_rebounds_from_a_light_box_on_the_ground_as_from_the_ground),
        cmocka_unit_test(elastic_balls_in_a_room_keep_their_energy),
        cmocka_unit_test(hit_events_and_breakable_joints_feel_a_bounce_at_any_phase),
        cmocka_unit_test(a_sensor_sees_a_ball_that_goes_through_it_and_back_within_a_step),
        cmocka_unit_test(a_dropped_crate_without_restitution_does_not_hop),
        cmocka_unit_test(a_straight_break_is_symmetric_and_keeps_its_energy),
        cmocka_unit_test(a_heavy_ball_keeps_its_bounce_on_an_elastic_slab),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
