// Explosions. A body is judged as one silhouette, so its push does not depend on how it is split into shapes or parts.
// So is a jelly or a balloon, which is pushed at its hub.
// Every push is worked out before any is given, so that running out of memory changes nothing.
#include "query/search.h"
#include "world/fluid.h"

typedef struct blast {
    search search;
    skua_explosion def;
    float reach; // m: radius and falloff
} blast;

static uint32_t pushed_for(const skua_world *world, uint32_t body_id) {
    return has_soft_bodies(world) && is_skin_link(world, body_id) ? whole_of(world, body_id) : body_id;
}

// Goes through a body and, if that is a hub, its links.
#define FOR_BODIES_OF(id, world, whole)                                                                                \
    for (uint32_t id = (whole); (id);                                                                                  \
         (id) = is_hub(world, whole) && next_in_skin(world, id) != (whole) ? next_in_skin(world, id) : 0)

// Lists the dynamic bodies that may be in range, in order of id, as pushes of nothing. False if there is no memory.
static bool list_bodies(const blast *blast) {
    skua_world *world = blast->search.world;
    query_memory *memory = world->queries;
    memory->keys.count = memory->pushes.count = 0;
    box_search boxes;
    sk_box_search_start(&boxes, &blast->search,
                        bounds_grow((bounds){blast->def.center, blast->def.center}, blast->reach));
    for (uint32_t id; (id = box_search_next(&boxes));)
        if (world->parts[id].flags & PART_DYNAMIC &&
            !ARRAY_PUSH(&world->heap, memory->keys, pushed_for(world, world->parts[id].body)))
            return false;
    if (has_soft_bodies(world))
        FOR_SOFT_BODIES (soft, world)
            if (skin_part_round(&blast->search, soft, blast->def.center) &&
                !ARRAY_PUSH(&world->heap, memory->keys, hub_body(world, soft)))
                return false;
    if (!sk_sort_keys(world, 0, ID_BITS)) return false;
    const uint64_t *ids = memory->keys.items;
    for (uint32_t i = 0; i < memory->keys.count; i++)
        if ((i == 0 || ids[i] != ids[i - 1]) &&
            !ARRAY_PUSH(&world->heap, memory->pushes, (blast_push){.body = (uint32_t)ids[i]}))
            return false;
    return true;
}

// `center` and the result are in the body's frame.
static separation nearest_of_body(const blast *blast, uint32_t body_id, vec2 center) {
    const skua_world *world = blast->search.world;
    separation nearest = {.distance = NEVER_ENTERED};
    if (is_hub(world, body_id) && skin_part_round(&blast->search, soft_body_of(world, body_id), blast->def.center))
        return (separation){0};
    FOR_BODIES_OF (id, world, body_id) {
        const pose own = pose_in_frame(world, body_id, id);
        FOR_BODY_PIECES (found, world, id) {
            if (!search_accepts(&blast->search, &world->parts[found.piece.part])) continue;
            separation apart = sk_convex_distance(CONVEX_OF(world, found.piece), to_local(own, center));
            apart.normal = rotate(own.rotation, apart.normal);
            if (apart.distance < nearest.distance) nearest = apart;
        }
    }
    return nearest;
}

// The length of the union of the parts' shadows across the push, as far to each side as the blast reaches. `view` is
// the blast's frame in the body's, with x along the push. False if there is no memory.
static bool measure_width(const blast *blast, uint32_t body_id, pose view, float *width) {
    skua_world *world = blast->search.world;
    query_memory *memory = world->queries;
    memory->keys.count = 0;
    FOR_BODIES_OF (id, world, body_id) {
        pose body_in_view = relative_pose(view, pose_in_frame(world, body_id, id));
        FOR_BODY_PIECES (found, world, id) {
            if (!search_accepts(&blast->search, &world->parts[found.piece.part])) continue;
            bounds seen = sk_convex_bounds(CONVEX_OF(world, found.piece), body_in_view);
            if (!ARRAY_PUSH(&world->heap, memory->keys,
                            (uint64_t)ordered_bits(seen.low.y) << 32 | ordered_bits(seen.high.y)))
                return false;
        }
    }
    if (!sk_sort_keys(world, 32, 64)) return false;
    float covered_to = -blast->reach;
    *width = 0;
    for (uint32_t i = 0; i < memory->keys.count; i++) {
        float low = max_of(from_ordered_bits((uint32_t)(memory->keys.items[i] >> 32)), covered_to);
        float high = min_of(from_ordered_bits((uint32_t)memory->keys.items[i]), blast->reach);
        if (high <= low) continue;
        *width += high - low;
        covered_to = high;
    }
    return true;
}

// False if there is no memory.
static bool aim_push(const blast *blast, blast_push *push) {
    const skua_world *world = blast->search.world;
    pose frame = world->motions[push->body].pose;
    vec2 center = point_in_body(&world->motions[push->body], blast->def.center);
    separation nearest = nearest_of_body(blast, push->body, center);
    if (nearest.distance > blast->reach) return true;
    vec2 direction = negate(nearest.normal), point = add(center, scale(direction, nearest.distance));
    if (nearest.distance == 0) {
        point = world->bodies[push->body].center;
        direction = direction_of(sub(point, center));
        if (is_zero(direction)) direction = unrotate(frame.rotation, (vec2){0, 1}); // no way is better than up
    }
    float width = 0, strength = blast->def.impulse_per_meter;
    if (!measure_width(blast, push->body, (pose){center, direction}, &width)) return false;
    if (nearest.distance > blast->def.radius) strength *= (blast->reach - nearest.distance) / blast->def.falloff;
    push->impulse = clamp_vector(scale(rotate(frame.rotation, direction), strength * width), SKUA_MAX_MAGNITUDE);
    push->point = clamp_vector(to_world(frame, point), SKUA_MAX_COORDINATE);
    return true;
}

skua_result skua_world_explode(skua_world *world, const skua_explosion *explosion) {
    STANDARD_FLOATS;
    blast blast;
    if (!sk_check_given(world, "explosion", explosion) || !check_point(world, "center", explosion->center) ||
        !sk_check_range(world, "radius", explosion->radius, 0, SKUA_MAX_COORDINATE) ||
        !sk_check_range(world, "falloff", explosion->falloff, 0, SKUA_MAX_COORDINATE) ||
        !sk_check(world, explosion->radius + explosion->falloff > 0, "radius and falloff are both 0; give one") ||
        !check_size(world, "impulse_per_meter", explosion->impulse_per_meter, SKUA_MAX_MAGNITUDE) ||
        !sk_search_start(&blast.search, world, &explosion->filter))
        return refusal(world);
    blast.def = *explosion;
    blast.reach = explosion->radius + explosion->falloff;
    if (!list_bodies(&blast)) return sk_out_of_memory(world);
    blast_push *pushes = world->queries->pushes.items;
    uint32_t count = world->queries->pushes.count;
    for (uint32_t i = 0; i < count; i++)
        if (!aim_push(&blast, &pushes[i])) return sk_out_of_memory(world);
    for (uint32_t i = 0; i < count; i++)
        skua_body_apply_impulse_at(world, body_handle(world, pushes[i].body), pushes[i].impulse, pushes[i].point);
    if (has_fluids(world)) sk_blast_particles(world, explosion);
    return SKUA_OK;
}
