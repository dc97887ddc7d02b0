// Skua's scene format: rules for pairs of materials and for pairs of bodies.
#include "io/scene/scene.h"
#include "world/exclusion.h"

#define RANGE_COEFFICIENT RANGE(0, SKUA_MAX_COEFFICIENT)

static void add_material_pair(loader *loader, const json_value *object) {
    fields fields = sk_fields_open(loader, object);
    skua_material_pair pair = skua_material_pair_defaults();
    pair.a = (uint32_t)sk_value_integer(loader, sk_field_needed(&fields, "a"), 0, UINT32_MAX);
    pair.b = (uint32_t)sk_value_integer(loader, sk_field_needed(&fields, "b"), 0, UINT32_MAX);
    pair.friction = sk_field_number(&fields, "friction", pair.friction, RANGE_COEFFICIENT);
    pair.restitution = sk_field_number(&fields, "restitution", pair.restitution, RANGE_COEFFICIENT);
    pair.static_friction = sk_field_number(&fields, "static_friction", 0, RANGE_COEFFICIENT);
    if (!sk_fields_close(&fields)) return;
    skua_world *world = loader->world;
    uint32_t before = world->material_pairs.count;
    if (sk_load_created(loader, world, object, !skua_world_set_material_pair(world, &pair)) &&
        world->material_pairs.count == before)
        sk_load_fail(loader, object, "materials %u and %u are paired twice", (unsigned)pair.a, (unsigned)pair.b);
}

void sk_scene_add_material_pairs(loader *loader, const json_value *list) {
    for (items pairs = sk_items(loader, list); sk_items_next(&pairs);) add_material_pair(loader, pairs.item);
}

// No step has seen the bodies, so they have no contacts to end, and those that start asleep stay so.
static void add_ignored_pair(loader *loader, const json_value *pair) {
    if (pair->kind != JSON_KIND_LIST || pair->size != 2) {
        sk_load_fail(loader, pair, "expected a list of two bodies, such as [\"gun\", \"shell\"]");
        return;
    }
    skua_body a = sk_scene_find_body(loader, pair + 1), b = sk_scene_find_body(loader, json_next(pair + 1));
    if (a.id == b.id) sk_load_fail(loader, pair, "names the same body twice");
    if (!loader->failed)
        sk_load_created(loader, loader->world, pair, !sk_exclusion_add(loader->world, id_in(a.id), id_in(b.id)));
}

void sk_scene_add_ignored_pairs(loader *loader, const json_value *list) {
    for (items pairs = sk_items(loader, list); sk_items_next(&pairs);) add_ignored_pair(loader, pairs.item);
}
