// Release 0.1's replays, an export in R.U.B.E.'s format, and a scene in UTF-16.
#include "release/stored.h"

static skua_replay *open_replay(const char *name, const char *game, uint32_t rules, uint64_t ticks, int keyframes) {
    skua_bytes bytes = read_stored(name);
    skua_replay *replay = skua_replay_open(bytes.data, bytes.size, NULL, NULL);
    assert_non_null(replay);
    skua_replay_info info = skua_replay_get_info(replay);
    assert_string_equal(info.game, game);
    assert_true(info.format_version == 1 && info.rules_version == rules && !info.cut);
    assert_true(info.first_tick == 0 && info.last_tick == ticks && info.keyframes == keyframes);
    for (uint64_t tick = 1; tick <= ticks; tick++)
        assert_true(skua_replay_get_hash(replay, tick) != skua_replay_get_hash(replay, tick - 1));
    return replay;
}

static bool has_input(skua_replay *replay, uint64_t tick, const char *expected, size_t size) {
    skua_bytes input = skua_replay_get_input(replay, tick);
    return input.size == size && memcmp(input.data, expected, size) == 0;
}

static size_t data_size(skua_world *world) {
    size_t size = 0;
    skua_world_get_data(world, &size);
    return size;
}

TEST(a_plain_replay_verifies_while_its_simulation_version_lasts) {
    skua_world *world = new_space();
    skua_replay *replay = open_replay("everything.replay", "scene", 1, 25, 2);
    skua_replay_info info = skua_replay_get_info(replay);
    assert_int_equal(info.simulation_version, 6);
    assert_int_equal(skua_replay_verify(replay, world, NULL) == SKUA_OK,
                     info.simulation_version == SKUA_SIMULATION_VERSION);
    skua_replay_close(replay);

    skua_bytes bytes = read_stored("everything.replay");
    replay = skua_replay_open(bytes.data, bytes.size - 100, NULL, NULL);
    info = skua_replay_get_info(replay);
    assert_true(info.cut && info.last_tick == 25 && info.keyframes == 1);
    skua_replay_close(replay);
    finish(world);
}

// Its game is not given, so only its keyframes open.
TEST(a_replay_of_an_unknown_game_gives_its_inputs_and_keyframes) {
    skua_world *world = new_space();
    skua_replay *replay = open_replay("juggling.replay", "juggling", 3, 40, 4);
    assert_true(!skua_replay_get_info(replay).playable && skua_replay_get_info(replay).obstacle[0]);
    assert_true(has_input(replay, 25, "k, at once", 10));
    assert_int_equal(skua_replay_seek(replay, world, 31), SKUA_UNSUPPORTED);
    assert_ok(skua_replay_seek(replay, world, 32));

    // The ball has fallen freely from 5 m, and has had one kick of 1 N·s.
    const struct {
        skua_body ball;
        uint32_t kicks, letters;
    } *score = skua_world_get_data(world, NULL);
    assert_true(data_size(world) == sizeof *score && score->kicks == 1 && score->letters == 11);
    double time = 32.0 / 60;
    assert_near(position_of(world, score->ball).y, 5 - 10 * time * time / 2, 0.02);
    assert_at(velocity_of(world, score->ball), 1 / (M_PI * 0.5 * 0.5), -10 * time, 1e-3);
    skua_replay_close(replay);
    finish(world);
}

// It is of level.json: a launch at tick 5 with a pull of (-2, -1), and a tap at tick 15.
TEST(the_slingshots_replay_opens) {
    skua_world *world = new_space();
    skua_replay *replay = open_replay("slingshot.replay", "slingshot", 1, 20, 2);
    assert_true(skua_replay_get_input(replay, 4).size == 0 && has_input(replay, 15, "\x02", 1));
    assert_true(has_input(replay, 5, "\x01\x00\x00\x00\xc0\x00\x00\x80\xbf", 9));
    assert_ok(skua_replay_seek(replay, world, 0));
    assert_true(skua_body_get(world, named(world, "dasher")).disabled);
    assert_ok(skua_replay_seek(replay, world, 20));
    assert_true(skua_world_get_stats(world).bodies == 8 && data_size(world) == 10248);
    assert_at(skua_body_get_state(world, named(world, "target")).position, 30, 0.45, 0.02);
    assert_true(skua_body_get_state(world, named(world, "dasher")).velocity.x > 10);
    skua_replay_close(replay);
    finish(world);
}

