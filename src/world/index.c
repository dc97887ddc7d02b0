// Derives the id sets and the trees from the records that were edited.
#include "world/fluid.h"

static void index_body(skua_world *world, uint32_t id) {
    world->had_new_sleeper |= (world->bodies[id].slot.flags & BODY_STARTS_ASLEEP) != 0;
    uint64_t due = body_due(&world->bodies[id]);
    id_set_put(&world->scheduled_bodies, id, due != SKUA_NEVER);
    id_set_put(&world->owned_bodies, id, world->bodies[id].owner != 0);
    if (due < world->next_scheduled) world->next_scheduled = due;
}

static void index_shape(skua_world *world, uint32_t id) {
    id_set_put(&world->watched_shapes, id,
               world->shapes[id].slot.flags &
                   (SHAPE_SENSOR | SHAPE_SENSOR_TILES | SHAPE_REPORTS_CONTACTS | SHAPE_REPORTS_HITS));
}

static void index_block(skua_world *world, uint32_t id) {
    uint64_t edited;
    memcpy(&edited, world->cell_blocks[id].edited, sizeof edited);
    id_set_put(&world->edited_blocks, id, edited);
}

static void index_bin(skua_world *world, uint32_t id) {
    if (world->sleeping_bins[id].flags & ALIVE)
        sk_tree_put(&world->sleeping_bin_tree, 0, id, world->sleeping_bins[id].box);
    else
        sk_tree_remove(&world->sleeping_bin_tree, id);
}

static void index_motion(skua_world *world, uint32_t id) {
    uint32_t flags = world->motions[id].flags;
    id_set_put(&world->awake_kinematics, id, flags & AWAKE && flags & MOTION_KINEMATIC);
}

static bool is_fixed(const part *part) {
    return (part->flags & (PART_PLACED | PART_DYNAMIC | PART_SENSOR | AWAKE)) == PART_PLACED;
}

static void index_part(skua_world *world, uint32_t id) {
    const part *part = &world->parts[id];
    uint32_t tree = part->flags & PART_DYNAMIC ? SLEEPING_TREE : FIXED_TREE;
    id_set_put(&world->changed_parts, id, part->flags & PART_CHANGED);
    if (part->flags & AWAKE || !(part->flags & PART_PLACED))
        sk_tree_remove(&world->trees, id);
    else
        sk_tree_put(&world->trees, part->flags & PART_SENSOR ? SENSOR_TREE : tree, id, part->fat_aabb);
    if (is_fixed(part)) footprint_mark(&world->fixed_footprint, part->fat_aabb, world->globals.unit);
}

// Marks are never taken back, so the map is drawn again once most of them may be stale.
static void renew_footprint(skua_world *world) {
    uint32_t end = table_end(world, TABLE_PARTS);
    if (world->fixed_footprint.marks <= 4 * end) return;
    world->fixed_footprint = (footprint){0};
    for (uint32_t id = 1; id < end; id++)
        if (is_fixed(&world->parts[id]))
            footprint_mark(&world->fixed_footprint, world->parts[id].fat_aabb, world->globals.unit);
}

// The force fields are body 0's ring of generators. One that leaves it edits its neighbours, or else body 0.
static bool concerns_fields(const skua_world *world, table_id table, uint32_t id) {
    if (table == TABLE_BODIES) return id == 0;
    return table == TABLE_GENERATORS && world->generators[id].slot.flags & ALIVE && !world->generators[id].body;
}

static void index_table(skua_world *world, table_id id) {
    table *table = &world->tables[id];
    id_list edited = sk_id_set_list(&table->unindexed);
    for (uint32_t i = 0; i < edited.count; i++) {
        if (sk_table_kinds[id].can_be_awake)
            id_set_put(&table->awake, edited.ids[i], record_is_awake(world, id, edited.ids[i]));
        if (id == TABLE_BODIES) index_body(world, edited.ids[i]);
        if (id == TABLE_SHAPES) index_shape(world, edited.ids[i]);
        if (id == TABLE_MOTIONS) index_motion(world, edited.ids[i]);
        if (id == TABLE_PARTS) index_part(world, edited.ids[i]);
        if (id == TABLE_CELL_BLOCKS) index_block(world, edited.ids[i]);
        if (id == TABLE_SLEEPING_BINS && edited.ids[i]) index_bin(world, edited.ids[i]);
        if (id == TABLE_JOINTS) id_set_put(&world->gears, edited.ids[i], world->joints[edited.ids[i]].geared[0]);
        world->generator_edits += concerns_fields(world, id, edited.ids[i]);
        if (world->lookups.in_use) sk_lookups_note_edit(world, id, edited.ids[i]);
    }
    sk_id_set_clear(&table->unindexed);
    if (id == TABLE_PARTS) renew_footprint(world);
}

void sk_world_index(skua_world *world) {
    for (table_id id = 0; id < TABLE_COUNT; id++)
        if (world->tables[id].unindexed.count) index_table(world, id);
}

void sk_state_replaced(skua_world *world) {
    world->edits++;
    world->island_count = world->accuracy_work = world->accuracy_shortfall = world->fluid_substeps = 0;
    // What decoration sleeps on may be gone.
    if (sk_has_extras && world->tables[TABLE_PARTS].unindexed.count) sk_wake_bins_within(world->decoration, EVERYWHERE);
    forget_missing_body(world);
    sk_lookups_note_motion(world);
    sk_world_index(world);
}
