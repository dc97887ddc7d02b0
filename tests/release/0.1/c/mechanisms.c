// Joints and force generators.
#include "stage.h"

static skua_joint join(skua_world *world, skua_joint_def def) {
    skua_joint joint = skua_joint_create(world, &def);
    EXPECT(skua_joint_exists(world, joint));
    return joint;
}

static void a_motor_turns_a_hinge_and_its_gear_up_to_a_limit(void) {
    skua_world *world = new_world(0);
    skua_body driver = add_crate(world, 0, 0, NULL), driven = add_crate(world, 3, 0, NULL);
    skua_joint axle = join(world, (skua_joint_def){SKUA_JOINT_REVOLUTE, .b = driver, .limit = {true, -1, 4}});
    skua_joint idler = join(world, (skua_joint_def){SKUA_JOINT_REVOLUTE, .b = driven, .anchor = {3, 0}});
    skua_joint gear = join(world, (skua_joint_def){SKUA_JOINT_GEAR, .joint_a = axle, .joint_b = idler, .ratio = 2});
    OK(skua_joint_set_motor(world, axle, (skua_motor){true, 2, 50}));
    run(world, 60);
    NEAR(skua_joint_get_state(world, axle).angular_speed, 2, 0.01);
    NEAR(skua_joint_get_state(world, idler).angle, -1, 0.05);
    run(world, 120);
    NEAR(skua_joint_get_state(world, axle).angle, 4, 0.05);
    NEAR(skua_joint_get_state(world, axle).motor_effort, 50, 0.5);

    skua_joint_def def = skua_joint_get(world, axle);
    EXPECT(def.local && !def.a.id && def.b.id == driver.id && def.motor.speed == 2);
    def.limit.enabled = false;
    OK(skua_joint_set(world, axle, &def));
    run(world, 60);
    NEAR(skua_joint_get_state(world, axle).angle, 6, 0.1);

    skua_joint all[3];
    EXPECT(skua_world_get_joints(world, all, LENGTH(all)) == 3 && all[2].id == gear.id);
    EXPECT(skua_body_get_joints(world, driven, all, LENGTH(all)) == 2 && all[0].id == idler.id);
    OK(skua_joint_destroy(world, idler));
    EXPECT(!skua_joint_exists(world, gear));
    EXPECT(!skua_joint_create(world, &(skua_joint_def){SKUA_JOINT_WELD, driver, driver}).id);
    EXPECT(refused(world, SKUA_BAD_ARGUMENT));
    finish(world);
}

static void joints_bear_weight(void) {
    skua_world *world = new_world(GRAVITY);
    skua_joint weld = join(world, (skua_joint_def){SKUA_JOINT_WELD, .b = add_crate(world, 1, 0, NULL)});
    skua_joint rope = join(world, (skua_joint_def){SKUA_JOINT_DISTANCE, .b = add_crate(world, 10, -1, NULL),
                                                   .anchor_a = {10, 0}, .anchor_b = {10, -1}, .limit = {true, 0, 2}});
    skua_joint slider = join(world, (skua_joint_def){SKUA_JOINT_PRISMATIC, .b = add_crate(world, 20, 0, NULL),
                                                     .anchor = {20, 0}, .axis = {0, 1}, .motor = {true, 0.5f, 100}});
    skua_joint strut =
        join(world, (skua_joint_def){SKUA_JOINT_WHEEL, .b = add_crate(world, 30, 0, NULL), .anchor = {30, 0},
                                     .axis = {0, 1}, .spring = {.enabled = true, .hertz = 1, .damping = 1}});
    run(world, 120);
    skua_joint_state state = skua_joint_get_state(world, weld);
    AT(state.force, 0, GRAVITY, 0.1);
    NEAR(state.torque, GRAVITY * 1, 0.1);
    state = skua_joint_get_state(world, rope);
    AT(state.anchor_a, 10, 0, 1e-5);
    AT(state.anchor_b, 10, -2, 0.02);
    state = skua_joint_get_state(world, slider);
    NEAR(state.speed, 0.5, 0.01);
    NEAR(state.travel, 1, 0.02);
    NEAR(state.motor_effort, GRAVITY, 0.1);
    NEAR(skua_joint_get_state(world, strut).travel, -GRAVITY / (4 * PI * PI), 0.01);
    finish(world);
}

static void a_pulley_is_atwoods_machine(void) {
    skua_world *world = new_world(GRAVITY);
    skua_body light = add_crate(world, 0, 0, NULL), heavy = add_crate(world, 3, 0, &(skua_shape_def){.density = 3});
    join(world,
         (skua_joint_def){SKUA_JOINT_PULLEY, light, heavy, .anchor_b = {3, 0}, .ground_a = {0, 9}, .ground_b = {3, 9}});
    run(world, 60);
    AT(skua_body_get_state(world, light).velocity, 0, GRAVITY * (3 - 1) / (3 + 1), 0.05);
    finish(world);
}

