// A client. Receiving only takes note of what came; the world changes in an advance and nowhere else.
#ifndef SKUA_NET_CLIENT_H
#define SKUA_NET_CLIENT_H

#include "net/input_queue.h"
#include "net/mail.h"
#include "net/notices.h"
#include "net/pace.h"
#include "net/session.h"
#include "net/smoothing.h"
#include "net/standby.h"

// Where the world stands with the authority's ticks.
typedef enum footing {
    AWAITING_START, // a saved world has been asked for
    LOADING,        // it is on its way, or waits for an advance
    FOLLOWING,
    ADRIFT // ticks have been dropped, and the next advance asks for a saved world
} footing;

typedef struct known_level {
    uint64_t hash;
    byte_writer saved;
} known_level;

// A saved world as the authority announced it.
typedef struct start {
    uint64_t tick, level_hash;
    uint32_t world_changes, flags;
    uint32_t level_size, state_size; // packed
} start;

struct skua_client {
    session session;
    channel channel;
    char name[SKUA_MAX_PLAYER_NAME + 1], key[SKUA_MAX_PLAYER_KEY + 1];
    uint32_t role;
    skua_client_view view;
    bool always_rolls_back;                  // for skua_world_test_session
    skua_client_info info;                   // the phase is never SKUA_CLIENT_ENDED here: that is the channel's to say
    double advanced;                         // when the last advance was
    double longest_stall;                    // s that it catches up from by ticks
    uint32_t session_name;                   // of the one that its world is from, or 0
    uint64_t verified_tick;                  // the last whose hash was right, or that was loaded
    double view_tick;                        // at which the last advance drew remote bodies
    known_level levels[SKUA_MAX_LEVELS + 1]; // the first is the last that was sent
    uint32_t level_count;
    byte_writer state;   // the saved world, as far as it has come
    byte_writer records; // of the ticks after the confirmed one that have come
    byte_writer causes;  // a ring, of `horizon` ticks: what each after the confirmed one was run with
    tick_log commands;   // of those records
    tick_log events;     // that the saved world skips
    notices notices;
    identities identities;
    smoothing smoothing;
    inbox inbox;
    mailbag outbox;
    standby *standby;       // or NULL
    uint64_t untold_desync; // the tick at which one was noticed, until a saved world comes; or 0
    skua_desync desync;
    skua_error desync_words;
    // All that a new connection starts afresh.
    struct {
        bool said_hello, welcomed, started;
        bool owes_asking, owes_verified;
        bool just_loaded; // in the last advance, however long that took
        uint32_t session_name;
        uint32_t desync_span, hashes[MOST_ASKED_HASHES], hash_count; // for the asking: ticks after the verified one
        footing footing;
        double next_ping;
        double mail_clock; // when the messages that have been sent will have been paid for
        pace pace;
        start start;
        uint64_t received_tick;
        uint8_t latest[MOST_RECORD];    // that tick's record
        input_queue frames;             // the input of frames that have had no tick yet
        uint32_t lag;                   // the last that was queued
        uint64_t input_tick, sent_tick; // the last for which input has been given, and sent
        input_change inputs[INPUT_RING];
        skua_player players[SKUA_MAX_SEATS]; // their states are in `latest`
    } visit;
};

static inline bool is_standby(const skua_client *client) { return sk_has_extras && client->standby; }

static inline bool has_world(const skua_client *client) {
    return client->session_name && !(client->role & ROLE_INPUT_ONLY);
}

bool sk_client_read(void *context, message_kind kind, byte_reader *message); // client_receive.c
void sk_client_compose(void *context);                                       // client_send.c

// Asks for a saved world, and stops the present one until it comes. (client_load.c, as are the next three)
void sk_client_ask(skua_client *client);

// The same, because this tick's hash was wrong.
void sk_client_note_desync(skua_client *client, uint64_t tick);

// NULL if the client does not have it.
const known_level *sk_known_level(const skua_client *client, uint64_t hash);

// Makes the world the saved one that has come.
skua_result sk_client_load(skua_client *client);

// Confirms or mends what was predicted, and runs on towards tick `due`. (prediction.c)
skua_result sk_client_predict(skua_client *client, uint64_t due);

#endif
