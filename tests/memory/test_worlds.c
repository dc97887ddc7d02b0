// Running out of memory while a world is built, stepped, searched, rewound and copied.
#include "memory/trial.h"
#include "support/fairground.h"
#include "support/script.h"
#include "support/survey.h"
#include "support/tally.h"

enum { MOST_BODIES = 512, WINDOW = 4, LIFT = 7 };

static const skua_vec2 cup[] = {{0, 0}, {1, 0}, {1, 1}, {0.8f, 1}, {0.8f, 0.2f}, {0.2f, 0.2f}, {0.2f, 1}, {0, 1}};

static skua_force_load lift(const skua_body_sample *body, const void *parameters, size_t size) {
    (void)parameters;
    return (skua_force_load){{0, body->mass * (float)size / 100}};
}

static void create_world(trial *trial, const void *subject) {
    skua_world_def def = {.host = host_of(trial), .error = &trial->error};
    def.host.threads = *(const int *)subject;
    skua_world *world;
    start_failing(trial);
    INSIST(trial, NULL, world = skua_world_create(&def));
    INSIST(trial, world, granted(skua_world_step(world, TICK)));
    end_world(trial, world);
}

TEST(a_world_is_created_with_or_without_threads) {
    for (int threads = 1; threads <= 3; threads += 2) fail_each_request(create_world, &threads, 20);
}

// One call that adds to the world of new_workbench.
typedef enum addition {
    BODY_WITH_NAME,
    LONGER_NAME,
    CIRCLE,
    BOX,
    CAPSULE,
    SEGMENT,
    CHAIN,
    CONCAVE_POLYGON,
    AIRPLANE,
    LONGER_PARAMETERS,
    BINDING,
    GAME_DATA,
    FIRST_JOINT,
    FIRST_GENERATOR = FIRST_JOINT + SKUA_JOINT_PULLEY,
    ADDITIONS = FIRST_GENERATOR + SKUA_GENERATOR_CUSTOM
} addition;

typedef struct workbench {
    skua_world *world;
    skua_body wheels[2];
    skua_joint axles[2];
    skua_generator custom;
    addition addition;
} workbench;

static workbench new_workbench(void) {
    workbench bench = {new_earth()};
    for (int i = 0; i < 2; i++) {
        bench.wheels[i] = new_ball(bench.world, 1, BODY(.position = {3 * i, 0}, .asleep = true, .name = "wheel"), NULL);
        bench.axles[i] = JOIN(bench.world, SKUA_JOINT_REVOLUTE, .b = bench.wheels[i], .anchor = {3 * i, 0});
    }
    bench.custom =
        ADD_FORCE(bench.world, CUSTOM, bench.wheels[0], .paused = true, .parameters = "", .parameter_size = 1);
    return bench;
}

static bool add_joint(skua_world *world, const workbench *bench, skua_joint_type type) {
    skua_joint_def def = {type, bench->wheels[0], bench->wheels[1]};
    if (type == SKUA_JOINT_GEAR) def.joint_a = bench->axles[0], def.joint_b = bench->axles[1];
    return skua_joint_create(world, &def).id;
}

static bool add_generator(skua_world *world, const workbench *bench, skua_generator_type type) {
    skua_generator_def def = {type, bench->wheels[1]};
    if (type == SKUA_GENERATOR_FLIGHT) def.flight = skua_flight_preset();
    if (type == SKUA_GENERATOR_CUSTOM) def.parameters = cup, def.parameter_size = sizeof cup;
    return skua_generator_create(world, &def).id;
}

static bool add(skua_world *world, const workbench *bench) {
    skua_body body = bench->wheels[0];
    switch (bench->addition) {
    case BODY_WITH_NAME: return skua_body_create(world, BODY(.name = "crate")).id;
    case LONGER_NAME: return granted(skua_body_set(world, body, BODY(.name = "the left wheel")));
    case CIRCLE: return skua_shape_add_circle(world, body, &(skua_circle){1}, NULL).id;
    case BOX: return skua_shape_add_box(world, body, &(skua_box){{1, 1}}, NULL).id;
    case CAPSULE: return skua_shape_add_capsule(world, body, &(skua_capsule){{0, 0}, {1, 0}, 1}, NULL).id;
    case SEGMENT: return skua_shape_add_segment(world, body, &(skua_segment){{0, 0}, {1, 0}}, NULL).id;
    case CHAIN: return skua_shape_add_chain(world, body, &(skua_chain){cup, LENGTH(cup)}, NULL).id;
    case CONCAVE_POLYGON: return skua_shape_add_polygon(world, body, &(skua_polygon){cup, LENGTH(cup)}, NULL).id;
    case AIRPLANE: return skua_airplane_create(world, &(skua_airplane_def){.name = "red"}).chassis.id;
    case LONGER_PARAMETERS: {
        skua_generator_def def = {SKUA_GENERATOR_CUSTOM, body, .parameters = cup, .parameter_size = sizeof cup};
        return granted(skua_generator_set(world, bench->custom, &def));
    }
    case BINDING: return granted(skua_world_bind_force(world, LIFT, lift));
    case GAME_DATA: return granted(skua_world_resize_data(world, 100));
    default:
        return bench->addition < FIRST_GENERATOR ? add_joint(world, bench, 1 + bench->addition - FIRST_JOINT)
                                                 : add_generator(world, bench, 1 + bench->addition - FIRST_GENERATOR);
    }
}

