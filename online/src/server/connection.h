// One client in a room, on any transport: its admission, its limits and its end.
#ifndef SKUA_SERVER_CONNECTION_H
#define SKUA_SERVER_CONNECTION_H

#include "ticket.h"

#define CLOSING_TIME 2.0 // s that a client gets to take its last bytes

typedef struct connection connection;

// What a room asks of a transport. Only `flush` may call back into the connection.
typedef struct transport {
    skua_transport kind;
    bool (*is_backed_up)(connection *connection); // nothing is taken from the authority meanwhile
    void (*send)(connection *connection, skua_bytes packet);
    void (*flush)(connection *connection, double now); // follows each tick's packets
    // The connection is out of its room, or was refused. Send what is left, and then the reason, which lasts for this
    // call. CAUSE_MOVED comes with no farewell from the session: the client should connect again at once.
    // It is the last call, and may come from within any call below, so free the connection later, from a timer.
    void (*close)(connection *connection, cause cause, const char *reason);
} transport;

// A transport keeps it within its own record of the client, and counts that record in the server's `open_transports`
// for as long as a shutdown should wait for it.
struct connection {
    server *server;
    const transport *transport;
    room *room; // NULL once it is closed
    LIST_ENTRY(connection) link;
    source source;
    skua_peer peer;
    bool joined;
    int seat;
    double open_time;
    allowance messages;
    char desync[SKUA_MAX_REASON + 1]; // the start of the latest that was logged
};

// Enters the room of a ticket that was granted. With one that was refused, or if the room has no place after all, it
// calls the transport's `close`.
void connection_open(connection *connection, const transport *transport, ticket *ticket);

// The calls below do nothing once the connection is closed.

// Counts a message, fragment or datagram against the rate, and drops a client that floods. Returns whether it is open.
bool connection_count_message(connection *connection);

// Gives the client's bytes to the room.
void connection_receive(connection *connection, const void *bytes, size_t size);

// Call it after each tick of the room.
void connection_update(connection *connection, double now);

// Frees the seat, and closes with the session's farewell.
void connection_drop(connection *connection, cause cause, const char *reason);

// Closes with no farewell, as when the transport has broken: a seat with a key waits for its player.
void connection_cut_off(connection *connection, cause cause, const char *reason);

#endif
