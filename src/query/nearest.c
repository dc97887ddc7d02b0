// The nearest point of any shape.
#include "query/search.h"

typedef struct candidate {
    uint32_t part, shape;
    separation apart; // in the part's frame
} candidate;

static bool is_nearer(const candidate *a, const candidate *b) {
    if (a->apart.distance != b->apart.distance) return a->apart.distance < b->apart.distance;
    return a->shape != b->shape ? a->shape < b->shape : a->part < b->part;
}

static candidate find_nearest(const search *search, vec2 point, float range) {
    const skua_world *world = search->world;
    candidate best = {.shape = UINT32_MAX, .apart.distance = range};
    tree_walk walk;
    tree_walk_aim(&walk, (bounds){point, point}, (vec2){0, 0});
    for (uint32_t i = 0; i < search->tree_count; i++) {
        tree_walk_start(&walk, WALK_AROUND, search->trees[i].forest, search->trees[i].tree);
        for (walk_stop leaf; (leaf = tree_walk_next(&walk, WALK_AROUND, best.apart.distance)).child;) {
            uint32_t id = leaf.child;
            if (!leaf_is_current(&search->trees[i], id) || !search_accepts(search, &world->parts[id])) continue;
            candidate next = {
                id, world->parts[id].shape,
                sk_convex_distance(&world->convexes[id], point_in_body(&world->motions[world->parts[id].body], point))};
            next.apart.distance = max_of(leaf.entry, next.apart.distance); // see tree_walk.h
            if (is_nearer(&next, &best)) best = next;
        }
    }
    return best;
}

skua_nearest skua_query_nearest(skua_world *world, skua_vec2 point, float range, const skua_query_filter *filter) {
    STANDARD_FLOATS;
    search search;
    if (!check_point(world, "point", point) || !sk_check_range(world, "range", range, 0, SKUA_ANY_RANGE) ||
        !sk_search_start(&search, world, filter))
        return (skua_nearest){.result = refusal(world)};
    candidate best = find_nearest(&search, point, range);
    if (!best.part) return (skua_nearest){0};
    vec2 normal = rotate(rotation_of_part(world, best.part), best.apart.normal);
    return (skua_nearest){.shape = shape_handle(world, best.shape),
                          .body = body_handle(world, world->parts[best.part].body),
                          .point = sub(point, scale(normal, best.apart.distance)),
                          .normal = normal,
                          .distance = best.apart.distance,
                          .inside = best.apart.distance == 0};
}