// A player and a bot. The player pulls the stick half way with the engine on, and fires from tick 21.
TEST(the_dogfights_replay_opens) {
    skua_world *world = new_space();
    skua_replay *replay = open_replay("dogfight.replay", "dogfight", 1, 30, 2);
    const char joining[24] = {SKUA_SEAT_JOINED, 64, 1}, firing[24] = {SKUA_SEAT_PLAYING, 64, 3};
    assert_true(has_input(replay, 1, joining, sizeof joining) && has_input(replay, 30, firing, sizeof firing));
    assert_ok(skua_replay_seek(replay, world, 30));
    assert_true(skua_world_get_step_count(world) == 30 && data_size(world) == 1392);
    skua_generator generators[8];
    int count = skua_world_get_generators(world, generators, LENGTH(generators)), airplanes = 0;
    for (int i = 0; i < count && i < LENGTH(generators); i++) {
        skua_generator_def def = skua_generator_get(world, generators[i]);
        airplanes += def.type == SKUA_GENERATOR_FLIGHT && skua_airplane_find(world, def.body).wheels[1].id;
    }
    assert_true(airplanes == 2 && skua_world_get_stats(world).joints == 4);
    assert_true(skua_world_get_stats(world).bodies >= 1 + 12 + 2 * 3); // the ground, the crates and the airplanes
    skua_replay_close(replay);
    finish(world);
}

static void keep_warning(void *context, const skua_error *warning) {
    assert_true(((skua_error *)context)->code == SKUA_OK);
    *(skua_error *)context = *warning;
}

static void check_exported_bodies(skua_world *world) {
    skua_world_def settings = skua_world_get(world);
    assert_true(settings.gravity.y == -10 && settings.hz == 50 && settings.substeps == 6 && !settings.never_sleep);
    assert_true(skua_world_get_bodies(world, NULL, 0) == 5 && skua_body_get_index(world, named(world, "spare")) == 4);
    skua_shape lines[3];
    assert_true(skua_body_get_shapes(world, named(world, "ground"), lines, LENGTH(lines)) == 3);
    assert_true(skua_shape_get_info(world, lines[0]).point_count == 3); // two edges that meet
    assert_true(skua_shape_get_info(world, lines[1]).point_count == 4 && skua_shape_get_info(world, lines[2]).loop);

    skua_body_def def = skua_body_get(world, named(world, "ball"));
    assert_true(def.position.y == 5 && def.angle == 0.5f && def.velocity.x == 3 && def.angular_velocity == 2);
    assert_true(def.linear_damping == 0.25f && def.angular_damping == 0.5f && def.gravity_scale == 2);
    assert_true(def.bullet && def.never_sleep && def.mass.mass == 4 && def.mass.inertia == 3);
    skua_material material;
    skua_shape circle = shape_of(world, named(world, "ball"));
    skua_shape_def shape = skua_shape_get(world, circle, &material);
    assert_true(shape.density == 2 && shape.sensor && material.friction == 0.25f && material.restitution == 0.75f);
    assert_true(shape.filter.category == 2 && (shape.filter.ignore & 0xFFFF) == 4 && shape.filter.group == -1);
    assert_true(skua_shape_get_info(world, circle).radius == 0.5f);

    def = skua_body_get(world, named(world, "crate"));
    assert_true(def.fixed_rotation && def.mass.mass == 2 && def.mass.center.y == 0.5f);
    assert_near(skua_shape_get_info(world, shape_of(world, named(world, "crate"))).area, 2, 1e-5);
    def = skua_body_get(world, named(world, "lift"));
    assert_true(def.type == SKUA_KINEMATIC && def.velocity.y == 1 &&
                skua_body_get(world, named(world, "spare")).disabled);
}

