// Ray and shape casts: the trees propose parts from near to far, and the hits on parts become hits on shapes.
#include "query/meeting.h"

typedef struct cast_walk {
    cast cast;
    // Take a hit in the middle of a face as it is. That is right for the first hit of a thin probe that starts outside.
    bool trusts_faces;
    bool skipped;          // it started in something, and passed through
    uint64_t judged_shape; // the answer_key of the last that starts_in_shape was asked about
    bool starts_in_judged;
} cast_walk;

// A concave polygon that holds the probe's centre is skipped whole. One that the probe only rests on keeps its walls.
static bool starts_in_shape(cast_walk *state, piece met, pose start) {
    const skua_world *world = state->cast.search.world;
    uint32_t shape_id = world->parts[met.part].shape;
    if (!is_cell(met) && !world->shapes[shape_id].outline) return false;
    if (state->judged_shape == answer_key(world, met)) return state->starts_in_judged;
    state->judged_shape = answer_key(world, met);
    state->starts_in_judged = false;
    vec2 center = to_world(start, state->cast.probe.convex.center);
    FOR_PARTS (id, world, shape_id) {
        FOR_PIECES_IN (found, world, id, ((bounds){center, center})) {
            const convex *part = CONVEX_OF(world, found.piece);
            state->starts_in_judged |= cell_key(found.piece) == cell_key(met) && part->count > 2 &&
                                       sk_convex_distance(part, center).distance == 0;
        }
    }
    return state->starts_in_judged;
}

typedef enum passage { PASSES_BY, PASSES_CORNER, MAY_HIT } passage;

// Judges a thin probe by its line: that may miss the part, or pass a sharp corner so closely that a seam there matters.
static passage passage_of(const approach *path) {
    const convex *target = path->target;
    vec2 origin = to_world(path->start, path->cast->probe.convex.center);
    float low = SKUA_MAX_MAGNITUDE, high = -low, nearest = low;
    for (uint32_t i = 0; i < target->count; i++) {
        float side = cross(path->move, sub(target->corners[i].point, origin));
        low = min_of(low, side), high = max_of(high, side), nearest = min_of(nearest, abs_of(side));
    }
    float margin = 2 * (FLUSH_DISTANCE(path->cast->search.world) + rounding_at(origin));
    float band = (target->radius + margin) * path->cast->distance;
    if (low > band || high < -band) return PASSES_BY;
    return nearest < band && target->radius == 0 ? PASSES_CORNER : MAY_HIT;
}

// A one-way shape holds a probe that starts on its solid side, unless that moves away.
static bool holds_at_start(const approach *path) {
    const skua_world *world = path->cast->search.world;
    vec2 side = piece_one_way(world, path->visit.piece);
    solid solid = solid_for_probe(&path->visit, &path->cast->probe.convex, path->start);
    return solid.ignores_one_way || (dot(side, path->move) <= 0 && sk_is_held(&solid));
}

static meeting meet_solid(cast_walk *state, const approach *path, bool at_corner) {
    const search *search = &state->cast.search;
    meeting met = meet_part(path);
    if (met.inside) {
        bool skips = search->skip_inside || !holds_at_start(path);
        state->skipped |= skips;
        return skips ? (meeting){0} : met;
    }
    if (at_corner) {
        meeting gap = sk_meet_gap(path);
        if (gap.met) return gap;
    }
    if (!met.met) return met;
    if (at_corner || !state->cast.is_thin) return sk_meet_surface(path, met);
    piece piece = path->visit.piece;
    if (!piece_allows_normal(search->world, piece, met.normal, ignores_one_way(search, piece.part)))
        return (meeting){0};
    return state->trusts_faces || !sk_is_met_from_within(path, met) ? met : (meeting){0};
}

