#include "world/table.h"

#include "world/check.h"
#include "world/hash.h"
#include "world/history.h"

// Fails to compile for a record that the buffers of LARGEST_RECORD bytes would not hold.
#define SIZE(record) sizeof(char[sizeof(record) <= LARGEST_RECORD ? (int)sizeof(record) : -1])

const table_kind sk_table_kinds[TABLE_COUNT] = {
    [TABLE_BODIES] = {"body", SIZE(body), false, TABLE_BODIES},
    [TABLE_MOTIONS] = {"body", SIZE(motion), true, TABLE_BODIES},
    [TABLE_SHAPES] = {"shape", SIZE(shape), false, TABLE_SHAPES},
    [TABLE_PARTS] = {"convex part", SIZE(part), true, TABLE_PARTS},
    [TABLE_CONVEXES] = {"convex part", SIZE(convex), false, TABLE_PARTS},
    [TABLE_JOINTS] = {"joint", SIZE(joint), false, TABLE_JOINTS},
    [TABLE_JOINT_LOADS] = {"joint", SIZE(joint_load), true, TABLE_JOINTS},
    [TABLE_GENERATORS] = {"generator", SIZE(generator), false, TABLE_GENERATORS},
    [TABLE_SLEEPING_CONTACTS] = {"sleeping contact", SIZE(sleeping_contact), false, TABLE_SLEEPING_CONTACTS},
    [TABLE_SLEEPING_TOUCHES] = {"sleeping touch", SIZE(sleeping_touch), false, TABLE_SLEEPING_TOUCHES},
    [TABLE_EXCLUSIONS] = {"ignored pair", SIZE(exclusion), false, TABLE_EXCLUSIONS},
    [TABLE_CHARACTERS] = {"character", SIZE(character), false, TABLE_CHARACTERS},
    [TABLE_CONTROLLERS] = {"character", SIZE(controller), true, TABLE_CHARACTERS},
    [TABLE_TILE_MAPS] = {"tile map", SIZE(tile_map), false, TABLE_TILE_MAPS},
    [TABLE_TILES] = {"tile", SIZE(tile), false, TABLE_TILES},
    [TABLE_CELL_BLOCKS] = {"block of cells", SIZE(cell_block), false, TABLE_CELL_BLOCKS},
    [TABLE_FLUIDS] = {"fluid", SIZE(fluid), false, TABLE_FLUIDS},
    [TABLE_TAPS] = {"tap", SIZE(tap), false, TABLE_TAPS},
    [TABLE_PARTICLES] = {"particle", SIZE(particle), true, TABLE_PARTICLES},
    [TABLE_SLEEPING_BINS] = {"sleeping bin", SIZE(sleeping_bin), false, TABLE_SLEEPING_BINS},
    [TABLE_SOFT_BODIES] = {"soft body", SIZE(soft_body), false, TABLE_SOFT_BODIES},
    [TABLE_SOFT_MEMBERS] = {"link", SIZE(soft_member), false, TABLE_SOFT_MEMBERS},
    [TABLE_CHUNKS] = {"data chunk", SIZE(chunk), false, TABLE_CHUNKS},
};

const uint32_t sk_list_item_sizes[LIST_COUNT] = {
    [LIST_PAIRS] = sizeof(contact_pair),
    [LIST_CONTACTS] = sizeof(contact),
    [LIST_SHARES] = sizeof(generator_share),
    [LIST_TOUCHES] = sizeof(touch),
    [LIST_UNSENSED_PARTS] = sizeof(piece),
    [LIST_CONTACT_BEGINS] = sizeof(skua_touch_event),
    [LIST_CONTACT_ENDS] = sizeof(skua_touch_event),
    [LIST_SENSOR_BEGINS] = sizeof(skua_touch_event),
    [LIST_SENSOR_ENDS] = sizeof(skua_touch_event),
    [LIST_HITS] = sizeof(skua_hit_event),
    [LIST_MOVES] = sizeof(skua_move_event),
    [LIST_BREAKS] = sizeof(skua_break_event),
    [LIST_GAME_DATA] = 1,
    [LIST_GAME_EVENTS] = sizeof(skua_game_event),
    [LIST_MATERIAL_PAIRS] = sizeof(material_pair),
    [LIST_PAST_POSES] = sizeof(past_pose),
};

static bool has_handles(table_id table) {
    return table == TABLE_BODIES || table == TABLE_SHAPES || table == TABLE_JOINTS || table == TABLE_GENERATORS ||
           table == TABLE_FLUIDS || table == TABLE_TAPS;
}
static bool is_of_fluids(table_id table) { return table >= TABLE_FLUIDS && table <= TABLE_SLEEPING_BINS; }
static bool has_twin(table_id table) { return table + 1 < TABLE_COUNT && sk_table_kinds[table + 1].pool == table; }
static bool is_indexed(table_id table) {
    return has_handles(table) || table == TABLE_SLEEPING_CONTACTS || table == TABLE_CELL_BLOCKS ||
           table == TABLE_SLEEPING_BINS || sk_table_kinds[table].can_be_awake;
}

