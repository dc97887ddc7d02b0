// Several players in the platformer, input as sessions give it, and what strangers may send.
#include "running.h"
#include "support/random.h"

#include <fenv.h>

TEST(every_seat_has_a_hero_and_they_pass_through_each_other) {
    run crowd = NEW_RUN(SKUA_MAX_SEATS, NOTHING), alone = NEW_RUN(1, NOTHING);
    for (int seat = 1; seat < SKUA_MAX_SEATS; seat++) crowd.states[seat] = SKUA_SEAT_PLAYING;
    go(&crowd, 1), go(&alone, 1);
    for (int seat = 1; seat < SKUA_MAX_SEATS; seat++) put_hero(&crowd, seat, 3 + 0.1f * (float)seat, 0);
    crowd.inputs[0].run = alone.inputs[0].run = 1;
    go(&crowd, 90), go(&alone, 90);
    assert_int_equal(crowd.counts[PLATFORMER_SPAWNED], SKUA_MAX_SEATS);
    assert_at(hero_of(&crowd, 0).position, hero_of(&alone, 0).position.x, 0, 0.001);
    finish(crowd.world), finish(alone.world);
}

TEST(a_player_joins_at_the_latest_checkpoint_and_inherits_nothing_from_the_seat) {
    run run = NEW_RUN(2, OBJECT("checkpoint", 10.5f, 0, 1, 4), OBJECT("fish", 14, 0, 1, 1));
    assert_int_equal(hero_of(&run, 1).stance, PLATFORMER_ABSENT);
    run.inputs[0].run = 1;
    go_until(&run, PLATFORMER_REACHED);
    run.inputs[0].run = 0, run.inputs[1].run = 1, run.states[1] = SKUA_SEAT_JOINED;
    go(&run, 1);
    assert_int_equal(run.latest[PLATFORMER_SPAWNED].subject, 1);
    assert_at(run.latest[PLATFORMER_SPAWNED].point, 10.5, 0, 1e-5);
    run.states[1] = SKUA_SEAT_PLAYING;
    assert_int_equal(go_until(&run, PLATFORMER_COLLECTED).subject, 1);
    assert_true(hero_of(&run, 0).fish == 0 && hero_of(&run, 1).fish == 1);
    skua_body body = hero_of(&run, 1).body;
    assert_int_equal(skua_body_get_owner(run.world, body), 1);
    run.states[1] = SKUA_SEAT_LEFT;
    go(&run, 1);
    assert_false(skua_body_exists(run.world, body));
    run.states[1] = SKUA_SEAT_JOINED;
    go(&run, 1);
    assert_true(hero_of(&run, 1).fish == 0 && platformer_get_state(run.world).fish_taken == 1);
    finish(run.world);
}

TEST(a_player_may_leave_from_a_rope_that_another_holds) {
    run run = NEW_RUN(2, OBJECT("rope", 20, 4, 0.25f, 6));
    run.states[1] = SKUA_SEAT_PLAYING;
    go(&run, 1);
    put_hero(&run, 0, 20, 5), put_hero(&run, 1, 20.3f, 7);
    go(&run, 90);
    assert_int_equal(run.counts[PLATFORMER_GRABBED], 2);
    run.states[0] = SKUA_SEAT_LEFT;
    go(&run, 60);
    assert_int_equal(hero_of(&run, 1).stance, PLATFORMER_SWINGING);
    assert_near(hero_of(&run, 1).position.y, 4 - 0.8, 0.15);
    finish(run.world);
}

TEST(a_level_is_finished_when_nobody_who_is_there_is_still_on_the_way) {
    run run = NEW_RUN(2, NOTHING);
    run.states[1] = SKUA_SEAT_PLAYING, run.inputs[0].run = 1;
    go_until(&run, PLATFORMER_FINISHED);
    assert_false(platformer_get_state(run.world).finished);
    run.states[1] = SKUA_SEAT_AWAY;
    go(&run, 1);
    assert_true(platformer_get_state(run.world).finished && hero_of(&run, 1).away);
    finish(run.world);
}