static void add_to_workbench(trial *trial, const void *subject) {
    const workbench *bench = subject;
    skua_world *world = start_with_clone(trial, bench->world);
    INSIST(trial, world, add(world, bench));
    end_world(trial, world);
}

TEST(every_kind_of_object_is_added_whole_or_not_at_all) {
    workbench bench = new_workbench();
    for (bench.addition = 0; bench.addition < ADDITIONS; bench.addition++)
        fail_each_request(add_to_workbench, &bench, 1);
    finish(bench.world);
}

// Between a refused step and its retry, a world has a state that no other call leaves.
static void assert_it_can_be_saved(skua_world *world) {
    skua_world *clone = skua_world_clone(world, &(skua_host){0});
    skua_bytes file;
    assert_ok(skua_world_save(clone, &file));
    skua_world *loaded = skua_world_load(file.data, file.size, NULL, NULL);
    assert_int_equal(skua_world_hash(loaded), skua_world_hash(world));
    finish(loaded), finish(clone);
}

// A refused step may have found pairs, woken bodies and run the schedule, so its hash is not what is compared.
static bool try_step(trial *trial, skua_world *world) {
    static skua_pose before[MOST_BODIES], after[MOST_BODIES];
    int count = skua_world_get_poses(world, 1, before, MOST_BODIES);
    uint64_t steps = skua_world_get_step_count(world);
    if (granted(skua_world_step(world, TICK))) return true;
    assert_it_can_be_saved(world);
    if (skua_world_get_step_count(world) > steps) {
        skua_events events = skua_world_get_events(world);
        assert_contains(trial->error.message, "the step was taken");
        assert_false(events.contact_begin_count || events.contact_end_count || events.sensor_begin_count ||
                     events.sensor_end_count || events.hit_count || events.move_count || events.break_count);
        if (trial->ledger.refused > 1) stop_failing(trial);
        trial->error.code = SKUA_OK;
        return trial->strayed = true;
    }
    assert_int_equal(skua_world_get_poses(world, 1, after, MOST_BODIES), count);
    for (int i = 0; i < count; i++) {
        bool destroyed = after[i].position.x == 0 && after[i].position.y == 0;
        if (!destroyed) assert_memory_equal(&after[i], &before[i], sizeof(skua_pose));
    }
    return false;
}

static void step_twice(trial *trial, const void *subject) {
    skua_world *world = start_with_clone(trial, (skua_world *)subject);
    for (int step = 0; step < 2; step++) INSIST(trial, NULL, try_step(trial, world));
    end_world(trial, world);
}

// Crates fall through sensors into water, a weld breaks, and in the end most things sleep.
static skua_world *new_eventful_world(void) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .report_moves = true});
    new_ground(world, SHAPE(.report_contacts = true, .report_hits = true));
    new_box(world, 9, 1, FIXED(.position = {-20, 0.9f}), SHAPE(.sensor = true));
    new_box(world, 9, 0.1f, FIXED(.position = {-20, 1.2f}), SHAPE(.sensor = true));
    new_ball(world, 1, BODY(.type = SKUA_KINEMATIC, .position = {-20, 0.8f}, .angular_velocity = 1),
             SHAPE(.sensor = true));
    for (int i = 0; i < 3; i++) new_crate(world, -22 + 2.0f * i, 0.7f + 0.1f * i);
    skua_body sleeper = new_box(world, 1, 1, BODY(.position = {-26, 0.7f}, .name = "sleeper"), NULL);
    JOIN(world, SKUA_JOINT_WELD, .b = sleeper, .anchor = {-26, 0.7f}, .break_force = 1);
    new_ball(world, 0.3f, BODY(.position = {-28, 0.3f}, .create_at = 3, .destroy_at = 12), NULL);
    ADD_FORCE(world, DRAG, .everywhere = true, .linear = 0.1f);
    ADD_FORCE(world, BUOYANCY, .region = {{-21, 0}, {-15, 0.3f}}, .density = 0.5f);
    return world;
}

