// Finds the first thing that a body's true path takes it into.
#include "geometry/cast.h"
#include "geometry/manifold.h"
#include "geometry/tree_walk.h"
#include "step/narrow_phase/surfaces.h"

// Parts may sink into each other by this much more than they began, or by half the thinner one's thickness. The
// solver's soft contacts mend that unseen, and a body is not held up by each face that it skims.
#define HARMLESS_DEPTH(world) (CONTACT_DISTANCE(world) / 2)
// The share of the harmless depth to which an impact is located.
#define IMPACT_PRECISION 0.25F
// Two parts that meet at a seam may yet meet in earnest, if one is turning. They are followed past this many.
enum { MOST_FALSE_IMPACTS = 4 };

typedef struct search {
    const stepper *step;
    uint32_t body, mechanism;
    piece own;
    const convex *shape; // its convex
    waypoint from, to;   // one leg of its path
    pose start;          // at `from`, measured from where the body ends
    path path;
    impact first;
} search;

// Goes back to where the parts touched or, if they have been touching all along, to where they began to sink.
static moment first_touch(const sweeping *shapes, moment start, moment deep, float tolerance) {
    moment touch = start;
    float target = start.apart.distance > tolerance ? 0 : start.apart.distance - 1.5F * tolerance;
    return sk_advance_to(shapes, &touch, target, tolerance / 2) &&
                   dot(touch.apart.normal, deep.apart.normal) > SAME_SIDE_COSINE
               ? touch
               : deep;
}

// How fast b's point moves away from a along the normal, both in a's frame, for each unit of the sweep.
static float parting_rate(const sweeping *shapes, moment now, vec2 point, vec2 normal) {
    const sweep *a = &shapes->path_a, *b = &shapes->path_b;
    vec2 move = unrotate(sk_sweep_pose(a, now.fraction).rotation, sub(b->move, a->move));
    return dot(move, normal) + b->turn * cross(sub(point, to_world(now.b_in_a, b->pivot)), normal) -
           a->turn * cross(sub(point, a->pivot), normal);
}

static bool may_have_seams(const skua_world *world, piece piece) {
    return (world->motions[world->parts[piece.part].body].flags & (MOTION_DYNAMIC | MOTION_COMPOUND)) !=
               MOTION_DYNAMIC ||
           piece_has_open_side(world, piece);
}

// False if they meet at a seam or from an open side, and the solid itself is not in the way.
static bool describe(const search *search, piece other, const legs *legs, moment now, impact *out) {
    const sweeping *shapes = &legs->shapes;
    const skua_world *world = search->step->world;
    const bool doubted[] = {may_have_seams(world, other), may_have_seams(world, search->own)};
    float gap = now.apart.distance;
    manifold found = {
        sk_touch_point(shapes->a, shapes->b, now.b_in_a, now.apart.normal), now.apart.normal, 0, {gap, NO_CONTACT}};
    manifold_fate fate = sk_fit_to_surfaces(search->step, other, search->own, now.b_in_a, doubted, &found);
    vec2 point = found.point, normal = found.normal;
    if (fate == MANIFOLD_DROPPED || (fate == MANIFOLD_MOVED && parting_rate(shapes, now, point, normal) >= 0))
        return false;
    vec2 rotation = sk_sweep_pose(&shapes->path_a, now.fraction).rotation;
    *out = (impact){.own = search->own,
                    .other = other,
                    .time = time_in_step(legs, now.fraction),
                    .arm = rotate(rotation, sub(point, to_world(now.b_in_a, shapes->path_b.pivot))),
                    .normal = rotate(rotation, normal),
                    .overlap = clamp(-now.apart.distance, 0, HARMLESS_DEPTH(search->step->world))};
    return true;
}

static bool is_jostled(const skua_world *world, uint32_t body_id) {
    const body *body = &world->bodies[body_id];
    const motion *motion = &world->motions[body_id];
    return (motion->flags & (MOTION_DYNAMIC | MOTION_FLYING)) == MOTION_DYNAMIC &&
           (abs_of(motion->turn) <= TUMBLING_TURN || body->reach <= SLENDERNESS * body->thickness);
}

