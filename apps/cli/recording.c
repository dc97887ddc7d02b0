#include "recording.h"

#include "streams.h"

static bool check_recorded(const recording *recording, bool recorded) {
    if (!recorded)
        complain("cannot record %s: %s", recording->output.path, skua_world_get_error(recording->world)->message);
    return recorded;
}

static bool write_new_bytes(recording *recording) {
    skua_bytes bytes = skua_recorder_take(recording->recorder);
    return output_append(&recording->output, bytes.data, bytes.size);
}

bool recording_begin(recording *recording, skua_world *world) {
    if (!recording->output.path) return true;
    recording->world = world;
    recording->recorder =
        skua_recorder_create(world, &(skua_recorder_def){.keyframe_interval = (int)recording->keyframe_interval});
    return check_recorded(recording, recording->recorder != NULL) && write_new_bytes(recording);
}

bool recording_add_step(recording *recording) {
    if (!recording->output.path) return true;
    return check_recorded(recording, skua_recorder_add_tick(recording->recorder, NULL, 0) == SKUA_OK) &&
           write_new_bytes(recording);
}

bool recording_finish(recording *recording) {
    if (!recording->output.path) return true;
    if (!check_recorded(recording, skua_recorder_finish(recording->recorder) == SKUA_OK)) return false;
    return write_new_bytes(recording) && output_finish(&recording->output);
}

void recording_free(recording *recording) {
    output_free(&recording->output);
    skua_recorder_destroy(recording->recorder);
}
