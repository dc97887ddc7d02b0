// Projectiles and airplanes.
#include "stage.h"

static void slowing_a_projectile_keeps_its_energy(void) {
    skua_scaling scaling;
    skua_error error;
    OK(skua_ballistics_scale(0.01f, 400, 20, &scaling, NULL));
    NEAR(scaling.speed_ratio, 0.05, 1e-7);
    NEAR(scaling.mass, 4, 1e-4);
    NEAR(scaling.energy, 800, 0.01);
    NEAR(scaling.gravity_scale_same_time, 0.05, 1e-7);
    NEAR(scaling.gravity_scale_same_path, 0.0025, 1e-8);
    EXPECT(skua_ballistics_scale(0, 400, 20, &scaling, &error) == SKUA_BAD_ARGUMENT && error.message[0]);

    skua_world *world = new_world(GRAVITY);
    skua_body shell = add_crate(world, 0, 0, NULL);
    OK(skua_body_set_velocity(world, shell, V(40, 0)));
    OK(skua_body_scale_speed(world, shell, 0.5f, SKUA_SAME_TIME));
    OK(skua_body_scale_speed(world, shell, 0.5f, SKUA_SAME_PATH));
    AT(skua_body_get_state(world, shell).velocity, 10, 0, 1e-4);
    NEAR(skua_body_get_mass(world, shell).mass, 16, 1e-4);
    NEAR(skua_body_get(world, shell).gravity_scale, 0.5 * 0.25, 1e-6);
    finish(world);
}

static void a_shot_goes_where_its_preview_did(void) {
    skua_slingshot sling = {.rest = {0, 5}, .max_pull = 2, .max_speed = 10, .min_pull = 0.5f};
    skua_pull pull;
    OK(skua_slingshot_pull(&sling, V(-0.1f, 5), &pull, NULL));
    EXPECT(pull.power == 0);
    OK(skua_slingshot_pull(&sling, V(-9, 5), &pull, NULL));
    NEAR(pull.power, 1, 1e-6);
    AT(pull.launch.position, -2, 5, 1e-5);
    AT(pull.launch.velocity, 10, 0, 1e-5);

    skua_world *world = new_world(GRAVITY);
    skua_body ground = add_ground(world), stone = skua_body_create(world, &(skua_body_def){.disabled = true});
    skua_shape_add_circle(world, stone, &(skua_circle){.radius = 0.01f}, NULL);
    skua_vec2 path[100];
    skua_preview preview =
        skua_body_preview(world, stone, &(skua_preview_def){pull.launch, STEP, 90}, path, LENGTH(path));
    EXPECT(preview.hit && preview.body.id == ground.id && preview.shape.id == shape_of(world, ground).id);
    NEAR(preview.count, 61, 2);
    NEAR(preview.seconds, 1, 0.02);
    AT(preview.position, 8, 0, 0.2);
    AT(preview.velocity, 10, -10, 0.2);
    AT(preview.normal, 0, 1, 1e-3);
    OK(skua_body_launch(world, stone, pull.launch));
    run(world, 30);
    AT(skua_body_get_state(world, stone).position, path[30].x, path[30].y, 1e-3);
    finish(world);
}

// The range on level ground is v² sin(2θ) / g, so half of the greatest takes 15° or 75°.
static void aiming_finds_both_arcs(void) {
    skua_aim aim;
    OK(skua_ballistics_aim(V(20, 0), 20, V(0, -GRAVITY), &aim, NULL));
    EXPECT(aim.in_range);
    NEAR(aim.low.angle, PI / 12, 1e-4);
    NEAR(aim.high.seconds, 2 * 20 * sin(5 * PI / 12) / GRAVITY, 1e-3);
    AT(aim.low.velocity, 20 * cos(PI / 12), 20 * sin(PI / 12), 1e-3);

    skua_world *world = new_world(GRAVITY);
    skua_body shell = add_crate(world, 0, 0, NULL);
    OK(skua_body_aim(world, shell, &(skua_aim_def){{0, 0}, {20, 0}, 20, 0.01f, STEP, 600}, &aim));
    EXPECT(aim.in_range);
    NEAR(aim.low.angle, PI / 12, 0.01);
    NEAR(aim.high.angle, 5 * PI / 12, 0.01);
    OK(skua_body_aim(world, shell, &(skua_aim_def){.target = {50, 0}, .speed = 20}, &aim));
    EXPECT(!aim.in_range);
    finish(world);
}

