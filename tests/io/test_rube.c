// R.U.B.E. import: the format's rules, the motion that they imply, and warnings for what is not honoured.
#include "io/loading.h"

#define EXPORT(rest) "{'allowSleep': true, " rest "}"
#define MOVER "'type': 2, 'awake': true, 'massData-mass': 2, 'massData-I': 1"
#define FIXTURES(list) EXPORT("'body': [{'fixture': [" list "]}]")
#define JOINT_IN(gravity, fields)                                                                                      \
    EXPORT("'gravity': {'y': " #gravity "}, 'body': [{}, {" MOVER "}], 'joint': [{'bodyB': 1, " fields "}]")
#define JOINT(fields) JOINT_IN(0, fields)
#define SQUARE "'polygon': {'vertices': {'x': [0.5, 0.5, -0.5, -0.5], 'y': [-0.5, 0.5, 0.5, -0.5]}}"

TEST(absent_fields_take_the_formats_defaults) {
    skua_world *world =
        load("{'gravity': 0, 'joint': null, 'novel': [1], 'body': [{}, {'type': 2, //dynamic\n"
             "'fixture': [{'density': 5, 'circle': {'center': 0, 'radius': 1}}]}, {'type': 1, 'active': false}]}");
    skua_world_def settings = skua_world_get(world);
    assert_true(settings.hz == 60 && settings.substeps == 4 && settings.never_sleep);
    assert_int_equal(skua_body_get(world, body_at(world, 0)).type, SKUA_STATIC);
    skua_body_def last = skua_body_get(world, body_at(world, 2));
    assert_true(last.type == SKUA_KINEMATIC && last.disabled);
    skua_mass mass = skua_body_get_mass(world, body_at(world, 1));
    assert_true(mass.mass == 1 && skua_body_get(world, body_at(world, 1)).fixed_rotation);
    skua_material material;
    skua_shape_def shape = skua_shape_get(world, shape_at(world, 1, 0), &material);
    assert_true(material.friction == 0 && shape.filter.category == 1 && shape.filter.ignore == 0);
    skua_world_destroy(world);
}

TEST(a_body_starts_asleep_unless_it_says_otherwise) {
    skua_world *world =
        load(EXPORT("'gravity': {'y': -10}, 'body': [{'type': 2}, {" MOVER "}, {" MOVER ", 'gravityScale': 0}]"));
    play(world, 60);
    assert_at(state_at(world, 0).position, 0, 0, 0);
    assert_at(state_at(world, 1).velocity, 0, -10, 1e-3);
    assert_at(state_at(world, 2).position, 0, 0, 0);
    skua_world_destroy(world);
}

TEST(floats_may_be_bit_patterns) {
    skua_world *world = load(EXPORT(
        "'gravity': {'x': '3E4CCCCD', 'y': 'C1200000'}, 'stepsPerSecond': '41F00000', 'velocityIterations': 20"));
    assert_at(skua_world_get(world).gravity, 0.2F, -10, 0);
    assert_true(skua_world_get(world).hz == 30 && skua_world_get(world).substeps == 10);
    skua_world_destroy(world);
}

TEST(inertia_is_about_the_origin_and_velocity_is_the_origins) {
    skua_world *world = load(EXPORT(
        "'body': [{'type': 2, 'awake': true, 'angle': 1.5707964, 'linearVelocity': {'x': 1}, 'angularVelocity': 2,"
        "  'massData-mass': 2, 'massData-center': {'x': 3}, 'massData-I': 23},"
        " {'type': 2, 'fixedRotation': true, 'massData-mass': 3, 'massData-center': {'y': 0.1}, 'massData-I': "
        "0.0299999},"
        " {'type': 0, 'linearVelocity': {'x': 1}, 'massData-mass': 5}]"));
    assert_near(skua_body_get_mass(world, body_at(world, 0)).inertia, 23 - 2 * 9, 1e-5);
    assert_at(skua_body_get_velocity_at(world, body_at(world, 0), (skua_vec2){0, 0}), 1, 0, 1e-5);
    assert_at(state_at(world, 0).velocity, 1 - 2 * 3, 0, 1e-5);
    assert_near(skua_body_get_mass(world, body_at(world, 1)).inertia, 0, 0);
    assert_at(state_at(world, 2).velocity, 0, 0, 0);
    skua_world_destroy(world);
}

TEST(shapes_placed_to_touch_stay_put_unless_their_filters_let_them_through) {
    skua_world *world =
        load(EXPORT("'gravity': {'y': -10}, 'body': [{'fixture': [{" SQUARE ", 'filter-groupIndex': 2}]},"
                    " {" MOVER ", 'position': {'y': 1}, 'fixture': [{" SQUARE "}]},"
                    " {" MOVER ", 'position': {'y': 1}, 'fixture': [{" SQUARE
                    ", 'filter-categoryBits': 0, 'filter-groupIndex': 2}]},"
                    " {" MOVER ", 'position': {'y': 1}, 'fixture': [{" SQUARE ", 'filter-categoryBits': 0}]},"
                    " {" MOVER ", 'position': {'y': 1}, 'fixture': [{" SQUARE ", 'filter-maskBits': 0}]}]"));
    play(world, 60);
    for (int i = 1; i <= 2; i++) assert_near(state_at(world, i).position.y, 1, 0.006);
    for (int i = 3; i <= 4; i++) assert_below(state_at(world, i).position.y, -3);
    skua_world_destroy(world);
}

TEST(closed_chains_and_loops_become_two_sided_loops) {
    skua_world *world = load(FIXTURES(
        "{'chain': {'vertices': {'x': [0, 1, 1, 0], 'y': [0, 0, 1, 0]}, 'hasPrevVertex': true, 'hasNextVertex': true}},"
        "{'loop': {'vertices': {'x': [0, 1, 1], 'y': [0, 0, 1]}}}, {'chain': {'vertices': {'x': [0, 1], 'y': [0, 0]}}},"
        "{'polygon': {'vertices': {'x': [0, 1], 'y': [0, 0]}}}, {'edge': {'vertex1': 0, 'vertex2': {'x': 1}}}"));
    for (int i = 0; i < 5; i++) {
        skua_shape_info info = skua_shape_get_info(world, shape_at(world, 0, i));
        assert_true(info.type == SKUA_SHAPE_CHAIN && !info.one_sided && info.loop == (i < 2));
        assert_int_equal(info.part_count, i < 2 ? 3 : 1);
    }
    skua_world_destroy(world);
}

TEST(edges_that_meet_at_ghosts_become_one_chain_in_either_order) {
#define FIRST "{'edge': {'vertex1': 0, 'vertex2': {'x': 1}, 'hasVertex3': true}}"
#define SECOND "{'edge': {'vertex1': {'x': 1}, 'vertex2': {'x': 2, 'y': 1}, 'hasVertex0': true, 'hasVertex3': true}}"
#define THIRD "{'edge': {'vertex1': {'x': 2, 'y': 1}, 'vertex2': {'x': 3}, 'hasVertex0': true}}"
    const char *const files[] = {FIXTURES(FIRST "," SECOND "," THIRD), FIXTURES(THIRD "," SECOND "," FIRST)};
    for (int i = 0; i < LENGTH(files); i++) {
        skua_world *world = load(files[i]);
        skua_vec2 points[4];
        assert_int_equal(skua_world_get_stats(world).shapes, 1);
        assert_int_equal(skua_shape_get_points(world, shape_at(world, 0, 0), points, 4), 4);
        for (int j = 0; j < 4; j++) assert_near(points[j].x, i ? 3 - j : j, 0);
        skua_world_destroy(world);
    }
}

TEST(hinges_sliders_wheels_and_welds_keep_their_settings) {
    skua_world *world = load(EXPORT(
        "'body': [{}, {" MOVER
        "}], 'joint': [{'type': 'revolute', 'bodyB': 1, 'anchorA': {'x': 1}, 'anchorB': {'y': 2},"
        "  'refAngle': 7, 'enableLimit': true, 'lowerLimit': -5.5, 'upperLimit': 1, 'motorSpeed': 3, 'maxMotorTorque': "
        "3.4e38},"
        " {'type': 'prismatic', 'bodyB': 1, 'localAxis1': {'y': 1}, 'enableMotor': true, 'maxMotorForce': 4, "
        "'collideConnected': true},"
        " {'type': 'wheel', 'bodyB': 1, 'localAxisA': {'x': -1}, 'springFrequency': 5, 'springDampingRatio': 0.5},"
        " {'type': 'weld', 'bodyB': 1, 'frequency': 0, 'dampingRatio': 1}]"));
    skua_joint_def hinge = joint_at(world, 0), slider = joint_at(world, 1), wheel = joint_at(world, 2);
    assert_at(hinge.anchor_a, 1, 0, 1e-6);
    assert_at(hinge.anchor_b, 0, 2, 1e-6);
    assert_near(hinge.reference_angle, 7, 1e-5);
    assert_true(hinge.limit.enabled && hinge.limit.low == -5.5F && hinge.limit.high == 1);
    assert_true(!hinge.motor.enabled && hinge.motor.speed == 3 && hinge.motor.max == SKUA_MAX_MAGNITUDE);
    assert_true(slider.axis.y == 1 && slider.motor.enabled && slider.motor.max == 4 && slider.collide);
    assert_true(wheel.axis.x == -1 && wheel.spring.enabled && wheel.spring.hertz == 5 && wheel.spring.damping == 0.5F);
    assert_true(joint_at(world, 3).type == SKUA_JOINT_WELD && !joint_at(world, 3).spring.enabled);
    skua_world_destroy(world);
}

static skua_body_state after(int steps, const char *file) {
    skua_world *world = load(file);
    play(world, steps);
    skua_body_state state = state_at(world, 1);
    skua_world_destroy(world);
    return state;
}

TEST(a_rope_is_slack_until_its_length) {
    const char *file = JOINT_IN(-10, "'type': 'rope', 'anchorA': {'y': 1}, 'maxLength': 4");
    assert_near(after(30, file).velocity.y, -5, 1e-3);
    assert_near(after(180, file).position.y, -3, 0.01);
}

TEST(a_spring_sags_by_gravity_over_its_angular_frequency_squared) {
    const char *file =
        JOINT_IN(-10, "'type': 'distance', 'anchorA': {'y': 1}, 'length': 1, 'frequency': 1, 'dampingRatio': 1");
    assert_near(after(300, file).position.y, -10 / (4 * M_PI * M_PI), 0.01);
}

TEST(a_friction_joint_resists_up_to_its_force) {
    assert_near(after(60, JOINT_IN(-10, "'type': 'friction', 'maxForce': 8")).velocity.y, -10 + 8 / 2.0, 0.01);
    assert_near(after(60, JOINT_IN(-10, "'type': 'friction', 'maxForce': 30")).position.y, 0, 1e-3);
}

TEST(a_motor_joint_closes_its_correction_factor_of_the_gap_in_each_step) {
    skua_body_state end =
        after(10, JOINT("'type': 'motor', 'linearOffset': {'x': 1}, 'anchorA': {'y': 9}, 'refAngle': 0.5,"
                        "'maxForce': 1e6, 'maxTorque': 1e6, 'correctionFactor': 0.1"));
    assert_at(end.position, 1 - pow(0.9, 10), 0, 0.03);
    assert_near(end.angle, 0.5 * (1 - pow(0.9, 10)), 0.015);
    const char *weak = JOINT("'type': 'motor', 'anchorA': {'x': 100}, 'maxForce': 4, 'correctionFactor': 0.3");
    assert_at(after(60, weak).velocity, 4 / 2.0, 0, 0.01);
    assert_at(after(60, JOINT("'type': 'motor', 'anchorA': {'x': 1}, 'maxForce': 4")).position, 0, 0, 0);
}

TEST(a_mouse_joint_draws_a_world_point_of_the_body_to_its_target) {
    const char *file = EXPORT(
        "'body': [{'position': {'x': 50}}, {" MOVER ", 'position': {'x': 1}}], 'joint': [{'type': 'mouse', 'bodyB': 1,"
        "'anchorB': {'x': 1}, 'target': {'x': 3, 'y': 2}, 'maxForce': 1000, 'frequency': 5, 'dampingRatio': 0.7}]");
    assert_at(after(120, file).position, 3, 2, 0.01);
}

TEST(what_is_not_honoured_gets_one_warning_that_names_it) {
    static const char *const cases[][2] = {
        {JOINT("'type': 'screw'"), "joint[0]: is left out: Skua has no \"screw\" joint"},
        {JOINT("'type': 'pulley'"), "its ratio is not above 0"},
        {JOINT("'type': 'weld', 'bodyA': 2"), "its bodyA is 2"},
        {JOINT("'type': 'weld', 'bodyA': -1"), "its bodyA is -1"},
        {JOINT("'type': 'weld', 'bodyA': 1"), "joins a body to itself"},
        {JOINT("'type': 'weld', 'stiffness': 5"), "joint[0].stiffness: is not honoured"},
        {JOINT("'type': 'wheel'"), "has no axis"},
        {JOINT("'type': 'revolute', 'enableLimit': true, 'lowerLimit': 1"), "swapped"},
        {EXPORT("'continuousPhysics': false"), "continuousPhysics: false is not honoured"},
        {EXPORT("'subStepping': true"), "subStepping: true is not honoured"},
        {EXPORT("'object': [{}]"), "object: placed instances"},
        {EXPORT("'body': [{" MOVER ", 'massData-center': {'x': 1}}]"), "massData-I: leaves no inertia"},
        {EXPORT("'body': [{'type': 1, 'angularVelocity': 1}]"), "body[0]: starts awake"},
        {EXPORT("'body': [{'type': 2, 'angularVelocity': 1}]"), "angularVelocity: is not honoured"},
        {FIXTURES("{}"), "body[0].fixture[0]: is left out"},
        {FIXTURES("{'circle': {}}"), "circle: is too small"},
        {FIXTURES("{'edge': {}}"), "edge: is left out"},
        {FIXTURES("{'chain': {}}"), "fewer than two vertices"},
        {FIXTURES("{'edge': {'vertex2': {'x': 1}, 'onesided': true}}"), "onesided: is not honoured"},
        {FIXTURES("{'edge': {'vertex2': {'x': 1}, 'hasVertex0': true}}"), "ghost vertex"},
        {FIXTURES("{'polygon': {'vertices': {'x': [0, 1, 2], 'y': [0, 1, 2]}}}"), "becomes a thin capsule"},
        {FIXTURES(
             "{'polygon': {'vertices': {'x': [0, 1, 2, 3, 4, 5, 6, 7, 8], 'y': [0, 1, 4, 9, 16, 25, 36, 49, 64]}}}"),
         "more than 8 vertices"},
    };
    for (int i = 0; i < LENGTH(cases); i++) {
        loaded result = try_loading(cases[i][0]);
        if (!result.world) fail_with("%s: %s", cases[i][0], result.error.message);
        assert_contains(result.warning.message, cases[i][1]);
        assert_true(result.warning_count == 1 && result.warning.code == SKUA_UNSUPPORTED && result.warning.line == 1);
        skua_world_destroy(result.world);
    }
}

TEST(slivers_and_lively_materials_load_without_a_word) {
    skua_world *world = load(
        FIXTURES("{'restitution': 1.4, 'friction': 9, 'polygon': {'vertices': {'x': [0, 5, 5], 'y': [0, 0, 1e-4]}}}"));
    skua_material material;
    skua_shape_get(world, shape_at(world, 0, 0), &material);
    assert_true(material.restitution == 1.4F && material.friction == 9);
    skua_world_destroy(world);
}

TEST(a_game_finds_its_motor_and_its_fixture_by_name) {
    skua_world *world =
        load(EXPORT("'body': [{'fixture': [{'name': 'road', " SQUARE "}]}, {" MOVER "}], 'joint': [{'name': 'drive', "
                    "'type': 'revolute', 'bodyB': 1, 'motorSpeed': 3, 'maxMotorTorque': 100}]"));
    assert_int_equal(skua_shape_find(world, "road").id, shape_at(world, 0, 0).id);
    skua_joint drive = skua_joint_find(world, "drive");
    skua_motor motor = skua_joint_get(world, drive).motor;
    motor.enabled = true;
    assert_ok(skua_joint_set_motor(world, drive, motor));
    play(world, 30);
    assert_near(state_at(world, 1).angular_velocity, 3, 1e-3);
    skua_world_destroy(world);
}

TEST(warnings_stop_at_their_limit) {
    char text[2048] = "{'body': [], 'joint': [{}";
    size_t size = strlen(text);
    for (int i = 0; i < 3 * SKUA_MAX_WARNINGS; i++) size += (size_t)snprintf(text + size, sizeof text - size, ",{}");
    (void)snprintf(text + size, sizeof text - size, "]}");
    loaded result = try_loading(text);
    assert_int_equal(result.warning_count, SKUA_MAX_WARNINGS + 1);
    assert_contains(result.warning.message, "further warnings");
    skua_world_destroy(result.world);
}

TEST(a_broken_export_is_refused_with_its_field) {
    static const char *const cases[][2] = {
        {"{'metaworld': {}}", "editor's own save file"},
        {"{'name': 'some other program'}", "neither a Skua scene"},
        {"{'gravity': [0, -10], 'Bodies': []}", "neither a Skua scene"},
        {EXPORT("'gravity': [0, -10]"), "gravity: expected {\"x\""},
        {EXPORT("'gravity': {'x': '7FC00000'}"), "gravity.x: must be from"},
        {EXPORT("'body': [{'type': 3}]"), "body[0].type: expected a whole number from 0 to 2"},
        {FIXTURES("{'circle': {'radius': -1}}"), "body[0].fixture[0].circle.radius: must not be negative"},
        {FIXTURES("{'chain': {'vertices': {'x': [0, 1], 'y': [0]}}}"), "vertices: \"x\" has 2 numbers and \"y\" has 1"},
    };
    for (int i = 0; i < LENGTH(cases); i++) assert_contains(refusal_of(cases[i][0]).message, cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(absent_fields_take_the_formats_defaults),
        cmocka_unit_test(a_body_starts_asleep_unless_it_says_otherwise),
        cmocka_unit_test(floats_may_be_bit_patterns),
        cmocka_unit_test(inertia_is_about_the_origin_and_velocity_is_the_origins),
        cmocka_unit_test(shapes_placed_to_touch_stay_put_unless_their_filters_let_them_through),
        cmocka_unit_test(closed_chains_and_loops_become_two_sided_loops),
        cmocka_unit_test(edges_that_meet_at_ghosts_become_one_chain_in_either_order),
        cmocka_unit_test(hinges_sliders_wheels_and_welds_keep_their_settings),
        cmocka_unit_test(a_rope_is_slack_until_its_length),
        cmocka_unit_test(a_spring_sags_by_gravity_over_its_angular_frequency_squared),
        cmocka_unit_test(a_friction_joint_resists_up_to_its_force),
        cmocka_unit_test(a_motor_joint_closes_its_correction_factor_of_the_gap_in_each_step),
        cmocka_unit_test(a_mouse_joint_draws_a_world_point_of_the_body_to_its_target),
        cmocka_unit_test(what_is_not_honoured_gets_one_warning_that_names_it),
        cmocka_unit_test(slivers_and_lively_materials_load_without_a_word),
        cmocka_unit_test(a_game_finds_its_motor_and_its_fixture_by_name),
        cmocka_unit_test(warnings_stop_at_their_limit),
        cmocka_unit_test(a_broken_export_is_refused_with_its_field),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
