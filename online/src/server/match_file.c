#include "match_file.h"

#define WRITE_INTERVAL 1.0 // s: the most that a crash loses

void match_file_begin(match_file *match, server *server, const skua_room *room, const skua_game *game, double now) {
    if (server->replays) match->file = replay_file_begin(server, room->name);
    if (!match->file) return;
    match->next_write = now + WRITE_INTERVAL;
    match->recorder = skua_recorder_create(room->world, &(skua_recorder_def){.game = game});
    if (!match->recorder) replay_file_fail(match->file, skua_world_get_error(room->world)->message);
}

// After a failure the bytes are still taken, or they would pile up in the recorder.
void match_file_update(match_file *match, skua_result failure, double now) {
    if (!match->recorder || now < match->next_write) return;
    match->next_write = now + WRITE_INTERVAL;
    replay_file_append(match->file, skua_recorder_take(match->recorder));
    if (failure == SKUA_OK) return;
    replay_file_fail(match->file,
                     failure == SKUA_OUT_OF_MEMORY ? "the recorder ran out of memory" : "the recorder refused a tick");
}

void match_file_end(match_file *match, bool keep) {
    if (match->recorder && keep) {
        bool finished = skua_recorder_finish(match->recorder) == SKUA_OK;
        replay_file_append(match->file, skua_recorder_take(match->recorder));
        if (!finished) replay_file_fail(match->file, "the replay could not be given its end");
    }
    if (match->file) replay_file_end(match->file, keep);
    skua_recorder_destroy(match->recorder);
    *match = (match_file){0};
}
