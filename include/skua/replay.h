// Replays: a start state, each tick's input and hash, and keyframes, as portable bytes. See docs/replays.md.
//
// A tick's number names the state after it, and its input is the one that led there. The start state's number is the
// world's step count, so in a game that steps once a tick the two stay equal until the world is changed for another.
#ifndef SKUA_REPLAY_H
#define SKUA_REPLAY_H

#include "game.h"

#define SKUA_REPLAY_FORMAT 2          // the format version that is written; every earlier one is read
#define SKUA_MAX_TICK_INPUT 268435456 // bytes: 256 MiB

typedef struct skua_recorder skua_recorder;

typedef struct skua_recorder_def {
    const skua_game *game; // only its name and rules version are read; default: the plain game
    int keyframe_interval; // a keyframe follows each tick whose number is a multiple of this; default 600
} skua_recorder_def;

// Starts a recording at the world's present state; `def` may be NULL. Returns NULL if it is refused. The recorder uses
// the world's allocator, records its refusals in the world, and calls skua_world_save for each keyframe.
SKUA_API skua_recorder *skua_recorder_create(skua_world *world, const skua_recorder_def *def);

// NULL is allowed. It may come before or after the world is destroyed.
SKUA_API void skua_recorder_destroy(skua_recorder *recorder);

// Records the tick that the world has just been through, with its commands. If it is refused, it can be tried again.
SKUA_API skua_result skua_recorder_add_tick(skua_recorder *recorder, const void *input, size_t size);

// Records that the world has been given another state, such as the next level's. That counts as a tick, with no input.
SKUA_API skua_result skua_recorder_add_change(skua_recorder *recorder);

// Adds a last keyframe and the mark that tells a whole recording from a cut one. The keyframe is left out if the world
// has changed since the last tick. Nothing can be added afterwards.
SKUA_API skua_result skua_recorder_finish(skua_recorder *recorder);

// Returns the bytes made since the last take, to append to those. They last until the next call on the recorder.
SKUA_API skua_bytes skua_recorder_take(skua_recorder *recorder);

typedef struct skua_replay skua_replay;

typedef struct skua_replay_options {
    skua_host host;         // its allocator and on_error serve the replay
    const skua_game *games; // those that the program knows, beside the plain one; read only while opening
    int game_count;
} skua_replay_options;

// The texts are UTF-8, and belong to the replay.
typedef struct skua_replay_info {
    uint32_t format_version, simulation_version, rules_version;
    const char *game;
    uint64_t first_tick, last_tick; // of the start state, and the last whole tick
    int keyframes;                  // the start state is the first
    bool cut;                       // the recording was not finished, or has lost its end
    bool playable;                  // it plays bit for bit: this simulation version and a known game made it
    const char *obstacle;           // why it is not playable, or ""
    // A known game made it with another simulation version. Every tick opens: keyframes as they were recorded, and the
    // others as this version simulates them. If it is neither playable nor approximate, only keyframes open.
    bool approximate;
    uint64_t skipped_ticks; // in an approximate replay, those that failed between the last seek's tick and its keyframe
} skua_replay_info;

// Says whether the bytes begin as a replay does.
SKUA_API bool skua_is_replay(const void *bytes, size_t size);

// Checks every checksum, and indexes the ticks. The bytes are NOT copied: keep them as they are until the replay is
// closed. `options` and `error` may be NULL. Returns NULL if it is refused: with SKUA_BAD_FILE if the bytes are
// damaged or end before the start state does, and with SKUA_UNSUPPORTED if their format is newer.
SKUA_API skua_replay *skua_replay_open(const void *bytes, size_t size, const skua_replay_options *options,
                                       skua_error *error);

// NULL is allowed.
SKUA_API void skua_replay_close(skua_replay *replay);

// Returns the latest refusal; its code is SKUA_OK if there has been none. The replay owns it.
SKUA_API const skua_error *skua_replay_get_error(skua_replay *replay);

SKUA_API skua_replay_info skua_replay_get_info(skua_replay *replay);

// Writes the ticks of up to `capacity` keyframes, in order, and returns how many there are.
SKUA_API int skua_replay_get_keyframes(skua_replay *replay, uint64_t *out, int capacity);

// Likewise for the ticks at which the world was changed for another. Each is a keyframe.
SKUA_API int skua_replay_get_changes(skua_replay *replay, uint64_t *out, int capacity);

// These refuse a tick that the replay does not hold. Input and commands lie in the replay's bytes; the start state has
// neither.
SKUA_API int skua_replay_get_commands(skua_replay *replay, uint64_t tick, skua_command *out, int capacity);
SKUA_API skua_bytes skua_replay_get_input(skua_replay *replay, uint64_t tick);
SKUA_API uint64_t skua_replay_get_hash(skua_replay *replay, uint64_t tick);

// Gives `world` the state at a tick, by playing from the keyframe before it. A world that is still as the last seek
// left it plays on from there, so seeking each tick in turn costs one tick each.
//
// Refuses with SKUA_UNSUPPORTED if the tick is no keyframe and the replay is neither playable nor approximate. In a
// playable one, if a tick on the way fails or has another hash than the recorded one (SKUA_DESYNC), the world is left
// at that tick. An approximate one checks no hashes, and goes on past a tick that fails, unless memory ran out.
SKUA_API skua_result skua_replay_seek(skua_replay *replay, skua_world *world, uint64_t tick);

// Runs one recorded tick on `world` as it is, with its input, its commands and what each seat saw, and checks no hash.
// Refuses the start state, a change of world, and a replay whose game is not known.
SKUA_API skua_result skua_replay_run_tick(skua_replay *replay, skua_world *world, uint64_t tick);

typedef struct skua_mismatch {
    bool found;
    uint64_t tick; // the first that differs
    uint64_t recorded_hash, hash;
} skua_mismatch;

// Plays the whole replay in `world`, and checks the hash of every tick and keyframe. Returns SKUA_OK only if all
// match. It fails as a seek does; `out`, which may be NULL, then says whether a hash was the cause. A replay that
// is not playable, even an approximate one, cannot be verified: it is refused with SKUA_UNSUPPORTED.
SKUA_API skua_result skua_replay_verify(skua_replay *replay, skua_world *world, skua_mismatch *out);

typedef struct skua_replay_difference {
    uint64_t first_tick, last_tick; // those that both replays hold, which are the ones compared
    bool states_differ, inputs_differ;
    uint64_t state_tick, input_tick; // the first tick at which each does
    // The states are compared at the next keyframe that both have, or if there is none before a change of world, by
    // playing to `state_tick`.
    bool located; // that could be done, and they differ there
    uint64_t located_tick;
    skua_difference where;
} skua_replay_difference;

// Compares two recordings, which need not be playable. Refuses those of different games or simulation versions, and
// those with no tick in common. Refusals are recorded in `a`.
SKUA_API skua_result skua_replay_diff(skua_replay *a, skua_replay *b, skua_replay_difference *out);

#endif
