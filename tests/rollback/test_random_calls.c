// A world is given seeded random calls from the whole API. However it comes to a tick, by rollback, copying or saving,
// it must give the hashes and the answers of a world that went straight there.
#include "support/calls.h"
#include "support/ledger.h"
#include "support/script.h"
#include "support/stage.h"
#include "support/strain.h"
#include "support/survey.h"

// Fewer seeds would seldom reach the rarest calls, so sanitized builds take them all.
enum { SEEDS = 12, TICKS = 300, LONGEST_STRIDE = 12, LONGEST_DETOUR = 5 };

typedef struct moment {
    uint64_t answers, hash, survey;
} moment;

// The straight runs, and what happened in them.
static moment straight[SEEDS][TICKS + 1];
static int accepted[MOST_ROWS], sleeps, wakes_by_step, wakes_by_call;
static int ticks_with_awake_fluid, ticks_with_sleeping_fluid;
static strain strained;

static int tick_of(skua_world *world) { return (int)skua_world_get_step_count(world); }

// Runs half a tick, and counts the dynamic bodies that it puts to sleep and wakes.
static uint64_t watch_sleep(skua_world *world, int seed, bool step) {
    skua_body bodies[MOST_LISTED];
    bool was_awake[MOST_LISTED], could_sleep[MOST_LISTED];
    int count = skua_world_get_bodies(world, bodies, MOST_LISTED);
    for (int i = 0; i < count; i++) {
        skua_body_def def = skua_body_get(world, bodies[i]);
        skua_body_state state = skua_body_get_state(world, bodies[i]);
        was_awake[i] = state.awake;
        could_sleep[i] = def.type == SKUA_DYNAMIC && !def.disabled && !state.pending;
    }
    uint64_t answers = step ? script_step(world, seed) : script_calls(world, seed, accepted);
    for (int i = 0; i < count; i++) {
        if (!could_sleep[i] || !skua_body_exists(world, bodies[i]) || is_awake(world, bodies[i]) == was_awake[i])
            continue;
        sleeps += step && was_awake[i];
        *(step ? &wakes_by_step : &wakes_by_call) += !was_awake[i];
    }
    return answers;
}

static int run_straight(__attribute__((unused)) void **state) {
    assert_in_range(random_call_count, 1, MOST_ROWS);
    for (int seed = 0; seed < SEEDS; seed++) {
        skua_world *world = script_begin(seed, (skua_host){0});
        for (int tick = 0; tick <= TICKS; tick++) {
            uint64_t answers = tick ? watch_sleep(world, seed, true) : 0;
            if (tick) answers ^= watch_sleep(world, seed, false);
            straight[seed][tick] = (moment){answers, skua_world_hash(world), survey(world)};
            skua_world_stats stats = skua_world_get_stats(world);
            ticks_with_awake_fluid += stats.awake_particles > 0;
            ticks_with_sleeping_fluid += stats.awake_particles < stats.particles;
            strain now = strain_of(world);
            strained.direct += now.direct, strained.redirected += now.redirected;
        }
        skua_world_destroy(world);
    }
    return 0;
}

static void expect(bool same, const char *what, int seed, int tick) {
    if (!same) fail_with("seed %d, tick %d: %s differ from the straight run's", seed, tick, what);
}

// Looking brings the world's indices and hash up to date, which could hide a fault, so it is often left out.
static void maybe_compare(skua_world *world, int seed, dice *dice) {
    int tick = tick_of(world);
    if (random_below(dice, 2)) expect(skua_world_hash(world) == straight[seed][tick].hash, "the hashes", seed, tick);
    if (!random_below(dice, 6)) expect(survey(world) == straight[seed][tick].survey, "the getters", seed, tick);
}

static void compare_answers(skua_world *world, int seed, uint64_t answers) {
    expect(answers == straight[seed][tick_of(world)].answers, "the calls' answers", seed, tick_of(world));
}

static void stride(skua_world *world, int seed, dice *dice) {
    for (int left = 1 + random_below(dice, LONGEST_STRIDE); left > 0 && tick_of(world) < TICKS; left--) {
        compare_answers(world, seed, script_tick(world, seed));
        maybe_compare(world, seed, dice);
    }
}

static void arrive(skua_world *world, int seed) {
    expect(skua_world_hash(world) == straight[seed][TICKS].hash, "the last hashes", seed, TICKS);
    expect(survey(world) == straight[seed][TICKS].survey, "the last getters", seed, TICKS);
    skua_world_destroy(world);
}