TEST(a_button_held_while_away_or_into_a_new_level_is_no_press) {
    run run = NEW_RUN(1, NOTHING);
    press_jump(&run, 0);
    go(&run, 60);
    const uint8_t interruptions[] = {SKUA_SEAT_AWAY, SKUA_SEAT_JOINED};
    for (int i = 0; i < LENGTH(interruptions); i++) {
        run.states[0] = interruptions[i];
        go(&run, 1);
        run.states[0] = SKUA_SEAT_PLAYING;
        go(&run, 30);
        assert_int_equal(run.counts[PLATFORMER_JUMPED], 1);
    }
    press_jump(&run, 0);
    go(&run, 1);
    assert_int_equal(run.counts[PLATFORMER_JUMPED], 2);
    finish(run.world);
}

// Any bytes at all for each seat, held for a while.
static skua_result tick_at_random(skua_world *world) {
    dice dice = {skua_world_get_step_count(world) / 20};
    uint8_t input[4][RUN_SEAT_BYTES];
    for (int seat = 0; seat < 4; seat++) {
        input[seat][0] = random_below(&dice, 20) ? SKUA_SEAT_PLAYING : random_below(&dice, 256) >> seat * 2;
        for (int i = 1; i < RUN_SEAT_BYTES; i++) input[seat][i] = random_below(&dice, 256);
    }
    return skua_world_tick(world, platformer_game(), input, sizeof input);
}

static void play_at_random(skua_world *world, int ticks) {
    for (int tick = 0; tick < ticks; tick++)
        if (tick_at_random(world)) fail_with("%s", skua_world_get_error(world)->message);
}

TEST(a_level_saved_at_any_moment_goes_on_alike_in_any_rounding_mode) {
    skua_world *first = new_fair().world;
    for (int stretch = 0; stretch < TRIALS(60); stretch++) {
        skua_bytes saved;
        assert_ok(skua_world_save(first, &saved));
        skua_error error;
        skua_world *second = skua_world_load(saved.data, saved.size, NULL, &error);
        if (!second) fail_with("%s", error.message);
        play_at_random(first, 97);
        assert_int_equal(fesetround(FE_UPWARD), 0);
        play_at_random(second, 97);
        assert_int_equal(fesetround(FE_TONEAREST), 0);
        assert_int_equal(skua_world_hash(second), skua_world_hash(first));
        finish(second);
    }
    finish(first);
}

static void read_everything(skua_world *world) {
    platformer_hero heroes[2];
    platformer_prop props[3];
    platformer_crumbling cells[1];
    assert_int_equal(platformer_get_heroes(world, heroes, LENGTH(heroes)), platformer_get_state(world).seats);
    assert_between(platformer_get_props(world, props, LENGTH(props)), 0, PLATFORMER_MAX_PROPS);
    assert_between(platformer_get_crumbling(world, cells, LENGTH(cells)), 0, PLATFORMER_MAX_CRUMBLING);
}

TEST(readings_change_nothing_and_any_word_of_the_game_data_may_be_anything) {
    skua_world *played = new_fair().world, *world = new_space();
    play_at_random(played, 200);
    uint64_t hash = skua_world_hash(played);
    read_everything(played), read_everything(NULL);
    assert_int_equal(skua_world_hash(played), hash);
    static const int32_t values[] = {0, 1, 5, 27, -1, 1000000000, INT32_MAX, INT32_MIN};
    size_t size;
    skua_world_get_data(played, &size);
    int refusals = 0;
    for (size_t word = 0; word < size / sizeof *values; word++)
        for (int i = 0; i < LENGTH(values); i++) {
            assert_ok(skua_world_copy(world, played));
            ((int32_t *)skua_world_get_data(world, NULL))[word] = values[i];
            read_everything(world);
            skua_result result = SKUA_OK;
            for (int tick = 0; tick < 3 && !result; tick++) result = tick_at_random(world);
            if (result) assert_int_equal(skua_world_get_error(world)->code, result);
            refusals += result == SKUA_BAD_FILE;
        }
    assert_above(refusals, 500);
    skua_world_destroy(world), finish(played);
}

static void assert_refused(skua_world *world, skua_result result, skua_result code, const char *words) {
    assert_int_equal(result, code);
    assert_contains(skua_world_get_error(world)->message, words);
}