// Has something for every stage of the step.
static skua_world *new_crowded_world(void) {
    skua_world *world = new_eventful_world();
    build_stalls(world, 2);
    build_ordeals(world, 1, 30);
    for (int i = 0; i < 4; i++) new_box(world, 1, 1, BODY(.position = {-40 + i, 0.5f}, .asleep = true), NULL);
    new_ball(world, 0.5f, BODY(.position = {-41, 0.5f}, .velocity = {1, 0}), NULL);
    new_box(world, 3, 1, BODY(.type = SKUA_KINEMATIC, .position = {-70, 2}, .velocity = {0.1f, 0}), NULL);
    new_crate(world, -70, 3);
    skua_joint axles[2];
    for (int i = 0; i < 2; i++)
        axles[i] = JOIN(world, SKUA_JOINT_REVOLUTE, .b = new_crate(world, -80 + 2 * i, 3), .anchor = {-80 + 2 * i, 3});
    JOIN(world, SKUA_JOINT_GEAR, .joint_a = axles[0], .joint_b = axles[1]);
    skua_airplane_create(world, &(skua_airplane_def){.position = {-60, 9}, .velocity = {20, 0}});
    assert_ok(skua_world_bind_force(world, LIFT, lift));
    ADD_FORCE(world, CUSTOM, new_crate(world, -50, 2), .function = LIFT, .parameters = cup,
              .parameter_size = sizeof cup);
    assert_ok(skua_world_resize_data(world, 100));
    return world;
}

TEST(a_step_moves_nothing_or_loses_only_its_events) {
    skua_world *world = new_crowded_world();
    for (int gap = 2; gap <= 32; gap *= 2) {
        fail_each_request(step_twice, world, 30);
        run_steps(world, gap);
    }
    finish(world);
}

TEST(so_does_a_step_that_recalls_a_sleeping_touch_and_finds_more_pairs_than_parts) {
    skua_world *world = new_earth();
    new_ground(world, SHAPE(.report_contacts = true));
    skua_body crate = new_crate(world, 0, 0.5f);
    run_for(world, 1);
    assert_false(is_awake(world, crate));
    skua_body_wake(world, crate);
    for (int i = 0; i < 9; i++) new_ball(world, 1, BODY(.position = {0.1f * i, 5}), NULL);
    fail_each_request(step_twice, world, 30);
    finish(world);
}

TEST(so_does_a_step_that_finds_a_new_sleeper_in_a_sensor) {
    skua_world *world = new_space();
    new_ball(world, 2, FIXED(.position = {1, 0}), SHAPE(.sensor = true));
    new_ball(world, 1, BODY(.asleep = true), NULL);
    fail_each_request(step_twice, world, 5);
    finish(world);
}

TEST(so_does_a_step_that_is_shared_between_threads) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .substeps = 1, .host.threads = 2});
    new_ground(world, NULL);
    new_pyramid(world, 23, 0);
    run_steps(world, 1);
    assert_above(skua_world_get_stats(world).pairs + skua_world_get_stats(world).shapes, 1000);
    fail_each_request(step_twice, world, 20);
    finish(world);
}

static void follow_events(trial *trial, const void *subject) {
    skua_world *world = start_with_clone(trial, (skua_world *)subject);
    static tally seen;
    seen = (tally){0};
    for (int step = 0; step < 60; step++) {
        if (step == 55) skua_body_wake(world, skua_body_find(world, "sleeper"));
        INSIST(trial, NULL, try_step(trial, world));
        tally_events(world, &seen);
    }
    assert_true(seen.contacts.open_count == 4 && seen.sensors.open_count > 3 && seen.sensors.ends > 0);
    DIGEST(&trial->answers, seen.sensors.open_count, skua_world_get_stats(world).joints);
    end_world(trial, world);
}

TEST(begins_and_ends_pair_up_whatever_events_were_lost) {
    skua_world *world = new_eventful_world();
    fail_each_request(follow_events, world, 40);
    finish(world);
}

// One call that reads the world of new_cupboard, or pushes what it finds.
typedef enum question {
    RAY,
    ALL_RAYS,
    SHAPE_CAST,
    ALL_SHAPE_CASTS,
    AT_POINT,
    IN_BOUNDS,
    IN_PROBE,
    IN_SHAPE,
    NEAREST,
    EXPLOSION,
    GLANCING_EXPLOSION,
    DRAWING,
    PREVIEW,
    AIM,
    QUESTIONS
} question;

typedef struct cupboard {
    skua_world *world;
    skua_body stone;
    question question;
} cupboard;

