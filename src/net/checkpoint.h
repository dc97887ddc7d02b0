// A checkpoint: all that another authority needs to go on with a session. An authority or a standby client writes one,
// and resume.c reads it. The layout is in docs/protocol.md.
#ifndef SKUA_NET_CHECKPOINT_H
#define SKUA_NET_CHECKPOINT_H

#include "net/packing.h"
#include "net/seat.h"
#include "net/session.h"
#include "net/tick_log.h"
#include "world/extras.h"

// Authorities that a session remembers having had. A client that has missed more takes it for a new session.
enum { MOST_PREDECESSORS = 4 };

// An earlier authority of the session. Any tick that it ran after `last_tick` is lost.
typedef struct predecessor {
    uint32_t name; // or 0 for none
    uint64_t last_tick;
} predecessor;

enum seat_flag { SEAT_TAKEN = 1, SEAT_VACATED = 2, SEAT_REJOINS = 4 };

// What a checkpoint is written from, beside the session's world as it stands.
typedef struct checkpoint_parts {
    predecessor line[MOST_PREDECESSORS]; // the latest first, whose last tick is the checkpoint's
    uint32_t world_changes;
    uint64_t level_hash;
    skua_bytes packed_level, packed_world; // the second against the first
    const seat *seats;
    const tick_log *events;
    uint64_t events_after; // the log has all that came after this tick
    skua_bytes commands;   // that wait for the next tick
} checkpoint_parts;

// Writes the state into `writer`, and fills in `out`.
skua_result sk_write_checkpoint(const session *session, const checkpoint_parts *parts, byte_writer *writer,
                                skua_checkpoint *out);

#endif
