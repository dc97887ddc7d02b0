// An authority's life, its ticks and its list of connections.
#include "net/authority.h"

#include <string.h>

enum {
    DEFAULT_SEATS = 8,
    DEFAULT_SPECTATORS = 16,
    MOST_LOG_TICKS = 4096,
    HASHES_PER_ROSTER = 2 // the players' round trips are sent at every second hash
};

#define DEFAULT_KEEP_SEAT 30.0F // s
#define MOST_BEHIND 0.5         // s that an advance makes up
#define TIME_ROUNDING 1e-6      // s; a tick is not put off for less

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

skua_authority *skua_authority_create(skua_world *world, const skua_authority_def *given, double now) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "def", given)) return NULL;
    const skua_authority_def filled = with_defaults(*given), *def = &filled;
    float hz = skua_world_get(world).hz;
    if (!sk_check_range(world, "seats", (float)def->seats, 1, SKUA_MAX_SEATS) ||
        !sk_check_range(world, "spectators", (float)def->spectators, 0, SKUA_MAX_SPECTATORS) ||
        !sk_check_range(world, "keep_seat", def->keep_seat, 0, LONGEST_SPAN) ||
        !sk_check_range(world, "hz", hz, 1, SKUA_MAX_SESSION_HZ))
        return NULL;
    skua_authority *authority =
        sk_session_create(world, sizeof *authority, def->game, def->input_size, def->timeout, now);
    if (!authority) return NULL;
    session_plan *plan = &authority->session.plan;
    *plan = sk_session_plan(hz, (uint32_t)def->seats, plan->input_size);
    authority->recorder = def->recorder;
    if (!def->no_spectators) authority->most_spectators = def->spectators;
    authority->keep_seat = def->keep_seat;
    authority->info.tick = world->globals.step_count;
    authority->info.next_time = 1 / plan->hz;
    authority->log_ticks =
        (uint32_t)min_of((float)((authority->session.timeout + MOST_BEHIND) * hz) + 2, MOST_LOG_TICKS);
    size_t seat_bytes = plan->seats * sizeof(seat);
    authority->seats = sk_session_allocate(world, seat_bytes + authority->log_ticks * plan->record_size);
    if (!authority->seats) {
        skua_authority_destroy(authority);
        return NULL;
    }
    authority->log = (uint8_t *)authority->seats + seat_bytes;
    return authority;
}

static void free_peer(skua_authority *authority, peer *peer) {
    if (!peer) return;
    sk_peer_withdraw(peer, true);
    sk_channel_close(&peer->channel);
    authority->peers.items[peer->id % SKUA_MAX_CONNECTIONS] = NULL;
    sk_release(&authority->session.world->heap, peer);
}

