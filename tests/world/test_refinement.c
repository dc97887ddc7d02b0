// Extra substeps go only to strained islands, within a cap, and what one island gets never changes another.
#include "support/fairground.h"
#include "support/stage.h"
#include "support/strain.h"

#include "step/islands/refinement.h"

TEST(an_islands_extra_work_is_capped) {
    const struct {
        uint32_t substeps, weight, level;
    } cases[] = {{4, 1, 5},    {4, 64, 5},   {4, 65, 4}, {4, 512, 2}, {4, 513, 1},
                 {4, 1024, 1}, {4, 1025, 0}, {16, 1, 4}, {100, 1, 1}, {256, 1, 0}};
    for (int i = 0; i < LENGTH(cases); i++) {
        skua_world *world = new_world(&(skua_world_def){.substeps = (int)cases[i].substeps});
        assert_int_equal(sk_most_refinement(world, cases[i].weight), cases[i].level);
        finish(world);
    }
}

TEST(a_crate_is_refined_only_while_it_bears_a_load) {
    skua_world *world = new_world(&(skua_world_def){{0, -GRAVITY}, .never_sleep = true});
    new_ground(world, NULL);
    new_pyramid(world, 4, 10);
    new_crate(world, 0, 0.5f);
    run_for(world, 1);
    assert_int_equal(strain_of(world).refined, 0);
    skua_body anvil = new_box(world, 1, 1, BODY(.position = {0, 1.5f}), SHAPE(.density = 500));
    run_for(world, 1);
    assert_in_range(strain_of(world).refined, 1, 2);
    skua_body_destroy(world, anvil);
    run_for(world, 5);
    assert_int_equal(strain_of(world).refined, 0);
    finish(world);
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

TEST(levels_and_redirected_paths_survive_rollback_and_saving) {
    skua_world *straight = new_earth(), *world = new_earth();
    build_ordeals(straight, 3, 0), build_ordeals(world, 3, 0);
    skua_world *reloaded = new_space();
    assert_ok(skua_history_reset(world, 2));
    strain seen = {0};
    for (int step = 0; step < 120; step++) {
        seen.refined += strain_of(world).refined, seen.redirected += strain_of(world).redirected;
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
    assert_above(seen.refined, 100);
    assert_above(seen.redirected, 10);
    finish(straight), finish(world), finish(reloaded);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_islands_extra_work_is_capped),
        cmocka_unit_test(a_crate_is_refined_only_while_it_bears_a_load),
        cmocka_unit_test(an_island_goes_the_same_way_whatever_else_is_in_the_world_and_at_any_width),
        cmocka_unit_test(levels_and_redirected_paths_survive_rollback_and_saving),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
