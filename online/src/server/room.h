// A room: one match of a hosted game, with its own world, authority and tick deadlines. It lasts as long as any
// connection is in it, and then lingers for those who may come back.
#ifndef SKUA_SERVER_ROOM_H
#define SKUA_SERVER_ROOM_H

#include "match_file.h"

typedef struct room_id {
    const skua_hosted_game *game;
    char name[SKUA_MAX_ROOM_NAME + 1];
} room_id;

// What is known of a seat's present player.
typedef struct tenure {
    double played;  // s
    double left_at; // or 0 if the player has not been cut off here
} tenure;

typedef struct room {
    server *server;
    LIST_ENTRY(room) link;
    room_id id;
    char label[2 * SKUA_MAX_ROOM_NAME + 2]; // for the log: its name, after the game's unless that is the default
    skua_room match;
    skua_authority_info info; // after the last tick
    match_file replay;
    struct lease *lease; // NULL without Redis
    LIST_HEAD(, connection) connections;
    tenure seats[SKUA_MAX_SEATS];
    source opener;
    int awaited; // clients that have been granted a ticket, and have not come in
    double awaited_until;
    double empty_since;
    double played; // s for which it has had a connection since someone joined
    bool visited;  // someone has joined
} room;

// Letters, digits, hyphens and underscores: safe in a file's name, in a URL and in the log.
bool is_room_name(const char *name);

bool is_same_room(const room_id *a, const room_id *b);

// Whether nobody is in it, or on the way in.
bool is_deserted(const room *room, double now);

// Returns NULL if it is not open.
room *find_room(const server *server, const room_id *id);

// Goes on from `checkpoint` if that is not NULL. Returns NULL, and the reason in `result`, if the match cannot start.
room *open_room(server *server, const room_id *id, const skua_checkpoint *checkpoint, skua_result *result);

// Tells every client why, finishes the replay, and frees the room. With CAUSE_MOVED the match can go on elsewhere.
void close_room(room *room, cause cause, const char *reason);
void close_all_rooms(server *server);

// Runs the ticks that are due, and closes rooms that are done. Returns when the next tick is due, or INFINITY.
double run_rooms(server *server);

#endif
