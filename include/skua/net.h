// Multiplayer: an authority that runs the real simulation, and clients that predict it. See docs/multiplayer.md.
//
// Neither knows sockets or a clock. Give each the bytes that arrive and the time, and send what it gives back. `now` is
// in seconds from any start, and never goes back. Both use their world's allocator and record their refusals in it, so
// the world must outlive them; while they last, only they may change it.
//
// The game's tick must step the world exactly once. Its input is, for each seat in turn, one skua_seat_state byte and
// then the player's `input_size` bytes, which are zero unless the player is there. Players choose those bytes, so a
// tick must accept every value.
#ifndef SKUA_NET_H
#define SKUA_NET_H

#include "body.h"
#include "replay.h"

#define SKUA_NET_PROTOCOL 1              // peers of different protocols refuse each other in words
#define SKUA_MAX_SEATS 64                // players in a session
#define SKUA_MAX_SPECTATORS 4096         // in a session
#define SKUA_MAX_PLAYER_INPUT 16         // bytes, for one player and tick
#define SKUA_MAX_PLAYER_NAME 32          // bytes of UTF-8 without control characters, and without the final zero
#define SKUA_MAX_PLAYER_KEY 64           // bytes, without the final zero
#define SKUA_MAX_PACKET 1200             // bytes: the most that one take gives, which fits a datagram on any path
#define SKUA_MAX_CONNECTIONS 8192        // to one authority, whether or not they have joined
#define SKUA_MAX_SESSION_HZ 1000         // a session's world has an hz from 1 to this
#define SKUA_MAX_SESSION_STATE 268435456 // bytes of a saved world that is sent: 256 MiB
#define SKUA_MAX_REASON 200              // bytes of an ending in words, without the final zero
#define SKUA_EVENT_SLACK 6               // ticks by which a rollback can move an event and leave it the same one

typedef enum skua_seat_state {
    SKUA_SEAT_EMPTY = 0,
    SKUA_SEAT_JOINED = 1,  // a player's first tick
    SKUA_SEAT_PLAYING = 2, // and those after it
    SKUA_SEAT_AWAY = 3,    // the player is cut off or stalled, and the seat is kept
    SKUA_SEAT_LEFT = 4     // the one tick after a player's last
} skua_seat_state;

// Both ends of a connection must name the same.
typedef enum skua_transport {
    SKUA_TRANSPORT_STREAM = 0,   // TCP, WebSocket: every byte arrives, in order, in pieces of any size
    SKUA_TRANSPORT_DATAGRAMS = 1 // UDP, WebRTC: each packet arrives whole, or twice, or late, or never
} skua_transport;

// Why a connection ended. The numbers never change between releases.
typedef enum skua_ending {
    SKUA_NOT_ENDED = 0,
    SKUA_ENDED_LEFT = 1,      // the client left, or its connection closed
    SKUA_ENDED_DISMISSED = 2, // by skua_authority_dismiss
    SKUA_ENDED_MISMATCH = 3,  // another protocol, simulation version, game, rules version or input size
    SKUA_ENDED_FULL = 4,
    SKUA_ENDED_MALFORMED = 5,
    SKUA_ENDED_FLOODING = 6,
    SKUA_ENDED_SILENT = 7,
    SKUA_ENDED_SLOW = 8,     // it does not take in what it is sent
    SKUA_ENDED_REPLACED = 9, // another connection came with its key
    SKUA_ENDED_FAILED = 10   // the game's tick failed, or memory ran out
} skua_ending;

// Who has a seat. Names are no part of the simulation.
typedef struct skua_player {
    skua_seat_state state;
    char name[SKUA_MAX_PLAYER_NAME + 1];
    float round_trip; // s, as last measured
} skua_player;

// ---- The authority

typedef struct skua_authority skua_authority;

// One connection to an authority. An id of zero names none, and no id is used twice.
typedef struct skua_peer {
    uint64_t id;
} skua_peer;

