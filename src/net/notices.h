// Follows game events through rollbacks and saved worlds, so that each is announced once and then settled once.
#ifndef SKUA_NET_NOTICES_H
#define SKUA_NET_NOTICES_H

#include "world/world.h"

#include <skua/net.h>

typedef struct open_notice {
    skua_notice notice;
    bool undone; // it is not in the present prediction
    bool told;   // it has been announced as confirmed, and is kept in case a resync goes through its tick again
} open_notice;

typedef struct notices {
    ARRAY(open_notice) open; // those that are not undone are in the order of their happening
    ARRAY(skua_notice) made; // by this advance; it always has room to settle all that are open
    uint64_t last_serial;
} notices;

void sk_notices_free(heap *heap, notices *notices);

// The ticks after this one are undone, and their events may or may not happen again.
void sk_notices_undo(notices *notices, uint64_t tick);

// Takes in a tick's skua_game_events, which need not be aligned. False if there is no memory.
bool sk_notices_observe(heap *heap, notices *notices, uint64_t tick, skua_bytes events, bool skipped);

// Settles what can no longer change, now that ticks up to `confirmed` are certain and none after `reach` is predicted.
// No resync goes back before `verified`.
void sk_notices_settle(notices *notices, uint64_t confirmed, uint64_t verified, uint64_t reach);

#endif
