// Saved worlds: the whole state as portable bytes. skua_world_load opens them. See docs/formats.md.
#ifndef SKUA_SAVE_H
#define SKUA_SAVE_H

#include "world.h"

// Loading a saved world, valid or not, allocates at most this many times its size, plus 64 KiB and the host's threads.
// Reloading also makes room for the state in the world that takes it.
#define SKUA_MAX_LOAD_RATIO 64

typedef struct skua_bytes {
    const void *data;
    size_t size;
} skua_bytes;

// Writes the world's state. The bytes belong to the world, and last until it is saved again or destroyed.
SKUA_API skua_result skua_world_save(skua_world *world, skua_bytes *out);

// Replaces the world's state by a saved world's, as skua_world_copy would. Refuses bytes that are cut short, corrupt
// or of a newer format, and then leaves the world as it was. A world from another simulation version is accepted
// without the warning that skua_world_load gives.
SKUA_API skua_result skua_world_reload(skua_world *world, const void *bytes, size_t size);

// The first place in which two worlds' states differ. All text is UTF-8, and may change between releases.
typedef struct skua_difference {
    char object[320];  // such as: body 12 "crate", where 12 is its index
    char field[64];    // such as: velocity.x
    char a[64], b[64]; // the two values
    int objects;       // how many objects differ in all
} skua_difference;

// Says whether the states differ, and if so where; `out` may be NULL. It reports causes before their effects: settings
// and definitions, then motion, then what the solver keeps. A NULL world is refused, and counts as differing.
SKUA_API bool skua_world_diff(skua_world *a, skua_world *b, skua_difference *out);

#endif