// Whether the body was coming down on the other, and that was at rest, as the step began.
static bool lands_on(const stepper *step, uint32_t body_id, uint32_t other_id) {
    return dot(step->paths.predictions.items[body_id].move, step->world->globals.gravity) >
               COURSE_TOLERANCE(step->world) * length(step->world->globals.gravity) &&
           is_resting(step, other_id);
}

// How much deeper than they began two parts may get before it counts as an impact.
static float harmless_depth(const search *search, uint32_t b, const convex *other) {
    const stepper *step = search->step;
    const skua_world *world = step->world;
    const uint32_t a = search->body;
    float thinner = thinner_of(search->shape, other);
    bool jostled = is_jostled(world, a) && is_jostled(world, b) && !lands_on(step, a, b) && !lands_on(step, b, a);
    return jostled ? thinner : min_of(HARMLESS_DEPTH(world), thinner / 2);
}

static bool meets_on_leg(const search *search, piece other, float harmless, const legs *legs, impact *out) {
    const sweeping *shapes = &legs->shapes;
    float approach = sk_most_approach(shapes);
    if (approach <= harmless) return false;
    moment now = sk_moment_at(shapes, 0);
    const bool has_line = (shapes->a->flags | shapes->b->flags) & CONVEX_LINE;
    for (int i = 0; i < MOST_FALSE_IMPACTS; i++) {
        // Parts that are sunk already may go only half way to where their inner circles would have one centre. A
        // line pushes a body that is nearly there out on either side, so some room is kept from it.
        moment start = now;
        float level = min_of(start.apart.distance, 0), room = shapes->a->thickness + shapes->b->thickness + level;
        float spare = has_line ? (shapes->a->thickness + shapes->b->thickness) / 2 : 0;
        float depth =
            room > 0 ? clamp((room - spare) / 2, IMPACT_PRECISION * IMPACT_PRECISION * harmless, harmless) : harmless;
        float tolerance = IMPACT_PRECISION * min_of(depth, HARMLESS_DEPTH(search->step->world));
        if (approach <= start.apart.distance + depth || !sk_advance_to(shapes, &now, level - depth, tolerance))
            return false;
        moment touch = first_touch(shapes, start, now, tolerance);
        if (time_in_step(legs, touch.fraction) > search->first.time ||
            !sk_are_on_solid_sides(search->step, other, search->own,
                                   start.apart.distance > 0 ? touch.b_in_a : start.b_in_a))
            return false;
        if (describe(search, other, legs, touch, out)) return true;
    }
    return false;
}

// A quick test by how far the parts move on the leg, and by the circles that hold them.
static bool stays_clear(const search *search, uint32_t other_body, const convex *of_a, float depth) {
    const skua_world *world = search->step->world;
    if (search->step->paths.routes.items[other_body].last_waypoint) return false;
    const motion *a = &world->motions[other_body], *b = search->path.motion;
    const convex *of_b = search->shape;
    float lasts = search->to.time - search->from.time, turn_b = abs_of(search->to.turn - search->from.turn);
    vec2 move = sub(sub(search->to.offset, search->from.offset), scale(a->travel, lasts));
    float wobble_a = a->turn == 0 ? 0 : abs_of(a->turn) * length(sub(of_a->center, world->bodies[other_body].center));
    float lever_b = length(sub(of_b->center, search->path.pivot));
    float swing = abs_of(a->turn) * (of_a->reach - of_a->radius) + turn_b * (of_b->reach - of_b->radius);
    if (length(move) + wobble_a + turn_b * lever_b + swing <= depth) return true;
    vec2 center_a =
        sub(to_world(pose_near(a, b->pose.position), of_a->center), scale(a->travel, 1 - search->from.time));
    vec2 start = sub(to_world(search->start, of_b->center), center_a);
    float nearest = is_zero(move) ? 0 : clamp(-dot(start, move) / dot(move, move), 0, 1);
    return length(add(start, scale(move, nearest))) - wobble_a - turn_b * lever_b >= of_a->reach + of_b->reach - depth;
}

static bool is_earlier(const impact *a, const impact *b) {
    if (!b->own.part || a->time != b->time) return !b->own.part || a->time < b->time;
    return pair_is_before((piece_pair){a->other, a->own}, (piece_pair){b->other, b->own});
}

