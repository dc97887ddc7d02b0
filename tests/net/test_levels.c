// Joining a large level, and changing the world for another.
#include "net/hearing.h"
#include "net/ledger.h"

enum { SIDE = 1000, CRATES = 50 };

// A million cells of hills and caves far below the pucks, with crates that fall on them.
static skua_world *new_level(int seed) {
    static uint16_t cells[SIDE][SIDE];
    dice dice = {seed};
    memset(cells, 0, sizeof cells);
    for (int row = 5; row < SIDE; row++)
        for (int column = 0, run = 0, solid = 0; column < SIDE; column++, run--) {
            if (!run) run = 1 + random_below(&dice, 40), solid = !solid || row == 5;
            cells[row][column] = (uint16_t)solid;
        }
    skua_world *world = new_rink((skua_allocator){0});
    skua_shape_add_tile_map(world, skua_body_create(world, FIXED(.position = {0, -100})),
                            &(skua_tile_map){SIDE, SIDE, .cells = *cells, SIDE * SIDE}, NULL);
    for (int i = 0; i < CRATES; i++)
        new_box(world, 1, 1, BODY(.position = {2.0F * i + 1, -102}, .velocity = {0, -2}), NULL);
    return world;
}

// 25,000 static boxes, which save as two megabytes.
static skua_world *new_level_of_shapes(void) {
    skua_world *world = new_rink((skua_allocator){0});
    skua_body ground = skua_body_create(world, FIXED(.position = {0, -100}));
    dice dice = {1};
    for (int i = 0; i < 25000; i++)
        skua_shape_add_box(
            world, ground,
            &(skua_box){{0.5F + (float)random_below(&dice, 3) / 4, 1}, {(float)(i % 500), -floorf((float)i / 500)}},
            NULL);
    return world;
}

static double seconds_to_join(rig *rig, const guest *guest) {
    const double start = rig->now;
    while (info_of(guest).phase != SKUA_CLIENT_IN_SESSION) {
        assert_string_equal(info_of(guest).reason, "");
        run_frame(rig);
    }
    return rig->now - start;
}

TEST(a_million_tiles_that_the_client_has_are_joined_in_under_a_second_and_50_kb) {
    rig *rig = rig_in(new_level(1), (skua_authority_def){.spectators = MOST_GUESTS});
    invite_restless(rig, CALM_STREAM, 10);
    play(rig, 3);
    for (int i = 0; i < TRIALS(10); i++) {
        guest *guest = invite_into(rig, new_level(1), (weather){SKUA_TRANSPORT_DATAGRAMS, 0.15F, 0.01F, 5},
                                   (skua_client_def){.spectator = i});
        assert_below(seconds_to_join(rig, guest), 1);
        assert_below((double)(guest->down.bytes + guest->up.bytes), 50000);
        play(rig, 1);
        assert_in_step(rig, guest, 0);
        assert_ok(skua_client_leave(guest->client));
    }
    end_rig(rig);
}

TEST(a_client_that_lacks_the_level_is_sent_it_once) {
    rig *rig = rig_in(new_level(1), (skua_authority_def){0});
    play(rig, 3);
    guest *guest = invite_into(rig, new_level(2), CALM_DATAGRAMS, (skua_client_def){.key = "key"});
    assert_below(seconds_to_join(rig, guest), 1.5);
    const size_t first = guest->down.bytes;
    call_again(rig, guest);
    seconds_to_join(rig, guest);
    assert_below((double)(guest->down.bytes - first), (double)first / 8);
    play(rig, 2);
    assert_in_step(rig, guest, 0);
    end_rig(rig);
}

TEST(a_saved_world_is_paced_to_the_link_whatever_its_speed_and_its_buffer) {
    const weather links[] = {{SKUA_TRANSPORT_DATAGRAMS, 0.15F, 0, 0, .bandwidth = 30000, 1e6F},
                             {SKUA_TRANSPORT_DATAGRAMS, 0.15F, 0, 5, .bandwidth = 30000, 4000},
                             {SKUA_TRANSPORT_DATAGRAMS, 0.3F, 0.03F, 10, .bandwidth = 125000, 30000},
                             {SKUA_TRANSPORT_DATAGRAMS, 0.02F, 0, 0, .bandwidth = 1e6F, 50000}};
    rig *rig = rig_in(new_level_of_shapes(), (skua_authority_def){0});
    guest *wired = invite(rig, CALM_STREAM, (skua_client_def){0});
    seconds_to_join(rig, wired);
    const double size = (double)wired->down.bytes;
    skua_bytes saved;
    assert_ok(skua_world_save(rig->world, &saved));
    assert_below(size, (double)saved.size / 2);
    for (int i = 0; i < LENGTH(links); i++) {
        guest *guest = invite(rig, links[i], (skua_client_def){0});
        const double seconds = seconds_to_join(rig, guest), arriving = 1 - links[i].loss / 100.0;
        assert_below(seconds, 1.5 * size / links[i].bandwidth / arriving + 8 * links[i].round_trip + 0.3);
        assert_below((double)guest->down.bytes, 1.3 * size / arriving);
        play(rig, 3);
        assert_in_step(rig, guest, 0);
    }
    end_rig(rig);
}

