// Ray and shape casts: the trees propose parts from near to far, and the hits on parts become hits on shapes.
#include "query/search.h"
#include "world/shape.h"

// Of a part's size: a hit this near a corner may have come in by either of its edges.
#define CORNER_SHARE 1e-4F

typedef struct cast {
    search search;
    placed_probe probe;
    vec2 move;
    uint32_t judged_shape; // the last that starts_in_shape was asked about
    bool starts_in_judged;
} cast;

// A concave polygon is skipped whole, or the cast would hit the seams between its parts from within.
static bool starts_in_shape(cast *cast, uint32_t shape_id, pose start) {
    const skua_world *world = cast->search.world;
    if (!world->shapes[shape_id].outline) return false;
    if (cast->judged_shape == shape_id) return cast->starts_in_judged;
    cast->judged_shape = shape_id;
    cast->starts_in_judged = false;
    FOR_PARTS (id, world, shape_id)
        cast->starts_in_judged |= convexes_touch(&world->convexes[id], &cast->probe.convex, start);
    return cast->starts_in_judged;
}

// As in the step, a one-sided edge acts on a shape whose centre is in front of it. A ray's is on the edge when it
// touches, so a probe with no thickness is judged by where it came from.
static bool comes_from_behind(const convex *edge, const convex *probe, pose start, vec2 moved) {
    if (!(edge->flags & CONVEX_ONE_SIDED)) return false;
    vec2 center = to_world(start, probe->center);
    return convex_is_behind(edge, probe->count < 3 && probe->radius == 0 ? center : add(center, moved));
}

static bool hit_part(cast *cast, walk_stop leaf, part_hit *out) {
    const skua_world *world = cast->search.world;
    const part *part = &world->parts[leaf.child];
    __builtin_prefetch(&world->convexes[leaf.child]);
    __builtin_prefetch(&world->convexes[leaf.child].corners[3]);
    __builtin_prefetch(&world->convexes[leaf.child].flags);
    if (!search_accepts(&cast->search, part)) return false;
    const convex *target = &world->convexes[leaf.child];
    pose frame = world->motions[part->body].pose, start = relative_pose(frame, cast->probe.pose);
    vec2 move = unrotate(frame.rotation, cast->move);
    meeting met = sk_convex_cast(target, &cast->probe.convex, start, move);
    if (!met.met || comes_from_behind(target, &cast->probe.convex, start, scale(move, met.fraction))) return false;
    if (cast->search.skip_inside && (met.inside || starts_in_shape(cast, part->shape, start))) return false;
    if (met.inside && leaf.entry > 0) return false; // see tree_walk.h, for this and the next
    met.fraction = max_of(leaf.entry, met.fraction);
    *out = (part_hit){leaf.child, part->shape, met};
    return true;
}

static bool is_before(const part_hit *a, const part_hit *b) {
    if (a->meeting.fraction != b->meeting.fraction) return a->meeting.fraction < b->meeting.fraction;
    if (a->shape != b->shape) return a->shape < b->shape;
    return a->meeting.inside != b->meeting.inside ? a->meeting.inside : a->part < b->part;
}

// Keeps the first hit in `first`, or with NULL gathers them all in the scratch memory. False if there is no memory.
static bool find_hits(cast *cast, part_hit *first) {
    skua_world *world = cast->search.world;
    tree_walk walk;
    tree_walk_aim(&walk, sk_convex_bounds(&cast->probe.convex, cast->probe.pose), cast->move);
    float limit = 1;
    for (uint32_t i = 0; i < cast->search.tree_count; i++) {
        tree_walk_start(&walk, WALK_ALONG, cast->search.trees[i].forest, cast->search.trees[i].tree);
        for (walk_stop leaf; (leaf = tree_walk_next(&walk, WALK_ALONG, limit)).child;) {
            part_hit hit;
            if (!leaf_is_current(&cast->search.trees[i], leaf.child) || !hit_part(cast, leaf, &hit)) continue;
            if (!first && !ARRAY_PUSH(&world->heap, world->queries->hits, hit)) return false;
            if (!first || (first->part && !is_before(&hit, first))) continue;
            *first = hit;
            limit = hit.meeting.fraction;
        }
    }
    return true;
}

