// The nearest point of any shape.
#include "query/search.h"

// So few cells are quicker to go through than to halve.
enum { FEW_CELLS = 8 };

typedef struct candidate {
    piece piece;
    uint64_t key;     // its answer_key
    separation apart; // in the part's frame
} candidate;

// A search at one part.
typedef struct part_search {
    const skua_world *world;
    uint32_t part;
    vec2 point;  // in its frame
    float entry; // see tree_walk.h
    candidate *best;
} part_search;

static bool is_nearer(const candidate *a, const candidate *b) {
    if (a->apart.distance != b->apart.distance) return a->apart.distance < b->apart.distance;
    return a->key != b->key ? a->key < b->key : piece_key(a->piece) < piece_key(b->piece);
}

static void try_piece(const part_search *at, piece piece, float entry) {
    candidate next = {piece, answer_key(at->world, piece), sk_convex_distance(CONVEX_OF(at->world, piece), at->point)};
    next.apart.distance = max_of(entry, next.apart.distance);
    if (is_nearer(&next, at->best)) *at->best = next;
}

static float entry_of(const part_search *at, cell_range range) {
    tree_walk walk;
    tree_walk_aim(&walk, (bounds){at->point, at->point}, (vec2){0, 0});
    bounds box = with_margin(sk_range_bounds(map_of(at->world, at->part), range), (vec2){0, 0});
    return max_of(walk_entry(&walk, WALK_AROUND, &box), at->entry);
}

typedef struct pending_range {
    cell_range range;
    float entry;
} pending_range;

// Halves the grid as if it were a tree, and takes the nearer half first.
static void try_cells(const part_search *at) {
    _Static_assert(SKUA_MAX_CELLS <= 1ULL << (TREE_MAX_HEIGHT - 3), "each halving leaves one more range pending");
    pending_range pending[TREE_MAX_HEIGHT];
    pending[0] = (pending_range){whole_range(map_of(at->world, at->part)), at->entry};
    for (uint32_t count = 1; count > 0;) {
        pending_range next = pending[--count], halves[] = {next, next};
        if (next.entry > at->best->apart.distance) continue;
        int32_t sizes[] = {next.range.high[0] - next.range.low[0] + 1, next.range.high[1] - next.range.low[1] + 1};
        if (sizes[0] * sizes[1] <= FEW_CELLS) {
            piece_search found;
            sk_search_range(&found, at->world, at->part, next.range);
            while (next_piece(&found)) try_piece(at, found.piece, next.entry);
            continue;
        }
        int axis = sizes[1] > sizes[0];
        halves[1].range.low[axis] += sizes[axis] / 2, halves[0].range.high[axis] = halves[1].range.low[axis] - 1;
        for (int i = 0; i < 2; i++) halves[i].entry = entry_of(at, halves[i].range);
        bool nearer = halves[1].entry < halves[0].entry;
        pending[count++] = halves[!nearer], pending[count++] = halves[nearer];
    }
}

static candidate find_nearest(const search *search, vec2 point, float range) {
    const skua_world *world = search->world;
    candidate best = {.key = UINT64_MAX, .apart.distance = range};
    tree_walk walk;
    tree_walk_aim(&walk, (bounds){point, point}, (vec2){0, 0});
    for (uint32_t i = 0; i < search->tree_count; i++) {
        tree_walk_start(&walk, WALK_AROUND, search->trees[i].forest, search->trees[i].tree);
        for (walk_stop leaf; (leaf = tree_walk_next(&walk, WALK_AROUND, best.apart.distance)).child;) {
            const part *part = &world->parts[leaf.child];
            if (!leaf_is_current(&search->trees[i], leaf.child) || !search_accepts(search, part)) continue;
            part_search at = {world, leaf.child, point_in_body(&world->motions[part->body], point), leaf.entry, &best};
            if (is_map_part(part))
                try_cells(&at);
            else
                try_piece(&at, (piece){leaf.child, 0}, leaf.entry);
        }
    }
    if (!has_soft_bodies(world) || (best.piece.part && best.apart.distance == 0)) return best;
    FOR_SOFT_BODIES (soft, world) {
        const uint32_t id = skin_part_round(search, soft, point);
        if (id) return (candidate){.piece = {id, 0}};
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
    if (!best.piece.part) return (skua_nearest){0};
    vec2 normal = rotate(rotation_of_part(world, best.piece.part), best.apart.normal);
    return (skua_nearest){.shape = shape_handle(world, world->parts[best.piece.part].shape),
                          .body = body_handle(world, world->parts[best.piece.part].body),
                          .point = sub(point, scale(normal, best.apart.distance)),
                          .normal = normal,
                          .distance = best.apart.distance,
                          .inside = best.apart.distance == 0,
                          .cell = sk_cell_of(world, best.piece)};
}
