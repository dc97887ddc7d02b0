// Playing replays of another simulation version.
#include "io/replay_game.h"

#include <stdio.h>

enum { OTHER_VERSION = 1, LAST_TICK = 130, INTERVAL = 50 };

static tape film, other_film;

// The recording had one kick that playing does not give, as if the physics had changed.
static void record_old_match(tape *tape, match match) {
    match.last_tick = LAST_TICK;
    if (!match.glitch_at) match.glitch_at = 10;
    record_match(tape, match);
    forge_simulation_version(tape, OTHER_VERSION);
}

static const score *score_of(skua_world *world) { return skua_world_get_data(world, NULL); }

static float first_ball_speed(skua_world *world) {
    skua_body bodies[2];
    assert_true(skua_world_get_bodies(world, bodies, 2) >= 2);
    return skua_body_get_state(world, bodies[1]).velocity.x;
}

// Plays tick by tick, and checks each against a seek from elsewhere.
static void check_seeking_equals_playing(const tape *tape, const skua_game *game) {
    skua_replay_options options = {.games = game, .game_count = game != NULL};
    skua_replay *played = skua_replay_open(tape->bytes, tape->size, &options, NULL);
    skua_replay *sought = skua_replay_open(tape->bytes, tape->size, &options, NULL);
    skua_world *world = skua_world_create(NULL), *twin = skua_world_create(NULL);
    skua_replay_info info = skua_replay_get_info(played);
    assert_true(info.approximate && info.last_tick > info.first_tick);
    for (uint64_t tick = info.first_tick; tick <= info.last_tick; tick++) {
        assert_ok(skua_replay_seek(played, world, tick));
        assert_ok(skua_replay_seek(sought, twin, tick % 2 ? info.last_tick : info.first_tick));
        assert_ok(skua_replay_seek(sought, twin, tick));
        assert_int_equal(skua_world_hash(world), skua_world_hash(twin));
        assert_int_equal(skua_replay_get_info(played).skipped_ticks, skua_replay_get_info(sought).skipped_ticks);
    }
    skua_world_destroy(world);
    skua_world_destroy(twin);
    skua_replay_close(played);
    skua_replay_close(sought);
}

TEST(it_is_labelled_and_cannot_be_verified) {
    record_old_match(&film, (match){.keyframe_interval = INTERVAL});
    skua_replay *replay = open_tape(&film, NULL);
    skua_replay_info info = skua_replay_get_info(replay);
    assert_true(info.approximate && !info.playable);
    assert_contains(info.obstacle, "simulation version 1,");
    skua_world *world = skua_world_create(NULL);
    skua_mismatch mismatch;
    assert_int_equal(skua_replay_verify(replay, world, &mismatch), SKUA_UNSUPPORTED);
    assert_contains(skua_replay_get_error(replay)->message, "cannot be verified");
    assert_false(mismatch.found);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(it_follows_its_inputs_and_each_keyframe_undoes_the_drift) {
    const float kick = 1 / (3.14159265F * 0.25F); // m/s: 1 N·s on a ball of 0.5 m and density 1
    record_old_match(&film, (match){.keyframe_interval = 30});
    cabinet cabinet = {0};
    skua_replay *replay = open_tape(&film, &cabinet);
    skua_world *world = skua_world_create(NULL);
    for (uint64_t tick = 0; tick <= LAST_TICK; tick++) {
        assert_ok(skua_replay_seek(replay, world, tick));
        assert_int_equal(skua_world_get_step_count(world), tick);
        // The input kicks at tick 25, and the keyframe of tick 30 brings the kick of tick 10.
        if (tick > 0 && tick < 40)
            assert_near(first_ball_speed(world), kick * (float)((tick >= 25) + (tick >= 30)), 1e-4);
    }
    assert_int_equal(cabinet.ticks_run, LAST_TICK - (skua_replay_get_info(replay).keyframes - 1));
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(seeking_gives_what_playing_does_with_many_keyframes_or_one) {
    skua_game game = juggling(NULL);
    record_old_match(&film, (match){.first_tick = 5, .keyframe_interval = INTERVAL});
    check_seeking_equals_playing(&film, &game);
    record_old_match(&film, (match){.unfinished = true});
    film.size -= 3;
    check_seeking_equals_playing(&film, &game);
}

TEST(a_tick_that_fails_is_skipped_and_counted_until_the_next_keyframe) {
    record_old_match(&film, (match){.keyframe_interval = INTERVAL});
    film.bytes[find_record(&film, 'T', 0) + FRAME_HEAD + 8] = '!'; // in place of the first drop
    reseal(&film);
    skua_game game = juggling(NULL);
    check_seeking_equals_playing(&film, &game);
    skua_replay *replay = open_tape(&film, NULL);
    skua_world *world = skua_world_create(NULL);
    assert_ok(skua_replay_seek(replay, world, INTERVAL - 1));
    assert_true(skua_replay_get_info(replay).skipped_ticks == 1 && score_of(world)->drops == 1);
    assert_ok(skua_replay_seek(replay, world, INTERVAL));
    assert_true(skua_replay_get_info(replay).skipped_ticks == 0 && score_of(world)->drops == 2);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

static skua_result run_out_of_memory(void *context, skua_world *world, const void *input, size_t size) {
    (void)context, (void)world, (void)input, (void)size;
    return SKUA_OUT_OF_MEMORY;
}

TEST(running_out_of_memory_is_not_skipped) {
    record_old_match(&film, (match){0});
    skua_game game = juggling(NULL);
    game.tick = run_out_of_memory;
    skua_replay *replay =
        skua_replay_open(film.bytes, film.size, &(skua_replay_options){.games = &game, .game_count = 1}, NULL);
    skua_world *world = skua_world_create(NULL);
    assert_int_equal(skua_replay_seek(replay, world, 1), SKUA_OUT_OF_MEMORY);
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(a_difference_is_located_at_keyframes_and_never_by_playing) {
    for (int unfinished = 0; unfinished < 2; unfinished++) {
        record_old_match(&film, (match){.unfinished = unfinished});
        record_old_match(&other_film, (match){.odd_tick = 30, .odd_input = "k", .unfinished = unfinished});
        skua_replay *one = open_tape(&film, NULL), *other = open_tape(&other_film, NULL);
        skua_replay_difference found;
        assert_ok(skua_replay_diff(one, other, &found));
        assert_true(found.states_differ && found.state_tick == 30 && found.located == !unfinished);
        skua_replay_close(one);
        skua_replay_close(other);
    }
}

TEST(a_replay_that_the_first_release_wrote_plays_through) {
    FILE *file = fopen(SKUA_SOURCE_DIR "/tests/release/0.1/files/everything.replay", "rb");
    if (!file) fail_with("cannot read the stored replay");
    film.size = fread(film.bytes, 1, TAPE_ROOM, file);
    assert_int_equal(fclose(file), 0);
    forge_simulation_version(&film, OTHER_VERSION);
    check_seeking_equals_playing(&film, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_is_labelled_and_cannot_be_verified),
        cmocka_unit_test(it_follows_its_inputs_and_each_keyframe_undoes_the_drift),
        cmocka_unit_test(seeking_gives_what_playing_does_with_many_keyframes_or_one),
        cmocka_unit_test(a_tick_that_fails_is_skipped_and_counted_until_the_next_keyframe),
        cmocka_unit_test(running_out_of_memory_is_not_skipped),
        cmocka_unit_test(a_difference_is_located_at_keyframes_and_never_by_playing),
        cmocka_unit_test(a_replay_that_the_first_release_wrote_plays_through),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
