// The general rules of continuous collision, in seeded random scenes at the defaults: nothing ends on the far side of a
// solid, and nothing is seen far inside one after an ordinary fall.
#include "support/oddments.h"

enum { SEEDS = TRIALS(60) };

enum wall { WALL_CHAIN, WALL_ONE_SIDED, WALL_SEGMENTS, WALL_BOXES, WALL_CAPSULES, WALLS };

static void add_pen(skua_world *world, skua_body pen, int kind, const skua_vec2 *outline, int count,
                    const skua_shape_def *def) {
    if (kind <= WALL_ONE_SIDED)
        skua_shape_add_chain(world, pen, &(skua_chain){outline, count, true, kind == WALL_ONE_SIDED}, def);
    for (int i = 0; i < count; i++) {
        skua_vec2 a = outline[i], b = outline[(i + 1) % count];
        skua_box box = {
            {(float)distance_between(a, b), 0.04f}, {(a.x + b.x) / 2, (a.y + b.y) / 2}, atan2f(b.y - a.y, b.x - a.x)};
        if (kind == WALL_SEGMENTS) skua_shape_add_segment(world, pen, &(skua_segment){a, b}, def);
        if (kind == WALL_BOXES) skua_shape_add_box(world, pen, &box, def);
        if (kind == WALL_CAPSULES) skua_shape_add_capsule(world, pen, &(skua_capsule){a, b, 0.02f}, def);
    }
}

static void rattle(int seed, skua_body_def pen_def) {
    dice dice = {seed};
    skua_vec2 outline[12];
    random_star(&dice, outline, LENGTH(outline), 3, 8);
    skua_world *world = new_earth();
    skua_body pen = skua_body_create(world, &pen_def), shots[16];
    add_pen(world, pen, seed % WALLS, outline, LENGTH(outline),
            MADE_OF(.friction = 0.3f * (seed % 3), .restitution = 0.3f * (seed % 4)));
    float speed = random_between(&dice, 5, 300);
    for (int i = 0; i < LENGTH(shots); i++) {
        skua_body_def def = {.position = {0.9f * (i % 4 - 1.5f), 0.9f * (floorf(i / 4.0f) - 1.5f)},
                             .velocity = random_point(&dice, speed),
                             .angular_velocity = random_between(&dice, -40, 40)};
        shots[i] = new_oddment(world, &dice, i % ODDMENTS, random_between(&dice, 0.03f, 0.4f), &def, NULL);
    }
    for (int step = 0; step < 90; step++) {
        run_steps(world, 1);
        for (int i = 0; i < LENGTH(shots); i++) {
            skua_vec2 at = skua_body_to_local(world, pen, position_of(world, shots[i]));
            if (!is_inside(at, outline, LENGTH(outline)) && distance_to_border(at, outline, LENGTH(outline)) > 0.5)
                fail_with("seed %d: shot %d left the pen in step %d", seed, i, step);
        }
    }
    finish(world);
}

TEST(nothing_leaves_a_static_pen) {
    for (int seed = 0; seed < SEEDS; seed++) rattle(seed, (skua_body_def){SKUA_STATIC});
}

TEST(nothing_leaves_a_pen_that_moves_and_turns) {
    for (int seed = 0; seed < SEEDS; seed++)
        rattle(seed,
               (skua_body_def){SKUA_KINEMATIC, .velocity = polar(seed % 7 * 5, seed), .angular_velocity = seed % 3});
}

// A stack of loose planks across two trestles, or on the ground, and something thrown down at it.
TEST(nothing_passes_a_loose_plank) {
    for (int seed = 0; seed < SEEDS; seed++) {
        dice dice = {seed};
        skua_world *world = new_earth();
        float thick = random_between(&dice, 0.02f, 0.2f), reach = random_between(&dice, 0.05f, 0.5f);
        if (seed % 2) new_ground(world, NULL);
        for (int side = -1; side <= 1; side += 2)
            new_box(world, 0.2f, 1, FIXED(.position = {2.0f * side, -0.5f}), NULL);
        skua_body plank = new_box(world, 6, thick, BODY(.position = {0, thick / 2}), SHAPE(.density = 20));
        run_steps(world, seed % 3 ? 1 : 60);
        skua_body_def def = {.position = {random_between(&dice, -1, 1), random_between(&dice, 1, 3)},
                             .angle = random_between(&dice, 0, 7),
                             .velocity = {0, -random_between(&dice, 5, 100)}};
        skua_body thrown = new_oddment(world, &dice, seed / 2 % ODDMENTS, reach, &def, NULL);
        for (int step = 0; step < 60; step++) {
            run_steps(world, 1);
            skua_vec2 at = skua_body_to_local(world, plank, position_of(world, thrown));
            if (fabsf(at.x) > 2.5f) break;
            if (at.y < -thick / 2) fail_with("seed %d: it passed in step %d", seed, step);
        }
        finish(world);
    }
}

