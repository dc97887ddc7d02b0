// Multiplayer: an authority that runs the real simulation, and clients that predict it. See docs/multiplayer.md.
//
// Neither knows sockets or a clock. Give each the bytes that arrive and the time, and send what it gives back. `now` is
// in seconds from any start, and never goes back. Both use their world's allocator and record their refusals in it, so
// the world must outlive them; while they last, only they may change it.
//
// The game's tick must step the world exactly once, by 1 / hz. Its input is, for each seat in turn, one skua_seat_state
// byte and then the player's `input_size` bytes, which are zero unless the player is there. Players choose those bytes,
// so a tick must accept every value.
#ifndef SKUA_NET_H
#define SKUA_NET_H

#include "body.h"
#include "replay.h"

#define SKUA_NET_PROTOCOL 2              // peers of different protocols refuse each other in words
#define SKUA_MAX_SPECTATORS 4096         // in a session
#define SKUA_MAX_PLAYER_NAME 32          // bytes of UTF-8 without control characters, and without the final zero
#define SKUA_MAX_PLAYER_KEY 64           // bytes, without the final zero
#define SKUA_MAX_PACKET 1200             // bytes: the most that one take gives, which fits a datagram on any path
#define SKUA_MAX_CONNECTIONS 8192        // to one authority, whether or not they have joined
#define SKUA_MAX_SESSION_HZ 1000         // a session's world has an hz from 1 to this
#define SKUA_MAX_SESSION_STATE 268435456 // bytes of a saved world that is sent: 256 MiB
#define SKUA_MAX_REASON 200              // bytes of an ending in words, without the final zero
#define SKUA_MAX_LEVELS 32               // that a client can be given
#define SKUA_EVENT_SLACK 6               // ticks by which a rollback can move an event and leave it the same one

