// The platformer in a real session, over a link that delays packets and loses them in bursts.
#include "running.h"

enum { PLAYERS = 2, PRESSES = 10, PRESS_EVERY = 70, LATE_START = 100, DELAY = 4, MOST_PACKETS = 8 }; // spans in frames

typedef struct packet {
    uint8_t bytes[SKUA_MAX_PACKET];
    size_t size;
} packet;

typedef struct player {
    skua_world *world;
    skua_client *client;
    skua_peer peer;
    packet up[DELAY][MOST_PACKETS], down[DELAY][MOST_PACKETS]; // sent in each of the last frames
    int presses, confirmed;                                    // its own jumps
} player;

static void exchange(player *player, skua_authority *authority, int frame) {
    double now = frame / 60.0;
    bool is_lost = frame % 50 >= 42;
    for (int i = 0; i < MOST_PACKETS; i++) {
        packet *up = &player->up[frame % DELAY][i], *down = &player->down[frame % DELAY][i];
        if (up->size) assert_ok(skua_authority_receive(authority, player->peer, up->bytes, up->size, now));
        if (down->size) assert_ok(skua_client_receive(player->client, down->bytes, down->size, now));
        skua_bytes sent = skua_client_take(player->client), answer = skua_authority_take(authority, player->peer);
        up->size = is_lost ? 0 : sent.size, down->size = answer.size;
        if (up->size) memcpy(up->bytes, sent.data, sent.size);
        if (down->size) memcpy(down->bytes, answer.data, answer.size);
    }
}

// The button is down for one frame alone.
static void tap_now_and_then(player *player, int frame) {
    skua_client_info info = skua_client_get_info(player->client);
    bool taps = frame > 2 * LATE_START && frame % PRESS_EVERY == 0 && player->presses < PRESSES;
    uint8_t input[PLATFORMER_INPUT_SIZE];
    player->presses += taps;
    platformer_encode_input(&(platformer_input){.jump = taps}, input, sizeof input);
    assert_ok(skua_client_advance(player->client, input, sizeof input, frame / 60.0));
    skua_notice notices[32];
    for (int i = 0, count = skua_client_get_notices(player->client, notices, LENGTH(notices)); i < count; i++) {
        if (notices[i].event.kind != PLATFORMER_JUMPED || (int)notices[i].event.subject != info.seat) continue;
        player->confirmed += notices[i].verdict == SKUA_NOTICE_CONFIRMED;
    }
}

TEST(each_tap_is_one_confirmed_jump_for_a_player_who_was_there_and_one_who_came_late) {
    run host = NEW_RUN(PLAYERS, OBJECT("crab", 20, 0, 4, 1));
    skua_authority_def session = {platformer_game(), PLATFORMER_INPUT_SIZE, PLAYERS};
    skua_authority *authority = skua_authority_create(host.world, &session, 0);
    static player players[PLAYERS];
    for (int frame = 0; frame < 2 * LATE_START + (PRESSES + 2) * PRESS_EVERY; frame++) {
        assert_ok(skua_authority_advance(authority, frame / 60.0));
        for (int i = 0; i < PLAYERS && frame >= i * LATE_START; i++) {
            player *player = &players[i];
            if (!player->world) {
                skua_client_def def = {platformer_game(), PLATFORMER_INPUT_SIZE, .transport = SKUA_TRANSPORT_DATAGRAMS};
                player->world = new_space();
                player->client = skua_client_create(player->world, &def, frame / 60.0);
                player->peer = skua_authority_connect(authority, def.transport, frame / 60.0);
            }
            tap_now_and_then(player, frame);
            exchange(player, authority, frame);
        }
    }
    for (player *player = players; player < players + PLAYERS; player++) {
        skua_client_info info = skua_client_get_info(player->client);
        assert_true(info.hashes_checked > 0 && info.desyncs == 0 && info.rollbacks > 0);
        assert_int_equal(player->confirmed, PRESSES);
        skua_client_destroy(player->client), finish(player->world);
    }
    skua_authority_destroy(authority), finish(host.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_tap_is_one_confirmed_jump_for_a_player_who_was_there_and_one_who_came_late),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