static void check_exported_joints(skua_world *world) {
    const skua_joint_type types[] = {SKUA_JOINT_REVOLUTE, SKUA_JOINT_PRISMATIC, SKUA_JOINT_WHEEL, SKUA_JOINT_DISTANCE,
                                     SKUA_JOINT_DISTANCE, SKUA_JOINT_WELD,      SKUA_JOINT_MOTOR, SKUA_JOINT_MOTOR,
                                     SKUA_JOINT_MOTOR,    SKUA_JOINT_PULLEY,    SKUA_JOINT_GEAR};
    skua_joint joints[LENGTH(types)];
    skua_joint_def d[LENGTH(types)];
    assert_true(skua_world_get_joints(world, joints, LENGTH(joints)) == LENGTH(joints));
    for (int i = 0; i < LENGTH(joints); i++) {
        d[i] = skua_joint_get(world, joints[i]);
        assert_true(d[i].type == types[i]);
    }
    assert_true(d[0].anchor_a.y == 5 && d[0].reference_angle == 0.5f && d[0].limit.enabled && d[0].limit.high == 2);
    assert_true(d[0].motor.enabled && d[0].motor.speed == 3 && d[0].motor.max == 4 && d[0].collide);
    assert_true(d[1].axis.y == 1 && !d[1].motor.enabled && d[1].motor.max == 5);
    assert_true(d[2].axis.y == 1 && d[2].spring.hertz == 4 && d[2].spring.damping == 0.5f);
    assert_true(d[3].length == 3 && d[3].spring.hertz == 2 && d[3].spring.damping == 0.25f);
    assert_true(d[4].limit.enabled && d[4].limit.high == 6 && d[5].reference_angle == 1);
    assert_true(d[6].linear_motor.max == 7 && d[6].motor.max == 8);
    assert_true(d[7].anchor_a.x == 2 && d[7].linear_spring.max == 9 && d[7].spring.max == 10);
    assert_true(d[8].anchor_a.y == 4 && d[8].linear_spring.hertz == 5 && d[8].linear_spring.max == 11);
    assert_true(d[9].rigid && d[9].ratio == 2 && d[9].length == 4 + 2 * 3 && d[9].ground_b.y == 3);
    assert_true(d[10].ratio == 2 && d[10].joint_a.id == joints[0].id && d[10].joint_b.id == joints[1].id);
}

// Its last joint is of a type that does not exist.
TEST(the_export_opens_with_one_warning) {
    skua_error warning = {0};
    skua_world *world =
        load_stored("export.json", &(skua_load_options){.on_warning = keep_warning, .warning_context = &warning});
    assert_true(warning.code == SKUA_UNSUPPORTED && warning.line == 44);
    check_exported_bodies(world), check_exported_joints(world);
    run_steps(world, 1);
    finish(world);
}

TEST(the_scene_in_utf_16_opens) {
    skua_world *world = load_stored("utf-16.json", NULL);
    assert_int_equal(skua_body_get_index(world, named(world, "Zoë 🐦")), 0);
    assert_at(skua_world_get(world).gravity, 0, -9.81f, 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_replay_verifies_while_its_simulation_version_lasts),
        cmocka_unit_test(a_replay_of_an_unknown_game_gives_its_inputs_and_keyframes),
        cmocka_unit_test(the_slingshots_replay_opens),
        cmocka_unit_test(the_dogfights_replay_opens),
        cmocka_unit_test(the_export_opens_with_one_warning),
        cmocka_unit_test(the_scene_in_utf_16_opens),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
