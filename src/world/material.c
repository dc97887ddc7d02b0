#include "world/material.h"

#include "world/tile_map.h"

skua_material skua_material_defaults(void) {
    return (skua_material){.friction = SKUA_DEFAULT_FRICTION, .from_defaults = true};
}

skua_material_pair skua_material_pair_defaults(void) {
    return (skua_material_pair){.friction = SKUA_AUTO, .restitution = SKUA_AUTO, .from_defaults = true};
}

static bool check_coefficient(skua_world *world, const char *field, float value) {
    return sk_check_range(world, field, value, 0, SKUA_MAX_COEFFICIENT);
}

static bool check_static_friction(skua_world *world, float holding, float sliding) {
    return check_coefficient(world, "static_friction", holding) &&
           sk_check(world, holding == 0 || holding >= sliding,
                    "static_friction is below friction; give one at least as high, or 0 for the same");
}

// All zeros can only be meant as ice, since the default would need no material at all.
bool sk_check_material(skua_world *world, const skua_material *material) {
    bool gives_others = material->restitution != 0 || material->rolling_resistance != 0 ||
                        material->surface_speed != 0 || material->static_friction != 0 || material->id;
    return check_coefficient(world, "friction", material->friction) &&
           check_coefficient(world, "restitution", material->restitution) &&
           check_coefficient(world, "rolling_resistance", material->rolling_resistance) &&
           check_size(world, "surface_speed", material->surface_speed, SKUA_MAX_SPEED) &&
           check_static_friction(world, material->static_friction, material->friction) &&
           sk_check(world, material->from_defaults || material->friction > 0 || !gives_others,
                    "the material's friction is 0 or left out; start from skua_material_defaults(), which has the "
                    "usual friction and takes 0 for none");
}

static bool check_pair(skua_world *world, const skua_material_pair *pair) {
    return (pair->friction == SKUA_AUTO || check_coefficient(world, "friction", pair->friction)) &&
           (pair->restitution == SKUA_AUTO || check_coefficient(world, "restitution", pair->restitution)) &&
           check_static_friction(world, pair->static_friction, pair->friction) &&
           sk_check(world,
                    pair->from_defaults || pair->friction != 0 ||
                        (pair->restitution == 0 && pair->static_friction == 0),
                    "the pair's friction is 0 or left out; start from skua_material_pair_defaults(), which keeps the "
                    "usual friction and takes 0 for none");
}

// Says whether the table has the two materials, and gives the place where they are or belong.
static bool find_pair(const skua_world *world, uint32_t a, uint32_t b, uint32_t *place) {
    const material_pair *pairs = world->material_pairs.items;
    uint64_t key = key_of_materials(a, b);
    *place = 0;
    for (uint32_t end = world->material_pairs.count; *place < end;) {
        uint32_t middle = (*place + end) / 2;
        if (pair_key(pairs[middle].a, pairs[middle].b) < key)
            *place = middle + 1;
        else
            end = middle;
    }
    return *place < world->material_pairs.count && pair_key(pairs[*place].a, pairs[*place].b) == key;
}

surface_material sk_mix_pieces(const skua_world *world, piece one, piece other) {
    surface_material a = *piece_material(world, one), b = *piece_material(world, other);
    surface_material mixed = {square_root(a.friction * b.friction), max_of(a.restitution, b.restitution),
                              max_of(a.rolling_resistance, b.rolling_resistance), a.surface_speed + b.surface_speed};
    if (a.static_friction + b.static_friction > 0)
        mixed.static_friction =
            square_root(max_of(a.static_friction, a.friction) * max_of(b.static_friction, b.friction));
    uint32_t place;
    if (!find_pair(world, a.id, b.id, &place)) return mixed;
    material_pair given = world->material_pairs.items[place];
    if (given.friction != SKUA_AUTO) mixed.friction = given.friction;
    if (given.friction != SKUA_AUTO || given.static_friction > 0) mixed.static_friction = given.static_friction;
    if (given.restitution != SKUA_AUTO) mixed.restitution = given.restitution;
    return mixed;
}

// Every contact of a pair has a shape of either material. The higher id is the one to give, since most shapes have 0.
static void renew_shapes_of(skua_world *world, uint32_t material_id) {
    for (uint32_t id = 1; id < table_end(world, TABLE_SHAPES); id++)
        if (world->shapes[id].slot.flags & ALIVE &&
            (world->shapes[id].material.id == material_id ||
             (is_map_shape(&world->shapes[id]) && sk_map_has_material(world, world->shapes[id].tile_map, material_id))))
            sk_shape_renew(world, id);
}

skua_result skua_world_set_material_pair(skua_world *world, const skua_material_pair *pair) {
    STANDARD_FLOATS;
    if (!world || !sk_check_given(world, "pair", pair) || !check_pair(world, pair)) return refusal(world);
    uint64_t key = key_of_materials(pair->a, pair->b);
    material_pair made = {(uint32_t)(key >> 32), (uint32_t)key, pair->friction, pair->restitution,
                          pair->static_friction};
    uint32_t place, count = world->material_pairs.count;
    if (!find_pair(world, made.a, made.b, &place)) {
        if (count == SKUA_MAX_MATERIAL_PAIRS)
            return sk_refuse(world, SKUA_OVER_LIMIT, "a world's material pairs are limited to %d",
                             SKUA_MAX_MATERIAL_PAIRS);
        if (!ARRAY_PUSH(&world->heap, world->material_pairs, made)) return sk_out_of_memory(world);
        material_pair *at = &world->material_pairs.items[place];
        memmove(at + 1, at, (count - place) * sizeof *at);
    } else if (memcmp((const char *)&world->material_pairs.items[place], (const char *)&made, sizeof made) == 0) {
        return SKUA_OK;
    }
    world->material_pairs.items[place] = made;
    renew_shapes_of(world, made.b);
    return SKUA_OK;
}

skua_result skua_world_remove_material_pair(skua_world *world, uint32_t a, uint32_t b) {
    STANDARD_FLOATS;
    if (!world) return refusal(world);
    uint32_t place;
    if (!find_pair(world, a, b, &place)) return SKUA_OK;
    material_pair *at = &world->material_pairs.items[place];
    renew_shapes_of(world, at->b);
    memmove(at, at + 1, (--world->material_pairs.count - place) * sizeof *at);
    return SKUA_OK;
}

int skua_world_get_material_pairs(skua_world *world, skua_material_pair *out, int capacity) {
    if (!world || !check_output(world, out, capacity)) return 0;
    for (int i = 0; i < capacity && i < (int)world->material_pairs.count; i++) {
        material_pair held = world->material_pairs.items[i];
        out[i] = (skua_material_pair){
            held.a, held.b, held.friction, held.restitution, held.static_friction, .from_defaults = true};
    }
    return (int)world->material_pairs.count;
}
