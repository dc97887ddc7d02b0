// Bullets hit whatever is in their way, moving or not, and nothing else. Every world here is weightless.
#include "support/plane.h"
#include "support/stage.h"

enum { PHASES = 12 }; // starting places, spread over one step's travel

#define RADIUS 0.04f

static const float speeds[] = {30, 110, 380};

static skua_body new_bullet(skua_world *world, skua_vec2 position, skua_vec2 velocity, float restitution) {
    return new_ball(world, RADIUS, BODY(.position = position, .velocity = velocity, .bullet = true),
                    MADE_OF(.restitution = restitution));
}

// A distance that takes from one to two steps.
static float run_up(float speed, int phase) { return speed * TICK * (1 + (float)phase / PHASES); }

static double mass_of(skua_world *world, skua_body body) { return skua_body_get_mass(world, body).mass; }

TEST(equal_bullets_that_meet_head_on_part_by_their_restitution) {
    for (int i = 0; i < LENGTH(speeds); i++)
        for (int phase = 0; phase < PHASES; phase++) {
            float speed = speeds[i], restitution = 0.5f * (phase % 3);
            skua_world *world = new_space();
            skua_body left = new_bullet(world, (skua_vec2){-run_up(speed, phase)}, (skua_vec2){speed}, restitution);
            skua_body right = new_bullet(world, (skua_vec2){run_up(speed, phase)}, (skua_vec2){-speed}, restitution);
            run_steps(world, 6);
            assert_below(position_of(world, left).x, position_of(world, right).x);
            assert_at(velocity_of(world, left), -restitution * speed, 0, 0.02 * speed);
            assert_near(velocity_of(world, left).x + velocity_of(world, right).x, 0, 1e-4 * speed);
            finish(world);
        }
}

// The line between their centres is the diagonal when they touch, so they trade velocities.
TEST(elastic_bullets_that_cross_at_right_angles_each_turn_the_corner) {
    for (int i = 0; i < LENGTH(speeds); i++)
        for (int phase = 0; phase < PHASES; phase++) {
            float speed = speeds[i], back = -run_up(speed, phase);
            skua_world *world = new_space();
            skua_body east = new_bullet(world, (skua_vec2){back, 0}, (skua_vec2){speed, 0}, 1);
            skua_body north = new_bullet(world, (skua_vec2){0, back}, (skua_vec2){0, speed}, 1);
            run_steps(world, 4);
            assert_at(velocity_of(world, east), 0, speed, 0.02 * speed);
            assert_at(velocity_of(world, north), speed, 0, 0.02 * speed);
            finish(world);
        }
}

TEST(a_bullet_shares_its_momentum_with_a_loose_plank_awake_or_asleep) {
    for (int i = 0; i < LENGTH(speeds); i++)
        for (int phase = 0; phase < PHASES; phase++) {
            skua_world *world = new_space();
            skua_body plank =
                new_box(world, 0.03f, 2, BODY(.asleep = phase % 2), SHAPE(.density = 1 + 4 * (phase % 3)));
            skua_body bullet = new_bullet(world, (skua_vec2){-run_up(speeds[i], phase)}, (skua_vec2){speeds[i]}, 0);
            run_steps(world, 8);
            double light = mass_of(world, bullet), heavy = mass_of(world, plank);
            assert_below(position_of(world, bullet).x, position_of(world, plank).x);
            assert_within_percent(light * velocity_of(world, bullet).x + heavy * velocity_of(world, plank).x,
                                  light * speeds[i], 0.01);
            assert_within_percent(velocity_of(world, plank).x, speeds[i] * light / (light + heavy), 3);
            finish(world);
        }
}

