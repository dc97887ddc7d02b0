// The games that the server hosts. Nothing else in it knows one game from another.
#ifndef SKUA_SERVER_GAMES_H
#define SKUA_SERVER_GAMES_H

#include "settings.h"

#include <skua/skua.h>

typedef struct hosted_game {
    const skua_game *(*rules)(void); // whose name is the one in the address
    int input_size, seats;
    size_t host_size; // bytes that each room keeps for after_advance; they start as zeros
    // Makes a room's first level in an empty world, and records a refusal there. `seed` is random.
    skua_result (*start)(skua_world *world, const settings *settings, uint32_t seed);
    // Optional: answers messages, gives commands and changes the world. A refusal closes the room.
    skua_result (*after_advance)(void *host, skua_authority *authority, skua_world *world);
} hosted_game;

// Returns the game of that name, the default one for "", or NULL.
const hosted_game *find_game(const char *name);

#endif
