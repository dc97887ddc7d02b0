// A scene with every key, and the saved world and the replay that release 0.1 made of its first half second.
#include "release/stored.h"

static void check_settings(skua_world *world) {
    skua_world_def def = skua_world_get(world);
    assert_at(def.gravity, 0, -10, 0);
    assert_true(def.hz == 50 && def.substeps == 6 && def.never_sleep && def.report_moves);
    assert_true(def.bounce_threshold == 2 && def.hit_threshold == 3);
    skua_world_stats stats = skua_world_get_stats(world);
    assert_true(stats.bodies == 17 && stats.shapes == 11 && stats.joints == 10 && stats.generators == 13);
}

static void check_bodies(skua_world *world) {
    const char *const names[] = {"ground", "Zoë", "lift", "guest",  "spare", "crate", "cog", "rack",
                                 "tyre",   "bob", "sign", "puppet", "left",  "right", "red"};
    for (int i = 0; i < LENGTH(names); i++) assert_true(skua_body_get_index(world, named(world, names[i])) == i);
    skua_body_def def = skua_body_get(world, named(world, "Zoë"));
    assert_true(def.type == SKUA_DYNAMIC && def.linear_damping == 0.25f && def.angular_damping == 0.5f);
    assert_true(def.gravity_scale == 2 && def.bullet && def.never_sleep && def.user_data == UINT64_MAX);
    assert_true(def.mass.mass == 4 && def.mass.center.x == 0.5f && def.mass.inertia == 6);
    def = skua_body_get(world, named(world, "guest"));
    assert_true(def.create_at == 500 && def.destroy_at == 600 && def.fixed_rotation && def.gravity_scale == 0);
    assert_true(skua_body_get(world, named(world, "ground")).type == SKUA_STATIC);
    assert_true(skua_body_get(world, named(world, "lift")).type == SKUA_KINEMATIC);
    def = skua_body_get(world, named(world, "spare"));
    assert_true(def.disabled && def.mass.mass == 6);
    assert_near(skua_body_get_mass(world, named(world, "spare")).inertia, 1, 1e-5);
}

static void check_shapes(skua_world *world) {
    skua_shape shapes[4];
    skua_vec2 points[6];
    assert_true(skua_body_get_shapes(world, named(world, "ground"), shapes, LENGTH(shapes)) == 2);
    skua_shape_info info = skua_shape_get_info(world, shapes[0]);
    assert_true(info.type == SKUA_SHAPE_CHAIN && info.point_count == 3 && info.loop && info.one_sided);
    assert_true(skua_shape_get(world, shapes[0], NULL).color == 0x112233);
    skua_shape_def def = skua_shape_get(world, shapes[1], NULL);
    assert_true(skua_shape_get_info(world, shapes[1]).type == SKUA_SHAPE_SEGMENT && def.color == 0xABCDEF &&
                def.one_way.y == 1);
    assert_at(skua_shape_get_info(world, shapes[1]).bounds.high, -7, 3, 1e-3);

    assert_true(skua_body_get_shapes(world, named(world, "Zoë"), shapes, LENGTH(shapes)) == 4);
    skua_material material;
    def = skua_shape_get(world, shapes[0], &material);
    assert_true(def.density == 3 && def.sensor && def.report_contacts && def.report_hits && def.user_data == 9);
    assert_true(def.filter.category == 2 && def.filter.ignore == ~5u && def.filter.group == -3);
    assert_true(material.friction == 0.25f && material.restitution == 0.5f);
    assert_true(material.rolling_resistance == 0.125f && material.surface_speed == 2);
    const struct {
        skua_shape_type type;
        int count;
        float radius;
        skua_vec2 high; // the greatest x and y of its points
    } expected[] = {{SKUA_SHAPE_CIRCLE, 1, 0.5f, {1, 2}},
                    {SKUA_SHAPE_POLYGON, 4, 0.25f, {7, 1}},
                    {SKUA_SHAPE_CAPSULE, 2, 0.5f, {2, 0}},
                    {SKUA_SHAPE_POLYGON, 6, 0.125f, {2, 2}}};
    for (int i = 0; i < LENGTH(expected); i++) {
        info = skua_shape_get_info(world, shapes[i]);
        assert_true(info.type == expected[i].type && info.radius == expected[i].radius);
        assert_true(skua_shape_get_points(world, shapes[i], points, LENGTH(points)) == expected[i].count);
        skua_vec2 high = points[0];
        for (int p = 1; p < expected[i].count; p++)
            high = (skua_vec2){fmaxf(high.x, points[p].x), fmaxf(high.y, points[p].y)};
        assert_at(high, expected[i].high.x, expected[i].high.y, 1e-5);
    }
}

