// What the history costs in memory, and what it does when there is none.
#include "support/ledger.h"
#include "support/stage.h"
#include "support/survey.h"

enum { WINDOW = 8, CYCLE = 60 };

// Static tiles and sleeping crates that nothing disturbs.
static void add_scenery(skua_world *world, int count) {
    for (int i = 0; i < count; i++) {
        new_box(world, 1, 1, FIXED(.position = {2 * i, 100}), NULL);
        new_box(world, 1, 1, BODY(.position = {2 * i, 101}, .asleep = true), NULL);
    }
}

typedef struct level {
    skua_world *world;
    skua_body top, visitor;
} level;

static level new_level(int scenery, ledger *ledger) {
    level level = {new_world(&(skua_world_def){{0, -GRAVITY}, .host.allocator = ledger_allocator(ledger)})};
    new_ground(level.world, NULL);
    level.top = new_pyramid(level.world, 4, 0);
    new_box(level.world, 1, 1, BODY(.position = {20, 0.5f}, .never_sleep = true), NULL);
    add_scenery(level.world, scenery);
    assert_ok(skua_history_reset(level.world, WINDOW + 1));
    return level;
}

// In each cycle the pyramid is woken and falls asleep again, and a crate is created, falls asleep and is destroyed.
static void run_tick(level *level) {
    skua_world *world = level->world;
    int phase = (int)(skua_world_get_step_count(world) % CYCLE);
    if (phase == 0) skua_body_wake(world, level->top);
    if (phase == 5) level->visitor = new_crate(world, -20, 0.5f);
    if (phase == 50) skua_body_destroy(world, level->visitor);
    run_steps(world, 1);
    assert_ok(skua_history_save(world));
}

static void run_tick_twice(level *level) {
    run_tick(level);
    uint64_t now = skua_world_get_step_count(level->world);
    if (now <= WINDOW) return;
    assert_ok(skua_history_restore(level->world, now - WINDOW));
    for (int i = 0; i < WINDOW; i++) run_tick(level);
    assert_int_equal(skua_history_get_hash(level->world, now), skua_world_hash(level->world));
}

TEST(snapshots_do_not_grow_with_ten_times_the_static_and_sleeping_content) {
    ledger ledger = {0};
    level small = new_level(100, &ledger), large = new_level(1000, &ledger);
    int fewest_awake = INT32_MAX, most_awake = 0;
    for (int tick = 0; tick < 2 * CYCLE; tick++) {
        run_tick_twice(&small), run_tick_twice(&large);
        size_t bytes = skua_history_get_info(small.world).snapshot_bytes;
        assert_above(bytes, 1);
        assert_int_equal(skua_history_get_info(large.world).snapshot_bytes, bytes);
        int awake = skua_world_get_stats(large.world).awake_bodies;
        if (awake < fewest_awake) fewest_awake = awake;
        if (awake > most_awake) most_awake = awake;
    }
    assert_int_equal(fewest_awake, 1);
    assert_int_equal(most_awake, 12);
    finish(small.world), finish(large.world);
}

TEST(snapshot_bytes_follow_what_is_awake_in_the_one_last_saved_or_restored) {
    ledger ledger = {0};
    level level = new_level(0, &ledger);
    assert_ok(skua_history_reset(level.world, CYCLE));
    size_t bytes[CYCLE];
    for (int step = 1; step < CYCLE; step++) {
        run_tick(&level);
        bytes[step] = skua_history_get_info(level.world).snapshot_bytes;
    }
    assert_below(bytes[CYCLE - 1], bytes[10] / 4.0);
    assert_ok(skua_history_restore(level.world, 10));
    assert_int_equal(skua_history_get_info(level.world).snapshot_bytes, bytes[10]);
    finish(level.world);
}

