// skua_world_test_session: a whole session in one thread, over simulated datagram links.
#include "net/client.h"
#include "world/extras.h"

#include <skua/history.h>
#include <skua/random.h>
#include <string.h>

enum { DEFAULT_SEATS = 8, DEFAULT_PLAYERS = 3 };

#define DEFAULT_SECONDS 10.0F
#define DEFAULT_ROUND_TRIP 0.15F // s
#define DEFAULT_LOSS 0.05F
#define JITTER 0.2F     // of each trip
#define HELD_TIME 0.25F // s for which a random input lasts, on average
#define LAST_CHECKS 4.0 // s after the end, in which a desync that has been noticed is traced

// Shares of the test's time. The last player is the one who reconnects and leaves.
#define ALL_JOINED 0.3
#define RECONNECTS 0.5
#define LEAVES 0.8

typedef struct packet {
    double arrival;
    uint32_t player, size;
    bool is_for_client;
    uint8_t bytes[SKUA_MAX_PACKET];
} packet;

typedef struct player {
    skua_world *world;
    skua_client *client;
    skua_peer peer;
    uint8_t input[SKUA_MAX_PLAYER_INPUT];
} player;

typedef struct trial {
    skua_world *world; // the caller's, which takes the refusals
    skua_session_test test;
    skua_world *dice, *hosted;
    skua_authority *authority;
    player players[SKUA_MAX_SEATS];
    int joined;
    bool has_reconnected, has_left;
    ARRAY(packet) packets;
    double now;
    skua_desync desync;
} trial;

skua_session_test skua_session_test_defaults(void) {
    return (skua_session_test){.seats = DEFAULT_SEATS,
                               .players = DEFAULT_PLAYERS,
                               .seconds = DEFAULT_SECONDS,
                               .round_trip = DEFAULT_ROUND_TRIP,
                               .loss = DEFAULT_LOSS,
                               .from_defaults = true};
}

static bool take_settings(trial *trial, skua_session_test test) {
    const skua_session_test defaults = skua_session_test_defaults();
    TAKE_DEFAULT(test, defaults, seats);
    TAKE_DEFAULT(test, defaults, players);
    TAKE_DEFAULT(test, defaults, seconds);
    TAKE_DEFAULT(test, defaults, round_trip);
    TAKE_DEFAULT(test, defaults, loss);
    skua_world *world = trial->world;
    trial->test = test;
    if (test.players > test.seats) trial->test.players = test.seats;
    return sk_check_range(world, "players", (float)test.players, 1, SKUA_MAX_SEATS) &&
           sk_check_range(world, "seconds", test.seconds, 1, LONGEST_SPAN) &&
           sk_check_range(world, "round_trip", test.round_trip, 0, 1) &&
           sk_check_range(world, "loss", test.loss, 0, 0.5F);
}

// A copy's refusals are passed on to the caller's world, whose handler then hears each once.
static skua_world *copy_world(trial *trial) {
    skua_host host = {.allocator = trial->world->host.allocator, .lanes = trial->world->host.lanes};
    return skua_world_clone(trial->world, &host);
}

static bool passes(trial *trial, const skua_world *world, skua_result result) {
    return result == SKUA_OK || !sk_refuse(trial->world, result, "%s",
                                           world->error.code == result ? world->error.message : "a callback failed");
}

static bool chance(trial *trial, float share) { return skua_random_float(trial->dice, 0, 1) < share; }

static bool post(trial *trial, uint32_t player, bool is_for_client, skua_bytes bytes) {
    if (chance(trial, trial->test.loss)) return true;
    if (!ARRAY_RESERVE(&trial->world->heap, trial->packets, trial->packets.count + 1))
        return !sk_out_of_memory(trial->world);
    packet *made = &trial->packets.items[trial->packets.count++];
    made->arrival = trial->now + trial->test.round_trip / 2 * skua_random_float(trial->dice, 1 - JITTER, 1 + JITTER);
    made->player = player, made->size = (uint32_t)bytes.size, made->is_for_client = is_for_client;
    memcpy(made->bytes, bytes.data, bytes.size);
    return true;
}

static void deliver(trial *trial) {
    for (uint32_t i = 0; i < trial->packets.count;) {
        packet *due = &trial->packets.items[i];
        const player *player = &trial->players[due->player];
        if (due->arrival > trial->now) {
            i++;
            continue;
        }
        if (due->is_for_client)
            skua_client_receive(player->client, due->bytes, due->size, trial->now);
        else
            skua_authority_receive(trial->authority, player->peer, due->bytes, due->size, trial->now);
        *due = trial->packets.items[--trial->packets.count];
    }
}

static bool add_player(trial *trial) {
    player *made = &trial->players[trial->joined];
    const char key[] = {(char)('0' + trial->joined++), 0};
    if (!(made->world = copy_world(trial))) return false;
    made->client = skua_client_create(made->world,
                                      &(skua_client_def){trial->test.game, trial->test.input_size, .key = key,
                                                         .transport = SKUA_TRANSPORT_DATAGRAMS,
                                                         .view.confirmed_others = trial->joined % 2 == 0},
                                      trial->now);
    if (!made->client) return passes(trial, made->world, refusal(made->world));
    made->client->always_rolls_back = true;
    made->peer = skua_authority_connect(trial->authority, SKUA_TRANSPORT_DATAGRAMS, trial->now);
    return made->peer.id || passes(trial, trial->hosted, refusal(trial->hosted));
}

