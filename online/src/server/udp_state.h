// What the files of the UDP listener share: udp.c sorts datagrams by client, udp_handshake.c lets new clients in, and
// udp_client.c carries their sessions.
#ifndef SKUA_SERVER_UDP_STATE_H
#define SKUA_SERVER_UDP_STATE_H

#include "connection.h"
#include "dtls/tls.h"
#include "udp_socket.h"

enum {
    HANDSHAKE_QUEUE = 256,     // datagrams that wait for the time to work on them
    ADDRESS_ALLOWANCES = 4096, // addresses share them by a hash
    COOKIE_SECRET_SIZE = 32,
    MOST_CLOSE = CLOSE_HEADER + SKUA_MAX_REASON + 1 + sizeof((endpoints *)0)->udp
};

typedef enum udp_stage {
    UDP_HANDSHAKE,
    UDP_AWAITING_REQUEST,
    UDP_AWAITING_TICKET,
    UDP_IN_ROOM,
    UDP_CLOSING // it answers with its close, in case that was lost, until the client goes or its time is up
} udp_stage;

// Only an address that has returned a cookie has one.
typedef struct udp_client {
    struct udp_listener *listener;
    udp_path path;
    LIST_ENTRY(udp_client) in_bucket;
    TAILQ_ENTRY(udp_client) in_lobby; // unless it is in a room
    udp_stage stage;
    double since; // when it came into the lobby
    timer timer;
    SSL *tls;
    tls_io io;
    const datagram *unread;           // what OpenSSL reads next, or NULL
    bool muted;                       // nothing more is sent to it
    uint8_t random[SSL3_RANDOM_SIZE]; // from its ClientHello: another one means that the client has started again
    int handshake_datagrams, closes;  // received, and sent
    ticket ticket;
    connection connection;
    uint8_t close[MOST_CLOSE];
    int close_size;
} udp_client;

typedef struct udp_listener {
    server *server;
    watch socket;
    SSL_CTX *context;
    datagram_batch in, out;
    double last_read;
    timer writing; // runs while `out` holds any

    LIST_HEAD(udp_bucket, udp_client) * buckets; // by path
    size_t bucket_count;
    TAILQ_HEAD(, udp_client) lobby; // oldest first

    udp_client *stranger; // stands for the sender of each ClientHello, and is kept for the first with a right cookie
    uint8_t cookie_secret[COOKIE_SECRET_SIZE];
    allowance hellos, handshakes[ADDRESS_ALLOWANCES];
    datagram queue[HANDSHAKE_QUEUE]; // a ring. One of no size starts the server's side of a handshake
    int queue_start, queue_size;
    timer working;     // runs while the queue holds any
    double rest_until; // no handshake is worked on before this
} udp_listener;

// ---- udp.c

uint64_t hash_bytes(const server *server, const void *bytes, size_t size);
udp_client *find_udp_client(udp_listener *listener, const udp_path *path);

// Makes a client that is in no list, or returns NULL.
udp_client *create_udp_client(udp_listener *listener);

// Puts it in the table and the lobby.
void register_udp_client(udp_client *client);

// Takes a registered client out of any room, and frees it without a word. Not from within a call on its connection.
void remove_udp_client(udp_client *client);

// ---- udp_handshake.c

bool prepare_handshakes(udp_listener *listener);

// Returns whether it was a ClientHello that opens a new connection, and so has been dealt with. `known` may be NULL.
bool take_hello(udp_listener *listener, udp_client *known, const datagram *datagram);

void queue_handshake(udp_client *client, const datagram *datagram);

// ---- udp_client.c

// Call it once the handshake is done.
void await_request(udp_client *client);

// Removes a client that is in the lobby. If it has finished its handshake, it is first told to try again.
void evict_udp_client(udp_client *client);

// It may remove the client.
void receive_records(udp_client *client, const datagram *datagram);

#endif
