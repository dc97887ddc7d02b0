// Every way in which a connection ends or a call is refused.
#include "net/rig.h"
#include "net/wire.h"

// Makes a session with one player who does no wrong.
static rig *new_host(skua_authority_def def) {
    rig *rig = new_rig(def);
    invite_restless(rig, CALM_STREAM, 10);
    play(rig, 0.5);
    return rig;
}

static void end_host(rig *rig) {
    play(rig, 1);
    assert_in_step(rig, &rig->guests[0], 0);
    end_rig(rig);
}

static void assert_turned_away(rig *rig, weather link, skua_client_def def, skua_ending ending, const char *words) {
    guest *guest = invite(rig, link, def);
    play(rig, 1);
    assert_ended(rig, guest, ending, words);
    assert_false(skua_authority_get_peer(rig->authority, guest->peer).joined);
}

TEST(another_game_and_a_full_session_are_refused_in_words) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_host((skua_authority_def){.seats = 1, .no_spectators = true});
        rig->may_fail = true;
        assert_turned_away(rig, link, (skua_client_def){&(skua_game){"chess", 1, tick_pucks}}, SKUA_ENDED_MISMATCH,
                           "the game differs: the client has \"chess\", and the authority \"pucks\"");
        assert_turned_away(rig, link, (skua_client_def){&(skua_game){"pucks", 2, tick_pucks}}, SKUA_ENDED_MISMATCH,
                           "the rules version differs: the client has 2, and the authority 1");
        assert_turned_away(rig, link, (skua_client_def){.input_size = 3}, SKUA_ENDED_MISMATCH, "input size");
        assert_turned_away(rig, link, (skua_client_def){0}, SKUA_ENDED_FULL, "full");
        assert_turned_away(rig, link, (skua_client_def){.spectator = true}, SKUA_ENDED_FULL, "full");
        end_host(rig);
    }
}

TEST(another_protocol_or_simulation_version_is_refused_in_words) {
    const struct {
        skua_transport transport;
        size_t offset, size; // of the byte that is changed, and of what is sent; 0 for all
        const char *words;
    } cases[] = {{SKUA_TRANSPORT_STREAM, 2, 0, "the protocol differs: the client has 99"},
                 {SKUA_TRANSPORT_STREAM, 6, 0, "the simulation version differs: the client has 99"},
                 {SKUA_TRANSPORT_DATAGRAMS, 0, 5, "the protocol differs"}};
    for (int i = 0; i < LENGTH(cases); i++) {
        rig *rig = new_host((skua_authority_def){0});
        guest *guest = invite(rig, (weather){cases[i].transport}, (skua_client_def){0});
        uint8_t hello[SKUA_MAX_PACKET];
        skua_bytes packet = skua_client_take(guest->client);
        memcpy(hello, packet.data, packet.size);
        hello[cases[i].offset] = 99;
        assert_ok(skua_authority_receive(rig->authority, guest->peer, hello,
                                         cases[i].size ? cases[i].size : packet.size, rig->now));
        play(rig, 0.1);
        assert_ended(rig, guest, SKUA_ENDED_MISMATCH, cases[i].words);
        end_host(rig);
    }
}

TEST(a_dismissed_player_loses_the_seat_and_a_replaced_one_passes_it_on) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_host((skua_authority_def){0});
        guest *first = invite(rig, link, (skua_client_def){.key = "secret"});
        play(rig, 1);
        guest *second = invite(rig, link, (skua_client_def){.key = "secret"});
        play(rig, 2);
        assert_ended(rig, first, SKUA_ENDED_REPLACED, "another connection");
        assert_in_step(rig, second, 0);
        assert_int_equal(info_of(second).seat, 1);
        assert_ok(skua_authority_dismiss(rig->authority, second->peer, "back at 5 — 100%s\nforged line"));
        play(rig, 0.2);
        assert_ended(rig, second, SKUA_ENDED_DISMISSED, "");
        assert_string_equal(info_of(second).reason, "back at 5 — 100%s");
        assert_int_equal(state_of_seat(rig, 1), SKUA_SEAT_EMPTY);
        end_host(rig);
    }
}

TEST(silent_and_slow_peers_are_dropped_and_keep_their_seats) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_host((skua_authority_def){.timeout = 2});
        guest *silent = invite(rig, link, (skua_client_def){.key = "a"}),
              *slow = invite(rig, link, (skua_client_def){.key = "b", .timeout = 60});
        skua_peer mute = skua_authority_connect(rig->authority, link.transport, rig->now);
        play(rig, 1);
        silent->up.cut = slow->down.cut = true;
        play(rig, 9);
        assert_ended(rig, silent, SKUA_ENDED_SILENT, "silent");
        assert_int_equal(skua_authority_get_peer(rig->authority, mute).ending, SKUA_ENDED_SILENT);
        assert_int_equal(skua_authority_get_peer(rig->authority, slow->peer).ending, SKUA_ENDED_SLOW);
        assert_int_equal(state_of_seat(rig, 1), SKUA_SEAT_AWAY);
        assert_int_equal(state_of_seat(rig, 2), SKUA_SEAT_AWAY);
        end_host(rig);
    }
}