void sk_mark_unindexed(skua_world *world, table_id table, uint32_t id) {
    if (is_indexed(table)) id_set_put(&world->tables[table].unindexed, id, true);
}

void *sk_edit(skua_world *world, table_id id_of_table, uint32_t id) {
    table *table = &world->tables[id_of_table];
    if (!id_set_has(&table->unhashed, id)) {
        if (!record_is_awake(world, id_of_table, id))
            world->cold_hash -= sk_hash_record(record_at(world, id_of_table, id), id_of_table, id);
        id_set_put(&table->unhashed, id, true);
    }
    if (world->logging && !id_set_has(&table->logged, id)) sk_history_log(world, id_of_table, id);
    sk_mark_unindexed(world, id_of_table, id);
    world->edits += !is_of_fluids(id_of_table);
    return record_at(world, id_of_table, id);
}

static bool grow_one(skua_world *world, table_id id, uint32_t capacity) {
    table *table = &world->tables[id];
    heap *heap = &world->heap;
    size_t size = sk_table_kinds[id].record_size;
    if (capacity <= table->capacity) return true;
    bool grown =
        sk_id_set_reserve(heap, &table->unhashed, capacity) && sk_id_set_reserve(heap, &table->logged, capacity) &&
        (!is_indexed(id) || sk_id_set_reserve(heap, &table->unindexed, capacity)) &&
        (!sk_table_kinds[id].can_be_awake || sk_id_set_reserve(heap, &table->awake, capacity)) &&
        (id != TABLE_BODIES || sk_id_set_reserve(heap, &world->scheduled_bodies, capacity)) &&
        (id != TABLE_BODIES || sk_id_set_reserve(heap, &world->owned_bodies, capacity)) &&
        (id != TABLE_BODIES || sk_id_set_reserve(heap, &world->awake_kinematics, capacity)) &&
        (id != TABLE_SHAPES || sk_id_set_reserve(heap, &world->watched_shapes, capacity)) &&
        (id != TABLE_SHAPES || sk_id_set_reserve(heap, &world->found_shapes, capacity)) &&
        (id != TABLE_CELL_BLOCKS || sk_id_set_reserve(heap, &world->edited_blocks, capacity)) &&
        (id != TABLE_JOINTS || sk_id_set_reserve(heap, &world->gears, capacity)) &&
        (id != TABLE_PARTS || sk_id_set_reserve(heap, &world->changed_parts, capacity)) &&
        (id != TABLE_PARTS || sk_forest_reserve(heap, &world->trees, capacity)) &&
        (id != TABLE_SLEEPING_BINS || capacity == 1 || sk_forest_reserve(heap, &world->sleeping_bin_tree, capacity)) &&
        sk_resize(heap, &world->records[id], table->capacity * size, capacity * size);
    if (!grown) return false;
    memset(record_at(world, id, table->capacity), 0, (capacity - table->capacity) * size);
    table->capacity = capacity;
    return true;
}

bool sk_table_grow(skua_world *world, table_id table, uint32_t capacity) {
    return (!has_twin(table) || grow_one(world, table + 1, capacity)) && grow_one(world, table, capacity);
}

skua_result sk_table_reserve(skua_world *world, table_id table, uint32_t count) {
    uint64_t wanted = (uint64_t)world->globals.pools[table].living + count;
    uint32_t limit = table >= TABLE_SLEEPING_CONTACTS && table != TABLE_TAPS ? 4 * SKUA_MAX_OBJECTS : SKUA_MAX_OBJECTS;
    if (wanted > limit)
        return sk_refuse(world, SKUA_OVER_LIMIT, "a world's %s count is limited to %u", sk_table_kinds[table].noun,
                         limit);
    uint32_t capacity = world->tables[table].capacity;
    if (wanted < capacity) return SKUA_OK;
    capacity += capacity / 4 + 16;
    return sk_table_grow(world, table, wanted < capacity ? capacity : (uint32_t)wanted + 1) ? SKUA_OK
                                                                                            : sk_out_of_memory(world);
}

// Every record that a pool hands out starts with its flags and its link in the free list.
enum { FLAGS_FIELD, NEXT_FIELD };

