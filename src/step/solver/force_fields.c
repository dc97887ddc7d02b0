#include "step/solver/force_fields.h"

#include "world/generator.h"

// Most edits change only a generator's strength.
static bool still_holds(const skua_world *world, const force_fields *fields) {
    uint32_t age = 0, regions = 0;
    FOR_GENERATORS (id, world, 0) {
        const generator *generator = &world->generators[id];
        if (++age >= fields->by_age.count || fields->by_age.items[age] != id ||
            (generator->type == SKUA_GENERATOR_BUOYANCY && !fields->has_water))
            return false;
        const tree_leaf *leaf = regions < fields->regions.loose.count ? &fields->regions.loose.items[regions] : NULL;
        bool had_region = leaf && leaf->id == age;
        if (had_region != (bool)(generator->slot.flags & GENERATOR_HAS_REGION) ||
            (had_region && (!same_point(leaf->box.low, generator->region.low) ||
                            !same_point(leaf->box.high, generator->region.high))))
            return false;
        regions += had_region;
    }
    return age + 1 == fields->by_age.count;
}

bool sk_update_fields(skua_world *world, force_fields *fields) {
    sk_world_index(world);
    if (fields->edits == world->generator_edits || still_holds(world, fields)) {
        fields->edits = world->generator_edits;
        return true;
    }
    fields->by_age.count = 0;
    heap *heap = &world->heap;
    uint32_t end = 1;
    FOR_GENERATORS (id, world, 0) end++;
    tree_leaf *leaves = sk_tree_start_build(heap, &fields->regions, end);
    if (!leaves || !ARRAY_RESERVE(heap, fields->by_age, end) || !ARRAY_RESERVE(heap, fields->everywhere, end) ||
        !sk_id_set_reserve(heap, &fields->near, fields->by_age.capacity))
        return false;
    fields->by_age.count = 1;
    fields->everywhere.count = fields->regions.loose.count = 0;
    fields->has_water = false;
    FOR_GENERATORS (id, world, 0) {
        const generator *generator = &world->generators[id];
        uint32_t age = fields->by_age.count++;
        fields->by_age.items[age] = id;
        fields->has_water |= generator->type == SKUA_GENERATOR_BUOYANCY;
        if (generator->slot.flags & GENERATOR_HAS_REGION)
            leaves[fields->regions.loose.count++] = (tree_leaf){generator->region, age};
        else
            fields->everywhere.items[fields->everywhere.count++] = age;
    }
    sk_tree_build(&fields->regions);
    fields->edits = world->generator_edits;
    return true;
}

id_list sk_fields_near(const skua_world *world, force_fields *fields, uint32_t body_id) {
    id_list everywhere = {fields->everywhere.items, fields->everywhere.count};
    if (tree_is_empty(&fields->regions, 0)) return everywhere;
    vec2 center = center_of_mass(world, body_id);
    tree_query query;
    tree_query_start(&query, &fields->regions, 0,
                     fields->has_water ? sk_body_span(world, body_id) : (bounds){center, center});
    uint32_t age = tree_query_next(&query);
    if (!age) return everywhere;
    sk_id_set_clear(&fields->near);
    for (; age; age = tree_query_next(&query)) id_set_put(&fields->near, age, true);
    for (uint32_t i = 0; i < everywhere.count; i++) id_set_put(&fields->near, everywhere.ids[i], true);
    return sk_id_set_list(&fields->near);
}

void sk_fields_free(heap *heap, force_fields *fields) {
    ARRAY_FREE(heap, fields->by_age);
    ARRAY_FREE(heap, fields->everywhere);
    sk_forest_free(heap, &fields->regions);
    sk_id_set_free(heap, &fields->near);
}
