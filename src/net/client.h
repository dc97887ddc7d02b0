// A client. Receiving only takes note of what came; the world changes in an advance and nowhere else.
#ifndef SKUA_NET_CLIENT_H
#define SKUA_NET_CLIENT_H

#include "net/channel.h"
#include "net/notices.h"
#include "net/pace.h"
#include "net/session.h"
#include "net/smoothing.h"

// Where the world stands with the authority's ticks.
typedef enum footing {
    AWAITING_START, // a saved world has been asked for
    LOADING,        // it is on its way, or waits for an advance
    FOLLOWING,
    ADRIFT // ticks have been dropped, and the next advance asks for a saved world
} footing;

struct skua_client {
    session session;
    channel channel;
    char name[SKUA_MAX_PLAYER_NAME + 1], key[SKUA_MAX_PLAYER_KEY + 1];
    uint32_t role;
    skua_client_info info; // the phase is never SKUA_CLIENT_ENDED here: that is the channel's to say
    double advanced;       // when the last advance was
    byte_writer state;     // the saved world, as far as it has come
    byte_writer records;   // of the ticks after the confirmed one that have come
    byte_writer frames;    // a ring, of `horizon` ticks: what each after the confirmed one was run with
    notices notices;
    smoothing smoothing;
    // All that a new connection starts afresh.
    struct {
        bool said_hello, welcomed, started;
        bool owes_resync, desynced;
        bool just_loaded; // in the last advance, however long that took
        footing footing;
        double next_ping;
        pace pace;
        uint64_t start_tick;
        uint32_t state_size;
        uint64_t received_tick;
        uint8_t latest[MOST_RECORD];    // that tick's record
        uint64_t input_tick, sent_tick; // the last for which input has been given, and sent
        uint8_t inputs[INPUT_RING][SKUA_MAX_PLAYER_INPUT];
        skua_player players[SKUA_MAX_SEATS]; // their states are in `latest`
    } visit;
};

bool sk_client_read(void *context, message_kind kind, byte_reader *message);
void sk_client_compose(void *context);

// Asks for a saved world, and stops the present one until it comes.
void sk_client_resync(skua_client *client, bool desynced);

// Makes the world the saved one that has come.
skua_result sk_client_load(skua_client *client);

// Confirms or mends what was predicted, and runs on towards tick `due`.
skua_result sk_client_predict(skua_client *client, uint64_t due);

#endif
