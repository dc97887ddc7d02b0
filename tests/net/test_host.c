// What a host can do: give commands, admit players, and carry messages.
#include "net/ledger.h"

#include <stdio.h>

enum { TEAM = 1, CHEAT = 2, CHAT = 3, START = 4 };

typedef struct minutes {
    skua_game_event events[256]; // of the commands that the first guest has had confirmed
    int count;
    char heard[MOST_GUESTS][64];
} minutes;

// It grants teams, refuses cheats, and passes on chat.
static void chair(rig *rig) {
    minutes *kept = rig->watched;
    skua_message messages[16];
    for (int i = 0, count = skua_authority_get_messages(rig->authority, messages, LENGTH(messages)); i < count; i++) {
        const skua_message *each = &messages[i];
        if (!each->request)
            assert_ok(
                skua_authority_broadcast(rig->authority, each->seat, each->kind, each->data.data, each->data.size));
        if (each->request && each->kind == TEAM)
            assert_ok(skua_authority_command(rig->authority, each->seat, each->kind, each->data.data, each->data.size));
        if (each->request && each->kind == CHEAT)
            assert_ok(skua_authority_send(rig->authority, each->peer, SKUA_HOST, CHAT, "no", 2));
    }
    for (int k = 0; k < rig->count; k++) {
        for (int i = 0, count = skua_client_get_messages(rig->guests[k].client, messages, LENGTH(messages)); i < count;
             i++) {
            char *line = kept->heard[k] + strlen(kept->heard[k]);
            (void)snprintf(line, sizeof kept->heard[k] - (size_t)(line - kept->heard[k]), "%d:%.*s ", messages[i].seat,
                           (int)messages[i].data.size, (const char *)messages[i].data.data);
        }
    }
    skua_notice notices[512];
    for (int i = 0, count = skua_client_get_notices(rig->guests[0].client, notices, LENGTH(notices)); i < count; i++)
        if (notices[i].verdict == SKUA_NOTICE_CONFIRMED) kept->events[kept->count++] = notices[i].event;
}

static rig *new_meeting(weather link, minutes *kept, skua_world *world, skua_recorder *recorder) {
    rig *rig = rig_in(world, (skua_authority_def){&commanded, .recorder = recorder});
    rig->watch = chair, rig->watched = kept;
    for (int i = 0; i < 3; i++) invite(rig, link, (skua_client_def){&commanded, .spectator = i == 2}), play(rig, 1.5);
    return rig;
}

TEST(commands_reach_every_tick_once_in_order_and_are_recorded) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        minutes kept = {0};
        skua_world *world = new_rink((skua_allocator){0}), *again = new_space();
        skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){&commanded});
        rig *rig = new_meeting(link, &kept, world, recorder);
        const uint64_t first_tick = skua_authority_get_info(rig->authority).tick + 1;
        const uint8_t data[SKUA_MAX_COMMAND] = {1, 2, 3};
        for (uint32_t i = 0; i < 200; i++) {
            assert_ok(skua_authority_command(rig->authority, SKUA_HOST, i, data, i < 40 ? sizeof data : i % 5));
            if (i >= 39 && i % 3 == 0) run_frame(rig); // the first tick's are many packets long
        }
        play(rig, 3);
        assert_int_equal(kept.count, 200);
        for (uint32_t i = 0; i < 200; i++)
            assert_true(kept.events[i].object == i && (int)kept.events[i].subject == SKUA_HOST);
        for (int i = 0; i < rig->count; i++) assert_in_step(rig, &rig->guests[i], 0);
        const skua_bytes bytes = skua_recorder_take(recorder);
        skua_replay *replay =
            skua_replay_open(bytes.data, bytes.size, &(skua_replay_options){.games = &commanded, 1}, NULL);
        assert_ok(skua_replay_verify(replay, again, NULL));
        skua_command first;
        assert_int_equal(skua_replay_get_commands(replay, first_tick, &first, 1), 40);
        assert_memory_equal(first.data.data, data, sizeof data);
        assert_int_equal(skua_replay_get_commands(replay, first_tick - 1, NULL, 0), 0);
        skua_replay_close(replay), end_rig(rig), skua_recorder_destroy(recorder), finish(again);
    }
}

TEST(a_players_request_is_a_command_only_with_the_hosts_consent) {
    minutes kept = {0};
    rig *rig = new_meeting(ROUGH_DATAGRAMS, &kept, new_rink((skua_allocator){0}), NULL);
    assert_ok(skua_client_request(rig->guests[1].client, CHEAT, NULL, 0));
    assert_ok(skua_client_request(rig->guests[1].client, TEAM, "red", 3));
    play(rig, 2);
    assert_int_equal(kept.count, 1);
    assert_true(kept.events[0].subject == 1 && kept.events[0].object == TEAM && kept.events[0].value == 3);
    assert_string_equal(kept.heard[0], ""), assert_string_equal(kept.heard[1], "-2:no ");
    end_rig(rig);
}

