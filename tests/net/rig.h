// An authority and its clients, playing pucks over seeded simulated links in simulated time.
#ifndef SKUA_TESTS_NET_RIG_H
#define SKUA_TESTS_NET_RIG_H

#include "net/pucks.h"
#include "support/random.h"

enum { MOST_GUESTS = 12, MOST_PARCELS = 8192 };

typedef struct weather {
    skua_transport transport;
    float round_trip, jitter; // s; each way takes half the round trip, give or take the jitter
    int loss, repeats;        // per cent of datagrams
    int damage;               // per cent of packets that have a byte changed
    float bandwidth, buffer;  // bytes a second and bytes, if they are limited; datagrams beyond the buffer are lost
} weather;

#define CALM_STREAM ((weather){SKUA_TRANSPORT_STREAM, 0.1F})
#define ROUGH_STREAM ((weather){SKUA_TRANSPORT_STREAM, 0.3F, 0.03F})
#define CALM_DATAGRAMS ((weather){SKUA_TRANSPORT_DATAGRAMS, 0.1F})
#define ROUGH_DATAGRAMS ((weather){SKUA_TRANSPORT_DATAGRAMS, 0.3F, 0.03F, 10, 5})

typedef struct parcel {
    double arrival;
    size_t size;
    uint8_t *bytes;
} parcel;

// One direction of a link.
typedef struct route {
    parcel parcels[MOST_PARCELS];
    int count;
    size_t bytes; // sent so far
    double busy_until;
    bool cut; // nothing is taken for a stream, and all datagrams are lost
} route;

typedef struct guest {
    skua_world *world;
    skua_client *client;
    skua_peer peer;
    weather weather;
    route up, down;
    controls input;
    size_t input_size; // how much of that the game takes
    int restlessness;  // per cent of frames at which it changes its input
    bool stalled;      // it does not advance
    double drift;      // by which its clock runs fast
} guest;

typedef struct rig {
    skua_world *world;
    skua_authority *authority;
    dice dice;
    double now;
    double frame_rate; // default 60
    bool may_fail;     // advances may be refused
    guest guests[MOST_GUESTS];
    int count;
    void (*watch)(struct rig *rig); // called after each frame
    void *watched;
} rig;

static inline skua_world *new_rink(skua_allocator allocator) {
    skua_world *world = new_world(&(skua_world_def){.substeps = 1, .host.allocator = allocator});
    assert_ok(skua_world_resize_data(world, PUCK_SEATS * sizeof(puck)));
    return world;
}

// The rig owns the world. The game and the input size default to those of pucks.
static inline rig *rig_in(skua_world *world, skua_authority_def def) {
    rig *made = calloc(1, sizeof *made);
    if (!made) fail_with("no memory for a rig");
    if (!def.game) def.game = &pucks;
    if (!def.input_size) def.input_size = sizeof(controls);
    made->world = world;
    made->frame_rate = 60;
    made->authority = skua_authority_create(world, &def, 0);
    return made;
}

static inline rig *new_rig(skua_authority_def def) { return rig_in(new_rink((skua_allocator){0}), def); }

static inline double time_of(const rig *rig, const guest *guest) { return 1000 + rig->now * (1 + guest->drift); }

static inline guest *invite_into(rig *rig, skua_world *world, weather weather, skua_client_def def) {
    guest *guest = &rig->guests[rig->count++];
    if (!def.game) def.game = &pucks;
    if (!def.input_size) def.input_size = sizeof(controls);
    def.transport = weather.transport;
    guest->world = world;
    guest->weather = weather;
    guest->input_size = (size_t)def.input_size;
    guest->client = skua_client_create(world, &def, time_of(rig, guest));
    guest->peer = skua_authority_connect(rig->authority, weather.transport, rig->now);
    return guest;
}

static inline guest *invite(rig *rig, weather weather, skua_client_def def) {
    return invite_into(rig, new_space(), weather, def);
}

