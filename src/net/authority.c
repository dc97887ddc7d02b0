// An authority's life, and its list of connections.
#include "net/authority.h"

#include "game/commands.h"

#include <skua/history.h>
#include <string.h>

enum { DEFAULT_SEATS = 8, DEFAULT_SPECTATORS = 16, MOST_LOG_TICKS = 4096 };

// Room from the start, which spares most games any later growth.
enum { USUAL_EVENTS = 256 };

enum { MOST_WAITING_MAIL = 65536 }; // bytes, for one peer

#define DEFAULT_KEEP_SEAT 30.0F // s

skua_authority_def skua_authority_defaults(void) {
    return (skua_authority_def){.seats = DEFAULT_SEATS,
                                .spectators = DEFAULT_SPECTATORS,
                                .timeout = DEFAULT_TIMEOUT,
                                .keep_seat = DEFAULT_KEEP_SEAT,
                                .from_defaults = true};
}

static skua_authority_def with_defaults(skua_authority_def def) {
    skua_authority_def defaults = skua_authority_defaults();
    TAKE_DEFAULT(def, defaults, seats);
    TAKE_DEFAULT(def, defaults, spectators);
    TAKE_DEFAULT(def, defaults, timeout);
    TAKE_DEFAULT(def, defaults, keep_seat);
    return def;
}

skua_authority *sk_new_authority(skua_world *world, const skua_authority_def *given, double now) {
    if (!sk_check_given(world, "def", given)) return NULL;
    const skua_authority_def filled = with_defaults(*given), *def = &filled;
    if (!sk_check_range(world, "seats", (float)def->seats, 1, SKUA_MAX_SEATS) ||
        !sk_check_range(world, "spectators", (float)def->spectators, 0, SKUA_MAX_SPECTATORS) ||
        !sk_check_range(world, "keep_seat", def->keep_seat, 0, LONGEST_SPAN))
        return NULL;
    skua_authority *authority =
        sk_session_create(world, sizeof *authority, def->game, def->input_size, def->timeout, now);
    if (!authority) return NULL;
    authority->session.plan.seats = (uint32_t)def->seats;
    authority->recorder = def->recorder;
    if (!def->no_spectators) authority->most_spectators = def->spectators;
    authority->keep_seat = def->keep_seat;
    authority->host_admits = def->host_admits;
    authority->keeps_history = !def->no_history;
    return authority;
}

bool sk_plan_authority(skua_authority *authority, float hz) {
    skua_world *world = authority->session.world;
    if (!sk_check_range(world, "hz", hz, 1, SKUA_MAX_SESSION_HZ)) return false;
    session_plan *plan = &authority->session.plan;
    *plan = sk_session_plan(hz, plan->seats, plan->input_size);
    authority->info.next_time = 1 / plan->hz;
    authority->log_ticks =
        (uint32_t)min_of((float)((authority->session.timeout + MOST_BEHIND) * hz) + 2, MOST_LOG_TICKS);
    size_t seat_bytes = plan->seats * sizeof(seat);
    authority->seats = sk_session_allocate(world, seat_bytes + authority->log_ticks * plan->record_size);
    if (!authority->seats) return false;
    authority->log = (uint8_t *)authority->seats + seat_bytes;
    return (ARRAY_RESERVE(&world->heap, authority->events.ticks, USUAL_EVENTS) &&
            sk_log_reserve(&world->heap, &authority->events, USUAL_EVENTS * sizeof(skua_game_event))) ||
           !sk_out_of_memory(world);
}

skua_authority *sk_abandon_authority(skua_authority *authority) {
    if (authority) authority->keeps_history = false;
    skua_authority_destroy(authority);
    return NULL;
}

skua_authority *skua_authority_create(skua_world *world, const skua_authority_def *def, double now) {
    STANDARD_FLOATS;
    skua_authority *authority = sk_new_authority(world, def, now);
    if (!authority || !sk_plan_authority(authority, world->globals.hz) ||
        !sk_make_level(authority, world, &authority->level) ||
        (authority->keeps_history && skua_history_reset(world, history_ticks(authority)) != SKUA_OK))
        return sk_abandon_authority(authority);
    authority->events_after = authority->change_tick = authority->info.tick = world->globals.step_count;
    authority->name = sk_crc32((uint32_t)authority->level.hash, &now, sizeof now) | 1;
    return authority;
}