TEST(messages_arrive_once_in_order_and_leave_the_simulation_alone) {
    FOR_LINKS (link, ROUGH_STREAM, ROUGH_DATAGRAMS) {
        minutes kept = {0};
        rig *rig = new_meeting(link, &kept, new_rink((skua_allocator){0}), NULL);
        const uint64_t rollbacks = info_of(&rig->guests[0]).rollbacks;
        assert_ok(skua_client_send(rig->guests[1].client, CHAT, "a", 1));
        assert_ok(skua_client_send(rig->guests[1].client, CHAT, "b", 1));
        play(rig, 2);
        assert_ok(skua_client_send(rig->guests[2].client, CHAT, "c", 1));
        play(rig, 2);
        for (int i = 0; i < rig->count; i++) assert_string_equal(kept.heard[i], "1:a 1:b -1:c ");
        assert_int_equal(info_of(&rig->guests[0]).rollbacks, rollbacks);
        end_rig(rig);
    }
}

TEST(a_game_without_a_session_gives_itself_commands_for_one_tick) {
    skua_world *world = new_rink((skua_allocator){0});
    assert_ok(skua_world_queue_command(world, 3, START, "go", 2));
    for (int tick = 0; tick < 2; tick++) {
        skua_game_event event = {0};
        assert_ok(skua_world_tick(world, &commanded, NULL, 0));
        assert_int_equal(skua_world_get_game_events(world, &event, 1), !tick);
        assert_int_equal(event.subject, tick ? 0 : 3);
    }
    finish(world);
}

TEST(the_host_admits_or_refuses_each_client_in_its_own_time_and_chooses_the_seat) {
    FOR_LINKS (link, CALM_STREAM, CALM_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){.timeout = 2, .host_admits = true});
        guest *known = invite(rig, link, (skua_client_def){.name = "Zoë", .key = "friend", .timeout = 2});
        guest *stranger = invite(rig, link, (skua_client_def){.key = "guess"});
        play(rig, 5);
        const skua_peer_info asking = skua_authority_get_peer(rig->authority, known->peer);
        assert_true(asking.waiting && !asking.joined && asking.seat == SKUA_NO_SEAT);
        assert_string_equal(asking.name, "Zoë"), assert_string_equal(asking.key, "friend");
        assert_int_equal(info_of(known).phase, SKUA_CLIENT_CONNECTING);
        assert_int_equal(skua_authority_get_info(rig->authority).states_sent, 0);
        assert_ok(skua_authority_admit(rig->authority, known->peer, 5));
        assert_fails(rig->world, skua_authority_admit(rig->authority, stranger->peer, 5), SKUA_BAD_ARGUMENT,
                     "another player holds");
        assert_ok(skua_authority_dismiss(rig->authority, stranger->peer, "not on the list"));
        play(rig, 2);
        assert_ended(rig, stranger, SKUA_ENDED_DISMISSED, "not on the list");
        assert_in_step(rig, known, 0);
        assert_int_equal(info_of(known).seat, 5);

        call_again(rig, known);
        play(rig, 1);
        assert_int_equal(skua_authority_get_peer(rig->authority, known->peer).seat, 5);
        assert_fails(rig->world, skua_authority_admit(rig->authority, known->peer, 4), SKUA_BAD_ARGUMENT,
                     "holds another seat");
        assert_ok(skua_authority_admit(rig->authority, known->peer, SKUA_NO_SEAT));
        play(rig, 2);
        assert_in_step(rig, known, 0);
        assert_int_equal(info_of(known).seat, 5);
        end_rig(rig);
    }
}

TEST(bad_commands_and_messages_are_refused_in_words) {
    static const uint8_t data[SKUA_MAX_COMMAND + 1];
    rig *rig = new_rig((skua_authority_def){0});
    guest *watcher = invite(rig, CALM_STREAM, (skua_client_def){.spectator = true});
    skua_authority *host = rig->authority;
    assert_fails(rig->world, skua_authority_send(host, watcher->peer, SKUA_HOST, 0, NULL, 0), SKUA_BAD_ARGUMENT,
                 "not joined");
    assert_fails(rig->world, skua_authority_command(host, PUCK_SEATS, 0, NULL, 0), SKUA_BAD_ARGUMENT, "seat is 8");
    assert_fails(rig->world, skua_authority_command(host, SKUA_NO_SEAT, 0, NULL, 0), SKUA_BAD_ARGUMENT, "seat is -1");
    assert_fails(rig->world, skua_authority_command(host, 0, 0, data, sizeof data), SKUA_OVER_LIMIT, "401 bytes");
    assert_fails(rig->world, skua_authority_broadcast(host, 0, 0, NULL, 1), SKUA_BAD_ARGUMENT, "data is NULL");
    for (int i = 0; i < SKUA_MAX_TICK_COMMANDS / (SKUA_MAX_COMMAND + 8); i++)
        assert_ok(skua_authority_command(host, 0, 0, data, SKUA_MAX_COMMAND));
    assert_fails(rig->world, skua_authority_command(host, 0, 0, data, SKUA_MAX_COMMAND), SKUA_OVER_LIMIT,
                 "bytes of commands");
    assert_fails(watcher->world, skua_client_request(watcher->client, 0, NULL, 0), SKUA_BAD_ARGUMENT, "spectator");
    assert_fails(watcher->world, skua_client_read_confirmed(watcher->client, NULL, NULL), SKUA_BAD_ARGUMENT,
                 "read is NULL");
    play(rig, 2);
    assert_in_step(rig, watcher, 0);
    end_rig(rig);
}

