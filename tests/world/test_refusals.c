// A bad argument is refused with a code and a message that names it, and changes nothing.
#include "support/ledger.h"
#include "support/refusing.h"

// Each test starts with these, in a world that has been stepped. The `gone` handles are stale, and their places taken.
static skua_body crate, sleeper, wall, lift, gone_body;
static skua_shape shape, gone_shape;
static skua_joint hinge, gone_joint;
static skua_generator wind, gone_generator;

static void set_the_stage(void) {
    world = new_world(&(skua_world_def){{0, -GRAVITY}, .host = {.on_error = count_report, .error_context = &reports}});
    for (int round = 0; round < 2; round++) {
        if (round) skua_body_destroy(world, crate);
        gone_body = crate, gone_shape = shape, gone_joint = hinge, gone_generator = wind;
        crate = new_crate(world, 0, 0.5f);
        shape = shape_of(world, crate);
        hinge = JOIN(world, SKUA_JOINT_REVOLUTE, .b = crate);
        wind = skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_CONSTANT, crate, .force = {1, 0}});
    }
    sleeper = new_box(world, 1, 1, BODY(.position = {9, 9}, .asleep = true), NULL);
    wall = new_ground(world, NULL);
    lift = skua_body_create(world, BODY(.type = SKUA_KINEMATIC));
    run_steps(world, 2);
    hash = skua_world_hash(world);
    reports = 0;
}

// For calls that return a code, and for those that return a handle or a value that is then zero.
#define REFUSES(call, code, field) check_refusal((call) == (code), code, field, __LINE__)
#define GIVES_ZERO(value, code, field) check_refusal((value) == 0, code, field, __LINE__)

// Each definition must be refused both when creating and when replacing.
#define BAD_WORLD(field, ...)                                                                                          \
    (REFUSES(skua_world_set(world, &(skua_world_def){__VA_ARGS__}), SKUA_BAD_ARGUMENT, field),                         \
     assert_no_world((skua_world_def){__VA_ARGS__}, field))
#define BAD_BODY(field, ...)                                                                                           \
    (GIVES_ZERO(skua_body_create(world, BODY(__VA_ARGS__)).id, SKUA_BAD_ARGUMENT, field),                              \
     REFUSES(skua_body_set(world, sleeper, BODY(__VA_ARGS__)), SKUA_BAD_ARGUMENT, field))
#define BAD_SHAPE(field, def)                                                                                          \
    (GIVES_ZERO(skua_shape_add_circle(world, sleeper, &(skua_circle){1}, def).id, SKUA_BAD_ARGUMENT, field),           \
     REFUSES(skua_shape_set(world, shape, def), SKUA_BAD_ARGUMENT, field))
