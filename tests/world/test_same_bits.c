// Nothing that the host chooses changes a result: not the vector width, the threads, the memory or the float mode.
#include "support/fairground.h"
#include "support/ledger.h"
#include "support/stage.h"
#include "support/strain.h"

#include <fenv.h>
#include <pthread.h>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

enum { MOST_STEPS = 90 };

typedef enum scene { STALLS, HEAP, SMALL } scene;

typedef struct history {
    uint64_t hashes[MOST_STEPS];
    int most_contacts, most_islands;
    strain strain; // summed over the steps
} history;

typedef struct job {
    void (*task)(void *data);
    void *data;
} job;

static void *run_job(void *job_pointer) {
    const job *job = job_pointer;
    job->task(job->data);
    return NULL;
}

// Both job systems count their calls in `context`.
static void run_on_new_threads(void *context, void (*task)(void *data), void *data, int count) {
    ++*(int *)context;
    pthread_t threads[SKUA_MAX_THREADS];
    job job = {task, data};
    for (int i = 0; i < count; i++) assert_int_equal(pthread_create(&threads[i], NULL, run_job, &job), 0);
    for (int i = 0; i < count; i++) pthread_join(threads[i], NULL);
}

static void run_in_turn(void *context, void (*task)(void *data), void *data, int count) {
    ++*(int *)context;
    for (int i = 0; i < count; i++) task(data);
}

static history play(scene scene, skua_host host) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .host = host});
    if (scene == HEAP) build_heap(world, 70, 22);
    if (scene != HEAP) build_stalls(world, scene == STALLS ? 100 : 3);
    if (scene == STALLS) build_ordeals(world, 5, -200);
    history history = {0};
    dice dice = {1};
    for (int step = 0; step < (scene == HEAP ? 30 : MOST_STEPS); step++) {
        meddle(world, &dice);
        run_steps(world, 1);
        history.hashes[step] = skua_world_hash(world);
        skua_world_stats stats = skua_world_get_stats(world);
        if (stats.contacts > history.most_contacts) history.most_contacts = stats.contacts;
        if (stats.islands > history.most_islands) history.most_islands = stats.islands;
        strain now = strain_of(world);
        history.strain.direct += now.direct, history.strain.redirected += now.redirected;
    }
    if (host.lanes) assert_int_equal(skua_world_get_stats(world).lanes, host.lanes);
    if (host.threads) assert_int_equal(skua_world_get_stats(world).threads, host.threads);
    finish(world);
    return history;
}

static const history *plain_run(scene scene) {
    static history runs[SMALL + 1];
    if (!runs[scene].hashes[0]) runs[scene] = play(scene, (skua_host){0});
    return &runs[scene];
}

static void assert_same_bits(skua_host host) {
    for (scene scene = STALLS; scene <= SMALL; scene++) {
        history other = play(scene, host);
        for (int step = 0; step < MOST_STEPS; step++)
            if (other.hashes[step] != plain_run(scene)->hashes[step])
                fail_with("scene %d differs from step %d on, with %d threads", scene, step, host.threads);
    }
}

TEST(the_scenes_have_many_islands_and_thousands_of_contacts) {
    assert_above(plain_run(STALLS)->most_islands, 100);
    assert_above(plain_run(HEAP)->most_contacts, 2500);
}

TEST(the_scenes_have_clusters_and_redirected_paths) {
    assert_above(plain_run(STALLS)->strain.direct, 100);
    assert_above(plain_run(STALLS)->strain.redirected, 10);
}

TEST(four_lanes_give_the_same_bits_as_the_widest) { assert_same_bits((skua_host){.lanes = 4}); }

TEST(any_number_of_threads_gives_the_same_bits) {
    for (int threads = 2; threads <= 4; threads++)
        assert_same_bits((skua_host){.threads = threads, .lanes = threads == 3 ? 4 : 0});
}

TEST(a_hosts_job_system_gives_the_same_bits_on_threads_or_in_turn) {
    for (int threaded = 0; threaded <= 1; threaded++) {
        int calls = 0;
        assert_same_bits((skua_host){.threads = 3, .jobs = {threaded ? run_on_new_threads : run_in_turn, &calls}});
        assert_in_range(calls, 1, 2 * MOST_STEPS + 30);
    }
}

