// An open replay: an index into bytes that the caller keeps.
#ifndef SKUA_IO_REPLAY_REPLAY_H
#define SKUA_IO_REPLAY_REPLAY_H

#include "base/memory.h"
#include "io/replay/format.h"

typedef struct recorded_tick {
    uint64_t hash;
    skua_bytes input;
    uint32_t commands_size; // their record ends just before this tick's
    bool is_change;
} recorded_tick;

typedef struct keyframe {
    uint64_t tick;
    skua_bytes saved;
} keyframe;

struct skua_replay {
    skua_replay_info info;
    char game_name[SKUA_MAX_NAME + 1];
    ARRAY(recorded_tick) ticks; // the first stands for the start state
    ARRAY(keyframe) keyframes;  // in order, one to a tick; the first is the start state

    skua_game game;      // if it is playable or approximate
    skua_error obstacle; // if it is not playable

    // The tick that a world was last brought to, and the hash by which that world is known again.
    uint64_t position, position_hash;

    skua_host host;
    heap heap;
    skua_error error;
};

// Records the error, tells the host, and returns `code`.
__attribute__((format(printf, 3, 4))) skua_result sk_replay_refuse(skua_replay *replay, skua_result code,
                                                                   const char *format, ...);

// Fills in the header's fields and the index.
skua_result sk_replay_read(skua_replay *replay, const void *bytes, size_t size);

bool sk_replay_check_tick(skua_replay *replay, uint64_t tick);

// Returns the last keyframe at or before a tick that the replay holds.
const keyframe *sk_replay_keyframe_before(const skua_replay *replay, uint64_t tick);

static inline skua_bytes commands_of(const recorded_tick *tick) {
    if (!tick->commands_size) return (skua_bytes){0};
    return (skua_bytes){(const uint8_t *)tick->input.data - REPLAY_COMMANDS_GAP - tick->commands_size,
                        tick->commands_size};
}

static inline const recorded_tick *tick_at(const skua_replay *replay, uint64_t tick) {
    return &replay->ticks.items[tick - replay->info.first_tick];
}

#endif