static void free_peer(skua_authority *authority, peer *peer) {
    if (!peer) return;
    sk_peer_withdraw(peer, true);
    sk_channel_close(&peer->channel);
    ARRAY_FREE(&authority->session.world->heap, peer->outbox);
    authority->peers.items[peer->id % SKUA_MAX_CONNECTIONS] = NULL;
    sk_release(&authority->session.world->heap, peer);
}

void skua_authority_destroy(skua_authority *authority) {
    if (!authority) return;
    heap *heap = &authority->session.world->heap;
    for (uint32_t i = 0; i < authority->peers.count; i++) free_peer(authority, authority->peers.items[i]);
    if (authority->keeps_history) skua_history_reset(authority->session.world, 0);
    sk_drop_states(authority, authority->states);
    sk_free_level(authority, &authority->level);
    sk_log_free(heap, &authority->commands);
    sk_log_free(heap, &authority->events);
    sk_inbox_free(heap, &authority->inbox);
    sk_release(heap, authority->checkpoint.bytes.items);
    sk_release(heap, authority->peers.items);
    sk_release(heap, authority->seats);
    sk_release(heap, authority);
}

static bool check_transport(skua_world *world, skua_transport transport) {
    return sk_check_range(world, "transport", (float)transport, SKUA_TRANSPORT_STREAM, SKUA_TRANSPORT_DATAGRAMS);
}

skua_peer skua_authority_connect(skua_authority *authority, skua_transport transport, double now) {
    STANDARD_FLOATS;
    if (!authority) return (skua_peer){0};
    skua_world *world = authority->session.world;
    if (!check_transport(world, transport) || !sk_session_set_time(&authority->session, now)) return (skua_peer){0};
    uint32_t place = 0;
    while (place < authority->peers.count && authority->peers.items[place]) place++;
    if (place == SKUA_MAX_CONNECTIONS) {
        sk_refuse(world, SKUA_OVER_LIMIT, "the limit is %d connections", SKUA_MAX_CONNECTIONS);
        return (skua_peer){0};
    }
    peer *peer = NULL;
    // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
    if (place < authority->peers.count || ARRAY_PUSH(&world->heap, authority->peers, NULL))
        peer = sk_allocate(&world->heap, sizeof *peer);
    if (peer) {
        *peer = (struct peer){authority, ++authority->connections * SKUA_MAX_CONNECTIONS + place};
        authority->peers.items[place] = peer;
        if (sk_channel_open(&peer->channel, &world->heap, transport, authority->session.now))
            return (skua_peer){peer->id};
    }
    free_peer(authority, peer);
    sk_out_of_memory(world);
    return (skua_peer){0};
}

peer *sk_find_peer(skua_authority *authority, skua_peer handle) {
    if (!authority) return NULL;
    uint32_t place = handle.id % SKUA_MAX_CONNECTIONS;
    peer *peer = place < authority->peers.count ? authority->peers.items[place] : NULL;
    if (peer && peer->id == handle.id) return peer;
    sk_refuse(authority->session.world, SKUA_BAD_HANDLE, "peer is not connected");
    return NULL;
}

skua_result skua_authority_disconnect(skua_authority *authority, skua_peer handle) {
    STANDARD_FLOATS;
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    free_peer(authority, peer);
    return SKUA_OK;
}

skua_result skua_authority_receive(skua_authority *authority, skua_peer handle, const void *bytes, size_t size,
                                   double now) {
    STANDARD_FLOATS;
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    if (!sk_session_check_bytes(&authority->session, bytes, size, now)) return SKUA_BAD_ARGUMENT;
    sk_peer_receive(peer, bytes, size);
    return SKUA_OK;
}

skua_bytes skua_authority_take(skua_authority *authority, skua_peer handle) {
    STANDARD_FLOATS;
    peer *peer = sk_find_peer(authority, handle);
    if (!peer || !sk_session_check_idle(&authority->session)) return (skua_bytes){0};
    skua_bytes packet = sk_channel_take(&peer->channel, authority->session.now, sk_peer_compose, peer);
    sk_peer_settle(peer);
    return packet;
}

