#include "world/ring.h"

static void join_slots(skua_world *world, table_id table, uint32_t before, uint32_t after) {
    ((slot *)sk_edit(world, table, before))->next = after;
    ((slot *)sk_edit(world, table, after))->previous = before;
}

uint32_t sk_ring_append(skua_world *world, table_id table, uint32_t first, uint32_t id) {
    if (first)
        join_slots(world, table, ((const slot *)record_at(world, table, first))->previous, id);
    else
        first = id;
    join_slots(world, table, id, first);
    return first;
}

uint32_t sk_ring_remove(skua_world *world, table_id table, uint32_t first, uint32_t id) {
    slot leaving = *(const slot *)record_at(world, table, id);
    if (leaving.next == id) return 0;
    join_slots(world, table, leaving.previous, leaving.next);
    return first == id ? leaving.next : first;
}

_Static_assert(offsetof(exclusion, next_end) == offsetof(sleeping_touch, next_end), "both keep their ends alike");

// A record's next ends, and then its previous ones.
static uint32_t *ends_of(skua_world *world, table_id table, uint32_t end) {
    size_t offset = table == TABLE_JOINTS ? offsetof(joint, next_end) : offsetof(sleeping_touch, next_end);
    return (uint32_t *)((char *)sk_edit(world, table, end / 2) + offset) + end % 2;
}
enum { NEXT_END = 0, PREVIOUS_END = 2 };

static void join_ends(skua_world *world, table_id table, uint32_t before, uint32_t after) {
    ends_of(world, table, before)[NEXT_END] = after;
    ends_of(world, table, after)[PREVIOUS_END] = before;
}

uint32_t sk_ends_append(skua_world *world, table_id table, uint32_t first, uint32_t end) {
    if (!first)
        first = end;
    else
        join_ends(world, table, ends_of(world, table, first)[PREVIOUS_END], end);
    join_ends(world, table, end, first);
    return first;
}

uint32_t sk_ends_remove(skua_world *world, table_id table, uint32_t first, uint32_t end) {
    const uint32_t *leaving = ends_of(world, table, end), next = leaving[NEXT_END];
    if (next == end) return 0;
    join_ends(world, table, leaving[PREVIOUS_END], next);
    return first == end ? next : first;
}
