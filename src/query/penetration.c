// How deep a probe lies in what it overlaps, and which way is out. Each part proposes a push, which world/solid.h turns
// to an open face of its solid or rules out.
#include "query/search.h"
#include "world/extras.h"

// How far the probe must go along a normal to be clear of the part, given a distance that is enough.
static float depth_along(const convex *target, const convex *probe, pose where, vec2 normal, float enough) {
    where.position = add(where.position, scale(normal, enough));
    meeting met = sk_convex_cast(target, probe, where, scale(normal, -enough));
    return met.met ? enough * (1 - met.fraction) : 0;
}

// Where the probe will touch the part once it is pushed out.
static vec2 exit_point(const convex *target, const convex *probe, pose where, vec2 normal, float depth) {
    where.position = add(where.position, scale(normal, depth));
    vec2 point = sk_touch_point(target, probe, where, normal);
    separation off = sk_convex_distance(target, point);
    return sub(point, scale(off.normal, off.distance));
}

static float depth_below(const convex *probe, pose where, surface plane) {
    float foot = sk_convex_support(probe, unrotate(where.rotation, negate(plane.normal))).height + probe->radius;
    return foot - dot(sub(where.position, plane.point), plane.normal);
}

// False if the part does not push the probe.
static bool find_push(const search *search, const placed_probe *placed, piece piece, part_push *out) {
    const skua_world *world = search->world;
    const convex *target = CONVEX_OF(world, piece), *probe = &placed->convex;
    uint32_t id = piece.part;
    visit visit = {search, piece};
    solid solid = solid_for_probe(&visit, probe, probe_in_part(world, id, placed));
    pose where = solid.visitor_pose;
    separation apart = sk_convex_separation(target, probe, where);
    if (apart.distance > 0 || !convexes_touch(target, probe, where) || !sk_is_held(&solid)) return false;
    float depth = 0 - apart.distance;
    vec2 point = exit_point(target, probe, where, apart.normal, depth);
    surface found = sk_find_surface(&solid, point, apart.normal);
    if (found.kind == SURFACE_NONE) return false;
    if (found.kind != SURFACE_AS_FOUND) depth = max_of(depth_below(probe, where, found), 0);
    if (found.kind == SURFACE_FACE) {
        depth = depth_along(target, probe, where, found.normal, depth);
        found.point = exit_point(target, probe, where, found.normal, depth);
    }
    pose frame = pose_near(&world->motions[world->parts[id].body], placed->pose.position);
    *out = (part_push){piece, add(placed->pose.position, to_world(frame, found.point)),
                       rotate(frame.rotation, found.normal), depth};
    return true;
}

// Leaves the pushes' indices in the low half of the scratch keys: the deepest first, and then by shape and part.
static bool order_pushes(skua_world *world) {
    query_memory *memory = world->queries;
    const part_push *pushes = memory->part_pushes.items;
    uint32_t count = memory->part_pushes.count;
    if (!ARRAY_RESERVE(&world->heap, memory->keys, count)) return false;
    uint64_t *keys = memory->keys.items;
    memory->keys.count = count;
    for (uint32_t i = 0; i < count; i++) keys[i] = i;
    for (int pass = 0; pass < 3; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const part_push *push = &pushes[(uint32_t)keys[i]];
            uint32_t fields[] = {push->piece.cell ? push->piece.cell : push->piece.part,
                                 world->parts[push->piece.part].shape, ~ordered_bits(push->depth)};
            keys[i] = (uint64_t)fields[pass] << 32 | (uint32_t)keys[i];
        }
        if (!sk_sort_keys(world, 32, 64)) return false;
    }
    return true;
}