uint32_t sk_table_take(skua_world *world, table_id table) {
    pool *pool = &world->globals.pools[table];
    uint32_t id = pool->first_free ? pool->first_free : pool->end++;
    uint32_t *fields = sk_edit(world, table, id);
    pool->first_free = fields[NEXT_FIELD];
    pool->living++;
    fields[FLAGS_FIELD] = ALIVE;
    fields[NEXT_FIELD] = 0;
    return id;
}

skua_result sk_table_reserve_run(skua_world *world, table_id table, uint32_t count, uint32_t *first) {
    const pool *pool = &world->globals.pools[table];
    *first = pool->first_free ? 1 : pool->end;
    for (uint32_t id = *first; id < pool->end && id - *first < count; id++)
        if (((const uint32_t *)record_at(world, table, id))[FLAGS_FIELD] & ALIVE) *first = id + 1;
    uint32_t last = *first + count - 1;
    return sk_table_reserve(world, table, last > pool->living ? last - pool->living : 0);
}

void sk_table_take_run(skua_world *world, table_id table, uint32_t first, uint32_t count) {
    pool *pool = &world->globals.pools[table];
    for (uint32_t id = pool->first_free, kept = 0, next; id; id = next) {
        next = ((const uint32_t *)record_at(world, table, id))[NEXT_FIELD];
        if (id - first >= count)
            kept = id;
        else
            *(kept ? (uint32_t *)sk_edit(world, table, kept) + NEXT_FIELD : &pool->first_free) = next;
    }
    for (uint32_t id = first; id < first + count; id++) {
        uint32_t *fields = sk_edit(world, table, id);
        fields[FLAGS_FIELD] = ALIVE, fields[NEXT_FIELD] = 0;
    }
    pool->living += count;
    if (pool->end < first + count) pool->end = first + count;
}

void sk_table_give_back(skua_world *world, table_id table, uint32_t id) {
    pool *pool = &world->globals.pools[table];
    void *record = sk_edit(world, table, id);
    uint32_t generation = has_handles(table) ? ((slot *)record)->generation : 0;
    memset(record, 0, sk_table_kinds[table].record_size);
    if (has_handles(table)) ((slot *)record)->generation = (generation + 1) % (1U << GENERATION_BITS);
    if (has_twin(table)) memset(sk_edit(world, table + 1, id), 0, sk_table_kinds[table + 1].record_size);
    ((uint32_t *)record)[NEXT_FIELD] = pool->first_free;
    pool->first_free = id;
    pool->living--;
}

bool sk_list_reserve(skua_world *world, list_id id, uint32_t count) {
    list *list = &world->lists[id];
    return count <= list->capacity ||
           sk_array_grow(&world->heap, &list->items, &list->capacity, list->count, count, sk_list_item_sizes[id]);
}

void sk_tables_free(skua_world *world) {
    for (int i = 0; i < LIST_COUNT; i++) ARRAY_FREE(&world->heap, world->lists[i]);
    for (int i = 0; i < TABLE_COUNT; i++) {
        sk_release(&world->heap, world->records[i]);
        sk_id_set_free(&world->heap, &world->tables[i].unindexed);
        sk_id_set_free(&world->heap, &world->tables[i].unhashed);
        sk_id_set_free(&world->heap, &world->tables[i].logged);
        sk_id_set_free(&world->heap, &world->tables[i].awake);
    }
    sk_id_set_free(&world->heap, &world->changed_parts);
    sk_id_set_free(&world->heap, &world->awake_kinematics);
    sk_id_set_free(&world->heap, &world->gears);
    sk_id_set_free(&world->heap, &world->owned_bodies);
    sk_id_set_free(&world->heap, &world->edited_blocks);
    sk_id_set_free(&world->heap, &world->found_shapes);
    sk_id_set_free(&world->heap, &world->watched_shapes);
    sk_id_set_free(&world->heap, &world->scheduled_bodies);
    sk_forest_free(&world->heap, &world->trees);
    sk_forest_free(&world->heap, &world->sleeping_bin_tree);
}

uint32_t sk_table_find(const skua_world *world, table_id table, uint64_t handle) {
    uint32_t id = id_in(handle);
    if (!world || id == 0 || id >= world->globals.pools[table].end) return 0;
    const slot *slot = record_at(world, table, id);
    return slot->flags & ALIVE && slot->generation == handle >> ID_BITS ? id : 0;
}

uint32_t sk_table_resolve(skua_world *world, table_id table, uint64_t handle) {
    uint32_t id = sk_table_find(world, table, handle);
    const char *noun = sk_table_kinds[table].noun;
    if (!id && !handle)
        sk_refuse(world, SKUA_BAD_HANDLE, "the %s handle is zero: was the %s's creation refused?", noun, noun);
    else if (!id)
        sk_refuse(world, SKUA_BAD_HANDLE, "the %s handle is stale: that %s was destroyed, or is of another world", noun,
                  noun);
    return id;
}
