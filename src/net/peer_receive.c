// What an authority does with a peer's messages: admitting it, and taking its input.
#include "io/json/unicode.h"
#include "net/authority.h"

#include <stdio.h>
#include <string.h>

enum {
    MOST_MESSAGE = 512,      // bytes; the longest hello fits
    MOST_ROUND_TRIP = 60000, // ms
    // A peer may send this many bytes a second, which is several times what a client needs.
    FLOOD_RATE = 16384,
    FLOOD_RATE_PER_HZ = 256
};

#define FLOOD_BURST 2.0 // s of that rate that may come at once
#define AWAY_AFTER 0.5  // s without input, beyond the tick that it was for
#define JOIN_GRACE 1.0  // s in which a new player is not yet away, while the saved world travels

void sk_announce_players(skua_authority *authority, uint64_t seats) {
    for (uint32_t i = 0; i < authority->peers.count; i++)
        if (authority->peers.items[i]) authority->peers.items[i]->visit.owed_players |= seats;
}

void sk_peer_withdraw(peer *peer, bool keep) {
    skua_authority *authority = peer->authority;
    seat *seat = peer->visit.seat;
    sk_drop_state(authority, &peer->visit.state);
    if (seat) {
        seat->peer = NULL;
        seat->taken = keep && seat->key[0];
        seat->vacated |= !seat->taken;
        seat->kept_until = authority->session.now + authority->keep_seat;
    } else {
        authority->info.spectators -= peer->visit.joined;
    }
    peer->visit.joined = false;
    peer->visit.seat = NULL;
}

void sk_peer_settle(peer *peer) {
    skua_ending ending = peer->channel.ending;
    bool banished = ending == SKUA_ENDED_DISMISSED || ending == SKUA_ENDED_MALFORMED || ending == SKUA_ENDED_FLOODING;
    if (ending) sk_peer_withdraw(peer, !banished);
}

// Takes as long whichever byte differs, so that timing gives no key away.
static bool same_key(const char *a, const char *b) {
    int difference = 0;
    for (int i = 0; i < SKUA_MAX_PLAYER_KEY; i++) difference |= a[i] ^ b[i];
    return !difference;
}

// Returns the seat that this key holds, or else the first free one, or NULL.
static seat *find_seat(skua_authority *authority, const char *key) {
    seat *found = NULL;
    for (uint32_t i = 0; i < authority->session.plan.seats; i++) {
        seat *seat = &authority->seats[i];
        if (seat->taken && key[0] && same_key(seat->key, key)) return seat;
        if (!seat->taken && !found) found = seat;
    }
    return found;
}

static skua_ending take_seat(peer *peer, const char *key) {
    skua_authority *authority = peer->authority;
    seat *seat = find_seat(authority, key);
    if (!seat) return SKUA_ENDED_FULL;
    if (seat->peer && is_later_token(seat->peer->channel.token, peer->channel.token)) return SKUA_ENDED_REPLACED;
    if (seat->peer) {
        sk_channel_end(&seat->peer->channel, SKUA_ENDED_REPLACED, NULL);
        sk_peer_settle(seat->peer);
    }
    seat->active_until = seat->taken ? 0 : authority->session.now + JOIN_GRACE;
    seat->taken = true;
    seat->peer = peer;
    seat->player.round_trip = 0;
    memset(&seat->queue, 0, sizeof seat->queue);
    memcpy(seat->key, key, sizeof seat->key);
    memcpy(seat->player.name, peer->visit.name, sizeof seat->player.name);
    peer->visit.seat = seat;
    sk_announce_players(authority, 1ULL << (seat - authority->seats));
    return SKUA_NOT_ENDED;
}

// Reads a number of the hello, and refuses the peer if it is not ours.
static void compare(peer *peer, byte_reader *message, const char *what, uint32_t ours) {
    uint32_t theirs = read_u32(message);
    if (theirs == ours || message->failed) return;
    char reason[SKUA_MAX_REASON];
    (void)snprintf(reason, sizeof reason, "the %s differs: the client has %u, and the authority %u", what, theirs,
                   ours);
    sk_channel_end(&peer->channel, SKUA_ENDED_MISMATCH, reason);
}

static void compare_game(peer *peer, byte_reader *message, const char *ours) {
    char theirs[SKUA_MAX_NAME + 1], reason[SKUA_MAX_REASON];
    sk_read_text(message, theirs, SKUA_MAX_NAME);
    if (strcmp(theirs, ours) == 0 || message->failed) return;
    (void)snprintf(reason, sizeof reason, "the game differs: the client has \"%s\", and the authority \"%s\"",
                   sk_excerpt(theirs, strlen(theirs)).text, sk_excerpt(ours, strlen(ours)).text);
    sk_channel_end(&peer->channel, SKUA_ENDED_MISMATCH, reason);
}

