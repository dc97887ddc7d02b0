// What the host of a platformer session does beside the rules: it changes levels, and relays chat. It knows no sockets
// and no clock, so a server and a test run the same code.
#ifndef PLATFORMER_HOST_H
#define PLATFORMER_HOST_H

#include "platformer.h"

enum {
    PLATFORMER_RESULT_TICKS = 360, // for which everyone is home before the next level starts
    PLATFORMER_CHOICE_TICKS = 120, // after a change of level in which no other is granted, so two requests make one
    PLATFORMER_CHAT_TICKS = 60,    // for each line that a seat may send in the long run
    PLATFORMER_CHAT_BURST = 5      // lines that it may send at once
};

// Set the first four, and leave the rest zero, also for a match that is resumed.
// It is no part of the simulation, and owns nothing.
typedef struct platformer_host {
    skua_authority *authority;
    skua_world *world;         // the authority's, which starts as a copy of a level
    skua_world *const *levels; // by number, less one; started for the session's seats, and never changed
    int level_count;
    platformer_moderator moderator;
} platformer_host;

// Call it once after each of the authority's advances. A player's bad message is declined, and is no failure. Returns
// the authority's refusal, if memory runs out.
skua_result platformer_host_update(platformer_host *host);

#endif