TEST(a_client_gives_up_on_a_silent_authority) {
    rig *rig = new_host((skua_authority_def){0});
    guest *guest = invite(rig, CALM_DATAGRAMS, (skua_client_def){.key = "a", .timeout = 1});
    play(rig, 1);
    guest->down.cut = true;
    play(rig, 1.5);
    assert_int_equal(info_of(guest).ending, SKUA_ENDED_SILENT);
    assert_int_equal(state_of_seat(rig, 1), SKUA_SEAT_AWAY);
    end_host(rig);
}

// Hands the authority a message of this kind, as if from a guest on a stream.
#define FORGE(rig, guest, kind, ...) forge(rig, guest, kind, (uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__}))

static void forge(rig *rig, guest *guest, message_kind kind, const uint8_t *fields, size_t size) {
    uint8_t header[] = {(uint8_t)(kind | size << 4), (uint8_t)(size >> 4)};
    assert_ok(skua_authority_receive(rig->authority, guest->peer, header, sizeof header, rig->now));
    assert_ok(skua_authority_receive(rig->authority, guest->peer, fields, size, rig->now));
}

static guest *invite_forger(rig *rig, bool spectator) {
    guest *guest = invite(rig, CALM_STREAM, (skua_client_def){.spectator = spectator});
    guest->stalled = true;
    play(rig, 0.2);
    return guest;
}

TEST(a_client_can_send_nothing_but_its_own_input_in_order) {
    rig *rig = new_host((skua_authority_def){0});
    enum { FORGERS = 6 };
    guest *guests[FORGERS];
    for (int i = 0; i < FORGERS; i++) guests[i] = invite_forger(rig, i == 0);
    FORGE(rig, guests[0], MESSAGE_INPUT, 100, 1, 2, 3, 4);
    FORGE(rig, guests[1], MESSAGE_TICK, 0, 1);
    FORGE(rig, guests[2], MESSAGE_INPUT, 0xFF, 0x7F, 1, 2, 3, 4); // far in the future
    FORGE(rig, guests[3], MESSAGE_INPUT, 100, 1, 2, 3, 4, 5, 6);
    FORGE(rig, guests[4], MESSAGE_INPUT, 100, 1, 2, 3, 4);
    assert_int_equal(skua_authority_get_peer(rig->authority, guests[4]->peer).ending, SKUA_NOT_ENDED);
    FORGE(rig, guests[4], MESSAGE_INPUT, 99, 1, 2, 3, 4);
    assert_ok(skua_authority_receive(rig->authority, guests[5]->peer, "GET / HTTP/1.1", 14, rig->now));
    play(rig, 0.2);
    for (int i = 0; i < FORGERS; i++) assert_ended(rig, guests[i], SKUA_ENDED_MALFORMED, "malformed");
    assert_int_equal(skua_authority_get_info(rig->authority).players, 1);
    end_host(rig);
}

TEST(resyncs_are_rationed_and_a_flood_is_cut_off) {
    rig *rig = new_host((skua_authority_def){0});
    guest *guest = invite_forger(rig, false);
    guest->down.cut = true;
    for (int frame = 0; frame < 300; frame++) {
        FORGE(rig, guest, MESSAGE_ASK, 0, 0, 0, 0, 0, 0, 0, 0);
        run_frame(rig);
        while (skua_authority_take(rig->authority, guest->peer).size) {
        }
    }
    assert_between((double)skua_authority_get_info(rig->authority).states_sent, 2 + 4, 2 + 5);
    guest->down.cut = false;
    for (int i = 0; i < 20000; i++) FORGE(rig, guest, MESSAGE_PING, 0, 0);
    play(rig, 0.2);
    assert_ended(rig, guest, SKUA_ENDED_FLOODING, "too much");
    end_host(rig);
}

static skua_result tick_badly(void *context, skua_world *world, const void *input, size_t size) {
    if (skua_world_get_step_count(world) < 60) return tick_pucks(NULL, world, input, size);
    return context ? skua_world_refuse(world, SKUA_OVER_LIMIT, context) : SKUA_OK;
}