// The cups lie on one spot. There are enough tiles for a query to tidy their tree.
static cupboard new_cupboard(void) {
    cupboard cupboard = {new_earth()};
    skua_world *world = cupboard.world;
    for (int i = 0; i < 70; i++) new_box(world, 1, 1, FIXED(.position = {i, -3}), NULL);
    for (int i = 0; i < 18; i++) {
        cupboard.stone = skua_body_create(world, NULL);
        skua_shape_add_polygon(world, cupboard.stone, &(skua_polygon){cup, LENGTH(cup)}, NULL);
    }
    skua_body beads = skua_body_create(world, BODY(.position = {-9, 0}));
    for (int i = 0; i < 20; i++) skua_shape_add_circle(world, beads, &(skua_circle){0.1f, {0, i}}, NULL);
    assert_ok(skua_world_bind_force(world, LIFT, lift));
    ADD_FORCE(world, CUSTOM, cupboard.stone, .function = LIFT, .parameters = cup, .parameter_size = sizeof cup);
    ADD_FORCE(world, WIND, .everywhere = true, .velocity = {1, 0}, .linear = 0.1f);
    return cupboard;
}

// Returns something of the answer, which is zero only if the call was refused.
static double ask(skua_world *world, const cupboard *cupboard) {
    const skua_vec2 outside = {-1, -1}, through = {3, 3}, inside = {0.1f, 0.1f};
    const skua_probe probe = {outside, .radius = 0.1f};
    skua_cast_hit hit;
    skua_drawing drawing;
    skua_aim aim = {0};
    switch (cupboard->question) {
    case RAY: return skua_query_cast_ray(world, outside, through, NULL).fraction;
    case ALL_RAYS: return skua_query_cast_ray_all(world, outside, through, NULL, &hit, 1);
    case SHAPE_CAST: return skua_query_cast_shape(world, &probe, through, NULL).fraction;
    case ALL_SHAPE_CASTS: return skua_query_cast_shape_all(world, &probe, through, NULL, &hit, 1);
    case AT_POINT: return skua_query_overlap_point(world, inside, NULL, NULL, 0);
    case IN_BOUNDS: return skua_query_overlap_bounds(world, (skua_bounds){outside, through}, NULL, NULL, 0);
    case IN_PROBE: return skua_query_overlap_shape(world, &(skua_probe){inside, .radius = 9}, NULL, NULL, 0);
    case IN_SHAPE: return skua_shape_get_overlaps(world, shape_of(world, cupboard->stone), NULL, 0);
    case NEAREST: return skua_query_nearest(world, outside, SKUA_ANY_RANGE, NULL).distance;
    case EXPLOSION: return granted(skua_world_explode(world, &(skua_explosion){outside, 9, .impulse_per_meter = 1}));
    case GLANCING_EXPLOSION: // which finds one part of a body that has many
        return granted(skua_world_explode(world, &(skua_explosion){{-9, -0.3f}, 0.25f, .impulse_per_meter = 1}));
    case DRAWING: return granted(skua_world_draw(world, NULL, &drawing)) ? drawing.point_count : 0;
    case PREVIEW:
        return skua_body_preview(world, cupboard->stone, &(skua_preview_def){{{9, -2}, {1, -1}}}, NULL, 0).position.x;
    default:
        granted(
            skua_body_aim(world, cupboard->stone, &(skua_aim_def){{9, 0}, {9.2f, 0}, 9, 0.5f, .max_steps = 2}, &aim));
        return aim.in_range ? aim.low.velocity.x : 0;
    }
}

static void ask_cupboard(trial *trial, const void *subject) {
    const cupboard *cupboard = subject;
    skua_world *world = start_with_clone(trial, cupboard->world);
    double answer;
    INSIST(trial, world, (answer = ask(world, cupboard)) != 0);
    DIGEST(&trial->answers, answer);
    end_world(trial, world);
}

TEST(a_query_an_explosion_a_drawing_a_preview_or_an_aim_is_whole_or_refused) {
    cupboard cupboard = new_cupboard();
    for (cupboard.question = 0; cupboard.question < QUESTIONS; cupboard.question++)
        fail_each_request(ask_cupboard, &cupboard, 4);
    finish(cupboard.world);
}

static void clone_world(trial *trial, const void *subject) {
    skua_world *world = start_with_clone(trial, (skua_world *)subject), *clone;
    INSIST(trial, world, clone = skua_world_clone(world, NULL));
    stop_failing(trial);
    run_steps(clone, 1);
    end_world(trial, clone), end_world(trial, world);
}

