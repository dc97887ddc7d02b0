#include "recording.h"

#include "files.h"
#include "streams.h"

static bool check_recorded(const recording *recording, bool recorded) {
    if (!recorded) complain("cannot record %s: %s", recording->path, skua_world_get_error(recording->world)->message);
    return recorded;
}

static bool write_new_bytes(recording *recording) {
    skua_bytes bytes = skua_recorder_take(recording->recorder);
    return append_to_file(recording->file, recording->path, bytes.data, bytes.size);
}

bool recording_begin(recording *recording, skua_world *world) {
    if (!recording->path) return true;
    recording->world = world;
    recording->recorder =
        skua_recorder_create(world, &(skua_recorder_def){.keyframe_interval = (int)recording->keyframe_interval});
    if (!check_recorded(recording, recording->recorder != NULL)) return false;
    recording->file = begin_file(recording->path);
    return recording->file && write_new_bytes(recording);
}

bool recording_add_step(recording *recording) {
    if (!recording->path) return true;
    return check_recorded(recording, skua_recorder_add_tick(recording->recorder, NULL, 0) == SKUA_OK) &&
           write_new_bytes(recording);
}

bool recording_finish(recording *recording) {
    if (!recording->path) return true;
    if (!check_recorded(recording, skua_recorder_finish(recording->recorder) == SKUA_OK)) return false;
    if (!write_new_bytes(recording)) return false;
    FILE *file = recording->file;
    recording->file = NULL;
    return end_file(file, recording->path);
}

void recording_free(recording *recording) {
    if (recording->file) (void)fclose(recording->file);
    skua_recorder_destroy(recording->recorder);
}
