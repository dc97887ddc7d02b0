// Whatever the API accepts, however unreasonable, leaves a sound world: its answers are finite, it can be saved and
// opened, and it is still deterministic.
#include "hostile/monsters.h"
#include "hostile/sound.h"
#include "support/survey.h"

enum { STEPS = 12 };

// For a longer search: test_hostile_monsters FIRST_SEED END_SEED.
static int first_seed = 0, end_seed = TRIALS(300);

static void look_around(lair *lair, digest *out) {
    survey_into(lair->world, out);
    survey_place(lair->world, any_place(lair), any_offset(lair), NULL, out);
    skua_preview_def def = {{any_place(lair), any_vector(lair, 10, SKUA_MAX_SPEED)}, .max_steps = 3};
    skua_vec2 path[5] = {0};
    skua_preview preview = skua_body_preview(lair->world, any_body(lair), &def, path, LENGTH(path));
    DIGEST(out, XY(preview.normal), XY(preview.position), XY(preview.velocity), preview.seconds);
    digest_floats(out, path, sizeof path);
}

static uint64_t live_through(int seed, bool reopening) {
    lair lair = new_lair(seed, (skua_host){.lanes = reopening ? 4 : 0});
    digest answers = {0};
    for (int step = 0; step < STEPS; step++) {
        provoke(&lair);
        if (reopening && step % 2) assert_sound(lair.world, seed);
        assert_ok(skua_world_step(lair.world, seed % 3 ? TICK : any_size(&lair, TICK, SKUA_MIN_STEP, SKUA_MAX_STEP)));
        if (reopening && step % 2) assert_sound(lair.world, seed);
        if (step % 4 == seed % 4) look_around(&lair, &answers);
        if (answers.saw_non_finite) fail_with("seed %d, step %d: an answer is not finite", seed, step);
    }
    uint64_t hash = skua_world_hash(lair.world);
    skua_world_destroy(lair.world);
    return hash ^ answers.value;
}

TEST(numbers_from_all_over_the_allowed_ranges_leave_a_sound_world) {
    for (int seed = first_seed; seed < end_seed; seed++)
        if (live_through(seed, true) != live_through(seed, false)) fail_with("seed %d: two runs differ", seed);
}

TEST(tile_maps_of_all_sizes_and_on_any_body_leave_a_sound_world) {
    for (int seed = FIRST_SEED_WITH_MAPS; seed < FIRST_SEED_WITH_MAPS + TRIALS(100); seed++)
        if (live_through(seed, true) != live_through(seed, false)) fail_with("seed %d: two runs differ", seed);
}

TEST(characters_of_all_sizes_and_speeds_leave_a_sound_world) {
    for (int seed = FIRST_SEED_WITH_CHARACTERS; seed < FIRST_SEED_WITH_CHARACTERS + TRIALS(100); seed++)
        if (live_through(seed, true) != live_through(seed, false)) fail_with("seed %d: two runs differ", seed);
}

TEST(fluids_of_all_spacings_densities_and_speeds_leave_a_sound_world) {
    for (int seed = FIRST_SEED_WITH_FLUIDS; seed < FIRST_SEED_WITH_FLUIDS + TRIALS(100); seed++)
        if (live_through(seed, true) != live_through(seed, false)) fail_with("seed %d: two runs differ", seed);
}

TEST(soft_bodies_and_ropes_of_all_sizes_and_stiffnesses_leave_a_sound_world) {
    for (int seed = FIRST_SEED_WITH_SOFT_BODIES; seed < FIRST_SEED_WITH_SOFT_BODIES + TRIALS(100); seed++)
        if (live_through(seed, true) != live_through(seed, false)) fail_with("seed %d: two runs differ", seed);
}

TEST(a_character_that_is_a_sliver_leaves_a_sound_world) {
    assert_int_equal(live_through(2001317, true), live_through(2001317, false));
}

// Impacts are looked for a little past the end of the step. In these worlds a wall then stops a body that is ahead of
// time.
TEST(a_bounce_that_is_due_just_after_a_step_leaves_a_sound_world) {
    const int seeds[] = {2844, 4336, 5788, 9259};
    for (int i = 0; i < LENGTH(seeds); i++)
        assert_int_equal(live_through(seeds[i], true), live_through(seeds[i], false));
}

TEST(a_world_survives_a_long_run_of_random_changes) {
    for (int seed = 0; seed < 6; seed++) {
        dice dice = {seed};
        skua_world *world = new_earth();
        build_stalls(world, 4);
        for (int step = 0; step < 400; step++) {
            for (int change = 0; change < (step % 100 < 40) * seed; change++) meddle(world, &dice);
            run_steps(world, 1);
        }
        assert_sound(world, seed);
        finish(world);
    }
}

int main(int count, char **words) {
    if (count == 3) first_seed = (int)strtol(words[1], NULL, 10), end_seed = (int)strtol(words[2], NULL, 10);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_from_all_over_the_allowed_ranges_leave_a_sound_world),
        cmocka_unit_test(tile_maps_of_all_sizes_and_on_any_body_leave_a_sound_world),
        cmocka_unit_test(characters_of_all_sizes_and_speeds_leave_a_sound_world),
        cmocka_unit_test(fluids_of_all_spacings_densities_and_speeds_leave_a_sound_world),
        cmocka_unit_test(soft_bodies_and_ropes_of_all_sizes_and_stiffnesses_leave_a_sound_world),
        cmocka_unit_test(a_character_that_is_a_sliver_leaves_a_sound_world),
        cmocka_unit_test(a_bounce_that_is_due_just_after_a_step_leaves_a_sound_world),
        cmocka_unit_test(a_world_survives_a_long_run_of_random_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