TEST(what_fresh_memory_holds_does_not_matter) {
    ledger ledger = {0};
    assert_same_bits((skua_host){.allocator = ledger_allocator(&ledger)});
}

TEST(the_hash_notices_each_kind_of_change) {
    skua_world *world = new_earth();
    skua_body ground = new_ground(world, NULL), sleeper = new_box(world, 1, 1, BODY(.asleep = true), NULL);
    skua_body body = new_crate(world, 5, 5);
    skua_joint joint = JOIN(world, SKUA_JOINT_MOTOR, .b = body);
    uint64_t previous = skua_world_hash(world);
    for (int change = 0; change < 10; change++) {
        switch (change) {
        case 0: skua_body_apply_torque(world, body, 1e-9f); break;
        case 1: skua_body_set_velocity(world, body, (skua_vec2){0, 1e-9f}); break;
        case 2: skua_shape_set(world, shape_of(world, ground), MADE_OF(.friction = 0.61f)); break;
        case 3: skua_joint_set_motor(world, joint, (skua_motor){true, 1, 1}); break;
        case 4: CHANGE_BODY(world, ground, user_data, 1); break;
        case 5: CHANGE_BODY(world, ground, name, "floor"); break;
        case 6: CHANGE_WORLD(world, substeps, 5); break;
        case 7: skua_generator_create(world, &(skua_generator_def){SKUA_GENERATOR_CONSTANT, body}); break;
        case 8: skua_body_destroy(world, sleeper); break;
        default: run_steps(world, 1);
        }
        uint64_t hash = skua_world_hash(world);
        if (hash == previous) fail_with("change %d left the hash as it was", change);
        previous = hash;
    }
    finish(world);
}

