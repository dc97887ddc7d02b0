// Which shapes overlap a point, a box, a probe or another shape. They are gathered in a set, which sorts them.
#include "query/search.h"

// Empties the set.
static int report_found(skua_world *world, skua_shape *out, int capacity) {
    id_list found = sk_id_set_list(&world->found_shapes);
    for (int i = 0; i < (int)found.count && i < capacity; i++) out[i] = shape_handle(world, found.ids[i]);
    sk_id_set_clear(&world->found_shapes);
    return (int)found.count;
}

static bool touches_part(const skua_world *world, const placed_probe *probe, uint32_t id) {
    pose where = probe_in_part(world, id, probe);
    FOR_PIECES_IN (found, world, id, sk_convex_bounds(&probe->convex, where))
        if (convexes_touch(CONVEX_OF(world, found.piece), &probe->convex, where)) return true;
    return false;
}

static bool box_holds(bounds box, vec2 point) { return bounds_overlap(box, (bounds){point, point}); }

// A static part's stored box is loose by less than CONTACT_DISTANCE. If the part lies within the box along one axis, it
// is enough that it reaches the box along the other. This settles most of what a box finds without reading geometry.
static bool is_surely_in(const skua_world *world, bounds box, const part *part) {
    if (part->flags & AWAKE) return false;
    bool within_x = box.low.x <= part->fat_aabb.low.x && part->fat_aabb.high.x <= box.high.x;
    bool within_y = box.low.y <= part->fat_aabb.low.y && part->fat_aabb.high.y <= box.high.y;
    if (within_x == within_y) return within_x;
    return !(world->motions[part->body].flags & (MOTION_DYNAMIC | MOTION_KINEMATIC)) &&
           bounds_overlap(box,
                          bounds_grow(part->fat_aabb, -CONTACT_DISTANCE(world) - 2 * rounding_at(part->fat_aabb.low)));
}

static bool has_corner_in(const skua_world *world, bounds box, uint32_t id) {
    const convex *convex = &world->convexes[id];
    pose frame = world->motions[world->parts[id].body].pose;
    for (uint32_t i = 0; i < convex->count; i++)
        if (box_holds(box, to_world(frame, convex->corners[i].point))) return true;
    return false;
}

// What touches no link of a jelly or a balloon is wholly inside or outside it, so any one of its points tells which.
static void find_skins_round(const search *search, vec2 point) {
    skua_world *world = search->world;
    FOR_SOFT_BODIES (soft, world) {
        uint32_t id = skin_part_round(search, soft, point);
        if (!id) continue;
        FOR_SOFT_LINKS (link, world, soft)
            if (id_set_has(&world->found_shapes, world->bodies[link->body].first_shape)) id = 0;
        if (id) id_set_put(&world->found_shapes, world->parts[id].shape, true);
    }
}

static int overlap(skua_world *world, const placed_probe *probe, bool fills_bounds, const skua_query_filter *filter,
                   skua_shape *out, int capacity) {
    search search;
    if (!check_output(world, out, capacity) || !sk_search_start(&search, world, filter)) return REFUSED_COUNT;
    bounds box = sk_convex_bounds(&probe->convex, probe->pose);
    box_search boxes;
    sk_box_search_start(&boxes, &search, box);
    for (uint32_t id; (id = box_search_next(&boxes));) {
        uint32_t shape_id = world->parts[id].shape;
        if (id_set_has(&world->found_shapes, shape_id)) continue;
        __builtin_prefetch(&world->shapes[shape_id]); // for its handle
        bool is_quick = fills_bounds && !is_map_part(&world->parts[id]);
        if ((is_quick && (is_surely_in(world, box, &world->parts[id]) || has_corner_in(world, box, id))) ||
            touches_part(world, probe, id))
            id_set_put(&world->found_shapes, shape_id, true);
    }
    if (has_soft_bodies(world)) find_skins_round(&search, to_world(probe->pose, probe->convex.corners[0].point));
    return report_found(world, out, capacity);
}