#define BAD_GEOMETRY(kind, code, field, ...)                                                                           \
    GIVES_ZERO(skua_shape_add_##kind(world, sleeper, &(skua_##kind){__VA_ARGS__}, NULL).id, code, field)
#define BAD_JOINT(kind, field, ...)                                                                                    \
    GIVES_ZERO(JOIN(world, SKUA_JOINT_##kind, crate, sleeper, __VA_ARGS__).id, SKUA_BAD_ARGUMENT, field)

static void assert_no_world(skua_world_def def, const char *field) {
    skua_error error = {0};
    def.error = &error;
    assert_null(skua_world_create(&def));
    assert_int_equal(error.code, SKUA_BAD_ARGUMENT);
    assert_contains(error.message, field);
}

TEST(bad_world_settings_and_steps_are_refused) {
    set_the_stage();
    for (const float *bad = unusable; bad < unusable + LENGTH(unusable); bad++) {
        BAD_WORLD("gravity", .gravity = {0, *bad});
        BAD_WORLD("hz", .hz = *bad);
        BAD_WORLD("bounce_threshold", .bounce_threshold = *bad);
        REFUSES(skua_world_step(world, *bad), SKUA_BAD_ARGUMENT, "seconds");
    }
    BAD_WORLD("substeps", .substeps = -1);
    BAD_WORLD("substeps", .substeps = SKUA_MAX_SUBSTEPS + 1);
    BAD_WORLD("bounce_threshold", .bounce_threshold = -1);
    REFUSES(skua_world_step(world, 0), SKUA_BAD_ARGUMENT, "seconds");
    REFUSES(skua_world_step(world, SKUA_MAX_STEP + 1), SKUA_BAD_ARGUMENT, "seconds");
    assert_no_world((skua_world_def){.host.threads = -1}, "threads");
    assert_no_world((skua_world_def){.host.threads = SKUA_MAX_THREADS + 1}, "threads");
    assert_no_world((skua_world_def){.host.lanes = 5}, "lanes");
    assert_no_world((skua_world_def){.host.allocator.allocate = ledger_allocator(NULL).allocate}, "allocator");
    skua_world_destroy(world);
}

TEST(bad_body_definitions_are_refused) {
    set_the_stage();
    for (const float *bad = unusable; bad < unusable + LENGTH(unusable); bad++) {
        BAD_BODY("position", .position = {*bad, 0});
        BAD_BODY("angle", .angle = *bad);
        BAD_BODY("velocity", .velocity = {0, *bad});
        BAD_BODY("angular_velocity", .angular_velocity = *bad);
        BAD_BODY("linear_damping", .linear_damping = *bad);
        BAD_BODY("angular_damping", .angular_damping = *bad);
        BAD_BODY("gravity_scale", .gravity_scale = *bad);
        BAD_BODY("mass", .mass = {*bad});
        BAD_BODY("center", .mass = {1, {*bad, 0}});
        BAD_BODY("inertia", .mass = {1, {0, 0}, *bad});
    }
    char name[SKUA_MAX_NAME + 2] = {0};
    memset(name, 'a', SKUA_MAX_NAME + 1);
    GIVES_ZERO(skua_body_create(world, BODY(.name = name)).id, SKUA_OVER_LIMIT, "name");
    REFUSES(skua_body_set(world, sleeper, BODY(.name = name)), SKUA_OVER_LIMIT, "name");
    BAD_BODY("type", .type = 3);
    BAD_BODY("position", .position = {0, -1.01f * SKUA_MAX_COORDINATE});
    BAD_BODY("linear_damping", .linear_damping = -1);
    BAD_BODY("mass", .mass = {-1});
    BAD_BODY("inertia", .mass = {1, {0, 0}, -1});
    BAD_BODY("destroy_at", .create_at = 9, .destroy_at = 8);
    GIVES_ZERO(skua_body_create(world, FIXED(.velocity = {1, 0})).id, SKUA_BAD_ARGUMENT, "velocity");
    skua_world_destroy(world);
}

TEST(bad_moves_and_forces_are_refused_without_waking_the_body) {
    set_the_stage();
    skua_vec2 good = {1, 1};
    for (const float *bad = unusable; bad < unusable + LENGTH(unusable); bad++) {
        skua_vec2 vector = {1, *bad};
        REFUSES(skua_body_teleport(world, sleeper, vector, 0), SKUA_BAD_ARGUMENT, "position");
        REFUSES(skua_body_teleport(world, sleeper, good, *bad), SKUA_BAD_ARGUMENT, "angle");
        REFUSES(skua_body_set_target(world, lift, vector, 0), SKUA_BAD_ARGUMENT, "position");
        REFUSES(skua_body_set_target(world, lift, good, *bad), SKUA_BAD_ARGUMENT, "angle");
        REFUSES(skua_body_set_velocity(world, sleeper, vector), SKUA_BAD_ARGUMENT, "velocity");
        REFUSES(skua_body_set_angular_velocity(world, sleeper, *bad), SKUA_BAD_ARGUMENT, "angular_velocity");
        REFUSES(skua_body_apply_force(world, sleeper, vector), SKUA_BAD_ARGUMENT, "force");
        REFUSES(skua_body_apply_force_at(world, sleeper, good, vector), SKUA_BAD_ARGUMENT, "point");
        REFUSES(skua_body_apply_torque(world, sleeper, *bad), SKUA_BAD_ARGUMENT, "torque");
        REFUSES(skua_body_apply_impulse(world, sleeper, vector), SKUA_BAD_ARGUMENT, "impulse");
        REFUSES(skua_body_apply_impulse_at(world, sleeper, good, vector), SKUA_BAD_ARGUMENT, "point");
        REFUSES(skua_body_apply_angular_impulse(world, sleeper, *bad), SKUA_BAD_ARGUMENT, "impulse");
        GIVES_ZERO(skua_body_to_world(world, sleeper, vector).x, SKUA_BAD_ARGUMENT, "point");
        GIVES_ZERO(skua_body_to_local(world, sleeper, vector).x, SKUA_BAD_ARGUMENT, "point");
        GIVES_ZERO(skua_body_get_velocity_at(world, sleeper, vector).x, SKUA_BAD_ARGUMENT, "point");
        skua_generator_def def = {SKUA_GENERATOR_CONSTANT, crate, .force = vector};
        GIVES_ZERO(skua_generator_create(world, &def).id, SKUA_BAD_ARGUMENT, "force");
        REFUSES(skua_generator_set(world, wind, &def), SKUA_BAD_ARGUMENT, "force");
    }
    REFUSES(skua_body_set_velocity(world, wall, good), SKUA_BAD_ARGUMENT, "static");
    REFUSES(skua_body_set_angular_velocity(world, wall, 1), SKUA_BAD_ARGUMENT, "static");
    REFUSES(skua_body_set_target(world, sleeper, good, 0), SKUA_BAD_ARGUMENT, "kinematic");
    GIVES_ZERO(skua_generator_create(world, &(skua_generator_def){.body = crate}).id, SKUA_BAD_ARGUMENT, "type");
    REFUSES(skua_generator_set(world, wind, &(skua_generator_def){SKUA_GENERATOR_CONSTANT, sleeper}), SKUA_BAD_ARGUMENT,
            "body");
    skua_world_destroy(world);
}

TEST(bad_shape_definitions_are_refused) {
    set_the_stage();
    for (const float *bad = unusable; bad < unusable + LENGTH(unusable); bad++) {
        BAD_SHAPE("density", SHAPE(.density = *bad));
        BAD_SHAPE("friction", MADE_OF(.friction = *bad));
        BAD_SHAPE("restitution", MADE_OF(.restitution = *bad));
        BAD_SHAPE("rolling_resistance", MADE_OF(.rolling_resistance = *bad));
        BAD_SHAPE("surface_speed", MADE_OF(.surface_speed = *bad));
    }
    BAD_SHAPE("density", SHAPE(.density = -1));
    BAD_SHAPE("friction", MADE_OF(.friction = -1));
    BAD_SHAPE("restitution", MADE_OF(.restitution = -1));
    BAD_SHAPE("rolling_resistance", MADE_OF(.rolling_resistance = -1));
    skua_world_destroy(world);
}

TEST(bad_geometry_is_refused) {
    set_the_stage();
    skua_vec2 triangle[] = {{0, 0}, {1, 0}, {0, 1}}, bow_tie[] = {{0, 0}, {1, 1}, {1, 0}, {0, 1}};
    for (const float *bad = unusable; bad < unusable + LENGTH(unusable); bad++) {
        skua_vec2 spoiled[] = {{0, 0}, {1, 0}, {*bad, 1}};
        BAD_GEOMETRY(circle, SKUA_BAD_ARGUMENT, "radius", *bad);
        BAD_GEOMETRY(circle, SKUA_BAD_ARGUMENT, "center", 1, {0, *bad});
        BAD_GEOMETRY(box, SKUA_BAD_ARGUMENT, "size", {1, *bad});
        BAD_GEOMETRY(box, SKUA_BAD_ARGUMENT, "center", {1, 1}, .center = {*bad, 0});
        BAD_GEOMETRY(box, SKUA_BAD_ARGUMENT, "angle", {1, 1}, .angle = *bad);
        BAD_GEOMETRY(box, SKUA_BAD_ARGUMENT, "radius", {1, 1}, .radius = *bad);
        BAD_GEOMETRY(capsule, SKUA_BAD_ARGUMENT, "b.y", {0, 0}, {1, *bad}, 1);
        BAD_GEOMETRY(capsule, SKUA_BAD_ARGUMENT, "radius", {0, 0}, {1, 0}, *bad);
        BAD_GEOMETRY(segment, SKUA_BAD_ARGUMENT, "a.x", {*bad, 0}, {1, 0});
        BAD_GEOMETRY(polygon, SKUA_BAD_ARGUMENT, "points[2]", spoiled, 3);
        BAD_GEOMETRY(polygon, SKUA_BAD_ARGUMENT, "radius", triangle, 3, *bad);
        BAD_GEOMETRY(chain, SKUA_BAD_ARGUMENT, "points[2]", spoiled, 3);
    }
    BAD_GEOMETRY(circle, SKUA_BAD_ARGUMENT, "radius", SKUA_MIN_SIZE / 2);
    BAD_GEOMETRY(box, SKUA_BAD_ARGUMENT, "size", {-1, 1});
    BAD_GEOMETRY(box, SKUA_BAD_ARGUMENT, "radius", {1, 1}, .radius = -0.1f);
    BAD_GEOMETRY(capsule, SKUA_BAD_ARGUMENT, "radius", {0, 0}, {1, 0}, 0);
    BAD_GEOMETRY(polygon, SKUA_BAD_ARGUMENT, "points", NULL, 3);
    BAD_GEOMETRY(polygon, SKUA_BAD_GEOMETRY, "crosses", bow_tie, 4);
    BAD_GEOMETRY(polygon, SKUA_BAD_GEOMETRY, "no area", (skua_vec2[]){{0, 0}, {1, 1}, {2, 2}}, 3);
    BAD_GEOMETRY(segment, SKUA_BAD_GEOMETRY, "length", {1, 1}, {1, 1});
    BAD_GEOMETRY(chain, SKUA_BAD_GEOMETRY, "points", (skua_vec2[]){{1, 1}, {1, 1}}, 2);
    // The count is refused before any point is read.
    BAD_GEOMETRY(polygon, SKUA_OVER_LIMIT, "4096", triangle, SKUA_MAX_OUTLINE_POINTS + 1);
    BAD_GEOMETRY(chain, SKUA_OVER_LIMIT, "1000000", triangle, SKUA_MAX_CHAIN_POINTS + 1);
    skua_world_destroy(world);
}

TEST(bad_joints_are_refused) {
    set_the_stage();
    for (const float *bad = unusable; bad < unusable + LENGTH(unusable); bad++) {
        BAD_JOINT(REVOLUTE, "anchor", .anchor = {*bad, 0});
        BAD_JOINT(DISTANCE, "anchor_a", .anchor_a = {*bad, 0});
        BAD_JOINT(WELD, "anchor_b", .local = true, .anchor_b = {0, *bad});
        BAD_JOINT(WELD, "reference_angle", .local = true, .reference_angle = *bad);
        BAD_JOINT(WHEEL, "axis", .axis = {1, *bad});
        BAD_JOINT(DISTANCE, "length", .length = *bad);
        BAD_JOINT(PRISMATIC, "limit.low", .limit = {true, *bad, 1});
        BAD_JOINT(PRISMATIC, "limit.high", .limit = {true, 0, *bad});
        BAD_JOINT(WHEEL, "motor.speed", .motor = {true, *bad, 1});
        BAD_JOINT(WHEEL, "motor.max", .motor = {true, 1, *bad});
        BAD_JOINT(WELD, "spring.hertz", .spring = {true, *bad});
        BAD_JOINT(WELD, "spring.damping", .spring = {true, 1, *bad});
        BAD_JOINT(WELD, "spring.target", .spring = {true, 1, .target = *bad});
        BAD_JOINT(MOTOR, "linear_motor.velocity", .linear_motor = {true, {*bad, 0}, 1});
        BAD_JOINT(MOTOR, "linear_spring.max", .linear_spring = {true, 1, .max = *bad});
        REFUSES(skua_joint_set_motor(world, hinge, (skua_motor){true, *bad, 1}), SKUA_BAD_ARGUMENT, "speed");
        REFUSES(skua_joint_set_target(world, hinge, (skua_vec2){*bad, 0}), SKUA_BAD_ARGUMENT, "point");
    }
    BAD_JOINT(REVOLUTE, "limit", .limit = {true, 2, 1});
    BAD_JOINT(REVOLUTE, "motor.max", .motor = {true, 1, -1});
    BAD_JOINT(REVOLUTE, "spring.hertz", .spring = {true, -1});
    BAD_JOINT(DISTANCE, "length", .length = -1);
    GIVES_ZERO(JOIN(world, 0, crate, sleeper).id, SKUA_BAD_ARGUMENT, "type");
    GIVES_ZERO(JOIN(world, SKUA_JOINT_WELD, crate, crate).id, SKUA_BAD_ARGUMENT, "bod");
    GIVES_ZERO(JOIN(world, SKUA_JOINT_WELD).id, SKUA_BAD_ARGUMENT, "bod");
    REFUSES(skua_joint_set(world, hinge, &(skua_joint_def){SKUA_JOINT_WELD, .b = crate}), SKUA_BAD_ARGUMENT, "type");
    REFUSES(skua_joint_set(world, hinge, &(skua_joint_def){SKUA_JOINT_REVOLUTE, .b = sleeper}), SKUA_BAD_ARGUMENT,
            "a and b");
    skua_joint_def placed = skua_joint_get(world, hinge);
    placed = (skua_joint_def){placed.type, placed.a, placed.b};
    REFUSES(skua_joint_set(world, hinge, &placed), SKUA_BAD_ARGUMENT, "local form");
    skua_world_destroy(world);
}

TEST(a_part_that_the_type_of_joint_does_not_take_is_refused) {
    set_the_stage();
    BAD_JOINT(WELD, "limit", .limit = {true, 0, 1});
    BAD_JOINT(WELD, "motor", .motor = {true, 1, 1});
    BAD_JOINT(REVOLUTE, "linear_motor", .linear_motor = {true});
    BAD_JOINT(WHEEL, "linear_spring", .linear_spring = {true, 1});
    BAD_JOINT(MOTOR, "target", .linear_spring = {true, 1, .target = 1});
    BAD_JOINT(REVOLUTE, "axis", .axis = {0, 1});
    BAD_JOINT(REVOLUTE, "length", .length = 1);
    BAD_JOINT(REVOLUTE, "anchor_a", .anchor_a = {1, 0});
    BAD_JOINT(DISTANCE, "anchor", .anchor = {1, 0});
    skua_world_destroy(world);
}

TEST(every_call_refuses_a_body_that_is_stale_zero_or_made_up) {
    set_the_stage();
    skua_body handles[] = {gone_body, {0}, {crate.id + 1000}, {UINT64_MAX}};
    skua_vec2 one = {1, 1};
    for (const skua_body *body = handles; body < handles + LENGTH(handles); body++) {
        assert_false(skua_body_exists(world, *body));
        REFUSES(skua_body_destroy(world, *body), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_set(world, *body, BODY(.angle = 1)), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_teleport(world, *body, one, 0), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_set_velocity(world, *body, one), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_set_angular_velocity(world, *body, 1), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_set_target(world, *body, one, 0), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_wake(world, *body), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_apply_force(world, *body, one), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_apply_force_at(world, *body, one, one), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_apply_torque(world, *body, 1), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_apply_impulse(world, *body, one), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_apply_impulse_at(world, *body, one, one), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_apply_angular_impulse(world, *body, 1), SKUA_BAD_HANDLE, "body");
        REFUSES(skua_body_clear_forces(world, *body), SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_index(world, *body) + 1, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get(world, *body).gravity_scale, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_name(world, *body, NULL, 0), SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_state(world, *body).position.y, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_mass(world, *body).mass, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_to_world(world, *body, one).x, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_to_local(world, *body, one).x, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_velocity_at(world, *body, one).x, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_force(world, *body).x, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_torque(world, *body), SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_shapes(world, *body, NULL, 0), SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_body_get_joints(world, *body, NULL, 0), SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_shape_add_box(world, *body, &(skua_box){one}, NULL).id, SKUA_BAD_HANDLE, "body");
        GIVES_ZERO(skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_CONSTANT, *body}).id,
                   SKUA_BAD_HANDLE, "body");
        if (body->id) GIVES_ZERO(JOIN(world, SKUA_JOINT_WELD, sleeper, *body).id, SKUA_BAD_HANDLE, "body");
    }
    skua_world_destroy(world);
}

TEST(every_call_refuses_a_stale_shape_joint_or_generator) {
    set_the_stage();
    assert_false(skua_shape_exists(world, gone_shape) || skua_joint_exists(world, gone_joint) ||
                 skua_generator_exists(world, gone_generator));
    REFUSES(skua_shape_destroy(world, gone_shape), SKUA_BAD_HANDLE, "shape");
    REFUSES(skua_shape_set(world, gone_shape, SHAPE(.density = 2)), SKUA_BAD_HANDLE, "shape");
    GIVES_ZERO(skua_shape_get(world, gone_shape, NULL).density, SKUA_BAD_HANDLE, "shape");
    GIVES_ZERO(skua_shape_get_info(world, gone_shape).type, SKUA_BAD_HANDLE, "shape");
    GIVES_ZERO(skua_shape_get_points(world, gone_shape, NULL, 0), SKUA_BAD_HANDLE, "shape");
    GIVES_ZERO(skua_shape_get_overlaps(world, gone_shape, NULL, 0) + 1, SKUA_BAD_HANDLE, "shape");
    skua_joint_def joint = skua_joint_get(world, hinge);
    REFUSES(skua_joint_destroy(world, gone_joint), SKUA_BAD_HANDLE, "joint");
    REFUSES(skua_joint_set(world, gone_joint, &joint), SKUA_BAD_HANDLE, "joint");
    REFUSES(skua_joint_set_motor(world, gone_joint, joint.motor), SKUA_BAD_HANDLE, "joint");
    REFUSES(skua_joint_set_target(world, gone_joint, joint.anchor), SKUA_BAD_HANDLE, "joint");
    GIVES_ZERO(skua_joint_get(world, gone_joint).type, SKUA_BAD_HANDLE, "joint");
    GIVES_ZERO(skua_joint_get_state(world, gone_joint).force.x, SKUA_BAD_HANDLE, "joint");
    skua_generator_def generator = skua_generator_get(world, wind);
    REFUSES(skua_generator_destroy(world, gone_generator), SKUA_BAD_HANDLE, "generator");
    REFUSES(skua_generator_set(world, gone_generator, &generator), SKUA_BAD_HANDLE, "generator");
    GIVES_ZERO(skua_generator_get(world, gone_generator).type, SKUA_BAD_HANDLE, "generator");
    skua_world_destroy(world);
}

TEST(a_missing_pointer_is_refused) {
    set_the_stage();
    GIVES_ZERO(skua_shape_add_circle(world, sleeper, NULL, NULL).id, SKUA_BAD_ARGUMENT, "circle");
    GIVES_ZERO(skua_shape_add_box(world, sleeper, NULL, NULL).id, SKUA_BAD_ARGUMENT, "box");
    GIVES_ZERO(skua_shape_add_capsule(world, sleeper, NULL, NULL).id, SKUA_BAD_ARGUMENT, "capsule");
    GIVES_ZERO(skua_shape_add_polygon(world, sleeper, NULL, NULL).id, SKUA_BAD_ARGUMENT, "polygon");
    GIVES_ZERO(skua_shape_add_segment(world, sleeper, NULL, NULL).id, SKUA_BAD_ARGUMENT, "segment");
    GIVES_ZERO(skua_shape_add_chain(world, sleeper, NULL, NULL).id, SKUA_BAD_ARGUMENT, "chain");
    GIVES_ZERO(skua_joint_create(world, NULL).id, SKUA_BAD_ARGUMENT, "def");
    GIVES_ZERO(skua_generator_create(world, NULL).id, SKUA_BAD_ARGUMENT, "def");
    GIVES_ZERO(skua_body_find(world, NULL).id, SKUA_BAD_ARGUMENT, "name");
    GIVES_ZERO(skua_world_get_bodies(world, NULL, 3), SKUA_BAD_ARGUMENT, "out");
    GIVES_ZERO(skua_world_get_bodies(world, &gone_body, -1), SKUA_BAD_ARGUMENT, "capacity");
    REFUSES(skua_world_draw(world, NULL, NULL), SKUA_BAD_ARGUMENT, "out");
    REFUSES(skua_world_draw(world, &(skua_draw_options){.lag = 2}, &(skua_drawing){0}), SKUA_BAD_ARGUMENT, "lag");
    skua_world_destroy(world);
}

TEST(a_missing_world_is_refused) {
    assert_int_equal(skua_world_step(NULL, TICK), SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_body_wake(NULL, (skua_body){1}), SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_body_create(NULL, NULL).id, 0);
    assert_int_equal(JOIN(NULL, SKUA_JOINT_WELD, {1}, {2}).id, 0);
    assert_int_equal(skua_world_get_stats(NULL).bodies, 0);
    assert_false(skua_body_exists(NULL, (skua_body){1}));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bad_world_settings_and_steps_are_refused),
        cmocka_unit_test(bad_body_definitions_are_refused),
        cmocka_unit_test(bad_moves_and_forces_are_refused_without_waking_the_body),
        cmocka_unit_test(bad_shape_definitions_are_refused),
        cmocka_unit_test(bad_geometry_is_refused),
        cmocka_unit_test(bad_joints_are_refused),
        cmocka_unit_test(a_part_that_the_type_of_joint_does_not_take_is_refused),
        cmocka_unit_test(every_call_refuses_a_body_that_is_stale_zero_or_made_up),
        cmocka_unit_test(every_call_refuses_a_stale_shape_joint_or_generator),
        cmocka_unit_test(a_missing_pointer_is_refused),
        cmocka_unit_test(a_missing_world_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
