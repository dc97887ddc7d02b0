// Skua's scene format: every field reaches the world, and every mistake is named where it stands.
#include "io/loading.h"

#include <fenv.h>

#define SCENE(rest) "{'skua': 2, " rest "}"
#define FORMAT_1(rest) "{'skua': 1, " rest "}"
#define BODY(fields) SCENE("'bodies': [{" fields "}]")
#define SHAPE(fields) BODY("'shapes': [{" fields "}]")
#define JOINT(fields)                                                                                                  \
    SCENE("'bodies': [{'name': 'post'}, {'name': 'arm', 'position': [2, 0]}], 'joints': [{" fields "}]")
#define BALL "'shapes': [{'type': 'circle', 'radius': 0.5}]"

TEST(an_empty_scene_has_the_stated_defaults) {
    skua_world *world = load(SHAPE("'type': 'box', 'size': [2, 3]"));
    skua_world_def settings = skua_world_get(world);
    assert_at(settings.gravity, 0, -9.81F, 0);
    assert_true(settings.hz == 60 && settings.substeps == 4 && settings.bounce_threshold == 1 && !settings.never_sleep);
    skua_body_def body = skua_body_get(world, body_at(world, 0));
    assert_true(body.type == SKUA_DYNAMIC && body.gravity_scale == 1 && state_at(world, 0).awake);
    skua_material material;
    skua_shape_def shape = skua_shape_get(world, shape_at(world, 0, 0), &material);
    assert_true(material.friction == 0.6F && material.restitution == 0);
    assert_true(shape.filter.category == 1 && shape.filter.ignore == 0);
    assert_near(skua_body_get_mass(world, body_at(world, 0)).mass, 6, 1e-5);
    skua_world_destroy(world);
}

TEST(world_and_body_fields_arrive) {
    skua_world *world = load(SCENE(
        "'description': 'x', 'world': {'gravity': [1, 2], 'hz': 120, 'substeps': 8.0, 'sleep': false, "
        "'bounce_threshold': 3},"
        "'bodies': [{'name': 'caf\\u00e9', 'position': [3, 4], 'angle': 7, 'velocity': [5, 6], 'angular_velocity': 2,"
        "  'linear_damping': 0.25, 'angular_damping': 0.5, 'gravity_scale': -2, 'bullet': true, 'never_sleep': true,"
        "  'user_data': 18446744073709551615, 'destroy_at': null, " BALL "},"
        " {'type': 'kinematic', 'disabled': true, 'fixed_rotation': true, 'create_at': 5, 'destroy_at': 9}]"));
    skua_world_def settings = skua_world_get(world);
    assert_at(settings.gravity, 1, 2, 0);
    assert_true(settings.hz == 120 && settings.substeps == 8 && settings.never_sleep && settings.bounce_threshold == 3);
    skua_body_def first = skua_body_get(world, skua_body_find(world, "caf\xC3\xA9"));
    assert_at(first.position, 3, 4, 1e-6);
    assert_at(first.velocity, 5, 6, 0);
    assert_near(first.angle, 7, 1e-5);
    assert_true(first.angular_velocity == 2 && first.linear_damping == 0.25F && first.angular_damping == 0.5F);
    assert_true(first.gravity_scale == -2 && first.bullet && first.never_sleep && first.user_data == UINT64_MAX);
    skua_body_def second = skua_body_get(world, body_at(world, 1));
    assert_true(second.type == SKUA_KINEMATIC && second.disabled && second.fixed_rotation);
    assert_true(second.create_at == 5 && second.destroy_at == 9 && state_at(world, 1).pending);
    skua_world_destroy(world);
}

