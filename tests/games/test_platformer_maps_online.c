// A long session of the bundled levels at 300 ms and 10% loss, with players who come, go and reconnect, changes of
// level and chat. It lasts two minutes, or as many as the environment variable SKUA_MINUTES says.
#include "hosting.h"
#include "verifying.h"

enum { MOST_EVENTS = 1 << 16, MOST_LINES = 1 << 12, MOST_NOTICES = 1024, SECOND = 60 };
// In seconds: the mean times between a player's deeds, and how long the players put up with one level.
enum { CHAT_EVERY = 6, DROP_EVERY = 70, STAY = 25, ABSENCE = 20, PATIENCE = 50, LONGEST_DROP = 4 };
enum { REGULARS = 2 }; // players who never leave

typedef struct logged_event {
    uint64_t tick;
    skua_game_event event;
    uint8_t confirmations[SEATS]; // to each player
} logged_event;

typedef struct player {
    level_route route;
    uint64_t first_tick; // of its seat, or 0 before that
    int offline;         // frames until it reconnects
    int last_line;       // the number of the latest line of chat that it heard
} player;

typedef struct session {
    rig *rig;
    skua_world *levels[LEVELS];
    platformer_host host;
    player players[SEATS];
    uint64_t tick; // the authority's
    logged_event log[MOST_EVENTS];
    int events, finishes, joins, reconnections, requests, lines_sent, lines_heard, checked, skipped;
    int line_order[MOST_LINES], lines_relayed; // each line's place among those that reached the host
    double seconds_connected, bytes_up, bytes_down;
} session;

// The authority's tick, which also keeps what really happened.
static skua_result tick_and_log(void *context, skua_world *world, const void *input, size_t size) {
    session *session = context;
    skua_result result = platformer_game()->tick(NULL, world, input, size);
    skua_game_event events[64];
    session->tick++;
    for (int i = 0, count = skua_world_get_game_events(world, events, LENGTH(events)); i < count; i++) {
        assert_true(i < LENGTH(events) && session->events < MOST_EVENTS);
        session->log[session->events++] = (logged_event){session->tick, events[i]};
    }
    for (int i = 0; i < SEATS; i++) {
        const guest *guest = &session->rig->guests[i];
        if (!guest->peer.id || session->players[i].first_tick) continue;
        int seat = skua_authority_get_peer(session->rig->authority, guest->peer).seat;
        if (seat >= 0 && ((const uint8_t *)input)[seat * (1 + PLATFORMER_INPUT_SIZE)] == SKUA_SEAT_JOINED)
            session->players[i].first_tick = session->tick;
    }
    return result;
}

static bool is_same_event(const skua_game_event *a, const skua_game_event *b) {
    return a->kind == b->kind && a->subject == b->subject && a->object == b->object && a->point.x == b->point.x &&
           a->point.y == b->point.y && a->value == b->value;
}

static void tick_off(session *session, int index, const skua_notice *notice) {
    for (int i = session->events - 1; i >= 0 && session->log[i].tick >= notice->tick; i--) {
        logged_event *logged = &session->log[i];
        if (logged->tick != notice->tick || logged->confirmations[index]) continue;
        if (!is_same_event(&logged->event, &notice->event)) continue;
        logged->confirmations[index]++, session->skipped += notice->skipped;
        return;
    }
    fail_with("an event of kind %u at tick %d was confirmed twice, or never happened", notice->event.kind,
              (int)notice->tick);
}

static int number_of_line(const skua_message *message) {
    char line[PLATFORMER_MAX_CHAT + 1] = {0};
    memcpy(line, message->data.data, message->data.size);
    return (int)strtol(line, NULL, 10);
}

// Lines come in the host's order, and none is missing while a connection lasts.
static void take_news(session *session, int index) {
    static skua_notice notices[MOST_NOTICES];
    skua_client *client = session->rig->guests[index].client;
    int count = skua_client_get_notices(client, notices, MOST_NOTICES);
    assert_below(count, MOST_NOTICES);
    for (int i = 0; i < count; i++)
        if (notices[i].verdict == SKUA_NOTICE_CONFIRMED) tick_off(session, index, &notices[i]);
    skua_message messages[32];
    count = skua_client_get_messages(client, messages, LENGTH(messages));
    for (int i = 0; i < count; i++) {
        if (messages[i].kind != PLATFORMER_CHAT) continue;
        int place = session->line_order[number_of_line(&messages[i])], *last = &session->players[index].last_line;
        if (*last) assert_int_equal(place, *last + 1);
        *last = place, session->lines_heard++;
    }
}

