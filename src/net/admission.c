// Who comes into a session, and which seat they get and give up.
#include "io/json/unicode.h"
#include "net/authority.h"

#include <stdio.h>
#include <string.h>

#define JOIN_GRACE 1.0 // s in which a new player is not yet away, while the saved world travels

void sk_announce_players(skua_authority *authority, uint64_t seats) {
    FOR_PEERS (each, authority) each->visit.owed_players |= seats;
}

void sk_peer_withdraw(peer *peer, bool keep) {
    skua_authority *authority = peer->authority;
    seat *seat = peer->visit.seat;
    sk_drop_states(authority, peer->visit.states);
    peer->outbox.count = 0;
    if (seat) {
        seat->peer = NULL;
        seat->verified_tick = peer->visit.verified_tick;
        seat->taken = keep && seat->key[0];
        seat->vacated |= !seat->taken;
        seat->kept_until = authority->session.now + authority->keep_seat;
    } else {
        authority->info.spectators -= peer->visit.joined;
    }
    peer->visit.joined = peer->visit.waiting = false;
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

seat *sk_kept_seat(const peer *peer) {
    const skua_authority *authority = peer->authority;
    for (seat *seat = authority->seats; seat < authority->seats + authority->session.plan.seats; seat++)
        if (seat->taken && peer->visit.key[0] && !peer->visit.spectator && same_key(seat->key, peer->visit.key))
            return seat;
    return NULL;
}

static seat *first_free_seat(const skua_authority *authority) {
    for (seat *seat = authority->seats; seat < authority->seats + authority->session.plan.seats; seat++)
        if (!seat->taken) return seat;
    return NULL;
}

static skua_ending take_seat(peer *peer, seat *seat) {
    skua_authority *authority = peer->authority;
    if (!seat) seat = sk_kept_seat(peer);
    if (!seat) seat = first_free_seat(authority);
    if (!seat) return SKUA_ENDED_FULL;
    if (seat->peer && is_later_token(seat->peer->channel.token, peer->channel.token)) return SKUA_ENDED_REPLACED;
    if (seat->peer) {
        sk_channel_end(&seat->peer->channel, SKUA_ENDED_REPLACED, NULL);
        sk_peer_settle(seat->peer);
    }
    seat->active_until = seat->taken ? 0 : authority->session.now + JOIN_GRACE;
    if (seat->taken && !peer->visit.owes_start) peer->visit.verified_tick = seat->verified_tick;
    seat->taken = true;
    seat->peer = peer;
    seat->player.round_trip = 0;
    seat->newest_tick = seat->ticks_behind = 0;
    memset(&seat->queue, 0, sizeof seat->queue);
    memcpy(seat->key, peer->visit.key, sizeof seat->key);
    memcpy(seat->player.name, peer->visit.name, sizeof seat->player.name);
    peer->visit.seat = seat;
    sk_announce_players(authority, 1ULL << (seat - authority->seats));
    return SKUA_NOT_ENDED;
}

void sk_peer_admit(peer *peer, seat *seat) {
    skua_authority *authority = peer->authority;
    skua_ending refused = SKUA_NOT_ENDED;
    peer->visit.waiting = false;
    if (!peer->visit.spectator)
        refused = take_seat(peer, seat);
    else if (authority->info.spectators < authority->most_spectators)
        authority->info.spectators++;
    else
        refused = SKUA_ENDED_FULL;
    if (refused) {
        sk_channel_end(&peer->channel, refused, NULL);
        return;
    }
    peer->visit.joined = peer->visit.owes_welcome = true;
    peer->visit.owed_players = UINT64_MAX;
    peer->visit.sent_tick = peer->visit.admitted_tick = authority->info.tick;
    if (peer->visit.owes_start && !peer->visit.asking.follows_on) peer->visit.verified_tick = authority->info.tick;
}

skua_result skua_authority_admit(skua_authority *authority, skua_peer handle, int number) {
    STANDARD_FLOATS;
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    skua_world *world = authority->session.world;
    if (!sk_session_check_idle(&authority->session) ||
        !sk_check(world, peer->visit.waiting, "the peer is not waiting to be admitted") ||
        !sk_check_range(world, "seat", (float)number, SKUA_NO_SEAT, (float)authority->session.plan.seats - 1))
        return SKUA_BAD_ARGUMENT;
    seat *chosen = number >= 0 ? &authority->seats[number] : NULL, *kept = sk_kept_seat(peer);
    if (chosen && (!sk_check(world, !peer->visit.spectator, "the peer is a spectator, and takes no seat") ||
                   !sk_check(world, !kept || kept == chosen, "the peer's key holds another seat") ||
                   !sk_check(world, kept || !chosen->taken, "another player holds that seat")))
        return SKUA_BAD_ARGUMENT;
    sk_peer_admit(peer, chosen);
    return SKUA_OK;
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

bool sk_read_hello(peer *peer, byte_reader *message) {
    const session *session = &peer->authority->session;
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
    memcpy(peer->visit.key, key, sizeof key);
    peer->visit.spectator = role & ROLE_SPECTATOR, peer->visit.input_only = role & ROLE_INPUT_ONLY;
    peer->visit.verified_tick = peer->visit.admitted_tick = peer->authority->info.tick;
    peer->visit.waiting = true;
    if (!peer->authority->host_admits) sk_peer_admit(peer, NULL);
    return true;
}
