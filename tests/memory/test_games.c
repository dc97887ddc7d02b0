// Running out of memory in the bundled games.
#include "games/flying.h"
#include "games/playing.h"
#include "memory/trial.h"

// A tick that fails keeps what it had done, so a game goes back to a copy, as it would to a snapshot.
static bool try_tick(skua_world *world, skua_world *backup, const skua_game *game, const void *input, size_t size) {
    assert_ok(skua_world_copy(backup, world));
    if (granted(skua_world_tick(world, game, input, size))) return true;
    assert_ok(skua_world_copy(world, backup));
    return false;
}

// After a refusal, the manual says to start again with a new world.
static bool try_dogfight_start(trial *trial, skua_world **world) {
    skua_world_destroy(*world);
    *world = skua_world_create(&(skua_world_def){.host = host_of(trial)});
    return *world && granted(dogfight_start(*world, NULL));
}

static void start_dogfight(trial *trial, const void *subject) {
    (void)subject;
    skua_world *world = NULL;
    start_failing(trial);
    INSIST(trial, NULL, try_dogfight_start(trial, &world));
    end_world(trial, world);
}

static void fight(trial *trial, const void *subject) {
    const sortie *sortie = subject;
    skua_world *world = start_with_clone(trial, sortie->world), *backup = new_space();
    for (int tick = 0; tick < 2; tick++)
        INSIST(trial, world, try_tick(world, backup, dogfight_game(), sortie->input, INPUT_BYTES));
    end_world(trial, world), finish(backup);
}

TEST(a_dogfight_starts_spawns_and_fires_or_says_that_it_could_not) {
    fail_each_request(start_dogfight, NULL, 50);
    sortie sortie = new_sortie(1, (dogfight_def){.airplanes = 2});
    sortie.input[1][0] = SKUA_SEAT_JOINED;
    fail_each_request(fight, &sortie, 30);
    sortie.input[1][0] = SKUA_SEAT_PLAYING;
    hold(&sortie, 0, (dogfight_input){.engine = true, .fire = true});
    fail_each_request(fight, &sortie, 30);
    finish(sortie.world);
}

typedef struct turn {
    skua_world *world;
    slingshot_input input;
} turn;

static void start_level(trial *trial, const void *subject) {
    skua_world *world = start_with_clone(trial, (skua_world *)subject);
    INSIST(trial, world, granted(slingshot_start(world, &trial->error)));
    end_world(trial, world);
}

static void take_turn(trial *trial, const void *subject) {
    const turn *turn = subject;
    skua_world *world = start_with_clone(trial, turn->world), *backup = new_space();
    uint8_t input[SLINGSHOT_MAX_INPUT];
    size_t size = (size_t)slingshot_encode_input(&turn->input, input, sizeof input);
    INSIST(trial, world, try_tick(world, backup, slingshot_game(), input, size));
    end_world(trial, world), finish(backup);
}

static void launch_and_tap(const char *level) {
    turn turn = {load(level), {SLINGSHOT_LAUNCH, {-1.5f, -0.5f}}};
    fail_each_request(start_level, turn.world, 1);
    started(turn.world);
    fail_each_request(take_turn, &turn, 20);
    give(turn.world, turn.input, NULL);
    turn.input.action = SLINGSHOT_TAP;
    fail_each_request(take_turn, &turn, 20);
    finish(turn.world);
}

TEST(a_slingshot_bird_is_launched_and_splits_or_the_tick_fails) {
    launch_and_tap(LEVEL(ARENA BIRD("splitter") FAR_TARGET));
}

TEST(a_slingshot_bomb_does_all_its_damage_or_the_tick_fails) {
    launch_and_tap(LEVEL(ARENA BIRD("bomber") CRATE("stone", 1, 0.5) FAR_TARGET));
}

// The scratch world's refusals reach the caller through `error` alone.
static void search_for_hint(trial *trial, const void *subject) {
    skua_world *scratch = new_world(&(skua_world_def){.host.allocator = ledger_allocator(&trial->ledger)});
    skua_world *world = start_with_clone(trial, (skua_world *)subject);
    slingshot_search search = {0};
    INSIST(trial, world, granted(slingshot_find_hint(world, scratch, &search, 22, &search, &trial->error)));
    DIGEST(&trial->answers, XY(search.trial.pull), search.trial.tap_tick, search.steps);
    end_world(trial, scratch), end_world(trial, world);
}

// Strong gravity keeps the trial flights short.
TEST(a_slingshot_hint_is_the_same_or_refused) {
    skua_world *world = started(load(LEVEL(ARENA BIRD("dasher") BALL("target", 2, 0.5))));
    CHANGE_WORLD(world, gravity.y, -2000);
    fail_each_request(search_for_hint, world, 100);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dogfight_starts_spawns_and_fires_or_says_that_it_could_not),
        cmocka_unit_test(a_slingshot_bird_is_launched_and_splits_or_the_tick_fails),
        cmocka_unit_test(a_slingshot_bomb_does_all_its_damage_or_the_tick_fails),
        cmocka_unit_test(a_slingshot_hint_is_the_same_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
