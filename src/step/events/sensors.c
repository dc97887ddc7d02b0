// Finds what is in each sensor at the end of the step, or passed through it on the way. The search starts from the
// parts that moved or were changed, so sensors that nothing is near cost nothing.
#include "step/continuous/continuous.h"

// Shapes whose relative motion is below this have not crossed, however near: a resting shape must not begin and end on
// every step. m and rad.
#define MIN_CROSSING 1e-3F

static bool can_sense(const skua_world *world, const part *sensor, const part *visitor) {
    bool both_static =
        world->bodies[sensor->body].type == SKUA_STATIC && world->bodies[visitor->body].type == SKUA_STATIC;
    return sensor->body != visitor->body && !both_static &&
           filters_pass(world->shapes[sensor->shape].filter, world->shapes[visitor->shape].filter);
}

// A body's path in this step, backwards from where it really ended, so that it does not reach a sensor behind the wall
// that stopped it. The first leg ends where it bounced or, if it did not, where it was at `share` of the step.
static void legs_back(const stepper *step, uint32_t body_id, float share, sweep legs[2]) {
    sweep whole = legs[0] = path_back(step->world, body_id);
    bend bend = step->events.bends.items[body_id];
    if (bend.share == 0) bend.travel = scale(whole.move, -share), bend.turn = whole.turn * -share;
    legs[0].move = add(whole.move, bend.travel), legs[0].turn += bend.turn;
    legs[1] = (sweep){sk_sweep_pose(&legs[0], 1), whole.pivot, negate(bend.travel), -bend.turn};
}

static bool try_pair(stepper *step, uint32_t sensor_id, uint32_t visitor_id) {
    skua_world *world = step->world;
    const part *sensor = &world->parts[sensor_id], *visitor = &world->parts[visitor_id];
    if (!can_sense(world, sensor, visitor)) return true;
    const bend *bends = step->events.bends.items;
    float share = max_of(bends[sensor->body].share, bends[visitor->body].share);
    sweep sensor_legs[2], visitor_legs[2];
    legs_back(step, sensor->body, share, sensor_legs);
    legs_back(step, visitor->body, share, visitor_legs);
    for (int i = 0; i <= (share > 0); i++) {
        const sweep *a = &sensor_legs[i], *b = &visitor_legs[i];
        impact met = sk_find_impact(&world->convexes[sensor_id], a, &world->convexes[visitor_id], b, 0, 0);
        bool moved = length(sub(a->move, b->move)) >= MIN_CROSSING || abs_of(a->turn - b->turn) >= MIN_CROSSING;
        if (met.kind != IMPACT_CLOSE && (met.kind != IMPACT_HIT || !moved)) continue;
        overlap_kind kind = met.kind == IMPACT_CLOSE && i == 0 ? OVERLAP_INSIDE : OVERLAP_CROSSING;
        return step->events.overlaps.count < SKUA_MAX_PAIRS &&
               ARRAY_PUSH(&world->heap, step->events.overlaps, (overlap){{sensor->shape, visitor->shape}, kind, 0});
    }
    return true;
}

// Tries a sensor against the tree's other parts, or any other part against the tree's sensors.
static bool search_tree(stepper *step, uint32_t id, bounds box, const forest *forest, uint32_t tree) {
    const part *parts = step->world->parts;
    bool is_sensor = parts[id].flags & PART_SENSOR;
    tree_query query;
    tree_query_start(&query, forest, tree, box);
    for (uint32_t other; (other = tree_query_next(&query));)
        if ((parts[other].flags ^ parts[id].flags) & PART_SENSOR &&
            !try_pair(step, is_sensor ? id : other, is_sensor ? other : id))
            return false;
    return true;
}

static bool search_from(stepper *step, uint32_t id, bool some_sensor_awake) {
    skua_world *world = step->world;
    uint32_t flags = world->parts[id].flags;
    if (!(flags & PART_PLACED)) return true;
    bounds box = sk_path_aabb(step, id);
    // A sensor queries the trees of resting parts; any other part queries the sensors.
    if (flags & PART_SENSOR)
        return search_tree(step, id, box, &world->trees, FIXED_TREE) &&
               search_tree(step, id, box, &world->trees, SLEEPING_TREE);
    return search_tree(step, id, box, &world->trees, SENSOR_TREE) &&
           (!some_sensor_awake || !(flags & AWAKE) || search_tree(step, id, box, &step->events.sensor_paths, 0));
}

// Builds a tree of the awake sensors. Its AABBs cover whole paths, because two fast parts may meet far from where
// either ends.
static bool build_sensor_paths(stepper *step, id_list awake, uint32_t sensor_count) {
    skua_world *world = step->world;
    tree_leaf *leaf = sk_tree_start_build(&world->heap, &step->events.sensor_paths, sensor_count);
    if (!leaf) return false;
    for (uint32_t i = 0; i < awake.count; i++)
        if (world->parts[awake.ids[i]].flags & PART_SENSOR)
            *leaf++ = (tree_leaf){sk_path_aabb(step, awake.ids[i]), awake.ids[i]};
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
        if (!search_from(step, awake.ids[i], awake_sensors > 0)) return false;
    for (uint32_t i = 0; i < world->unsensed_parts.count; i++)
        if (!search_from(step, world->unsensed_parts.items[i], awake_sensors > 0)) return false;
    return true;
}
