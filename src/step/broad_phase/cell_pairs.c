// Pairs with cells of tile maps. The searches propose a map's part with another part whenever either has moved, and
// that expands to the pairs of their pieces whose AABBs overlap. A cell's AABB is worked out, and not kept.
#include "base/sort.h"
#include "geometry/manifold.h"
#include "step/step.h"

static prediction path_of(const stepper *step, uint32_t part_id) {
    return step->paths.predictions.items[step->world->parts[part_id].body];
}

// The fat AABB that the piece would have as a part of its own.
static bounds aabb_of(const stepper *step, piece piece, const convex *shape) {
    const part *part = &step->world->parts[piece.part];
    if (!is_cell(piece)) return part->fat_aabb;
    prediction path = path_of(step, piece.part);
    bounds box = sk_resting_aabb(step->world, part->body, shape);
    return bounds_grow(bounds_join(box, (bounds){add(box.low, path.move), add(box.high, path.move)}), path.swing);
}

// Holds the place of every cell of the part whose AABB overlaps the box.
static bounds within_reach(const stepper *step, uint32_t part_id, bounds box) {
    const skua_world *world = step->world;
    prediction path = path_of(step, part_id);
    bool moves = world->motions[world->parts[part_id].body].flags & (MOTION_DYNAMIC | MOTION_KINEMATIC);
    box = bounds_join(box, (bounds){sub(box.low, path.move), sub(box.high, path.move)});
    return bounds_grow(box, CONTACT_DISTANCE(world) / 2 + (moves ? MAX_AABB_MARGIN(world) : 0) + path.swing);
}

bool sk_cell_pair_lasts(const stepper *step, const contact_pair *pair) {
    const skua_world *world = step->world;
    piece a = piece_a(pair), b = piece_b(pair);
    if (world->edited_blocks.count && (sk_cell_is_edited(world, a) || sk_cell_is_edited(world, b))) return false;
    return bounds_overlap(aabb_of(step, a, CONVEX_OF(world, a)), aabb_of(step, b, CONVEX_OF(world, b)));
}

static skua_result pair_with_part(stepper *step, piece own, uint32_t other_id) {
    skua_world *world = step->world;
    const convex *shape = CONVEX_OF(world, own);
    bounds box = aabb_of(step, own, shape);
    if (!bounds_overlap(box, world->parts[other_id].fat_aabb)) return SKUA_OK;
    FOR_PIECES_NEAR (found, world, other_id, within_reach(step, other_id, box)) {
        const convex *other = CONVEX_OF(world, found.piece);
        if (shape->flags & other->flags & CONVEX_LINE || !bounds_overlap(box, aabb_of(step, found.piece, other)))
            continue;
        if (step->new_pairs.count >= SKUA_MAX_PAIRS) return sk_too_many_pairs(world, OF_NEAR_SHAPES);
        piece_pair made = is_in_pair_order(shape, own.part, other, other_id) ? (piece_pair){own, found.piece}
                                                                             : (piece_pair){found.piece, own};
        if (!ARRAY_PUSH(&world->heap, step->new_pairs, made)) return sk_out_of_memory(world);
    }
    return SKUA_OK;
}

skua_result sk_expand_pair(stepper *step, uint32_t part_a, uint32_t part_b) {
    const skua_world *world = step->world;
    // The outer loop takes the ordinary part, if there is one.
    bool swaps = !is_map_part(&world->parts[part_b]);
    uint32_t outer = swaps ? part_b : part_a, inner = swaps ? part_a : part_b;
    FOR_PIECES_NEAR (found, world, outer, within_reach(step, outer, world->parts[inner].fat_aabb)) {
        skua_result result = pair_with_part(step, found.piece, inner);
        if (result) return result;
    }
    return SKUA_OK;
}

// By each field in turn, the least significant first. The low half of a key is a pair's index.
bool sk_sort_new_pairs(stepper *step) {
    heap *heap = &step->world->heap;
    uint32_t count = step->new_pairs.count;
    if (count < 2) return true;
    if (!ARRAY_RESERVE(heap, step->found, count) || !ARRAY_RESERVE(heap, step->sort_spare, count) ||
        !ARRAY_RESERVE(heap, step->new_pairs, 2 * (size_t)count))
        return false;
    piece_pair *pairs = step->new_pairs.items, *unsorted = memcpy(pairs + count, pairs, count * sizeof *pairs);
    uint64_t *keys = step->found.items, *spare = step->sort_spare.items;
    for (uint32_t i = 0; i < count; i++) keys[i] = i;
    for (int pass = 0; pass < 4; pass++) {
        uint32_t all_bits = 0;
        for (uint32_t i = 0; i < count; i++) {
            const piece_pair *pair = &unsorted[(uint32_t)keys[i]];
            piece side = pass < 2 ? pair->b : pair->a;
            uint32_t field = pass % 2 ? side.part : side.cell;
            keys[i] = (uint64_t)field << 32 | (uint32_t)keys[i], all_bits |= field;
        }
        uint64_t *sorted = sk_sort(keys, spare, count, 32, 32 + bits_for(all_bits));
        if (sorted != keys) spare = keys, keys = sorted;
    }
    for (uint32_t i = 0; i < count; i++) pairs[i] = unsorted[(uint32_t)keys[i]];
    return true;
}
