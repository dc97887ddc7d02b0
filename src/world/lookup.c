#include "world/lookup.h"

#include "world/contacts.h"
#include "world/generator.h"
#include "world/names.h"

static uint32_t part_at_end(const contact_pair *pair, uint32_t end) { return end % 2 ? pair->part_b : pair->part_a; }
static uint32_t body_at_end(const contact_pair *pair, uint32_t end) { return end % 2 ? pair->body_b : pair->body_a; }

// Pairs are in a list, not a table, and change only in a step or a restore.
#define NO_TABLE TABLE_COUNT

static const struct lookup_source {
    table_id table;
    uint32_t ids_per_record;
} sources[LOOKUP_COUNT] = {
    [PAIR_ENDS_BY_BODY] = {NO_TABLE, 2},
    [PAIR_ENDS_BY_SHAPE] = {NO_TABLE, 2},
    [SLEEPING_ENDS_BY_BODY] = {TABLE_SLEEPING_CONTACTS, 2},
    [BODIES_BY_NAME] = {TABLE_BODIES, 1},
    [SHAPES_BY_NAME] = {TABLE_SHAPES, 1},
    [JOINTS_BY_NAME] = {TABLE_JOINTS, 1},
    [GENERATORS_BY_NAME] = {TABLE_GENERATORS, 1},
};

static uint32_t key_of(const skua_world *world, lookup_id lookup, uint32_t id) {
    switch (lookup) {
    case PAIR_ENDS_BY_BODY: return body_at_end(pair_of_end(world, id), id);
    case PAIR_ENDS_BY_SHAPE: return world->parts[part_at_end(pair_of_end(world, id), id)].shape;
    case SLEEPING_ENDS_BY_BODY: return body_at_end(&world->sleeping_contacts[id / 2].pair, id);
    default: return sk_name_key_of(world, sources[lookup].table, id);
    }
}

static void put_record(skua_world *world, lookup_id lookup, uint32_t record) {
    uint32_t per_record = sources[lookup].ids_per_record;
    for (uint32_t id = record * per_record; id < (record + 1) * per_record; id++)
        sk_multimap_put(&world->lookups.maps[lookup], id, key_of(world, lookup, id));
}

void sk_lookups_note_edit(skua_world *world, table_id table, uint32_t id) {
    lookups *lookups = &world->lookups;
    if (table == TABLE_PARTS) lazy_tree_touch(&lookups->awake_parts, id);
    if (table == TABLE_PARTS) lazy_tree_touch(&lookups->dynamic_bodies, world->parts[id].body);
    if (table == TABLE_BODIES || table == TABLE_MOTIONS) lazy_tree_touch(&lookups->dynamic_bodies, id);
    for (lookup_id lookup = 0; id && lookup < LOOKUP_COUNT; lookup++) {
        if (!lookups->map_is_valid[lookup] || sources[lookup].table != table) continue;
        // Tables grow by a share of their size, so building again when one outgrows its map is amortised.
        lookups->map_is_valid[lookup] = id * sources[lookup].ids_per_record < lookups->maps[lookup].entries.count;
        if (lookups->map_is_valid[lookup]) put_record(world, lookup, id);
    }
}

void sk_lookups_note_motion(skua_world *world) {
    world->lookups.map_is_valid[PAIR_ENDS_BY_BODY] = world->lookups.map_is_valid[PAIR_ENDS_BY_SHAPE] = false;
    world->lookups.pair_scans = 0;
    world->lookups.awake_parts.valid = false;
    world->lookups.awake_bodies_moved = true;
}

void sk_lookups_free(skua_world *world) {
    for (lookup_id lookup = 0; lookup < LOOKUP_COUNT; lookup++)
        sk_multimap_free(&world->heap, &world->lookups.maps[lookup]);
    sk_lazy_tree_free(&world->heap, &world->lookups.awake_parts);
    sk_lazy_tree_free(&world->heap, &world->lookups.dynamic_bodies);
}

static void start_lookup(skua_world *world) {
    sk_world_index(world);
    world->lookups.in_use = true;
}

static uint32_t records_end(const skua_world *world, lookup_id lookup) {
    return sources[lookup].table == NO_TABLE ? world->pairs.count + 1 : table_end(world, sources[lookup].table);
}

