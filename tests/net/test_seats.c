// Joining, watching, leaving and coming back.
#include "net/rig.h"

TEST(a_late_joiner_and_a_spectator_catch_up_from_a_saved_world) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){0});
        invite(rig, link, (skua_client_def){.name = "Ægir"})->restlessness = 10;
        play(rig, 5);
        guest *late = invite_restless(rig, link, 10),
              *watcher = invite(rig, link, (skua_client_def){.spectator = true});
        assert_int_equal(info_of(late).phase, SKUA_CLIENT_CONNECTING);
        play(rig, 5);
        assert_in_step(rig, late, 0);
        assert_in_step(rig, watcher, 0);
        assert_int_equal(info_of(late).seat, 1);
        assert_int_equal(info_of(watcher).seat, -1);
        assert_int_equal(info_of(watcher).rollbacks, 0);
        assert_int_equal(info_of(watcher).tick, info_of(watcher).confirmed_tick);
        assert_int_equal(skua_authority_get_info(rig->authority).spectators, 1);

        skua_player players[PUCK_SEATS];
        assert_int_equal(skua_client_get_players(watcher->client, players, PUCK_SEATS), PUCK_SEATS);
        assert_string_equal(players[0].name, "Ægir");
        assert_int_equal(players[0].state, SKUA_SEAT_PLAYING);
        assert_near(players[0].round_trip, 0.32, 0.04);
        assert_int_equal(players[2].state, SKUA_SEAT_EMPTY);
        hang_up(rig, watcher);
        assert_int_equal(skua_authority_get_info(rig->authority).spectators, 0);
        end_rig(rig);
    }
}

TEST(the_game_sees_one_joined_and_one_left_tick_for_each_player) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){.seats = 1});
        guest *first = invite(rig, link, (skua_client_def){.key = "first"});
        play(rig, 1);
        // The second's hello comes in the same tick as the first's farewell.
        assert_ok(skua_client_leave(first->client));
        guest *second = invite(rig, link, (skua_client_def){0});
        play(rig, 2);
        assert_ended(rig, first, SKUA_ENDED_LEFT, "left");
        assert_in_step(rig, second, 0);
        hang_up(rig, second);
        play(rig, 0.1);
        assert_int_equal(pucks_of(rig->world)->ticks_in[SKUA_SEAT_JOINED], 2);
        assert_int_equal(pucks_of(rig->world)->ticks_in[SKUA_SEAT_LEFT], 2);
        assert_int_equal(pucks_of(rig->world)->ticks_in[SKUA_SEAT_AWAY], 0);
        assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_EMPTY);
        end_rig(rig);
    }
}

TEST(a_key_gets_its_seat_back_until_the_wait_is_over) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){.keep_seat = 3});
        guest *guest = invite(rig, link, (skua_client_def){.key = "secret"});
        guest->restlessness = 20;
        play(rig, 2);
        hang_up(rig, guest);
        struct guest *other = invite(rig, link, (skua_client_def){.key = "secreT"});
        play(rig, 2);
        assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_AWAY);
        assert_int_equal(pucks_of(rig->world)->last.x, 0);
        assert_int_equal(info_of(other).seat, 1);
        call_again(rig, guest);
        play(rig, 4);
        assert_in_step(rig, guest, 0);
        assert_int_equal(info_of(guest).seat, 0);
        assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_PLAYING);
        assert_int_equal(pucks_of(rig->world)->ticks_in[SKUA_SEAT_JOINED], 1);
        hang_up(rig, guest);
        play(rig, 3.1);
        assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_EMPTY);
        end_rig(rig);
    }
}

TEST(datagrams_of_earlier_connections_do_no_harm) {
    for (int seed = 0; seed < 20; seed++) {
        rig *rig = new_rig((skua_authority_def){0});
        rig->dice.state = (uint64_t)seed;
        guest *guest =
            invite(rig, (weather){SKUA_TRANSPORT_DATAGRAMS, 0.3F, 0.14F, 10, 30}, (skua_client_def){.key = "secret"});
        for (int i = 0; i < 6; i++) {
            play(rig, random_between(&rig->dice, 0, 0.5F));
            // A server that knows peers by address keeps the same one.
            if (i % 2)
                assert_ok(skua_client_reconnect(guest->client, time_of(rig, guest)));
            else
                call_again(rig, guest);
        }
        play(rig, 5);
        assert_in_step(rig, guest, 0);
        assert_int_equal(skua_authority_get_info(rig->authority).players, 1);
        end_rig(rig);
    }
}

TEST(a_client_can_reconnect_to_an_authority_that_has_started_again) {
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite_restless(rig, CALM_STREAM, 20);
    play(rig, 10);
    hang_up(rig, guest);
    skua_authority_destroy(rig->authority);
    skua_world_destroy(rig->world);
    rig->world = new_rink((skua_allocator){0});
    skua_authority_def def = {&pucks, sizeof(controls), .seats = 2};
    rig->authority = skua_authority_create(rig->world, &def, rig->now);
    call_again(rig, guest);
    play(rig, 2);
    assert_in_step(rig, guest, 0);
    end_rig(rig);
}

TEST(a_desync_is_counted_reported_and_mended) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite(rig, link, (skua_client_def){0});
        play(rig, 4);
        pucks_of(guest->world)->presses = 99;
        bool stood_still = false;
        for (int frame = 0; frame < 300; frame++) {
            run_frame(rig);
            stood_still |= info_of(guest).phase == SKUA_CLIENT_RESYNCING;
        }
        assert_true(stood_still);
        assert_in_step(rig, guest, 1);
        assert_int_equal(info_of(guest).resyncs, 1);
        assert_int_equal(skua_authority_get_info(rig->authority).desyncs, 1);
        assert_int_equal(pucks_of(guest->world)->presses, 0);
        end_rig(rig);
    }
}

