#include "world/names.h"

#include "world/blob.h"
#include "world/objects.h"

static uint32_t name_of(const skua_world *world, table_id table, uint32_t id) {
    (void)table;
    return world->bodies[id].name;
}

// FNV-1a (Fowler, Noll and Vo), made odd so that it is never 0.
static uint32_t key_of_text(const char *text, size_t size) {
    uint32_t hash = 2166136261U;
    for (size_t i = 0; i < size; i++) hash = (hash ^ (uint8_t)text[i]) * 16777619U;
    return hash | 1;
}

uint32_t sk_name_key_of(const skua_world *world, table_id table, uint32_t id) {
    char name[SKUA_MAX_NAME];
    uint32_t size = sk_blob_read(world, name_of(world, table, id), name, sizeof name);
    return size ? key_of_text(name, size) : 0;
}

static int get_name(skua_world *world, table_id table, uint64_t handle, char *out, int capacity) {
    uint32_t id = sk_table_resolve(world, table, handle);
    if (out && capacity > 0) out[0] = 0;
    if (!id || !check_output(world, out, capacity)) return 0;
    int size = (int)sk_blob_read(world, name_of(world, table, id), out, (size_t)capacity);
    if (capacity) out[size < capacity ? size : capacity - 1] = 0;
    return size;
}

static uint64_t find(skua_world *world, table_id table, lookup_id lookup, const char *name) {
    if (!sk_check_given(world, "name", name)) return 0;
    size_t size = strlen(name);
    lookup_cursor alike = sk_look_up(world, lookup, key_of_text(name, size));
    for (uint32_t id; (id = sk_lookup_next(&alike));) {
        char held[SKUA_MAX_NAME];
        if (sk_blob_read(world, name_of(world, table, id), held, sizeof held) == size && memcmp(held, name, size) == 0)
            return handle_of(world, table, id);
    }
    return 0;
}

int skua_body_get_name(skua_world *world, skua_body body, char *out, int capacity) {
    return get_name(world, TABLE_BODIES, body.id, out, capacity);
}

skua_body skua_body_find(skua_world *world, const char *name) {
    return (skua_body){find(world, TABLE_BODIES, BODIES_BY_NAME, name)};
}
