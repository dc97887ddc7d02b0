// A connection's state. Until it has ended it has a dial, or a link, or is waiting for `next_dial`.
#ifndef SKUA_CONNECTION_STATE_H
#define SKUA_CONNECTION_STATE_H

#include "delay.h"
#include "dial.h"

struct skua_connection {
    skua_world *world;
    skua_client *client;
    skua_connection_def def; // its ca_file is the one below
    double timeout;          // s: the client's
    char key[SKUA_MAX_PLAYER_KEY + 1];
    skua_connection_info info; // its bytes are those of the links that have closed
    char reason[2 * MOST_WORDS];
    double advanced, frame_time; // s: when the last advance was, and how long after the one before it

    server_url url;
    server_url owner; // where a server last said that the room is; its host is "" until then
    bool at_owner;    // the present or next attempt goes there
    dial *dial;
    server_link *link;
    delay_line incoming, outgoing;
    double silence; // s of frames since the link last brought anything
    double ending;  // s of frames since the client ended, while the link is still open

    bool reached, has_joined; // ever
    bool is_moving;           // it has been sent on, and has not yet joined
    double joined_since;      // on this link, or 0
    double outage_since;      // or 0
    int attempts;             // in this outage
    double next_dial;
    char ca_file[];
};

// Starts a dial when one is due, takes its link, and deals with a link that has ended or fallen silent.
void sk_connection_tend(skua_connection *connection, double now);

// Call it after the client's advance, which is what loads the match's world.
void sk_connection_note_joining(skua_connection *connection, double now);

// Closes any dial or link, and ends the connection for good.
void sk_connection_end(skua_connection *connection, const char *reason);

// A packet_handler that gives bytes to the client.
void sk_connection_deliver(void *connection, const void *bytes, size_t size);

#endif