// Whether a shorter push from the same solid takes the probe clear of this one's part, as it may round an outer corner.
static bool is_needless(const skua_world *world, const placed_probe *probe, const part_push *push) {
    const query_memory *memory = world->queries;
    for (uint32_t i = 0; i < memory->part_pushes.count; i++) {
        const part_push *other = &memory->part_pushes.items[i];
        if (other->depth >= push->depth || dot(other->normal, push->normal) >= SAME_NORMAL_COSINE ||
            !may_be_one_solid(world, push->piece, other->piece))
            continue;
        pose where = probe_in_part(world, push->piece.part, probe);
        vec2 shift = scale(other->normal, other->depth + FLUSH_DISTANCE(world));
        where.position = add(where.position, unrotate(rotation_of_part(world, push->piece.part), shift));
        if (!convexes_touch(CONVEX_OF(world, push->piece), &probe->convex, where)) return true;
    }
    return false;
}

// Keeps only the deepest push of a solid in each direction, so that a floor of tiles gives one.
static void merge_pushes(skua_world *world, const placed_probe *probe) {
    query_memory *memory = world->queries;
    uint64_t *keys = memory->keys.items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < memory->keys.count; i++) {
        const part_push *push = &memory->part_pushes.items[(uint32_t)keys[i]];
        bool is_new = true;
        for (uint32_t k = 0; k < kept && is_new; k++) {
            const part_push *deeper = &memory->part_pushes.items[(uint32_t)keys[k]];
            is_new = dot(push->normal, deeper->normal) < SAME_NORMAL_COSINE ||
                     !may_be_one_solid(world, push->piece, deeper->piece);
        }
        if (is_new && !is_needless(world, probe, push)) keys[kept++] = keys[i];
    }
    memory->keys.count = kept;
}

// False if there is no memory.
static bool gather_pushes(const search *search, const placed_probe *probe) {
    skua_world *world = search->world;
    world->queries->part_pushes.count = 0;
    box_search boxes;
    sk_box_search_start(&boxes, search, sk_convex_bounds(&probe->convex, probe->pose));
    for (uint32_t id; (id = box_search_next(&boxes));) {
        FOR_PIECES_IN (found, world, id, sk_convex_bounds(&probe->convex, probe_in_part(world, id, probe))) {
            part_push push;
            if (find_push(search, probe, found.piece, &push) &&
                !ARRAY_PUSH(&world->heap, world->queries->part_pushes, push))
                return false;
        }
    }
    return order_pushes(world);
}

int skua_query_penetration_all(skua_world *world, const skua_probe *probe, const skua_query_filter *filter,
                               skua_penetration *out, int capacity) {
    STANDARD_FLOATS;
    placed_probe placed;
    search search;
    if (!world || !check_has_extras(world, "penetration") || !sk_place_probe(&placed, world, probe) ||
        !check_output(world, out, capacity) || !sk_search_start(&search, world, filter))
        return REFUSED_COUNT;
    // The solid looks for a way out only for a visitor that has a size.
    placed.convex.reach = max_of(placed.convex.reach, FLUSH_DISTANCE(world));
    if (!gather_pushes(&search, &placed)) {
        sk_out_of_memory(world);
        return REFUSED_COUNT;
    }
    merge_pushes(world, &placed);
    const query_memory *memory = world->queries;
    for (int i = 0; i < capacity && i < (int)memory->keys.count; i++) {
        const part_push *push = &memory->part_pushes.items[(uint32_t)memory->keys.items[i]];
        const part *part = &world->parts[push->piece.part];
        out[i] = (skua_penetration){.shape = shape_handle(world, part->shape),
                                    .body = body_handle(world, part->body),
                                    .point = push->point,
                                    .normal = push->normal,
                                    .depth = push->depth,
                                    .cell = sk_cell_of(world, push->piece)};
    }
    return (int)memory->keys.count;
}

skua_penetration skua_query_penetration(skua_world *world, const skua_probe *probe, const skua_query_filter *filter) {
    skua_penetration deepest = {0};
    if (skua_query_penetration_all(world, probe, filter, &deepest, 1) < 0) deepest.result = refusal(world);
    return deepest;
}
