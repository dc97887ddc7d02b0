// Reading, changing and destroying shapes.
#include "world/shape.h"

#include "world/blob.h"
#include "world/character.h"
#include "world/contacts.h"
#include "world/names.h"
#include "world/tile_map.h"

// Wakes whatever may be touching the shape.
static void disturb(skua_world *world, uint32_t id) {
    uint32_t body_id = world->shapes[id].body;
    sk_wake(world, body_id);
    FOR_PARTS (part_id, world, id) sk_wake_near(world, part_id);
}

void sk_shape_renew(skua_world *world, uint32_t id) {
    // Both before and after, since either may be the one that is not a sensor.
    disturb(world, id);
    FOR_PARTS (part_id, world, id) sk_place_part(world, part_id);
    disturb(world, id);
}

void sk_shape_remove(skua_world *world, uint32_t id) {
    const shape *shape = &world->shapes[id];
    disturb(world, id);
    for (uint32_t part_id = shape->first_part, next; part_id; part_id = next) {
        part *leaving = edit_part(world, part_id);
        next = leaving->next;
        if (leaving->flags & PART_NEW)
            sk_table_give_back(world, TABLE_PARTS, part_id);
        else
            *leaving = (part){.flags = ALIVE | PART_DOOMED | PART_CHANGED,
                              .first_contact = leaving->first_contact,
                              .first_touch_end = leaving->first_touch_end};
    }
    body *body = edit_body(world, shape->body);
    body->first_shape = sk_ring_remove(world, TABLE_SHAPES, body->first_shape, id);
    if (is_map_shape(shape)) sk_tile_map_remove(world, shape->tile_map);
    sk_blob_destroy(world, shape->outline);
    sk_blob_destroy(world, shape->name);
    sk_table_give_back(world, TABLE_SHAPES, id);
}

skua_result skua_shape_destroy(skua_world *world, skua_shape handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_SHAPES, handle.id);
    if (!id || !sk_check_character_shape(world, world->shapes[id].body, id, false)) return refusal(world);
    shape before = world->shapes[id];
    sk_shape_remove(world, id);
    sk_body_measure_change(world, before.body, &before, 0);
    return SKUA_OK;
}

bool skua_shape_exists(skua_world *world, skua_shape handle) { return sk_table_find(world, TABLE_SHAPES, handle.id); }

static bool same_physics(const shape *a, const shape *b) {
    return !((a->slot.flags ^ b->slot.flags) & (SHAPE_SENSOR | SHAPE_MASSLESS | SHAPE_SEES_SENSORS)) &&
           same_point(a->one_way, b->one_way) && a->density == b->density && a->filter.category == b->filter.category &&
           a->filter.ignore == b->filter.ignore && a->filter.group == b->filter.group &&
           a->material.friction == b->material.friction && a->material.restitution == b->material.restitution &&
           a->material.rolling_resistance == b->material.rolling_resistance &&
           a->material.surface_speed == b->material.surface_speed &&
           a->material.static_friction == b->material.static_friction && a->material.id == b->material.id;
}

// In place, because marking the parts changed would compute their manifolds again, and so change the motion.
static void mark_reporting_pairs(skua_world *world, uint32_t id) {
    lookup_cursor ends = sk_look_up(world, PAIR_ENDS_BY_SHAPE, id);
    for (uint32_t end; (end = sk_lookup_next(&ends));) {
        contact_pair *pair = pair_of_end(world, end);
        uint32_t a = world->parts[pair->part_a].shape, b = world->parts[pair->part_b].shape;
        pair->flags = with_flag(pair->flags, PAIR_REPORTS, either_reports(&world->shapes[a], &world->shapes[b]));
    }
}

skua_result skua_shape_set(skua_world *world, skua_shape handle, const skua_shape_def *def) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_SHAPES, handle.id);
    if (!id || !sk_check_given(world, "def", def) || !sk_check_shape_def(world, def)) return refusal(world);
    shape before = world->shapes[id], after = before;
    sk_shape_define(world, &after, def);
    if (!sk_check_character_shape(world, before.body, id, !def->sensor) ||
        !sk_check_mass_change(world, before.body, &before, &after) || !sk_reserve_name(world, def->name, 0))
        return refusal(world);
    *edit_shape(world, id) = after;
    sk_set_name(world, TABLE_SHAPES, id, def->name);
    if (before.slot.flags != world->shapes[id].slot.flags) mark_reporting_pairs(world, id);
    if (same_physics(&before, &world->shapes[id])) return SKUA_OK;
    sk_shape_renew(world, id);
    sk_body_measure_change(world, before.body, &before, id);
    return SKUA_OK;
}

uint32_t sk_shape_points(const skua_world *world, uint32_t id, vec2 *out, uint32_t capacity) {
    const shape *shape = &world->shapes[id];
    if (shape->outline) return sk_blob_read(world, shape->outline, out, capacity * sizeof *out) / (uint32_t)sizeof *out;
    uint32_t count = 0;
    FOR_PARTS (part_id, world, id) {
        const convex *convex = &world->convexes[part_id];
        // An edge of a chain ends where the next starts.
        bool end_is_shared =
            convex->flags & CONVEX_CHAIN && (world->parts[part_id].next || shape->slot.flags & SHAPE_LOOP);
        for (uint32_t i = 0; i < convex->count - end_is_shared; i++)
            if (count++ < capacity) *out++ = convex->corners[i].point;
        if (shape->tile_map) break; // both its parts are its rectangle
    }
    return count;
}

int skua_shape_get_points(skua_world *world, skua_shape handle, skua_vec2 *out, int capacity) {
    uint32_t id = sk_table_resolve(world, TABLE_SHAPES, handle.id);
    return id && check_output(world, out, capacity) ? (int)sk_shape_points(world, id, out, (uint32_t)capacity) : 0;
}

bounds sk_shape_bounds(const skua_world *world, uint32_t id, pose where) {
    bounds box = NO_BOUNDS;
    FOR_PARTS (part_id, world, id) box = bounds_join(box, sk_convex_bounds(&world->convexes[part_id], where));
    return box;
}

skua_shape_info skua_shape_get_info(skua_world *world, skua_shape handle) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_SHAPES, handle.id);
    if (!id) return (skua_shape_info){0};
    const shape *shape = &world->shapes[id];
    const convex *first = &world->convexes[shape->first_part];
    int part_count = 0;
    FOR_PARTS (part_id, world, id) part_count++;
    return (skua_shape_info){.type = shape->type,
                             .body = body_handle(world, shape->body),
                             .point_count = (int)sk_shape_points(world, id, NULL, 0),
                             .part_count = part_count,
                             .radius = first->radius,
                             .loop = shape->slot.flags & SHAPE_LOOP,
                             .one_sided = first->flags & CONVEX_ONE_SIDED,
                             .area = shape->unit_mass.mass,
                             .bounds = sk_shape_bounds(world, id, world->motions[shape->body].pose)};
}