void skua_authority_destroy(skua_authority *authority) {
    if (!authority) return;
    heap *heap = &authority->session.world->heap;
    for (uint32_t i = 0; i < authority->peers.count; i++) free_peer(authority, authority->peers.items[i]);
    sk_drop_state(authority, &authority->state);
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

static peer *resolve(skua_authority *authority, skua_peer handle) {
    if (!authority) return NULL;
    uint32_t place = handle.id % SKUA_MAX_CONNECTIONS;
    peer *peer = place < authority->peers.count ? authority->peers.items[place] : NULL;
    if (peer && peer->id == handle.id) return peer;
    sk_refuse(authority->session.world, SKUA_BAD_HANDLE, "peer is not connected");
    return NULL;
}

skua_result skua_authority_disconnect(skua_authority *authority, skua_peer handle) {
    STANDARD_FLOATS;
    peer *peer = resolve(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    free_peer(authority, peer);
    return SKUA_OK;
}

skua_result skua_authority_receive(skua_authority *authority, skua_peer handle, const void *bytes, size_t size,
                                   double now) {
    STANDARD_FLOATS;
    peer *peer = resolve(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    if (!sk_session_check_bytes(&authority->session, bytes, size, now)) return SKUA_BAD_ARGUMENT;
    sk_peer_receive(peer, bytes, size);
    return SKUA_OK;
}

skua_bytes skua_authority_take(skua_authority *authority, skua_peer handle) {
    STANDARD_FLOATS;
    peer *peer = resolve(authority, handle);
    if (!peer) return (skua_bytes){0};
    skua_bytes packet = sk_channel_take(&peer->channel, authority->session.now, sk_peer_compose, peer);
    sk_peer_settle(peer);
    return packet;
}

skua_result skua_authority_dismiss(skua_authority *authority, skua_peer handle, const char *reason) {
    STANDARD_FLOATS;
    peer *peer = resolve(authority, handle);
    if (!peer) return SKUA_BAD_HANDLE;
    sk_channel_end(&peer->channel, SKUA_ENDED_DISMISSED, reason);
    sk_peer_settle(peer);
    return SKUA_OK;
}

static skua_result run_tick(skua_authority *authority) {
    session *session = &authority->session;
    const session_plan *plan = &session->plan;
    uint64_t tick = authority->info.tick + 1, occupied = 0;
    uint8_t *record = memcpy(logged_record(authority, tick), logged_record(authority, tick - 1), plan->record_size);
    for (uint32_t i = 0; i < plan->seats; i++) {
        seat *seat = &authority->seats[i];
        sk_seat_tick(seat, tick, session->now, record + seat_offset(plan, i), plan->input_size);
        occupied |= (uint64_t)seat->taken << i;
        uint64_t newest = seat->queue.newest_tick;
        authority->info.late_inputs += seat->player.state == SKUA_SEAT_PLAYING && newest && newest < tick;
    }
    sk_drop_state(authority, &authority->state);
    skua_result result = sk_session_tick(session, record);
    if (result != SKUA_OK) return result;
    authority->info.tick = tick;
    if (tick % plan->hash_interval == 0) {
        uint64_t hash = skua_world_hash(session->world);
        store_u32(record + plan->frame_size, (uint32_t)hash);
        store_u32(record + plan->frame_size + 4, (uint32_t)(hash >> 32));
    }
    if (tick % (plan->hash_interval * HASHES_PER_ROSTER) == 0) sk_announce_players(authority, occupied);
    return authority->recorder ? skua_recorder_add_tick(authority->recorder, record, plan->frame_size) : SKUA_OK;
}

static void check_peer(skua_authority *authority, peer *peer) {
    const session *session = &authority->session;
    if (authority->failure) sk_channel_end(&peer->channel, SKUA_ENDED_FAILED, session->world->error.message);
    if (session->now - peer->channel.heard > session->timeout) sk_channel_end(&peer->channel, SKUA_ENDED_SILENT, NULL);
    if ((peer->visit.joined && authority->info.tick - peer->visit.sent_tick >= authority->log_ticks) ||
        (peer->visit.state && session->now > peer->visit.state_deadline))
        sk_channel_end(&peer->channel, SKUA_ENDED_SLOW, NULL);
    sk_peer_settle(peer);
}

skua_result skua_authority_advance(skua_authority *authority, double now) {
    STANDARD_FLOATS;
    if (!authority || !sk_session_set_time(&authority->session, now)) return SKUA_BAD_ARGUMENT;
    session *session = &authority->session;
    if (authority->failure) sk_refuse(session->world, authority->failure, "the session ended with a failed tick");
    double *next_time = &authority->info.next_time;
    if (session->now - *next_time > MOST_BEHIND) *next_time = session->now;
    while (*next_time <= session->now + TIME_ROUNDING) {
        if (!authority->failure) authority->failure = run_tick(authority);
        *next_time += 1 / session->plan.hz;
    }
    for (uint32_t i = 0; i < authority->peers.count; i++)
        if (authority->peers.items[i]) check_peer(authority, authority->peers.items[i]);
    return authority->failure;
}

skua_peer_info skua_authority_get_peer(skua_authority *authority, skua_peer handle) {
    peer *peer = resolve(authority, handle);
    if (!peer) return (skua_peer_info){.seat = -1, .reason = "", .name = ""};
    return (skua_peer_info){peer->visit.joined, (int)seat_number(peer) - 1, peer->channel.ending, peer->channel.reason,
                            peer->visit.name};
}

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