// The end of an edge with this normal that the point is at, or NULL.
static const vec2 *edge_end_at(const convex *part, vec2 point, vec2 normal) {
    vec2 on_core = sub(point, scale(normal, part->radius));
    for (uint32_t i = 0; i < part->count; i++) {
        if (length(sub(part->corners[i].normal, normal)) > CORNER_SHARE) continue;
        for (uint32_t end = i; end < i + 2; end++) {
            const vec2 *corner = &part->corners[end % MAX_CORNERS].point;
            if (length(sub(*corner, on_core)) <= CORNER_SHARE * part->reach) return corner;
        }
    }
    return NULL;
}

// A seam between a polygon's parts ends at the outline, where a hit can take its normal. This gives it that of the
// outline's edge there that best faces the move. False if there is no memory.
static bool avoid_seam(skua_world *world, const part_hit *hit, vec2 point, vec2 move, vec2 *normal) {
    const vec2 *corner = edge_end_at(&world->convexes[hit->part], point, *normal);
    if (!corner) return true;
    uint32_t count = sk_shape_points(world, hit->shape, NULL, 0), at = 0;
    if (!ARRAY_RESERVE(&world->heap, world->queries->outline, count)) return false;
    vec2 *points = world->queries->outline.items;
    sk_shape_points(world, hit->shape, points, count);
    while (at + 1 < count && !same_point(points[at], *corner)) at++;
    vec2 before = direction_of(right_of(sub(*corner, points[at ? at - 1 : count - 1])));
    vec2 after = direction_of(right_of(sub(points[at + 1 < count ? at + 1 : 0], *corner)));
    bool is_outward = cross(before, after) > 0 && cross(before, *normal) >= 0 && cross(*normal, after) >= 0;
    if (is_outward || length(sub(before, *normal)) < CORNER_SHARE || length(sub(after, *normal)) < CORNER_SHARE)
        return true;
    *normal = dot(before, move) <= dot(after, move) ? before : after;
    return true;
}

// False if there is no memory.
static bool describe(const cast *cast, const part_hit *hit, skua_cast_hit *out) {
    skua_world *world = cast->search.world;
    const convex *probe = &cast->probe.convex;
    pose frame = pose_of_part(world, hit->part), end = cast->probe.pose;
    end.position = add(end.position, scale(cast->move, hit->meeting.fraction));
    vec2 normal = hit->meeting.normal, point = end.position;
    if (!hit->meeting.inside) {
        if (probe->count == 1)
            point = sub(to_world(end, probe->corners[0].point), scale(rotate(frame.rotation, normal), probe->radius));
        else
            point =
                to_world(frame, sk_touch_point(&world->convexes[hit->part], probe, relative_pose(frame, end), normal));
        if (world->shapes[hit->shape].outline &&
            !avoid_seam(world, hit, to_local(frame, point), unrotate(frame.rotation, cast->move), &normal))
            return false;
    }
    *out = (skua_cast_hit){.shape = shape_handle(world, hit->shape),
                           .body = body_handle(world, world->parts[hit->part].body),
                           .point = point,
                           .normal = rotate(frame.rotation, normal),
                           .fraction = hit->meeting.fraction,
                           .inside = hit->meeting.inside};
    return true;
}