static bool try_copy(skua_world *world, skua_world *source) {
    bool copied = granted(skua_world_copy(world, source));
    assert_int_equal(skua_history_has(world, 0), !copied);
    return copied;
}

static void copy_world(trial *trial, const void *subject) {
    skua_world *world = new_world(&(skua_world_def){.host = host_of(trial)});
    new_pyramid(world, 2, 0);
    assert_ok(skua_history_reset(world, 1));
    assert_ok(skua_history_save(world));
    start_failing(trial);
    INSIST(trial, world, try_copy(world, (skua_world *)subject));
    assert_int_equal(skua_world_hash(world), skua_world_hash((skua_world *)subject));
    end_world(trial, world);
}

TEST(a_clone_or_a_copy_is_whole_or_refused) {
    skua_world *world = new_crowded_world();
    run_steps(world, 50);
    fail_each_request(clone_world, world, 50);
    fail_each_request(copy_world, world, 20);
    finish(world);
}

static bool try_save(skua_world *world) {
    skua_history_info before = skua_history_get_info(world);
    if (granted(skua_history_save(world))) return true;
    skua_history_info after = skua_history_get_info(world);
    assert_true(after.count == before.count && after.oldest == before.oldest && after.newest == before.newest);
    return false;
}

// A random call that is refused sends the world another way, so snapshots are compared with what was seen at the time.
static void keep_history(trial *trial, const void *subject) {
    enum { TICKS = 2 * WINDOW };
    skua_world *world = start_with_clone(trial, (skua_world *)subject);
    INSIST(trial, world, granted(skua_history_reset(world, WINDOW)));
    uint64_t hashes[TICKS + 1] = {0};
    for (int tick = 0; tick < TICKS; tick++) {
        int refused = trial->ledger.refused;
        if (tick % 3) script_step(world, 1); // every third snapshot replaces the last
        script_calls(world, 1, NULL);
        trial->strayed |= trial->ledger.refused > refused;
        if (tick && !skua_history_get_info(world).count)
            assert_int_equal(skua_history_restore(world, 0), SKUA_OUT_OF_MEMORY);
        INSIST(trial, world, try_save(world));
        hashes[skua_world_get_step_count(world)] = skua_world_hash(world);
    }
    int requests = trial->ledger.requests;
    for (int step = 0; step <= TICKS; step++) {
        if (!skua_history_has(world, step)) continue;
        assert_ok(skua_history_restore(world, step));
        skua_world *clone = skua_world_clone(world, &(skua_host){0}); // which sums its hash afresh
        assert_int_equal(skua_world_hash(clone), hashes[step]);
        finish(clone);
    }
    assert_int_equal(trial->ledger.requests, requests);
    end_world(trial, world);
}

TEST(the_snapshots_that_a_history_still_holds_are_right) {
    skua_world *world = script_begin(1, (skua_host){0});
    fail_each_request(keep_history, world, 50);
    skua_world_destroy(world);
}

TEST(a_world_whose_memory_has_run_out_for_good_can_be_emptied_and_destroyed) {
    ledger ledger = {.stay_empty = true};
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .host.allocator = ledger_allocator(&ledger)});
    build_stalls(world, 5);
    run_for(world, 3);
    ledger.fail_at = ledger.requests + 1;
    int made = 0;
    while (made < 10000 && skua_body_create(world, NULL).id) made++;
    assert_int_equal(skua_world_get_error(world)->code, SKUA_OUT_OF_MEMORY);
    for (skua_body body; skua_world_get_bodies(world, &body, 1);) assert_ok(skua_body_destroy(world, body));
    skua_world_destroy(world);
    assert_int_equal(ledger.blocks, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_is_created_with_or_without_threads),
        cmocka_unit_test(every_kind_of_object_is_added_whole_or_not_at_all),
        cmocka_unit_test(a_step_moves_nothing_or_loses_only_its_events),
        cmocka_unit_test(so_does_a_step_that_recalls_a_sleeping_touch_and_finds_more_pairs_than_parts),
        cmocka_unit_test(so_does_a_step_that_finds_a_new_sleeper_in_a_sensor),
        cmocka_unit_test(so_does_a_step_that_is_shared_between_threads),
        cmocka_unit_test(begins_and_ends_pair_up_whatever_events_were_lost),
        cmocka_unit_test(a_query_an_explosion_a_drawing_a_preview_or_an_aim_is_whole_or_refused),
        cmocka_unit_test(a_clone_or_a_copy_is_whole_or_refused),
        cmocka_unit_test(the_snapshots_that_a_history_still_holds_are_right),
        cmocka_unit_test(a_world_whose_memory_has_run_out_for_good_can_be_emptied_and_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