static bool hit_piece(cast_walk *state, piece piece, float entry, part_hit *out) {
    const cast *cast = &state->cast;
    const skua_world *world = cast->search.world;
    approach path = approach_to(cast, piece, CONVEX_OF(world, piece));
    passage passage = cast->is_thin ? passage_of(&path) : MAY_HIT;
    if (passage == PASSES_BY) return false;
    bool at_corner = passage == PASSES_CORNER;
    meeting met = meet_solid(state, &path, at_corner);
    if (!met.met || (cast->search.skip_inside && starts_in_shape(state, piece, path.start))) return false;
    if (met.inside && entry > 0) return false; // see tree_walk.h, for this and the next
    met.fraction = max_of(entry, met.fraction);
    *out = (part_hit){piece, world->parts[piece.part].shape, met, at_corner};
    return true;
}

static uint64_t key_of_hit(const part_hit *hit) { return pair_key(hit->shape, cell_key(hit->piece)); }

static bool is_before(const part_hit *a, const part_hit *b) {
    if (a->meeting.fraction != b->meeting.fraction) return a->meeting.fraction < b->meeting.fraction;
    if (key_of_hit(a) != key_of_hit(b)) return key_of_hit(a) < key_of_hit(b);
    return a->meeting.inside != b->meeting.inside ? a->meeting.inside : piece_key(a->piece) < piece_key(b->piece);
}

// Cells get the margin that static parts have in the trees.
static void search_cells(piece_search *pieces, const cast *cast, uint32_t part_id) {
    const skua_world *world = cast->search.world;
    bounds box = sk_convex_bounds(&cast->probe.convex, probe_in_part(world, part_id, &cast->probe));
    sk_search_along(pieces, world, part_id, bounds_grow(box, FLUSH_DISTANCE(world) + CONTACT_DISTANCE(world) / 2),
                    unrotate(rotation_of_part(world, part_id), cast->move));
}

// Keeps the first hit in `first`, or with NULL gathers them all in the scratch memory. False if there is no memory.
static bool hit_part(cast_walk *state, walk_stop leaf, part_hit *first, float *limit) {
    skua_world *world = state->cast.search.world;
    __builtin_prefetch(&world->convexes[leaf.child]);
    __builtin_prefetch(&world->convexes[leaf.child].corners[3]);
    __builtin_prefetch(&world->convexes[leaf.child].flags);
    if (!search_accepts(&state->cast.search, &world->parts[leaf.child])) return true;
    piece_search pieces;
    if (!search_ordinary(&pieces, world, leaf.child)) search_cells(&pieces, &state->cast, leaf.child);
    for (pieces.limit = *limit; next_piece(&pieces);) {
        part_hit hit;
        if (!hit_piece(state, pieces.piece, max_of(leaf.entry, pieces.entry), &hit)) continue;
        if (!first && !ARRAY_PUSH(&world->heap, world->queries->hits, hit)) return false;
        if (!first || (first->shape && !is_before(&hit, first))) continue;
        *first = hit;
        pieces.limit = *limit = hit.meeting.fraction;
    }
    return true;
}

static bool is_rewound(const skua_world *world, uint32_t part_id) {
    return world->rewinding && world->bodies[world->parts[part_id].body].owner;
}

// As hit_part, for every part along the way.
static bool find_hits(cast_walk *state, part_hit *first) {
    const cast *cast = &state->cast;
    skua_world *world = cast->search.world;
    tree_walk walk;
    bounds box = sk_convex_bounds(&cast->probe.convex, cast->probe.pose);
    tree_walk_aim(&walk, bounds_grow(box, FLUSH_DISTANCE(cast->search.world)), cast->move);
    float limit = 1;
    for (uint32_t i = 0; i < cast->search.tree_count; i++) {
        tree_walk_start(&walk, WALK_ALONG, cast->search.trees[i].forest, cast->search.trees[i].tree);
        for (walk_stop leaf; (leaf = tree_walk_next(&walk, WALK_ALONG, limit)).child;)
            if (leaf_is_current(&cast->search.trees[i], leaf.child) && !is_rewound(world, leaf.child) &&
                !hit_part(state, leaf, first, &limit))
                return false;
    }
    const id_list rewound = world->rewinding ? sk_id_set_list(&world->owned_bodies) : (id_list){0};
    for (uint32_t i = 0; i < rewound.count; i++)
        FOR_BODY_PARTS (id, world, rewound.ids[i])
            if (world->parts[id].flags & PART_PLACED && !hit_part(state, (walk_stop){id}, first, &limit)) return false;
    return true;
}

