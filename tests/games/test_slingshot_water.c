// Particle water in the slingshot game. Water is chaotic, so nothing here depends on where one particle goes.
#include "playing.h"
#include "release/stored.h"
#include "verifying.h"

#define WATER_TOWER LEVELS "10-water-tower.json"
#define WALL(x)                                                                                                        \
    ",{'name': 'iron', 'type': 'static', 'position': [" #x ", 1.5], 'shapes': [{'type': 'box', 'size': [1, 3]}]}"
// The walls of a basin from x = 18 to 22, and water in it up to a height.
#define BASIN WALL(17.5) WALL(22.5)
#define WET_LEVEL(bodies, height, more)                                                                                \
    "{'skua': 2, 'bodies': [" ARENA BIRD("dasher") BIRD("dasher") FAR_TARGET bodies                                    \
        "], 'fluids': [{'spacing': 0.15, 'density': 4, 'viscosity': 0.01, " more                                       \
        "'fill': [{'region': [[18, 0], [22, " #height "]]}]}]}"

static skua_amount all_water(skua_world *world) { return skua_particles_measure(world, NULL); }

static slingshot_shot shot_at_tank(skua_world *world, float height) {
    skua_vec2 base = position_of(world, named(world, "glass tank"));
    return (slingshot_shot){pull_towards(world, (skua_vec2){base.x - 2, base.y + height})};
}

TEST(the_tank_is_asleep_from_the_start_and_a_miss_leaves_it_so) {
    skua_world *world = start_file(WATER_TOWER);
    skua_amount before = all_water(world);
    assert_true(slingshot_get_state(world).still);
    assert_between(before.count, 400, 1000);
    assert_above(before.bounds.low.y, position_of(world, named(world, "glass tank")).y);
    slingshot_shot miss = {{0.5f, 0}};
    do {
        give(world, slingshot_shot_input(world, &miss), NULL);
        assert_int_equal(all_water(world).awake_count, 0);
    } while (slingshot_get_state(world).phase == SLINGSHOT_FLYING);
    assert_at(all_water(world).center, before.center.x, before.center.y, 0);
    finish(world);
}

// Returns how many targets the shot's turn destroys.
static int burst_tank(float height, bool is_full) {
    skua_world *world = start_file(WATER_TOWER);
    if (!is_full) assert_above(skua_particles_remove(world, NULL), 1);
    play_shot(world, shot_at_tank(world, height));
    assert_int_equal(piece_named(world, "glass tank").kind, SLINGSHOT_NOTHING);
    int destroyed = slingshot_get_level(world).targets - slingshot_get_state(world).targets_left;
    finish(world);
    return destroyed;
}

TEST(the_flood_washes_away_targets_that_an_empty_tank_leaves_alone) {
    enum { SHOTS = 4 };
    int flooded = 0, dry = 0;
    for (int i = 0; i < SHOTS; i++)
        flooded += burst_tank(1.5f + 0.5f * (float)i, true), dry += burst_tank(1.5f + 0.5f * (float)i, false);
    assert_above(flooded, 3 * SHOTS);
    assert_above(flooded - dry, 2 * SHOTS);
}

TEST(a_flood_is_taken_back_with_its_shot_and_the_command_verifies_it) {
    skua_world *world = start_file(WATER_TOWER);
    slingshot_shot shot = shot_at_tank(world, 2);
    uint64_t before = skua_world_hash(world);
    assert_ok(skua_history_reset(world, SLINGSHOT_MAX_BIRDS));
    assert_ok(skua_history_save(world));
    play_shot(world, shot);
    uint64_t after = skua_world_hash(world);
    assert_ok(skua_history_restore(world, slingshot_get_state(world).shot_step));
    assert_int_equal(skua_world_hash(world), before);
    assert_true(slingshot_get_state(world).still);

    skua_recorder *recorder = record_shot(world, shot);
    assert_int_equal(skua_world_hash(world), after);
    assert_verifies(recorder, "slingshot");
    finish(world);
}

static bool survives_in(const char *level) {
    skua_world *world = started(load(level));
    skua_body target = named(world, "target wader");
    for (int tick = 0; tick < 240 && skua_body_exists(world, target); tick++) {
        skua_body_wake(world, target);
        wait_ticks(world, 1);
    }
    bool survived = piece_named(world, "target wader").health == 1;
    assert_true(survived || !skua_body_exists(world, target));
    finish(world);
    return survived;
}

TEST(a_target_drowns_in_deep_water_and_not_in_a_puddle_or_in_decoration) {
    assert_false(survives_in(WET_LEVEL(BASIN BALL("target wader", 20, 2.2), 2, "")));
    assert_true(survives_in(WET_LEVEL(BASIN BALL("target wader", 20, 0.5), 0.15, "")));
    assert_true(survives_in(WET_LEVEL(BASIN BALL("target wader", 20, 0.5), 2, "'decoration': true, ")));
}

