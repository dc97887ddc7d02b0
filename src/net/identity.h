// Follows bodies through rollbacks. One that was born before the confirmed tick keeps its handle, but a later one is
// made again, perhaps with another. It is then known by what it is, and by where and when it was born.
#ifndef SKUA_NET_IDENTITY_H
#define SKUA_NET_IDENTITY_H

#include "world/world.h"

#include <skua/net.h>

// What the game knows of a body. It passes to the life that takes an undone one's place.
typedef struct appearance {
    uint64_t id;
    uint64_t handle, user_data; // as last reported; the handle is 0 unless it is showing
    skua_pose offset;           // see smoothing.h
    uint32_t teleported_at;     // the body's, as of that offset
    bool is_marked;
} appearance;

// One body in one prediction.
typedef struct life {
    appearance shown;
    uint64_t handle, user_data;
    // Ticks, or 0 for what has not happened or cannot be undone. The last is of a change to its user data.
    uint64_t born, died, relabelled;
    uint32_t kind;           // a hash of what no rollback is likely to change
    vec2 position, velocity; // after its first tick
    bool is_dead, is_undone, is_unmatched, is_recent;
    uint32_t next_free;
} life;

typedef struct identities {
    ARRAY(life) lives; // from 1
    uint32_t first_free;
    ARRAY(uint32_t) by_body;    // the life that has each body's id, or 0
    ARRAY(uint32_t) recent;     // those that a rollback or a report may still concern, oldest first
    ARRAY(skua_change) changes; // by this advance; it always has room to report all that are recent
    uint64_t last_id;
} identities;

void sk_identities_free(heap *heap, identities *identities);

static inline life *life_of_body(const identities *identities, uint32_t body_id) {
    uint32_t index = body_id < identities->by_body.count ? identities->by_body.items[body_id] : 0;
    return index ? &identities->lives.items[index] : NULL;
}

// Takes in the births and deaths of the tick that the world has just run and saved. False if there is no memory.
bool sk_identities_observe(identities *identities, skua_world *world, uint64_t tick);

// The same for a saved world, after an undo. With `all_new`, none of its bodies is one that was there before.
bool sk_identities_reload(identities *identities, skua_world *world, uint64_t tick, bool all_new);

// The ticks after this one are undone.
void sk_identities_undo(identities *identities, uint64_t tick);

// Gives the bodies that have been born again the ids that they had, and takes in user data that was rolled back.
void sk_identities_match(identities *identities, const skua_world *world);

// Lists the changes since the last report. No later undo goes back before `verified`.
void sk_identities_report(identities *identities, uint64_t verified);

#endif
