// Bad generators, gears, pulleys and event settings are refused by the name of the field.
#include "support/stage.h"

static void check_refused(skua_world *world, bool refused, skua_result code, const char *field, int line) {
    const skua_error *error = skua_world_get_error(world);
    if (!refused || error->code != code) fail_at(__FILE__, line, "not refused as expected: \"%s\"", error->message);
    check_contains(error->message, field, __FILE__, line);
}

#define REFUSED(refused, code, field) check_refused(world, refused, SKUA_##code, field, __LINE__)
#define BAD_GENERATOR(kind, field, ...) REFUSED(!ADD_FORCE(world, kind, crate, __VA_ARGS__).id, BAD_ARGUMENT, field)
#define BAD_JOINT(kind, field, ...) REFUSED(!JOIN(world, SKUA_JOINT_##kind, __VA_ARGS__).id, BAD_ARGUMENT, field)

TEST(a_generator_refuses_bad_numbers_and_fields_that_its_type_does_not_read) {
    skua_world *world = new_space();
    skua_body crate = new_crate(world, 0, 0);
    uint64_t hash = skua_world_hash(world);
    BAD_GENERATOR(CONSTANT, "acceleration", .acceleration = {1, 0});
    BAD_GENERATOR(DRAG, "linear", .linear = -1);
    BAD_GENERATOR(WIND, "quadratic", .quadratic = INFINITY);
    BAD_GENERATOR(DRAG, "velocity", .velocity = {1, 0});
    BAD_GENERATOR(CONSTANT, "offset", .offset = {0, 1});
    BAD_GENERATOR(SPRING, "stiffness", .stiffness = -1);
    BAD_GENERATOR(BUNGEE, "length", .length = NAN);
    BAD_GENERATOR(ATTRACTOR, "falloff", .falloff = 3);
    BAD_GENERATOR(BUOYANCY, "density", .density = -1);
    BAD_GENERATOR(THRUST, "replaces_gravity", .replaces_gravity = true);
    BAD_GENERATOR(SPRING, "function", .function = 1);
    BAD_GENERATOR(CUSTOM, "parameters", .parameter_size = 4);
    BAD_GENERATOR(DRAG, "region", .region = {{1, 0}, {0, 1}});
    BAD_GENERATOR(DRAG, "everywhere", .everywhere = true);
    REFUSED(!ADD_FORCE(world, DRAG, .linear = 1).id, BAD_HANDLE, "everywhere");
    char block[SKUA_MAX_PARAMETER_SIZE + 1] = {0};
    REFUSED(!ADD_FORCE(world, CUSTOM, crate, .parameters = block, .parameter_size = sizeof block).id, OVER_LIMIT,
            "parameter_size");
    assert_int_equal(skua_world_hash(world), hash);
    skua_world_destroy(world);
}

TEST(gears_pulleys_and_breaking_limits_refuse_what_makes_no_sense) {
    skua_world *world = new_space();
    skua_body left = new_crate(world, 0, 0), right = new_crate(world, 2, 0), wall = new_ground(world, NULL);
    skua_joint axle = JOIN(world, SKUA_JOINT_REVOLUTE, .b = left), weld = JOIN(world, SKUA_JOINT_WELD, .b = right);
    skua_joint backwards = JOIN(world, SKUA_JOINT_REVOLUTE, right, wall);
    uint64_t hash = skua_world_hash(world);
    REFUSED(!JOIN(world, SKUA_JOINT_GEAR, .joint_a = axle).id, BAD_HANDLE, "joint_b");
    BAD_JOINT(GEAR, "joint_b", .joint_a = axle, .joint_b = weld);
    BAD_JOINT(GEAR, "static", .joint_a = axle, .joint_b = backwards);
    BAD_JOINT(GEAR, "same body", .joint_a = axle, .joint_b = axle);
    BAD_JOINT(PULLEY, "ratio", left, right, .ratio = -1);
    BAD_JOINT(PULLEY, "ground_a", left, right, .ground_a = {NAN, 0});
    BAD_JOINT(PULLEY, "motor", left, right, .motor.enabled = true);
    BAD_JOINT(PULLEY, "limit", left, right, .limit.enabled = true);
    BAD_JOINT(WELD, "ratio", left, right, .ratio = 2);
    BAD_JOINT(WELD, "rigid", left, right, .rigid = true);
    BAD_JOINT(WELD, "break_force", left, right, .break_force = -1);
    BAD_JOINT(WELD, "break_torque", left, right, .break_torque = NAN);
    assert_int_equal(skua_world_hash(world), hash);
    skua_world_destroy(world);
}

TEST(bad_directions_thresholds_fractions_and_outputs_are_refused) {
    skua_world *world = new_space();
    skua_body crate = new_crate(world, 4, 0);
    REFUSED(skua_shape_set(world, shape_of(world, crate), SHAPE(.one_way = {NAN, 0})), BAD_ARGUMENT, "one_way");
    REFUSED(skua_world_set(world, &(skua_world_def){.hit_threshold = -1}), BAD_ARGUMENT, "hit_threshold");
    REFUSED(skua_body_get_state_between(world, crate, 1.5f).position.x == 0, BAD_ARGUMENT, "fraction");
    REFUSED(!skua_world_get_poses(world, -1, NULL, 0), BAD_ARGUMENT, "fraction");
    REFUSED(!skua_world_get_poses(world, 1, NULL, 1), BAD_ARGUMENT, "out");
    REFUSED(skua_body_get_contacts(world, crate, NULL, 1) == -1, BAD_ARGUMENT, "out");
    REFUSED(skua_body_get_contacts(world, (skua_body){0}, NULL, 0) == -1, BAD_HANDLE, "body");
    assert_int_equal(skua_world_get_events(NULL).hit_count, 0);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_generator_refuses_bad_numbers_and_fields_that_its_type_does_not_read),
        cmocka_unit_test(gears_pulleys_and_breaking_limits_refuse_what_makes_no_sense),
        cmocka_unit_test(bad_directions_thresholds_fractions_and_outputs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
