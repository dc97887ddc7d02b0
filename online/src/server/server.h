// The whole server's state. The tick's thread alone touches it, but for `stops`; whatever may block is a worker's job.
#ifndef SKUA_SERVER_SERVER_H
#define SKUA_SERVER_SERVER_H

#include "address.h"
#include "allowance.h"
#include "metrics.h"
#include "worker.h"

#include <skua/server.h>
#include <stdatomic.h>

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))
#define MEBIBYTE ((uint64_t)1 << 20)
#define SHORT_OF_MEMORY "the server is short of memory; try later"
#define MOVING "the match is moving to another server"
#define SHUTTING_DOWN "the server is shutting down"

enum {
    SPARE_SOCKETS = 256, // beyond the limit of connections: for HTTP, and for refusing in words
    JOIN_HASH_BITS = 12  // sources share allowances by a hash, so strangers cannot make the table grow
};

// Where clients reach a server.
typedef struct endpoints {
    char http[ENDPOINT_SIZE]; // "HOST:PORT"
    char udp[256];            // a URL, or ""
} endpoints;

typedef struct skua_server {
    skua_server_def def; // with the defaults filled in
    loop loop;
    struct listener *listener;
    struct udp_listener *udp; // or NULL
    char url[ENDPOINT_SIZE + 16];
    struct redis *redis;                 // or NULL
    char advertised_host[ENDPOINT_SIZE]; // the numeric address at which other servers and the proxy reach this one
    endpoints endpoints;                 // as the directory tells them to other servers
    worker *log_worker, *file_worker;
    struct replay_folder *replays; // or NULL

    LIST_HEAD(, room) rooms;
    int room_count;
    unsigned rooms_opened;
    int connections;     // in rooms
    int open_transports; // those, and the ones that are being closed
    LIST_HEAD(, websocket) websockets;
    int websocket_count;

    atomic_int stops; // calls of skua_server_stop
    watch stop_event;
    bool draining;

    uint64_t memory_limit; // bytes, or 0
    double next_trim;
    uint64_t source_hash; // a random odd multiplier
    allowance joins[1 << JOIN_HASH_BITS], brief_replays, log_allowance;
    metrics metrics;
} server;

// Fills in the error, and returns false.
__attribute__((format(printf, 3, 4))) bool fail(skua_error *error, skua_result code, const char *format, ...);

enum { QUOTED_SIZE = 2 * SKUA_MAX_COMMAND + 3 }; // bytes for the longest words that a client can send, all escaped

// Makes a JSON string of UTF-8, which the session has made sure that a client's words are.
const char *quote(const char *words, char out[QUOTED_SIZE]);

// Logs a line, with control characters replaced. Strangers can cause lines, so those beyond a rate are dropped.
__attribute__((format(printf, 2, 3))) void note(server *server, const char *format, ...);

#endif
