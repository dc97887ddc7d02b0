// A saved world with something in every table and list, caught between calls with changes that no step had seen.
#include "release/stored.h"

#define LONG_NAME "a hook with a name so long that one chunk of the state cannot hold all of it"

TEST(it_keeps_its_settings_and_the_games_state) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_world *fresh = new_space();
    skua_world_def def = skua_world_get(world);
    assert_at(def.gravity, 0, -10, 0);
    assert_true(def.substeps == 6 && def.hz == 50 && def.bounce_threshold == 2 && !def.never_sleep);
    assert_true(def.hit_threshold == 3 && def.report_moves);
    assert_true(skua_world_get_step_count(world) == 100);
    assert_string_equal(skua_world_get_data(world, NULL), "score");
    assert_ok(skua_random_seed(fresh, 42));
    assert_true(skua_random_bits(world) == skua_random_bits(fresh));
    skua_game_event event;
    assert_true(skua_world_get_game_events(world, &event, 1) == 1);
    assert_true(event.kind == 1 && event.subject == 2 && event.object == 3);
    assert_true(event.point.x == 4 && event.vector.y == 7 && event.value == 8);
    finish(fresh);
    finish(world);
}

TEST(it_keeps_its_bodies_and_their_handles) {
    skua_world *world = load_stored("museum.world", NULL);
    assert_true(skua_world_get_stats(world).bodies == 19);
    skua_body lower = named(world, "lower"), hook = named(world, LONG_NAME);
    assert_true(lower.id == 2);
    assert_true(skua_body_get(world, lower).user_data == 0x123456789ABCDEF0);
    assert_near(skua_body_get_mass(world, lower).mass, 3, 1e-6);
    assert_at(position_of(world, named(world, "upper")), -5, 1.5, 0.01);
    assert_true(!is_awake(world, lower) && is_awake(world, hook) && skua_body_get(world, hook).never_sleep);
    assert_at(skua_body_get_force(world, hook), 1, 2, 0);
    assert_true(skua_body_get(world, named(world, "bob")).bullet);
    assert_true(skua_body_get(world, named(world, "ground")).type == SKUA_STATIC);
    // 100 steps of 1/60 s at 5 rad/s: more than a whole turn.
    assert_near(angle_of(world, named(world, "wheel")), 25.0 / 3, 0.1);
    skua_body destroyed = {9}, successor = new_crate(world, 0, 20);
    assert_true(skua_body_get_index(world, successor) == 8);
    assert_true(!skua_body_exists(world, destroyed));
    finish(world);
}

TEST(it_keeps_its_shapes) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_material material;
    skua_shape_def def = skua_shape_get(world, shape_of(world, named(world, "lower")), &material);
    assert_true(def.density == 3 && def.color == 0xABCDEF && material.friction == 0.75f &&
                material.restitution == 0.125f);
    assert_true(def.filter.category == 2 && def.filter.ignore == 4 && def.filter.group == -8);
    skua_shape_info chain = skua_shape_get_info(world, shape_of(world, named(world, "ground")));
    assert_true(chain.type == SKUA_SHAPE_CHAIN && chain.one_sided && !chain.loop && chain.point_count == 3);
    skua_shape hook = shape_of(world, named(world, LONG_NAME));
    skua_vec2 points[6];
    assert_true(skua_shape_get_points(world, hook, points, LENGTH(points)) == 6);
    assert_at(points[3], 1, 1, 0);
    assert_near(skua_shape_get_info(world, hook).area, 3, 1e-6);
    assert_near(skua_shape_get_info(world, shape_of(world, named(world, "bob"))).radius, 0.1f, 0);
    assert_true(skua_shape_get(world, shape_of(world, named(world, "lift")), NULL).sensor);
    assert_at(skua_shape_get(world, shape_of(world, named(world, "ledge")), NULL).one_way, 0, 1, 0);
    def = skua_shape_get(world, shape_of(world, named(world, "faller")), NULL);
    assert_true(def.report_contacts && def.report_hits);
    finish(world);
}

TEST(it_keeps_its_joints_and_generators) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_joint joints[2];
    assert_true(skua_body_get_joints(world, named(world, "wheel"), joints, LENGTH(joints)) == 2);
    skua_joint_def axle = skua_joint_get(world, joints[0]), rod = skua_joint_get(world, joints[1]);
    assert_true(axle.type == SKUA_JOINT_REVOLUTE && !axle.a.id && axle.user_data == 9);
    assert_true(axle.motor.enabled && axle.motor.speed == 5 && axle.motor.max == 100);
    assert_at(axle.anchor_a, 0, 5, 0);
    assert_true(rod.type == SKUA_JOINT_DISTANCE && rod.length == 2 && rod.b.id == named(world, "bob").id);
    assert_near(skua_joint_get_state(world, joints[1]).force.y, 10 * skua_body_get_mass(world, rod.b).mass, 0.05);
    skua_generator generator;
    assert_true(skua_world_get_generators(world, &generator, 1) == 4);
    skua_generator_def def = skua_generator_get(world, generator);
    assert_true(def.body.id == named(world, LONG_NAME).id && def.user_data == 7);
    assert_at(def.force, 0, -3, 0);
    finish(world);
}

