// Owned bodies and their past poses. Those are part of the state, so every peer and every replay rewinds alike.
#ifndef SKUA_GAME_REWIND_H
#define SKUA_GAME_REWIND_H

#include "game/commands.h"

static inline bool is_remote(const skua_world *world, uint32_t body_id, int seat) {
    return world->bodies[body_id].owner && world->bodies[body_id].owner != (uint32_t)(seat + 1);
}

// The furthest back that a view can be, in ticks.
static inline uint32_t rewind_ticks(const skua_world *world) {
    return (uint32_t)min_of(world->globals.rewind_limit * world->globals.hz + 0.5F, MOST_REWIND_TICKS);
}

// As a tick begins. False if there is no memory; it records no error.
bool sk_remember_poses(skua_world *world);

// Where an owned body was, `lag` ticks before the given step count, or as near that as is known.
skua_pose sk_past_pose(const skua_world *world, uint32_t body_id, uint64_t step, float lag);

#endif
