// Rolling back, saving and recording dogfights, and what strangers may send.
#include "flying.h"
#include "support/random.h"
#include "verifying.h"

#include <fenv.h>

// Any bytes at all for four seats, held for a while; bots have the rest.
static void scramble(sortie *sortie) {
    dice dice = {skua_world_get_step_count(sortie->world) / 20};
    for (int seat = 0; seat < 4; seat++) {
        sortie->input[seat][0] = random_below(&dice, 40) ? SKUA_SEAT_PLAYING : random_below(&dice, 256) >> seat * 2;
        for (int i = 1; i < SEAT_BYTES; i++) sortie->input[seat][i] = random_below(&dice, 256);
    }
}

static void play(sortie *sortie, int ticks) {
    for (int tick = 0; tick < ticks; tick++) scramble(sortie), fly(sortie, 1);
}

static sortie new_melee(void) { return new_sortie(0, (dogfight_def){6, DOGFIGHT_SEATS}); }

TEST(wrong_predictions_that_are_rolled_back_leave_no_trace) {
    sortie truth = new_melee(), guess = new_melee();
    assert_ok(skua_history_reset(guess.world, 2));
    for (int round = 0; round < 400; round++) {
        assert_ok(skua_history_save(guess.world));
        for (int seat = 0; seat < 4; seat++) hold(&guess, seat, (dogfight_input){-1, true, true});
        fly(&guess, 12);
        assert_ok(skua_history_restore(guess.world, skua_world_get_step_count(truth.world)));
        play(&truth, 10), play(&guess, 10);
        assert_int_equal(skua_world_hash(guess.world), skua_world_hash(truth.world));
    }
    assert_above(truth.counts[DOGFIGHT_SHOT_DOWN], 1);
    assert_above(truth.counts[DOGFIGHT_CRASHED], 1);
    assert_above(truth.counts[DOGFIGHT_ROLLED], 1);
    finish(truth.world), finish(guess.world);
}

TEST(a_match_saved_at_any_moment_goes_on_alike_in_any_rounding_mode) {
    sortie first = new_melee();
    for (int stretch = 0; stretch < 30; stretch++) {
        skua_bytes saved;
        assert_ok(skua_world_save(first.world, &saved));
        sortie second = {skua_world_load(saved.data, saved.size, NULL, NULL)};
        play(&first, 97);
        assert_int_equal(fesetround(FE_UPWARD), 0);
        play(&second, 97);
        assert_int_equal(fesetround(FE_TONEAREST), 0);
        assert_int_equal(skua_world_hash(second.world), skua_world_hash(first.world));
        finish(second.world);
    }
    finish(first.world);
}

static void read_everything(skua_world *world) {
    dogfight_seat seats[DOGFIGHT_SEATS];
    dogfight_bullet bullets[DOGFIGHT_MAX_BULLETS];
    dogfight_get_seats(world, seats, LENGTH(seats));
    assert_between(dogfight_get_bullets(world, bullets, LENGTH(bullets)), 0, LENGTH(bullets));
    for (int seat = -1; seat <= DOGFIGHT_SEATS; seat++) assert_between(dogfight_bot_input(world, seat).pitch, -1, 1);
    for (int seat = 0; seat < DOGFIGHT_SEATS; seat++) assert_between(seats[seat].health, 0, 1);
}

TEST(readings_change_nothing) {
    sortie sortie = new_melee();
    play(&sortie, 10 * SECOND);
    uint64_t hash = skua_world_hash(sortie.world);
    read_everything(sortie.world);
    assert_int_equal(skua_world_hash(sortie.world), hash);
    read_everything(NULL);
    finish(sortie.world);
}

