// A saved world with something in every table and list, caught between calls with changes that no step had seen. The
// second file is the same world marked with simulation version 0, which no release has.
#include "stage.h"

#define LONG_NAME "a hook with a name so long that one chunk of the state cannot hold all of it"

static skua_vec2 position_of(skua_world *world, skua_body body) { return skua_body_get_state(world, body).position; }
static float angle_of(skua_world *world, skua_body body) { return skua_body_get_state(world, body).angle; }
static bool is_awake(skua_world *world, skua_body body) { return skua_body_get_state(world, body).awake; }

static void it_keeps_its_settings_and_the_games_state(skua_world *world) {
    skua_world *fresh = new_world(0);
    skua_world_def def = skua_world_get(world);
    AT(def.gravity, 0, -10, 0);
    EXPECT(def.substeps == 6 && def.hz == 50 && def.bounce_threshold == 2 && !def.never_sleep);
    EXPECT(def.hit_threshold == 3 && def.report_moves);
    EXPECT(skua_world_get_step_count(world) == 100);
    TEXT(skua_world_get_data(world, NULL), "score");
    OK(skua_random_seed(fresh, 42));
    EXPECT(skua_random_bits(world) == skua_random_bits(fresh));
    skua_game_event event;
    EXPECT(skua_world_get_game_events(world, &event, 1) == 1);
    EXPECT(event.kind == 1 && event.subject == 2 && event.object == 3);
    EXPECT(event.point.x == 4 && event.vector.y == 7 && event.value == 8);
    finish(fresh);
}

static void it_keeps_its_bodies_and_their_handles(skua_world *world) {
    EXPECT(skua_world_get_stats(world).bodies == 19);
    skua_body lower = named(world, "lower"), hook = named(world, LONG_NAME);
    EXPECT(lower.id == 2);
    EXPECT(skua_body_get(world, lower).user_data == 0x123456789ABCDEF0);
    NEAR(skua_body_get_mass(world, lower).mass, 3, 1e-6);
    AT(position_of(world, named(world, "upper")), -5, 1.5, 0.01);
    EXPECT(!is_awake(world, lower) && is_awake(world, hook) && skua_body_get(world, hook).never_sleep);
    AT(skua_body_get_force(world, hook), 1, 2, 0);
    EXPECT(skua_body_get(world, named(world, "bob")).bullet);
    EXPECT(skua_body_get(world, named(world, "ground")).type == SKUA_STATIC);
    // 100 steps of 1/60 s at 5 rad/s: more than a whole turn.
    NEAR(angle_of(world, named(world, "wheel")), 25.0 / 3, 0.1);
    skua_body destroyed = {9}, successor = add_crate(world, 0, 20, NULL);
    EXPECT(skua_body_get_index(world, successor) == 8);
    EXPECT(!skua_body_exists(world, destroyed));
}

static void it_keeps_its_shapes(skua_world *world) {
    skua_material material;
    skua_shape_def def = skua_shape_get(world, shape_of(world, named(world, "lower")), &material);
    EXPECT(def.density == 3 && def.color == 0xABCDEF && material.friction == 0.75f && material.restitution == 0.125f);
    EXPECT(def.filter.category == 2 && def.filter.ignore == 4 && def.filter.group == -8);
    skua_shape_info chain = skua_shape_get_info(world, shape_of(world, named(world, "ground")));
    EXPECT(chain.type == SKUA_SHAPE_CHAIN && chain.one_sided && !chain.loop && chain.point_count == 3);
    skua_shape hook = shape_of(world, named(world, LONG_NAME));
    skua_vec2 points[6];
    EXPECT(skua_shape_get_points(world, hook, points, LENGTH(points)) == 6);
    AT(points[3], 1, 1, 0);
    NEAR(skua_shape_get_info(world, hook).area, 3, 1e-6);
    NEAR(skua_shape_get_info(world, shape_of(world, named(world, "bob"))).radius, 0.1f, 0);
    EXPECT(skua_shape_get(world, shape_of(world, named(world, "lift")), NULL).sensor);
    AT(skua_shape_get(world, shape_of(world, named(world, "ledge")), NULL).one_way, 0, 1, 0);
    def = skua_shape_get(world, shape_of(world, named(world, "faller")), NULL);
    EXPECT(def.report_contacts && def.report_hits);
}

