// Pairs of bodies between which collision is switched off. Each is in a ring of both its bodies.
#ifndef SKUA_WORLD_EXCLUSION_H
#define SKUA_WORLD_EXCLUSION_H

#include "world/objects.h"

// `end` is an exclusion's id × 2, plus the body's side of it.
#define FOR_EXCLUSIONS(end, world, body_id)                                                                            \
    for (uint32_t end = (world)->bodies[body_id].first_exclusion_end,                                                  \
                  end##_left = (world)->bodies[body_id].exclusion_count;                                               \
         end##_left; end##_left--, end = (world)->exclusions[end / 2].next_end[end % 2])

static inline uint32_t body_excluded(const skua_world *world, uint32_t end) {
    return world->exclusions[end / 2].bodies[!(end % 2)];
}

// Returns its id, or 0. Only the shorter of the two rings is searched.
static inline uint32_t find_exclusion(const skua_world *world, uint32_t body_a, uint32_t body_b) {
    bool from_a = world->bodies[body_a].exclusion_count < world->bodies[body_b].exclusion_count;
    FOR_EXCLUSIONS (end, world, from_a ? body_a : body_b)
        if (body_excluded(world, end) == (from_a ? body_b : body_a)) return end / 2;
    return 0;
}

// These leave the bodies' contacts and sleep as they are. The first does nothing if the pair is there already.
skua_result sk_exclusion_add(skua_world *world, uint32_t body_a, uint32_t body_b);
void sk_exclusion_remove(skua_world *world, uint32_t id);

#endif
