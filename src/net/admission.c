// Who comes into a session, and which seat they get and give up.
#include "net/authority.h"

#include <string.h>

#define JOIN_GRACE 1.0 // s in which a new player is not yet away, while the saved world travels

void sk_announce_players(skua_authority *authority, uint64_t seats) {
    FOR_PEERS (each, authority) each->visit.owed_players |= seats;
}

static void keep_or_free(const skua_authority *authority, seat *seat, bool keep) {
    seat->taken = keep && seat->key[0];
    seat->vacated |= !seat->taken;
    seat->kept_until = authority->session.now + authority->keep_seat;
}

void sk_peer_withdraw(peer *peer, bool keep) {
    skua_authority *authority = peer->authority;
    seat *seat = peer->visit.seat;
    sk_drop_states(authority, peer->visit.states);
    peer->outbox.count = 0;
    if (seat) {
        seat->peer = NULL;
        seat->verified_tick = peer->visit.verified_tick;
        keep_or_free(authority, seat, keep);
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

// Keys are compared at their full size, so the rest is zeros. `key` may be `out` itself.
static void copy_key(char out[SKUA_MAX_PLAYER_KEY + 1], const char *key) {
    const size_t size = strlen(key);
    memmove(out, key, size + 1);
    memset(out + size, 0, SKUA_MAX_PLAYER_KEY + 1 - size);
}

static seat *seat_of_key(const skua_authority *authority, const char *key) {
    for (seat *seat = authority->seats; seat < authority->seats + authority->session.plan.seats; seat++)
        if (seat->taken && key[0] && same_key(seat->key, key)) return seat;
    return NULL;
}

seat *sk_kept_seat(const peer *peer) {
    return peer->visit.spectator ? NULL : seat_of_key(peer->authority, peer->visit.key);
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

static bool check_waiting(const peer *peer) {
    const session *session = &peer->authority->session;
    return sk_session_check_idle(session) &&
           sk_check(session->world, peer->visit.waiting, "the peer is not waiting to be admitted");
}

skua_result skua_authority_admit(skua_authority *authority, skua_peer handle, int number) {
    STANDARD_FLOATS;
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    skua_world *world = authority->session.world;
    if (!check_waiting(peer) ||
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

static bool check_key(skua_world *world, const char *key) {
    return sk_check_given(world, "key", key) &&
           (strlen(key) <= SKUA_MAX_PLAYER_KEY ||
            !sk_refuse(world, SKUA_BAD_ARGUMENT, "key must be at most %d bytes", SKUA_MAX_PLAYER_KEY));
}

skua_result skua_authority_admit_as(skua_authority *authority, skua_peer handle, const char *key) {
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    if (!check_waiting(peer) || !check_key(authority->session.world, key)) return SKUA_BAD_ARGUMENT;
    copy_key(peer->visit.key, key);
    return skua_authority_admit(authority, handle, SKUA_NO_SEAT);
}

skua_result skua_authority_keep_seat(skua_authority *authority, int number, const char *key) {
    STANDARD_FLOATS;
    if (!authority) return SKUA_BAD_ARGUMENT;
    skua_world *world = authority->session.world;
    if (!check_has_extras(world, "handover") || !sk_session_check_idle(&authority->session) || !check_key(world, key) ||
        !sk_check_range(world, "seat", (float)number, 0, (float)authority->session.plan.seats - 1))
        return SKUA_BAD_ARGUMENT;
    char padded[SKUA_MAX_PLAYER_KEY + 1];
    copy_key(padded, key);
    seat *chosen = &authority->seats[number], *held = seat_of_key(authority, padded);
    if (!sk_check(world, chosen->taken, "nobody holds that seat") ||
        !sk_check(world, !chosen->peer, "that seat's player is connected") ||
        !sk_check(world, !held || held == chosen, "the key holds another seat"))
        return SKUA_BAD_ARGUMENT;
    copy_key(chosen->key, padded);
    keep_or_free(authority, chosen, true);
    return SKUA_OK;
}

bool sk_read_hello(peer *peer, byte_reader *message) {
    char difference[SKUA_MAX_REASON];
    if (!sk_read_rules(message, &peer->authority->session, "client", difference))
        sk_channel_end(&peer->channel, SKUA_ENDED_MISMATCH, difference);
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