typedef enum skua_seat_state {
    SKUA_SEAT_EMPTY = 0,
    SKUA_SEAT_JOINED = 1,  // a player's first tick in this world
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

// One connection to an authority. An id of zero names none, and no id is used twice.
typedef struct skua_peer {
    uint64_t id;
} skua_peer;

// Something that is no part of the simulation, such as a line of chat. Messages arrive once and in order while the
// connection lasts. Their kinds and data are the game's own, and a client's may be anything.
typedef struct skua_message {
    skua_peer peer; // that sent it to the authority; zero in a client
    int seat;       // the sender's, or SKUA_NO_SEAT for a spectator; in a client, the one that the host named
    uint32_t kind;
    bool request;    // the player asks for it to be a command: consent with skua_authority_command
    skua_bytes data; // not aligned; it lasts until the next advance
} skua_message;

// All that another authority needs to go on with a session. Only the same protocol and simulation version can read it.
typedef struct skua_checkpoint {
    uint64_t tick;          // the last that it holds
    uint32_t world_changes; // while an authority's count stays the same so does `level`, which need be stored only once
    skua_bytes level;
    skua_bytes state; // the world, the seats and recent events; an authority's also holds the players' secret keys
} skua_checkpoint;

// ---- The authority

typedef struct skua_authority skua_authority;

typedef struct skua_authority_def {
    const skua_game *game;   // copied
    int input_size;          // bytes for one player and tick
    int seats;               // default 8
    int spectators;          // the most at once; default 16
    bool no_spectators;      // turns spectators off, whatever their limit
    float timeout;           // s of silence that end a connection, times 5 while its client loads; default 10
    float keep_seat;         // s for which a seat waits for a player with a key to come back; default 30
    skua_recorder *recorder; // optional: is given every tick until it refuses one; it must outlive the authority
    bool host_admits;        // each client waits for skua_authority_admit or skua_authority_dismiss
    bool no_history;    // saves the memory of 1.5 s of snapshots, by which a desync is traced to its tick and field
    bool from_defaults; // set by skua_authority_defaults; leave it as it is
} skua_authority_def;

SKUA_API skua_authority_def skua_authority_defaults(void);

// Starts a session at the world's present state, which is its *level*, with ticks at the world's hz from `now` on. It
// takes over the world's history. NULL if it is refused.
// Here and in a client's definition, `input_size` is at least 1, and spans of time are at most a day.
SKUA_API skua_authority *skua_authority_create(skua_world *world, const skua_authority_def *def, double now);

// Goes on with a session from a checkpoint, whose state replaces the world's. Clients reconnect, and get their seats by
// their keys. Refuses a checkpoint that is damaged, or has other versions, rules or seats; the world is then unchanged.
SKUA_API skua_authority *skua_authority_resume(skua_world *world, const skua_authority_def *def,
                                               const skua_checkpoint *checkpoint, double now);

// The session as it stands. The bytes last until the next call on the authority.
SKUA_API skua_result skua_authority_get_checkpoint(skua_authority *authority, skua_checkpoint *out);

// NULL is allowed.
SKUA_API void skua_authority_destroy(skua_authority *authority);

// The world that it was made with.
SKUA_API skua_world *skua_authority_get_world(skua_authority *authority);

// Adds a connection. It gets a seat once its client has said who it is.
SKUA_API skua_peer skua_authority_connect(skua_authority *authority, skua_transport transport, double now);

// Forgets a connection, whether or not it has ended. Every connection needs this once.
SKUA_API skua_result skua_authority_disconnect(skua_authority *authority, skua_peer peer);

// Takes bytes from a peer. Bad bytes are no refusal of this call: they end that peer's connection.
SKUA_API skua_result skua_authority_receive(skua_authority *authority, skua_peer peer, const void *bytes, size_t size,
                                            double now);

// Runs the ticks that are due, with each player's latest input for one that has not come. If it is more than half a
// second behind, it gives up the lost time. A tick that fails ends the session and every
// connection.
SKUA_API skua_result skua_authority_advance(skua_authority *authority, double now);

// Returns the next packet for a peer, or no bytes. Call it until then, after each advance, unless the transport is
// backed up. A peer that falls `timeout` behind, or needs over a minute for a saved world, ends as slow. The bytes last
// until the next call on the authority.
SKUA_API skua_bytes skua_authority_take(skua_authority *authority, skua_peer peer);

// Ends a connection and frees its seat. The client is told `reason`, in UTF-8, by the packets still to be taken.
// It is cut at SKUA_MAX_REASON, or at a control character.
SKUA_API skua_result skua_authority_dismiss(skua_authority *authority, skua_peer peer, const char *reason);

// Lets in a peer that is `waiting`. SKUA_NO_SEAT gives a player the seat that its key holds, or the first free one, or
// else ends it as full. Refuses a seat that another holds, a second seat for a key, and a seat for a spectator.
SKUA_API skua_result skua_authority_admit(skua_authority *authority, skua_peer peer, int seat);

// Lets in a peer that is `waiting` as if it had come with `key`, such as an account's id that the host has verified.
SKUA_API skua_result skua_authority_admit_as(skua_authority *authority, skua_peer peer, const char *key);

// Keeps the seat of a player who is not connected for whoever comes with `key`, for `keep_seat` from now; or with ""
// frees it. Refuses an empty seat, and a key that holds another.
SKUA_API skua_result skua_authority_keep_seat(skua_authority *authority, int seat, const char *key);

// Gives a command to the next tick, on every peer and in the recording. `seat` is SKUA_HOST, or says whose it is.
SKUA_API skua_result skua_authority_command(skua_authority *authority, int seat, uint32_t kind, const void *data,
                                            size_t size);

// Send a message to one peer that has joined, or to all. `seat` tells them whose it is, and may be SKUA_HOST or
// SKUA_NO_SEAT. A peer with 64 KiB of them waiting ends as slow.
SKUA_API skua_result skua_authority_send(skua_authority *authority, skua_peer peer, int seat, uint32_t kind,
                                         const void *data, size_t size);
SKUA_API skua_result skua_authority_broadcast(skua_authority *authority, int seat, uint32_t kind, const void *data,
                                              size_t size);

// Writes up to `capacity` of the messages and requests that came before the last advance and after the one before it,
// in order, and returns how many there are. Nothing is passed on or granted unless the host does so.
SKUA_API int skua_authority_get_messages(skua_authority *authority, skua_message *out, int capacity);

// Gives the session's world the state of `level`, which is left as it is. Seats and connections stay, and the next tick
// has each player as SKUA_SEAT_JOINED. The change takes the place of one tick. Refuses another hz, and a call in a
// tick.
SKUA_API skua_result skua_authority_change_world(skua_authority *authority, skua_world *level);

typedef struct skua_peer_info {
    bool joined;        // as a player or a spectator, and it has not ended
    int seat;           // or SKUA_NO_SEAT; while it waits, the one that its key holds
    skua_ending ending; // once it has ended, send what is left to take, close the transport, and disconnect
    const char *reason; // the ending in words, or ""; it lasts until the peer is disconnected
    const char *name;   // likewise
    const char *key;    // likewise; it is the player's secret
    const char *desync; // likewise: its latest, in its client's words, or ""
    bool waiting;       // it has said who it is, and the host has not yet admitted it
    bool spectator;
    bool loading; // it has joined, and does not yet have the present world
} skua_peer_info;

SKUA_API skua_peer_info skua_authority_get_peer(skua_authority *authority, skua_peer peer);

typedef struct skua_authority_info {
    uint64_t tick;    // the world's step count, until the world is changed; it never goes back
    double next_time; // when the next tick is due
    int players;      // those that are away included
    int spectators;
    uint64_t late_inputs; // so far: ticks at which a player's input had not come
    uint64_t states_sent; // saved worlds, for joins and resyncs
    uint64_t desyncs;     // that clients have reported
    uint32_t world_changes;
    skua_result recorder_failure; // why the recorder refused a tick, after which it was given no more; or SKUA_OK
} skua_authority_info;

SKUA_API skua_authority_info skua_authority_get_info(skua_authority *authority);

// Writes up to `capacity` seats, in order, and returns how many the session has.
SKUA_API int skua_authority_get_players(skua_authority *authority, skua_player *out, int capacity);

// ---- The client

typedef struct skua_client skua_client;

// What a player trades for seeing others more truly. Each client chooses for itself.
typedef struct skua_client_view {
    // The player's input is shown this many seconds late, plus this share (from 0 to 1) of the round trip. Others are
    // then guessed that much less far ahead. A second in all at most.
    float input_delay, round_trip_share;
    // Draws remote bodies (see skua_body_set_owner) from confirmed ticks: where they really were, a round trip ago.
    bool confirmed_others;
} skua_client_view;

typedef struct skua_client_def {
    const skua_game *game; // copied
    int input_size;        // bytes for one player and tick
    const char *name;      // shown to the others; default ""
    // A secret that nobody can guess, such as a random UUID. Whoever comes with the same key gets the same seat back.
    const char *key;
    skua_transport transport;
    bool spectator;
    bool input_only; // it keeps time and sends input, but simulates nothing: for load tests
    float timeout;   // s of silence that end the connection; default 10
    float smoothing; // s in which a correction fades to about a third; default 0.1
    float snap;      // a larger correction is not smoothed, and nor is a teleport; default SKUA_AUTO, which is 5 m
    skua_client_view view;
    bool standby;       // it keeps what skua_client_get_checkpoint needs, with up to 256 KiB of events
    bool from_defaults; // set by skua_client_defaults; leave it as it is
} skua_client_def;

SKUA_API skua_client_def skua_client_defaults(void);

// Makes a client that predicts in `world`, whose state and history it will replace. If that has bodies, it counts as a
// level for skua_client_add_level. NULL if it is refused.
SKUA_API skua_client *skua_client_create(skua_world *world, const skua_client_def *def, double now);

// NULL is allowed.
SKUA_API void skua_client_destroy(skua_client *client);

// Keeps a copy of a world that the authority may start with or change to, made by the same calls. For such a level the
// client is sent only what has changed since. It also keeps the last one that it was sent.
SKUA_API skua_result skua_client_add_level(skua_client *client, skua_world *level);

// The clock moves to a new view gently.
SKUA_API skua_result skua_client_set_view(skua_client *client, const skua_client_view *view);

// Takes bytes from the authority. Bad bytes are no refusal of this call: they end the connection.
SKUA_API skua_result skua_client_receive(skua_client *client, const void *bytes, size_t size, double now);

// Call it once a frame. It mends wrong predictions, and runs the ticks that are due with `input`, which has
// `input_size` bytes; a spectator's may be NULL. The world is then at the predicted present, which is at most
// a second, and 32 to 250 ticks, past the confirmed tick. A failed tick ends the connection.
SKUA_API skua_result skua_client_advance(skua_client *client, const void *input, size_t size, double now);

// Returns the next packet for the authority, or no bytes. Call it until then, after each advance. The bytes last until
// the next call on the client.
SKUA_API skua_bytes skua_client_take(skua_client *client);

// Send the host a message, or ask it for a command. They wait until the client has joined, and go at up to 4 KiB a
// second. Refused while 16 KiB wait.
SKUA_API skua_result skua_client_send(skua_client *client, uint32_t kind, const void *data, size_t size);
SKUA_API skua_result skua_client_request(skua_client *client, uint32_t kind, const void *data, size_t size);

// As skua_authority_get_messages.
SKUA_API int skua_client_get_messages(skua_client *client, skua_message *out, int capacity);

// Starts again for a new connection, whatever became of the last. The world stays as it is until the new state comes.
SKUA_API skua_result skua_client_reconnect(skua_client *client, double now);

// The session at the last tick that a `standby` client has received, from which another authority can go on. A client
// knows no keys, so each seat is given up at the first tick unless skua_authority_keep_seat has named its key. It works
// after an ending too, and is refused until the client has a world. The bytes last until the next such call.
SKUA_API skua_result skua_client_get_checkpoint(skua_client *client, skua_checkpoint *out);

// Gives up the seat at once. Send what is left to take, and close the transport.
SKUA_API skua_result skua_client_leave(skua_client *client);

typedef enum skua_client_phase {
    SKUA_CLIENT_CONNECTING = 0, // the world is not yet the session's
    SKUA_CLIENT_IN_SESSION = 1,
    SKUA_CLIENT_RESYNCING = 2, // after a desync, a long stall or a change of world; the world stands still until the
                               // authority's state comes
    SKUA_CLIENT_ENDED = 3
} skua_client_phase;

typedef struct skua_client_info {
    skua_client_phase phase;
    skua_ending ending;
    const char *reason; // the ending in words, or ""; it lasts until the next call on the client
    int seat;           // or SKUA_NO_SEAT
    uint64_t tick, confirmed_tick;
    int ticks;        // new ones that the last advance ran
    float fraction;   // how far the time is into the next tick, from 0 to 1
    float round_trip; // s
    int rollback;     // ticks that the last advance ran again
    // The latest of the client's own hashes that it has compared with the authority's.
    uint64_t checked_tick, checked_hash;
    // Totals.
    uint64_t rollbacks, hashes_checked, desyncs, resyncs;
    // Times that it came back to an authority that no longer had every event, or had lost ticks that it had confirmed.
    uint64_t event_gaps;
    uint32_t world_changes; // the authority's count, as of the world that the client has
    bool new_world;         // the last advance brought the first world of a session, or a change of world
    bool new_session;       // and it was the first, so nothing that the client knew before still holds
    float input_delay;      // s, as it now is
} skua_client_info;

SKUA_API skua_client_info skua_client_get_info(skua_client *client);

typedef struct skua_desync {
    bool found;
    bool located; // the authority still had the tick, so `where` is filled in
    // If it is located, the first that differs, or above 96 Hz one within 1/96 s after that. Otherwise the one at which
    // it was noticed.
    uint64_t tick;
    skua_difference where; // `a` is the client's value, and `b` the authority's
    const char *message;   // all that in words, or ""; it lasts until the next advance
} skua_desync;

// Returns the latest desync that has been mended. Each also goes to the world's on_error, and to the authority's host.
SKUA_API skua_desync skua_client_get_desync(skua_client *client);

// Calls `read` with the client's world as it was at the confirmed tick, which no rollback will change: for scores and
// results. Any change that it makes is lost. Returns its result. Refused until the client has a world.
SKUA_API skua_result skua_client_read_confirmed(skua_client *client,
                                                skua_result (*read)(void *context, skua_world *world), void *context);

// Writes up to `capacity` seats, in order, and returns how many the session has.
SKUA_API int skua_client_get_players(skua_client *client, skua_player *out, int capacity);

// As skua_world_get_poses and skua_body_get_state_between, for the time of the last advance and with corrections
// smoothed out. They are for drawing only.
SKUA_API int skua_client_get_poses(skua_client *client, skua_pose *out, int capacity);
SKUA_API skua_pose skua_client_get_pose(skua_client *client, skua_body body);

// A rollback can give a body another handle, and its handle to another body. Its *id* stays: a number from 1 up that
// this client gives to no other. The second call writes each at its body's index, as the poses are, with 0 for none.
SKUA_API uint64_t skua_client_get_id(skua_client *client, skua_body body);
SKUA_API int skua_client_get_ids(skua_client *client, uint64_t *out, int capacity);

typedef enum skua_change_kind {
    SKUA_CHANGE_APPEARED = 0,  // it was created or loaded, or a rollback has undone its end
    SKUA_CHANGE_VANISHED = 1,  // it was destroyed, or its world was changed for another
    SKUA_CHANGE_CANCELLED = 2, // it was a wrong guess, and never existed
    SKUA_CHANGE_RENUMBERED = 3 // it has another handle or other user data
} skua_change_kind;

typedef struct skua_change {
    skua_change_kind kind;
    uint64_t id;
    skua_body body; // zero if it has gone
    uint64_t user_data;
} skua_change;

// Writes up to `capacity` of the changes to which bodies exist that the last advance made, and returns how many there
// are. Those that have gone come first. A table of sprites by id that follows them is always right.
SKUA_API int skua_client_get_changes(skua_client *client, skua_change *out, int capacity);

typedef enum skua_verdict {
    SKUA_NOTICE_PREDICTED = 0,
    SKUA_NOTICE_CONFIRMED = 1,
    SKUA_NOTICE_CANCELLED = 2
} skua_verdict;

// Every game event is announced as predicted exactly once, even if it was first seen in a confirmed tick, and then as
// either confirmed or cancelled exactly once. A rollback that moves it by a few ticks leaves it the same event.
// Events are confirmed in the authority's order.
// That holds across resyncs, reconnections and changes of world. All that are open when a connection ends are cancelled
// at the next advance; after a reconnection, those that did happen are announced anew.
typedef struct skua_notice {
    skua_verdict verdict;
    uint64_t serial; // the same in both of an event's notices, and in no other's
    uint64_t tick;   // at which it was last seen to happen
    skua_game_event event;
    bool skipped; // the client never ran that tick, which may be long past: count it, but play no sound
} skua_notice;

// Writes up to `capacity` of the last advance's notices, in order, and returns how many there are.
SKUA_API int skua_client_get_notices(skua_client *client, skua_notice *out, int capacity);

// ---- Testing a game

typedef struct skua_session_test {
    const skua_game *game;
    int input_size;
    int seats;        // default 8
    int players;      // default 3, or as many as there are seats; they join one by one, and one reconnects and leaves
    float seconds;    // of play; default 10
    float round_trip; // s; default 0.15, which varies by a fifth
    float loss;       // the share of packets that are lost, up to 0.5; default 0.05
    uint32_t seed;
    // Optional: writes a player's `input_size` bytes for a frame. By default they are random, and held for a while.
    skua_result (*input)(void *context, int seat, uint64_t tick, uint8_t *out, size_t size);
    // Optional: is called after each of the authority's advances, to give commands or to change the world.
    skua_result (*host)(void *context, skua_authority *authority);
    void *context;
    bool from_defaults; // set by skua_session_test_defaults; leave it as it is
} skua_session_test;

SKUA_API skua_session_test skua_session_test_defaults(void);

// Plays a session on copies of `world`, in this thread and as fast as it can, with clients that roll back in every
// frame. Returns SKUA_DESYNC, with the tick, object and field in the world's error, if the tick depends on anything but
// its world, its input and its commands. A tick or a callback that fails is passed on. `out` is optional.
SKUA_API skua_result skua_world_test_session(skua_world *world, const skua_session_test *test, skua_desync *out);

#endif