skua_result skua_authority_dismiss(skua_authority *authority, skua_peer handle, const char *reason) {
    STANDARD_FLOATS;
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    sk_channel_end(&peer->channel, SKUA_ENDED_DISMISSED, reason);
    sk_peer_settle(peer);
    return SKUA_OK;
}

static bool check_mail(skua_authority *authority, int seat, const void *data, size_t size) {
    skua_world *world = authority->session.world;
    return sk_check_range(world, "seat", (float)seat, SKUA_HOST, (float)authority->session.plan.seats - 1) &&
           sk_check_command_data(world, data, size);
}

static void post(peer *peer, const letter *letter, const void *data) {
    if (peer->outbox.count > MOST_WAITING_MAIL)
        sk_channel_end(&peer->channel, SKUA_ENDED_SLOW, NULL);
    else if (!sk_bag_letter(&peer->authority->session.world->heap, &peer->outbox, letter, data))
        sk_channel_out_of_memory(&peer->channel);
    sk_peer_settle(peer);
}

skua_result skua_authority_send(skua_authority *authority, skua_peer handle, int seat, uint32_t kind, const void *data,
                                size_t size) {
    STANDARD_FLOATS;
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    skua_world *world = authority->session.world;
    if (!check_mail(authority, seat, data, size) ||
        !sk_check(world, peer->visit.joined || peer->channel.ending, "the peer has not joined"))
        return refusal(world);
    if (peer->visit.joined) post(peer, &(letter){.seat = seat, .kind = kind, .size = (uint32_t)size}, data);
    return SKUA_OK;
}

skua_result skua_authority_broadcast(skua_authority *authority, int seat, uint32_t kind, const void *data,
                                     size_t size) {
    STANDARD_FLOATS;
    if (!authority) return SKUA_BAD_ARGUMENT;
    if (!check_mail(authority, seat, data, size)) return refusal(authority->session.world);
    FOR_PEERS (each, authority)
        if (each->visit.joined) post(each, &(letter){.seat = seat, .kind = kind, .size = (uint32_t)size}, data);
    return SKUA_OK;
}

int skua_authority_get_messages(skua_authority *authority, skua_message *out, int capacity) {
    return authority ? sk_list_inbox(authority->session.world, &authority->inbox, out, capacity) : 0;
}

skua_peer_info skua_authority_get_peer(skua_authority *authority, skua_peer handle) {
    peer *peer = sk_find_peer(authority, handle);
    if (!peer) return (skua_peer_info){.seat = SKUA_NO_SEAT, .reason = "", .name = "", .key = "", .desync = ""};
    const __auto_type visit = &peer->visit;
    const seat *seat = visit->waiting ? sk_kept_seat(peer) : visit->seat;
    return (skua_peer_info){.joined = visit->joined,
                            .seat = seat ? (int)(seat - authority->seats) : SKUA_NO_SEAT,
                            .ending = peer->channel.ending,
                            .reason = peer->channel.reason,
                            .name = visit->name,
                            .key = visit->key,
                            .desync = visit->desync,
                            .waiting = visit->waiting,
                            .spectator = visit->spectator,
                            .loading = visit->joined && !visit->loaded};
}

skua_world *skua_authority_get_world(skua_authority *authority) { return authority ? authority->session.world : NULL; }

skua_authority_info skua_authority_get_info(skua_authority *authority) {
    STANDARD_FLOATS;
    if (!authority) return (skua_authority_info){0};
    skua_authority_info info = authority->info;
    info.next_time += authority->session.origin;
    for (uint32_t i = 0; i < authority->session.plan.seats; i++) info.players += authority->seats[i].taken;
    return info;
}

int skua_authority_get_players(skua_authority *authority, skua_player *out, int capacity) {
    if (!authority || !check_output(authority->session.world, out, capacity)) return 0;
    int count = (int)authority->session.plan.seats;
    for (int i = 0; i < count && i < capacity; i++) {
        const seat *seat = &authority->seats[i];
        out[i] = seat->taken || seat->player.state ? seat->player : (skua_player){0};
    }
    return count;
}