TEST(a_tick_that_fails_or_does_not_step_ends_the_session) {
    char words[] = "too many pucks";
    for (int refuses = 0; refuses < 2; refuses++) {
        rig *rig = new_rig((skua_authority_def){&(skua_game){"pucks", 1, tick_badly, refuses ? words : NULL}});
        guest *guest = invite(rig, CALM_STREAM, (skua_client_def){0});
        rig->may_fail = true;
        play(rig, 2);
        assert_ended(rig, guest, SKUA_ENDED_FAILED, refuses ? words : "exactly once");
        assert_int_equal(skua_authority_advance(rig->authority, 3), refuses ? SKUA_OVER_LIMIT : SKUA_BAD_ARGUMENT);
        assert_int_equal(skua_authority_get_info(rig->authority).tick, 60);
        end_rig(rig);
    }
}

TEST(bad_definitions_are_refused_by_name) {
    skua_world *world = new_space();
    const char *too_long = "0123456789 0123456789 0123456789 0123456789 0123456789 0123456789";
    assert_null(skua_authority_create(NULL, &(skua_authority_def){&pucks, 4}, 0));
    assert_refused(world, !skua_authority_create(world, NULL, 0), "def");
    assert_refused(world, !skua_authority_create(world, &(skua_authority_def){0}, 0), "game");
    assert_refused(world, !skua_authority_create(world, &(skua_authority_def){&pucks, 17}, 0), "input_size");
    assert_refused(world, !skua_authority_create(world, &(skua_authority_def){&pucks, 4, 65}, 0), "seats");
    assert_refused(world, !skua_authority_create(world, &(skua_authority_def){&pucks, 4, .timeout = NAN}, 0),
                   "timeout");
    assert_refused(world, !skua_authority_create(world, &(skua_authority_def){&pucks, 4}, INFINITY), "now");
    assert_refused(world, !skua_client_create(world, &(skua_client_def){&(skua_game){"x"}, 4}, 0), "tick function");
    assert_refused(world, !skua_client_create(world, &(skua_client_def){&pucks, 4, "a\nb"}, 0), "name");
    assert_refused(world, !skua_client_create(world, &(skua_client_def){&pucks, 4, "\xFF"}, 0), "name");
    assert_refused(world, !skua_client_create(world, &(skua_client_def){&pucks, 4, too_long}, 0), "name");
    assert_refused(world, !skua_client_create(world, &(skua_client_def){&pucks, 4, .key = too_long}, 0), "key");
    assert_refused(world, !skua_client_create(world, &(skua_client_def){&pucks, 4, .transport = 2}, 0), "transport");
    skua_world_destroy(world);
}

TEST(bad_times_and_stale_peers_are_refused_and_change_nothing) {
    rig *rig = new_host((skua_authority_def){0});
    guest *guest = &rig->guests[0];
    const double times[] = {NAN, INFINITY, 0.1};
    for (int i = 0; i < LENGTH(times); i++) {
        assert_refused(rig->world, skua_authority_advance(rig->authority, times[i]), "now");
        assert_refused(rig->world, skua_authority_receive(rig->authority, guest->peer, "x", 1, times[i]), "now");
        assert_refused(guest->world, skua_client_advance(guest->client, &guest->input, 4, times[i]), "now");
        assert_refused(guest->world, skua_client_reconnect(guest->client, times[i]), "now");
    }
    assert_refused(guest->world, skua_client_advance(guest->client, &guest->input, 3, 2000), "input");
    assert_refused(guest->world, skua_client_receive(guest->client, NULL, 3, 2000), "bytes");
    skua_peer stale = skua_authority_connect(rig->authority, SKUA_TRANSPORT_STREAM, rig->now);
    assert_ok(skua_authority_disconnect(rig->authority, stale));
    assert_int_not_equal(skua_authority_connect(rig->authority, SKUA_TRANSPORT_STREAM, rig->now).id, stale.id);
    assert_int_equal(skua_authority_disconnect(rig->authority, stale), SKUA_BAD_HANDLE);
    assert_int_equal(skua_authority_take(rig->authority, (skua_peer){0}).size, 0);
    end_host(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(another_game_and_a_full_session_are_refused_in_words),
        cmocka_unit_test(another_protocol_or_simulation_version_is_refused_in_words),
        cmocka_unit_test(a_dismissed_player_loses_the_seat_and_a_replaced_one_passes_it_on),
        cmocka_unit_test(silent_and_slow_peers_are_dropped_and_keep_their_seats),
        cmocka_unit_test(a_client_gives_up_on_a_silent_authority),
        cmocka_unit_test(a_client_can_send_nothing_but_its_own_input_in_order),
        cmocka_unit_test(resyncs_are_rationed_and_a_flood_is_cut_off),
        cmocka_unit_test(a_tick_that_fails_or_does_not_step_ends_the_session),
        cmocka_unit_test(bad_definitions_are_refused_by_name),
        cmocka_unit_test(bad_times_and_stale_peers_are_refused_and_change_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