typedef struct skua_authority_def {
    const skua_game *game;   // copied
    int input_size;          // bytes for one player and tick
    int seats;               // default 8
    int spectators;          // the most at once; default 16
    bool no_spectators;      // turns spectators off, whatever their limit
    float timeout;           // s of silence that end a connection; default 10
    float keep_seat;         // s for which a seat waits for a player with a key to come back; default 30
    skua_recorder *recorder; // optional: is given every tick; it must outlive the authority
    bool from_defaults;      // set by skua_authority_defaults; leave it as it is
} skua_authority_def;

SKUA_API skua_authority_def skua_authority_defaults(void);

// Starts a session at the world's present state, with ticks at the world's hz from `now` on. NULL if it is refused.
// Here and in a client's definition, `input_size` is at least 1, and spans of time are at most a day.
SKUA_API skua_authority *skua_authority_create(skua_world *world, const skua_authority_def *def, double now);

// NULL is allowed.
SKUA_API void skua_authority_destroy(skua_authority *authority);

// Adds a connection. It gets a seat once its client has said who it is.
SKUA_API skua_peer skua_authority_connect(skua_authority *authority, skua_transport transport, double now);

// Forgets a connection, whether or not it has ended. Every connection needs this once.
SKUA_API skua_result skua_authority_disconnect(skua_authority *authority, skua_peer peer);

// Takes bytes from a peer. Bad bytes are no refusal of this call: they end that peer's connection.
SKUA_API skua_result skua_authority_receive(skua_authority *authority, skua_peer peer, const void *bytes, size_t size,
                                            double now);

// Runs the ticks that are due, with each player's latest input for one that has not come. If it is more than half a
// second behind, it gives up the lost time. A tick that fails, or cannot be recorded, ends the session and every
// connection.
SKUA_API skua_result skua_authority_advance(skua_authority *authority, double now);

// Returns the next packet for a peer, or no bytes. Call it until then, after each advance, unless the transport is
// backed up. A peer that falls `timeout` behind, or needs over a minute for a saved world, ends as slow. The bytes last
// until the next call on the authority.
SKUA_API skua_bytes skua_authority_take(skua_authority *authority, skua_peer peer);

// Ends a connection and frees its seat. The client is told `reason`, in UTF-8, by the packets still to be taken.
// It is cut at SKUA_MAX_REASON, or at a control character.
SKUA_API skua_result skua_authority_dismiss(skua_authority *authority, skua_peer peer, const char *reason);

typedef struct skua_peer_info {
    bool joined;        // as a player or a spectator, and it has not ended
    int seat;           // or -1
    skua_ending ending; // once it has ended, send what is left to take, close the transport, and disconnect
    const char *reason; // the ending in words, or ""; it lasts until the peer is disconnected
    const char *name;   // likewise
} skua_peer_info;

SKUA_API skua_peer_info skua_authority_get_peer(skua_authority *authority, skua_peer peer);

typedef struct skua_authority_info {
    uint64_t tick;    // the world's step count
    double next_time; // when the next tick is due
    int players;      // those that are away included
    int spectators;
    uint64_t late_inputs; // so far: ticks at which a player's input had not come
    uint64_t states_sent; // saved worlds, for joins and resyncs
    uint64_t desyncs;     // that clients have reported
} skua_authority_info;

SKUA_API skua_authority_info skua_authority_get_info(skua_authority *authority);

// Writes up to `capacity` seats, in order, and returns how many the session has.
SKUA_API int skua_authority_get_players(skua_authority *authority, skua_player *out, int capacity);

// ---- The client

typedef struct skua_client skua_client;

typedef struct skua_client_def {
    const skua_game *game; // copied
    int input_size;        // bytes for one player and tick
    const char *name;      // shown to the others; default ""
    // A secret that nobody can guess, such as a random UUID. Whoever comes with the same key gets the same seat back.
    const char *key;
    skua_transport transport;
    bool spectator;
    bool input_only;    // it keeps time and sends input, but simulates nothing: for load tests
    float timeout;      // s of silence that end the connection; default 10
    float smoothing;    // s in which a correction fades to about a third; default 0.1
    float snap;         // a larger correction is a teleport, and is not smoothed; default SKUA_AUTO, which is 5 m
    bool from_defaults; // set by skua_client_defaults; leave it as it is
} skua_client_def;