int skua_query_overlap_point(skua_world *world, skua_vec2 point, const skua_query_filter *filter, skua_shape *out,
                             int capacity) {
    STANDARD_FLOATS;
    if (!check_point(world, "point", point)) return REFUSED_COUNT;
    return overlap(world, &(placed_probe){point_convex(0), {point, NO_ROTATION}}, false, filter, out, capacity);
}

int skua_query_overlap_bounds(skua_world *world, skua_bounds box, const skua_query_filter *filter, skua_shape *out,
                              int capacity) {
    STANDARD_FLOATS;
    if (!sk_check_vector(world, "box.low", box.low, LONGEST_QUERY) ||
        !sk_check_vector(world, "box.high", box.high, LONGEST_QUERY) ||
        !sk_check(world, box.low.x <= box.high.x && box.low.y <= box.high.y, "box.low is beyond box.high"))
        return REFUSED_COUNT;
    return overlap(world, &(placed_probe){sk_box_convex(box), {{0, 0}, NO_ROTATION}}, true, filter, out, capacity);
}

int skua_query_overlap_shape(skua_world *world, const skua_probe *probe, const skua_query_filter *filter,
                             skua_shape *out, int capacity) {
    STANDARD_FLOATS;
    placed_probe placed;
    return sk_place_probe(&placed, world, probe) ? overlap(world, &placed, false, filter, out, capacity)
                                                 : REFUSED_COUNT;
}

// Unlike in the other overlaps, shapes that only touch are left out.
static bool parts_overlap(const skua_world *world, uint32_t own_id, uint32_t other_id) {
    uint32_t own_body = world->parts[own_id].body, other_body = world->parts[other_id].body;
    pose where = pose_in_frame(world, own_body, other_body);
    FOR_PIECES_IN (own, world, own_id, sk_convex_bounds(&world->convexes[other_id], where)) {
        const convex *shape = CONVEX_OF(world, own.piece);
        FOR_PIECES_IN (other, world, other_id, sk_convex_bounds(shape, pose_in_frame(world, other_body, own_body)))
            if (sk_convex_separation(shape, CONVEX_OF(world, other.piece), where).distance < 0) return true;
    }
    return false;
}

static void find_entering(const search *search, uint32_t own_id) {
    skua_world *world = search->world;
    box_search boxes;
    sk_box_search_start(&boxes, search,
                        sk_convex_bounds(&world->convexes[own_id], world->motions[world->parts[own_id].body].pose));
    for (uint32_t id; (id = box_search_next(&boxes));) {
        uint32_t shape_id = world->parts[id].shape;
        if (!id_set_has(&world->found_shapes, shape_id) && parts_overlap(world, own_id, id))
            id_set_put(&world->found_shapes, shape_id, true);
    }
}

int skua_shape_get_overlaps(skua_world *world, skua_shape handle, skua_shape *out, int capacity) {
    STANDARD_FLOATS;
    uint32_t id = sk_table_resolve(world, TABLE_SHAPES, handle.id);
    if (!id || !check_output(world, out, capacity)) return REFUSED_COUNT;
    const shape *own = &world->shapes[id];
    search search;
    if (!(world->motions[own->body].flags & MOTION_ENABLED)) return 0;
    if (!sk_search_start(&search, world, &(skua_query_filter){.sensors = own->slot.flags & SHAPE_SEES_SENSORS}))
        return REFUSED_COUNT;
    search.filter = own->filter;
    search.ignored_body = own->body;
    FOR_PARTS (part_id, world, id) find_entering(&search, part_id);
    if (has_soft_bodies(world) && !is_soft_member(world, own->body) && !is_map_part(&world->parts[own->first_part]))
        find_skins_round(&search, point_in_world(&world->motions[own->body], world->convexes[own->first_part].center));
    return report_found(world, out, capacity);
}