// It has a step count of its own, and a body that is to end by that.
static skua_world *new_arena(int steps) {
    skua_world *world = new_rink((skua_allocator){0});
    run_steps(world, steps);
    new_ball(world, 1, BODY(.position = {0, 30}, .name = "timer", .destroy_at = steps + 300), NULL);
    return world;
}

TEST(a_change_of_world_keeps_seats_and_connections_and_a_replay_goes_through_it) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        skua_world *world = new_rink((skua_allocator){0}), *again = new_space(),
                   *levels[] = {new_arena(0), new_arena(5000)};
        skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){&commanded, 200});
        rig *rig = rig_in(world, (skua_authority_def){&commanded, .recorder = recorder});
        for (int i = 0; i < 3; i++)
            invite(rig, link, (skua_client_def){&commanded, .spectator = i == 2})->restlessness = 10, play(rig, 1.5);
        uint64_t changes[2];
        for (int i = 0; i < 2; i++) {
            assert_ok(skua_authority_command(rig->authority, SKUA_HOST, 1, NULL, 0)); // which waits for the new world
            assert_ok(skua_authority_change_world(rig->authority, levels[i]));
            changes[i] = skua_authority_get_info(rig->authority).tick;
            assert_true(skua_authority_get_peer(rig->authority, rig->guests[0].peer).loading);
            play(rig, 4);
            for (int k = 0; k < rig->count; k++) {
                assert_in_step(rig, &rig->guests[k], 0);
                assert_true(info_of(&rig->guests[k]).seat == (k < 2 ? k : SKUA_NO_SEAT) &&
                            !info_of(&rig->guests[k]).resyncs);
                assert_int_equal(info_of(&rig->guests[k]).world_changes, i + 1);
                assert_true(skua_body_find(rig->guests[k].world, "timer").id);
                assert_false(skua_authority_get_peer(rig->authority, rig->guests[k].peer).loading);
                assert_int_equal(pucks_of(world)[k].ticks_in[SKUA_SEAT_JOINED], k < 2);
                assert_int_equal(pucks_of(world)[k].ticks_in[SKUA_SEAT_AWAY], 0);
            }
        }
        assert_ok(skua_recorder_finish(recorder));
        const skua_bytes bytes = skua_recorder_take(recorder);
        skua_replay *replay =
            skua_replay_open(bytes.data, bytes.size, &(skua_replay_options){.games = &commanded, 1}, NULL);
        uint64_t recorded[3];
        assert_int_equal(skua_replay_get_changes(replay, recorded, 3), 2);
        assert_memory_equal(recorded, changes, sizeof changes);
        assert_int_equal(skua_replay_get_commands(replay, changes[1] + 1, NULL, 0), 1);
        assert_ok(skua_replay_verify(replay, again, NULL));
        assert_int_equal(skua_world_hash(again), skua_world_hash(world));
        for (uint64_t tick = changes[1] - 2; tick <= changes[1] + 2; tick++)
            assert_ok(skua_replay_seek(replay, again, tick));
        assert_int_equal(skua_world_get_step_count(again), 5002);
        skua_replay_close(replay), end_rig(rig), skua_recorder_destroy(recorder);
        finish(again), finish(levels[0]), finish(levels[1]);
    }
}

TEST(a_change_to_a_level_that_the_client_has_sends_little) {
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite(rig, CALM_DATAGRAMS, (skua_client_def){0});
    skua_world *level = new_level(1);
    assert_ok(skua_client_add_level(guest->client, level));
    play(rig, 1);
    guest->down.bytes = 0;
    assert_ok(skua_authority_change_world(rig->authority, level));
    int new_worlds = 0;
    for (int frame = 0; frame < 30; frame++) run_frame(rig), new_worlds += info_of(guest).new_world;
    assert_int_equal(new_worlds, 1);
    assert_below((double)guest->down.bytes, 10000);
    finish(level), end_rig(rig);
}

TEST(changes_at_any_moment_lose_no_event_and_no_client) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        hearing heard = {0};
        rig *rig = new_rig((skua_authority_def){&commanded});
        skua_world *level = new_arena(0);
        rig->watch = listen_to_first, rig->watched = &heard;
        invite(rig, link, (skua_client_def){&commanded});
        play(rig, 2);
        for (uint32_t i = 0; i < 100; i++) {
            if (i % 20 == 3) invite(rig, link, (skua_client_def){&commanded});
            assert_ok(skua_authority_command(rig->authority, SKUA_HOST, i, NULL, 0));
            play(rig, random_below(&rig->dice, 3) * TICK);
            assert_ok(skua_authority_change_world(rig->authority, level));
            play(rig, random_below(&rig->dice, 40) * TICK);
        }
        play(rig, 3);
        assert_int_equal(heard.verdicts[SKUA_NOTICE_CONFIRMED], 100);
        for (int i = 0; i < rig->count; i++) assert_in_step(rig, &rig->guests[i], 0);
        finish(level), end_rig(rig);
    }
}

