// Creating, changing, reading and destroying force generators.
#include "world/generator.h"

#include "world/blob.h"
#include "world/fluid.h"
#include "world/names.h"
#include "world/preset_support.h"
#include "world/soft/soft.h"

bool sk_generator_acts_on(const skua_world *world, const generator *generator, uint32_t body_id) {
    if (generator->slot.flags & GENERATOR_PAUSED) return false;
    if (generator->ignore) {
        // A hub has no shape, and goes by its links'.
        uint32_t categories = world->bodies[body_id].categories;
        if (!categories && is_hub(world, body_id)) categories = world->bodies[next_in_skin(world, body_id)].categories;
        if (!((categories ? categories : 1) & ~generator->ignore)) return false;
    }
    if (!(generator->slot.flags & GENERATOR_HAS_REGION)) return true;
    if (generator->type != SKUA_GENERATOR_BUOYANCY) {
        vec2 center = center_of_mass(world, body_id);
        return bounds_overlap(generator->region, (bounds){center, center});
    }
    FOR_BODY_PARTS (part_id, world, body_id)
        if (bounds_overlap(generator->region, world->parts[part_id].fat_aabb)) return true;
    return false;
}

bounds sk_body_span(const skua_world *world, uint32_t body_id) {
    vec2 center = center_of_mass(world, body_id);
    bounds span = {center, center};
    FOR_BODY_PARTS (part_id, world, body_id) span = bounds_join(span, world->parts[part_id].fat_aabb);
    return span;
}

static void wake_if_subject(skua_world *world, const generator *generator, uint32_t id) {
    if (world->motions[id].flags & MOTION_DYNAMIC && sk_generator_acts_on(world, generator, id)) sk_wake(world, id);
}

// Destroying cannot fail, so without memory for the tree a region is tried against every body.
static void wake_subjects(skua_world *world, const generator *generator) {
    if (has_fluids(world) && acts_on_fluids(generator))
        sk_wake_fluids_within(world, generator->slot.flags & GENERATOR_HAS_REGION ? generator->region : EVERYWHERE);
    if (generator->body) {
        wake_if_subject(world, generator, generator->body);
    } else if (generator->slot.flags & GENERATOR_HAS_REGION && sk_update_dynamic_bodies(world)) {
        lazy_query query;
        sk_lazy_query_start(&query, &world->lookups.dynamic_bodies, generator->region);
        for (uint32_t id; (id = sk_lazy_query_next(&query));) wake_if_subject(world, generator, id);
    } else {
        for (uint32_t id = 1; id < table_end(world, TABLE_BODIES); id++) wake_if_subject(world, generator, id);
    }
}

// The bytes that a definition keeps in a blob; NULL if it gives none.
static const void *bytes_of(const skua_generator_def *def, size_t *size) {
    bool flies = def->type == SKUA_GENERATOR_FLIGHT;
    *size = flies ? sizeof def->flight : def->parameters ? def->parameter_size : 0;
    return flies ? &def->flight : def->parameters;
}

skua_generator skua_generator_create(skua_world *world, const skua_generator_def *def) {
    STANDARD_FLOATS;
    generator made = {0};
    if (!sk_generator_from_def(world, def, &made) ||
        !sk_check(world, def->parameters || !def->parameter_size, "parameters is NULL, but parameter_size is not 0"))
        return (skua_generator){0};
    size_t size;
    const void *bytes = bytes_of(def, &size);
    if (!sk_reserve_name(world, def->name, size) || sk_table_reserve(world, TABLE_GENERATORS, 1))
        return (skua_generator){0};
    uint32_t id = sk_table_take(world, TABLE_GENERATORS);
    made.slot.generation = world->generators[id].slot.generation;
    made.parameters = sk_blob_create(world, bytes, size);
    *(generator *)sk_edit(world, TABLE_GENERATORS, id) = made;
    sk_set_name(world, TABLE_GENERATORS, id, def->name);
    body *body = edit_body(world, made.body);
    body->first_generator = sk_ring_append(world, TABLE_GENERATORS, body->first_generator, id);
    wake_subjects(world, &made);
    return (skua_generator){handle_of(world, TABLE_GENERATORS, id)};
}

void sk_generator_remove(skua_world *world, uint32_t id) {
    const generator *generator = &world->generators[id];
    wake_subjects(world, generator);
    body *body = edit_body(world, generator->body);
    body->first_generator = sk_ring_remove(world, TABLE_GENERATORS, body->first_generator, id);
    sk_blob_destroy(world, generator->parameters);
    sk_blob_destroy(world, generator->name);
    sk_table_give_back(world, TABLE_GENERATORS, id);
}

skua_result skua_generator_destroy(skua_world *world, skua_generator handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_GENERATORS, handle.id);
    if (!id) return refusal(world);
    sk_generator_remove(world, id);
    return SKUA_OK;
}

bool skua_generator_exists(skua_world *world, skua_generator handle) {
    return sk_table_find(world, TABLE_GENERATORS, handle.id);
}

skua_generator_def skua_generator_get(skua_world *world, skua_generator handle) {
    uint32_t id = sk_table_resolve(world, TABLE_GENERATORS, handle.id);
    return id ? sk_generator_to_def(world, &world->generators[id]) : (skua_generator_def){0};
}