static skua_cast_hit describe(const cast *cast, const part_hit *hit) {
    const skua_world *world = cast->search.world;
    const convex *probe = &cast->probe.convex;
    uint32_t body_id = world->parts[hit->piece.part].body;
    pose frame = pose_near(&world->motions[body_id], cast->probe.pose.position);
    pose end = {scale(cast->move, hit->meeting.fraction), cast->probe.pose.rotation};
    vec2 normal = rotate(frame.rotation, hit->meeting.normal), offset = end.position;
    if (!hit->meeting.inside && probe->count == 1)
        offset = sub(to_world(end, probe->corners[0].point), scale(normal, probe->radius));
    else if (!hit->meeting.inside)
        offset = to_world(
            frame, sk_touch_point(CONVEX_OF(world, hit->piece), probe, relative_pose(frame, end), hit->meeting.normal));
    return (skua_cast_hit){.shape = shape_handle(world, hit->shape),
                           .body = body_handle(world, body_id),
                           .point = add(cast->probe.pose.position, offset),
                           .normal = normal,
                           .fraction = hit->meeting.fraction,
                           .inside = hit->meeting.inside,
                           .cell = sk_cell_of(world, hit->piece)};
}

// Leaves the index of each shape's or cell's first hit in the low half of the scratch keys, in order. False if there is
// no memory.
static bool order_hits(skua_world *world) {
    query_memory *memory = world->queries;
    const part_hit *hits = memory->hits.items;
    memory->keys.count = 0;
    if (!ARRAY_RESERVE(&world->heap, memory->keys, memory->hits.count)) return false;
    uint64_t *keys = memory->keys.items;
    for (uint32_t i = 0; i < memory->hits.count; i++) keys[memory->keys.count++] = pair_key(cell_key(hits[i].piece), i);
    if (has_tile_maps(world) && !sk_sort_keys(world, 32, 64)) return false;
    for (uint32_t i = 0; i < memory->hits.count; i++)
        keys[i] = pair_key(hits[(uint32_t)keys[i]].shape, (uint32_t)keys[i]);
    if (!sk_sort_keys(world, 32, 32 + ID_BITS)) return false;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < memory->hits.count; i++) {
        uint32_t index = (uint32_t)keys[i];
        const part_hit *last = kept ? &hits[(uint32_t)keys[kept - 1]] : NULL;
        if (!last || key_of_hit(last) != key_of_hit(&hits[index]))
            kept++;
        else if (!is_before(&hits[index], last))
            continue;
        keys[kept - 1] = (uint64_t)ordered_bits(hits[index].meeting.fraction) << 32 | index;
    }
    memory->keys.count = kept;
    return sk_sort_keys(world, 32, 64);
}

// A ray that enters a solid at a seam meets the shapes on both sides. This keeps the first.
static void merge_seam_hits(const cast *cast) {
    const skua_world *world = cast->search.world;
    query_memory *memory = world->queries;
    const part_hit *last = NULL;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < memory->keys.count; i++) {
        const part_hit *hit = &memory->hits.items[(uint32_t)memory->keys.items[i]];
        if (last && last->at_corner && hit->at_corner && !hit->meeting.inside &&
            (hit->meeting.fraction - last->meeting.fraction) * cast->distance <= 2 * FLUSH_DISTANCE(world) &&
            may_be_one_solid(world, last->piece, hit->piece))
            continue;
        memory->keys.items[kept++] = memory->keys.items[i];
        last = hit;
    }
    memory->keys.count = kept;
}

static float width_across(const placed_probe *probe, vec2 move) {
    const convex *shape = &probe->convex;
    if (shape->count == 1) return 2 * shape->radius;
    vec2 across = unrotate(probe->pose.rotation, left_of(direction_of(move)));
    return sk_convex_support(shape, across).height + sk_convex_support(shape, negate(across)).height +
           2 * shape->radius;
}

