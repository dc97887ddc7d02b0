// One seat of an authority: who holds it, and the input that waits for its tick.
#ifndef SKUA_NET_SEAT_H
#define SKUA_NET_SEAT_H

#include "net/input_queue.h"

typedef struct seat {
    skua_player player; // its state is that of the last tick
    char key[SKUA_MAX_PLAYER_KEY + 1];
    bool taken;
    bool vacated;      // since the last tick
    struct peer *peer; // NULL if it is empty, or kept for a player who is cut off
    double kept_until;
    double active_until;    // after this, the player is away
    bool rejoins;           // the world has been changed since the last tick
    uint64_t verified_tick; // of a player who is cut off: see the peer's
    uint64_t newest_tick;   // that input has come for
    uint32_t ticks_behind;  // for which changes have been overdue
    input_queue queue;
} seat;

// Moves on to a tick, and returns the player's input for it.
input_change sk_seat_tick(seat *seat, uint64_t tick, double now, const uint8_t *buttons);

#endif