TEST(each_kind_of_shape_has_its_area_and_settings) {
    skua_world *world = load(
        BODY("'color': '#fa0', 'shapes': [{'type': 'circle', 'radius': 2, 'center': [1, 0], 'color': '#123456', "
             "'density': 3,"
             "  'friction': 0, 'restitution': 1.5, 'rolling_resistance': 0.25, 'surface_speed': -4, 'sensor': true,"
             "  'category': 6, 'mask': 4294967294, 'group': -3, 'user_data': 9},"
             " {'type': 'box', 'size': [2, 1], 'center': [0, 1], 'angle': 1, 'radius': 0.5},"
             " {'type': 'capsule', 'a': [0, 0], 'b': [3, 0], 'radius': 1, 'color': '#000'},"
             " {'type': 'polygon', 'points': [[0, 0], [0, 2], [1, 2], [1, 1], [2, 1], [2, 0]]},"
             " {'type': 'segment', 'a': [0, 0], 'b': [1, 1]},"
             " {'type': 'chain', 'points': [[0, 0], [1, 0], [1, 1]], 'loop': true, 'one_sided': true}]"));
    const double areas[] = {4 * M_PI, 5 + M_PI / 4, 6 + M_PI, 3, 0, 0};
    for (int i = 0; i < LENGTH(areas); i++)
        assert_near(skua_shape_get_info(world, shape_at(world, 0, i)).area, areas[i], 1e-4);
    skua_material material;
    skua_shape_def circle = skua_shape_get(world, shape_at(world, 0, 0), &material);
    assert_true(circle.density == 3 && circle.sensor && circle.color == 0x123456 && circle.user_data == 9);
    assert_true(circle.filter.category == 6 && circle.filter.ignore == 1 && circle.filter.group == -3);
    assert_true(material.friction == 0 && material.restitution == 1.5F);
    assert_true(material.rolling_resistance == 0.25F && material.surface_speed == -4);
    assert_int_equal(skua_shape_get(world, shape_at(world, 0, 1), NULL).color, 0xFFAA00);
    assert_int_equal(skua_shape_get(world, shape_at(world, 0, 2), NULL).color, 0);
    skua_shape_info chain = skua_shape_get_info(world, shape_at(world, 0, 5));
    assert_true(chain.type == SKUA_SHAPE_CHAIN && chain.loop && chain.one_sided);
    skua_world_destroy(world);
}

#define GUARD                                                                                                          \
    "'bodies': [{'shapes': [{'type': 'box', 'size': [1, 1]}, {'type': 'circle', 'radius': 5, 'sensor': true}]}]"
#define TOO_HEAVY "'bodies': [{'shapes': [{'type': 'box', 'size': [10, 10], 'density': 1e15}]}]"

static void assert_format_1_mass(const char *text, double mass, const char *warning) {
    loaded old = try_loading(text);
    assert_within_percent(skua_body_get_mass(old.world, body_at(old.world, 0)).mass, mass, 1e-4);
    assert_int_equal(old.warning_count, 1);
    assert_contains(old.warning.message, warning);
    skua_world_destroy(old.world);
}

TEST(format_1_keeps_the_masses_that_format_2_corrects) {
    skua_world *world = load(SCENE(GUARD));
    assert_near(skua_body_get_mass(world, body_at(world, 0)).mass, 1, 0);
    skua_world_destroy(world);
    assert_format_1_mass(FORMAT_1(GUARD), 1 + 25 * M_PI, "this sensor adds mass");
    assert_contains(refusal_of(SCENE(TOO_HEAVY)).message, "a mass of 1e+17 kg");
    assert_format_1_mass(FORMAT_1(TOO_HEAVY), 1e17, "only format 1 allows");
}

TEST(shapes_joints_and_forces_keep_their_names_and_take_ignore_as_in_c) {
    skua_world *world =
        load(SCENE("'bodies': [{'shapes': [{'name': 'tyre', 'type': 'circle', 'radius': 1, 'ignore': 6}]}],"
                   "'joints': [{'name': 'axle', 'type': 'revolute', 'a': null, 'b': 0, 'anchor': [0, 0]}],"
                   "'forces': [{'name': 'air', 'type': 'drag', 'ignore': 2}]"));
    assert_int_equal(skua_shape_get(world, skua_shape_find(world, "tyre"), NULL).filter.ignore, 6);
    assert_int_equal(skua_joint_get(world, skua_joint_find(world, "axle")).type, SKUA_JOINT_REVOLUTE);
    assert_int_equal(skua_generator_get(world, skua_generator_find(world, "air")).ignore, 2);
    skua_world_destroy(world);
    assert_contains(refusal_of(SHAPE("'type': 'circle', 'radius': 1, 'ignore': 1, 'mask': 2")).message, "only one");
}

