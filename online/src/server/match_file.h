// A match's recording, handed to the disk as it goes. If that fails, the match goes on.
#ifndef SKUA_SERVER_MATCH_FILE_H
#define SKUA_SERVER_MATCH_FILE_H

#include "replay_folder.h"

// A zeroed one is switched off, and every call then does nothing.
typedef struct match_file {
    skua_recorder *recorder;
    replay_file *file;
    double next_write;
} match_file;

// Starts at the world's present state, if the server records.
void match_file_begin(match_file *match, server *server, const skua_room *room, const skua_game *game, double now);

// Writes what has been recorded, if it is time to. `failure` is the authority's recorder_failure.
void match_file_update(match_file *match, skua_result failure, double now);

// Finishes the replay, or with `keep` false deletes it. The world must still exist.
void match_file_end(match_file *match, bool keep);

#endif
