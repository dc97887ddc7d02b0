// What an authority does with a peer's messages.
#include "game/commands.h"
#include "net/authority.h"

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
    if (!message->left) return;
    uint64_t verified = sk_read_number(message);
    if (!peer->visit.started || peer->visit.owes_start || verified < peer->visit.start_tick) return;
    peer->visit.verified_tick = verified;
    peer->visit.loaded = peer->visit.start_tick >= authority->change_tick;
}

static bool read_input(peer *peer, byte_reader *message) {
    const session *session = &peer->authority->session;
    seat *seat = peer->visit.seat;
    input_change change = {sk_read_number(message)};
    const uint8_t *input = read_bytes(message, session->plan.input_size);
    if (message->left) change.lag = sk_read_up_to(message, MOST_LAG);
    if (!seat || !input || change.tick <= seat->newest_tick ||
        change.tick > peer->authority->info.tick + session->plan.horizon)
        return false;
    memcpy(change.input, input, session->plan.input_size);
    seat->newest_tick = change.tick;
    // What is a whole horizon late would be skipped anyway, and must not crowd out presses.
    const uint64_t tick = peer->authority->info.tick;
    sk_queue_input(&seat->queue, &change, session->game.buttons,
                   tick > session->plan.horizon ? tick - session->plan.horizon : 0);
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

#define NOTHING_SHARED UINT64_MAX

// The last tick that the predecessor of that name has in common with the authority.
static uint64_t last_shared_tick(const skua_authority *authority, uint32_t name) {
    uint64_t shared = NOTHING_SHARED;
    for (int i = 0; sk_has_extras && name && i < MOST_PREDECESSORS; i++) {
        if (authority->predecessors[i].last_tick < shared) shared = authority->predecessors[i].last_tick;
        if (authority->predecessors[i].name == name) return shared;
    }
    return NOTHING_SHARED;
}

static bool read_asking(peer *peer, byte_reader *message) {
    skua_authority *authority = peer->authority;
    const uint32_t name = read_u32(message);
    asking asking = {.follows_on = name == authority->name};
    uint64_t verified = sk_read_number(message);
    const uint64_t confirmed = sk_read_number(message);
    asking.level_count = sk_read_up_to(message, COUNT_OF(asking.levels));
    for (uint32_t i = 0; i < asking.level_count; i++) asking.levels[i] = read_u64(message);
    uint32_t span = sk_read_up_to(message, authority->session.plan.hash_interval);
    while (span && message->left && !message->failed && asking.hash_count < MOST_ASKED_HASHES)
        asking.hashes[asking.hash_count++] = read_u32(message);
    if (span && asking.follows_on) asking.desync_tick = verified + span;
    const uint64_t shared = last_shared_tick(authority, name);
    if (!asking.follows_on && shared != NOTHING_SHARED) {
        asking.follows_on = true, asking.lost_ticks = confirmed > shared;
        if (verified > shared) verified = shared;
    }
    asking.follows_on &= verified <= authority->info.tick;
    authority->info.desyncs += span && !peer->visit.owes_start;
    peer->visit.asking = asking;
    peer->visit.verified_tick = asking.follows_on ? verified : peer->visit.admitted_tick;
    peer->visit.owes_start = true;
    peer->visit.owes_change = peer->visit.loaded = false;
    return true;
}

static bool read_mail(peer *peer, byte_reader *message) {
    skua_authority *authority = peer->authority;
    letter letter;
    const uint8_t *data = sk_read_letter(message, &letter);
    if (!data || !peer->visit.joined || (letter.type == MAIL_REQUEST && !peer->visit.seat)) return false;
    if (letter.type == MAIL_DESYNC) {
        memset(peer->visit.desync, 0, sizeof peer->visit.desync);
        memcpy(peer->visit.desync, data, sk_plain_length((const char *)data, letter.size));
        return true;
    }
    letter.peer.id = peer->id, letter.seat = (int)seat_number(peer) - 1;
    if (!sk_bag_letter(&authority->session.world->heap, &authority->inbox.arriving, &letter, data))
        sk_channel_out_of_memory(&peer->channel);
    return true;
}

static bool read_message(void *context, message_kind kind, byte_reader *message) {
    peer *peer = context;
    if (kind == MESSAGE_FAREWELL) return read_farewell(peer, message);
    if (!peer->visit.joined && !peer->visit.waiting) return kind == MESSAGE_HELLO && sk_read_hello(peer, message);
    switch (kind) {
    case MESSAGE_INPUT: return read_input(peer, message);
    case MESSAGE_PING: read_ping(peer, message); return true;
    case MESSAGE_ASK: return read_asking(peer, message);
    case MESSAGE_MAIL: return read_mail(peer, message);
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
