// Still fluid sleeps and then costs nothing, and wakes for whatever would have moved it.
#include "fluids/tank.h"

typedef struct pool {
    skua_world *world;
    skua_body basin;
    skua_fluid water;
} pool;

static pool new_sleeping_pool(void) {
    pool pool = {new_earth()};
    pool.water = NEW_FLUID(pool.world, SPACING);
    pool.basin = new_pool(pool.world, pool.water, 0);
    run_until_asleep(pool.world, pool.water);
    return pool;
}

static void assert_accelerates(pool pool, double upwards) {
    run_for(pool.world, 0.5);
    // The little that its compression had stored adds to it.
    assert_near(amount_of(pool.world, pool.water).velocity.y, upwards / 2, 0.2);
    finish(pool.world);
}

TEST(sleeping_water_stays_exactly_where_it_is) {
    pool pool = new_sleeping_pool();
    skua_vec2 before[30], after[30];
    assert_int_equal(skua_fluid_get_positions(pool.world, pool.water, 0, before, 30), 30);
    run_for(pool.world, 5);
    skua_fluid_get_positions(pool.world, pool.water, 0, after, 30);
    assert_memory_equal(before, after, sizeof before);
    skua_world_stats stats = skua_world_get_stats(pool.world);
    assert_true(stats.particles == 30 && stats.awake_particles == 0 && stats.fluid_substeps == 0);
    finish(pool.world);
}

TEST(water_stays_awake_in_a_world_that_never_sleeps) {
    pool pool = new_sleeping_pool();
    CHANGE_WORLD(pool.world, never_sleep, true);
    run_for(pool.world, 5);
    assert_int_equal(amount_of(pool.world, pool.water).awake_count, 30);
    finish(pool.world);
}

static size_t snapshot_size(skua_world *world) {
    assert_ok(skua_history_reset(world, 4));
    for (int step = 0; step < 8; step++) run_steps(world, 1), assert_ok(skua_history_save(world));
    return skua_history_get_info(world).snapshot_bytes;
}

TEST(a_snapshot_does_not_grow_with_the_water_that_sleeps) {
    size_t asleep[2];
    for (int i = 0; i < 2; i++) {
        skua_world *world = new_earth();
        skua_fluid water = new_tank_of_water(world, i ? 10 : 1, 0.5f);
        assert_above(snapshot_size(world), 4 * sizeof(float) * amount_of(world, water).count);
        run_until_asleep(world, water);
        asleep[i] = snapshot_size(world);
        finish(world);
    }
    assert_int_equal(asleep[1], asleep[0]);
}

TEST(it_falls_when_its_basin_is_destroyed_disabled_moved_or_filtered_out) {
    for (int way = 0; way < 4; way++) {
        pool pool = new_sleeping_pool();
        if (way == 0) assert_ok(skua_body_destroy(pool.world, pool.basin));
        if (way == 1) CHANGE_BODY(pool.world, pool.basin, disabled, true);
        if (way == 2) assert_ok(skua_body_teleport(pool.world, pool.basin, (skua_vec2){5, 0}, 0));
        if (way == 3) CHANGE_FLUID(pool.world, pool.water, filter.ignore, 1);
        assert_accelerates(pool, -GRAVITY);
    }
}

TEST(it_rises_when_gravity_turns_or_a_generator_outpulls_it) {
    pool pool = new_sleeping_pool();
    CHANGE_WORLD(pool.world, gravity.y, 4);
    assert_accelerates(pool, 4);
    pool = new_sleeping_pool();
    ADD_FORCE(pool.world, GRAVITY, .everywhere = true, .acceleration = {0, GRAVITY + 4});
    assert_accelerates(pool, 4);
}

TEST(it_follows_a_basin_that_sinks_more_slowly_than_still_water_moves) {
    pool pool = new_sleeping_pool();
    CHANGE_BODY(pool.world, pool.basin, type, SKUA_KINEMATIC);
    assert_ok(skua_body_set_velocity(pool.world, pool.basin, (skua_vec2){0, -0.01f}));
    run_for(pool.world, 20);
    assert_near(amount_of(pool.world, pool.water).center.y, 0.15 - 0.2, SPACING / 5);
    finish(pool.world);
}

