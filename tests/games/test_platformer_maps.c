// The platformer's bundled levels, played by their routes.
#include "route.h"
#include "support/stage.h"
#include "verifying.h"

enum { SEAT_BYTES = 1 + PLATFORMER_INPUT_SIZE, MOST_TICKS = 3600, ROLLBACK_DEPTH = 6 };

static const char *const levels[] = {"1-sea-meadow", "2-smugglers-cove", "3-lighthouse"};

typedef struct playthrough {
    int ticks;
    uint8_t inputs[MOST_TICKS][SEAT_BYTES];
    uint64_t hashes[MOST_TICKS];
} playthrough;

static void tick(skua_world *world, const void *input, size_t size) {
    if (skua_world_tick(world, platformer_game(), input, size)) fail_with("%s", skua_world_get_error(world)->message);
}

// The result lasts until the next call.
static const playthrough *play_through(const char *level, skua_world *world, skua_recorder *recorder) {
    static playthrough played;
    level_route route = open_route(level, 0);
    for (played.ticks = 0; follow_route(&route, world, played.inputs[played.ticks]); played.ticks++) {
        assert_below(played.ticks, MOST_TICKS - 2);
        tick(world, played.inputs[played.ticks], SEAT_BYTES);
        played.hashes[played.ticks] = skua_world_hash(world);
        if (recorder) assert_ok(skua_recorder_add_tick(recorder, played.inputs[played.ticks], SEAT_BYTES));
    }
    if (!platformer_get_state(world).finished) fail_with("%s: the route ends at line %d", level, route.line);
    return &played;
}

TEST(each_route_takes_every_fish_with_no_death_and_the_command_verifies_it) {
    for (int i = 0; i < LENGTH(levels); i++) {
        skua_world *world = start_level(levels[i], 1);
        skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){.game = platformer_game()});
        play_through(levels[i], world, recorder);
        platformer_hero hero;
        platformer_get_heroes(world, &hero, 1);
        assert_int_equal(hero.deaths, 0);
        assert_int_equal(hero.fish, platformer_get_state(world).fish);
        assert_verifies(recorder, "platformer");
        finish(world);
    }
}

// As `skua run --rollback` does, but with the game's input, and with a wrong guess before each tick.
TEST(each_route_has_the_same_hashes_under_constant_rollback) {
    for (int i = 0; i < LENGTH(levels); i++) {
        skua_world *straight = start_level(levels[i], 1), *world = start_level(levels[i], 1);
        const playthrough *played = play_through(levels[i], straight, NULL);
        assert_ok(skua_history_reset(world, ROLLBACK_DEPTH + 2));
        assert_ok(skua_history_save(world));
        for (int now = 0; now < played->ticks; now++) {
            uint8_t guess[SEAT_BYTES] = {SKUA_SEAT_PLAYING, (uint8_t)(now * 37), (uint8_t)now};
            tick(world, guess, sizeof guess);
            int from = now < ROLLBACK_DEPTH ? 0 : now - ROLLBACK_DEPTH;
            assert_ok(skua_history_restore(world, (uint64_t)from));
            for (int again = from; again <= now; again++) {
                tick(world, played->inputs[again], SEAT_BYTES);
                assert_ok(skua_history_save(world));
                if (skua_world_hash(world) != played->hashes[again])
                    fail_with("%s: tick %d differs", levels[i], again + 1);
            }
        }
        finish(straight), finish(world);
    }
}

// A third comes and goes.
TEST(two_players_finish_the_first_level_together) {
    skua_world *world = start_level(levels[0], 3);
    level_route routes[] = {open_route(levels[0], 0), open_route(levels[0], 1)};
    uint8_t input[3][SEAT_BYTES] = {{0}};
    for (int now = 0; routes[0].file || routes[1].file; now++) {
        for (int seat = 0; seat < 2; seat++) follow_route(&routes[seat], world, input[seat]);
        input[2][0] = now < 200 || now > 900 ? SKUA_SEAT_EMPTY : now == 200 ? SKUA_SEAT_JOINED : SKUA_SEAT_PLAYING;
        tick(world, input, sizeof input);
    }
    platformer_hero heroes[3];
    platformer_get_heroes(world, heroes, LENGTH(heroes));
    assert_true(heroes[0].stance == PLATFORMER_HOME && heroes[1].stance == PLATFORMER_HOME);
    assert_true(platformer_get_state(world).finished);
    assert_int_equal(heroes[0].fish + heroes[1].fish, platformer_get_state(world).fish);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_route_takes_every_fish_with_no_death_and_the_command_verifies_it),
        cmocka_unit_test(each_route_has_the_same_hashes_under_constant_rollback),
        cmocka_unit_test(two_players_finish_the_first_level_together),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