// Skips some ticks, and saves others twice: after the step, and again after the calls.
static void stride_and_save(skua_world *world, int seed, dice *dice) {
    for (int left = 1 + random_below(dice, LONGEST_STRIDE); left > 0 && tick_of(world) < TICKS; left--) {
        int saves = random_below(dice, 3);
        uint64_t answers = script_step(world, seed);
        if (saves == 2) assert_ok(skua_history_save(world));
        compare_answers(world, seed, answers ^ script_calls(world, seed, NULL));
        if (saves) assert_ok(skua_history_save(world));
        maybe_compare(world, seed, dice);
    }
}

static void jump(skua_world *world, int seed, dice *dice, const ledger *ledger) {
    skua_history_info held = skua_history_get_info(world);
    int tick = (int)held.oldest + random_below(dice, (int)(held.newest - held.oldest) + 1);
    while (!skua_history_has(world, tick)) tick++;
    expect(skua_history_get_hash(world, tick) == straight[seed][tick].hash, "the kept hashes", seed, tick);
    int requests = ledger->requests;
    assert_ok(skua_history_restore(world, tick));
    assert_int_equal(ledger->requests, requests);
    assert_int_equal(tick_of(world), tick);
    maybe_compare(world, seed, dice);
}

// Plays another seed's calls, as a wrong prediction would, then comes back and discards that future.
static void detour(skua_world *world, int seed, dice *dice) {
    int start = tick_of(world);
    assert_ok(skua_history_save(world));
    script_calls(world, SEEDS + random_below(dice, 1000), NULL);
    for (int left = random_below(dice, LONGEST_DETOUR + 1); left > 0; left--) {
        script_tick(world, SEEDS + random_below(dice, 1000));
        if (random_below(dice, 2)) assert_ok(skua_history_save(world));
    }
    assert_ok(skua_history_restore(world, start));
    maybe_compare(world, seed, dice);
    assert_ok(skua_history_save(world));
}

TEST(every_row_of_calls_is_accepted_and_bodies_often_sleep_and_wake) {
    for (int row = 0; row < random_call_count; row++)
        if (accepted[row] < SEEDS) fail_with("%s was accepted only %d times", random_calls[row].name, accepted[row]);
    assert_above(sleeps, 30 * SEEDS);
    assert_above(wakes_by_call, 20 * SEEDS);
    assert_above(wakes_by_step, 3 * SEEDS);
}

TEST(going_back_and_forward_to_random_ticks_changes_nothing) {
    for (int seed = 0; seed < SEEDS; seed++) {
        ledger ledger = {0};
        skua_world *world =
            script_begin(seed, (skua_host){ledger_allocator(&ledger), .threads = seed % 3, .lanes = seed % 2 * 4});
        dice dice = {seed};
        assert_ok(skua_history_reset(world, LONGEST_DETOUR + 1 + 3 * seed));
        assert_ok(skua_history_save(world));
        while (tick_of(world) < TICKS) {
            // A long history sends the world far back, so it must do so less often if it is ever to arrive.
            for (int jumps = random_below(&dice, 2 + seed / 2) ? 0 : 1 + random_below(&dice, 3); jumps > 0; jumps--)
                jump(world, seed, &dice, &ledger);
            if (random_below(&dice, 2)) detour(world, seed, &dice);
            stride_and_save(world, seed, &dice);
        }
        arrive(world, seed);
        assert_int_equal(ledger.blocks, 0);
    }
}

// Each way of handing a state on. It may use `spare`, a world with another past, and returns the heir.
typedef skua_world *handover(skua_world *world, skua_world *spare);

static skua_world *by_clone(skua_world *world, skua_world *spare) {
    skua_world_destroy(spare);
    return skua_world_clone(world, &(skua_host){.lanes = tick_of(world) % 2 * 4});
}

static skua_world *by_copy(skua_world *world, skua_world *spare) {
    assert_ok(skua_world_copy(spare, world));
    return spare;
}

static skua_world *by_load(skua_world *world, skua_world *spare) {
    skua_world_destroy(spare);
    skua_bytes saved;
    skua_error error;
    assert_ok(skua_world_save(world, &saved));
    skua_world *loaded = skua_world_load(saved.data, saved.size, NULL, &error);
    if (!loaded) fail_with("tick %d: %s", tick_of(world), error.message);
    bind_random_forces(loaded, true);
    return loaded;
}

