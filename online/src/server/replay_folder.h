// Replay files, written by a worker. The queue to the disk is bounded, and so is the folder. Nothing is ever deleted to
// make space: when a bound is met a file stops, and plays up to there.
#ifndef SKUA_SERVER_REPLAY_FOLDER_H
#define SKUA_SERVER_REPLAY_FOLDER_H

#include "server.h"

typedef struct replay_file replay_file;

// These do nothing unless the server records.
bool open_replay_folder(server *server, skua_error *error);
bool replays_are_pending(const server *server);
void close_replay_folder(server *server);

// Returns NULL after logging why. The file is made at its first write, under a name that no other has.
replay_file *replay_file_begin(server *server, const char *room_name);

// The first bytes must hold the start state. After a failure, which is logged and counted, bytes are dropped.
void replay_file_append(replay_file *file, skua_bytes bytes);
void replay_file_fail(replay_file *file, const char *why);

// Closes the file, or with `keep` false deletes it, and frees the record.
void replay_file_end(replay_file *file, bool keep);

#endif