static void try_piece(search *search, piece other) {
    const skua_world *world = search->step->world;
    uint32_t other_body = world->parts[other.part].body;
    const convex *shape = CONVEX_OF(world, other);
    float depth = harmless_depth(search, other_body, shape);
    if (stays_clear(search, other_body, shape, depth) || shape->flags & search->shape->flags & CONVEX_LINE ||
        !sk_parts_may_collide(world, other.part, search->own.part))
        return;
    if (!sk_can_give_way(search->step, search->body, other_body) &&
        !sk_can_give_way(search->step, other_body, search->body))
        return;
    path other_path;
    sk_load_path(world, &search->step->paths, other_body, &other_path);
    legs legs = {&other_path, &search->path, .end = search->from.time, .shapes = {shape, search->shape}};
    impact found;
    while (legs.end < search->to.time && legs.end <= search->first.time && sk_next_leg(&legs))
        if (meets_on_leg(search, other, depth, &legs, &found)) {
            // What began the step inside a skin is on its way out.
            if (is_earlier(&found, &search->first) &&
                !(has_soft_bodies(world) && sk_is_through_skin(world, other, search->own, 1)))
                search->first = found;
            return;
        }
}

// Holds the convex as the leg starts, and through all of the leg's turn.
static bounds start_aabb(const search *search) {
    float turn = min_of(abs_of(search->to.turn - search->from.turn), LONGEST_CHORD);
    pose start = {add(search->path.motion->pose.position, search->start.position), search->start.rotation};
    return bounds_grow(sk_convex_bounds(search->shape, start), turn * convex_lever(search->shape, search->path.pivot));
}

// The share of the leg that comes before the first impact so far.
static float open_share(const search *search) {
    return min_of((search->first.time - search->from.time) / (search->to.time - search->from.time), 1);
}

// A map's cells are looked up where it ends, as far around as it has been from there.
static void try_cells(search *search, uint32_t other) {
    const skua_world *world = search->step->world;
    path other_path;
    sk_load_path(world, &search->step->paths, world->parts[other].body, &other_path);
    float margin = sk_path_stray(&other_path, &world->convexes[other]) + CONTACT_DISTANCE(world) / 2;
    piece_search found;
    sk_search_along(&found, world, other, bounds_grow(box_in_part(world, other, start_aabb(search)), margin),
                    unrotate(other_path.motion->pose.rotation, sub(search->to.offset, search->from.offset)));
    while (found.limit = open_share(search), next_piece(&found)) try_piece(search, found.piece);
}

static void try_pieces(search *search, uint32_t other) {
    if (is_map_part(&search->step->world->parts[other]))
        try_cells(search, other);
    else
        try_piece(search, (piece){other, 0});
}

// A map is swept whole, and then only its cells that are near what that finds.
static void try_own_cells(search *search, uint32_t other) {
    const skua_world *world = search->step->world;
    const convex *whole = search->shape;
    FOR_PIECES_NEAR (found, world, search->own.part,
                     sk_reach_of_path(search->step, other, &world->convexes[other], search->own.part)) {
        search->own = found.piece, search->shape = CONVEX_OF(world, found.piece);
        try_pieces(search, other);
    }
    search->own.cell = 0, search->shape = whole;
}

static void try_part(search *search, uint32_t other) {
    const skua_world *world = search->step->world;
    uint32_t other_body = world->parts[other].body;
    // Moving a body away from another of its own mechanism would tear their joints open, so contacts alone part those.
    if (other_body == search->body ||
        (search->mechanism && sk_mechanism_of(search->step, other_body) == search->mechanism) ||
        (has_soft_bodies(world) && sk_are_parting(search->step, search->body, other_body)))
        return;
    if (!is_map_part(&world->parts[search->own.part]))
        try_pieces(search, other);
    else if (sk_parts_may_collide(world, other, search->own.part))
        try_own_cells(search, other);
}

// From near to far, and no further than the first impact so far.
static void try_tree(search *search, tree_walk *walk, const forest *forest, uint32_t tree) {
    if (tree_is_empty(forest, tree)) return;
    tree_walk_start(walk, WALK_ALONG, forest, tree);
    for (uint32_t other; (other = tree_walk_next(walk, WALK_ALONG, open_share(search)).child);) try_part(search, other);
}

