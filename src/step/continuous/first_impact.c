// Finds the first thing that a body's true path takes it into.
#include "geometry/cast.h"
#include "step/narrow_phase/surfaces.h"

// Parts may sink into each other by this much more than they began, or by half the thinner one's thickness. The
// solver's soft contacts mend that unseen, and a body is not held up by each face that it skims.
#define HARMLESS_DEPTH(world) (CONTACT_DISTANCE(world) / 2)
// Parts that start deeper than this share of their thicknesses together are on their way through, or out.
#define PASSING_DEPTH 0.75F
// The share of the harmless depth to which an impact is located.
#define IMPACT_PRECISION 0.25F

typedef struct search {
    const stepper *step;
    uint32_t body, part;
    float from;
    path path;
    impact first;
} search;

// Goes back along the normal to where the overlap began, unless the parts have been touching all along.
static moment first_touch(const sweeping *shapes, moment deep, float start_distance, float tolerance) {
    moment touch = sk_moment_at(shapes, 0);
    if (start_distance <= tolerance || !sk_advance_to(shapes, &touch, 0, tolerance)) return deep;
    return dot(touch.apart.normal, deep.apart.normal) > 0 ? touch : deep;
}

// How fast b's point moves away from a along the normal, both in a's frame, for each unit of the sweep.
static float parting_rate(const sweeping *shapes, moment now, vec2 point, vec2 normal) {
    const sweep *a = &shapes->path_a, *b = &shapes->path_b;
    vec2 move = unrotate(sk_sweep_pose(a, now.fraction).rotation, sub(b->move, a->move));
    return dot(move, normal) + b->turn * cross(sub(point, to_world(now.b_in_a, b->pivot)), normal) -
           a->turn * cross(sub(point, a->pivot), normal);
}

// False if they meet at a seam or from an open side, and the solid itself is not in the way.
static bool describe(const search *search, uint32_t other, const legs *legs, moment now, float start, impact *out) {
    const sweeping *shapes = &legs->shapes;
    vec2 normal = now.apart.normal, point = sk_touch_point(shapes->a, shapes->b, now.b_in_a, normal);
    if (!sk_turn_to_surface(search->step, other, search->part, now.b_in_a, point, &normal)) return false;
    if (!same_point(normal, now.apart.normal)) {
        point = sk_touch_point(shapes->a, shapes->b, now.b_in_a, normal);
        if (parting_rate(shapes, now, point, normal) >= 0) return false;
    }
    vec2 rotation = sk_sweep_pose(&shapes->path_a, now.fraction).rotation;
    *out = (impact){.part = search->part, .other = other, .time = time_in_step(legs, now.fraction),
                    .arm = rotate(rotation, sub(point, to_world(now.b_in_a, shapes->path_b.pivot))),
                    .normal = rotate(rotation, normal),
                    .overlap = max_of(min_of(start, 0) - now.apart.distance, 0)};
    return true;
}

// A contact between dynamic bodies is the solver's to hold, and yields under load. It is only kept from giving way.
static bool is_solved_contact(const skua_world *world, uint32_t part, uint32_t other) {
    const contact_pair *pair = world->parts[other].flags & PART_DYNAMIC ? sk_find_pair(world, part, other) : NULL;
    return pair && pair->flags & PAIR_SOLVED;
}

static bool meets_on_leg(const search *search, uint32_t other, const legs *legs, impact *out) {
    const skua_world *world = search->step->world;
    const sweeping *shapes = &legs->shapes;
    float thinner = thinner_of(shapes->a, shapes->b), depth = min_of(HARMLESS_DEPTH(world), thinner / 2);
    float approach = sk_most_approach(shapes), tolerance = IMPACT_PRECISION * depth;
    if (approach <= depth) return false;
    moment now = sk_moment_at(shapes, 0), start = now;
    float level = min_of(start.apart.distance, 0);
    if (approach <= start.apart.distance + depth || -level > PASSING_DEPTH * (shapes->a->thickness + shapes->b->thickness) ||
        !sk_advance_to(shapes, &now, level - depth, tolerance))
        return false;
    moment deep = now;
    if (thinner > depth - level && is_solved_contact(world, search->part, other) &&
        !sk_advance_to(shapes, &now, -thinner, tolerance))
        return false;
    now = first_touch(shapes, deep, start.apart.distance, tolerance);
    return sk_are_on_solid_sides(search->step, other, search->part, start.apart.distance > 0 ? now.b_in_a : start.b_in_a) &&
           describe(search, other, legs, now, start.apart.distance, out);
}

static bool is_earlier(const impact *a, const impact *b) {
    if (!b->part || a->time != b->time) return !b->part || a->time < b->time;
    return a->other != b->other ? a->other < b->other : a->part < b->part;
}

static void try_part(search *search, uint32_t other) {
    const skua_world *world = search->step->world;
    const paths *paths = &search->step->paths;
    uint32_t other_body = world->parts[other].body;
    if (!sk_parts_may_collide(world, other, search->part)) return;
    bool dynamic = world->motions[search->body].flags & MOTION_DYNAMIC;
    if (!(dynamic && can_give_way(&paths->routes.items[search->body])) && world->bodies[other_body].type != SKUA_STATIC &&
        !(world->parts[other].flags & PART_DYNAMIC && can_give_way(&paths->routes.items[other_body])))
        return;
    path other_path;
    sk_load_path(world, paths, other_body, &other_path);
    legs legs = {&other_path, &search->path, .end = search->from, .shapes = {&world->convexes[other], &world->convexes[search->part]}};
    impact found;
    while (sk_next_leg(&legs) && (!search->first.part || legs.start <= search->first.time))
        if (meets_on_leg(search, other, &legs, &found)) {
            if (is_earlier(&found, &search->first)) search->first = found;
            return;
        }
}

static void try_tree(search *search, const forest *forest, uint32_t tree, bounds aabb) {
    tree_query query;
    tree_query_start(&query, forest, tree, aabb);
    for (uint32_t other; (other = tree_query_next(&query));) try_part(search, other);
}

impact sk_first_impact(const stepper *step, uint32_t body_id, float time) {
    const skua_world *world = step->world;
    search search = {.step = step, .body = body_id, .from = time};
    sk_load_path(world, &step->paths, body_id, &search.path);
    FOR_BODY_PARTS (id, world, body_id) {
        if (world->parts[id].flags & PART_SENSOR) continue;
        search.part = id;
        bounds aabb = sk_path_aabb(&search.path, &world->convexes[id], time);
        if (footprint_meets(&world->fixed_footprint, aabb)) try_tree(&search, &world->trees, FIXED_TREE, aabb);
        try_tree(&search, &world->trees, SLEEPING_TREE, aabb);
        try_tree(&search, &step->impacts.awake_paths, 0, aabb);
    }
    return search.first;
}