static bool start_walk(cast_walk *state, skua_world *world, vec2 move, const skua_query_filter *filter) {
    cast *cast = &state->cast;
    if (!sk_check_vector(world, "move", move, LONGEST_QUERY) || !sk_search_start(&cast->search, world, filter))
        return false;
    cast->move = move;
    cast->distance = length(move);
    cast->is_thin = width_across(&cast->probe, move) <= FLUSH_DISTANCE(world);
    state->judged_shape = 0;
    state->trusts_faces = state->skipped = state->starts_in_judged = false;
    return true;
}

static skua_cast_hit refused_cast(const skua_world *world) { return (skua_cast_hit){.result = refusal(world)}; }

static bool is_on_surface(const cast *cast, const part_hit *hit) {
    approach path = approach_to(cast, hit->piece, CONVEX_OF(cast->search.world, hit->piece));
    return hit->at_corner || hit->meeting.inside || !sk_is_met_from_within(&path, hit->meeting);
}

static skua_cast_hit first_hit(cast_walk *state, skua_world *world, vec2 move, const skua_query_filter *filter) {
    part_hit first = {0};
    if (!start_walk(state, world, move, filter)) return refused_cast(world);
    state->trusts_faces = state->cast.is_thin;
    find_hits(state, &first);
    // Every walk visits all that the probe starts in, so `skipped` does not depend on the trees' shape.
    if (first.shape && state->trusts_faces && state->skipped && !is_on_surface(&state->cast, &first)) {
        first = (part_hit){0};
        state->trusts_faces = false;
        find_hits(state, &first);
    }
    return first.shape ? describe(&state->cast, &first) : (skua_cast_hit){0};
}

static int all_hits(cast_walk *state, skua_world *world, vec2 move, const skua_query_filter *filter, skua_cast_hit *out,
                    int capacity) {
    if (!check_output(world, out, capacity) || !start_walk(state, world, move, filter)) return REFUSED_COUNT;
    query_memory *memory = world->queries;
    memory->hits.count = 0;
    if (!find_hits(state, NULL) || !order_hits(world)) {
        sk_out_of_memory(world);
        return REFUSED_COUNT;
    }
    merge_seam_hits(&state->cast);
    for (int i = 0; i < capacity && i < (int)memory->keys.count; i++)
        out[i] = describe(&state->cast, &memory->hits.items[(uint32_t)memory->keys.items[i]]);
    return (int)memory->keys.count;
}

static bool place_ray(placed_probe *out, skua_world *world, vec2 origin) {
    *out = (placed_probe){point_convex(0), {origin, NO_ROTATION}};
    return check_point(world, "origin", origin);
}

skua_cast_hit skua_query_cast_ray(skua_world *world, skua_vec2 origin, skua_vec2 move,
                                  const skua_query_filter *filter) {
    STANDARD_FLOATS;
    cast_walk state;
    return place_ray(&state.cast.probe, world, origin) ? first_hit(&state, world, move, filter) : refused_cast(world);
}

skua_cast_hit skua_query_cast_shape(skua_world *world, const skua_probe *probe, skua_vec2 move,
                                    const skua_query_filter *filter) {
    STANDARD_FLOATS;
    cast_walk state;
    return sk_place_probe(&state.cast.probe, world, probe) ? first_hit(&state, world, move, filter)
                                                           : refused_cast(world);
}

int skua_query_cast_ray_all(skua_world *world, skua_vec2 origin, skua_vec2 move, const skua_query_filter *filter,
                            skua_cast_hit *out, int capacity) {
    STANDARD_FLOATS;
    cast_walk state;
    return place_ray(&state.cast.probe, world, origin) ? all_hits(&state, world, move, filter, out, capacity)
                                                       : REFUSED_COUNT;
}

int skua_query_cast_shape_all(skua_world *world, const skua_probe *probe, skua_vec2 move,
                              const skua_query_filter *filter, skua_cast_hit *out, int capacity) {
    STANDARD_FLOATS;
    cast_walk state;
    return sk_place_probe(&state.cast.probe, world, probe) ? all_hits(&state, world, move, filter, out, capacity)
                                                           : REFUSED_COUNT;
}
