// A server's right to run a room, held in Redis with the room's latest checkpoint.
//
// Each room has one hash: `term`, which rises with every change of owner; `expires`, on Redis's clock, and
// `overdue`, half a lease before it; the owner's `http` and `udp`; and the checkpoint's `state`, `level` and `changes`.
// Nobody can claim a room until its lease has expired, and the owner counts the lease from before it asked. So the
// owner has stopped ticking by the time another may begin.
#ifndef SKUA_SERVER_LEASE_H
#define SKUA_SERVER_LEASE_H

#include "redis.h"
#include "room.h"

#define ROOM_KEY "skua-server:%s:%s" // of the game's name and the room's

// How every script starts. `now` is in milliseconds.
#define SCRIPT_START                                                                                                   \
    "local time = redis.call('TIME') "                                                                                 \
    "local now = time[1] * 1000 + math.floor(time[2] / 1000) "                                                         \
    "local held = redis.call('HMGET', KEYS[1], 'term', 'expires', 'http', 'udp', 'changes', 'overdue') "               \
    "local term = tonumber(held[1]) or 0 "

enum { KEEP_CHECKPOINT = 60000 }; // ms after a lease has expired: twice as long as a seat is kept

typedef struct lease lease;

static inline int lease_milliseconds(const server *server) { return (int)(server->def.lease * 1000); }

// Takes up a term that was asked for at `asked`. Returns NULL if there is no memory.
lease *lease_create(server *server, const room_id *id, long long term, double asked);

// From now on it is renewed, and the room is closed if it is lost.
void lease_attach(lease *lease, room *room);

// Whether the room may tick. NULL, the lease of a server without Redis, always holds.
bool lease_holds(const lease *lease, double now);

// Frees the room for others at once, and frees the lease. With `goes_on` it leaves a checkpoint, and otherwise the
// match is over. NULL is allowed.
void lease_end(lease *lease, bool goes_on);

#endif
