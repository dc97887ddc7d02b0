// Recording a game, and playing, seeking, verifying and comparing its replays.
#include "io/replay_game.h"

#include <fenv.h>

static tape first, second;

static const char *message_of(skua_replay *replay) { return skua_replay_get_error(replay)->message; }

TEST(a_replay_gives_back_every_input_and_hash_and_verifies) {
    record_match(&first, (match){.first_tick = 10, .last_tick = 130, .keyframe_interval = 50});
    skua_replay *replay = open_tape(&first, NULL);
    skua_replay_info info = skua_replay_get_info(replay);
    assert_string_equal(info.game, "juggling");
    assert_true(info.rules_version == 3 && info.simulation_version == SKUA_SIMULATION_VERSION);
    assert_true(info.first_tick == 10 && info.last_tick == 130 && info.playable && !info.cut && !info.obstacle[0]);
    uint64_t keyframes[4], expected[4] = {10, 50, 100, 130};
    assert_int_equal(skua_replay_get_keyframes(replay, keyframes, 4), 4);
    assert_memory_equal(keyframes, expected, sizeof expected);
    for (uint64_t tick = 11; tick <= 130; tick++) {
        skua_bytes input = skua_replay_get_input(replay, tick);
        assert_int_equal(input.size, strlen(usual_input(tick)));
        assert_memory_equal(input.data, usual_input(tick), input.size);
        assert_int_equal(skua_replay_get_hash(replay, tick), first.hashes[tick]);
    }
    skua_world *world = skua_world_create(&(skua_world_def){.host = {.threads = 2, .lanes = 4}});
    assert_ok(skua_replay_verify(replay, world, NULL));
    assert_int_equal(((score *)skua_world_get_data(world, NULL))->drops, 4);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(an_input_may_be_large) {
    static char input[1000000];
    memset(input, 'x', sizeof input - 1);
    record_match(&first, (match){.last_tick = 3, .odd_tick = 2, .odd_input = input});
    skua_replay *replay = open_tape(&first, NULL);
    skua_world *world = skua_world_create(NULL);
    assert_ok(skua_replay_seek(replay, world, 2));
    assert_int_equal(((score *)skua_world_get_data(world, NULL))->letters, sizeof input);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(a_seek_reaches_any_tick_and_plays_no_more_than_it_must) {
    static const int targets[][2] = {{70, 20}, {71, 1}, {71, 0}, {99, 28}, {60, 10}, {100, 0}, {0, 0}, {149, 49}};
    record_match(&first, (match){.last_tick = 160, .keyframe_interval = 50});
    cabinet cabinet = {0};
    skua_replay *replay = open_tape(&first, &cabinet);
    skua_world *world = skua_world_create(NULL);
    for (int i = 0; i < LENGTH(targets); i++) {
        cabinet.ticks_run = 0;
        assert_ok(skua_replay_seek(replay, world, (uint64_t)targets[i][0]));
        assert_int_equal(skua_world_hash(world), first.hashes[targets[i][0]]);
        assert_int_equal(cabinet.ticks_run, targets[i][1]);
    }
    assert_int_equal(skua_replay_seek(replay, world, 161), SKUA_BAD_ARGUMENT);
    assert_contains(message_of(replay), "holds ticks 0 to 160");
    assert_int_equal(skua_world_hash(world), first.hashes[149]);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(a_seek_does_not_play_on_from_a_world_that_was_changed) {
    record_match(&first, (match){.last_tick = 40});
    skua_replay *replay = open_tape(&first, NULL);
    skua_world *world = skua_world_create(NULL);
    assert_ok(skua_replay_seek(replay, world, 20));
    assert_ok(skua_body_destroy(world, skua_body_find(world, "ball")));
    assert_ok(skua_replay_seek(replay, world, 21));
    assert_int_equal(skua_world_hash(world), first.hashes[21]);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(verifying_names_the_first_tick_that_differs_even_at_a_keyframe) {
    skua_world *world = skua_world_create(NULL);
    for (uint64_t glitch = 49; glitch <= 51; glitch++) {
        record_match(&first, (match){.last_tick = 120, .keyframe_interval = 50, .glitch_at = glitch});
        skua_replay *replay = open_tape(&first, NULL);
        skua_mismatch mismatch;
        assert_int_equal(skua_replay_verify(replay, world, &mismatch), SKUA_DESYNC);
        assert_true(mismatch.found && mismatch.tick == glitch && mismatch.recorded_hash == first.hashes[glitch]);
        assert_int_equal(mismatch.hash, skua_world_hash(world));
        assert_contains(message_of(replay), "differs from the recording");
        assert_ok(skua_replay_seek(replay, world, 110));
        skua_replay_close(replay);
    }
    skua_world_destroy(world);
}

TEST(a_tick_that_the_game_refuses_is_named) {
    record_match(&first, (match){.last_tick = 5});
    first.bytes[find_record(&first, 'T', 0) + FRAME_HEAD + 8] = '!';
    reseal(&first);
    skua_replay *replay = open_tape(&first, NULL);
    skua_world *world = skua_world_create(NULL);
    skua_mismatch mismatch;
    assert_int_equal(skua_replay_verify(replay, world, &mismatch), SKUA_BAD_ARGUMENT);
    assert_false(mismatch.found);
    assert_contains(message_of(replay), "tick 1 failed: the game refused");
    skua_world_destroy(world);
    skua_replay_close(replay);
}

static void check_only_keyframes_open(const skua_game *game, const char *reason) {
    skua_replay_options options = {.games = game, .game_count = game != NULL};
    skua_replay *replay = skua_replay_open(first.bytes, first.size, &options, NULL);
    skua_world *world = skua_world_create(NULL);
    assert_false(skua_replay_get_info(replay).playable);
    assert_contains(skua_replay_get_info(replay).obstacle, reason);
    assert_int_equal(skua_replay_verify(replay, world, NULL), SKUA_UNSUPPORTED);
    assert_contains(message_of(replay), reason);
    assert_int_equal(skua_replay_seek(replay, world, 51), SKUA_UNSUPPORTED);
    assert_contains(message_of(replay), "such as tick 50");
    assert_ok(skua_replay_seek(replay, world, 50));
    assert_int_equal(skua_world_hash(world), first.hashes[50]);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(another_game_or_other_rules_show_the_keyframes_and_says_why_no_more) {
    record_match(&first, (match){.last_tick = 60, .keyframe_interval = 50});
    skua_game game = juggling(NULL), later = game;
    later.rules_version = 4;
    check_only_keyframes_open(NULL, "does not have the game \"juggling\"");
    check_only_keyframes_open(&later, "rules version 3 of \"juggling\", and this program has version 4");
    // Another version has other hashes too.
    forge_number(&first, find_record(&first, 'T', 49) + FRAME_HEAD, 0);
    forge_number(&first, AT_SIMULATION, 9999);
    check_only_keyframes_open(NULL, "does not have the game");
    check_only_keyframes_open(&later, "rules version 3");
}

TEST(a_plain_scene_steps_at_its_own_rate_in_any_rounding_mode) {
    skua_world *world = skua_world_create(&(skua_world_def){.gravity = {0, -10}, .hz = 30});
    skua_body stone = skua_body_create(world, NULL);
    skua_recorder *recorder = skua_recorder_create(world, NULL);
    assert_int_equal(fesetround(FE_DOWNWARD), 0);
    for (int i = 0; i < 30; i++) {
        assert_ok(skua_world_tick(world, NULL, NULL, 0));
        assert_ok(skua_recorder_add_tick(recorder, NULL, 0));
    }
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    first.size = 0;
    append_taken(&first, recorder);
    skua_replay *replay = skua_replay_open(first.bytes, first.size, NULL, NULL);
    assert_string_equal(skua_replay_get_info(replay).game, "scene");
    assert_ok(skua_replay_verify(replay, world, NULL));
    assert_near(skua_body_get_state(world, stone).velocity.y, -10, 1e-4);
    skua_replay_close(replay);
    skua_recorder_destroy(recorder);
    skua_world_destroy(world);
}

static skua_replay_difference difference_between(match a, match b) {
    record_match(&first, a);
    record_match(&second, b);
    skua_replay *one = open_tape(&first, NULL), *other = open_tape(&second, NULL);
    skua_replay_difference found;
    assert_ok(skua_replay_diff(one, other, &found));
    assert_ok(skua_replay_get_error(one)->code);
    skua_replay_close(one);
    skua_replay_close(other);
    return found;
}

TEST(replays_are_compared_over_the_ticks_that_both_hold) {
    skua_replay_difference found = difference_between((match){0, 90, 50}, (match){25, 120, 7});
    assert_true(found.first_tick == 25 && found.last_tick == 90);
    assert_false(found.states_differ || found.inputs_differ || found.located);
}

TEST(a_desync_is_found_at_its_tick_and_located_at_the_next_shared_keyframe) {
    skua_replay_difference found = difference_between((match){0, 150, 20}, (match){0, 150, 50, .glitch_at = 43});
    assert_true(found.states_differ && found.state_tick == 43 && !found.inputs_differ);
    assert_true(found.located && found.located_tick == 100);
    assert_contains(found.where.object, "\"ball\"");
}

TEST(without_a_shared_keyframe_a_difference_is_located_only_if_both_replays_play) {
    match usual = {.last_tick = 60, .unfinished = true}, kicked = usual, glitched = usual;
    kicked.odd_tick = glitched.glitch_at = 30;
    kicked.odd_input = "k";
    skua_replay_difference found = difference_between(usual, kicked);
    assert_true(found.inputs_differ && found.input_tick == 30 && found.located && found.located_tick == 30);
    found = difference_between(usual, glitched);
    assert_true(found.states_differ && found.state_tick == 30 && !found.located);
}

static void check_not_compared(skua_result code, const char *reason) {
    skua_replay *one = open_tape(&first, NULL), *other = open_tape(&second, NULL);
    assert_int_equal(skua_replay_diff(one, other, &(skua_replay_difference){0}), code);
    assert_contains(message_of(one), reason);
    skua_replay_close(one);
    skua_replay_close(other);
}

TEST(replays_with_nothing_to_compare_are_refused) {
    record_match(&first, (match){0, 5});
    record_match(&second, (match){6, 9});
    check_not_compared(SKUA_BAD_ARGUMENT, "no tick in common");
    forge_number(&second, AT_SIMULATION, 9999);
    check_not_compared(SKUA_UNSUPPORTED, "9999");
    record_match(&second, (match){0, 5, .name = "chess"});
    check_not_compared(SKUA_BAD_ARGUMENT, "different games");
}

TEST(a_recorder_refuses_bad_arguments_and_ticks_after_its_end) {
    skua_world *world = skua_world_create(NULL);
    const skua_error *error = skua_world_get_error(world);
    assert_null(skua_recorder_create(world, &(skua_recorder_def){.keyframe_interval = -1}));
    assert_contains(error->message, "keyframe_interval");
    assert_null(skua_recorder_create(world, &(skua_recorder_def){.game = &(skua_game){"\xFF"}}));
    assert_contains(error->message, "game.name");
    assert_int_equal(skua_world_tick(world, &(skua_game){"idle"}, NULL, 0), SKUA_BAD_ARGUMENT);
    skua_recorder *recorder = skua_recorder_create(world, NULL);
    assert_int_equal(skua_recorder_add_tick(recorder, NULL, 1), SKUA_BAD_ARGUMENT);
    assert_int_equal(skua_recorder_add_tick(recorder, "", SKUA_MAX_TICK_INPUT + 1), SKUA_OVER_LIMIT);
    assert_ok(skua_recorder_finish(recorder));
    assert_int_equal(skua_recorder_add_tick(recorder, NULL, 0), SKUA_BAD_ARGUMENT);
    assert_contains(error->message, "already finished");
    skua_recorder_destroy(recorder);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_replay_gives_back_every_input_and_hash_and_verifies),
        cmocka_unit_test(an_input_may_be_large),
        cmocka_unit_test(a_seek_reaches_any_tick_and_plays_no_more_than_it_must),
        cmocka_unit_test(a_seek_does_not_play_on_from_a_world_that_was_changed),
        cmocka_unit_test(verifying_names_the_first_tick_that_differs_even_at_a_keyframe),
        cmocka_unit_test(a_tick_that_the_game_refuses_is_named),
        cmocka_unit_test(another_game_or_other_rules_show_the_keyframes_and_says_why_no_more),
        cmocka_unit_test(a_plain_scene_steps_at_its_own_rate_in_any_rounding_mode),
        cmocka_unit_test(replays_are_compared_over_the_ticks_that_both_hold),
        cmocka_unit_test(a_desync_is_found_at_its_tick_and_located_at_the_next_shared_keyframe),
        cmocka_unit_test(without_a_shared_keyframe_a_difference_is_located_only_if_both_replays_play),
        cmocka_unit_test(replays_with_nothing_to_compare_are_refused),
        cmocka_unit_test(a_recorder_refuses_bad_arguments_and_ticks_after_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
