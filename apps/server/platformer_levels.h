// The platformer's bundled levels, whose files are compiled into the server. A build without skua::maps has none.
#ifndef SKUA_SERVER_PLATFORMER_LEVELS_H
#define SKUA_SERVER_PLATFORMER_LEVELS_H

#include <skua/skua.h>

typedef struct level_list {
    skua_world *worlds[SKUA_MAX_LEVELS]; // in the order of their file names, as on the page
    int count;
} level_list;

// Starts each for a room's seats. After a failure the list is empty.
bool load_platformer_levels(level_list *out, skua_error *error);

#endif