TEST(any_word_of_the_game_data_may_be_anything) {
    sortie sortie = new_melee();
    play(&sortie, 10 * SECOND);
    skua_world *world = new_space();
    static const int32_t values[] = {0, 1, 2, 20, -1, 1000000000, INT32_MAX, INT32_MIN};
    size_t size;
    skua_world_get_data(sortie.world, &size);
    int refusals = 0;
    for (size_t word = 0; word < size / sizeof *values; word++)
        for (int i = 0; i < LENGTH(values); i++) {
            assert_ok(skua_world_copy(world, sortie.world));
            ((int32_t *)skua_world_get_data(world, NULL))[word] = values[i];
            read_everything(world);
            skua_result result = SKUA_OK;
            for (int tick = 0; tick < 3 && !result; tick++)
                result = skua_world_tick(world, dogfight_game(), sortie.input, INPUT_BYTES);
            if (result) assert_int_equal(skua_world_get_error(world)->code, result);
            refusals += result == SKUA_BAD_FILE;
        }
    assert_above(refusals, 100);
    skua_world_destroy(world), finish(sortie.world);
}

static void assert_refused(skua_world *world, skua_result result, skua_result code, const char *words) {
    assert_int_equal(result, code);
    assert_contains(skua_world_get_error(world)->message, words);
}

TEST(a_bad_start_or_tick_is_refused_in_words_and_changes_nothing) {
    skua_world *world = new_space();
    const skua_game *game = dogfight_game();
    uint8_t input[INPUT_BYTES] = {0};
    assert_refused(world, skua_world_tick(world, game, input, INPUT_BYTES), SKUA_BAD_ARGUMENT, "call dogfight_start");
    assert_refused(world, dogfight_start(world, &(dogfight_def){.airplanes = 9}), SKUA_BAD_ARGUMENT, "def.airplanes");
    assert_int_equal(dogfight_start(NULL, NULL), SKUA_BAD_ARGUMENT);
    assert_ok(dogfight_start(world, NULL));
    uint64_t hash = skua_world_hash(world);
    assert_refused(world, dogfight_start(world, NULL), SKUA_BAD_ARGUMENT, "must be empty");
    assert_refused(world, skua_world_tick(world, game, input, INPUT_BYTES - 1), SKUA_BAD_ARGUMENT, "8 seats");
    assert_int_equal(skua_world_hash(world), hash);
    assert_ok(skua_world_resize_data(world, 12));
    assert_refused(world, skua_world_tick(world, game, input, INPUT_BYTES), SKUA_BAD_FILE, "wrong size");
    skua_world_destroy(world);
}

TEST(any_pitch_is_encoded_within_the_sticks_travel) {
    static const float given[] = {NAN, INFINITY, -9, 0.5f}, taken[] = {0, 1, -1, 0.5f};
    sortie sortie = new_sortie(1, (dogfight_def){0});
    for (int i = 0; i < LENGTH(given); i++) {
        hold(&sortie, 0, (dogfight_input){given[i]});
        fly(&sortie, 1);
        assert_near(seat_of(&sortie, 0).pitch, taken[i], 0.005);
    }
    finish(sortie.world);
}

TEST(the_command_verifies_a_recorded_match) {
    sortie sortie = new_melee();
    skua_recorder *recorder = skua_recorder_create(sortie.world, &(skua_recorder_def){.game = dogfight_game()});
    for (int tick = 0; tick < 20 * SECOND; tick++) {
        play(&sortie, 1);
        assert_ok(skua_recorder_add_tick(recorder, sortie.input, INPUT_BYTES));
    }
    assert_verifies(recorder, "dogfight");
    finish(sortie.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wrong_predictions_that_are_rolled_back_leave_no_trace),
        cmocka_unit_test(a_match_saved_at_any_moment_goes_on_alike_in_any_rounding_mode),
        cmocka_unit_test(readings_change_nothing),
        cmocka_unit_test(any_word_of_the_game_data_may_be_anything),
        cmocka_unit_test(a_bad_start_or_tick_is_refused_in_words_and_changes_nothing),
        cmocka_unit_test(any_pitch_is_encoded_within_the_sticks_travel),
        cmocka_unit_test(the_command_verifies_a_recorded_match),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