TEST(a_fast_paddle_bats_a_bullet_awake_or_asleep_at_twice_its_own_speed) {
    for (int i = 0; i < 2; i++)
        for (int phase = 0; phase < PHASES; phase++) {
            skua_world *world = new_space();
            skua_body paddle =
                new_box(world, 0.05f, 2,
                        BODY(SKUA_KINEMATIC, {-run_up(speeds[i], phase), 0}, .velocity = {speeds[i], 0}), NULL);
            skua_body bullet =
                new_ball(world, RADIUS, BODY(.bullet = true, .asleep = phase % 2), MADE_OF(.restitution = 1));
            run_steps(world, 6);
            assert_above(position_of(world, bullet).x, position_of(world, paddle).x);
            assert_at(velocity_of(world, bullet), 2 * speeds[i], 0, 0.04 * speeds[i]);
            finish(world);
        }
}

TEST(a_spinning_paddle_does_not_sweep_through_a_bullet) {
    for (int spin = 10; spin <= 40; spin *= 2)
        for (int phase = 0; phase < PHASES; phase++) {
            skua_world *world = new_space();
            new_box(world, 4, 0.05f, BODY(SKUA_KINEMATIC, .angle = -run_up(spin, phase), .angular_velocity = spin),
                    NULL);
            skua_body bullet = new_bullet(world, (skua_vec2){1.5f, 0}, (skua_vec2){0, 0}, 1);
            run_steps(world, 3);
            assert_within_percent(speed_of(world, bullet), 2 * 1.5 * spin, 10);
            finish(world);
        }
}

// It goes down to a mirror at 45 degrees, and from there to the right.
TEST(a_bullet_hits_a_loose_plank_straight_after_a_ricochet) {
    for (int i = 0; i < LENGTH(speeds); i++)
        for (int phase = 0; phase < PHASES; phase++) {
            skua_world *world = new_space();
            new_box(world, 0.6f, 0.05f, FIXED(.angle = -M_PI_4), NULL);
            skua_body plank = new_box(world, 0.05f, 2, BODY(.position = {0.7f, 0.09f}), SHAPE(.density = 50));
            skua_body bullet =
                new_bullet(world, (skua_vec2){0, run_up(speeds[i], phase)}, (skua_vec2){0, -speeds[i]}, 1);
            run_steps(world, 10);
            assert_below(position_of(world, bullet).x, position_of(world, plank).x);
            assert_above(velocity_of(world, plank).x, speeds[i] * mass_of(world, bullet) / mass_of(world, plank));
            finish(world);
        }
}

TEST(a_near_miss_deflects_nothing) {
    for (int i = 0; i < LENGTH(speeds); i++)
        for (int phase = 0; phase < PHASES; phase++) {
            float speed = speeds[i], far = run_up(speed, phase), clear = 0.03f;
            skua_world *world = new_space();
            skua_body crate = new_crate(world, 0, -0.5f - RADIUS - clear);
            skua_body low = new_bullet(world, (skua_vec2){-far, 0}, (skua_vec2){speed, 0}, phase % 2);
            skua_body high = new_bullet(world, (skua_vec2){far, 2 * RADIUS + clear}, (skua_vec2){-speed, 0}, 0);
            run_steps(world, 6);
            assert_at(velocity_of(world, low), speed, 0, 1e-3);
            assert_at(velocity_of(world, high), -speed, 0, 1e-3);
            assert_near(position_of(world, low).x, 6 * TICK * speed - far, 1e-3);
            assert_below(speed_of(world, crate), 1e-3);
            finish(world);
        }
}

// A flipper lies along the x axis from its hinge at the origin, and swings up by a radian.
#define FLIPPER_LENGTH 1.5f
#define FLIPPER_RADIUS 0.08f
#define PINBALL_RADIUS 0.12f
#define FLIPPER_TORQUE 20000.0f // N·m, which adds 80 rad/s in a step

static skua_body new_flipper(skua_world *world, const skua_body_def *def) {
    skua_body flipper = skua_body_create(world, def);
    skua_shape_add_capsule(world, flipper, &(skua_capsule){{0, 0}, {FLIPPER_LENGTH, 0}, FLIPPER_RADIUS},
                           SHAPE(.density = 20));
    return flipper;
}

