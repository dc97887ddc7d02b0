#include "query/search.h"

#include "base/sort.h"

_Static_assert(SKUA_MAX_PROBE_POINTS <= MAX_CORNERS, "a probe is one convex");

static void free_queries(skua_world *world) {
    query_memory *memory = world->queries;
    ARRAY_FREE(&world->heap, memory->hits);
    ARRAY_FREE(&world->heap, memory->keys);
    ARRAY_FREE(&world->heap, memory->spare_keys);
    ARRAY_FREE(&world->heap, memory->part_pushes);
    ARRAY_FREE(&world->heap, memory->pushes);
    ARRAY_FREE(&world->heap, memory->rewound);
    sk_release(&world->heap, memory);
}

static bool create_queries(skua_world *world) {
    world->queries = sk_allocate(&world->heap, sizeof *world->queries);
    if (!world->queries) return false;
    *world->queries = (query_memory){0};
    world->free_queries = free_queries;
    return true;
}

static void include_tree(search *search, const forest *forest, uint32_t tree) {
    if (!tree_is_empty(forest, tree)) search->trees[search->tree_count++] = (tree_view){forest, tree};
}

bool sk_search_start(search *out, skua_world *world, const skua_query_filter *filter) {
    static const skua_query_filter defaults = {0};
    if (!filter) filter = &defaults;
    *out = (search){.world = world,
                    .filter = {filter->category, filter->ignore, filter->group},
                    .ignored_flags = filter->sensors ? 0 : PART_SENSOR,
                    .skip_inside = filter->skip_inside,
                    .one_way_as_solid = filter->one_way_as_solid};
    if (!world) return false;
    if (filter->ignore_body.id) {
        out->ignored_body = sk_table_find(world, TABLE_BODIES, filter->ignore_body.id);
        if (!out->ignored_body)
            return !sk_refuse(world, SKUA_BAD_HANDLE, "filter.ignore_body names no body; it may have been destroyed");
        out->ignores_hub = is_hub(world, out->ignored_body);
    }
    if ((!world->queries && !create_queries(world)) || !sk_update_awake_parts(world)) return !sk_out_of_memory(world);
    for (uint32_t tree = 0; tree < TREE_COUNT; tree++) sk_tree_tidy(&world->heap, &world->trees, tree);
    // The level comes first, because its walls cut most casts short.
    include_tree(out, &world->trees, FIXED_TREE);
    include_tree(out, &world->trees, SLEEPING_TREE);
    out->tree_count += sk_lazy_tree_views(&world->lookups.awake_parts, out->trees + out->tree_count);
    if (filter->sensors) include_tree(out, &world->trees, SENSOR_TREE);
    return true;
}

// The solid itself keeps a sensor to its own cell.
bool sk_joins_visited(const void *context, uint32_t part) {
    const visit *visit = context;
    const skua_world *world = visit->search->world;
    return search_accepts(visit->search, &world->parts[part]) &&
           may_be_one_solid(world, visit->piece, (piece){part, visit->piece.cell});
}

bool sk_is_held(solid *solid) {
    const skua_world *world = solid->world;
    piece visited = visited_piece(solid);
    pose where = solid->visitor_pose;
    if (solid->ignores_one_way || !is_one_way_piece(world, visited) ||
        sk_is_on_solid_side(world, visited, solid->visitor, where))
        return true;
    // Beside a seam the part's own way out is sideways, though the probe has barely sunk below the top.
    vec2 side = direction_of(piece_one_way(world, visited));
    solid->visitor_pose.position = add(where.position, scale(side, CONTACT_DISTANCE(world)));
    return !convexes_touch(CONVEX_OF(world, visited), solid->visitor, solid->visitor_pose);
}

void sk_box_search_start(box_search *out, const search *search, bounds box) {
    out->search = search;
    out->next_tree = out->next = out->count = out->query.count = 0;
    out->query.box = with_margin(box, (vec2){0, 0});
}

bool sk_box_search_more(box_search *boxes) {
    const search *search = boxes->search;
    uint32_t count = 0;
    while (count < SEARCH_BATCH) {
        uint32_t id = tree_query_next(&boxes->query);
        if (id) {
            __builtin_prefetch(&search->world->parts[id]);
            boxes->batch[count] = id;
            count += leaf_is_current(&search->trees[boxes->next_tree - 1], id);
        } else if (boxes->next_tree < search->tree_count) {
            tree_view next = search->trees[boxes->next_tree++];
            tree_query_start(&boxes->query, next.forest, next.tree, boxes->query.box);
        } else {
            break;
        }
    }
    boxes->next = 0;
    boxes->count = count;
    return count > 0;
}

static bool check_probe(skua_world *world, const skua_probe *probe) {
    if (!check_point(world, "probe.position", probe->position) ||
        !check_size(world, "probe.angle", probe->angle, SKUA_MAX_ANGLE) ||
        !sk_check_range(world, "probe.radius", probe->radius, 0, SKUA_MAX_COORDINATE) ||
        !sk_check_range(world, "probe.size.x", probe->size.x, 0, SKUA_MAX_COORDINATE) ||
        !sk_check_range(world, "probe.size.y", probe->size.y, 0, SKUA_MAX_COORDINATE) ||
        !sk_check_range(world, "probe.count", (float)probe->count, 0, SKUA_MAX_PROBE_POINTS))
        return false;
    if (!probe->count) return true;
    if (!sk_check_given(world, "probe.points", probe->points) ||
        !sk_check(world, is_zero(probe->size), "probe.size and probe.points are both given; give one"))
        return false;
    for (int i = 0; i < probe->count; i++)
        if (!check_point(world, "probe.points[]", probe->points[i])) return false;
    return true;
}

bool sk_place_probe(placed_probe *out, skua_world *world, const skua_probe *probe) {
    if (!sk_check_given(world, "probe", probe) || !check_probe(world, probe)) return false;
    out->pose = (pose){probe->position, probe->angle != 0 ? sk_rotation_of(probe->angle) : NO_ROTATION};
    if (probe->count)
        out->convex = sk_convex_hull(probe->points, (uint32_t)probe->count, 0);
    else if (!is_zero(probe->size))
        out->convex = sk_box_convex((bounds){scale(probe->size, -0.5F), scale(probe->size, 0.5F)});
    else
        out->convex = point_convex(0);
    out->convex.radius = probe->radius;
    out->convex.thickness += probe->radius;
    out->convex.reach += probe->radius;
    return true;
}

bool sk_sort_keys(skua_world *world, uint32_t low_bit, uint32_t high_bit) {
    query_memory *memory = world->queries;
    uint32_t count = memory->keys.count;
    if (!ARRAY_RESERVE(&world->heap, memory->spare_keys, count)) return false;
    const uint64_t *sorted = sk_sort(memory->keys.items, memory->spare_keys.items, count, low_bit, high_bit);
    if (sorted != memory->keys.items) memcpy(memory->keys.items, sorted, count * sizeof *sorted);
    return true;
}
