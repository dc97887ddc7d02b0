// An authority and its peers. What a peer is sent is composed from the shared logs when it is taken.
#ifndef SKUA_NET_AUTHORITY_H
#define SKUA_NET_AUTHORITY_H

#include "net/checkpoint.h"
#include "net/mail.h"

#define MOST_BEHIND 0.5     // s that an advance makes up
#define LONGEST_TRANSFER 60 // s in which a peer must take a saved world

// A packed saved world, shared by all who asked for it.
typedef struct shared_state {
    uint32_t users, size;
    uint8_t bytes[];
} shared_state;

// The state that the present world began with.
typedef struct level {
    uint64_t hash;
    ARRAY(uint8_t) saved;
    byte_index index; // made when it is first needed, as the next is
    shared_state *packed;
} level;

// What a client said when it asked for a saved world.
typedef struct asking {
    uint64_t levels[SKUA_MAX_LEVELS + 1];
    uint32_t level_count;
    bool follows_on;                                // it had this session's world until its verified tick
    bool lost_ticks;                                // it confirmed ticks of a predecessor that this authority never had
    uint64_t desync_tick;                           // or 0
    uint32_t hashes[MOST_ASKED_HASHES], hash_count; // their low halves: see hash_stride
} asking;

typedef struct peer {
    skua_authority *authority;
    uint64_t id;
    channel channel;
    double flood_level, flood_time; // bytes in a leaking bucket, and when it was last filled
    double next_start;              // it gets no saved world before this
    mailbag outbox;
    // All that a new connection through the same peer starts afresh.
    struct {
        char name[SKUA_MAX_PLAYER_NAME + 1], key[SKUA_MAX_PLAYER_KEY + 1], desync[SKUA_MAX_COMMAND + 1];
        bool waiting, joined, spectator, input_only;
        seat *seat; // NULL for a spectator
        bool owes_welcome, owes_pong, owes_start, owes_change;
        uint64_t owed_players; // a bit for each seat
        uint64_t ping_stamp;
        double ping_time, ping_tick; // when that came
        asking asking;
        bool started, loaded;   // `loaded` since its last asking, and the last change of world
        uint64_t admitted_tick; // a newcomer is owed the events after this, which include its seat's first
        uint64_t start_tick, sent_tick;
        uint64_t verified_tick;  // its world was right until then, and it has had every event
        uint32_t commands_sent;  // bytes, of the next tick's
        uint64_t events_tick;    // the next whose events it is owed, up to the start tick
        uint32_t events_sent;    // bytes of those
        shared_state *states[2]; // being sent: the level, and the state
        uint32_t state_sent;     // bytes of the first of those
        double state_deadline;
    } visit;
} peer;

struct skua_authority {
    session session;
    skua_recorder *recorder;
    int most_spectators;
    double keep_seat;
    bool host_admits, keeps_history;
    uint32_t name;            // tells this session from another that a client may have been in; never 0
    skua_authority_info info; // its `next_time` is in the session's time, and `players` is not kept up
    skua_result failure;      // of the tick that ended the session
    seat *seats;
    uint8_t *log; // a ring of the latest ticks' records
    uint32_t log_ticks;
    tick_log commands, events;
    uint64_t events_after; // the log has all that came after this tick
    inbox inbox;
    ARRAY(peer *) peers; // by the low part of their ids; NULL where there is none
    uint64_t connections;
    level level;
    uint64_t change_tick;    // at which that began
    shared_state *states[2]; // of the present tick, if anyone has asked: alone, and packed against the level
    double next_save;
    predecessor predecessors[MOST_PREDECESSORS]; // the latest first
    byte_writer checkpoint;
};

// NOLINTBEGIN(bugprone-macro-parentheses): `each` is being declared
#define FOR_PEERS(each, authority)                                                                                     \
    for (uint32_t each##_at = 0; each##_at < (authority)->peers.count; each##_at++)                                    \
        for (peer *each = (authority)->peers.items[each##_at]; each; each = NULL)
// NOLINTEND(bugprone-macro-parentheses)

static inline uint8_t *logged_record(const skua_authority *authority, uint64_t tick) {
    return authority->log + tick % authority->log_ticks * authority->session.plan.record_size;
}

// Its history spans the time between two hashes, and then a long round trip.
static inline int history_ticks(const skua_authority *authority) {
    return (int)(3 * authority->session.plan.hash_interval) + 3;
}

// The seat's number plus 1, or 0 for none.
static inline uint32_t seat_number(const peer *peer) {
    return peer->visit.seat ? (uint32_t)(peer->visit.seat - peer->authority->seats) + 1 : 0;
}

// The stages of making one, which record their refusals. The second takes the memory that depends on the rate of ticks.
// (authority.c, as are the next two)
skua_authority *sk_new_authority(skua_world *world, const skua_authority_def *given, double now);
bool sk_plan_authority(skua_authority *authority, float hz);

// Destroys one that was never finished, if there is one, and leaves the world's history as it was. Returns NULL.
skua_authority *sk_abandon_authority(skua_authority *authority);

// Records a refusal if there is none.
peer *sk_find_peer(skua_authority *authority, skua_peer handle);

// False once it has recorded that the session has ended. (authority_ticks.c, as is the next)
bool sk_check_unfailed(skua_authority *authority);

// The world has been given another state, which stands for the present tick.
void sk_note_new_world(skua_authority *authority);

// Has every peer told about these seats. (admission.c, as are the next five)
void sk_announce_players(skua_authority *authority, uint64_t seats);

// The seat that the peer's key holds, or NULL.
seat *sk_kept_seat(const peer *peer);

// Lets in a peer that waits, or ends it. `seat` is free or its own, or NULL for any.
void sk_peer_admit(peer *peer, seat *seat);

// Gives up the peer's place in the session. If `keep`, a seat with a key waits for its player.
void sk_peer_withdraw(peer *peer, bool keep);

// Withdraws it if its channel has ended.
void sk_peer_settle(peer *peer);

bool sk_read_hello(peer *peer, byte_reader *message);

void sk_peer_receive(peer *peer, const uint8_t *bytes, size_t size);
void sk_peer_compose(void *context);

// Saves a world as a level, or records in the session's world why not. (states.c, as are the rest)
bool sk_make_level(skua_authority *authority, skua_world *source, level *out);
void sk_free_level(skua_authority *authority, level *level);

// Lets go of two saved worlds, if they are there.
void sk_drop_states(skua_authority *authority, shared_state *states[2]);
void sk_drop_state(skua_authority *authority, shared_state **state);

// Packs the level, and the present world against it. The bytes last until the next tick or change of world.
bool sk_pack_present(skua_authority *authority, skua_bytes *level, skua_bytes *world);

// Chooses the peer's start tick, and gives it what it must be sent. Returns the start_flags, or ends the peer.
uint32_t sk_prepare_start(peer *peer);

#endif
