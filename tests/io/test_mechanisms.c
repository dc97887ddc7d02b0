// Generators, airplanes, gears, pulleys and event settings in scenes; gears and pulleys in R.U.B.E. exports.
#include "io/loading.h"

#define SCENE(rest) "{'skua': 1, " rest "}"
#define BALL "'shapes': [{'type': 'circle', 'radius': 0.5}]"
#define BODIES "'bodies': [{'name': 'left', " BALL "}, {'name': 'right', 'position': [4, 0], " BALL "}]"
#define FORCE(fields) SCENE(BODIES ", 'forces': [{" fields "}]")
#define AXLES                                                                                                          \
    "{'name': 'crank', 'type': 'revolute', 'a': null, 'b': 0, 'anchor': [0, 0], 'motor': {'speed': 2, 'max': 99}},"    \
    "{'type': 'revolute', 'a': null, 'b': 1, 'anchor': [4, 0]}"
#define GEAR(fields) SCENE(BODIES ", 'joints': [" AXLES ", {'type': 'gear', " fields "}]")

static skua_generator first_generator(skua_world *world) {
    skua_generator generator = {0};
    assert_true(skua_world_get_generators(world, &generator, 1) > 0);
    return generator;
}

TEST(each_type_of_force_in_a_file_is_the_one_made_by_a_call) {
    skua_flight flight = skua_flight_preset();
    flight.weathervane = 0.5F;
    const float floats[] = {1.5F, -2};
    const struct {
        const char *scene;
        skua_generator_def def;
    } cases[] = {
        {FORCE("'type': 'constant', 'force': [1, 2], 'region': [[-1, -2], [3, 4]], 'mask': 6"),
         {SKUA_GENERATOR_CONSTANT, .force = {1, 2}, .region = {{-1, -2}, {3, 4}}, .ignore = ~6U}},
        {FORCE("'type': 'gravity', 'acceleration': [1, 2], 'replaces_gravity': true"),
         {SKUA_GENERATOR_GRAVITY, .acceleration = {1, 2}, .replaces_gravity = true}},
        {FORCE("'type': 'drag', 'linear': 1, 'quadratic': 2"), {SKUA_GENERATOR_DRAG, .linear = 1, .quadratic = 2}},
        {FORCE("'type': 'wind', 'velocity': [3, 4], 'linear': 1"),
         {SKUA_GENERATOR_WIND, .velocity = {3, 4}, .linear = 1}},
        {FORCE("'type': 'thrust', 'force': [1, 2], 'offset': [3, 4]"),
         {SKUA_GENERATOR_THRUST, .force = {1, 2}, .offset = {3, 4}}},
        {FORCE("'type': 'spring', 'anchor': [1, 2], 'length': 3, 'stiffness': 4"),
         {SKUA_GENERATOR_SPRING, .anchor = {1, 2}, .length = 3, .stiffness = 4}},
        {FORCE("'type': 'bungee', 'anchor': [1, 2], 'length': 3, 'stiffness': 4, 'damping': 5, 'offset': [6, 7]"),
         {SKUA_GENERATOR_BUNGEE, .anchor = {1, 2}, .length = 3, .stiffness = 4, .damping = 5, .offset = {6, 7}}},
        {FORCE("'type': 'attractor', 'anchor': [1, 2], 'strength': -3, 'falloff': 2, 'length': 4"),
         {SKUA_GENERATOR_ATTRACTOR, .anchor = {1, 2}, .strength = -3, .falloff = 2, .length = 4}},
        {FORCE("'type': 'buoyancy', 'density': 2, 'height': 3, 'velocity': [4, 5], 'linear': 6"),
         {SKUA_GENERATOR_BUOYANCY, .density = 2, .height = 3, .velocity = {4, 5}, .linear = 6}},
        {FORCE("'type': 'flight', 'flight': {'weathervane': 0.5}, 'engine': true, 'pitch': 1, 'faces_left': true"),
         {SKUA_GENERATOR_FLIGHT, .flight = flight, .controls = {true, 1}, .faces_left = true}},
        {FORCE("'type': 'custom', 'function': 7, 'parameters': [1.5, -2]"),
         {SKUA_GENERATOR_CUSTOM, .function = 7, .parameters = floats, .parameter_size = sizeof floats}},
        {FORCE("'type': 'custom', 'function': 7, 'parameters': '6869fF'"),
         {SKUA_GENERATOR_CUSTOM, .function = 7, .parameters = "hi\xFF", .parameter_size = 3}}};
    for (int i = 0; i < LENGTH(cases); i++) {
        skua_world *read = load(cases[i].scene), *built = load(SCENE(BODIES));
        skua_generator_def def = cases[i].def;
        def.everywhere = !strstr(cases[i].scene, "region");
        assert_true(skua_generator_create(built, &def).id);
        if (skua_world_hash(read) != skua_world_hash(built)) fail_with("this differs: %s", cases[i].scene);
        skua_world_destroy(read);
        skua_world_destroy(built);
    }
}