static bool happens(session *session, int mean_seconds) {
    return random_below(&session->rig->dice, mean_seconds * SECOND) == 0;
}

static void drop_route(player *player) {
    if (player->route.file) (void)fclose(player->route.file);
    player->route.file = NULL;
}

// It follows the level's route in its predicted world. Once that has gone wrong, it runs and jumps at random.
static void steer(session *session, player *player, guest *guest) {
    const skua_client_info info = info_of(guest);
    if (info.new_world) {
        drop_route(player);
        player->route = open_route(level_names[platformer_get_state(guest->world).level - 1], info.seat);
    }
    if (info.phase != SKUA_CLIENT_IN_SESSION || !info.ticks) return;
    if (hero_on(&player->route, guest->world).stance == PLATFORMER_ABSENT) return;
    uint8_t bytes[1 + PLATFORMER_INPUT_SIZE];
    dice *dice = &session->rig->dice;
    if (follow_route(&player->route, guest->world, bytes))
        memcpy(&guest->input, bytes + 1, PLATFORMER_INPUT_SIZE);
    else if (random_below(dice, 15) == 0)
        guest->input = (controls){(int8_t)(127 - random_below(dice, 4) * 80), (int8_t)(random_below(dice, 9) / 4)};
}

static void join(session *session, int index) {
    char key[16];
    (void)snprintf(key, sizeof key, "key %d", ++session->joins);
    session->rig->count = index; // the guests' places are used again
    invite_with_levels(session->rig, session->levels, ROUGH_DATAGRAMS,
                       (skua_client_def){.name = "Puffin", .key = key, .view.confirmed_others = index % 2});
    session->rig->count = SEATS;
}

// Every event from its seat's first tick to its confirmed tick was confirmed to it, and tick_off has seen to
// "once".
static void see_off(session *session, int index) {
    guest *guest = &session->rig->guests[index];
    player *player = &session->players[index];
    const skua_client_info info = info_of(guest);
    assert_true(player->first_tick > 0 && info.desyncs == 0 && info.event_gaps == 0);
    for (logged_event *logged = session->log; logged < session->log + session->events; logged++) {
        bool is_owed = logged->tick >= player->first_tick && logged->tick <= info.confirmed_tick;
        if (is_owed && !logged->confirmations[index])
            fail_with("player %d missed an event of kind %u at tick %d", index, logged->event.kind, (int)logged->tick);
        session->checked += is_owed, logged->confirmations[index] = 0;
    }
    assert_ok(skua_client_leave(guest->client));
    for (skua_bytes packet; (packet = skua_client_take(guest->client)).size;)
        assert_ok(
            skua_authority_receive(session->rig->authority, guest->peer, packet.data, packet.size, session->rig->now));
    session->bytes_up += (double)guest->up.bytes, session->bytes_down += (double)guest->down.bytes;
    hang_up(session->rig, guest), empty_route(&guest->up), empty_route(&guest->down);
    skua_client_destroy(guest->client), skua_world_destroy(guest->world), drop_route(player);
    memset(guest, 0, sizeof *guest), memset(player, 0, sizeof *player);
}

static bool is_settled(const session *session, int index) {
    const guest *guest = &session->rig->guests[index];
    const player *player = &session->players[index];
    return !player->offline && player->first_tick && info_of(guest).phase == SKUA_CLIENT_IN_SESSION &&
           info_of(guest).confirmed_tick > player->first_tick;
}