static bool come_and_go(trial *trial) {
    const skua_session_test *test = &trial->test;
    const double share = trial->now / test->seconds;
    skua_client *last = test->players > 1 ? trial->players[test->players - 1].client : NULL;
    if (last && !trial->has_reconnected && share >= RECONNECTS)
        trial->has_reconnected = true, skua_client_reconnect(last, trial->now);
    if (last && !trial->has_left && share >= LEAVES) trial->has_left = true, skua_client_leave(last);
    return trial->joined == test->players || share < ALL_JOINED * trial->joined / test->players || add_player(trial);
}

static skua_result choose_input(trial *trial, player *player) {
    const skua_session_test *test = &trial->test;
    const skua_client_info *info = &player->client->info;
    if (test->input)
        return info->seat < 0
                   ? SKUA_OK
                   : test->input(test->context, info->seat, info->tick, player->input, (size_t)test->input_size);
    for (int i = 0; i < test->input_size; i++)
        if (chance(trial, 1 / (HELD_TIME * trial->hosted->globals.hz)))
            player->input[i] = (uint8_t)skua_random_bits(trial->dice);
    return SKUA_OK;
}

static bool run_player(trial *trial, uint32_t index) {
    player *player = &trial->players[index];
    skua_client *client = player->client;
    for (skua_bytes bytes; (bytes = skua_authority_take(trial->authority, player->peer)).size;)
        if (!post(trial, index, true, bytes)) return false;
    if (!passes(trial, player->world, choose_input(trial, player)) ||
        !passes(trial, player->world,
                skua_client_advance(client, player->input, (size_t)trial->test.input_size, trial->now)))
        return false;
    if (client->desync.found) return trial->desync = client->desync, !sk_pass_on(trial->world, &client->desync_words);
    if (client->channel.ending > SKUA_ENDED_DISMISSED)
        return !sk_refuse(trial->world,
                          client->channel.ending == SKUA_ENDED_FAILED ? SKUA_OUT_OF_MEMORY : SKUA_UNSUPPORTED,
                          "a client's connection ended: %s", client->channel.reason);
    for (skua_bytes bytes; (bytes = skua_client_take(client)).size;)
        if (!post(trial, index, false, bytes)) return false;
    return true;
}

static bool run_frame(trial *trial) {
    const skua_session_test *test = &trial->test;
    deliver(trial);
    if (!come_and_go(trial) || !passes(trial, trial->hosted, skua_authority_advance(trial->authority, trial->now)) ||
        (test->host && trial->now <= test->seconds &&
         !passes(trial, trial->hosted, test->host(test->context, trial->authority))))
        return false;
    for (int i = 0; i < trial->joined; i++)
        if (!run_player(trial, (uint32_t)i)) return false;
    return true;
}

static bool is_tracing(const trial *trial) {
    for (int i = 0; i < trial->joined; i++)
        if (trial->players[i].client->info.desyncs && !trial->players[i].client->channel.ending) return true;
    return false;
}

static bool run_trial(trial *trial) {
    const skua_session_test *test = &trial->test;
    trial->dice = skua_world_create(&(skua_world_def){.host.allocator = trial->world->host.allocator});
    if (!trial->dice) return !sk_out_of_memory(trial->world);
    skua_random_seed(trial->dice, test->seed);
    if (!(trial->hosted = copy_world(trial))) return false;
    trial->authority =
        skua_authority_create(trial->hosted, &(skua_authority_def){test->game, test->input_size, test->seats}, 0);
    if (!trial->authority) return passes(trial, trial->hosted, refusal(trial->hosted));
    const double frame = 1.0 / trial->hosted->globals.hz;
    for (uint32_t frames = 0; trial->now < test->seconds + (is_tracing(trial) ? LAST_CHECKS : 0);) {
        if (!run_frame(trial)) return false;
        trial->now = ++frames * frame;
    }
    trial->desync.found = is_tracing(trial);
    return !trial->desync.found ||
           !sk_refuse(trial->world, SKUA_DESYNC, "a client had a desync, which could not be traced");
}

skua_result skua_world_test_session(skua_world *world, const skua_session_test *test, skua_desync *out) {
    STANDARD_FLOATS;
    if (out) *out = (skua_desync){.message = ""};
    if (!sk_check_given(world, "test", test) || !check_has_extras(world, "testSession")) return refusal(world);
    trial trial = {world};
    const bool passed = take_settings(&trial, *test) && run_trial(&trial);
    for (int i = 0; i < trial.joined; i++) {
        skua_client_destroy(trial.players[i].client);
        skua_world_destroy(trial.players[i].world);
    }
    skua_authority_destroy(trial.authority);
    skua_world_destroy(trial.hosted);
    skua_world_destroy(trial.dice);
    ARRAY_FREE(&world->heap, trial.packets);
    if (out && trial.desync.found) *out = trial.desync, out->message = world->error.message;
    return passed ? SKUA_OK : refusal(world);
}