TEST(the_preview_ends_where_the_bird_splashes) {
    skua_world *world = started(load(WET_LEVEL(BASIN, 2.5, "")));
    skua_slingshot sling = slingshot_get_level(world).sling;
    skua_aim aim;
    assert_ok(skua_ballistics_aim((skua_vec2){20, 0}, 0.96f * sling.max_speed, (skua_vec2){0, -10}, &aim, NULL));
    skua_vec2 path[600], pull = {0};
    int count = 0;
    // Lobs that are a little apart, until one comes down in the middle of the basin.
    for (int i = -20; !count || fabsf(path[count - 1].x - 20) > 0.7f; i++) {
        assert_below(i, 20);
        float angle = aim.high.angle + 0.01f * (float)i;
        pull = (skua_vec2){-2 * cosf(angle), -2 * sinf(angle)};
        count = slingshot_preview(world, pull, path, LENGTH(path));
    }
    assert_between(path[count - 1].y, 2, 3.2);
    tidings news = {0};
    give(world, (slingshot_input){SLINGSHOT_LAUNCH, pull}, &news);
    while (!news.counts[SLINGSHOT_SPLASHED] && slingshot_get_state(world).phase == SLINGSHOT_FLYING)
        give(world, (slingshot_input){0}, &news);
    assert_near(slingshot_get_state(world).turn_ticks, count, 5);
    finish(world);
}

// Returns the ticks of a turn whose bird leaves the level at once, and in which water is let fall from a height.
static int turn_with_water_from(float height) {
    skua_world *world = started(load(WET_LEVEL(BASIN, 0.3, "")));
    skua_fluid water;
    skua_world_get_fluids(world, &water, 1);
    int kept = all_water(world).count, ticks = 1;
    assert_above(skua_fluid_fill(world, water, &(skua_fill){{{{88, height}, {92, height + 2}}}}), 300);
    give(world, (slingshot_input){SLINGSHOT_LAUNCH, {0.5f, 0}}, NULL);
    assert_ok(skua_body_teleport(world, slingshot_get_state(world).bird, (skua_vec2){-200, 0}, 0));
    for (; slingshot_get_state(world).phase == SLINGSHOT_FLYING; ticks++) wait_ticks(world, 1);
    assert_int_equal(all_water(world).count, kept);
    assert_true(slingshot_get_state(world).still);
    finish(world);
    return ticks;
}

// It falls past the end of the ground, and leaves the bounds at y = -20. Half a second of calm follows.
TEST(a_turn_waits_for_moving_water_and_what_leaves_the_level_is_removed) {
    assert_near(turn_with_water_from(58), 60 * (sqrt(2 * 80 / 10.0) + 0.5), 10);
}

TEST(a_turn_waits_for_water_that_runs_both_ways) {
    skua_world *world = started(load(WET_LEVEL("", 0.15, "")));
    give(world, (slingshot_input){SLINGSHOT_LAUNCH, {0.5f, 0}}, NULL);
    assert_ok(skua_body_teleport(world, slingshot_get_state(world).bird, (skua_vec2){-200, 0}, 0));
    skua_selection left = {.region = {{{0, -1}, {all_water(world).center.x, 1}}}},
                   right = {.region = left.region, .outside = true};
    for (int tick = 0; tick < 60; tick++) {
        skua_particles_stir(world, &left, (skua_vec2){-1, 0}, 1);
        skua_particles_stir(world, &right, (skua_vec2){1, 0}, 1);
        wait_ticks(world, 1);
        assert_near(all_water(world).velocity.x, 0, 0.2);
    }
    assert_int_equal(slingshot_get_state(world).phase, SLINGSHOT_FLYING);
    finish(world);
}

TEST(a_turn_ends_though_a_tap_runs_for_ever) {
    skua_world *world =
        started(load(WET_LEVEL(BASIN, 0.15, "'emitters': [{'position': [85, 0], 'velocity': [3, 0]}], ")));
    give(world, (slingshot_input){SLINGSHOT_LAUNCH, {0.5f, 0}}, NULL);
    wait_ticks(world, 15 * 60);
    assert_int_equal(slingshot_get_state(world).phase, SLINGSHOT_AIMING);
    assert_false(slingshot_get_state(world).still);
    finish(world);
}

TEST(a_replay_from_before_there_were_particles_plays_and_its_game_goes_on) {
    skua_bytes bytes = read_stored("slingshot.replay");
    skua_replay_options options = {.games = slingshot_game(), .game_count = 1};
    skua_replay *replay = skua_replay_open(bytes.data, bytes.size, &options, NULL);
    skua_world *world = new_space();
    assert_ok(skua_replay_seek(replay, world, 19));
    assert_int_equal(slingshot_get_state(world).phase, SLINGSHOT_FLYING);
    assert_int_equal(play_shot(world, (slingshot_shot){0}).counts[SLINGSHOT_VANISHED], 1);
    skua_replay_close(replay);
    finish(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tank_is_asleep_from_the_start_and_a_miss_leaves_it_so),
        cmocka_unit_test(the_flood_washes_away_targets_that_an_empty_tank_leaves_alone),
        cmocka_unit_test(a_flood_is_taken_back_with_its_shot_and_the_command_verifies_it),
        cmocka_unit_test(a_target_drowns_in_deep_water_and_not_in_a_puddle_or_in_decoration),
        cmocka_unit_test(the_preview_ends_where_the_bird_splashes),
        cmocka_unit_test(a_turn_waits_for_moving_water_and_what_leaves_the_level_is_removed),
        cmocka_unit_test(a_turn_waits_for_water_that_runs_both_ways),
        cmocka_unit_test(a_turn_ends_though_a_tap_runs_for_ever),
        cmocka_unit_test(a_replay_from_before_there_were_particles_plays_and_its_game_goes_on),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
