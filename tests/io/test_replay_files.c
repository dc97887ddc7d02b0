// Replays that are cut, damaged, forged, newer or old.
#include "io/replay_game.h"
#include "support/random.h"

#include <stdio.h>

static tape whole, edited;

static void check_refused(const tape *tape, const char *reason) {
    skua_error error;
    assert_null(skua_replay_open(tape->bytes, tape->size, NULL, &error));
    bool newer = skua_is_replay(tape->bytes, tape->size) && load_u32(tape->bytes + AT_FORMAT) > SKUA_REPLAY_FORMAT;
    assert_int_equal(error.code, newer ? SKUA_UNSUPPORTED : SKUA_BAD_FILE);
    assert_contains(error.message, reason);
}

static void start_editing(void) {
    memcpy(edited.bytes, whole.bytes, whole.size);
    edited.size = whole.size;
}

// Puts `size` bytes of the whole tape, from `from`, in place of the edited one's record at `at`.
static void replace_record(size_t at, size_t from, size_t size) {
    size_t end = record_after(&edited, at);
    memmove(edited.bytes + at + size, edited.bytes + end, edited.size - end);
    memcpy(edited.bytes + at, whole.bytes + from, size);
    edited.size = edited.size - (end - at) + size;
}

TEST(a_recording_cut_at_any_byte_plays_up_to_the_cut_and_says_so) {
    record_match(&whole, (match){.last_tick = 7, .keyframe_interval = 4});
    skua_game game = juggling(NULL);
    skua_world *world = skua_world_create(NULL);
    uint64_t ticks = 0;
    for (size_t size = 0; size < whole.size; size++) {
        // A block of just this size, so that a sanitizer sees any reading past the cut.
        uint8_t *cut = malloc(size + !size);
        memcpy(cut, whole.bytes, size);
        skua_error error;
        skua_replay *replay =
            skua_replay_open(cut, size, &(skua_replay_options){.games = &game, .game_count = 1}, &error);
        if (ticks < 7 && size == record_after(&whole, find_record(&whole, 'T', (int)ticks))) ticks++;
        if (size < find_record(&whole, 'T', 0)) {
            assert_null(replay);
            assert_contains(error.message, "cut short");
        } else {
            assert_true(skua_replay_get_info(replay).cut);
            assert_int_equal(skua_replay_get_info(replay).last_tick, ticks);
            assert_ok(skua_replay_verify(replay, world, NULL));
            assert_int_equal(skua_world_hash(world), whole.hashes[ticks]);
        }
        skua_replay_close(replay);
        free(cut);
    }
    assert_int_equal(ticks, 7);
    skua_world_destroy(world);
}

TEST(a_flipped_bit_in_any_byte_is_refused_and_never_taken_for_a_cut) {
    record_match(&whole, (match){.last_tick = 7, .keyframe_interval = 4});
    for (size_t at = 0; at < whole.size; at++) {
        whole.bytes[at] ^= 1 << at % 8;
        const char *early = at < AT_FORMAT ? "not a replay" : "format version";
        check_refused(&whole, at < AT_HEADER ? early : "damaged");
        whole.bytes[at] ^= 1 << at % 8;
    }
}

TEST(a_dropped_tick_is_damage_and_the_message_says_how_much_is_sound) {
    record_match(&whole, (match){.last_tick = 9});
    start_editing();
    replace_record(find_record(&whole, 'T', 5), 0, 0);
    char sound[64];
    (void)snprintf(sound, sizeof sound, "its first %zu bytes are sound", find_record(&whole, 'T', 5));
    check_refused(&edited, "damaged after tick 5");
    check_refused(&edited, sound);
}

TEST(a_newer_format_is_refused_as_such) {
    record_match(&whole, (match){.last_tick = 1});
    forge_number(&whole, AT_FORMAT, SKUA_REPLAY_FORMAT + 1);
    check_refused(&whole, "use a newer one");
}