TEST(it_runs_out_when_a_cell_is_dug_from_under_it) {
    skua_world *world = new_earth();
    const uint16_t cells[] = {1, 0, 1, 1, 1, 1};
    skua_tile_map cup = {3, 2, .origin = {-1, 1}, .cells = cells, 6};
    skua_shape map = skua_shape_add_tile_map(world, skua_body_create(world, BODY(SKUA_STATIC)), &cup, NULL);
    skua_fluid water = NEW_FLUID(world, SPACING);
    FILL_BOX(world, water, {0, 0}, {1, 0.5f});
    run_until_asleep(world, water);
    assert_ok(skua_shape_set_cell(world, map, 1, 1, 0));
    assert_accelerates((pool){world, .water = water}, -GRAVITY);
}

TEST(a_body_or_other_fluid_that_falls_in_wakes_that_pool_and_no_other) {
    for (int way = 0; way < 2; way++) {
        pool pool = new_sleeping_pool();
        new_pool(pool.world, pool.water, 3);
        run_until_asleep(pool.world, pool.water);
        if (way)
            DROP(pool.world, NEW_FLUID(pool.world, SPACING, 2), {0.5f, 1.5f});
        else
            new_ball(pool.world, 0.15f, BODY(.position = {0.5f, 1.6f}), NULL);
        run_for(pool.world, 0.25);
        assert_int_equal(amount_of(pool.world, pool.water).awake_count, 0);
        run_for(pool.world, 0.35); // the fall of 1.2 m takes 0.5 s
        assert_int_equal(amount_of(pool.world, pool.water).awake_count, 30);
        assert_int_equal(amount_in(pool.world, 3, 0, 4, 1).awake_count, 0);
        finish(pool.world);
    }
}

static skua_body add_sleeping_raft(pool pool) {
    FILL_BOX(pool.world, pool.water, {0, 0.3f}, {1, 0.6f});
    skua_body raft = new_box(pool.world, 0.6f, 0.2f, BODY(.position = {0.5f, 0.75f}), SHAPE(.density = 0.4f));
    run_until_asleep(pool.world, pool.water);
    assert_false(is_awake(pool.world, raft));
    assert_above(position_of(pool.world, raft).y, 0.5);
    return raft;
}

TEST(a_raft_and_its_water_sleep_together_and_wake_together) {
    pool pool = new_sleeping_pool();
    skua_body raft = add_sleeping_raft(pool);
    assert_ok(skua_body_apply_impulse(pool.world, raft, (skua_vec2){0, -0.02f}));
    run_steps(pool.world, 1);
    assert_int_equal(amount_of(pool.world, pool.water).awake_count, amount_of(pool.world, pool.water).count);
    run_until_asleep(pool.world, pool.water);
    skua_particles_stir(pool.world, NULL, (skua_vec2){0.5f, 0}, 1);
    run_steps(pool.world, 1);
    assert_true(is_awake(pool.world, raft));
    finish(pool.world);
}

TEST(a_sleeping_raft_falls_when_its_water_is_removed_drained_or_destroyed) {
    for (int way = 0; way < 3; way++) {
        pool pool = new_sleeping_pool();
        skua_body raft = add_sleeping_raft(pool);
        if (way == 0) skua_particles_remove(pool.world, NULL);
        if (way == 1) NEW_TAP(pool.world, DRAIN, .region = {{0, 0}, {1, 1}});
        if (way == 2) assert_ok(skua_fluid_destroy(pool.world, pool.water));
        run_for(pool.world, 1);
        assert_near(position_of(pool.world, raft).y, 0.1, 0.005);
        finish(pool.world);
    }
}

TEST(deep_water_sleeps) {
    skua_world *world = new_earth();
    skua_fluid water = new_tank_of_water(world, 1, 100 * SPACING);
    run_for(world, 20);
    assert_int_equal(amount_of(world, water).awake_count, 0);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sleeping_water_stays_exactly_where_it_is),
        cmocka_unit_test(water_stays_awake_in_a_world_that_never_sleeps),
        cmocka_unit_test(a_snapshot_does_not_grow_with_the_water_that_sleeps),
        cmocka_unit_test(it_falls_when_its_basin_is_destroyed_disabled_moved_or_filtered_out),
        cmocka_unit_test(it_rises_when_gravity_turns_or_a_generator_outpulls_it),
        cmocka_unit_test(it_follows_a_basin_that_sinks_more_slowly_than_still_water_moves),
        cmocka_unit_test(it_runs_out_when_a_cell_is_dug_from_under_it),
        cmocka_unit_test(a_body_or_other_fluid_that_falls_in_wakes_that_pool_and_no_other),
        cmocka_unit_test(a_raft_and_its_water_sleep_together_and_wake_together),
        cmocka_unit_test(a_sleeping_raft_falls_when_its_water_is_removed_drained_or_destroyed),
        cmocka_unit_test(deep_water_sleeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