int skua_generator_get_parameters(skua_world *world, skua_generator handle, void *out, int capacity) {
    uint32_t id = sk_table_resolve(world, TABLE_GENERATORS, handle.id);
    if (!id || !check_output(world, out, capacity) || world->generators[id].type != SKUA_GENERATOR_CUSTOM) return 0;
    return (int)sk_blob_read(world, world->generators[id].parameters, out, (size_t)capacity);
}

static bool blob_holds(const skua_world *world, uint32_t blob, const void *bytes, size_t size) {
    uint8_t held[SKUA_MAX_PARAMETER_SIZE];
    return sk_blob_read(world, blob, held, sizeof held) == size && memcmp(held, bytes, size) == 0;
}

static void replace(skua_world *world, uint32_t id, const generator *changed) {
    wake_subjects(world, &world->generators[id]);
    *(generator *)sk_edit(world, TABLE_GENERATORS, id) = *changed;
    wake_subjects(world, &world->generators[id]);
}

bool sk_preset_set_controls(skua_world *world, skua_generator handle, skua_flight_controls controls) {
    if (!sk_check_range(world, "controls.pitch", controls.pitch, -SKUA_MAX_MAGNITUDE, SKUA_MAX_MAGNITUDE)) return false;
    const uint32_t id = sk_table_find(world, TABLE_GENERATORS, handle.id);
    generator changed = world->generators[id];
    changed.slot.flags = with_flag(changed.slot.flags, GENERATOR_ENGINE, controls.engine);
    changed.pitch = controls.pitch;
    if (memcmp((const char *)&world->generators[id], (const char *)&changed, sizeof changed) != 0)
        replace(world, id, &changed);
    return true;
}

skua_result skua_generator_set(skua_world *world, skua_generator handle, const skua_generator_def *def) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_GENERATORS, handle.id);
    if (!id) return refusal(world);
    const generator *present = &world->generators[id];
    generator changed = *present;
    if (!sk_generator_from_def(world, def, &changed) ||
        !sk_check(world, changed.type == present->type, "type cannot be changed; create another generator") ||
        !sk_check(world, changed.body == present->body, "body cannot be changed; create another generator"))
        return refusal(world);
    size_t size;
    const void *bytes = bytes_of(def, &size);
    bool new_bytes = bytes && !blob_holds(world, present->parameters, bytes, size);
    if (!sk_reserve_name(world, def->name, new_bytes ? size : 0)) return refusal(world);
    sk_set_name(world, TABLE_GENERATORS, id, def->name);
    changed.name = present->name;
    if (!new_bytes && memcmp((const char *)present, (const char *)&changed, sizeof changed) == 0) return SKUA_OK;
    if (new_bytes) {
        sk_blob_destroy(world, present->parameters);
        changed.parameters = sk_blob_create(world, bytes, size);
    }
    replace(world, id, &changed);
    return SKUA_OK;
}

id_range sk_shares_of(const skua_world *world, uint32_t body_id) {
    const generator_share *shares = world->shares.items;
    id_range found = {0, world->shares.count};
    while (found.first < found.end) {
        uint32_t middle = (found.first + found.end) / 2;
        if (shares[middle].body < body_id)
            found.first = middle + 1;
        else
            found.end = middle;
    }
    while (found.end < world->shares.count && shares[found.end].body == body_id) found.end++;
    return found;
}

skua_force_load skua_generator_get_share(skua_world *world, skua_generator handle, skua_body body) {
    uint32_t id = sk_table_resolve(world, TABLE_GENERATORS, handle.id);
    uint32_t body_id = id ? sk_table_resolve(world, TABLE_BODIES, body.id) : 0;
    for (id_range at = body_id ? sk_shares_of(world, body_id) : (id_range){0}; at.first < at.end; at.first++) {
        const generator_share *share = &world->shares.items[at.first];
        if (share->generator == id && share->generation == world->generators[id].slot.generation) return share->load;
    }
    return (skua_force_load){0};
}

skua_force_function *sk_bound_force(const skua_world *world, uint32_t number) {
    for (uint32_t i = 0; i < world->force_bindings.count; i++)
        if (world->force_bindings.items[i].number == number) return world->force_bindings.items[i].function;
    return NULL;
}

skua_result sk_check_bound(skua_world *world, const generator *generator) {
    if (generator->type != SKUA_GENERATOR_CUSTOM || sk_bound_force(world, generator->function)) return SKUA_OK;
    return sk_refuse(world, SKUA_BAD_ARGUMENT,
                     "a custom generator's function %u is not bound; call skua_world_bind_force", generator->function);
}

skua_result skua_world_bind_force(skua_world *world, uint32_t number, skua_force_function *function) {
    if (!world) return refusal(world);
    uint32_t place = 0;
    while (place < world->force_bindings.count && world->force_bindings.items[place].number != number) place++;
    if (place == world->force_bindings.count &&
        !ARRAY_PUSH(&world->heap, world->force_bindings, (force_binding){number, NULL}))
        return sk_out_of_memory(world);
    force_binding *bindings = world->force_bindings.items;
    bindings[place].function = function;
    if (!function) bindings[place] = bindings[--world->force_bindings.count];
    world->edits++;
    return SKUA_OK;
}

bool sk_inherit_bindings(skua_world *heir, const skua_world *world) {
    for (uint32_t i = 0; i < world->force_bindings.count; i++) {
        force_binding binding = world->force_bindings.items[i];
        if (skua_world_bind_force(heir, binding.number, binding.function)) return false;
    }
    return true;
}
