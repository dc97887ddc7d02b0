// A server for any game: rooms, limits, metrics, recording and draining. Link skua::server. See docs/server.md.
//
// One thread runs every room and calls every function of a game. Nothing that a definition points to is copied, so it
// must outlive the server.
#ifndef SKUA_SERVER_H
#define SKUA_SERVER_H

#include <skua/skua.h>

#define SKUA_MAX_ROOM_NAME 64 // ASCII letters, digits, hyphens and underscores
#define SKUA_MAX_LISTED 32    // origins, proxies, or options of a program's own

// What a game's functions are given. The server owns it and all that it points to.
typedef struct skua_room {
    const char *name;
    skua_world *world;
    skua_authority *authority; // NULL in `build` and `close`
    uint32_t seed;             // random
    void *state;               // the game's `state_size` bytes, which start as zeros
    void *context;             // the game's
} skua_room;

typedef struct skua_hosted_game {
    const skua_game *game; // clients ask for it by its name
    int input_size;        // bytes for one player and tick
    int seats;             // default 8
    // Makes the first level in the room's empty world. A refusal turns the client away, and the world's error is
    // logged. It also runs for a match that comes from another server, whose state then replaces the world's.
    skua_result (*build)(skua_room *room);
    // Optional: runs after each advance, to answer messages, give commands and change the world. A refusal closes the
    // room.
    skua_result (*update)(skua_room *room);
    // Optional: returns NULL to let in a client that has said who it is, or else the reason that it is told. It may
    // admit the peer itself, to choose the seat or the key.
    const char *(*admit)(skua_room *room, skua_peer peer, const skua_peer_info *guest);
    // Optional: frees what `state` holds. It follows every `build`, even one that failed.
    void (*close)(skua_room *room);
    size_t state_size; // the state is no part of the simulation, and does not move to another server
    void *context;
    skua_world_def world; // for each room's world
    bool no_history;      // as in skua_authority_def
} skua_hosted_game;

// An option of the program's own, which skua_serve reads with the standard ones. Give `number` or `text`.
typedef struct skua_server_option {
    const char *name; // such as "--level"
    const char *help;
    int *number;
    int low, high; // for a number
    const char **text;
} skua_server_option;

// From `host` to `drain`, each field has an option of the same name: docs/server.md gives their ranges.
typedef struct skua_server_def {
    const skua_hosted_game *games; // the first is for clients that name none
    int game_count;                // default 1

    const char *host;        // a numeric address; default "127.0.0.1"
    int port;                // default 8080; 0 from skua_server_defaults picks a free one
    const char *udp_host;    // default: `host`
    int udp_port;            // default: `port`
    const char *udp_name;    // the host in the UDP URL, as clients reach it; default: the address that it listens on
    const char *certificate; // a PEM file of a chain for UDP; default: one that the server signs itself
    const char *key;         // a PEM file of its key. Without a certificate it is made if need be, and has a default
    bool no_udp;
    const char *web;                      // a folder of files to serve; default none
    const char *origins[SKUA_MAX_LISTED]; // sites whose pages may connect, such as "https://example.com"
    const char *proxies[SKUA_MAX_LISTED]; // public addresses whose X-Forwarded-For is believed, as private ones' is
    const char *redis;     // such as "redis://10.0.0.2": servers with the same one share their rooms; default none
    const char *advertise; // the numeric address at which they and the proxy reach this one; default: found out
    float lease;           // s after which a room whose server has failed goes on in another; default 3
    const char *record;    // a folder for replays; default none
    int max_record;        // MiB of replays in that folder, at which recording stops; default 4,096
    int max_memory;        // MiB, near which joins are refused; default: the control group's limit
    int max_connections;   // default 1,024, or as many as the limit on open files allows
    int max_rooms;         // default 128
    int max_share;         // percent of each of those that one public address may hold; default 25
    int max_players;       // in a room; default: the game's seats
    int max_spectators;    // in a room; default 16
    int max_message;       // bytes; default 4,096
    int max_rate;          // a client's messages a second; default 300
    int max_queue;         // bytes that may wait for a client; default 65,536
    float hello_timeout;   // s in which to finish a request, and then to say hello; default 5
    float timeout;         // s for which a client may be silent or stuck; default 10
    float linger;          // s for which an empty room stays open; default 30
    float drain;           // s for which matches go on after a stop; default 2

    const char *content_policy; // the Content-Security-Policy of the files that are served; default none
    // Is given each line of the log, without its end, on a thread of the server's own. Default: standard error.
    void (*log)(void *context, const char *line);
    void *log_context;
    skua_server_option options[SKUA_MAX_LISTED];
    bool from_defaults; // set by skua_server_defaults; leave it as it is
} skua_server_def;

SKUA_API skua_server_def skua_server_defaults(void);

// A program's whole `main`: reads the options in `argv`, which may be NULL, over the definition, prints the address,
// and serves until SIGTERM or SIGINT, whose handlers it replaces meanwhile. Returns the exit status: 0, or after saying
// why on standard error, 1 for a failure and 2 for a bad option.
SKUA_API int skua_serve(const skua_server_def *def, int argc, char **argv);

// ---- For a program that keeps its own signals and arguments, such as a game that hosts on a thread

typedef struct skua_server skua_server;

// Starts to listen, and raises the process's soft limit on open files if it must. Returns NULL if it is refused, with
// the reason in `error`, which may be NULL.
SKUA_API skua_server *skua_server_create(const skua_server_def *def, skua_error *error);

// The address, such as "http://127.0.0.1:8080/". The server owns it.
SKUA_API const char *skua_server_get_url(skua_server *server);

// The address for UDP with the fingerprint of the server's key, or "" with `no_udp`. See docs/connecting.md.
SKUA_API const char *skua_server_get_udp_url(skua_server *server);

// Serves on the calling thread until it has been stopped and has drained.
SKUA_API void skua_server_run(skua_server *server);

// Starts to drain; a second call ends the matches at once. It may be called from any thread, or from a signal handler.
SKUA_API void skua_server_stop(skua_server *server);

// NULL is allowed. It must not be running.
SKUA_API void skua_server_destroy(skua_server *server);

#endif