TEST(zero_in_a_file_means_zero) {
    skua_world *world = load(SCENE(
        "'world': {'bounce_threshold': 0}, 'bodies': [{'type': 'static', 'shapes': [{'type': 'box', 'size': [40, 1]}]},"
        " {'destroy_at': 0}, {'position': [-5, 3], 'gravity_scale': 0, " BALL "},"
        " {'position': [0, 1], 'shapes': [{'type': 'circle', 'radius': 0.5, 'category': 0}]},"
        " {'position': [5, 1], 'shapes': [{'type': 'box', 'size': [2, 1]}, {'type': 'circle', 'radius': 0.5, "
        "'density': 0}]},"
        " {'position': [10, 3], " BALL "}],"
        "'joints': [{'type': 'weld', 'a': 1, 'b': 3, 'anchor': [0, 0]},"
        " {'type': 'distance', 'a': null, 'b': 5, 'anchor_a': [10, 5], 'anchor_b': [10, 3.5], 'length': 0}]"));
    assert_near(skua_world_get(world).bounce_threshold, 0, 0);
    play(world, 1);
    assert_int_equal(skua_body_get_index(world, body_at(world, 1)), 2);
    assert_near(skua_body_get_mass(world, body_at(world, 3)).mass, 2, 1e-5);
    assert_true(joint_at(world, 0).length == 0);
    assert_at(joint_at(world, 0).anchor_b, 0, 0.5, 1e-6);
    play(world, 60);
    assert_at(state_at(world, 1).position, -5, 3, 0);
    assert_below(state_at(world, 2).position.y, -3);
    skua_world_destroy(world);
}

TEST(a_given_mass_scales_the_shapes_inertia_and_leaves_the_body_asleep) {
    skua_world *world = load(
        SCENE("'bodies': [{'mass': 10, 'awake': false, 'shapes': [{'type': 'circle', 'radius': 2, 'center': [1, 0]}]},"
              " {'position': [9, 0], 'mass': 3, 'center_of_mass': [0, 1], 'inertia': 4}]"));
    skua_mass disc = skua_body_get_mass(world, body_at(world, 0)), given = skua_body_get_mass(world, body_at(world, 1));
    assert_near(disc.mass, 10, 0);
    assert_near(disc.inertia, 10 * 2 * 2 / 2.0, 1e-4);
    assert_at(disc.center, 1, 0, 1e-6);
    assert_false(state_at(world, 0).awake);
    assert_true(given.mass == 3 && given.center.y == 1 && given.inertia == 4);
    skua_world_destroy(world);
}

static const char mechanism[] =
    SCENE("'joints': [{'type': 'wheel', 'a': 'post', 'b': 1, 'anchor': [2, 1], 'axis': [0, 1], 'limit': [-1, 2], "
          "'collide': true,"
          "  'motor': {'speed': 3, 'max': 1e30}, 'spring': {'hertz': 4, 'damping': 0.5, 'target': 0.25, 'max': 7}, "
          "'user_data': 5},"
          " {'type': 'motor', 'a': null, 'b': 'arm', 'anchor': [2, 0], 'linear_motor': {'velocity': [1, 2], 'max': 3},"
          "  'linear_spring': {'hertz': 6}},"
          " {'type': 'revolute', 'a': 0, 'b': 1, 'local': true, 'anchor_a': [1, 0], 'anchor_b': [-1, 0], "
          "'reference_angle': 0.5},"
          " {'type': 'distance', 'a': 0, 'b': 1, 'anchor_a': [0, 0], 'anchor_b': [3, 4]}],"
          "'bodies': [{'name': 'post', 'mass': 2, " BALL "}, {'name': 'arm', 'position': [2, 0], 'shapes': ["
          "  {'type': 'polygon', 'points': [[0, 0], [0, 2], [1, 2], [1, 1], [2, 1], [2, 0]]}]}, {'destroy_at': 0}],"
          "'forces': [{'type': 'constant', 'body': 'arm', 'force': [3, 4], 'paused': true, 'user_data': 8}]");