static bool read_hello(peer *peer, byte_reader *message) {
    skua_authority *authority = peer->authority;
    const session *session = &authority->session;
    compare(peer, message, "protocol", SKUA_NET_PROTOCOL);
    compare(peer, message, "simulation version", SKUA_SIMULATION_VERSION);
    compare_game(peer, message, session->game.name);
    compare(peer, message, "rules version", session->game.rules_version);
    compare(peer, message, "input size", session->plan.input_size);
    uint32_t role = sk_read_up_to(message, ROLE_SPECTATOR | ROLE_INPUT_ONLY);
    char name[SKUA_MAX_PLAYER_NAME + 1], key[SKUA_MAX_PLAYER_KEY + 1];
    sk_read_text(message, name, SKUA_MAX_PLAYER_NAME);
    sk_read_text(message, key, SKUA_MAX_PLAYER_KEY);
    if (peer->channel.ending || message->failed || message->left || !sk_is_plain(name)) return false;
    memcpy(peer->visit.name, name, sizeof name);

    skua_ending refused = SKUA_NOT_ENDED;
    if (!(role & ROLE_SPECTATOR))
        refused = take_seat(peer, key);
    else if (authority->info.spectators < authority->most_spectators)
        authority->info.spectators++;
    else
        refused = SKUA_ENDED_FULL;
    if (refused) {
        sk_channel_end(&peer->channel, refused, NULL);
        return true;
    }
    peer->visit.joined = peer->visit.owes_welcome = peer->visit.owes_start = true;
    peer->visit.input_only = role & ROLE_INPUT_ONLY;
    peer->visit.owed_players = UINT64_MAX;
    peer->visit.sent_tick = authority->info.tick;
    return true;
}

static void read_ping(peer *peer, byte_reader *message) {
    const skua_authority *authority = peer->authority;
    const session *session = &authority->session;
    peer->visit.owes_pong = true;
    peer->visit.ping_stamp = sk_read_number(message);
    peer->visit.ping_time = session->now;
    peer->visit.ping_tick =
        (double)authority->info.tick + 1 + (session->now - authority->info.next_time) * session->plan.hz;
    float round_trip = (float)sk_read_up_to(message, MOST_ROUND_TRIP) / 1000;
    if (peer->visit.seat) peer->visit.seat->player.round_trip = round_trip;
}

static bool read_input(peer *peer, byte_reader *message) {
    const session *session = &peer->authority->session;
    seat *seat = peer->visit.seat;
    uint64_t tick = sk_read_number(message);
    const uint8_t *input = read_bytes(message, session->plan.input_size);
    if (!seat || !input || tick <= seat->queue.newest_tick || tick > peer->authority->info.tick + session->plan.horizon)
        return false;
    sk_seat_add_input(seat, tick, input, session->plan.input_size);
    seat->active_until = session->now + AWAY_AFTER + 1 / session->plan.hz;
    return true;
}

// A client's own words are not passed on, since the host would take them for the authority's.
static bool read_farewell(peer *peer, byte_reader *message) {
    uint8_t ending = read_u8(message);
    read_bytes(message, sk_read_up_to(message, SKUA_MAX_REASON));
    if (!ending || message->failed || message->left) return false;
    sk_channel_end(&peer->channel, SKUA_ENDED_LEFT, NULL);
    sk_peer_withdraw(peer, ending != SKUA_ENDED_LEFT);
    return true;
}

static bool read_message(void *context, message_kind kind, byte_reader *message) {
    peer *peer = context;
    if (kind == MESSAGE_FAREWELL) return read_farewell(peer, message);
    if (!peer->visit.joined) return kind == MESSAGE_HELLO && read_hello(peer, message);
    switch (kind) {
    case MESSAGE_INPUT: return read_input(peer, message);
    case MESSAGE_PING: read_ping(peer, message); return true;
    case MESSAGE_RESYNC:
        peer->authority->info.desyncs += sk_read_up_to(message, 1) && !peer->visit.owes_start;
        peer->visit.owes_start = true;
        return true;
    default: return false;
    }
}

// Over datagrams, the first connection heard of is the peer's, until the same client opens a later one.
static void follow_token(peer *peer, const uint8_t *bytes, size_t size) {
    uint32_t token = sk_datagrams_opening(bytes, size), known = peer->channel.token;
    if (!token || (known && !is_later_token(token, known))) return;
    if (peer->channel.ending > SKUA_ENDED_LEFT) {
        peer->channel.token = token; // so that the farewell reaches it
        return;
    }
    sk_peer_withdraw(peer, true);
    memset(&peer->visit, 0, sizeof peer->visit);
    sk_channel_restart(&peer->channel, token, peer->channel.heard);
}

void sk_peer_receive(peer *peer, const uint8_t *bytes, size_t size) {
    const session *session = &peer->authority->session;
    double rate = FLOOD_RATE + FLOOD_RATE_PER_HZ * session->plan.hz;
    double level = peer->flood_level - (session->now - peer->flood_time) * rate;
    peer->flood_level = (level > 0 ? level : 0) + (double)size;
    peer->flood_time = session->now;
    if (peer->flood_level > rate * FLOOD_BURST) sk_channel_end(&peer->channel, SKUA_ENDED_FLOODING, NULL);
    if (peer->channel.datagrams) follow_token(peer, bytes, size);
    sk_channel_receive(&peer->channel, bytes, size, session->now, MOST_MESSAGE, read_message, peer);
    sk_peer_settle(peer);
}