TEST(a_client_that_is_slow_to_load_the_world_does_not_ask_for_another) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite_restless(rig, link, 10);
        for (int frame = 0; frame < 60 && info_of(guest).phase != SKUA_CLIENT_IN_SESSION; frame++) run_frame(rig);
        assert_int_equal(info_of(guest).phase, SKUA_CLIENT_IN_SESSION);
        guest->stalled = true; // as if the advance that loaded it had taken this long
        play(rig, 5);
        guest->stalled = false;
        play(rig, 3);
        assert_in_step(rig, guest, 0);
        assert_int_equal(info_of(guest).resyncs, 0);
        end_rig(rig);
    }
}

TEST(a_stalled_client_is_away_and_then_catches_up_or_resyncs) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite_restless(rig, link, 10);
        play(rig, 2);
        // The last is long enough for the client to stop keeping ticks.
        const double stalls[] = {3, 20, 150};
        for (int i = 0; i < LENGTH(stalls); i++) {
            guest->stalled = true;
            play(rig, stalls[i]);
            assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_AWAY);
            guest->stalled = false;
            run_frame(rig);
            assert_between(info_of(guest).ticks, 0, 60);
            play(rig, 3);
            assert_in_step(rig, guest, 0);
            assert_int_equal(info_of(guest).resyncs, i);
            assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_PLAYING);
        }
        end_rig(rig);
    }
}

TEST(prediction_stops_while_the_network_is_out_and_goes_on_afterwards) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite_restless(rig, link, 50);
        play(rig, 2);
        guest->up.cut = guest->down.cut = true;
        play(rig, 7);
        assert_int_equal(info_of(guest).tick - info_of(guest).confirmed_tick, 60);
        assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_AWAY);
        guest->up.cut = guest->down.cut = false;
        play(rig, 4);
        assert_in_step(rig, guest, 0);
        assert_int_equal(info_of(guest).resyncs, 0);
        assert_int_equal(state_of_seat(rig, 0), SKUA_SEAT_PLAYING);
        end_rig(rig);
    }
}

TEST(a_saved_world_of_megabytes_arrives_and_is_caught_up_from) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        skua_world *world = new_rink((skua_allocator){0});
        for (int i = 0; i < 55000; i++) new_ball(world, 0.1F, FIXED(.position = {(float)i, -100}), NULL);
        skua_bytes saved;
        assert_ok(skua_world_save(world, &saved));
        assert_above((double)saved.size, 3e6);
        rig *rig = rig_in(world, (skua_authority_def){0});
        guest *guest = invite(rig, link, (skua_client_def){0});
        while (info_of(guest).phase == SKUA_CLIENT_CONNECTING && rig->now < 30) run_frame(rig);
        play(rig, 3);
        assert_in_step(rig, guest, 0);
        assert_int_equal(skua_authority_get_info(rig->authority).states_sent, 1);
        assert_below((double)guest->down.bytes, 1.3 * (double)saved.size);
        end_rig(rig);
    }
}

TEST(an_input_only_client_plays_without_a_world) {
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite(rig, CALM_STREAM, (skua_client_def){.input_only = true});
    guest->input.x = 77;
    play(rig, 3);
    assert_int_equal(pucks_of(rig->world)->last.x, 77);
    assert_int_equal(info_of(guest).phase, SKUA_CLIENT_IN_SESSION);
    assert_int_equal(skua_world_get_step_count(guest->world), 0);
    assert_int_equal(skua_authority_get_info(rig->authority).states_sent, 0);
    end_rig(rig);
}

TEST(a_recorded_match_verifies) {
    skua_world *world = new_rink((skua_allocator){0});
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){.game = &pucks});
    rig *rig = rig_in(world, (skua_authority_def){.recorder = recorder});
    for (int i = 0; i < 3; i++) invite_restless(rig, ROUGH_DATAGRAMS, 10), play(rig, 2);
    assert_ok(skua_recorder_finish(recorder));
    skua_bytes bytes = skua_recorder_take(recorder);
    skua_replay *replay = skua_replay_open(bytes.data, bytes.size, &(skua_replay_options){.games = &pucks, 1}, NULL);
    skua_world *viewer = new_space();
    assert_ok(skua_replay_verify(replay, viewer, NULL));
    assert_int_equal(skua_replay_get_info(replay).last_tick, 360);
    skua_client_info info = info_of(&rig->guests[0]);
    assert_int_equal(skua_replay_get_hash(replay, info.checked_tick), info.checked_hash);
    finish(viewer);
    skua_replay_close(replay);
    end_rig(rig);
    skua_recorder_destroy(recorder);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_late_joiner_and_a_spectator_catch_up_from_a_saved_world),
        cmocka_unit_test(the_game_sees_one_joined_and_one_left_tick_for_each_player),
        cmocka_unit_test(a_key_gets_its_seat_back_until_the_wait_is_over),
        cmocka_unit_test(datagrams_of_earlier_connections_do_no_harm),
        cmocka_unit_test(a_client_can_reconnect_to_an_authority_that_has_started_again),
        cmocka_unit_test(a_desync_is_counted_reported_and_mended),
        cmocka_unit_test(a_client_that_is_slow_to_load_the_world_does_not_ask_for_another),
        cmocka_unit_test(a_stalled_client_is_away_and_then_catches_up_or_resyncs),
        cmocka_unit_test(prediction_stops_while_the_network_is_out_and_goes_on_afterwards),
        cmocka_unit_test(a_saved_world_of_megabytes_arrives_and_is_caught_up_from),
        cmocka_unit_test(an_input_only_client_plays_without_a_world),
        cmocka_unit_test(a_recorded_match_verifies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