TEST(a_level_of_another_rate_is_refused_and_changes_nothing) {
    rig *rig = new_rig((skua_authority_def){0});
    skua_world *level = new_world(&(skua_world_def){.hz = 30});
    const uint64_t hash = skua_world_hash(rig->world);
    assert_fails(rig->world, skua_authority_change_world(rig->authority, level), SKUA_BAD_ARGUMENT, "hz of 30");
    assert_fails(rig->world, skua_authority_change_world(rig->authority, NULL), SKUA_BAD_ARGUMENT, "level");
    assert_int_equal(skua_world_hash(rig->world), hash);
    finish(level), end_rig(rig);
}

// As a real game may, it relies on a seat's first tick in a world being SKUA_SEAT_JOINED, which it announces.
static skua_result tick_strictly(void *context, skua_world *world, const void *input, size_t size) {
    for (uint32_t seat = 0; seat < PUCK_SEATS; seat++) {
        const uint8_t state = ((const uint8_t *)input)[seat * (1 + sizeof(controls))];
        if (state == SKUA_SEAT_JOINED) skua_world_emit(world, &(skua_game_event){SHOT + 1, seat});
        assert_true(state <= SKUA_SEAT_JOINED || pucks_of(world)[seat].body.id);
    }
    return tick_pucks(context, world, input, size);
}

static const skua_game strict_pucks = {"pucks", 1, tick_strictly};

TEST(a_client_that_is_given_a_level_before_its_first_tick_predicts_that_all_join) {
    skua_world *next = new_arena(0);
    rig *rig = new_rig((skua_authority_def){&strict_pucks});
    for (int i = 0; i < 2; i++) invite(rig, CALM_STREAM, (skua_client_def){&strict_pucks});
    play(rig, 2);
    guest *late = invite(rig, (weather){SKUA_TRANSPORT_STREAM}, (skua_client_def){&strict_pucks});
    run_frame(rig), deliver(rig, late, &late->up);
    assert_ok(skua_authority_advance(rig->authority, rig->now += TICK));
    assert_ok(skua_authority_change_world(rig->authority, next));
    run_guest(rig, late);
    rig->now += 3 * TICK;
    run_guest(rig, late);
    assert_above((double)info_of(late).tick, (double)skua_authority_get_info(rig->authority).tick + 1);
    play(rig, 2);
    assert_in_step(rig, late, 0);
    finish(next), end_rig(rig);
}

TEST(a_new_player_is_told_the_events_of_its_seats_first_tick_and_none_before) {
    for (int admits = 0; admits < 2; admits++) {
        hearing heard = {0};
        rig *rig = new_rig((skua_authority_def){&strict_pucks, .host_admits = admits});
        rig->watch = listen_to_first, rig->watched = &heard;
        guest *first = invite(rig, CALM_STREAM, (skua_client_def){&strict_pucks});
        guest *other = invite(rig, CALM_STREAM, (skua_client_def){&strict_pucks});
        first->up.cut = !admits;
        play(rig, 1);
        if (admits) assert_ok(skua_authority_admit(rig->authority, other->peer, SKUA_NO_SEAT)), play(rig, 1);
        if (admits) assert_ok(skua_authority_admit(rig->authority, first->peer, SKUA_NO_SEAT));
        first->up.cut = false;
        play(rig, 2);
        assert_int_equal(heard.verdicts[SKUA_NOTICE_CONFIRMED], 1);
        assert_int_equal(info_of(first).event_gaps, 0);
        end_rig(rig);
    }
}

TEST(a_route_that_has_become_longer_is_not_taken_for_a_full_one) {
    skua_world *next = new_level_of_shapes();
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite(rig, (weather){SKUA_TRANSPORT_DATAGRAMS, 0.02F}, (skua_client_def){0});
    play(rig, 2);
    guest->weather.round_trip = 0.2F;
    play(rig, 3);
    assert_ok(skua_authority_change_world(rig->authority, next));
    play(rig, 0.5);
    assert_below(seconds_to_join(rig, guest), 3);
    finish(next), end_rig(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_million_tiles_that_the_client_has_are_joined_in_under_a_second_and_50_kb),
        cmocka_unit_test(a_client_that_lacks_the_level_is_sent_it_once),
        cmocka_unit_test(a_saved_world_is_paced_to_the_link_whatever_its_speed_and_its_buffer),
        cmocka_unit_test(a_change_of_world_keeps_seats_and_connections_and_a_replay_goes_through_it),
        cmocka_unit_test(a_change_to_a_level_that_the_client_has_sends_little),
        cmocka_unit_test(changes_at_any_moment_lose_no_event_and_no_client),
        cmocka_unit_test(a_level_of_another_rate_is_refused_and_changes_nothing),
        cmocka_unit_test(a_client_that_is_given_a_level_before_its_first_tick_predicts_that_all_join),
        cmocka_unit_test(a_new_player_is_told_the_events_of_its_seats_first_tick_and_none_before),
        cmocka_unit_test(a_route_that_has_become_longer_is_not_taken_for_a_full_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