static void it_keeps_its_joints_and_generators(skua_world *world) {
    skua_joint joints[2];
    EXPECT(skua_body_get_joints(world, named(world, "wheel"), joints, LENGTH(joints)) == 2);
    skua_joint_def axle = skua_joint_get(world, joints[0]), rod = skua_joint_get(world, joints[1]);
    EXPECT(axle.type == SKUA_JOINT_REVOLUTE && !axle.a.id && axle.user_data == 9);
    EXPECT(axle.motor.enabled && axle.motor.speed == 5 && axle.motor.max == 100);
    AT(axle.anchor_a, 0, 5, 0);
    EXPECT(rod.type == SKUA_JOINT_DISTANCE && rod.length == 2 && rod.b.id == named(world, "bob").id);
    NEAR(skua_joint_get_state(world, joints[1]).force.y, 10 * skua_body_get_mass(world, rod.b).mass, 0.05);
    skua_generator generator;
    EXPECT(skua_world_get_generators(world, &generator, 1) == 4);
    skua_generator_def def = skua_generator_get(world, generator);
    EXPECT(def.body.id == named(world, LONG_NAME).id && def.user_data == 7);
    AT(def.force, 0, -3, 0);
}

static void it_keeps_its_fields_their_parameters_and_their_shares(skua_world *world) {
    skua_generator all[4];
    EXPECT(skua_world_get_generators(world, all, LENGTH(all)) == 4);
    skua_generator_def wings = skua_generator_get(world, all[1]), wind = skua_generator_get(world, all[2]),
                       custom = skua_generator_get(world, all[3]);
    EXPECT(wings.flight.thrust == 7.5f && wings.flight.max_pitch == 2 && wings.faces_left);
    EXPECT(wings.controls.engine && wings.controls.pitch == 0.5f);
    EXPECT(wind.type == SKUA_GENERATOR_WIND && !wind.body.id && wind.region.low.x == -200 && wind.ignore == 8);
    EXPECT(wind.velocity.x == 3 && wind.linear == 0.5f && wind.quadratic == 0.25f);
    EXPECT(custom.everywhere && custom.paused && custom.function == 5);
    char parameters[SKUA_MAX_PARAMETER_SIZE];
    EXPECT(skua_generator_get_parameters(world, all[3], parameters, sizeof parameters) == sizeof LONG_NAME);
    TEXT(parameters, LONG_NAME);
    AT(skua_generator_get_share(world, all[0], named(world, LONG_NAME)).force, 0, -3, 0);
    NEAR(skua_generator_get_share(world, all[1], named(world, "glider")).torque, -0.5, 1e-5);
}

static void it_keeps_its_gear_and_its_pulley(skua_world *world) {
    skua_joint joints[2];
    EXPECT(skua_body_get_joints(world, named(world, "left"), joints, LENGTH(joints)) == 1);
    skua_joint_def pulley = skua_joint_get(world, joints[0]);
    EXPECT(pulley.type == SKUA_JOINT_PULLEY && pulley.rigid && pulley.length == 8 && pulley.break_force == 1000);
    AT(pulley.ground_b, 52, 9, 0);
    EXPECT(skua_body_get_joints(world, named(world, "driver"), joints, LENGTH(joints)) == 2);
    skua_joint_def gear = skua_joint_get(world, joints[1]);
    EXPECT(gear.type == SKUA_JOINT_GEAR && gear.ratio == 2 && gear.joint_a.id == joints[0].id);
    run(world, 20);
    // Two seconds at 2 rad/s.
    NEAR(angle_of(world, named(world, "driver")), 4, 0.05);
    NEAR(angle_of(world, named(world, "driven")), -2, 0.05);
}

static void it_keeps_the_events_of_its_last_step(skua_world *world) {
    skua_events events = skua_world_get_events(world);
    skua_body leaver = named(world, "leaver"), faller = named(world, "faller"), wheel = named(world, "wheel");
    EXPECT(events.contact_begin_count == 1 && events.contact_begins->body_b.id == faller.id);
    EXPECT(events.contact_end_count == 1 && events.contact_ends->body_b.id == leaver.id);
    EXPECT(events.sensor_begin_count == 1 && events.sensor_begins->user_data_a == 12);
    EXPECT(events.sensor_end_count == 1 && events.sensor_ends->user_data_a == 11);
    EXPECT(events.hit_count == 1 && events.hits->pair.body_b.id == faller.id);
    AT(events.hits->point, -15, 0, 0.01);
    NEAR(events.hits->speed, 5, 0.1);
    EXPECT(events.break_count == 1 && events.breaks->user_data == 13);
    EXPECT(!skua_joint_exists(world, events.breaks->joint));
    EXPECT(events.move_count > 2 && events.moves[1].body.id == wheel.id);
    AT(events.moves[1].position, 0, 5, 0.01);
    NEAR(angle_of(world, wheel) - skua_body_get_state_between(world, wheel, 0).angle, 5.0 / 60, 1e-3);
}