static inline guest *invite_restless(rig *rig, weather weather, int restlessness) {
    guest *guest = invite(rig, weather, (skua_client_def){0});
    guest->restlessness = restlessness;
    return guest;
}

static inline skua_client_info info_of(const guest *guest) { return skua_client_get_info(guest->client); }

static inline void post(rig *rig, route *route, const weather *weather, const uint8_t *bytes, size_t size) {
    route->busy_until = fmax(route->busy_until, rig->now);
    if (weather->bandwidth > 0) {
        if (weather->transport == SKUA_TRANSPORT_DATAGRAMS &&
            (route->busy_until - rig->now) * weather->bandwidth > weather->buffer)
            return;
        route->busy_until += (double)size / weather->bandwidth;
    }
    parcel parcel = {route->busy_until + weather->round_trip / 2 + random_between(&rig->dice, -1, 1) * weather->jitter,
                     size, malloc(size)};
    if (!parcel.bytes || route->count == MOST_PARCELS) fail_with("the link is full");
    memcpy(parcel.bytes, bytes, size);
    if (random_below(&rig->dice, 100) < weather->damage) {
        int at = random_below(&rig->dice, (int)size);
        parcel.bytes[at] = (uint8_t)random_below(&rig->dice, 256);
    }
    if (weather->transport == SKUA_TRANSPORT_STREAM && route->count)
        parcel.arrival = fmax(parcel.arrival, route->parcels[route->count - 1].arrival);
    route->parcels[route->count++] = parcel;
}

// Returns whether there was a packet.
static inline bool send_on(rig *rig, route *route, const weather *weather, skua_bytes packet) {
    assert_true(packet.size <= SKUA_MAX_PACKET);
    route->bytes += packet.size;
    if (!packet.size) return false;
    if (weather->transport == SKUA_TRANSPORT_STREAM) {
        size_t split = (size_t)random_below(&rig->dice, (int)packet.size);
        if (split) post(rig, route, weather, packet.data, split);
        post(rig, route, weather, (const uint8_t *)packet.data + split, packet.size - split);
    } else if (!route->cut && random_below(&rig->dice, 100) >= weather->loss) {
        post(rig, route, weather, packet.data, packet.size);
        if (random_below(&rig->dice, 100) < weather->repeats) post(rig, route, weather, packet.data, packet.size);
    }
    return true;
}

static inline void deliver(rig *rig, guest *guest, route *route) {
    int kept = 0;
    for (int i = 0; i < route->count; i++) {
        parcel parcel = route->parcels[i];
        if (parcel.arrival > rig->now) {
            route->parcels[kept++] = parcel;
            continue;
        }
        if (route == &guest->down)
            assert_ok(skua_client_receive(guest->client, parcel.bytes, parcel.size, time_of(rig, guest)));
        else if (guest->peer.id)
            assert_ok(skua_authority_receive(rig->authority, guest->peer, parcel.bytes, parcel.size, rig->now));
        free(parcel.bytes);
    }
    route->count = kept;
}

static inline void empty_route(route *route) {
    while (route->count) free(route->parcels[--route->count].bytes);
}

static inline void run_guest(rig *rig, guest *guest) {
    const weather *weather = &guest->weather;
    bool stream = weather->transport == SKUA_TRANSPORT_STREAM;
    while (guest->peer.id && !(stream && guest->down.cut) &&
           send_on(rig, &guest->down, weather, skua_authority_take(rig->authority, guest->peer))) {
    }
    deliver(rig, guest, &guest->down);
    if (random_below(&rig->dice, 100) < guest->restlessness) {
        guest->input.x = (int8_t)(random_below(&rig->dice, 256) - 128);
        guest->input.y = (int8_t)(random_below(&rig->dice, 256) - 128);
        guest->input.buttons = (uint8_t)random_below(&rig->dice, 2);
        guest->input.spare++;
    }
    if (!guest->stalled) {
        skua_result result = skua_client_advance(guest->client, &guest->input, guest->input_size, time_of(rig, guest));
        if (!rig->may_fail) assert_ok(result);
    }
    while (!(stream && guest->up.cut) && send_on(rig, &guest->up, weather, skua_client_take(guest->client))) {
    }
}

