// Worlds: creation, settings, stepping and errors. A world is used by one thread at a time; worlds share nothing.
#ifndef SKUA_WORLD_H
#define SKUA_WORLD_H

#include "base.h"

// Give both functions or neither. Memory needs the alignment that malloc gives.
typedef struct skua_allocator {
    void *(*allocate)(void *context, size_t size); // NULL if there is no memory
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} skua_allocator;

// The host's job system. `run` calls task(data) `count` times, on any threads and in any order, and returns when all
// the calls have returned. Running them one after another is correct, only slower. It is called at most once a step,
// and the allocator may then be called from one of the tasks.
typedef struct skua_jobs {
    void (*run)(void *context, void (*task)(void *data), void *data, int count);
    void *context;
} skua_jobs;

// What a world takes from the program around it. None of it changes results, and none of it is part of the state.
typedef struct skua_host {
    skua_allocator allocator; // default: malloc and free
    int threads;              // how many threads step the world, the caller included; default 1
    skua_jobs jobs;           // if given, supplies those threads in place of the built-in pool
    int lanes;                // vector width, 4 or 8; default: the widest that the processor has
    // Optional: called on every refusal, before the refused call returns. It must not call into the world.
    void (*on_error)(void *context, const skua_error *error);
    void *error_context;
    // Optional, for profilers: called as each stage of a step begins, with a fixed name such as "solve", and with NULL
    // when the step ends. The names may change between releases. It must not call into the world.
    void (*on_stage)(void *context, const char *name);
    void *stage_context;
} skua_host;

typedef struct skua_world_def {
    skua_vec2 gravity;      // m/s²; default none
    int substeps;           // solver substeps in a step; default 4
    float hz;               // steps a second that the world is meant for; shorter ones are no stiffer; default 60
    float bounce_threshold; // slower impacts do not bounce; default SKUA_AUTO, which is 1 m/s
    bool always_bounce;     // turns the bounce threshold off, and keeps its value
    bool never_sleep;
    float hit_threshold; // slower impacts give no hit event; default SKUA_AUTO, which is 1 m/s
    bool report_moves;   // see event.h
    skua_host host;      // cannot be changed after creation
    skua_error *error;   // optional: receives the reason if skua_world_create returns NULL
    // The game's units of length in a metre, such as 100 for pixels; default 1. Every length that the world takes or
    // gives is in them, and every tolerance and default follows. It cannot be changed after creation.
    float units_per_meter;
    // The most work in a step for solving strained joints and contacts exactly, the worst first: 1 for a joint, 2 for a
    // contact, and more for loops. What it does not cover is as soft as the rest. Default 4,096.
    int accuracy_budget;
    float rewind_limit; // s, up to 4: the furthest back that a cast goes to what a player saw (see game.h); default 0.5
    bool from_defaults; // set by skua_world_defaults and skua_world_get; leave it as it is
} skua_world_def;

// `pairs`, `islands`, the work and the bytes describe how the engine works, and may change between releases.
typedef struct skua_world_stats {
    int bodies, awake_bodies, shapes, joints, generators;
    int bodies_at_limit; // held back by SKUA_MAX_COORDINATE or SKUA_MAX_SPEED: they have probably left the game
    int pairs;           // pairs of convex parts that are near each other, with at least one awake
    int contacts;        // those of the pairs that touch
    int islands; // awake groups of dynamic bodies that touched or were joined in the last step; 0 after a restore
    int lanes, threads;
    size_t bytes, peak_bytes; // held from the allocator
    // In the last step: how much of `accuracy_budget` was spent, and at least how much was refused. 0 after a restore.
    int accuracy_work, accuracy_shortfall;
    int particles, awake_particles; // without decoration
    int fluid_substeps;             // in the last step; 0 after a restore
} skua_world_stats;

SKUA_API skua_world_def skua_world_defaults(void);

// Creates an empty world; `def` may be NULL. Returns NULL if it is refused.
SKUA_API skua_world *skua_world_create(const skua_world_def *def);

// Frees the world and all that is in it. NULL is allowed.
SKUA_API void skua_world_destroy(skua_world *world);

// Returns the settings with the defaults filled in.
SKUA_API skua_world_def skua_world_get(skua_world *world);

// Replaces the settings. Changing gravity or forbidding sleep wakes every body. Refuses another `units_per_meter`,
// and a `host` with a field that is neither zero nor as it was.
SKUA_API skua_result skua_world_set(skua_world *world, const skua_world_def *def);

// Advances by `seconds`, then clears every body's accumulated force. Keep the step fixed, such as 1/60. If memory or
// SKUA_MAX_PAIRS runs out, nothing moves, time does not advance, and the step can be tried again. The exception is
// room for events, sensors' among them: the step is then taken, its events are empty, and the begins and ends that it
// owed come with the next.
SKUA_API skua_result skua_world_step(skua_world *world, float seconds);

// Returns the number of steps done.
SKUA_API uint64_t skua_world_get_step_count(skua_world *world);

// Returns a hash of the whole simulation state. Its cost follows what is awake or was changed since the last call.
SKUA_API uint64_t skua_world_hash(skua_world *world);

SKUA_API skua_world_stats skua_world_get_stats(skua_world *world);

// Returns the latest refusal; its code is SKUA_OK if there has been none. The world owns it.
SKUA_API const skua_error *skua_world_get_error(skua_world *world);

// Forgets the latest refusal, so that a later call that returns zeros can be told from one that was refused. It
// also forgets a body that was not found: see skua_body_find.
SKUA_API void skua_world_clear_error(skua_world *world);

// These write up to `capacity` handles, in order of index, and return how many there are. `out` may be NULL if
// `capacity` is 0.
SKUA_API int skua_world_get_bodies(skua_world *world, skua_body *out, int capacity);
SKUA_API int skua_world_get_joints(skua_world *world, skua_joint *out, int capacity);
SKUA_API int skua_world_get_generators(skua_world *world, skua_generator *out, int capacity);

#endif