// The flipper is the joint's b, or else its a, for which the joint's angle runs backwards.
static skua_body new_motor_flipper(skua_world *world, float spin, float speed, float torque, bool is_b) {
    skua_body flipper = new_flipper(
        world, BODY(.velocity = {0, spin * FLIPPER_LENGTH / 2}, .angular_velocity = spin, .never_sleep = true));
    if (is_b)
        JOIN(world, SKUA_JOINT_REVOLUTE, .b = flipper, .limit = {true, 0, 1}, .motor = {true, speed, torque});
    else
        JOIN(world, SKUA_JOINT_REVOLUTE, .a = flipper, .limit = {true, -1, 0}, .motor = {true, -speed, torque});
    return flipper;
}

// At one of PHASES² places in the flipper's way.
static skua_body new_pinball(skua_world *world, int place, bool asleep) {
    int along = place % PHASES, around = place / PHASES;
    skua_vec2 position = polar(0.6 + 0.7 * along / PHASES, 0.4 + 0.55 * around / PHASES);
    return new_ball(world, PINBALL_RADIUS, BODY(.position = position, .bullet = true, .asleep = asleep),
                    MADE_OF(.restitution = 0.3f * (place % 5 % 3)));
}

static void assert_not_behind(skua_world *world, skua_body flipper, skua_body ball) {
    skua_vec2 local = skua_body_to_local(world, flipper, position_of(world, ball));
    if (hypotf(local.x, local.y) < FLIPPER_LENGTH) assert_above(local.y, 0);
}

TEST(a_flipper_that_a_motor_speeds_up_bats_a_bullet_from_rest_or_moving) {
    for (int speed = 20; speed <= 40; speed += 10)
        for (int variant = 0; variant < 8; variant++)
            for (int place = 0; place < PHASES * PHASES; place++) {
                skua_world *world = new_space();
                skua_body flipper = new_motor_flipper(world, variant & 1 ? 10 : 0, speed,
                                                      variant & 2 ? FLIPPER_TORQUE : FLIPPER_TORQUE / 4, variant & 4);
                skua_body ball = new_pinball(world, place, place % 7 == 0);
                for (int step = 0; step < 6; step++) run_steps(world, 1), assert_not_behind(world, flipper, ball);
                assert_above(speed_of(world, ball), 0.25 * speed);
                finish(world);
            }
}

TEST(a_kinematic_flipper_bats_a_bullet_from_rest_or_moving) {
    for (int speed = 20; speed <= 40; speed += 10)
        for (int moving = 0; moving < 2; moving++)
            for (int place = 0; place < PHASES * PHASES; place++) {
                skua_world *world = new_space();
                skua_body flipper = new_flipper(world, BODY(SKUA_KINEMATIC, .angle = -moving * speed * TICK));
                skua_body ball = new_pinball(world, place, place % 7 == 0);
                for (int step = 1 - moving; step <= 6; step++) {
                    skua_body_set_target(world, flipper, (skua_vec2){0, 0}, fminf(step * speed * TICK, 1));
                    run_steps(world, 1);
                    assert_not_behind(world, flipper, ball);
                }
                assert_above(speed_of(world, ball), 0.25 * speed);
                finish(world);
            }
}

TEST(a_flipper_leaves_alone_a_bullet_just_beyond_its_tip) {
    for (int speed = 20; speed <= 40; speed += 10)
        for (int phase = 0; phase < PHASES; phase++) {
            skua_world *world = new_space();
            skua_body flipper = new_motor_flipper(world, 0, speed, FLIPPER_TORQUE / 4, true);
            skua_vec2 position = polar(FLIPPER_LENGTH + FLIPPER_RADIUS + RADIUS + 0.06, (double)phase / PHASES);
            skua_body bullet = new_bullet(world, position, (skua_vec2){0, 0}, phase % 2);
            run_steps(world, 6);
            assert_near(angle_of(world, flipper), 1, 0.05);
            assert_below(speed_of(world, bullet), 1e-3);
            finish(world);
        }
}