static bool build_map(skua_world *world, lookup_id lookup) {
    struct lookup_source source = sources[lookup];
    uint32_t end = records_end(world, lookup),
             room = source.table == NO_TABLE ? end : world->tables[source.table].capacity;
    if (!sk_multimap_reset(&world->heap, &world->lookups.maps[lookup], room * source.ids_per_record)) return false;
    for (uint32_t record = 1; record < end; record++) put_record(world, lookup, record);
    world->lookups.map_is_valid[lookup] = true;
    return true;
}

// An index of the pairs lasts for one step, and costs about this many scans of them. Most games ask about a few bodies.
enum { SCANS_PER_BUILD = 8 };

static bool use_map(skua_world *world, lookup_id lookup) {
    start_lookup(world);
    if (world->lookups.map_is_valid[lookup]) return true;
    if (lookup == PAIR_ENDS_BY_BODY && world->lookups.pair_scans++ < SCANS_PER_BUILD) return false;
    return build_map(world, lookup);
}

lookup_cursor sk_look_up(skua_world *world, lookup_id lookup, uint32_t key) {
    if (use_map(world, lookup))
        return (lookup_cursor){world, lookup, key, 0, sk_multimap_find(&world->lookups.maps[lookup], key)};
    uint32_t per_record = sources[lookup].ids_per_record;
    return (lookup_cursor){world, lookup, key, per_record, {NULL, records_end(world, lookup) * per_record}};
}

// Returns the first end, from `from` on, of a pair that has the body.
static uint32_t skip_other_pairs(const skua_world *world, uint32_t body_id, uint32_t from) {
    const contact_pair *pairs = world->pairs.items;
    uint32_t place = from / 2 - 1;
    while (place < world->pairs.count && pairs[place].body_a != body_id && pairs[place].body_b != body_id) place++;
    return 2 * (place + 1) > from ? 2 * (place + 1) : from;
}

uint32_t sk_lookup_next(lookup_cursor *cursor) {
    while (cursor->next < cursor->candidates.count) {
        uint32_t place = cursor->next++, id = cursor->candidates.ids ? cursor->candidates.ids[place] : place;
        if (key_of(cursor->world, cursor->lookup, id) == cursor->key) return id;
        if (!cursor->candidates.ids && cursor->lookup == PAIR_ENDS_BY_BODY)
            cursor->next = skip_other_pairs(cursor->world, cursor->key, cursor->next);
    }
    return 0;
}

uint32_t sk_look_up_lowest(skua_world *world, lookup_id lookup, uint32_t key, uint32_t after) {
    if (use_map(world, lookup)) return sk_multimap_lowest(&world->lookups.maps[lookup], key, after);
    uint32_t end = records_end(world, lookup) * sources[lookup].ids_per_record;
    return sk_lookup_next(&(lookup_cursor){world, lookup, key, after + 1, {NULL, end}});
}

static bool awake_part_leaf(const void *context, uint32_t id, bounds *aabb) {
    const skua_world *world = context;
    if (!(world->parts[id].flags & AWAKE)) return false;
    *aabb = sk_convex_bounds(&world->convexes[id], world->motions[world->parts[id].body].pose);
    return true;
}

bool sk_update_awake_parts(skua_world *world) {
    lazy_tree *tree = &world->lookups.awake_parts;
    start_lookup(world);
    return sk_lazy_tree_update(&world->heap, tree, awake_part_leaf, world) ||
           sk_lazy_tree_build(&world->heap, tree, awake_ids(world, TABLE_PARTS), world->tables[TABLE_PARTS].capacity,
                              awake_part_leaf, world);
}

static bool dynamic_body_leaf(const void *context, uint32_t id, bounds *aabb) {
    const skua_world *world = context;
    if (!(world->motions[id].flags & MOTION_DYNAMIC)) return false;
    *aabb = sk_body_span(world, id);
    return true;
}

bool sk_update_dynamic_bodies(skua_world *world) {
    lazy_tree *tree = &world->lookups.dynamic_bodies;
    start_lookup(world);
    id_list moved = world->lookups.awake_bodies_moved ? awake_ids(world, TABLE_MOTIONS) : (id_list){0};
    for (uint32_t i = 0; i < moved.count; i++) lazy_tree_touch(tree, moved.ids[i]);
    world->lookups.awake_bodies_moved = false;
    return sk_lazy_tree_update(&world->heap, tree, dynamic_body_leaf, world) ||
           sk_lazy_tree_build(&world->heap, tree, (id_list){NULL, table_end(world, TABLE_BODIES)},
                              world->tables[TABLE_BODIES].capacity, dynamic_body_leaf, world);
}