TEST(an_airplane_comes_after_the_bodies_and_can_be_named_by_a_force) {
    skua_world *world =
        load(SCENE("'airplanes': [{'name': 'red', 'position': [0, 9], 'faces_left': true, "
                   "'engine': true, 'flight': {'thrust': 9}, 'airframe': {'wheels': [[1, -1], [0, -1]]}}],"
                   "'forces': [{'type': 'drag', 'body': 'red'}], " BODIES));
    skua_airplane airplane = skua_airplane_find(world, skua_body_find(world, "red"));
    assert_int_equal(skua_body_get_index(world, airplane.chassis), 2);
    assert_true(airplane.generator.id == first_generator(world).id);
    assert_at(state_at(world, 3).position, -1, 8, 1e-6);
    assert_at(skua_airplane_get_forces(world, airplane).force, -9, 0, 0);
    skua_world_destroy(world);
}

TEST(event_settings_and_one_way_arrive) {
    skua_world *world =
        load(SCENE("'world': {'hit_threshold': 3, 'report_moves': true}, 'bodies': [{'shapes': [{'type': "
                   "'circle', 'radius': 1, 'one_way': [0, 1], 'report_contacts': true, 'report_hits': true}]}]"));
    assert_true(skua_world_get(world).hit_threshold == 3 && skua_world_get(world).report_moves);
    skua_shape_def shape = skua_shape_get(world, shape_at(world, 0, 0), NULL);
    assert_true(shape.report_contacts && shape.report_hits && shape.one_way.y == 1);
    skua_world_destroy(world);
}

TEST(a_gear_ties_joints_given_by_name_or_index) {
    skua_world *world = load(GEAR("'joint_a': 'crank', 'joint_b': 1, 'ratio': 4, 'break_torque': 500"));
    play(world, 30);
    assert_near(state_at(world, 1).angular_velocity, -0.5, 1e-3);
    assert_near(joint_at(world, 2).break_torque, 500, 0);
    skua_world_destroy(world);
}

TEST(a_pulley_takes_its_length_as_placed) {
    skua_world *world = load(SCENE(BODIES ", 'joints': [{'type': 'pulley', 'a': 0, 'b': 1, 'anchor_a': [0, 0], "
                                          "'anchor_b': [4, 0], 'ground_a': [0, 3], 'ground_b': [4, 5], 'ratio': 2, "
                                          "'rigid': true, 'break_force': 70}]"));
    skua_joint_def pulley = joint_at(world, 0);
    assert_true(pulley.length == 13 && pulley.ratio == 2 && pulley.rigid && pulley.break_force == 70);
    assert_at(pulley.ground_b, 4, 5, 0);
    skua_world_destroy(world);
}

TEST(a_mistake_is_named_with_its_field_and_cause) {
    static const char *const cases[][2] = {
        {FORCE("'type': 'drag', 'stiffness': 1"), "forces[0]: unknown key \"stiffness\""},
        {FORCE("'type': 'spring', 'anchor': [0, 0], 'length': 1"), "\"stiffness\" is missing"},
        {FORCE("'type': 'drag', 'region': [[0, 0], [0, 0]]"), "region: is [[left, bottom], [right, top]]"},
        {FORCE("'type': 'drag', 'region': [[0, 0], [1, 1], [2, 2]]"), "expected a list of 2 points"},
        {FORCE("'type': 'buoyancy', 'density': 1, 'height': 1, 'region': [[0, 0], [1, 1]]"), "height: is not used"},
        {FORCE("'type': 'custom', 'function': 1, 'parameters': 'abc'"), "two hexadecimal digits"},
        {FORCE("'type': 'flight', 'flight': {'lfit': 1}"), "did you mean \"lift\"?"},
        {SCENE("'airplanes': [{'airframe': {'corners': [[0, 0], [1, 0], [2, 0]]}}]"), "airplanes[0]: airframe.corners"},
        {GEAR("'joint_a': 'crnak', 'joint_b': 1"), "no joint is named \"crnak\"; did you mean \"crank\"?"},
        {GEAR("'joint_a': 0, 'joint_b': 2"), "joint_b: that joint must come before the gear"},
        {GEAR("'joint_a': 0, 'joint_b': 1, 'ratio': 0"), "ratio: must not be 0"},
        {GEAR("'joint_a': 0, 'joint_b': 1, 'break_force': 0"), "break_force: must be from"}};
    for (int i = 0; i < LENGTH(cases); i++) assert_contains(refusal_of(cases[i][0]).message, cases[i][1]);
}