// The motor presses the flipper against its limit. Each bullet crosses where it would swing if it were free.
TEST(a_stalled_flipper_deflects_no_near_miss_and_still_stops_a_hit) {
    for (int i = 0; i < LENGTH(speeds); i++)
        for (int phase = 0; phase < PHASES; phase++) {
            float speed = speeds[i], far = run_up(speed, phase);
            skua_world *world = new_space();
            new_motor_flipper(world, 0, -40, FLIPPER_TORQUE / 4, true);
            run_steps(world, 30);
            skua_body passing = new_bullet(world, (skua_vec2){1 - far, -0.2f}, (skua_vec2){speed, 0}, 0);
            run_steps(world, 4);
            assert_at(velocity_of(world, passing), speed, 0, 1e-3);
            skua_body falling = new_bullet(world, (skua_vec2){1, far}, (skua_vec2){0, -speed}, 0);
            run_steps(world, 4);
            assert_above(position_of(world, falling).y, 0);
            finish(world);
        }
}

// Enough flippers to be shared between threads, each with a ball. The second half of the swing is played twice.
static uint64_t hash_of_arcade(skua_host host) {
    skua_world *world = new_world(&(skua_world_def){.host = host});
    for (int i = 0; i < 401; i++) {
        skua_vec2 hinge = {5.0f * i, 0};
        skua_body flipper = new_flipper(world, BODY(.position = hinge));
        JOIN(world, SKUA_JOINT_REVOLUTE, .b = flipper, .anchor = hinge, .limit = {true, 0, 1},
             .motor = {i % 3, 20 + i % 20, FLIPPER_TORQUE / (1 + i % 4), .as_given = true});
        new_bullet(world, (skua_vec2){hinge.x + 0.8f, 0.2f + 0.1f * (i % 7)}, (skua_vec2){0, -2}, i % 2);
    }
    run_steps(world, 1);
    skua_history_reset(world, 1), skua_history_save(world);
    run_steps(world, 3);
    uint64_t hash = skua_world_hash(world);
    skua_history_restore(world, 1);
    run_steps(world, 3);
    assert_int_equal(skua_world_hash(world), hash);
    finish(world);
    return hash;
}

TEST(flippers_give_the_same_bits_on_any_lanes_and_threads_and_after_a_rollback) {
    assert_int_equal(hash_of_arcade((skua_host){.lanes = 4}), hash_of_arcade((skua_host){.threads = 3}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(equal_bullets_that_meet_head_on_part_by_their_restitution),
        cmocka_unit_test(elastic_bullets_that_cross_at_right_angles_each_turn_the_corner),
        cmocka_unit_test(a_bullet_shares_its_momentum_with_a_loose_plank_awake_or_asleep),
        cmocka_unit_test(a_fast_paddle_bats_a_bullet_awake_or_asleep_at_twice_its_own_speed),
        cmocka_unit_test(a_spinning_paddle_does_not_sweep_through_a_bullet),
        cmocka_unit_test(a_bullet_hits_a_loose_plank_straight_after_a_ricochet),
        cmocka_unit_test(a_near_miss_deflects_nothing),
        cmocka_unit_test(a_flipper_that_a_motor_speeds_up_bats_a_bullet_from_rest_or_moving),
        cmocka_unit_test(a_kinematic_flipper_bats_a_bullet_from_rest_or_moving),
        cmocka_unit_test(a_flipper_leaves_alone_a_bullet_just_beyond_its_tip),
        cmocka_unit_test(a_stalled_flipper_deflects_no_near_miss_and_still_stops_a_hit),
        cmocka_unit_test(flippers_give_the_same_bits_on_any_lanes_and_threads_and_after_a_rollback),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
