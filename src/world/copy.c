// Giving one world another's state.
#include "world/generator.h"
#include "world/history.h"

#include <skua/history.h>

static bool make_room(skua_world *world, const skua_world *source) {
    for (table_id table = 0; table < TABLE_COUNT; table++)
        if (sk_table_kinds[table].pool == table && !sk_table_grow(world, table, table_end(source, table))) return false;
    for (list_id id = 0; id < LIST_COUNT; id++)
        if (!sk_list_reserve(world, id, source->lists[id].count)) return false;
    return true;
}

// Only records that differ are edited, so going back to a world that was cloned leaves most of the trees alone.
static void copy_table(skua_world *world, const skua_world *source, table_id table) {
    static const uint32_t unused[LARGEST_RECORD / sizeof(uint32_t)];
    uint32_t size = sk_table_kinds[table].record_size, end = table_end(source, table);
    for (uint32_t id = 0; id < end || id < table_end(world, table); id++) {
        const void *record = id < end ? record_at(source, table, id) : unused;
        if (memcmp(record_at(world, table, id), record, size) != 0) memcpy(sk_edit(world, table, id), record, size);
    }
}

skua_result skua_world_copy(skua_world *world, skua_world *source) {
    STANDARD_FLOATS;
    if (!sk_check_given(world, "source", source)) return refusal(world);
    if (!make_room(world, source)) return sk_out_of_memory(world);
    sk_history_clear(world);
    if (world == source) return SKUA_OK;
    for (table_id table = 0; table < TABLE_COUNT; table++) copy_table(world, source, table);
    for (list_id id = 0; id < LIST_COUNT; id++) copy_list(id, &world->lists[id], &source->lists[id]);
    world->globals = source->globals;
    // A name is kept in chunks, so it can differ where its owner's record does not.
    memset(world->lookups.map_is_valid, 0, sizeof world->lookups.map_is_valid);
    sk_state_replaced(world);
    return SKUA_OK;
}

skua_world *skua_world_clone(skua_world *world, const skua_host *host) {
    if (!world) return NULL;
    skua_error error;
    // A refusal is the original's to report, so the clone gets its error handler last.
    skua_world_def def = {.host = host ? *host : world->host, .error = &error};
    void (*on_error)(void *, const skua_error *) = def.host.on_error;
    def.host.on_error = NULL;
    skua_world *clone = skua_world_create(&def);
    if (clone && skua_world_copy(clone, world) == SKUA_OK && sk_inherit_bindings(clone, world)) {
        clone->host.on_error = on_error;
        return clone;
    }
    if (clone) error = clone->error;
    skua_world_destroy(clone);
    sk_pass_on(world, &error);
    return NULL;
}