TEST(joints_and_forces_arrive) {
    skua_world *world = load(mechanism);
    skua_joint_def wheel = joint_at(world, 0), motor = joint_at(world, 1), hinge = joint_at(world, 2);
    assert_true(wheel.type == SKUA_JOINT_WHEEL && wheel.a.id == body_at(world, 0).id &&
                wheel.b.id == body_at(world, 1).id);
    assert_at(wheel.anchor_b, 0, 1, 1e-6);
    assert_at(wheel.axis, 0, 1, 1e-6);
    assert_true(wheel.limit.enabled && wheel.limit.low == -1 && wheel.limit.high == 2 && wheel.collide);
    assert_true(wheel.motor.enabled && wheel.motor.speed == 3 && wheel.motor.max == SKUA_MAX_MAGNITUDE);
    assert_true(wheel.spring.enabled && wheel.spring.hertz == 4 && wheel.spring.damping == 0.5F);
    assert_true(wheel.spring.target == 0.25F && wheel.spring.max == 7 && wheel.user_data == 5);
    assert_true(motor.a.id == 0 && motor.linear_motor.enabled && motor.linear_motor.max == 3 && !motor.motor.enabled);
    assert_true(motor.linear_motor.velocity.y == 2 && motor.linear_spring.enabled && motor.linear_spring.hertz == 6);
    assert_near(hinge.reference_angle, 0.5, 1e-6);
    assert_at(hinge.anchor_b, -1, 0, 1e-6);
    assert_near(joint_at(world, 3).length, 5, 1e-6);
    skua_generator generator;
    assert_int_equal(skua_world_get_generators(world, &generator, 1), 1);
    skua_generator_def force = skua_generator_get(world, generator);
    assert_true(force.body.id == wheel.b.id && force.force.y == 4 && force.paused && force.user_data == 8);
    skua_world_destroy(world);
}

#define PUSHED(name, reference)                                                                                        \
    SCENE("'bodies': [{'name': '" name "'}], 'forces': [{'type': 'constant', 'body': '" reference "'}]")

