#include "match_file.h"

#include <errno.h>
#include <time.h>

enum { MOST_NAMES = 1000 }; // for one room in one second

#define WRITE_INTERVAL 1.0 // s: the most that a crash loses

static void give_up(match_file *match, const char *why) {
    note(match->server, "cannot record %s: %s", match->path.bytes, why);
    match->server->metrics.recording_failures++;
    if (match->file) (void)fclose(match->file);
    if (match->file && !match->has_start) (void)remove(match->path.bytes); // it would not open
    match->file = NULL;
}

// The time comes first, so that names sort by it and none starts with a hyphen.
static void create_file(match_file *match, const char *room_name) {
    char date[32];
    time_t now = time(NULL);
    (void)strftime(date, sizeof date, "%Y%m%dT%H%M%SZ", gmtime(&now));
    for (int number = 1; number <= MOST_NAMES; number++) {
        match->path.size = 0;
        text_format(&match->path, "%s/%s-%s", match->server->settings.record_folder, date, room_name);
        if (number > 1) text_format(&match->path, ".%d", number);
        text_add(&match->path, ".replay");
        match->file = fopen(match->path.bytes, "wbx");
        if (match->file || errno != EEXIST) return;
    }
}

void match_file_begin(match_file *match, server *server, skua_world *world, const skua_game *game,
                      const char *room_name) {
    if (!server->settings.record_folder) return;
    match->server = server;
    create_file(match, room_name);
    if (!match->file) {
        give_up(match, strerror(errno));
        return;
    }
    match->recorder = skua_recorder_create(world, &(skua_recorder_def){.game = game});
    if (!match->recorder) give_up(match, skua_world_get_error(world)->message);
}

// After a failure the bytes are still taken, or they would pile up in the recorder.
static void write_new_bytes(match_file *match) {
    skua_bytes bytes = skua_recorder_take(match->recorder);
    if (!match->file || bytes.size == 0) return;
    if (fwrite(bytes.data, 1, bytes.size, match->file) != bytes.size || fflush(match->file) != 0)
        give_up(match, strerror(errno));
    else
        match->has_start = true;
}

void match_file_update(match_file *match, skua_result failure, double now) {
    if (!match->recorder || now < match->next_write) return;
    match->next_write = now + WRITE_INTERVAL;
    write_new_bytes(match);
    if (failure == SKUA_OK || !match->file) return;
    give_up(match, failure == SKUA_OUT_OF_MEMORY ? "the recorder ran out of memory" : "the recorder refused a tick");
}

static void finish(match_file *match) {
    bool finished = skua_recorder_finish(match->recorder) == SKUA_OK;
    write_new_bytes(match);
    if (!match->file) return;
    bool closed = fclose(match->file) == 0;
    match->file = NULL;
    if (finished && closed)
        note(match->server, "recorded %s", match->path.bytes);
    else
        give_up(match, closed ? "the replay could not be given its end" : strerror(errno));
}

void match_file_end(match_file *match, bool keep) {
    if (match->file && keep) {
        finish(match);
    } else if (match->file) {
        (void)fclose(match->file);
        (void)remove(match->path.bytes);
    }
    skua_recorder_destroy(match->recorder);
    text_free(&match->path);
    *match = (match_file){0};
}
