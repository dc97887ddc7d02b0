// One client's WebSocket: its way into a room, its limits, and its end.
//
// A connection is either in a room, or closing: it then has no room, sends what is left in its outbox, and ends with a
// close frame that gives the reason.
#ifndef SKUA_SERVER_CONNECTION_H
#define SKUA_SERVER_CONNECTION_H

#include "room.h"

enum { MOST_CLOSE_REASON = 123 }; // bytes that fit a close frame

#define CLOSING_TIME 2 // s that a client gets to take its last bytes

// libwebsockets allocates and zeroes it.
typedef struct connection {
    server *server;
    struct lws *socket;
    room *room;
    struct connection *next; // in the room
    skua_peer peer;
    text desync; // the latest that was logged
    bool joined;
    bool closed; // the close frame is on its way
    double open_time;
    text outbox;
    size_t message_size; // so far, of the message that is coming in
    allowance messages;
    double inspected;    // when its pings and pongs were last looked at
    int64_t explained;   // bytes read from the socket: all until then, and those of messages since
    uint32_t ping;       // the last one's bytes: random, so that only a client that has read it can answer
    bool owes_ping;      // it is still to be written
    double awaits_since; // when the ping was asked for that has not been answered, or 0
    cause cause;
    char reason[MOST_CLOSE_REASON + 1];
} connection;

// libwebsockets' events. Those that return false ask for the socket to be closed.
void connection_open(connection *connection, struct lws *socket);
void connection_receive(connection *connection, const void *bytes, size_t size);
void connection_receive_pong(connection *connection, const void *bytes, size_t size);
bool connection_send(connection *connection);
void connection_close(connection *connection);

// Call it after each tick of the room. It may take the connection out of the room.
void connection_update(connection *connection, double now);

// Takes the connection out of its room, frees its seat, and tells the client why.
void connection_drop(connection *connection, cause cause, const char *reason);

#endif