TEST(records_that_make_no_sense_are_refused_despite_good_checksums) {
    static const struct {
        uint8_t kind, becomes;
        const char *reason;
    } cases[] = {{'H', 'T', "no header"},    {'K', 'T', "no start state"}, {'T', 'K', "two keyframes"},
                 {'T', 'H', "out of place"}, {'T', 'E', "out of place"},   {'T', '?', "unknown"},
                 {'E', 'T', "has no hash"}};
    record_match(&whole, (match){.last_tick = 3});
    for (int i = 0; i < LENGTH(cases); i++) {
        start_editing();
        edited.bytes[find_record(&whole, cases[i].kind, 0)] = cases[i].becomes;
        reseal(&edited);
        check_refused(&edited, cases[i].reason);
    }
    start_editing();
    forge_number(&edited, AT_NAME, 0xFF);
    check_refused(&edited, "the game's name");
    start_editing();
    forge_number(&edited, AT_FIRST, UINT32_MAX - 1);
    forge_number(&edited, AT_FIRST + 4, UINT32_MAX);
    check_refused(&edited, "too large");
    whole.size++;
    check_refused(&whole, "bytes after its end");
}

TEST(a_keyframe_that_is_not_its_ticks_state_fails_to_verify_and_to_load) {
    record_match(&whole, (match){.last_tick = 30, .keyframe_interval = 10});
    start_editing();
    size_t later = find_record(&whole, 'K', 2);
    replace_record(find_record(&whole, 'K', 1), later, record_after(&whole, later) - later);
    reseal(&edited);
    skua_replay *replay = open_tape(&edited, NULL);
    skua_world *world = skua_world_create(NULL);
    skua_mismatch mismatch;
    assert_int_equal(skua_replay_verify(replay, world, &mismatch), SKUA_DESYNC);
    assert_true(mismatch.found && mismatch.tick == 10);
    assert_int_equal(skua_replay_seek(replay, world, 10), SKUA_DESYNC);
    assert_contains(skua_replay_get_error(replay)->message, "its keyframe has");
    skua_world_destroy(world);
    skua_replay_close(replay);
}

TEST(a_forged_replay_either_fails_with_a_reason_or_ends_in_the_true_state) {
    record_match(&whole, (match){.last_tick = 30, .keyframe_interval = 20});
    skua_game game = juggling(NULL);
    skua_replay *original = open_tape(&whole, NULL);
    skua_world *world = skua_world_create(NULL);
    dice dice = {11};
    for (int round = 0; round < TRIALS(2000); round++) {
        start_editing();
        for (int i = 0; i <= round % 3; i++)
            edited.bytes[random_below(&dice, (int)edited.size)] = (uint8_t)random_below(&dice, 256);
        reseal(&edited);
        skua_error error;
        skua_replay *replay = skua_replay_open(edited.bytes, edited.size,
                                               &(skua_replay_options){.games = &game, .game_count = 1}, &error);
        if (replay && skua_replay_verify(replay, world, NULL) == SKUA_OK)
            assert_int_equal(skua_world_hash(world), whole.hashes[30]);
        else
            assert_true((replay ? skua_replay_get_error(replay) : &error)->message[0]);
        skua_replay_diff(original, replay, &(skua_replay_difference){0});
        skua_replay_close(replay);
    }
    skua_world_destroy(world);
    skua_replay_close(original);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recording_cut_at_any_byte_plays_up_to_the_cut_and_says_so),
        cmocka_unit_test(a_flipped_bit_in_any_byte_is_refused_and_never_taken_for_a_cut),
        cmocka_unit_test(a_dropped_tick_is_damage_and_the_message_says_how_much_is_sound),
        cmocka_unit_test(a_newer_format_is_refused_as_such),
        cmocka_unit_test(records_that_make_no_sense_are_refused_despite_good_checksums),
        cmocka_unit_test(a_keyframe_that_is_not_its_ticks_state_fails_to_verify_and_to_load),
        cmocka_unit_test(a_forged_replay_either_fails_with_a_reason_or_ends_in_the_true_state),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
