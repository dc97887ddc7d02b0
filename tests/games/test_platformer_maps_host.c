// The platformer's host: changes of level, requests and chat.
#include "hosting.h"

typedef struct room {
    rig *rig;
    skua_world *levels[LEVELS];
    platformer_host host;
    int heard[3][PLATFORMER_DECLINED + 1]; // by each guest, of each kind
    char latest[3][SKUA_MAX_COMMAND + 1];
    int latest_seat[3];
} room;

static void serve_and_listen(rig *rig) {
    room *room = rig->watched;
    assert_ok(platformer_host_update(&room->host));
    for (int i = 0; i < rig->count; i++) {
        skua_message messages[32];
        for (int k = 0, count = skua_client_get_messages(rig->guests[i].client, messages, 32); k < count; k++) {
            room->heard[i][messages[k].kind]++, room->latest_seat[i] = messages[k].seat;
            memcpy(room->latest[i], messages[k].data.data, messages[k].data.size);
            room->latest[i][messages[k].data.size] = 0;
        }
    }
}

// Two players, and a spectator, in the second level.
static guest *open_room(room *room) {
    start_levels(room->levels);
    rig *rig = room->rig = rig_in(start_level(level_names[1], SEATS),
                                  (skua_authority_def){platformer_game(), PLATFORMER_INPUT_SIZE, SEATS});
    room->host = (platformer_host){rig->authority, rig->world, room->levels, LEVELS};
    rig->watch = serve_and_listen, rig->watched = room;
    for (int i = 0; i < 3; i++)
        invite_with_levels(rig, room->levels, CALM_STREAM, (skua_client_def){.spectator = i == 2});
    play(rig, 1);
    return rig->guests;
}

static void close_room(room *room) { end_rig(room->rig), finish_levels(room->levels); }

static void assert_level(const room *room, int number, int changes) {
    assert_int_equal(skua_authority_get_info(room->rig->authority).world_changes, changes);
    for (int i = 0; i < room->rig->count; i++)
        assert_int_equal(platformer_get_state(room->rig->guests[i].world).level, number);
}

// The clients learn of it by a desync.
static void carry_home(room *room, int seat) {
    static platformer_prop props[PLATFORMER_MAX_PROPS];
    platformer_hero heroes[SEATS];
    skua_world *world = room->rig->world;
    platformer_get_heroes(world, heroes, SEATS);
    for (int i = 0, count = platformer_get_props(world, props, LENGTH(props)); i < count; i++)
        if (props[i].kind == PLATFORMER_GOAL)
            assert_ok(skua_body_teleport(world, heroes[seat].body, props[i].center, 0));
}

TEST(the_next_level_starts_six_seconds_after_the_last_hero_is_home_and_the_first_follows_the_last) {
    room room = {0};
    open_room(&room);
    carry_home(&room, 0);
    play(room.rig, 7);
    assert_level(&room, 2, 0);
    carry_home(&room, 1);
    play(room.rig, 5.9);
    assert_level(&room, 2, 0);
    play(room.rig, 1);
    assert_level(&room, 3, 1);
    carry_home(&room, 0), carry_home(&room, 1);
    play(room.rig, 7);
    assert_level(&room, 1, 2);
    close_room(&room);
}

TEST(a_host_that_takes_over_a_finished_level_waits_the_whole_six_seconds) {
    room room = {0};
    open_room(&room);
    play(room.rig, 6);
    carry_home(&room, 0), carry_home(&room, 1);
    play(room.rig, 1);
    room.host = (platformer_host){room.rig->authority, room.rig->world, room.levels, LEVELS};
    play(room.rig, 5.9);
    assert_level(&room, 2, 0);
    play(room.rig, 1);
    assert_level(&room, 3, 1);
    close_room(&room);
}

