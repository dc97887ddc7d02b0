// Finds what is in each sensor at the end of the step, or passed through it on the way. The search starts from the
// parts that moved or were changed, so sensors that nothing is near cost nothing.
#include "step/step.h"

// Shapes whose relative motion is below this have not crossed, however near: a resting shape must not begin and end on
// every step. It is also the precision to which entering and leaving are located.
#define MIN_CROSSING(world) in_units(world, 1e-3F)

// The same whichever of the two is the sensor.
static bool can_sense(const skua_world *world, const part *sensor, const part *visitor) {
    bool both_static =
        world->bodies[sensor->body].type == SKUA_STATIC && world->bodies[visitor->body].type == SKUA_STATIC;
    return sensor->body != visitor->body && !both_static &&
           filters_pass(world->shapes[sensor->shape].filter, world->shapes[visitor->shape].filter);
}

static sweep reversed(const sweep *path) {
    return (sweep){sk_sweep_pose(path, 1), path->pivot, negate(path->move), -path->turn};
}

// The first fraction of the sweep at which the shapes overlap, or more than 1. Shapes that start within `precision` of
// each other count as overlapping from the start, if they do at all.
static float time_of_entry(const sweeping *shapes, float precision) {
    moment now = sk_moment_at(shapes, 0);
    float gap = now.apart.distance;
    if (gap > 0 && !sk_advance_to(shapes, &now, 0, min_of(precision, gap / 2))) return 2;
    return gap <= precision ? 0 : now.fraction;
}

// Finds when the shapes overlap on one leg of their paths. False if they do not.
static bool overlap_on_leg(const skua_world *world, const legs *legs, overlap *out) {
    const sweeping *shapes = &legs->shapes;
    float precision = MIN_CROSSING(world), approach = sk_most_approach(shapes);
    float gap_at_end = sk_moment_at(shapes, 1).apart.distance;
    if (gap_at_end > (approach < precision ? 0 : approach)) return false;
    float entry = gap_at_end + approach <= precision ? 0 : time_of_entry(shapes, precision);
    if (gap_at_end > 0 && entry > 1) return false;
    out->from = time_in_step(legs, min_of(entry, 1)), out->to = legs->end;
    if (gap_at_end <= 0) return true;
    sweeping back = {shapes->a, shapes->b, reversed(&shapes->path_a), reversed(&shapes->path_b)};
    float since = time_of_entry(&back, precision);
    // It is outside when the leg ends, however narrowly; only a later leg can carry its visit on.
    const float last_moment = 0.999999F;
    if (since > 0) out->to = time_in_step(legs, max_of(1 - since, entry));
    out->to = min_of(out->to, last_moment), out->from = min_of(out->from, out->to);
    return true;
}

static bool try_pieces(stepper *step, piece sensor, piece visitor) {
    skua_world *world = step->world;
    const part *a = &world->parts[sensor.part], *b = &world->parts[visitor.part];
    path paths[2];
    sk_load_path(world, &step->paths, a->body, &paths[0]);
    sk_load_path(world, &step->paths, b->body, &paths[1]);
    legs legs = {&paths[0], &paths[1], .shapes = {CONVEX_OF(world, sensor), CONVEX_OF(world, visitor)}};
    overlap found = {{a->shape, b->shape}, true, .cells = {cell_key(sensor), cell_key(visitor)}};
    while (sk_next_leg(&legs))
        if (overlap_on_leg(world, &legs, &found) &&
            (step->events.overlaps.count == SKUA_MAX_PAIRS || !ARRAY_PUSH(&world->heap, step->events.overlaps, found)))
            return false;
    return true;
}

// `own` is a whole part, or one cell of a map. Either it or the other part is the sensor.
static bool try_pair(stepper *step, piece own, uint32_t other_id, bool own_is_sensor) {
    const skua_world *world = step->world;
    if (!can_sense(world, &world->parts[own.part], &world->parts[other_id])) return true;
    piece_search owns;
    if (is_cell(own))
        sk_search_range(&owns, world, own.part, range_at(map_of(world, own.part), place_of(own)));
    else
        SEARCH_PIECES_NEAR(&owns, world, own.part,
                           sk_reach_of_path(step, other_id, &world->convexes[other_id], own.part));
    while (next_piece(&owns))
        FOR_PIECES_NEAR (other, world, other_id,
                         sk_reach_of_path(step, own.part, CONVEX_OF(world, owns.piece), other_id))
            if (!try_pieces(step, own_is_sensor ? owns.piece : other.piece, own_is_sensor ? other.piece : owns.piece))
                return false;
    return true;
}