static void check_airplane(skua_world *world) {
    skua_airplane red = skua_airplane_find(world, named(world, "red"));
    skua_generator_def wings = skua_generator_get(world, red.generator);
    skua_flight f = wings.flight;
    assert_true(wings.faces_left && wings.controls.engine && wings.controls.pitch == 0.5f && wings.user_data == 8);
    assert_true(f.thrust == 1 && f.lift == 0.5f && f.max_lift == 3 && f.min_lift_speed == 4 && f.dead_angle == 0.125f);
    assert_true(f.stall_angle == 0.25f && f.drag == 0.0625f && f.min_drag_speed == 5 && f.pitch_torque == 6);
    assert_true(f.max_pitch == 7 && f.weathervane == 0.03125f);
    skua_body_def chassis = skua_body_get(world, red.chassis);
    assert_true(chassis.linear_damping == 0.25f && chassis.angular_damping == 3);
    assert_near(skua_body_get_mass(world, red.chassis).mass, 2 * 3, 1e-4);
    skua_material material;
    skua_shape_def def = skua_shape_get(world, shape_of(world, red.chassis), &material);
    assert_true(def.color == 0xFF0000 && def.report_contacts && def.report_hits && material.friction == 0.5f);
    assert_true(def.filter.category == 4 && def.filter.ignore == ~1u && def.filter.group == -1);
    skua_shape tyre = shape_of(world, red.wheels[1]);
    assert_true(skua_shape_get(world, tyre, &material).density == 4 && material.friction == 0.75f);
    assert_true(skua_shape_get_info(world, tyre).radius == 0.25f);
    assert_at(skua_body_to_local(world, red.chassis, skua_body_get_state(world, red.wheels[1]).position), 1, -1.5,
              0.02);
}

static skua_joint_def joint_on(skua_world *world, const char *name, int place, skua_joint_type type) {
    skua_joint joints[2];
    assert_true(skua_body_get_joints(world, named(world, name), joints, LENGTH(joints)) > place);
    skua_joint_def def = skua_joint_get(world, joints[place]);
    assert_true(def.type == type);
    return def;
}

static void check_joints(skua_world *world) {
    skua_joint_def def = joint_on(world, "cog", 0, SKUA_JOINT_REVOLUTE);
    assert_true(!def.a.id && def.anchor_a.x == 30 && def.limit.enabled && def.limit.low == -1 && def.limit.high == 9);
    assert_true(def.motor.enabled && def.motor.speed == 2 && def.motor.max == 100 && def.collide);
    assert_true(def.break_force == 5000 && def.break_torque == 6000 && def.user_data == 7);
    assert_at(joint_on(world, "rack", 0, SKUA_JOINT_PRISMATIC).axis, 0, 1, 0);
    def = joint_on(world, "tyre", 0, SKUA_JOINT_WHEEL);
    assert_true(def.a.id == named(world, "ground").id && def.spring.enabled && def.spring.hertz == 2);
    assert_true(def.spring.damping == 0.5f && def.spring.target == 0.25f && def.spring.max == 300);
    assert_true(joint_on(world, "bob", 0, SKUA_JOINT_DISTANCE).length == 2.5f);
    def = joint_on(world, "sign", 0, SKUA_JOINT_WELD);
    assert_true(def.anchor_a.x == 39 && def.anchor_b.x == 1 && def.reference_angle == 0.125f);
    def = joint_on(world, "puppet", 0, SKUA_JOINT_MOTOR);
    assert_true(def.linear_motor.enabled && def.linear_motor.max == 3 && def.linear_motor.velocity.y == 2);
    assert_true(def.linear_spring.hertz == 4 && def.linear_spring.damping == 1 && def.linear_spring.max == 200);
    def = joint_on(world, "left", 0, SKUA_JOINT_PULLEY);
    assert_true(def.ground_a.x == 42 && def.ground_b.y == 9 && def.ratio == 2 && def.length == 27 && def.rigid);
    def = joint_on(world, "cog", 1, SKUA_JOINT_GEAR);
    assert_true(def.ratio == -4 && skua_joint_get(world, def.joint_b).b.id == named(world, "rack").id);
}