// Leaves the index of each shape's first hit in the low half of the scratch keys, in order. False if there is no
// memory.
static bool order_hits(skua_world *world) {
    query_memory *memory = world->queries;
    const part_hit *hits = memory->hits.items;
    memory->keys.count = 0;
    if (!ARRAY_RESERVE(&world->heap, memory->keys, memory->hits.count)) return false;
    uint64_t *keys = memory->keys.items;
    for (uint32_t i = 0; i < memory->hits.count; i++) keys[memory->keys.count++] = (uint64_t)hits[i].shape << 32 | i;
    if (!sk_sort_keys(world, 32, 32 + ID_BITS)) return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < memory->hits.count; i++) {
        uint32_t index = (uint32_t)keys[i];
        const part_hit *last = kept ? &hits[(uint32_t)keys[kept - 1]] : NULL;
        if (!last || last->shape != hits[index].shape)
            kept++;
        else if (!is_before(&hits[index], last))
            continue;
        keys[kept - 1] = (uint64_t)ordered_bits(hits[index].meeting.fraction) << 32 | index;
    }
    memory->keys.count = kept;
    return sk_sort_keys(world, 32, 64);
}

static bool start_cast(cast *cast, skua_world *world, vec2 move, const skua_query_filter *filter) {
    cast->move = move;
    cast->judged_shape = 0;
    cast->starts_in_judged = false;
    return sk_check_vector(world, "move", move, LONGEST_QUERY) && sk_search_start(&cast->search, world, filter);
}

static skua_cast_hit refused_cast(const skua_world *world) { return (skua_cast_hit){.result = refusal(world)}; }

static skua_cast_hit first_hit(cast *cast, skua_world *world, vec2 move, const skua_query_filter *filter) {
    part_hit first = {0};
    skua_cast_hit hit = {0};
    if (!start_cast(cast, world, move, filter)) return refused_cast(world);
    if (!find_hits(cast, &first) || (first.part && !describe(cast, &first, &hit))) hit.result = sk_out_of_memory(world);
    return hit;
}

static int all_hits(cast *cast, skua_world *world, vec2 move, const skua_query_filter *filter, skua_cast_hit *out,
                    int capacity) {
    if (!check_output(world, out, capacity) || !start_cast(cast, world, move, filter)) return REFUSED_COUNT;
    query_memory *memory = world->queries;
    memory->hits.count = 0;
    bool done = find_hits(cast, NULL) && order_hits(world);
    for (int i = 0; done && i < capacity && i < (int)memory->keys.count; i++)
        done = describe(cast, &memory->hits.items[(uint32_t)memory->keys.items[i]], &out[i]);
    if (!done) sk_out_of_memory(world);
    return done ? (int)memory->keys.count : REFUSED_COUNT;
}

static bool place_ray(placed_probe *out, skua_world *world, vec2 origin) {
    *out = (placed_probe){point_convex(0), {origin, NO_ROTATION}};
    return check_point(world, "origin", origin);
}

skua_cast_hit skua_query_cast_ray(skua_world *world, skua_vec2 origin, skua_vec2 move,
                                  const skua_query_filter *filter) {
    STANDARD_FLOATS;
    cast cast;
    return place_ray(&cast.probe, world, origin) ? first_hit(&cast, world, move, filter) : refused_cast(world);
}

skua_cast_hit skua_query_cast_shape(skua_world *world, const skua_probe *probe, skua_vec2 move,
                                    const skua_query_filter *filter) {
    STANDARD_FLOATS;
    cast cast;
    return sk_place_probe(&cast.probe, world, probe) ? first_hit(&cast, world, move, filter) : refused_cast(world);
}

int skua_query_cast_ray_all(skua_world *world, skua_vec2 origin, skua_vec2 move, const skua_query_filter *filter,
                            skua_cast_hit *out, int capacity) {
    STANDARD_FLOATS;
    cast cast;
    return place_ray(&cast.probe, world, origin) ? all_hits(&cast, world, move, filter, out, capacity) : REFUSED_COUNT;
}

int skua_query_cast_shape_all(skua_world *world, const skua_probe *probe, skua_vec2 move,
                              const skua_query_filter *filter, skua_cast_hit *out, int capacity) {
    STANDARD_FLOATS;
    cast cast;
    return sk_place_probe(&cast.probe, world, probe) ? all_hits(&cast, world, move, filter, out, capacity)
                                                     : REFUSED_COUNT;
}
