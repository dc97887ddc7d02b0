// A game in other units, with y down, or far from the origin moves as the same game in metres at the origin does.
#include "support/stage.h"

#include <stdio.h>

// How a scene that is described in metres, with y up, is laid out in a world.
typedef struct layout {
    float unit, up;
    double offset; // m, along both axes
    skua_world *world;
} layout;

typedef skua_body scene(const layout *at);

static skua_vec2 vector_in(const layout *at, float x, float y) {
    return (skua_vec2){x * at->unit, y * at->unit * at->up};
}

static skua_precise_vec2 precisely(const layout *at, double x, double y) {
    return (skua_precise_vec2){(x + at->offset) * at->unit, (y + at->offset) * at->unit * at->up};
}

static skua_vec2 point_in(const layout *at, double x, double y) {
    return (skua_vec2){(float)precisely(at, x, y).x, (float)precisely(at, x, y).y};
}

static skua_body put_box(const layout *at, double x, double y, float width, float height, const skua_body_def *def,
                         const skua_shape_def *shape) {
    skua_body body = new_box(at->world, width * at->unit, height * at->unit, def, shape);
    assert_ok(skua_body_teleport_precisely(at->world, body, precisely(at, x, y), 0));
    return body;
}

static void put_ground(const layout *at) { put_box(at, 0, -1, 200, 2, FIXED(), NULL); }

static skua_body sunken_box(const layout *at) {
    put_ground(at);
    return put_box(at, 0, 0.2, 1, 1, NULL, NULL);
}

static skua_body pyramid(const layout *at) {
    put_ground(at);
    skua_body top = {0};
    for (int row = 0; row < 6; row++)
        for (int i = 0; i < 6 - row; i++) top = put_box(at, 1.1 * i + 0.55 * row, 0.5 + row, 1, 1, NULL, NULL);
    return top;
}

static skua_body raft(const layout *at) {
    float per_area = 1 / (at->unit * at->unit);
    ADD_FORCE(at->world, BUOYANCY, .everywhere = true, .density = 2 * per_area, .linear = 8 * per_area,
              .height = point_in(at, 0, 1).y);
    return put_box(at, 0, 2, 2, 0.5f, NULL, NULL);
}

static skua_body chain(const layout *at) {
    skua_body last = {0};
    for (int i = 0; i < 3; i++) {
        skua_body link = put_box(at, i + 0.5, 0, 1, 0.2f, BODY(.linear_damping = 2), NULL);
        JOIN(at->world, SKUA_JOINT_REVOLUTE, .a = last, .b = link, .anchor = point_in(at, i, 0));
        last = link;
    }
    return last;
}

static skua_body bouncing_box(const layout *at) {
    put_ground(at);
    return put_box(at, 0, 2.3, 0.5f, 0.5f, BODY(.fixed_rotation = true), MADE_OF(.restitution = 0.6f));
}

static skua_body drifter(const layout *at) {
    return put_box(at, 0.3, 0.3, 1, 1, BODY(.no_gravity = true, .velocity = vector_in(at, 0.1f, 0.1f)), NULL);
}

static skua_body lifted_box(const layout *at) {
    put_box(at, 0, 0, 4, 1, BODY(.type = SKUA_KINEMATIC, .velocity = vector_in(at, 0.05f, 0.1f)), NULL);
    return put_box(at, 0.3, 1, 1, 1, NULL, NULL);
}

static skua_body hung_box(const layout *at) {
    skua_body box = put_box(at, 0.3, -1, 1, 1, NULL, NULL);
    ADD_FORCE(at->world, SPRING, .body = box, .anchor = point_in(at, 0, 0), .length = at->unit, .stiffness = 30,
              .damping = 2);
    return box;
}

static skua_body airplane(const layout *at) {
    skua_airplane_def def = {
        .position = point_in(at, 0, 0), .velocity = vector_in(at, 12, 0), .controls = {true, 0.3f}};
    return skua_airplane_create(at->world, &def).chassis;
}

enum { STEPS = 240 };

typedef struct track {
    skua_precise_vec2 places[STEPS]; // in metres with y up, less the offset
    int steps_awake;
    float mass;
} track;

static track run(scene *build, layout at) {
    at.world = new_world(&(skua_world_def){.gravity = vector_in(&at, 0, -GRAVITY), .units_per_meter = at.unit});
    skua_body body = build(&at);
    track out = {.mass = skua_body_get_mass(at.world, body).mass};
    for (int i = 0; i < STEPS; i++) {
        run_steps(at.world, 1);
        skua_precise_vec2 place = skua_body_get_precise_position(at.world, body);
        out.places[i] = (skua_precise_vec2){place.x / at.unit - at.offset, place.y / at.unit * at.up - at.offset};
        out.steps_awake += is_awake(at.world, body);
    }
    finish(at.world);
    return out;
}

static void assert_same_motion(layout at) {
    scene *const scenes[] = {sunken_box, pyramid, raft, chain, bouncing_box, drifter, lifted_box, hung_box, airplane};
    for (int i = 0; i < LENGTH(scenes); i++) {
        // An airplane's wheels are placed by floats.
        if (scenes[i] == airplane && at.offset != 0) continue;
        track expected = run(scenes[i], (layout){1, 1}), got = run(scenes[i], at);
        double worst = 0;
        for (int step = 0; step < STEPS; step++)
            worst = fmax(worst, hypot(got.places[step].x - expected.places[step].x,
                                      got.places[step].y - expected.places[step].y));
        if (!(worst < 1e-3) || got.steps_awake != expected.steps_awake)
            fail_with("scene %d strays by %g m, and is awake for %d steps, not %d", i, worst, got.steps_awake,
                      expected.steps_awake);
        assert_within_percent(got.mass, expected.mass, 0.01);
    }
}