// From up to 10 m, onto the ground or onto what lies there. Dynamic bodies are judged until they have landed on each
// other, since their contacts then yield.
TEST(nothing_is_seen_more_than_2_cm_inside_what_it_fell_on) {
    for (int seed = 0; seed < SEEDS; seed++) {
        dice dice = {seed};
        skua_world *world = new_earth();
        skua_body ground = new_ground(world, NULL), bodies[2];
        float reach = random_between(&dice, 0.1f, 1);
        for (int i = 0; i < 2; i++) {
            skua_body_def def = {
                .position = {reach * random_between(&dice, -0.3f, 0.3f), reach + i * random_between(&dice, 2.5f, 10)},
                .angle = random_between(&dice, 0, 7)};
            bodies[i] = new_oddment(world, &dice, random_below(&dice, ODDMENTS), reach, &def, NULL);
        }
        for (int step = 0, landed = false; step < 180; step++) {
            run_steps(world, 1);
            double depth = fmax(overlap_of(world, ground, bodies[0]), overlap_of(world, ground, bodies[1]));
            if (!landed) depth = fmax(depth, overlap_of(world, bodies[0], bodies[1]));
            if (depth > 0.02) fail_with("seed %d: an overlap of %g in step %d", seed, depth, step);
            landed |= velocity_of(world, bodies[1]).x != 0 || spin_of(world, bodies[1]) != 0;
        }
        finish(world);
    }
}

enum drive { BY_SPIN, BY_TARGET, BY_MOTOR, BY_TORQUE, BY_IMPULSE, BY_SPRING, DRIVES };

static skua_body new_flipper(skua_world *world, int drive, float spin) {
    skua_body flipper = skua_body_create(world, BODY(.type = drive <= BY_TARGET ? SKUA_KINEMATIC : SKUA_DYNAMIC));
    skua_shape_add_capsule(world, flipper, &(skua_capsule){{0, 0}, {2, 0}, 0.03f}, SHAPE(.density = 500));
    if (drive == BY_SPIN) assert_ok(skua_body_set_angular_velocity(world, flipper, spin));
    if (drive > BY_TARGET)
        JOIN(world, SKUA_JOINT_REVOLUTE, .b = flipper, .motor = {drive == BY_MOTOR, spin, 1e7f, .as_given = true},
             .spring = {drive == BY_SPRING, spin / 12, 0, 2, .as_given = true});
    if (drive == BY_IMPULSE) assert_ok(skua_body_set_angular_velocity(world, flipper, 1.3f * spin));
    return flipper;
}

TEST(a_flipper_bats_what_is_in_its_way_however_it_is_driven) {
    for (int seed = 0; seed < SEEDS; seed++) {
        dice dice = {seed};
        skua_world *world = new_space();
        int drive = seed % DRIVES;
        float spin = random_between(&dice, 10, 50), bearing = random_between(&dice, 0.2f, 1);
        skua_body flipper = new_flipper(world, drive, spin);
        skua_body_def def = {.position = polar(random_between(&dice, 1, 1.8f), bearing), .asleep = seed / DRIVES % 2};
        skua_body ball =
            new_oddment(world, &dice, random_below(&dice, ODDMENTS), random_between(&dice, 0.03f, 0.15f), &def, NULL);
        for (int step = 1; step < 30 && angle_of(world, flipper) < 1.5; step++) {
            if (drive == BY_TARGET)
                assert_ok(skua_body_set_target(world, flipper, (skua_vec2){0, 0}, spin * TICK * step));
            if (drive == BY_TORQUE) assert_ok(skua_body_apply_torque(world, flipper, 2000 * spin));
            run_steps(world, 1);
            skua_vec2 at = skua_body_to_local(world, flipper, position_of(world, ball));
            if (hypotf(at.x, at.y) > 2) break;
            if (at.y < 0) fail_with("seed %d: it passed in step %d", seed, step);
        }
        assert_above(speed_of(world, ball), 3);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_leaves_a_static_pen),
        cmocka_unit_test(nothing_leaves_a_pen_that_moves_and_turns),
        cmocka_unit_test(nothing_passes_a_loose_plank),
        cmocka_unit_test(nothing_is_seen_more_than_2_cm_inside_what_it_fell_on),
        cmocka_unit_test(a_flipper_bats_what_is_in_its_way_however_it_is_driven),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