TEST(a_peer_that_takes_no_messages_ends_as_slow_and_holds_no_more_memory) {
    static const uint8_t data[SKUA_MAX_COMMAND];
    rig *rig = new_rig((skua_authority_def){0});
    guest *guest = invite(rig, CALM_STREAM, (skua_client_def){0});
    play(rig, 1);
    for (int i = 0; i < 1000; i++)
        assert_ok(skua_authority_broadcast(rig->authority, SKUA_HOST, CHAT, data, sizeof data));
    play(rig, 1);
    assert_ended(rig, guest, SKUA_ENDED_SLOW, "too slow");
    end_rig(rig);
}

TEST(a_client_that_sends_all_that_it_may_is_paced_and_not_taken_for_a_flood) {
    const uint8_t data[SKUA_MAX_COMMAND] = {0};
    FOR_LINKS (link, CALM_STREAM, ROUGH_DATAGRAMS) {
        rig *rig = new_rig((skua_authority_def){0});
        guest *guest = invite_restless(rig, link, 100);
        int sent = 0, heard = 0;
        for (int frame = 0; frame < 600; frame++) {
            while (frame < 240 && skua_client_send(guest->client, CHAT, data, sizeof data) == SKUA_OK) sent++;
            run_frame(rig);
            heard += skua_authority_get_messages(rig->authority, NULL, 0);
        }
        assert_in_step(rig, guest, 0);
        assert_above(sent, 70);
        assert_int_equal(heard, sent);
        end_rig(rig);
    }
}

TEST(of_two_waiting_peers_with_one_key_the_last_admitted_has_the_seat_and_a_silent_one_stops_waiting) {
    rig *rig = new_rig((skua_authority_def){.host_admits = true, .timeout = 2});
    for (int i = 0; i < 3; i++) invite(rig, CALM_DATAGRAMS, (skua_client_def){.key = "key"}), play(rig, 0.3);
    guest *first = &rig->guests[0], *second = &rig->guests[1], *silent = &rig->guests[2];
    silent->up.cut = true;
    assert_ok(skua_client_reconnect(second->client, time_of(rig, second)));
    play(rig, 3);
    assert_ended(rig, silent, SKUA_ENDED_SILENT, "silent");
    assert_fails(rig->world, skua_authority_admit(rig->authority, silent->peer, 0), SKUA_BAD_ARGUMENT, "not waiting");
    assert_ok(skua_authority_admit(rig->authority, first->peer, 3));
    assert_fails(rig->world, skua_authority_admit(rig->authority, second->peer, 4), SKUA_BAD_ARGUMENT, "another seat");
    assert_ok(skua_authority_admit(rig->authority, second->peer, SKUA_NO_SEAT));
    play(rig, 2);
    assert_ended(rig, first, SKUA_ENDED_REPLACED, "took the seat");
    assert_in_step(rig, second, 0);
    assert_int_equal(info_of(second).seat, 3);
    end_rig(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(commands_reach_every_tick_once_in_order_and_are_recorded),
        cmocka_unit_test(a_players_request_is_a_command_only_with_the_hosts_consent),
        cmocka_unit_test(messages_arrive_once_in_order_and_leave_the_simulation_alone),
        cmocka_unit_test(a_game_without_a_session_gives_itself_commands_for_one_tick),
        cmocka_unit_test(the_host_admits_or_refuses_each_client_in_its_own_time_and_chooses_the_seat),
        cmocka_unit_test(bad_commands_and_messages_are_refused_in_words),
        cmocka_unit_test(a_peer_that_takes_no_messages_ends_as_slow_and_holds_no_more_memory),
        cmocka_unit_test(a_client_that_sends_all_that_it_may_is_paced_and_not_taken_for_a_flood),
        cmocka_unit_test(
            of_two_waiting_peers_with_one_key_the_last_admitted_has_the_seat_and_a_silent_one_stops_waiting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