TEST(pixels_with_y_down_move_as_metres_do) {
    assert_same_motion((layout){100, -1});
    assert_same_motion((layout){128, -1});
}

TEST(large_units_move_as_metres_do) { assert_same_motion((layout){0.01f, 1}); }

TEST(motion_is_the_same_at_100_km) { assert_same_motion((layout){1, 1, 1e5}); }

TEST(motion_is_the_same_at_the_limit_of_coordinates) {
    assert_same_motion((layout){1, 1, -0.999 * SKUA_MAX_COORDINATE});
    assert_same_motion((layout){100, -1, 0.0099 * SKUA_MAX_COORDINATE});
}

TEST(thresholds_follow_the_unit_which_cannot_be_changed) {
    skua_world_def def = skua_world_defaults();
    def.units_per_meter = 50;
    def.hit_threshold = 3;
    skua_world *world = skua_world_create(&def);
    def = skua_world_get(world);
    assert_true(def.bounce_threshold == 50 && def.hit_threshold == 3);
    def.units_per_meter = 1;
    assert_int_equal(skua_world_set(world, &def), SKUA_BAD_ARGUMENT);
    assert_contains(skua_world_get_error(world)->message, "units_per_meter cannot be changed");
    assert_ok(skua_world_set(world, &(skua_world_def){.hz = 30}));
    assert_true(skua_world_get(world).units_per_meter == 50);
    skua_world_destroy(world);
    skua_error error;
    assert_null(skua_world_create(&(skua_world_def){.units_per_meter = -1, .error = &error}));
    assert_contains(error.message, "units_per_meter");
}

static skua_world *load(const char *text) {
    skua_error error;
    skua_world *world = skua_world_load(text, strlen(text), NULL, &error);
    if (!world) fail_with("%s", error.message);
    return world;
}

TEST(a_scenes_defaults_follow_its_unit) {
    for (int format = 1; format <= 2; format++) {
        char text[200];
        (void)snprintf(text, sizeof text,
                       "{\"skua\": %d, \"world\": {\"units_per_meter\": 100}, \"bodies\": [{\"name\": \"a\", "
                       "\"inertia\": 5, \"shapes\": [{\"type\": \"box\", \"size\": [200, 100]}]}]}",
                       format);
        skua_world *world = load(text);
        assert_at(skua_world_get(world).gravity, 0, -981, 1e-3);
        assert_near(skua_world_get(world).bounce_threshold, 100, 0);
        assert_near(skua_body_get_mass(world, skua_body_find(world, "a")).mass, 2, 1e-5);
        skua_world_destroy(world);
    }
}

TEST(a_scene_keeps_the_precision_of_far_positions_and_anchors) {
    skua_world *world =
        load("{\"skua\": 2, \"bodies\": [{\"name\": \"a\", \"position\": [100000.301, -99999.002]},"
             "{\"position\": [100001.1, -99999.002]}], \"joints\": [{\"name\": \"rod\", \"type\": \"distance\", "
             "\"a\": 0, \"b\": 1, \"anchor_a\": [100000.402, -99999.002], \"anchor_b\": [100001.1, -99999.002]}]}");
    skua_precise_vec2 position = skua_body_get_precise_position(world, skua_body_find(world, "a"));
    assert_near(position.x, 100000.301, 1e-8);
    assert_near(position.y, -99999.002, 1e-8);
    skua_joint rod = skua_joint_find(world, "rod");
    assert_at(skua_joint_get(world, rod).anchor_a, 0.101, 0, 1e-6);
    assert_near(skua_joint_get(world, rod).length, 0.698, 1e-6);
    assert_near(skua_joint_get_state(world, rod).travel, 0.698, 1e-6);
    skua_world_destroy(world);
}

TEST(a_far_hinge_on_the_world_starts_closed) {
    skua_world *world =
        load("{\"skua\": 2, \"bodies\": [{\"position\": [100001.1, 0]}], \"joints\": [{\"name\": \"pin\", "
             "\"type\": \"revolute\", \"a\": null, \"b\": 0, \"anchor\": [100000.402, 0]}]}");
    assert_near(skua_joint_get_state(world, skua_joint_find(world, "pin")).travel, 0, 1e-6);
    skua_world_destroy(world);
}

TEST(an_impulse_far_away_has_its_true_lever) {
    skua_world *world = new_space();
    skua_body crate = new_crate(world, 0, 0);
    assert_ok(skua_body_teleport_precisely(world, crate, (skua_precise_vec2){100000.003, 0}, 0));
    assert_ok(skua_body_apply_impulse_at(world, crate, (skua_vec2){0, 1}, (skua_vec2){100000, 0}));
    assert_near(spin_of(world, crate), -0.003 * 6, 1e-6);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pixels_with_y_down_move_as_metres_do),
        cmocka_unit_test(large_units_move_as_metres_do),
        cmocka_unit_test(motion_is_the_same_at_100_km),
        cmocka_unit_test(motion_is_the_same_at_the_limit_of_coordinates),
        cmocka_unit_test(thresholds_follow_the_unit_which_cannot_be_changed),
        cmocka_unit_test(a_scenes_defaults_follow_its_unit),
        cmocka_unit_test(a_scene_keeps_the_precision_of_far_positions_and_anchors),
        cmocka_unit_test(a_far_hinge_on_the_world_starts_closed),
        cmocka_unit_test(an_impulse_far_away_has_its_true_lever),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