SKUA_API skua_client_def skua_client_defaults(void);

// Makes a client that predicts in `world`, whose state and history it will replace. NULL if it is refused.
SKUA_API skua_client *skua_client_create(skua_world *world, const skua_client_def *def, double now);

// NULL is allowed.
SKUA_API void skua_client_destroy(skua_client *client);

// Takes bytes from the authority. Bad bytes are no refusal of this call: they end the connection.
SKUA_API skua_result skua_client_receive(skua_client *client, const void *bytes, size_t size, double now);

// Call it once a frame. It mends wrong predictions, and runs the ticks that are due with `input`, which has
// `input_size` bytes; a spectator's may be NULL. The world is then at the predicted present, which is at most
// a second, and 32 to 250 ticks, past the confirmed tick. A failed tick ends the connection.
SKUA_API skua_result skua_client_advance(skua_client *client, const void *input, size_t size, double now);

// Returns the next packet for the authority, or no bytes. Call it until then, after each advance. The bytes last until
// the next call on the client.
SKUA_API skua_bytes skua_client_take(skua_client *client);

// Starts again for a new connection, whatever became of the last. The world stays as it is until the new state comes.
SKUA_API skua_result skua_client_reconnect(skua_client *client, double now);

// Gives up the seat at once. Send what is left to take, and close the transport.
SKUA_API skua_result skua_client_leave(skua_client *client);

typedef enum skua_client_phase {
    SKUA_CLIENT_CONNECTING = 0, // the world is not yet the session's
    SKUA_CLIENT_IN_SESSION = 1,
    SKUA_CLIENT_RESYNCING =
        2, // after a desync or a long stall; the world stands still until the authority's state comes
    SKUA_CLIENT_ENDED = 3
} skua_client_phase;

typedef struct skua_client_info {
    skua_client_phase phase;
    skua_ending ending;
    const char *reason; // the ending in words, or ""; it lasts until the next call on the client
    int seat;           // or -1
    uint64_t tick, confirmed_tick;
    int ticks;        // new ones that the last advance ran; hold a short key press until this is not 0
    float fraction;   // how far the time is into the next tick, from 0 to 1
    float round_trip; // s
    int rollback;     // ticks that the last advance ran again
    // The latest of the client's own hashes that it has compared with the authority's.
    uint64_t checked_tick, checked_hash;
    // Totals.
    uint64_t rollbacks, hashes_checked, desyncs, resyncs;
} skua_client_info;

SKUA_API skua_client_info skua_client_get_info(skua_client *client);

// Writes up to `capacity` seats, in order, and returns how many the session has.
SKUA_API int skua_client_get_players(skua_client *client, skua_player *out, int capacity);

// As skua_world_get_poses and skua_body_get_state_between, for the time of the last advance and with corrections
// smoothed out. They are for drawing only.
SKUA_API int skua_client_get_poses(skua_client *client, skua_pose *out, int capacity);
SKUA_API skua_pose skua_client_get_pose(skua_client *client, skua_body body);

typedef enum skua_verdict {
    SKUA_NOTICE_PREDICTED = 0,
    SKUA_NOTICE_CONFIRMED = 1,
    SKUA_NOTICE_CANCELLED = 2
} skua_verdict;

// Every game event is announced as predicted exactly once, even if it was first seen in a confirmed tick, and then as
// either confirmed or cancelled exactly once. A rollback that moves it by a few ticks leaves it the same event.
// A saved world skips ticks: their events are never seen, and those that were predicted in them are cancelled. So are
// all that are open at the first advance after the connection ends.
typedef struct skua_notice {
    skua_verdict verdict;
    uint64_t serial; // the same in both of an event's notices, and in no other's
    uint64_t tick;   // at which it was last seen to happen
    skua_game_event event;
} skua_notice;

// Writes up to `capacity` of the last advance's notices, in order, and returns how many there are.
SKUA_API int skua_client_get_notices(skua_client *client, skua_notice *out, int capacity);

#endif
