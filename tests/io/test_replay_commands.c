// Replays with commands and changes of world, which format 2 added.
#include "io/replay_game.h"

enum { COMMAND_TICK = 5, CHANGE_TICK = 11, LAST_TICK = 20, KICK = 9 };

static tape first, second;

// There is a command before the change, and one that was queued before it and acts after it.
static void record_story(tape *tape, const char *kicks, uint64_t level_seed, uint64_t glitch_at) {
    cabinet cabinet = {.glitch_at = glitch_at};
    const skua_game game = juggling(&cabinet);
    skua_world *world = juggling_world((skua_host){0}), *level = juggling_world((skua_host){0});
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){&game, 8});
    assert_ok(skua_random_seed(level, level_seed));
    tape->size = 0, tape->hashes[0] = skua_world_hash(world);
    for (uint64_t tick = 1; tick <= LAST_TICK; tick++) {
        if (tick == COMMAND_TICK || tick == CHANGE_TICK)
            assert_ok(
                skua_world_queue_command(world, tick == COMMAND_TICK ? 3 : SKUA_HOST, KICK, kicks, strlen(kicks)));
        const size_t drops = skua_world_get_step_count(world) == 0;
        assert_ok(tick == CHANGE_TICK ? skua_world_copy(world, level) : skua_world_tick(world, &game, "d", drops));
        assert_ok(tick == CHANGE_TICK ? skua_recorder_add_change(recorder)
                                      : skua_recorder_add_tick(recorder, "d", drops));
        if (tick == CHANGE_TICK) cabinet.glitch_at = 0;
        tape->hashes[tick] = skua_world_hash(world);
    }
    assert_ok(skua_recorder_finish(recorder));
    append_taken(tape, recorder);
    skua_recorder_destroy(recorder), skua_world_destroy(world), skua_world_destroy(level);
}

TEST(commands_and_a_change_are_listed_and_every_tick_can_be_sought_in_any_order) {
    record_story(&first, "kk", 1, 0);
    skua_replay *replay = open_tape(&first, NULL);
    skua_world *world = skua_world_create(NULL);
    uint64_t change;
    assert_true(skua_replay_get_changes(replay, &change, 1) == 1 && change == CHANGE_TICK);
    for (uint64_t i = 0; i <= LAST_TICK; i++) {
        const uint64_t tick = i * 8 % (LAST_TICK + 1);
        skua_command command = {0};
        const int count = skua_replay_get_commands(replay, tick, &command, 1);
        assert_int_equal(count, tick == COMMAND_TICK || tick == CHANGE_TICK + 1);
        assert_true(!count || (command.seat == (tick == COMMAND_TICK ? 3 : SKUA_HOST) && command.kind == KICK));
        if (count) assert_memory_equal(command.data.data, "kk", 2);
        assert_ok(skua_replay_seek(replay, world, tick));
        assert_int_equal(skua_world_hash(world), first.hashes[tick]);
    }
    assert_ok(skua_replay_verify(replay, world, NULL));
    skua_world_destroy(world), skua_replay_close(replay);
}

TEST(a_tick_runs_with_its_commands_and_the_start_of_a_world_does_not_run) {
    record_story(&first, "kk", 1, 0);
    skua_replay *replay = open_tape(&first, NULL);
    skua_world *world = skua_world_create(NULL);
    for (uint64_t tick = 0; tick <= LAST_TICK; tick++) {
        const bool starts = !tick || tick == CHANGE_TICK;
        assert_int_equal(skua_replay_run_tick(replay, world, tick), starts ? SKUA_BAD_ARGUMENT : SKUA_OK);
        if (starts) assert_ok(skua_replay_seek(replay, world, tick));
        assert_int_equal(skua_world_hash(world), first.hashes[tick]);
    }
    skua_world_destroy(world), skua_replay_close(replay);
}