static void check_generators(skua_world *world) {
    skua_generator all[13];
    skua_generator_def of[SKUA_GENERATOR_CUSTOM + 1];
    assert_true(skua_world_get_generators(world, all, LENGTH(all)) == LENGTH(all));
    // The airplane's comes first, and then one of each type in order.
    for (int type = SKUA_GENERATOR_CONSTANT; type <= SKUA_GENERATOR_CUSTOM; type++) {
        of[type] = skua_generator_get(world, all[type]);
        assert_true((int)of[type].type == type);
    }
    const skua_generator_def *d = &of[SKUA_GENERATOR_CONSTANT];
    assert_true(d->body.id == named(world, "bob").id && d->force.y == -3 && d->user_data == 6);
    d = &of[SKUA_GENERATOR_GRAVITY];
    assert_true(d->region.low.x == 200 && d->region.high.y == 2 && d->ignore == ~3u && d->acceleration.y == 2 &&
                d->replaces_gravity);
    d = &of[SKUA_GENERATOR_DRAG];
    assert_true(d->body.id == named(world, "bob").id && d->linear == 0.5f && d->quadratic == 0.25f);
    d = &of[SKUA_GENERATOR_WIND];
    assert_true(d->velocity.x == 3 && d->linear == 0.125f && d->quadratic == 0.0625f);
    d = &of[SKUA_GENERATOR_THRUST];
    assert_true(d->force.y == 2 && d->offset.x == 0.5f);
    d = &of[SKUA_GENERATOR_SPRING];
    assert_true(d->anchor.y == 3 && d->length == 2 && d->stiffness == 5 && d->damping == 1 && d->offset.y == 1);
    d = &of[SKUA_GENERATOR_BUNGEE];
    assert_true(d->anchor.y == 4 && d->length == 9 && d->stiffness == 6);
    d = &of[SKUA_GENERATOR_ATTRACTOR];
    assert_true(d->anchor.y == 5 && d->strength == -2 && d->falloff == 2 && d->length == 0.5f);
    d = &of[SKUA_GENERATOR_BUOYANCY];
    assert_true(d->everywhere && d->density == 2 && d->height == -90 && d->linear == 3 && d->velocity.x == 4);
    d = &of[SKUA_GENERATOR_FLIGHT];
    assert_true(d->flight.thrust == 2 && d->controls.engine && d->controls.pitch == -1 && d->faces_left);
    assert_true(of[SKUA_GENERATOR_CUSTOM].paused && of[SKUA_GENERATOR_CUSTOM].function == 3);
    float numbers[2];
    unsigned char bytes[3];
    assert_true(skua_generator_get_parameters(world, all[11], numbers, sizeof numbers) == 8 && numbers[0] == 1.5f &&
                numbers[1] == -2);
    assert_true(skua_generator_get_parameters(world, all[12], bytes, sizeof bytes) == 3 &&
                memcmp(bytes, "\x00\xff\x10", 3) == 0);
}

// Damping of c leaves e^(-ct) of a speed.
static void check_motion(skua_world *world, int steps) {
    double time = steps / 50.0;
    assert_true(skua_world_get_step_count(world) == (uint64_t)steps);
    skua_body_state zoe = skua_body_get_state(world, named(world, "Zoë"));
    assert_near(zoe.velocity.x, exp(-0.25 * time), 0.01);
    assert_near(zoe.angle, 7 + 3 * (1 - exp(-0.5 * time)) / 0.5, 0.02);
    assert_at(skua_body_get_state(world, named(world, "lift")).position, 20, time, 1e-3);
    assert_at(skua_body_get_state(world, named(world, "crate")).position, 0, 0.5, 0.02);
    assert_near(skua_body_get_state(world, named(world, "cog")).angle, 2 * time, 0.05);
    assert_near(skua_body_get_state(world, named(world, "rack")).position.y, 2 * time / 4, 0.05);
    assert_true(skua_body_get_state(world, named(world, "guest")).pending);
    if (steps) return;
    skua_body_state red = skua_body_get_state(world, named(world, "red"));
    assert_true(red.position.x == 100 && red.angle == 0.25f && red.velocity.x == -9);
    assert_at(zoe.position, 0, 50, 1e-5);
}

// Checks the world as it was opened, and then that it carries on.
static void check(skua_world *world, int steps) {
    check_settings(world), check_bodies(world), check_shapes(world);
    check_airplane(world), check_joints(world), check_generators(world);
    check_motion(world, steps);
    for (int i = 0; i < 10; i++) assert_ok(skua_world_step(world, 1 / skua_world_get(world).hz));
    check_motion(world, steps + 10);
    finish(world);
}

TEST(the_scene_opens_whole) { check(load_stored("everything.json", NULL), 0); }

TEST(the_saved_world_opens_whole) { check(load_stored("everything.world", NULL), 25); }

TEST(the_replays_keyframes_open_whole) {
    skua_bytes bytes = read_stored("everything.replay");
    skua_replay *replay = skua_replay_open(bytes.data, bytes.size, NULL, NULL);
    for (int tick = 0; tick <= 25; tick += 25) {
        skua_world *world = new_space();
        assert_ok(skua_replay_seek(replay, world, (uint64_t)tick));
        check(world, tick);
    }
    skua_replay_close(replay);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scene_opens_whole),
        cmocka_unit_test(the_saved_world_opens_whole),
        cmocka_unit_test(the_replays_keyframes_open_whole),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