static inline void run_frame(rig *rig) {
    rig->now += 1 / rig->frame_rate;
    for (int i = 0; i < rig->count; i++) deliver(rig, &rig->guests[i], &rig->guests[i].up);
    skua_result result = skua_authority_advance(rig->authority, rig->now);
    if (!rig->may_fail) assert_ok(result);
    for (int i = 0; i < rig->count; i++)
        if (rig->guests[i].client) run_guest(rig, &rig->guests[i]);
    if (rig->watch) rig->watch(rig);
}

static inline void play(rig *rig, double seconds) {
    for (long frames = lround(seconds * rig->frame_rate); frames > 0; frames--) run_frame(rig);
}

// Closes the connection. A stream's bytes go with it, but datagrams stay on their way.
static inline void hang_up(rig *rig, guest *guest) {
    if (guest->peer.id) assert_ok(skua_authority_disconnect(rig->authority, guest->peer));
    guest->peer.id = 0;
    if (guest->weather.transport == SKUA_TRANSPORT_STREAM) empty_route(&guest->up), empty_route(&guest->down);
}

static inline void call_again(rig *rig, guest *guest) {
    hang_up(rig, guest);
    guest->peer = skua_authority_connect(rig->authority, guest->weather.transport, rig->now);
    assert_ok(skua_client_reconnect(guest->client, time_of(rig, guest)));
}

// The guest has lately compared a hash, is near the authority's tick, and has had this many desyncs.
static inline void assert_in_step(const rig *rig, const guest *guest, uint64_t desyncs) {
    skua_client_info info = info_of(guest);
    double tick = (double)skua_authority_get_info(rig->authority).tick;
    assert_string_equal(info.reason, "");
    assert_int_equal(info.phase, SKUA_CLIENT_IN_SESSION);
    assert_int_equal(info.desyncs, desyncs);
    assert_between((double)info.checked_tick, fmax(tick - 120, 1), tick);
    assert_near((double)info.tick, tick, 60);
}

// Both ends know of the ending, in the same words.
static inline void assert_ended(const rig *rig, const guest *guest, skua_ending ending, const char *words) {
    skua_peer_info peer = skua_authority_get_peer(rig->authority, guest->peer);
    assert_int_equal(peer.ending, ending);
    assert_contains(peer.reason, words);
    assert_int_equal(info_of(guest).phase, SKUA_CLIENT_ENDED);
    assert_int_equal(info_of(guest).ending, ending);
    assert_string_equal(info_of(guest).reason, peer.reason);
}

static inline skua_seat_state state_of_seat(const rig *rig, int seat) {
    skua_player players[SKUA_MAX_SEATS];
    skua_authority_get_players(rig->authority, players, LENGTH(players));
    return players[seat].state;
}

static inline void end_rig(rig *rig) {
    for (int i = 0; i < rig->count; i++) {
        guest *guest = &rig->guests[i];
        empty_route(&guest->up), empty_route(&guest->down);
        skua_client_destroy(guest->client);
        skua_world_destroy(guest->world);
    }
    skua_authority_destroy(rig->authority);
    skua_world_destroy(rig->world);
    free(rig);
}

#define assert_refused(world, refused, words)                                                                          \
    (assert_true(refused), assert_contains(skua_world_get_error(world)->message, words))

// The same for a call that returns a result. The error is then forgotten.
#define assert_fails(world, result, code, words)                                                                       \
    (assert_refused(world, (result) == (code), words), skua_world_clear_error(world))

// Runs the statement that follows with `link` as a stream, and then as datagrams.
#define FOR_LINKS(link, stream, datagrams)                                                                             \
    for (weather link = stream, *link##_more = &link; link##_more;                                                     \
         link##_more = link.transport == SKUA_TRANSPORT_STREAM ? link##_more : NULL, link = datagrams)

#endif
