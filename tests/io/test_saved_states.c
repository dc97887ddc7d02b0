// Every state that the API can reach must be saved, accepted, and go on as the original does.
#include "io/saving.h"
#include "support/calls.h"
#include "support/fairground.h"
#include "support/script.h"

TEST(a_world_saved_at_any_moment_of_random_calls_goes_on_bit_for_bit) {
    for (uint64_t seed = 0; seed < TRIALS(6); seed++) {
        skua_world *world = script_begin(seed, (skua_host){0});
        for (int tick = 0; tick < 240; tick++) {
            skua_world *copy = reopened(world);
            bind_random_forces(copy, true);
            assert_int_equal(script_step(copy, seed), script_step(world, seed));
            assert_same_state(world, copy);
            skua_world_destroy(copy);
            copy = reopened(world);
            bind_random_forces(copy, true);
            assert_int_equal(script_calls(copy, seed, NULL), script_calls(world, seed, NULL));
            assert_same_state(world, copy);
            skua_world_destroy(copy);
        }
        skua_world_destroy(world);
    }
}

TEST(long_runs_of_changes_with_no_step_between_them_are_accepted) {
    for (int seed = 0; seed < TRIALS(6); seed++) {
        dice dice = {seed};
        skua_world *world = new_earth();
        build_stalls(world, 3);
        for (int round = 0; round < 12; round++) {
            for (int change = 0; change < 25; change++) {
                meddle(world, &dice);
                finish(reopened(world));
            }
            run_steps(world, round % 3 ? 1 : 90);
        }
        finish(world);
    }
}

// Often at a limit, and otherwise of any order of magnitude between the two.
static float any_size(dice *dice, float least, float most) {
    int choice = random_below(dice, 4);
    if (choice < 2) return choice ? least : most;
    return fmaxf(least, fminf(most, expf(random_between(dice, logf(least), logf(most)))));
}

static float any_value(dice *dice, float most) {
    int sign = random_below(dice, 3) - 1;
    return sign * any_size(dice, 1e-6f, most);
}

static skua_vec2 any_vector(dice *dice, float most) {
    float x = any_value(dice, most);
    return (skua_vec2){x, any_value(dice, most)};
}

// Some of these are refused, such as a small box far from its origin.
static void add_extreme_shape(skua_world *world, dice *dice, skua_body body) {
    skua_material material = skua_material_defaults();
    material.friction = any_size(dice, 1e-6f, SKUA_MAX_COEFFICIENT);
    material.restitution = any_size(dice, 1e-6f, SKUA_MAX_COEFFICIENT);
    material.rolling_resistance = any_size(dice, 1e-6f, SKUA_MAX_COEFFICIENT);
    material.surface_speed = any_value(dice, SKUA_MAX_SPEED);
    skua_shape_def def = {any_size(dice, 1e-30f, SKUA_MAX_MAGNITUDE), .material = &material, .report_contacts = true,
                          .report_hits = true};
    def.sensor = !random_below(dice, 6);
    if (!random_below(dice, 6)) def.one_way = any_vector(dice, SKUA_MAX_COORDINATE);
    float size = any_size(dice, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE);
    float radius = any_size(dice, SKUA_MIN_SIZE, SKUA_MAX_COORDINATE);
    skua_vec2 points[4];
    for (int i = 0; i < LENGTH(points); i++) points[i] = any_vector(dice, SKUA_MAX_COORDINATE);
    switch (random_below(dice, 6)) {
    case 0: skua_shape_add_circle(world, body, &(skua_circle){size, points[0]}, &def); break;
    case 1: skua_shape_add_capsule(world, body, &(skua_capsule){points[0], points[1], size}, &def); break;
    case 2: skua_shape_add_box(world, body, &(skua_box){{size, radius}, points[0], size, radius}, &def); break;
    case 3: skua_shape_add_polygon(world, body, &(skua_polygon){points, 4}, &def); break;
    case 4: skua_shape_add_segment(world, body, &(skua_segment){points[0], points[1]}, &def); break;
    default: skua_shape_add_chain(world, body, &(skua_chain){points, 4, size > 1, radius > 1}, &def);
    }
}