static void a_motor_joint_drags_and_drives(void) {
    skua_world *world = new_world(0);
    skua_body dragged = add_crate(world, 0, 0, NULL), driven = add_crate(world, 0, -9, NULL);
    skua_joint hand = join(world, (skua_joint_def){SKUA_JOINT_MOTOR, .b = dragged, .linear_spring = {true, 3, 1}});
    join(world, (skua_joint_def){SKUA_JOINT_MOTOR, .b = driven, .anchor = {0, -9}, .linear_motor = {true, {9, 0}, 2}});
    OK(skua_joint_set_target(world, hand, V(2, 1)));
    run(world, 60);
    AT(skua_body_get_state(world, dragged).position, 2, 1, 0.02);
    AT(skua_body_get_state(world, driven).velocity, 2, 0, 0.02);
    finish(world);
}

static skua_force_load push_by_parameter(const skua_body_sample *body, const void *parameters, size_t size) {
    float acceleration = 0;
    if (size == sizeof acceleration) memcpy(&acceleration, parameters, size);
    return (skua_force_load){{acceleration * body->mass, 0}, 0};
}

// The mean force in one step on a crate at (3, 0) that moves at (2, 0).
static skua_force_load share_of(skua_generator_def def) {
    skua_world *world = new_world(GRAVITY);
    def.body = add_crate(world, 3, 0, NULL);
    OK(skua_body_set_velocity(world, def.body, V(2, 0)));
    skua_generator generator = skua_generator_create(world, &def);
    OK(skua_world_step(world, 0.001f));
    skua_force_load share = skua_generator_get_share(world, generator, def.body);
    finish(world);
    return share;
}

#define SHARE(...) share_of((skua_generator_def){__VA_ARGS__})

static void each_generator_follows_its_formula(void) {
    AT(SHARE(SKUA_GENERATOR_CONSTANT, .force = {1, 2}).force, 1, 2, 1e-3);
    AT(SHARE(SKUA_GENERATOR_CONSTANT, .force = {1, 2}, .paused = true).force, 0, 0, 0);
    AT(SHARE(SKUA_GENERATOR_CONSTANT, .force = {1, 2}, .ignore = 1).force, 0, 0, 0);
    AT(SHARE(SKUA_GENERATOR_CONSTANT, .force = {1, 2}, .region = {{5, 5}, {6, 6}}).force, 0, 0, 0);
    AT(SHARE(SKUA_GENERATOR_GRAVITY, .acceleration = {1, 2}).force, 1, 2, 1e-3);
    AT(SHARE(SKUA_GENERATOR_DRAG, .linear = 1, .quadratic = 0.5f).force, -(2 + 0.5 * 4), 0, 0.05);
    AT(SHARE(SKUA_GENERATOR_WIND, .velocity = {5, 0}, .linear = 1).force, 3, 0, 0.05);
    NEAR(SHARE(SKUA_GENERATOR_THRUST, .force = {0, 4}, .offset = {0.5f, 0}).torque, 2, 1e-3);
    AT(SHARE(SKUA_GENERATOR_SPRING, .length = 5, .stiffness = 3, .damping = 1).force, 3 * 2 - 2, 0, 0.05);
    AT(SHARE(SKUA_GENERATOR_BUNGEE, .length = 5, .stiffness = 3).force, 0, 0, 0);
    AT(SHARE(SKUA_GENERATOR_ATTRACTOR, .anchor = {1, 0}, .strength = 8, .falloff = 2).force, -2, 0, 0.05);
    AT(SHARE(SKUA_GENERATOR_BUOYANCY, .density = 4, .height = 0).force, 0, 4 * 0.5 * GRAVITY, 0.05);
    skua_force_load flight =
        SHARE(SKUA_GENERATOR_FLIGHT, .flight = {.thrust = 6}, .controls = {true}, .faces_left = true);
    AT(flight.force, -6, 0, 1e-3);
}

static void a_custom_generator_calls_what_is_bound(void) {
    skua_world *world = new_world(0);
    skua_body crate = add_crate(world, 0, 0, &(skua_shape_def){.density = 5});
    float acceleration = 3, kept = 0;
    skua_generator custom =
                       skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_CUSTOM, .everywhere = true,
                                                                          .function = 7, .parameters = &acceleration,
                                                                          .parameter_size = sizeof acceleration}),
                   listed;
    EXPECT(skua_world_step(world, STEP) != SKUA_OK && skua_world_get_step_count(world) == 0);
    skua_world_clear_error(world);
    skua_force_function *function = push_by_parameter;
    OK(skua_world_bind_force(world, 7, function));
    run(world, 60);
    AT(skua_body_get_state(world, crate).velocity, 3, 0, 1e-3);

    skua_generator_def def = skua_generator_get(world, custom);
    EXPECT(!def.parameters && def.parameter_size == sizeof acceleration);
    def.paused = true;
    OK(skua_generator_set(world, custom, &def));
    run(world, 10);
    AT(skua_body_get_state(world, crate).velocity, 3, 0, 1e-3);
    EXPECT(skua_generator_get_parameters(world, custom, &kept, sizeof kept) == sizeof kept && kept == acceleration);
    EXPECT(skua_world_get_generators(world, &listed, 1) == 1 && listed.id == custom.id);
    OK(skua_generator_destroy(world, custom));
    EXPECT(!skua_generator_exists(world, custom));
    finish(world);
}

int main(void) {
    a_motor_turns_a_hinge_and_its_gear_up_to_a_limit();
    joints_bear_weight();
    a_pulley_is_atwoods_machine();
    a_motor_joint_drags_and_drives();
    each_generator_follows_its_formula();
    a_custom_generator_calls_what_is_bound();
    return EXIT_SUCCESS;
}