TEST(a_mistake_is_named_with_its_field_and_cause) {
    static const char *const cases[][2] = {
        {"[]", "a scene is a JSON object"},
        {"{'bodies': [], 'gravity': [0, 1]}", "\"skua\": 2"},
        {"{'skua': 3, 'novelty': 1}", "skua: the scene is in format 3"},
        {SCENE("'bodys': []"), "unknown key \"bodys\"; did you mean \"bodies\"?"},
        {SCENE("'bodies': {}"), "bodies: expected a list, found an object"},
        {SCENE("'bodies': [null]"), "bodies[0]: expected an object, found null"},
        {SCENE("'world': {'substeps': 257}"), "world.substeps: expected a whole number from 1 to 256, found 257"},
        {SCENE("'world': {'hz': 0}"), "world.hz: must be from 0.1 to 1e+06, but is 0"},
        {SCENE("'world': {'weather': 1}"),
         "expected one of: units_per_meter, gravity, hz, substeps, accuracy_budget, sleep"},
        {BODY("'angularVelocity': 1"),
         "bodies[0]: unknown key \"angularVelocity\"; did you mean \"angular_velocity\"?"},
        {BODY("'pos': [0, 0]"), "did you mean \"position\"?"},
        {BODY("'type': 'Statik'"), "unknown type \"Statik\"; did you mean \"static\"?"},
        {BODY("'angle': 1, 'Angle': 2"), "the key \"angle\" is given twice"},
        {BODY("'angle': '1,5'"), "angle: expected a number, found the string \"1,5\""},
        {BODY("'position': [1,5, 3]"),
         "position: expected a list of two numbers, such as [1.5, -2], found a list of 3"},
        {BODY("'angle\u200B': 1"), "unknown key \"angle\\u200B\"; did you mean \"angle\"?"},
        {PUSHED("Br\u00FCcke", "Bru\u0308cke"), "named \"Bru\\u0308cke\" (any accents must be encoded alike"},
        {PUSHED("e\u0301te\u0301", "\u00E9t\u00E9"), "named \"\u00E9t\u00E9\" (any accents must be encoded alike"},
        {PUSHED("big\u00A0box", "big box"), "named \"big box\"; did you mean \"big\\u00A0box\"?"},
        {BODY("'position': [0, 1e999]"), "position[1]: must be from -1e+06 to 1e+06, but is 1e999"},
        {BODY("'angle': '3F800000'"), "angle: expected a number, found the string \"3F800000\""},
        {BODY("'bullet': 1"), "bullet: expected true or false, found 1"},
        {BODY("'name': 'a\\u0000b'"), "name: must not hold"},
        {BODY("'create_at': 5, 'destroy_at': 0"), "destroy_at: must not be before create_at"},
        {BODY("'user_data': -1"), "user_data: expected a whole number from 0"},
        {BODY("'type': 'static', 'velocity': [1, 0]"), "bodies[0]: "},
        {SHAPE("'radius': 1"), "\"type\" is missing; expected one of: circle, box"},
        {SHAPE("'tpye': 'circle'"), "unknown key \"tpye\"; did you mean \"type\"?"},
        {SHAPE("'type': 'circle'"), "bodies[0].shapes[0]: \"radius\" is missing"},
        {SHAPE("'type': 'circle', 'raduis': 1"), "did you mean \"radius\"?"},
        {SHAPE("'type': 'circle', 'radius': 1, 'friction': -1"), "friction: must not be negative, but is -1"},
        {SHAPE("'type': 'circle', 'radius': 1, 'color': 'red'"), "color: expected a colour"},
        {SHAPE("'type': 'box', 'size': [1, -1]"), "size[1]: must be from 0.0001"},
        {SHAPE("'type': 'polygon', 'points': [[0, 0], [2, 2], [2, 0], [0, 3]]"), "cross"},
        {JOINT("'type': 'weld', 'b': 1, 'anchor': [0, 0]"), "joints[0]: \"a\" is missing"},
        {JOINT("'type': 'weld', 'a': 'psot', 'b': 1"), "a: no body is named \"psot\"; did you mean \"post\"?"},
        {JOINT("'type': 'weld', 'a': 0, 'b': 2"), "b: expected a whole number from 0 to 1, found 2"},
        {JOINT("'type': 'weld', 'a': 1, 'b': 1, 'anchor': [0, 0]"), "joints[0]: "},
        {JOINT("'type': 'weld', 'a': 0, 'b': 1, 'anchor': [0, 0], 'limit': [0, 1]"), "unknown key \"limit\""},
        {JOINT("'type': 'wheel', 'a': 0, 'b': 1, 'anchor': [0, 0], 'axis': [0, 0]"), "axis: has no direction"},
        {JOINT("'type': 'revolute', 'a': 0, 'b': 1, 'anchor': [0, 0], 'limit': [1, 0]"), "limit: is [low, high]"},
        {JOINT("'type': 'revolute', 'a': 0, 'b': 1, 'anchor': [0, 0], 'motor': {'speed': 1}"),
         "motor: \"max\" is missing"},
        {SCENE("'bodies': [{'name': 'x'}, {}, {'name': 'x'}], 'forces': [{'type': 'constant', 'body': 'x'}]"),
         "forces[0].body: bodies 0 and 2 are both named \"x\""},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        skua_error error = refusal_of(cases[i][0]);
        assert_contains(error.message, cases[i][1]);
        assert_true(error.code == SKUA_BAD_FILE && error.line == 1);
    }
}

TEST(a_scene_typed_loosely_is_the_same_world) {
    skua_world *plain = load(BODY("'name': 'A', 'type': 'kinematic', 'angle': 0.5, 'bullet': true, 'user_data': 7, "
                                  "'shapes': [{'type': 'box', 'size': [1, 2]}]"));
    skua_world *loose = load("{Skua: '1', bodies: [{name: 'A', 'Type': ' Kinematic ', angle: '.5', bullet: 'True', "
                             "user_data: +7, SHAPES: [{type: 'BOX', size: [1., 2,],},],},],}");
    assert_true(skua_world_hash(plain) == skua_world_hash(loose));
    skua_world_destroy(plain);
    skua_world_destroy(loose);
}

