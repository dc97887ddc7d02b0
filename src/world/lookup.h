// Indices that only some calls need, so that those calls cost what they touch. Each is derived, is built at its first
// use, and from then on follows the edits. A world that never makes such a call pays nothing for it.
#ifndef SKUA_WORLD_LOOKUP_H
#define SKUA_WORLD_LOOKUP_H

#include "base/multimap.h"
#include "geometry/lazy_tree.h"
#include "world/state.h"

// The contacts' ids are ends: a place in the list of pairs plus 1, or a sleeping contact's id; times 2, plus a side.
typedef enum lookup_id {
    PAIR_ENDS_BY_BODY,
    PAIR_ENDS_BY_SHAPE,
    SLEEPING_ENDS_BY_BODY,
    BODIES_BY_NAME,
    SHAPES_BY_NAME,
    JOINTS_BY_NAME,
    GENERATORS_BY_NAME,
    LOOKUP_COUNT
} lookup_id;

typedef struct lookups {
    bool in_use; // some index has been asked for, so edits must be noted
    multimap maps[LOOKUP_COUNT];
    bool map_is_valid[LOOKUP_COUNT];
    lazy_tree awake_parts;    // by their exact AABBs
    lazy_tree dynamic_bodies; // by sk_body_span
    uint32_t pair_scans;      // searches of the pairs since they changed, made without an index
    bool awake_bodies_moved;  // since `dynamic_bodies` was last brought up to date
} lookups;

// Called for each record that was edited, and for all that is awake after a step or a restore. Neither allocates.
void sk_lookups_note_edit(skua_world *world, table_id table, uint32_t id);
void sk_lookups_note_motion(skua_world *world);

void sk_lookups_free(skua_world *world);

// Goes through the ids with one key, ascending, until the next search of that lookup. It cannot fail: without memory
// for the index, or before one would pay, it tries every id.
typedef struct lookup_cursor {
    const skua_world *world;
    lookup_id lookup;
    uint32_t key, next;
    id_list candidates; // NULL ids stand for all below the count
} lookup_cursor;

lookup_cursor sk_look_up(skua_world *world, lookup_id lookup, uint32_t key);

// Returns 0 when there are no more.
uint32_t sk_lookup_next(lookup_cursor *cursor);

// Returns the lowest id above `after` with this key, or 0. It is quicker than a cursor where the first will do.
uint32_t sk_look_up_lowest(skua_world *world, lookup_id lookup, uint32_t key, uint32_t after);

// Bring `awake_parts`, with the world's other trees, or `dynamic_bodies` up to date. False if there is no memory; they
// record no error.
bool sk_update_awake_parts(skua_world *world);
bool sk_update_dynamic_bodies(skua_world *world);

#endif
