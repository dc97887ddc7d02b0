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
    return convexes_touch(&world->convexes[id], &probe->convex, probe_in_part(world, id, probe));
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
        if ((fills_bounds && (is_surely_in(world, box, &world->parts[id]) || has_corner_in(world, box, id))) ||
            touches_part(world, probe, id))
            id_set_put(&world->found_shapes, shape_id, true);
    }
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
static void find_entering(const search *search, uint32_t own_id) {
    skua_world *world = search->world;
    const convex *own = &world->convexes[own_id];
    uint32_t body_id = world->parts[own_id].body;
    box_search boxes;
    sk_box_search_start(&boxes, search, sk_convex_bounds(own, world->motions[body_id].pose));
    for (uint32_t id; (id = box_search_next(&boxes));) {
        uint32_t shape_id = world->parts[id].shape;
        if (!id_set_has(&world->found_shapes, shape_id) &&
            sk_convex_separation(own, &world->convexes[id], pose_in_frame(world, body_id, world->parts[id].body))
                    .distance < 0)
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
    if (!sk_search_start(&search, world, NULL)) return REFUSED_COUNT;
    search.filter = own->filter;
    search.ignored_body = own->body;
    if (own->slot.flags & SHAPE_SEES_SENSORS) search.ignored_flags &= ~PART_SENSOR;
    FOR_PARTS (part_id, world, id) find_entering(&search, part_id);
    return report_found(world, out, capacity);
}