TEST(a_mistake_is_placed_at_its_key_or_value) {
    skua_error key = refusal_of("{'skua': 1,\r\n 'bodies': [{},\r\n  {'name': '\xC3\xA9', 'angel': 1}]}");
    assert_true(key.line == 3 && key.column == 17);
    skua_error value = refusal_of("{'skua': 1,\n 'world': {'gravity': [0, true]}}");
    assert_true(value.line == 2 && value.column == 27);
}

TEST(a_bad_call_is_not_blamed_on_the_file) {
    skua_error error;
    assert_null(skua_world_load(NULL, 3, NULL, &error));
    assert_int_equal(error.code, SKUA_BAD_ARGUMENT);
    assert_null(skua_world_load(NULL, 0, NULL, NULL));
    loaded result = try_loading_on((skua_host){.lanes = 5}, mechanism);
    assert_true(!result.world && result.error.code == SKUA_BAD_ARGUMENT && result.error.line == 0);
}

TEST(the_hosts_rounding_mode_changes_nothing) {
    const char *scene = BODY("'position': [0.1, 0.7], 'angle': 0.3, 'mass': 0.9, " BALL);
    skua_world *usual = load(scene);
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    loaded other = try_loading(scene);
    assert_int_equal(fegetround(), FE_DOWNWARD);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_true(skua_world_hash(usual) == skua_world_hash(other.world));
    skua_world_destroy(usual);
    skua_world_destroy(other.world);
}

TEST(names_resolve_in_a_scene_of_thirty_thousand_bodies) {
    enum { BODIES = 30000, ROOM = 160 * BODIES };
    static char text[ROOM];
    static skua_joint joints[BODIES];
    int size = snprintf(text, ROOM, "{'skua': 1, 'bodies': [{'name': 'b0'}");
    for (int i = 1; i < BODIES; i++) size += snprintf(text + size, ROOM - size, ", {'name': 'b%d'}", i);
    size += snprintf(text + size, ROOM - size, "], 'joints': [");
    for (int i = 0; i < BODIES; i++)
        size += snprintf(text + size, ROOM - size, "{'type': 'weld', 'a': null, 'b': 'b%d', 'anchor': [0, 0]}%s",
                         i * 7 % BODIES, i + 1 < BODIES ? "," : "]}");
    skua_world *world = load(text);
    assert_int_equal(skua_world_get_joints(world, joints, BODIES), BODIES);
    for (int i = 0; i < BODIES; i++)
        assert_int_equal(skua_body_get_index(world, skua_joint_get(world, joints[i]).b), i * 7 % BODIES);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_scene_has_the_stated_defaults),
        cmocka_unit_test(world_and_body_fields_arrive),
        cmocka_unit_test(each_kind_of_shape_has_its_area_and_settings),
        cmocka_unit_test(format_1_keeps_the_masses_that_format_2_corrects),
        cmocka_unit_test(shapes_joints_and_forces_keep_their_names_and_take_ignore_as_in_c),
        cmocka_unit_test(zero_in_a_file_means_zero),
        cmocka_unit_test(a_given_mass_scales_the_shapes_inertia_and_leaves_the_body_asleep),
        cmocka_unit_test(joints_and_forces_arrive),
        cmocka_unit_test(a_mistake_is_named_with_its_field_and_cause),
        cmocka_unit_test(a_scene_typed_loosely_is_the_same_world),
        cmocka_unit_test(a_mistake_is_placed_at_its_key_or_value),
        cmocka_unit_test(a_bad_call_is_not_blamed_on_the_file),
        cmocka_unit_test(the_hosts_rounding_mode_changes_nothing),
        cmocka_unit_test(names_resolve_in_a_scene_of_thirty_thousand_bodies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