static void act(session *session, int index) {
    guest *guest = &session->rig->guests[index];
    player *player = &session->players[index];
    if (!guest->client) {
        if (index < REGULARS || happens(session, ABSENCE)) join(session, index);
    } else if (player->offline && --player->offline == 0) {
        call_again(session->rig, guest);
        session->reconnections++, player->last_line = 0;
    } else if (!is_settled(session, index)) {
        assert_string_equal(info_of(guest).reason, "");
    } else if (index >= REGULARS && happens(session, STAY)) {
        see_off(session, index);
    } else if (happens(session, DROP_EVERY)) {
        hang_up(session->rig, guest);
        player->offline = 1 + random_below(&session->rig->dice, LONGEST_DROP * SECOND);
    } else if (happens(session, CHAT_EVERY) && session->lines_sent + 1 < MOST_LINES) {
        char line[32];
        (void)snprintf(line, sizeof line, "%d fish \xf0\x9f\x90\x9f", ++session->lines_sent);
        say(guest, line);
    } else if (skua_world_get_step_count(guest->world) > (uint64_t)PATIENCE * SECOND && happens(session, 2)) {
        ask_for_level(guest, 1 + session->requests++ % LEVELS);
    }
}

static void serve(rig *rig) {
    session *session = rig->watched;
    assert_int_equal(skua_authority_get_info(rig->authority).tick, session->tick);
    skua_message messages[32];
    for (int i = 0, count = skua_authority_get_messages(rig->authority, messages, LENGTH(messages)); i < count; i++)
        if (!messages[i].request) session->line_order[number_of_line(&messages[i])] = ++session->lines_relayed;
    const bool was_finished = platformer_get_state(rig->world).finished;
    assert_ok(platformer_host_update(&session->host));
    session->finishes += was_finished && skua_authority_get_info(rig->authority).tick > session->tick;
    session->tick = skua_authority_get_info(rig->authority).tick; // a change of world takes the place of a tick
    for (int i = 0; i < SEATS; i++) {
        if (!rig->guests[i].client) continue;
        take_news(session, i), steer(session, &session->players[i], &rig->guests[i]);
        session->seconds_connected += 1 / rig->frame_rate;
    }
}

TEST(a_long_session_on_a_bad_link_has_no_desync_and_confirms_each_event_once_to_each_player) {
    static session session;
    const char *asked = getenv("SKUA_MINUTES");
    const int seconds = TRIALS(60 * (asked ? (int)strtol(asked, NULL, 10) : 2));
    start_levels(session.levels);
    skua_world *world = start_level(level_names[0], SEATS);
    skua_game game = *platformer_game();
    game.tick = tick_and_log, game.context = &session;
    skua_recorder *recorder = skua_recorder_create(world, &(skua_recorder_def){.game = platformer_game()});
    rig *rig = session.rig =
        rig_in(world, (skua_authority_def){&game, PLATFORMER_INPUT_SIZE, SEATS, .recorder = recorder});
    session.host = (platformer_host){rig->authority, world, session.levels, LEVELS};
    rig->watch = serve, rig->watched = &session;
    for (int frame = 0; frame < seconds * SECOND; frame++) {
        for (int i = 0; i < SEATS; i++) act(&session, i);
        run_frame(rig);
    }
    for (int i = 0; i < SEATS; i++)
        if (session.players[i].offline) call_again(rig, &rig->guests[i]), session.players[i].last_line = 0;
    play(rig, 4);
    for (int i = 0; i < SEATS; i++)
        if (rig->guests[i].client) assert_in_step(rig, &rig->guests[i], 0), see_off(&session, i);

    const skua_authority_info info = skua_authority_get_info(rig->authority);
    print_message("%d s: %d events, %d confirmations owed and given (%d skipped), %d joins, %d reconnections, "
                  "%u changes of level (%d after a finish), %d lines, %d desyncs; a player sends %.0f B/s and receives "
                  "%.0f B/s\n",
                  seconds, session.events, session.checked, session.skipped, session.joins, session.reconnections,
                  info.world_changes, session.finishes, session.lines_relayed, (int)info.desyncs,
                  session.bytes_up / session.seconds_connected, session.bytes_down / session.seconds_connected);
    assert_true(info.desyncs == 0 && info.recorder_failure == SKUA_OK);
    assert_true(session.checked > session.events && session.lines_heard > session.lines_relayed);
    assert_true((int)info.world_changes >= seconds / 60 && session.reconnections >= seconds / 60);
    assert_true(session.joins >= REGULARS + seconds / 60);
    assert_verifies(recorder, "platformer");
    end_rig(rig), finish_levels(session.levels);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_long_session_on_a_bad_link_has_no_desync_and_confirms_each_event_once_to_each_player),
    };
    return cmocka_run_group_tests(tests, enter_folder, leave_folder);
}