TEST(looking_at_a_world_does_not_change_its_future) {
    uint64_t hashes[2];
    for (int watched = 0; watched <= 1; watched++) {
        skua_world *world = new_earth();
        build_stalls(world, 6);
        skua_shape sensor = shape_of(world, new_ball(world, 9, BODY(.type = SKUA_STATIC), SHAPE(.sensor = true)));
        dice dice = {2};
        for (int step = 0; step < 150; step++) {
            if (step % 3 == 0) meddle(world, &dice);
            run_steps(world, 1);
            if (!watched) continue;
            skua_drawing drawing;
            skua_world_draw(world, &(skua_draw_options){.contacts = true, .forces = true}, &drawing);
            if (skua_shape_exists(world, sensor)) skua_shape_get_overlaps(world, sensor, NULL, 0);
            skua_world_hash(world);
        }
        hashes[watched] = skua_world_hash(world);
        finish(world);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

static uint64_t mix_in(uint64_t hash, skua_vec2 value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return 31 * hash + bits;
}

// A game feeds what it reads back into the world, so these must have the same bits too.
static uint64_t hash_of_readings(skua_world *world, skua_body body) {
    uint64_t hash = 0;
    for (int i = 0; i < 50; i++) {
        skua_vec2 point = {i, 7};
        hash = mix_in(hash, (skua_vec2){skua_sin(i), skua_cos(i)});
        hash = mix_in(hash, (skua_vec2){skua_atan2(i, 7), skua_body_get_state(world, body).angle});
        hash = mix_in(hash, skua_body_to_world(world, body, point));
        hash = mix_in(hash, skua_body_to_local(world, body, point));
        hash = mix_in(hash, skua_body_get_velocity_at(world, body, point));
    }
    skua_joint joint = {0};
    skua_body_get_joints(world, body, &joint, 1);
    skua_joint_state state = skua_joint_get_state(world, joint);
    hash = mix_in(mix_in(hash, state.anchor_b), (skua_vec2){state.angle, state.speed});
    return mix_in(hash, skua_shape_get_info(world, shape_of(world, body)).bounds.low);
}

// The test's own arithmetic would follow the float mode too, so every number here is a literal or an integer.
static uint64_t play_from_literals(int threads) {
    skua_world *world = new_world(&(skua_world_def){{0.1f, -9.7f}, .host.threads = threads});
    new_ground(world, NULL);
    skua_vec2 arrow[] = {{-0.3f, -0.3f}, {0.37f, 0.01f}, {-0.3f, 0.3f}, {-0.1f, 0}};
    skua_body body = {0};
    for (int i = 0; i < 1000; i++) {
        skua_body previous = body;
        skua_vec2 at = {i % 100, 1 + i % 11};
        body = skua_body_create(world, BODY(.position = at, .angle = i));
        skua_shape_add_polygon(world, body, &(skua_polygon){arrow, 4, 0.03f}, SHAPE(.density = 0.7f));
        if (i % 2) JOIN(world, SKUA_JOINT_PRISMATIC, previous, body, .anchor = at, .axis = {1, 3});
        skua_body_apply_impulse_at(world, body, (skua_vec2){0.001f, -0.3f}, at);
        skua_body_apply_force_at(world, body, (skua_vec2){0.3f, 0.07f}, (skua_vec2){0.1f, 0.2f});
    }
    skua_body_teleport(world, body, (skua_vec2){0.3f, 7.7f}, 123.4f);
    skua_body arm = skua_body_create(world, BODY(.type = SKUA_KINEMATIC, .angle = 0.3f));
    skua_body_set_target(world, arm, (skua_vec2){0.1f, 0.7f}, skua_atan2(skua_sin(0.7f), skua_cos(100.1f)));
    skua_body mote = skua_body_create(world, BODY(.no_gravity = true));
    skua_body_apply_impulse(world, mote, (skua_vec2){1e-40f, 0}); // a denormal
    uint64_t hash = skua_world_hash(world);
    run_steps(world, 12);
    hash ^= skua_world_hash(world) ^ hash_of_readings(world, body);
    finish(world);
    return hash;
}

TEST(the_hosts_rounding_mode_changes_nothing_and_is_put_back) {
    uint64_t expected = play_from_literals(1);
    int modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    for (int i = 0; i < LENGTH(modes); i++) {
        fesetround(modes[i]);
        uint64_t hash = play_from_literals(1 + i);
        volatile float one = 1, tiny = 1e-20f;
        bool still_directed = one + tiny > 1 || one - tiny < 1;
        volatile bool kept = still_directed; // computed before the mode changes again
        fesetround(FE_TONEAREST);
        assert_true(kept);
        assert_int_equal(hash, expected);
    }
}

TEST(flushing_denormals_in_the_host_changes_nothing_and_is_put_back) {
#ifdef __x86_64__
    const unsigned flush_results_and_inputs = 0x8040;
    uint64_t expected = play_from_literals(1);
    _mm_setcsr(_mm_getcsr() | flush_results_and_inputs);
    uint64_t hash = play_from_literals(2);
    unsigned after = _mm_getcsr();
    _mm_setcsr(after & ~flush_results_and_inputs);
    assert_int_equal(after & flush_results_and_inputs, flush_results_and_inputs);
    assert_int_equal(hash, expected);
#else
    skip();
#endif
}

static void play_alongside(void *expected) {
    if (play_from_literals(2) != *(const uint64_t *)expected) abort(); // cmocka cannot fail a test from another thread
}

TEST(worlds_on_different_threads_share_nothing) {
    uint64_t expected = play_from_literals(1);
    int calls = 0;
    run_on_new_threads(&calls, play_alongside, &expected, 3);
    assert_int_equal(play_from_literals(1), expected);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_scenes_have_many_islands_and_thousands_of_contacts),
        cmocka_unit_test(the_scenes_have_clusters_and_redirected_paths),
        cmocka_unit_test(four_lanes_give_the_same_bits_as_the_widest),
        cmocka_unit_test(any_number_of_threads_gives_the_same_bits),
        cmocka_unit_test(a_hosts_job_system_gives_the_same_bits_on_threads_or_in_turn),
        cmocka_unit_test(what_fresh_memory_holds_does_not_matter),
        cmocka_unit_test(the_hash_notices_each_kind_of_change),
        cmocka_unit_test(looking_at_a_world_does_not_change_its_future),
        cmocka_unit_test(the_hosts_rounding_mode_changes_nothing_and_is_put_back),
        cmocka_unit_test(flushing_denormals_in_the_host_changes_nothing_and_is_put_back),
        cmocka_unit_test(worlds_on_different_threads_share_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