static void it_ends_the_touches_that_began_before_it_was_saved_asleep_or_not(skua_world *world) {
    skua_body upper = named(world, "upper"), faller = named(world, "faller");
    OK(skua_body_destroy(world, upper));
    OK(skua_body_destroy(world, faller));
    run(world, 1);
    skua_events events = skua_world_get_events(world);
    EXPECT(events.contact_end_count == 2 && !events.contact_begin_count);
    EXPECT(events.contact_ends[0].body_b.id == faller.id && events.contact_ends[1].body_b.id == upper.id);
}

static void it_finishes_what_a_refused_step_began(skua_world *world) {
    run(world, 1);
    skua_events events = skua_world_get_events(world);
    EXPECT(events.sensor_begin_count == 1);
    EXPECT(events.sensor_begins->user_data_a == 11 && events.sensor_begins->body_b.id == named(world, "lower").id);
    EXPECT(!is_awake(world, named(world, "lower")));
}

static void it_carries_on_with_its_targets_schedules_and_contacts(skua_world *world) {
    skua_body guest = named(world, "guest"), upper = named(world, "upper");
    run(world, 1);
    AT(position_of(world, named(world, "lift")), 10, 4, 0);
    EXPECT(skua_body_get_state(world, guest).pending);
    EXPECT(!is_awake(world, upper));
    OK(skua_body_wake(world, named(world, "lower")));
    EXPECT(is_awake(world, upper));
    run(world, 14);
    EXPECT(is_awake(world, guest));
    run(world, 60);
    EXPECT(!skua_body_exists(world, guest));
    AT(position_of(world, upper), -5, 1.5, 0.01);
    AT(position_of(world, named(world, LONG_NAME)), 5, 0, 0.01);
}

// A third file has the kinds of state that the museum leaves at zero.
static void the_annex_keeps_its_events_touches_turns_and_torques(void) {
    skua_world *world = load_file("annex.world", NULL);
    skua_body sleeper = named(world, "sleeper"), wound = named(world, "wound"), roller = named(world, "roller");
    skua_events events = skua_world_get_events(world);
    EXPECT(events.contact_begin_count == 1 && events.contact_begins->user_data_b == 6);
    EXPECT(events.hit_count == 1 && events.hits->pair.user_data_a == 1 && events.hits->pair.user_data_b == 6);
    EXPECT(events.break_count == 1 && events.breaks->a.id == named(world, "floor").id && events.breaks->torque > 1);
    EXPECT(events.move_count > 0 && events.moves->body.id == sleeper.id && events.moves->fell_asleep);
    skua_joint joints[2];
    EXPECT(skua_body_get_joints(world, wound, joints, LENGTH(joints)) == 2);
    NEAR(skua_joint_get(world, joints[0]).reference_angle, 20, 1e-4);
    NEAR(skua_body_get_torque(world, wound), 20, 0);

    // The torque turns two geared crates, each of 1/6 kg·m², for one step.
    run(world, 1);
    NEAR(skua_body_get_state(world, wound).angular_velocity, 20 * STEP * 3, 0.02);
    NEAR(skua_joint_get_state(world, joints[1]).travel, 7.1, 0.01);
    NEAR(angle_of(world, named(world, "lift")), 1, 1e-4);
    NEAR(skua_body_get_velocity_at(world, roller, V(position_of(world, roller).x, 0)).x, 1, 0.05); // the belt's speed

    OK(skua_body_destroy(world, sleeper));
    OK(skua_body_destroy(world, roller));
    run(world, 1);
    events = skua_world_get_events(world);
    EXPECT(events.sensor_end_count == 1 && events.sensor_ends->user_data_a == 2 &&
           events.sensor_ends->user_data_b == 3);
    EXPECT(events.contact_end_count == 2 && events.contact_ends[0].user_data_b == 3 &&
           events.contact_ends[1].user_data_b == 5);
    finish(world);
}

int main(void) {
    the_annex_keeps_its_events_touches_turns_and_torques();
    const char *const files[] = {"museum.world", "museum-older.world"};
    void (*const checks[])(skua_world *) = {
        it_keeps_its_settings_and_the_games_state,
        it_keeps_its_bodies_and_their_handles,
        it_keeps_its_shapes,
        it_keeps_its_joints_and_generators,
        it_keeps_its_fields_their_parameters_and_their_shares,
        it_keeps_its_gear_and_its_pulley,
        it_keeps_the_events_of_its_last_step,
        it_ends_the_touches_that_began_before_it_was_saved_asleep_or_not,
        it_finishes_what_a_refused_step_began,
        it_carries_on_with_its_targets_schedules_and_contacts,
    };
    for (int file = 0; file < LENGTH(files); file++)
        for (int check = 0; check < LENGTH(checks); check++) {
            skua_world *world = load_file(files[file], NULL);
            checks[check](world);
            finish(world);
        }
    return EXIT_SUCCESS;
}