TEST(a_player_may_choose_a_level_or_restart_but_not_twice_in_two_seconds) {
    room room = {0};
    guest *guests = open_room(&room);
    ask_for_level(&guests[0], 0), ask_for_level(&guests[0], LEVELS + 1);
    assert_ok(skua_client_request(guests[0].client, PLATFORMER_CHOOSE_LEVEL, NULL, 0));
    assert_ok(skua_client_request(guests[0].client, 99, "\1", 1));
    play(room.rig, 0.5);
    assert_level(&room, 2, 0);
    assert_int_equal(room.heard[0][PLATFORMER_DECLINED], 3);
    ask_for_level(&guests[1], 3);
    play(room.rig, 1.7);
    assert_int_equal(room.latest_seat[0], info_of(&guests[1]).seat);
    ask_for_level(&guests[0], 1);
    play(room.rig, 0.5);
    assert_contains(room.latest[0], "only just begun");
    assert_level(&room, 3, 1);
    ask_for_level(&guests[0], 3);
    play(room.rig, 0.5);
    assert_level(&room, 3, 2);
    close_room(&room);
}

TEST(only_short_utf8_without_control_characters_is_relayed) {
    char longest[PLATFORMER_MAX_CHAT + 2] = {0};
    memset(longest, 'a', PLATFORMER_MAX_CHAT + 1);
    const char *bad[] = {"",
                         "a\n",
                         "\x1b[0m",
                         "\x7f",
                         "\xc2\x9f",
                         "\xa0",
                         "\xc3",
                         "\xc3z",
                         "\xc1\x81",
                         "\xe0\x9f\xbf",
                         "\xed\xa0\x80",
                         "\xf0\x8f\xbf\xbf",
                         "\xf4\x90\x80\x80",
                         "\xf8\x90\x80\x80",
                         longest};
    const char *good[] = {"<b>hi</b> ~", "\xc2\xa0\xe0\xa0\x80\xed\x9f\xbf", "\xf0\x9f\x90\x9f\xf4\x8f\xbf\xbf",
                          longest + 1};
    room room = {0};
    guest *guests = open_room(&room);
    for (int i = 0; i < LENGTH(bad); i++) say(&guests[1], bad[i]);
    say(&guests[2], "from the stands");
    play(room.rig, 0.5);
    assert_int_equal(room.heard[1][PLATFORMER_DECLINED], LENGTH(bad));
    assert_contains(room.latest[2], "Only players");
    assert_int_equal(room.heard[0][PLATFORMER_CHAT] + room.heard[0][PLATFORMER_DECLINED], 0);
    for (int i = 0; i < LENGTH(good); i++) {
        say(&guests[1], good[i]);
        play(room.rig, 0.3);
        for (int k = 0; k < 3; k++) assert_string_equal(room.latest[k], good[i]);
        assert_int_equal(room.latest_seat[0], info_of(&guests[1]).seat);
    }
    close_room(&room);
}

TEST(a_seat_may_send_five_lines_at_once_and_then_one_a_second) {
    room room = {0};
    guest *guests = open_room(&room);
    for (int round = 0; round < 2; round++) {
        for (int i = 0; i < 10; i++) say(&guests[0], "again");
        play(room.rig, 2.5);
    }
    assert_int_equal(room.heard[1][PLATFORMER_CHAT], 5 + 2);
    assert_contains(room.latest[0], "too fast");
    say(&guests[1], "last words"), say(&guests[1], "\n");
    assert_ok(skua_client_leave(guests[1].client)); // before the host can answer
    play(room.rig, 0.5);
    close_room(&room);
}

TEST(each_level_passes_the_engines_test_of_a_session) {
    for (int i = 0; i < LEVELS; i++) {
        skua_world *world = start_level(level_names[i], SEATS);
        skua_session_test test = {platformer_game(), PLATFORMER_INPUT_SIZE, SEATS, SEATS, TRIALS(8), .seed = i};
        if (skua_world_test_session(world, &test, NULL)) fail_with("%s", skua_world_get_error(world)->message);
        finish(world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_next_level_starts_six_seconds_after_the_last_hero_is_home_and_the_first_follows_the_last),
        cmocka_unit_test(a_host_that_takes_over_a_finished_level_waits_the_whole_six_seconds),
        cmocka_unit_test(a_player_may_choose_a_level_or_restart_but_not_twice_in_two_seconds),
        cmocka_unit_test(only_short_utf8_without_control_characters_is_relayed),
        cmocka_unit_test(a_seat_may_send_five_lines_at_once_and_then_one_a_second),
        cmocka_unit_test(each_level_passes_the_engines_test_of_a_session),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