static void sweep_part(search *search) {
    const stepper *step = search->step;
    const skua_world *world = step->world;
    vec2 move = sub(search->to.offset, search->from.offset);
    bounds aabb = start_aabb(search);
    tree_walk walk;
    tree_walk_aim(&walk, aabb, move);
    if (footprint_meets(&world->fixed_footprint,
                        bounds_join(aabb, (bounds){add(aabb.low, move), add(aabb.high, move)})))
        try_tree(search, &walk, &world->trees, FIXED_TREE);
    if (!step->paths.routes.items[search->body].meets_dynamic) {
        try_tree(search, &walk, &step->moving_solids, 0);
        return;
    }
    try_tree(search, &walk, &world->trees, SLEEPING_TREE);
    try_tree(search, &walk, &step->impacts.index.tree, 0);
}

impact sk_first_impact(const stepper *step, uint32_t body_id, float time) {
    const skua_world *world = step->world;
    search search;
    search.step = step, search.body = body_id, search.first = (impact){.time = 1};
    search.mechanism = sk_mechanism_of(step, body_id);
    sk_load_path(world, &step->paths, body_id, &search.path);
    search.to = sk_waypoint_at(&search.path, time);
    for (uint32_t i = 1; i < search.path.count && !search.first.own.part; i++) {
        if (search.path.points[i].time <= time) continue;
        search.from = search.to, search.to = search.path.points[i];
        search.start = sk_pose_at(&search.path, search.from, search.path.motion->pose.position);
        FOR_BODY_PARTS (id, world, body_id) {
            search.own = (piece){id, 0}, search.shape = &world->convexes[id];
            if (!(world->parts[id].flags & PART_SENSOR)) sweep_part(&search);
        }
    }
    return search.first;
}

// A ray from the part's centre stays inside the part while the body's turn moves that centre by less than its
// thickness.
float sk_free_share(const stepper *step, uint32_t part_id) {
    const skua_world *world = step->world;
    uint32_t body_id = world->parts[part_id].body;
    const convex *own = &world->convexes[part_id], point = point_convex(0);
    prediction path = step->paths.predictions.items[body_id];
    if (abs_of(path.turn) * length(sub(own->center, world->bodies[body_id].center)) >= own->thickness / 2 ||
        is_map_part(&world->parts[part_id]) || piece_has_open_side(world, (piece){part_id, 0}))
        return 1;
    vec2 from = to_world(world->motions[body_id].pose, own->center);
    tree_walk walk;
    tree_walk_aim(&walk, (bounds){from, from}, path.move);
    tree_walk_start(&walk, WALK_ALONG, &world->trees, FIXED_TREE);
    float share = 1;
    for (walk_stop stop; (stop = tree_walk_next(&walk, WALK_ALONG, share)).child;) {
        pose frame = world->motions[world->parts[stop.child].body].pose;
        vec2 start = to_local(frame, from), move = unrotate(frame.rotation, path.move);
        piece_search found;
        if (!search_ordinary(&found, world, stop.child))
            sk_search_along(&found, world, stop.child, (bounds){start, start}, move);
        while (found.limit = share, next_piece(&found)) {
            meeting met = sk_convex_cast(CONVEX_OF(world, found.piece), &point, (pose){start, {1, 0}}, move);
            if (met.met && !met.inside && !piece_has_open_side(world, found.piece) &&
                !are_lines(world, found.piece, (piece){part_id, 0}) && sk_parts_may_collide(world, stop.child, part_id))
                share = min_of(share, max_of(met.fraction, max_of(stop.entry, found.entry)));
        }
    }
    return share;
}

bool sk_is_near_solid(const stepper *step, uint32_t body_id, float margin) {
    const skua_world *world = step->world;
    FOR_BODY_PARTS (id, world, body_id) {
        bounds aabb = bounds_grow(world->parts[id].fat_aabb, margin);
        tree_query query;
        tree_query_start(&query, &step->moving_solids, 0, aabb);
        if (tree_query_next(&query)) return true;
        if (!footprint_meets(&world->fixed_footprint, aabb)) continue;
        tree_query_start(&query, &world->trees, FIXED_TREE, aabb);
        for (uint32_t other; (other = tree_query_next(&query));)
            if (has_piece_near(world, other, bounds_grow(aabb, CONTACT_DISTANCE(world) / 2))) return true;
    }
    return false;
}