static const skua_flight wings = {.thrust = 5,
                                  .lift = 0.5f,
                                  .max_lift = 100,
                                  .min_lift_speed = 2,
                                  .dead_angle = 0.05f,
                                  .stall_angle = 0.3f,
                                  .drag = 0.02f,
                                  .min_drag_speed = 0.1f,
                                  .pitch_torque = 3,
                                  .max_pitch = 1,
                                  .weathervane = 0.01f};

static void the_flight_model_follows_its_formulas(void) {
    skua_flight_state state = {.velocity = {10, 0}, .angle = 0.2f, .controls = {.engine = true, .pitch = 9}};
    skua_flight_forces forces;
    OK(skua_flight_evaluate(&wings, &state, &forces, NULL));
    double lift = 0.5 * 100 * sin(0.2);
    AT(forces.lift_force, 0, lift, 1e-3);
    AT(forces.drag_force, -2, 0, 1e-3);
    AT(forces.thrust_force, 5 * cos(0.2), 5 * sin(0.2), 1e-3);
    AT(forces.force, 5 * cos(0.2) - 2, 5 * sin(0.2) + lift, 1e-3);
    NEAR(forces.torque, 3 - 0.01 * 100 * sin(0.2), 1e-3);
    NEAR(forces.angle_of_attack, 0.2, 1e-5);
    EXPECT(!forces.stalled);
    state.angle = 0.4f;
    OK(skua_flight_evaluate(&wings, &state, &forces, NULL));
    EXPECT(forces.stalled && forces.lift == 0);

    skua_flight preset = skua_flight_preset();
    EXPECT(preset.thrust > 0 && preset.lift > 0 && preset.dead_angle < preset.stall_angle);
}

static void an_airplane_taxis_the_way_that_it_faces(void) {
    skua_world *world = new_world(GRAVITY);
    add_ground(world);
    skua_airframe airframe = skua_airframe_preset();
    skua_airplane red = skua_airplane_create(world, &(skua_airplane_def){.position = {0, 0.8f},
                                                                         .faces_left = true,
                                                                         .flight = &wings,
                                                                         .airframe = &airframe,
                                                                         .user_data = 4,
                                                                         .name = "red"});
    skua_airplane found = skua_airplane_find(world, named(world, "red"));
    EXPECT(found.generator.id == red.generator.id && found.wheels[1].id == red.wheels[1].id);
    EXPECT(skua_body_get(world, red.wheels[0]).user_data == 4);
    OK(skua_airplane_set_controls(world, red, (skua_flight_controls){.engine = true}));
    run(world, 30);
    skua_flight_forces forces = skua_airplane_get_forces(world, red);
    NEAR(forces.thrust, 5, 1e-5);
    EXPECT(forces.speed > 1 && skua_body_get_state(world, red.chassis).velocity.x < -1);
    OK(skua_airplane_destroy(world, red));
    skua_world_stats stats = skua_world_get_stats(world);
    EXPECT(stats.bodies == 1 && stats.joints == 0 && stats.generators == 0);
    finish(world);
}

int main(void) {
    slowing_a_projectile_keeps_its_energy();
    a_shot_goes_where_its_preview_did();
    aiming_finds_both_arcs();
    the_flight_model_follows_its_formulas();
    an_airplane_taxis_the_way_that_it_faces();
    return EXIT_SUCCESS;
}