TEST(a_bad_level_is_refused_in_words_and_changes_nothing) {
    const struct {
        platformer_object object;
        const char *words;
    } cases[] = {{OBJECT("start", 5, 0, 1, 1), "one object of the class \"start\""},
                 {OBJECT("crate", NAN, 0, 1, 1), "out of reach"},
                 {OBJECT("fish", 5, 0, 0, 0), "sides of 0.1 to 50"},
                 {OBJECT("rope", 5, 0, 1, 51), "sides of 0.1 to 50"},
                 {OBJECT("lift", 5, 0, 3, 1, {1, 0}), "needs a period"},
                 {OBJECT("press", 5, 0, 3, 1, {1, 0}, 2, 1.5f), "a phase"},
                 {OBJECT("rope", 5, 0, 1, 50), "up to 512 props"}};
    skua_world *world = new_space();
    skua_shape terrain = add_terrain(world);
    uint64_t hash = skua_world_hash(world);
    platformer_object objects[8] = {OBJECT("start", 2, 0, 1, 1), OBJECT("goal", 9, 0, 1, 1)};
    platformer_level level = level_of(terrain, objects, LENGTH(objects));
    for (int i = 0; i < LENGTH(cases); i++) {
        for (int copy = 2; copy < LENGTH(objects); copy++) objects[copy] = cases[i].object;
        assert_refused(world, platformer_start(world, &level, 1), SKUA_BAD_FILE, cases[i].words);
    }
    level.object_count = 1;
    assert_refused(world, platformer_start(world, &level, 1), SKUA_BAD_FILE, "a \"goal\"");
    level.object_count = 2;
    assert_refused(world, platformer_start(world, &level, 0), SKUA_BAD_ARGUMENT, "seats");
    assert_refused(world, platformer_start(world, &level, SKUA_MAX_SEATS + 1), SKUA_BAD_ARGUMENT, "seats");
    assert_refused(world, platformer_start(world, NULL, 1), SKUA_BAD_ARGUMENT, "level");
    assert_refused(world, tick_at_random(world), SKUA_BAD_ARGUMENT, "call platformer_start");
    level.terrain = (skua_shape){0};
    assert_refused(world, platformer_start(world, &level, 1), SKUA_BAD_FILE, "must be a tile map");
    assert_int_equal(skua_world_hash(world), hash);
    skua_world_destroy(world);
}

TEST(a_bad_tick_or_another_games_data_is_refused_in_words) {
    run run = NEW_RUN(3, NOTHING);
    skua_world *world = run.world;
    uint64_t steps = skua_world_get_step_count(world);
    platformer_level level = level_of(run.terrain, NULL, 0);
    assert_refused(world, platformer_start(world, &level, 1), SKUA_BAD_ARGUMENT, "a game already");
    assert_refused(world, tick_at_random(world), SKUA_BAD_ARGUMENT, "3 bytes for each of its seats");
    assert_ok(skua_world_resize_data(world, 12));
    assert_refused(world, tick_at_random(world), SKUA_BAD_FILE, "wrong size");
    *(char *)skua_world_get_data(world, NULL) = 'x';
    assert_refused(world, tick_at_random(world), SKUA_BAD_FILE, "not a platformer's");
    assert_int_equal(skua_world_get_step_count(world), steps);
    skua_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_seat_has_a_hero_and_they_pass_through_each_other),
        cmocka_unit_test(a_player_joins_at_the_latest_checkpoint_and_inherits_nothing_from_the_seat),
        cmocka_unit_test(a_player_may_leave_from_a_rope_that_another_holds),
        cmocka_unit_test(a_level_is_finished_when_nobody_who_is_there_is_still_on_the_way),
        cmocka_unit_test(a_button_held_while_away_or_into_a_new_level_is_no_press),
        cmocka_unit_test(a_level_saved_at_any_moment_goes_on_alike_in_any_rounding_mode),
        cmocka_unit_test(readings_change_nothing_and_any_word_of_the_game_data_may_be_anything),
        cmocka_unit_test(a_bad_level_is_refused_in_words_and_changes_nothing),
        cmocka_unit_test(a_bad_tick_or_another_games_data_is_refused_in_words),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