static bounds aabb_of_path(const stepper *step, uint32_t part_id) {
    path path;
    sk_load_path(step->world, &step->paths, step->world->parts[part_id].body, &path);
    return sk_path_aabb(&path, &step->world->convexes[part_id], 0);
}

static bounds aabb_of_cell(const skua_world *world, piece piece) {
    const tile_map *map = map_of(world, piece.part);
    convex square = sk_box_convex(sk_range_bounds(map, range_at(map, place_of(piece))));
    return sk_resting_aabb(world, world->parts[piece.part].body, &square);
}

static bool looks_for(const skua_world *world, const part *sensor, const part *other) {
    return sensor->flags & PART_SENSOR &&
           (!(other->flags & PART_SENSOR) || world->shapes[sensor->shape].slot.flags & SHAPE_SEES_SENSORS);
}

// Tries the part against those of the tree, whichever of each two is the sensor. Of two awake sensors, each finds the
// other by itself.
static bool search_tree(stepper *step, piece from, bounds box, const forest *forest, uint32_t tree) {
    const skua_world *world = step->world;
    const part *own = &world->parts[from.part];
    tree_query query;
    tree_query_start(&query, forest, tree, box);
    for (uint32_t other; (other = tree_query_next(&query));) {
        const part *found = &world->parts[other];
        bool finds_itself = own->flags & PART_SENSOR && found->flags & AWAKE;
        if ((looks_for(world, own, found) && !try_pair(step, from, other, true)) ||
            (!finds_itself && looks_for(world, found, own) && !try_pair(step, from, other, false)))
            return false;
    }
    return true;
}

static bool search_from(stepper *step, piece from, bool some_sensor_awake) {
    skua_world *world = step->world;
    uint32_t id = from.part, flags = world->parts[id].flags;
    if (!(flags & PART_PLACED) || (is_cell(from) && !sk_cell_of(world, from).tile)) return true;
    bounds box = is_cell(from) ? aabb_of_cell(world, from) : aabb_of_path(step, id);
    // A sensor queries the trees of resting parts, and every part queries the sensors.
    if (flags & PART_SENSOR && !(search_tree(step, from, box, &world->trees, FIXED_TREE) &&
                                 search_tree(step, from, box, &world->trees, SLEEPING_TREE)))
        return false;
    bool meets_awake = !(flags & PART_SENSOR) || world->shapes[world->parts[id].shape].slot.flags & SHAPE_SEES_SENSORS;
    return search_tree(step, from, box, &world->trees, SENSOR_TREE) &&
           (!some_sensor_awake || !meets_awake || !(flags & AWAKE) ||
            search_tree(step, from, box, &step->events.sensor_paths, 0));
}

// Builds a tree of the awake sensors. Its AABBs cover whole paths, because two fast parts may meet far from where
// either ends.
static bool build_sensor_paths(stepper *step, id_list awake, uint32_t sensor_count) {
    skua_world *world = step->world;
    tree_leaf *leaf = sk_tree_start_build(&world->heap, &step->events.sensor_paths, sensor_count);
    if (!leaf) return false;
    for (uint32_t i = 0; i < awake.count; i++)
        if (world->parts[awake.ids[i]].flags & PART_SENSOR)
            *leaf++ = (tree_leaf){aabb_of_path(step, awake.ids[i]), awake.ids[i]};
    sk_tree_build(&step->events.sensor_paths);
    return true;
}

bool sk_find_sensor_overlaps(stepper *step) {
    skua_world *world = step->world;
    sk_world_index(world);
    id_list awake = awake_ids(world, TABLE_PARTS);
    uint32_t awake_sensors = 0;
    for (uint32_t i = 0; i < awake.count; i++) awake_sensors += (world->parts[awake.ids[i]].flags & PART_SENSOR) != 0;
    bounds resting = tree_bounds(&world->trees, SENSOR_TREE);
    if (!awake_sensors && resting.low.x > resting.high.x) return true;
    if (awake_sensors && !build_sensor_paths(step, awake, awake_sensors)) return false;
    for (uint32_t i = 0; i < awake.count; i++)
        if (!search_from(step, (piece){awake.ids[i], 0}, awake_sensors > 0)) return false;
    for (uint32_t i = 0; i < world->unsensed_parts.count; i++)
        if (!search_from(step, world->unsensed_parts.items[i], awake_sensors > 0)) return false;
    return true;
}