TEST(a_cut_in_any_record_leaves_the_ticks_before_it) {
    record_story(&first, "kk", 1, 0);
    const size_t whole = first.size;
    skua_world *world = skua_world_create(NULL);
    uint64_t ticks = 0;
    for (size_t at = record_after(&first, find_record(&first, 'K', 0)); at < whole; at = record_after(&first, at)) {
        const size_t cuts[] = {at, at + FRAME_HEAD, record_after(&first, at) - 1};
        for (int i = 0; i < LENGTH(cuts); i++) {
            first.size = cuts[i];
            skua_replay *replay = open_tape(&first, NULL);
            assert_true(skua_replay_get_info(replay).cut && skua_replay_get_info(replay).last_tick == ticks);
            assert_ok(skua_replay_verify(replay, world, NULL));
            skua_replay_close(replay);
        }
        ticks += first.bytes[at] == 'T' || first.bytes[at] == 'W';
    }
    assert_int_equal(ticks, LAST_TICK);
    skua_world_destroy(world);
}

static void assert_damaged(size_t at, uint8_t byte, const char *words) {
    skua_error error;
    second = first;
    second.bytes[at] = byte;
    reseal(&second);
    assert_null(skua_replay_open(second.bytes, second.size, NULL, &error));
    assert_contains(error.message, words);
}

TEST(commands_that_are_malformed_or_have_no_tick_are_damage) {
    enum { AT_SIZE = FRAME_HEAD + 4, AT_SEAT = FRAME_HEAD + 6 };
    record_story(&first, "kk", 1, 0);
    const size_t at = find_record(&first, 'C', 0);
    assert_damaged(at + AT_SIZE, 3, "commands are malformed");
    assert_damaged(at + AT_SIZE, 1, "commands are malformed");
    assert_damaged(at + AT_SEAT, SKUA_MAX_SEATS, "commands are malformed");
    assert_damaged(record_after(&first, at), 'W', "commands have no tick");
}

static skua_replay_difference difference_from(const char *kicks, uint64_t level_seed) {
    record_story(&first, "kk", 1, 0), record_story(&second, kicks, level_seed, 0);
    skua_replay *a = open_tape(&first, NULL), *b = open_tape(&second, NULL);
    skua_replay_difference found;
    assert_ok(skua_replay_diff(a, b, &found));
    skua_replay_close(a), skua_replay_close(b);
    return found;
}

TEST(a_diff_finds_another_command_and_another_level) {
    skua_replay_difference found = difference_from("KK", 1);
    assert_true(found.inputs_differ && found.input_tick == COMMAND_TICK && !found.states_differ);
    found = difference_from("k", 1);
    assert_true(found.state_tick == COMMAND_TICK && found.located && found.located_tick == 8);
    found = difference_from("kk", 2);
    assert_true(!found.inputs_differ && found.state_tick == CHANGE_TICK && found.located_tick == CHANGE_TICK);
}

// The next keyframe after tick 9 is the change, in which nothing of the difference is left.
TEST(a_difference_that_a_change_of_world_wipes_out_is_located_before_it) {
    record_story(&first, "kk", 1, 0);
    record_story(&second, "kk", 1, 9);
    cabinet glitching = {.glitch_at = 9};
    skua_replay *a = open_tape(&first, NULL), *b = open_tape(&second, &glitching);
    skua_replay_difference found;
    assert_ok(skua_replay_diff(a, b, &found));
    assert_true(found.state_tick == 9 && found.located && found.located_tick == 9);
    skua_replay_close(a), skua_replay_close(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_and_a_change_are_listed_and_every_tick_can_be_sought_in_any_order),
        cmocka_unit_test(a_tick_runs_with_its_commands_and_the_start_of_a_world_does_not_run),
        cmocka_unit_test(a_cut_in_any_record_leaves_the_ticks_before_it),
        cmocka_unit_test(commands_that_are_malformed_or_have_no_tick_are_damage),
        cmocka_unit_test(a_diff_finds_another_command_and_another_level),
        cmocka_unit_test(a_difference_that_a_change_of_world_wipes_out_is_located_before_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