static skua_body new_extreme_body(skua_world *world, dice *dice, skua_body neighbor) {
    skua_body_def def = {random_below(dice, 3) ? SKUA_DYNAMIC : SKUA_KINEMATIC};
    def.position = any_vector(dice, SKUA_MAX_COORDINATE);
    def.angle = any_value(dice, SKUA_MAX_ANGLE);
    def.velocity = any_vector(dice, SKUA_MAX_SPEED);
    def.angular_velocity = any_value(dice, SKUA_MAX_SPEED);
    def.gravity_scale = any_value(dice, SKUA_MAX_MAGNITUDE);
    def.bullet = random_below(dice, 2);
    skua_body body = skua_body_create(world, &def);
    for (int i = 0; i < 2; i++) add_extreme_shape(world, dice, body);
    if (random_below(dice, 4) == 0) CHANGE_BODY(world, body, type, SKUA_STATIC);
    skua_joint_def joint = {1 + random_below(dice, SKUA_JOINT_MOTOR), neighbor, body, .collide = true};
    *(joint.type == SKUA_JOINT_DISTANCE ? &joint.anchor_a : &joint.anchor) = any_vector(dice, SKUA_MAX_COORDINATE);
    if (random_below(dice, 2)) assert_true(skua_joint_create(world, &joint).id);
    return body;
}

static void add_extreme_couplings(skua_world *world, dice *dice, skua_body a, skua_body b) {
    skua_joint_def pulley = {SKUA_JOINT_PULLEY, a, b, .ratio = any_size(dice, 1e-30f, SKUA_MAX_COEFFICIENT)};
    pulley.anchor_a = any_vector(dice, SKUA_MAX_COORDINATE);
    pulley.anchor_b = any_vector(dice, SKUA_MAX_COORDINATE);
    pulley.ground_a = any_vector(dice, SKUA_MAX_COORDINATE);
    pulley.ground_b = any_vector(dice, SKUA_MAX_COORDINATE);
    pulley.break_force = any_size(dice, 1e-6f, SKUA_MAX_MAGNITUDE);
    assert_true(skua_joint_create(world, &pulley).id);
    // Refused if either body is static.
    skua_joint_def gear = {SKUA_JOINT_GEAR, .ratio = any_value(dice, SKUA_MAX_COEFFICIENT)};
    gear.joint_a = JOIN(world, SKUA_JOINT_PRISMATIC, .b = a, .local = true);
    gear.joint_b = JOIN(world, SKUA_JOINT_REVOLUTE, .b = b, .local = true);
    skua_joint_create(world, &gear);
}

static void add_extreme_field(skua_world *world, dice *dice) {
    float much = any_size(dice, 1e-6f, SKUA_MAX_MAGNITUDE);
    skua_vec2 point = any_vector(dice, SKUA_MAX_COORDINATE), velocity = any_vector(dice, SKUA_MAX_SPEED);
    skua_generator_def fields[] = {
        {SKUA_GENERATOR_GRAVITY, .acceleration = point},
        {SKUA_GENERATOR_WIND, .velocity = velocity, .linear = much, .quadratic = much},
        {SKUA_GENERATOR_THRUST, .force = {much, -much}, .offset = point},
        {SKUA_GENERATOR_SPRING, .anchor = point, .offset = velocity, .stiffness = much, .damping = much},
        {SKUA_GENERATOR_ATTRACTOR, .anchor = point, .strength = much, .falloff = 2},
        {SKUA_GENERATOR_BUOYANCY, .velocity = velocity, .linear = much, .density = much, .height = point.y},
        {SKUA_GENERATOR_FLIGHT, .flight = {much, much, much, 0, 0, 3, much, 0, much, much, much},
         .controls = {true, much}}};
    skua_generator_def *chosen = &fields[random_below(dice, LENGTH(fields))];
    chosen->everywhere = true;
    assert_true(skua_generator_create(world, chosen).id);
}

TEST(worlds_at_the_limits_of_every_argument_are_accepted) {
    for (int seed = 0; seed < TRIALS(400); seed++) {
        dice dice = {seed};
        skua_world *world = new_world(&(skua_world_def){any_vector(&dice, SKUA_MAX_COORDINATE), .report_moves = true});
        skua_body body = {0};
        for (int i = 0; i < 5; i++) body = new_extreme_body(world, &dice, body);
        if (seed % 2) add_extreme_couplings(world, &dice, body, new_extreme_body(world, &dice, body));
        for (int i = 0; i < seed % 3; i++) add_extreme_field(world, &dice);
        for (int step = 0; step < 6; step++) {
            skua_vec2 point = any_vector(&dice, SKUA_MAX_COORDINATE);
            assert_ok(skua_body_apply_force_at(world, body, any_vector(&dice, SKUA_MAX_MAGNITUDE), point));
            finish(reopened(world));
            assert_ok(skua_world_step(world, any_size(&dice, SKUA_MIN_STEP, SKUA_MAX_STEP)));
        }
        skua_world_destroy(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_saved_at_any_moment_of_random_calls_goes_on_bit_for_bit),
        cmocka_unit_test(long_runs_of_changes_with_no_step_between_them_are_accepted),
        cmocka_unit_test(worlds_at_the_limits_of_every_argument_are_accepted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