#define MOVER "'type': 2, 'awake': true, 'massData-I': 1"
#define EXPORT(joints) "{'body': [{}, {" MOVER "}, {" MOVER ", 'massData-mass': 3}], 'joint': [" joints "]}"
#define CRANK "{'type': 'revolute', 'bodyB': 1, 'enableMotor': true, 'motorSpeed': 2, 'maxMotorTorque': 999}"
#define RACK "{'type': 'prismatic', 'bodyB': 2, 'localAxisA': {'x': 1}}"

static const char geared_export[] =
    EXPORT("{'type': 'gear', 'joint1': 0, 'joint2': 2, 'ratio': -4}, " CRANK ", {'type': 'screw'}, " RACK);

TEST(an_exported_gear_counts_the_other_joints_alone_even_those_left_out) {
    loaded result = try_loading(geared_export);
    assert_int_equal(result.warning_count, 1);
    play(result.world, 30);
    assert_at(state_at(result.world, 2).velocity, 0.5, 0, 1e-3);
    skua_world_destroy(result.world);
}

TEST(an_exported_pulley_is_rigid_and_has_the_stated_length) {
    skua_world *world = load(EXPORT("{'type': 'pulley', 'bodyA': 1, 'bodyB': 2, 'groundAnchorA': {'y': 3}, "
                                    "'groundAnchorB': {'x': 5}, 'lengthA': 3, 'lengthB': 5, 'ratio': 2}"));
    assert_ok(skua_body_apply_impulse(world, body_at(world, 1), (skua_vec2){0, 1}));
    play(world, 30);
    assert_above(state_at(world, 1).position.y, 0.1);
    assert_near(state_at(world, 2).position.x, -state_at(world, 1).position.y / 2, 2e-3);
    skua_world_destroy(world);
}

TEST(an_exported_gear_that_cannot_work_is_left_out_with_a_warning) {
    static const char *const cases[][2] = {
        {EXPORT(CRANK ", {'type': 'gear', 'joint2': 1, 'ratio': 1}"), "its joint2 is 1, and there is no such joint"},
        {EXPORT("{'type': 'weld', 'bodyB': 1}, {'type': 'gear', 'ratio': 1}"), "neither revolute nor prismatic"},
        {EXPORT("{'type': 'revolute', 'bodyA': 1}, {'type': 'gear', 'ratio': 1}"), "bodyB is static"},
        {EXPORT(CRANK ", {'type': 'gear', 'ratio': 1}"), "joins a body to itself"},
        {EXPORT(CRANK ", " RACK ", {'type': 'gear', 'joint2': 1}"), "its ratio is 0"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        loaded result = try_loading(cases[i][0]);
        assert_true(result.world && result.warning_count == 1);
        assert_contains(result.warning.message, cases[i][1]);
        skua_world_destroy(result.world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_type_of_force_in_a_file_is_the_one_made_by_a_call),
        cmocka_unit_test(an_airplane_comes_after_the_bodies_and_can_be_named_by_a_force),
        cmocka_unit_test(event_settings_and_one_way_arrive),
        cmocka_unit_test(a_gear_ties_joints_given_by_name_or_index),
        cmocka_unit_test(a_pulley_takes_its_length_as_placed),
        cmocka_unit_test(a_mistake_is_named_with_its_field_and_cause),
        cmocka_unit_test(an_exported_gear_counts_the_other_joints_alone_even_those_left_out),
        cmocka_unit_test(an_exported_pulley_is_rigid_and_has_the_stated_length),
        cmocka_unit_test(an_exported_gear_that_cannot_work_is_left_out_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
