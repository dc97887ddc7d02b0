#include "causes.h"

// From the IANA registry of WebSocket close codes.
enum {
    NORMAL = 1000,
    GOING_AWAY = 1001,
    POLICY = 1008,
    TOO_BIG = 1009,
    INTERNAL_ERROR = 1011,
    RESTART = 1012,
    TRY_LATER = 1013
};

static const struct {
    const char *label;
    int close_code;
    skua_ending ending; // the library's name for it, if it has one
} causes[CAUSE_COUNT] = {
    [CAUSE_LEFT] = {"left", NORMAL, SKUA_ENDED_LEFT},
    [CAUSE_REPLACED] = {"replaced", NORMAL, SKUA_ENDED_REPLACED},
    [CAUSE_SHUTDOWN] = {"shutdown", GOING_AWAY},
    [CAUSE_MOVED] = {"moved", RESTART},
    [CAUSE_DISMISSED] = {"dismissed", POLICY, SKUA_ENDED_DISMISSED},
    [CAUSE_ORIGIN] = {"origin", POLICY},
    [CAUSE_ROOM_NAME] = {"room_name", POLICY},
    [CAUSE_MISMATCH] = {"mismatch", POLICY, SKUA_ENDED_MISMATCH},
    [CAUSE_FULL] = {"full", TRY_LATER, SKUA_ENDED_FULL},
    [CAUSE_MALFORMED] = {"malformed", POLICY, SKUA_ENDED_MALFORMED},
    [CAUSE_TOO_LARGE] = {"too_large", TOO_BIG},
    [CAUSE_FLOODING] = {"flooding", POLICY, SKUA_ENDED_FLOODING},
    [CAUSE_SILENT] = {"silent", POLICY, SKUA_ENDED_SILENT},
    [CAUSE_SLOW] = {"slow", POLICY, SKUA_ENDED_SLOW},
    [CAUSE_FAILED] = {"failed", INTERNAL_ERROR, SKUA_ENDED_FAILED},
};

const char *cause_label(cause cause) { return causes[cause].label; }

int cause_close_code(cause cause) { return causes[cause].close_code; }

cause cause_of_ending(skua_ending ending) {
    for (cause cause = 0; cause < CAUSE_COUNT; cause++)
        if (causes[cause].ending == ending) return cause;
    return CAUSE_FAILED;
}
