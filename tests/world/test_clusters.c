// The direct solve goes only to what is strained, the worst first, within the world's budget.
#include "support/fairground.h"
#include "support/stage.h"
#include "support/strain.h"

TEST(a_crate_is_solved_directly_only_while_it_bears_a_load) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .never_sleep = true});
    new_ground(world, NULL);
    new_pyramid(world, 4, 10);
    new_crate(world, 0, 0.5f);
    run_for(world, 1);
    assert_int_equal(strain_of(world).direct, 0);
    skua_body anvil = new_box(world, 1, 1, BODY(.position = {0, 1.5f}), SHAPE(.density = 500));
    run_for(world, 1);
    assert_in_range(strain_of(world).direct, 1, 20);
    skua_body_destroy(world, anvil);
    run_for(world, 1);
    assert_int_equal(strain_of(world).direct, 0);
    finish(world);
}

// Returns the load. It is put on a box of 1 kg.
static skua_body new_loaded_box(skua_world *world, float x, float mass) {
    new_crate(world, x, 0.5f);
    return new_box(world, 1, 1, BODY(.position = {x, 1.5f}), SHAPE(.density = mass));
}

TEST(a_budget_that_is_smaller_than_the_island_still_shows_its_shortfall) {
    for (int budget = 0; budget < 3; budget++) {
        skua_world *world = new_earth();
        new_ground(world, NULL);
        new_loaded_box(world, 0, 1000);
        CHANGE_WORLD(world, accuracy_budget, budget);
        for (int step = 0; step < 5; step++)
            run_steps(world, 1), assert_true(skua_world_get_stats(world).accuracy_shortfall > 0);
        finish(world);
    }
}

TEST(the_budget_goes_to_the_worst_strain_first_and_shows_in_the_statistics) {
    skua_world *world = new_earth();
    new_ground(world, NULL);
    skua_body lighter = new_loaded_box(world, 0, 100), heavier = new_loaded_box(world, 3, 1000);
    run_steps(world, 1);
    const int both = skua_world_get_stats(world).accuracy_work;
    assert_int_equal(skua_world_get_stats(world).accuracy_shortfall, 0);
    CHANGE_WORLD(world, accuracy_budget, both / 2);
    assert_int_equal(skua_world_get(world).accuracy_budget, both / 2);
    run_steps(world, 20);
    assert_int_equal(skua_world_get_stats(world).accuracy_work, both / 2);
    assert_int_equal(skua_world_get_stats(world).accuracy_shortfall, both / 2);
    assert_near(position_of(world, heavier).y, 1.5, 0.002);
    assert_below(position_of(world, lighter).y, 1.49);
    finish(world);
}

TEST(what_the_budget_does_not_cover_goes_exactly_as_with_none) {
    skua_world *worlds[2];
    skua_body loads[2];
    for (int i = 0; i < 2; i++) {
        skua_world_def def = skua_world_defaults();
        def.gravity.y = -GRAVITY, def.accuracy_budget = 4 * i;
        worlds[i] = new_world(&def);
        new_ground(worlds[i], NULL);
        loads[i] = new_loaded_box(worlds[i], 0, 100);
        new_loaded_box(worlds[i], 30, 1000);
        run_steps(worlds[i], 20);
        assert_int_equal(skua_world_get_stats(worlds[i]).accuracy_work, 4 * i);
    }
    assert_near(position_of(worlds[1], loads[1]).y, position_of(worlds[0], loads[0]).y, 0);
    finish(worlds[0]), finish(worlds[1]);
}

TEST(a_negative_budget_is_refused) {
    skua_error error;
    assert_null(skua_world_create(&(skua_world_def){.accuracy_budget = -1, .error = &error}));
    assert_contains(error.message, "accuracy_budget");
}

TEST(an_island_goes_the_same_way_whatever_else_is_in_the_world_and_at_any_width) {
    skua_world *alone = new_earth();
    build_ordeals(alone, 1, -50);
    skua_world *crowded[2];
    for (int i = 0; i < 2; i++) {
        crowded[i] = new_world(&(skua_world_def){{0, -GRAVITY}, .host.lanes = 4 * i});
        build_ordeals(crowded[i], 1, -50);
        build_ordeals(crowded[i], 5, -300);
        build_stalls(crowded[i], 6);
    }
    skua_pose expected[32], found[LENGTH(expected)];
    for (int step = 0; step < 180; step++) {
        run_steps(alone, 1);
        int count = skua_world_get_poses(alone, 1, expected, LENGTH(expected));
        assert_in_range(count, 1, LENGTH(expected));
        for (int i = 0; i < 2; i++) {
            run_steps(crowded[i], 1);
            skua_world_get_poses(crowded[i], 1, found, LENGTH(found));
            assert_memory_equal(found, expected, count * sizeof *found);
        }
    }
    finish(alone), finish(crowded[0]), finish(crowded[1]);
}

TEST(strain_and_redirected_paths_survive_rollback_and_saving) {
    skua_world *straight = new_earth(), *world = new_earth();
    build_ordeals(straight, 3, 0), build_ordeals(world, 3, 0);
    skua_world *reloaded = new_space();
    assert_ok(skua_history_reset(world, 2));
    strain seen = {0};
    for (int step = 0; step < 120; step++) {
        seen.direct += strain_of(world).direct, seen.redirected += strain_of(world).redirected;
        skua_bytes bytes;
        assert_ok(skua_world_save(world, &bytes));
        assert_ok(skua_world_reload(reloaded, bytes.data, bytes.size));
        assert_ok(skua_history_save(world));
        run_steps(world, 3);
        assert_ok(skua_history_restore(world, step));
        run_steps(straight, 1), run_steps(world, 1), run_steps(reloaded, 1);
        assert_int_equal(skua_world_hash(world), skua_world_hash(straight));
        assert_int_equal(skua_world_hash(reloaded), skua_world_hash(straight));
    }
    assert_above(seen.direct, 100);
    assert_above(seen.redirected, 10);
    finish(straight), finish(world), finish(reloaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_crate_is_solved_directly_only_while_it_bears_a_load),
        cmocka_unit_test(a_budget_that_is_smaller_than_the_island_still_shows_its_shortfall),
        cmocka_unit_test(the_budget_goes_to_the_worst_strain_first_and_shows_in_the_statistics),
        cmocka_unit_test(what_the_budget_does_not_cover_goes_exactly_as_with_none),
        cmocka_unit_test(a_negative_budget_is_refused),
        cmocka_unit_test(an_island_goes_the_same_way_whatever_else_is_in_the_world_and_at_any_width),
        cmocka_unit_test(strain_and_redirected_paths_survive_rollback_and_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
