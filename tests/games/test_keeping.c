// Rewinding, copying, saving and recording slingshot games.
#include "playing.h"
#include "verifying.h"

#include <fenv.h>

// A splitter into the glass: bodies are created and destroyed.
static skua_world *start_glasshouse(slingshot_shot *shot) {
    skua_world *world = start_file(LEVELS "02-glasshouse.json");
    *shot = (slingshot_shot){pull_towards(world, (skua_vec2){24, 4}), .tap_tick = 45};
    return world;
}

TEST(shots_are_taken_back_one_by_one_and_play_again_alike) {
    slingshot_shot shots[2] = {{{-0.5f, 0}}};
    skua_world *world = start_glasshouse(&shots[1]);
    assert_ok(skua_history_reset(world, SLINGSHOT_MAX_BIRDS));
    uint64_t hashes[3] = {skua_world_hash(world)};
    for (int i = 0; i < 2; i++) {
        assert_ok(skua_history_save(world));
        play_shot(world, shots[i]);
        hashes[i + 1] = skua_world_hash(world);
    }
    assert_above(slingshot_get_state(world).score, 1000);
    for (int i = 1; i >= 0; i--) {
        assert_ok(skua_history_restore(world, slingshot_get_state(world).shot_step));
        assert_int_equal(skua_world_hash(world), hashes[i]);
        assert_int_equal(slingshot_get_state(world).shots, i);
    }
    for (int i = 0; i < 2; i++) play_shot(world, shots[i]);
    assert_int_equal(skua_world_hash(world), hashes[2]);
    finish(world);
}

TEST(a_clone_and_a_saved_game_go_on_alike_from_any_moment_of_a_shot) {
    slingshot_shot shot;
    skua_world *world = start_glasshouse(&shot);
    for (int stretch = 0; stretch < 6; stretch++) {
        skua_bytes saved;
        assert_ok(skua_world_save(world, &saved));
        skua_world *twins[] = {skua_world_clone(world, NULL),
                               started(skua_world_load(saved.data, saved.size, NULL, NULL))};
        for (int tick = 0; tick < 30; tick++) {
            slingshot_input input = slingshot_shot_input(world, &shot);
            give(world, input, NULL);
            for (int i = 0; i < 2; i++) {
                give(twins[i], input, NULL);
                assert_int_equal(skua_world_hash(twins[i]), skua_world_hash(world));
            }
        }
        for (int i = 0; i < 2; i++) finish(twins[i]);
    }
    assert_above(slingshot_get_state(world).score, 1000);
    finish(world);
}

TEST(the_rounding_mode_of_the_host_changes_nothing) {
    slingshot_shot shot;
    skua_world *world = start_glasshouse(&shot);
    play_shot(world, shot);
    assert_int_equal(fesetround(FE_UPWARD), 0);
    skua_world *rounded = start_file(LEVELS "02-glasshouse.json");
    play_shot(rounded, shot);
    assert_int_equal(fesetround(FE_TONEAREST), 0);
    assert_int_equal(skua_world_hash(rounded), skua_world_hash(world));
    finish(world);
    finish(rounded);
}

TEST(the_command_verifies_a_recorded_game) {
    slingshot_shot shot;
    skua_world *world = start_glasshouse(&shot);
    skua_recorder *recorder = record_shot(world, shot);
    assert_verifies(recorder, "slingshot");
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_are_taken_back_one_by_one_and_play_again_alike),
        cmocka_unit_test(a_clone_and_a_saved_game_go_on_alike_from_any_moment_of_a_shot),
        cmocka_unit_test(the_rounding_mode_of_the_host_changes_nothing),
        cmocka_unit_test(the_command_verifies_a_recorded_game),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
