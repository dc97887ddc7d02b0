// What a client keeps so that it can make a checkpoint, and so take over from its authority. It describes the world
// that the client has, and outlasts the connection that brought it.
#ifndef SKUA_NET_STANDBY_H
#define SKUA_NET_STANDBY_H

#include "net/checkpoint.h"

typedef struct standby {
    session_plan plan;
    uint64_t level_hash;
    uint8_t confirmed[MOST_RECORD]; // the confirmed tick's record
    uint8_t start[MOST_RECORD];     // that of the saved world that was last announced
    // Those of the world's authority, and of the one that last sent a welcome. A client may be of any of them.
    predecessor predecessors[MOST_PREDECESSORS - 1], welcomed[MOST_PREDECESSORS - 1];
    bool records_follow; // the client's records are of the ticks after the confirmed one
    skua_player players[SKUA_MAX_SEATS];
    tick_log events; // that were confirmed, for clients that are behind this one
    uint64_t events_after;
    byte_writer packed_level, checkpoint;
} standby;

void sk_standby_free(heap *heap, standby *standby);

// Reads the end of a welcome.
void sk_standby_read_predecessors(standby *standby, byte_reader *message);

// The client has loaded a saved world. If it `follows_on`, every event before it will be announced.
void sk_standby_note_load(skua_client *client, bool follows_on);

// Keeps the events that the advance has confirmed.
void sk_standby_note_events(skua_client *client);

#endif