static skua_world *by_reload(skua_world *world, skua_world *spare) {
    skua_bytes saved;
    assert_ok(skua_world_save(world, &saved));
    if (skua_world_reload(spare, saved.data, saved.size))
        fail_with("tick %d: %s", tick_of(world), skua_world_get_error(spare)->message);
    return spare;
}

// The world that hands on becomes the spare, and strays for a while, keeping a history.
static void run_relay(handover *hand_over) {
    for (int seed = 0; seed < SEEDS; seed++) {
        skua_world *world = script_begin(seed, (skua_host){0}), *spare = script_begin(SEEDS + seed, (skua_host){0});
        dice dice = {seed};
        while (tick_of(world) < TICKS) {
            assert_ok(skua_history_reset(spare, 2));
            for (int left = random_below(&dice, LONGEST_DETOUR); left > 0; left--) {
                assert_ok(skua_history_save(spare));
                script_tick(spare, SEEDS + seed);
            }
            skua_world *heir = hand_over(world, spare);
            assert_non_null(heir);
            spare = world;
            world = heir;
            maybe_compare(world, seed, &dice);
            stride(world, seed, &dice);
        }
        arrive(world, seed);
        skua_world_destroy(spare);
    }
}

TEST(a_clone_goes_on_as_the_original_would) { run_relay(by_clone); }
TEST(a_copy_into_a_used_world_goes_on_as_the_original_would) { run_relay(by_copy); }
TEST(a_saved_and_loaded_world_goes_on_as_the_original_would) { run_relay(by_load); }
TEST(a_saved_world_reloaded_into_a_used_one_goes_on_as_the_original_would) { run_relay(by_reload); }

// A clone hashes every record afresh, whereas the original only follows its edits.
TEST(the_hash_that_is_kept_up_to_date_equals_a_fresh_clones) {
    for (int seed = 0; seed < SEEDS; seed++) {
        skua_world *world = script_begin(seed, (skua_host){0});
        for (int half = 0; half < 2 * TICKS; half++) {
            half % 2 ? script_calls(world, seed, NULL) : script_step(world, seed);
            if (half % (1 + seed)) continue;
            skua_world *clone = skua_world_clone(world, NULL);
            expect(skua_world_hash(clone) == skua_world_hash(world), "a clone's hashes", seed, tick_of(world));
            skua_world_destroy(clone);
        }
        arrive(world, seed);
    }
}

TEST(every_state_on_the_way_can_be_saved_and_loaded) {
    for (int seed = 0; seed < SEEDS; seed++) {
        skua_world *world = script_begin(seed, (skua_host){0});
        for (int half = 0; half < 2 * TICKS; half++) {
            half % 2 ? script_calls(world, seed, NULL) : script_step(world, seed);
            skua_world *loaded = by_load(world, NULL);
            expect(skua_world_hash(loaded) == skua_world_hash(world), "a loaded world's hashes", seed, tick_of(world));
            skua_world_destroy(loaded);
        }
        arrive(world, seed);
    }
}

TEST(the_runs_have_fluid_both_awake_and_asleep) {
    assert_above(ticks_with_awake_fluid, 100 * SEEDS);
    assert_above(ticks_with_sleeping_fluid, 5 * SEEDS);
}

TEST(the_runs_have_clusters_and_redirected_paths) {
    assert_above(strained.direct, 100);
    assert_above(strained.redirected, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_runs_have_fluid_both_awake_and_asleep),
        cmocka_unit_test(the_runs_have_clusters_and_redirected_paths),
        cmocka_unit_test(every_row_of_calls_is_accepted_and_bodies_often_sleep_and_wake),
        cmocka_unit_test(going_back_and_forward_to_random_ticks_changes_nothing),
        cmocka_unit_test(a_clone_goes_on_as_the_original_would),
        cmocka_unit_test(a_copy_into_a_used_world_goes_on_as_the_original_would),
        cmocka_unit_test(a_saved_and_loaded_world_goes_on_as_the_original_would),
        cmocka_unit_test(a_saved_world_reloaded_into_a_used_one_goes_on_as_the_original_would),
        cmocka_unit_test(the_hash_that_is_kept_up_to_date_equals_a_fresh_clones),
        cmocka_unit_test(every_state_on_the_way_can_be_saved_and_loaded),
    };
    return cmocka_run_group_tests(tests, run_straight, NULL);
}