TEST(it_keeps_its_fields_their_parameters_and_their_shares) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_generator all[4];
    assert_true(skua_world_get_generators(world, all, LENGTH(all)) == 4);
    skua_generator_def wings = skua_generator_get(world, all[1]), wind = skua_generator_get(world, all[2]),
                       custom = skua_generator_get(world, all[3]);
    assert_true(wings.flight.thrust == 7.5f && wings.flight.max_pitch == 2 && wings.faces_left);
    assert_true(wings.controls.engine && wings.controls.pitch == 0.5f);
    assert_true(wind.type == SKUA_GENERATOR_WIND && !wind.body.id && wind.region.low.x == -200 && wind.ignore == 8);
    assert_true(wind.velocity.x == 3 && wind.linear == 0.5f && wind.quadratic == 0.25f);
    assert_true(custom.everywhere && custom.paused && custom.function == 5);
    char parameters[SKUA_MAX_PARAMETER_SIZE];
    assert_true(skua_generator_get_parameters(world, all[3], parameters, sizeof parameters) == sizeof LONG_NAME);
    assert_string_equal(parameters, LONG_NAME);
    assert_at(skua_generator_get_share(world, all[0], named(world, LONG_NAME)).force, 0, -3, 0);
    assert_near(skua_generator_get_share(world, all[1], named(world, "glider")).torque, -0.5, 1e-5);
    finish(world);
}

TEST(it_keeps_its_gear_and_its_pulley) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_joint joints[2];
    assert_true(skua_body_get_joints(world, named(world, "left"), joints, LENGTH(joints)) == 1);
    skua_joint_def pulley = skua_joint_get(world, joints[0]);
    assert_true(pulley.type == SKUA_JOINT_PULLEY && pulley.rigid && pulley.length == 8 && pulley.break_force == 1000);
    assert_at(pulley.ground_b, 52, 9, 0);
    assert_true(skua_body_get_joints(world, named(world, "driver"), joints, LENGTH(joints)) == 2);
    skua_joint_def gear = skua_joint_get(world, joints[1]);
    assert_true(gear.type == SKUA_JOINT_GEAR && gear.ratio == 2 && gear.joint_a.id == joints[0].id);
    run_steps(world, 20);
    // Two seconds at 2 rad/s.
    assert_near(angle_of(world, named(world, "driver")), 4, 0.05);
    assert_near(angle_of(world, named(world, "driven")), -2, 0.05);
    finish(world);
}

TEST(it_keeps_the_events_of_its_last_step) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_events events = skua_world_get_events(world);
    skua_body leaver = named(world, "leaver"), faller = named(world, "faller"), wheel = named(world, "wheel");
    assert_true(events.contact_begin_count == 1 && events.contact_begins->body_b.id == faller.id);
    assert_true(events.contact_end_count == 1 && events.contact_ends->body_b.id == leaver.id);
    assert_true(events.sensor_begin_count == 1 && events.sensor_begins->user_data_a == 12);
    assert_true(events.sensor_end_count == 1 && events.sensor_ends->user_data_a == 11);
    assert_true(events.hit_count == 1 && events.hits->pair.body_b.id == faller.id);
    assert_at(events.hits->point, -15, 0, 0.01);
    assert_near(events.hits->speed, 5, 0.1);
    assert_true(events.break_count == 1 && events.breaks->user_data == 13);
    assert_true(!skua_joint_exists(world, events.breaks->joint));
    assert_true(events.move_count > 2 && events.moves[1].body.id == wheel.id);
    assert_at(events.moves[1].position, 0, 5, 0.01);
    assert_near(angle_of(world, wheel) - skua_body_get_state_between(world, wheel, 0).angle, 5.0 / 60, 1e-3);
    finish(world);
}

TEST(it_ends_the_touches_that_began_before_it_was_saved_asleep_or_not) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_body upper = named(world, "upper"), faller = named(world, "faller");
    assert_ok(skua_body_destroy(world, upper));
    assert_ok(skua_body_destroy(world, faller));
    run_steps(world, 1);
    skua_events events = skua_world_get_events(world);
    assert_true(events.contact_end_count == 2 && !events.contact_begin_count);
    assert_true(events.contact_ends[0].body_b.id == faller.id && events.contact_ends[1].body_b.id == upper.id);
    finish(world);
}

