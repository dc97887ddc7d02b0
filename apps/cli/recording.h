// A replay that goes to its file tick by tick, so that a long run does not fill memory.
#ifndef SKUA_CLI_RECORDING_H
#define SKUA_CLI_RECORDING_H

#include "output.h"

#include <skua/skua.h>

// A zeroed one is switched off, and then every call succeeds and does nothing. What fails says why itself.
typedef struct recording {
    // Set by options.
    output output;
    int64_t keyframe_interval;

    skua_world *world;
    skua_recorder *recorder;
} recording;

// The output must be open.
bool recording_begin(recording *recording, skua_world *world);
bool recording_add_step(recording *recording);

// Without this a new file reads as cut short, and an old one stays as it was.
bool recording_finish(recording *recording);

void recording_free(recording *recording);

#endif
