// A room: one match of a hosted game, with its own world, authority and tick deadlines. It lasts as long as any
// connection is in it, and then lingers for those who may come back.
#ifndef SKUA_SERVER_ROOM_H
#define SKUA_SERVER_ROOM_H

#include "games.h"
#include "match_file.h"

enum { MOST_ROOM_NAME = 64, MOST_ROOM_LABEL = 96 }; // bytes

typedef struct room {
    server *server;
    struct room *next;
    const hosted_game *game;
    void *host; // the game's own
    char name[MOST_ROOM_NAME + 1];
    char label[MOST_ROOM_LABEL]; // for the log: its name, after the game's unless that is the default
    skua_world *world;
    skua_authority *authority;
    skua_authority_info info; // after the last tick
    match_file replay;
    struct connection *connections; // a list
    double empty_since;
    bool visited; // someone has joined
    bool failed;  // its match cannot go on
} room;

// Letters, digits, hyphens and underscores: safe in a file's name, in a URL and in the log.
bool is_room_name(const char *name);

// Returns NULL if that game has no open room of that name.
room *find_room(server *server, const hosted_game *game, const char *name);

// At the limit of rooms, closes the one that has been empty longest. Returns false if there is still no space.
bool make_space_for_room(server *server);

// Returns NULL if the match cannot be started.
room *open_room(server *server, const hosted_game *game, const char *name, double now);

// Runs the ticks that are due, and closes rooms that are done. Returns when the next tick is due, or INFINITY.
double run_rooms(server *server);

// Tells every client why, and finishes every replay.
void close_all_rooms(server *server, const char *reason);

#endif