TEST(it_finishes_what_a_refused_step_began) {
    skua_world *world = load_stored("museum.world", NULL);
    run_steps(world, 1);
    skua_events events = skua_world_get_events(world);
    assert_true(events.sensor_begin_count == 1);
    assert_true(events.sensor_begins->user_data_a == 11 && events.sensor_begins->body_b.id == named(world, "lower").id);
    assert_true(!is_awake(world, named(world, "lower")));
    finish(world);
}

TEST(it_carries_on_with_its_targets_schedules_and_contacts) {
    skua_world *world = load_stored("museum.world", NULL);
    skua_body guest = named(world, "guest"), upper = named(world, "upper");
    run_steps(world, 1);
    assert_at(position_of(world, named(world, "lift")), 10, 4, 0);
    assert_true(skua_body_get_state(world, guest).pending);
    assert_true(!is_awake(world, upper));
    assert_ok(skua_body_wake(world, named(world, "lower")));
    assert_true(is_awake(world, upper));
    run_steps(world, 14);
    assert_true(is_awake(world, guest));
    run_steps(world, 60);
    assert_true(!skua_body_exists(world, guest));
    assert_at(position_of(world, upper), -5, 1.5, 0.01);
    assert_at(position_of(world, named(world, LONG_NAME)), 5, 0, 0.01);
    finish(world);
}

// A second file has the kinds of state that the museum leaves at zero.
TEST(the_annex_keeps_its_events_touches_turns_and_torques) {
    skua_world *world = load_stored("annex.world", NULL);
    skua_body sleeper = named(world, "sleeper"), wound = named(world, "wound"), roller = named(world, "roller");
    skua_events events = skua_world_get_events(world);
    assert_true(events.contact_begin_count == 1 && events.contact_begins->user_data_b == 6);
    assert_true(events.hit_count == 1 && events.hits->pair.user_data_a == 1 && events.hits->pair.user_data_b == 6);
    assert_true(events.break_count == 1 && events.breaks->a.id == named(world, "floor").id &&
                events.breaks->torque > 1);
    assert_true(events.move_count > 0 && events.moves->body.id == sleeper.id && events.moves->fell_asleep);
    skua_joint joints[2];
    assert_true(skua_body_get_joints(world, wound, joints, LENGTH(joints)) == 2);
    assert_near(skua_joint_get(world, joints[0]).reference_angle, 20, 1e-4);
    assert_near(skua_body_get_torque(world, wound), 20, 0);

    // The torque turns two geared crates, each of 1/6 kg·m², for one step.
    run_steps(world, 1);
    assert_near(skua_body_get_state(world, wound).angular_velocity, 20 * TICK * 3, 0.02);
    assert_near(skua_joint_get_state(world, joints[1]).travel, 7.1, 0.01);
    assert_near(angle_of(world, named(world, "lift")), 1, 1e-4);
    skua_vec2 foot = {position_of(world, roller).x, 0};
    assert_near(skua_body_get_velocity_at(world, roller, foot).x, 1, 0.05); // the belt's speed

    assert_ok(skua_body_destroy(world, sleeper));
    assert_ok(skua_body_destroy(world, roller));
    run_steps(world, 1);
    events = skua_world_get_events(world);
    assert_true(events.sensor_end_count == 1 && events.sensor_ends->user_data_a == 2 &&
                events.sensor_ends->user_data_b == 3);
    assert_true(events.contact_end_count == 2 && events.contact_ends[0].user_data_b == 3 &&
                events.contact_ends[1].user_data_b == 5);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_keeps_its_settings_and_the_games_state),
        cmocka_unit_test(it_keeps_its_bodies_and_their_handles),
        cmocka_unit_test(it_keeps_its_shapes),
        cmocka_unit_test(it_keeps_its_joints_and_generators),
        cmocka_unit_test(it_keeps_its_fields_their_parameters_and_their_shares),
        cmocka_unit_test(it_keeps_its_gear_and_its_pulley),
        cmocka_unit_test(it_keeps_the_events_of_its_last_step),
        cmocka_unit_test(it_ends_the_touches_that_began_before_it_was_saved_asleep_or_not),
        cmocka_unit_test(it_finishes_what_a_refused_step_began),
        cmocka_unit_test(it_carries_on_with_its_targets_schedules_and_contacts),
        cmocka_unit_test(the_annex_keeps_its_events_touches_turns_and_torques),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