// Every slot of the ring has met every phase of the cycle after the least common multiple of their lengths.
TEST(nothing_is_allocated_once_warm_though_bodies_sleep_wake_come_and_go) {
    ledger ledger = {0};
    level level = new_level(10, &ledger);
    for (int tick = 0; tick < 4 * CYCLE; tick++) run_tick_twice(&level);
    int requests = ledger.requests;
    for (int tick = 0; tick < 4 * CYCLE; tick++) run_tick_twice(&level);
    assert_int_equal(ledger.requests, requests);
    finish(level.world);
}

TEST(a_capacity_of_zero_frees_the_history) {
    ledger ledger = {0};
    level level = new_level(10, &ledger);
    assert_ok(skua_history_reset(level.world, 0));
    run_steps(level.world, 1);
    size_t without = ledger.bytes;
    assert_ok(skua_history_reset(level.world, WINDOW));
    assert_ok(skua_history_save(level.world));
    CHANGE_BODY(level.world, level.top, user_data, 1);
    assert_above(ledger.bytes, without + skua_history_get_info(level.world).snapshot_bytes);
    assert_ok(skua_history_reset(level.world, 0));
    assert_int_equal(ledger.bytes, without);
    finish(level.world);
}

static void run_dry(ledger *ledger) { ledger->fail_at = ledger->requests + 1, ledger->stay_empty = true; }

TEST(a_save_or_a_reset_without_memory_leaves_the_snapshots_as_they_were) {
    for (int replacing = 0; replacing <= 1; replacing++) {
        ledger ledger = {0};
        level level = new_level(0, &ledger);
        for (int tick = 0; tick <= WINDOW; tick++) run_tick(&level);
        uint64_t newest = survey(level.world), oldest = skua_history_get_hash(level.world, 1);
        new_pyramid(level.world, 9, 50);
        run_steps(level.world, !replacing);
        run_dry(&ledger);
        assert_int_equal(skua_history_save(level.world), SKUA_OUT_OF_MEMORY);
        assert_int_equal(skua_history_reset(level.world, 3), SKUA_OUT_OF_MEMORY);
        assert_ok(skua_history_restore(level.world, 1));
        assert_int_equal(skua_world_hash(level.world), oldest);
        assert_ok(skua_history_restore(level.world, WINDOW + 1));
        assert_int_equal(survey(level.world), newest);
        skua_world_destroy(level.world);
        assert_int_equal(ledger.blocks, 0);
    }
}

TEST(a_change_that_cannot_be_recorded_is_made_and_restoring_says_that_the_history_was_lost) {
    ledger ledger = {0};
    level level = new_level(0, &ledger);
    assert_ok(skua_history_save(level.world));
    run_dry(&ledger);
    CHANGE_BODY(level.world, level.top, user_data, 5);
    assert_int_equal(skua_history_get_info(level.world).count, 0);
    assert_int_equal(skua_history_restore(level.world, 0), SKUA_OUT_OF_MEMORY);
    assert_contains(skua_world_get_error(level.world)->message, "the history was emptied");
    ledger.fail_at = 0;
    assert_ok(skua_history_save(level.world));
    CHANGE_BODY(level.world, level.top, user_data, 6);
    assert_ok(skua_history_restore(level.world, 0));
    assert_int_equal(skua_body_get(level.world, level.top).user_data, 5);
    skua_world_destroy(level.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(snapshots_do_not_grow_with_ten_times_the_static_and_sleeping_content),
        cmocka_unit_test(snapshot_bytes_follow_what_is_awake_in_the_one_last_saved_or_restored),
        cmocka_unit_test(nothing_is_allocated_once_warm_though_bodies_sleep_wake_come_and_go),
        cmocka_unit_test(a_capacity_of_zero_frees_the_history),
        cmocka_unit_test(a_save_or_a_reset_without_memory_leaves_the_snapshots_as_they_were),
        cmocka_unit_test(a_change_that_cannot_be_recorded_is_made_and_restoring_says_that_the_history_was_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
