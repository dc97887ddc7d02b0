// How records hang together: a body's shapes, joints and generators, a shape's parts, and a part's sleeping touches.
#ifndef SKUA_WORLD_RING_H
#define SKUA_WORLD_RING_H

#include "world/table.h"

// Rings of slots, oldest first. Each takes the ring's first id, and returns what it is afterwards.
uint32_t sk_ring_append(skua_world *world, table_id table, uint32_t first, uint32_t id);
uint32_t sk_ring_remove(skua_world *world, table_id table, uint32_t first, uint32_t id);

// The same for joints, exclusions and sleeping touches, which are in two rings each. An end is the id × 2, plus its
// side.
uint32_t sk_ends_append(skua_world *world, table_id table, uint32_t first, uint32_t end);
uint32_t sk_ends_remove(skua_world *world, table_id table, uint32_t first, uint32_t end);

#define FOR_GENERATORS(id, world, body_id)                                                                             \
    for (uint32_t id##_first = (world)->bodies[body_id].first_generator, id = id##_first; id;                          \
         id = (world)->generators[id].slot.next == id##_first ? 0 : (world)->generators[id].slot.next)
#define FOR_SHAPES(id, world, body_id)                                                                                 \
    for (uint32_t id##_first = (world)->bodies[body_id].first_shape, id = id##_first; id;                              \
         id = (world)->shapes[id].slot.next == id##_first ? 0 : (world)->shapes[id].slot.next)
#define FOR_PARTS(id, world, shape_id)                                                                                 \
    for (uint32_t id = (world)->shapes[shape_id].first_part; id; id = (world)->parts[id].next)
#define FOR_BODY_PARTS(id, world, body_id)                                                                             \
    FOR_SHAPES (id##_shape, world, body_id)                                                                            \
        FOR_PARTS (id, world, id##_shape)

// `end` is a joint's id × 2, plus 1 where the body is its b.
#define FOR_JOINTS(end, world, body_id)                                                                                \
    for (uint32_t end = (world)->bodies[body_id].first_joint_end, end##_left = (world)->bodies[body_id].joint_count;   \
         end##_left; end##_left--, end = (world)->joints[end / 2].next_end[end % 2])

static inline uint32_t body_across(const skua_world *world, uint32_t end) {
    return world->joints[end / 2].bodies[!(end % 2)];
}

#endif
