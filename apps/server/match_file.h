// A match's replay, written as it goes. If writing fails the match goes on, and the file plays up to where it stops.
#ifndef SKUA_SERVER_MATCH_FILE_H
#define SKUA_SERVER_MATCH_FILE_H

#include "server.h"

// A zeroed one is switched off, and every call then does nothing.
typedef struct match_file {
    server *server;
    skua_recorder *recorder;
    text path;
    FILE *file;     // NULL after a failure
    bool has_start; // the start state has been written whole
    double next_write;
} match_file;

// Starts at the world's present state, if the server records. The file has a name that no other has had.
void match_file_begin(match_file *match, server *server, skua_world *world, const skua_game *game,
                      const char *room_name);

// Writes what has been recorded, if it is time to. `failure` is the authority's recorder_failure.
void match_file_update(match_file *match, skua_result failure, double now);

// Finishes the replay, or with `keep` false deletes it. The world must still exist.
void match_file_end(match_file *match, bool keep);

#endif
