// Why a connection ends or is refused: each cause has a label in the metrics, and a code for the close frame.
#ifndef SKUA_SERVER_CAUSES_H
#define SKUA_SERVER_CAUSES_H

#include <skua/skua.h>

typedef enum cause {
    CAUSE_LEFT,
    CAUSE_REPLACED,
    CAUSE_SHUTDOWN,
    CAUSE_MOVED,
    CAUSE_DISMISSED,
    CAUSE_ORIGIN,
    CAUSE_ROOM_NAME,
    CAUSE_MISMATCH,
    CAUSE_FULL,
    CAUSE_MALFORMED,
    CAUSE_TOO_LARGE,
    CAUSE_FLOODING,
    CAUSE_SILENT,
    CAUSE_SLOW,
    CAUSE_FAILED,
    CAUSE_COUNT
} cause;

const char *cause_label(cause cause);
int cause_close_code(cause cause);
cause cause_of_ending(skua_ending ending);

#endif
