// A game's connection to a server, over WebSockets or encrypted UDP. See docs/connecting.md.
//
// It owns a skua_client, a socket and a clock, and reconnects by itself. No call but skua_connection_wait blocks: name
// lookups and handshakes run on a thread of their own. Use a connection from one thread at a time, as you do its world.
#ifndef SKUA_CONNECTION_H
#define SKUA_CONNECTION_H

#include <skua/net.h>

#define SKUA_MAX_URL 1000 // bytes, without the final zero

typedef struct skua_connection skua_connection;

typedef struct skua_connection_def {
    const char *ca_file; // a PEM file of the certificates to trust, in place of the system's
    float keep_trying;   // s for which it tries to get a lost connection back; default 30, as long as a seat is kept
    bool no_reconnect;   // a lost connection is the end. It still follows a match that has moved
    // A worse network, to test a game on. Packets are held to the nearest frame.
    float latency, jitter; // s, up to 5: the added round trip, and how far it varies each way
    float loss;            // the share of datagrams that are dropped each way, up to 0.5; only for udp://
    bool from_defaults;    // set by skua_connection_defaults; leave it as it is
} skua_connection_def;

SKUA_API skua_connection_def skua_connection_defaults(void);

// Makes a client in `world`, which must outlive the connection, and starts to connect. `def` may be NULL.
//
// `url` starts with ws://, wss:// or udp://, which decides the client's transport. Its query may have `room`, `game`
// (by default the client's) and the `fingerprint` of the server's key. Without a fingerprint, a wss or udp server needs
// a trusted certificate for the URL's host. A client without a key is given a random one.
//
// NULL if it is refused, and the world's error says why. A server that cannot be reached is no refusal of this call.
SKUA_API skua_connection *skua_connection_open(skua_world *world, const char *url, const skua_client_def *client,
                                               const skua_connection_def *def);

// Call it once a frame: it receives, calls skua_client_advance with `input`, and sends. Returns false once the
// connection has ended for good, which input of the wrong size also causes. Its info then has the reason.
SKUA_API bool skua_connection_advance(skua_connection *connection, const void *input, size_t size);

// Sleeps until `seconds` after the last advance, and receives meanwhile. It paces a program that has no display.
SKUA_API void skua_connection_wait(skua_connection *connection, double seconds);

// Gives up the seat, and destroys the connection and its client. NULL is allowed.
SKUA_API void skua_connection_close(skua_connection *connection);

// For poses, notices, messages and the like. It is the same client until the connection is closed. Do not advance,
// reconnect or destroy it yourself.
SKUA_API skua_client *skua_connection_get_client(skua_connection *connection);

typedef enum skua_connection_status {
    SKUA_CONNECTION_JOINING = 0, // the world is not yet the match's
    SKUA_CONNECTION_JOINED = 1,
    SKUA_CONNECTION_REJOINING = 2, // the world is predicted for up to a second, and then stands still
    SKUA_CONNECTION_ENDED = 3
} skua_connection_status;

typedef struct skua_connection_info {
    skua_connection_status status;
    const char *reason; // why it ended, or why it is trying again, in words; or "". It lasts until the next advance
    const char *key;    // the player's secret. Save it, and a program that starts again can get its seat back
    uint64_t reconnections;
    uint64_t received_bytes, sent_bytes; // through its sockets: with encryption and framing, without TCP, UDP or IP
} skua_connection_info;

SKUA_API skua_connection_info skua_connection_get_info(skua_connection *connection);

#endif
