// Builds a whole tree in linear time: leaves are sorted along a Morton curve, and each node splits its leaves at the
// highest bit in which their keys differ.
#include "base/sort.h"
#include "geometry/tree.h"

// A key is a cell's place on the curve, above the leaf's index. No tree is deeper than its keys are long.
enum { INDEX_BITS = 22, MOST_AXIS_BITS = 20 };
_Static_assert(SKUA_MAX_OBJECTS <= 1 << INDEX_BITS, "every leaf needs its own index");
_Static_assert(INDEX_BITS + 2 * MOST_AXIS_BITS < TREE_MAX_HEIGHT, "queries keep one entry for each level");

tree_leaf *sk_tree_start_build(heap *heap, forest *forest, uint32_t count) {
    forest->loose.count = 0;
    if (!ARRAY_RESERVE(heap, forest->loose, count + 1) || !ARRAY_RESERVE(heap, forest->keys, 2 * count)) return NULL;
    if (forest->capacity < forest->loose.capacity) {
        if (!sk_resize(heap, &forest->nodes, 0, forest->loose.capacity * sizeof *forest->nodes)) return NULL;
        forest->capacity = forest->loose.capacity;
    }
    forest->loose.count = count;
    return forest->loose.items;
}

// Moves bit i to bit 2i.
static uint64_t spread_bits(uint32_t value) {
    uint64_t bits = value;
    bits = (bits | bits << 16) & 0x0000FFFF0000FFFFU;
    bits = (bits | bits << 8) & 0x00FF00FF00FF00FFU;
    bits = (bits | bits << 4) & 0x0F0F0F0F0F0F0F0FU;
    bits = (bits | bits << 2) & 0x3333333333333333U;
    return (bits | bits << 1) & 0x5555555555555555U;
}

// Cells are about as small as the smallest leaf, so that one stray body does not crowd all the others into one cell.
static const uint64_t *sort_along_curve(forest *forest) {
    const tree_leaf *leaves = forest->loose.items;
    uint32_t count = forest->loose.count;
    bounds all = NO_BOUNDS;
    float smallest = SKUA_MAX_COORDINATE;
    for (uint32_t i = 0; i < count; i++) {
        all = bounds_join(all, leaves[i].box);
        smallest = min_of(smallest, bounds_half_perimeter(leaves[i].box));
    }
    float span = max_of(max_of(all.high.x - all.low.x, all.high.y - all.low.y), SKUA_MIN_SIZE);
    uint32_t bits = bits_for((uint32_t)min_of(2 * span / max_of(smallest, SKUA_MIN_SIZE), (1U << MOST_AXIS_BITS) - 1));
    float cells_per_metre = (float)((1U << bits) - 1) / span;
    for (uint32_t i = 0; i < count; i++) {
        vec2 cell = scale(sub(bounds_center(leaves[i].box), all.low), cells_per_metre);
        forest->keys.items[i] = (spread_bits((uint32_t)cell.x) << 1 | spread_bits((uint32_t)cell.y)) << INDEX_BITS | i;
    }
    return sk_sort(forest->keys.items, forest->keys.items + count, count, INDEX_BITS, INDEX_BITS + 2 * bits);
}

// Node i stands between sorted leaves i - 1 and i. It stays open until a wider split comes, which ends its second side.
void sk_tree_build(forest *forest) {
    uint32_t count = forest->loose.count, open[TREE_MAX_HEIGHT], open_count = 0, child = TREE_LEAF;
    const uint64_t *keys = count ? sort_along_curve(forest) : NULL;
    bounds box = NO_BOUNDS;
    for (uint32_t i = 1; i <= count; i++) {
        const tree_leaf *leaf = &forest->loose.items[keys[i - 1] & ((1U << INDEX_BITS) - 1)];
        child = leaf->id | TREE_LEAF;
        box = leaf->box;
        uint64_t split = i < count ? keys[i - 1] ^ keys[i] : UINT64_MAX;
        while (open_count && (keys[open[open_count - 1] - 1] ^ keys[open[open_count - 1]]) < split) {
            tree_node *node = &forest->nodes[open[--open_count]];
            node->children[1] = child;
            node->boxes[1] = box;
            child = open[open_count];
            box = bounds_join(node->boxes[0], box);
        }
        if (i == count) break;
        forest->nodes[i] = (tree_node){.boxes = {box}, .children = {child}};
        open[open_count++] = i;
    }
    forest->nodes[0] = (tree_node){.boxes = {box}, .children = {child}};
}

// Depth first. `path` holds the place of each branch on the way down: its node × 2 + its side.
void sk_tree_grow_leaf(forest *forest, uint32_t leaf, bounds within, bounds box) {
    uint32_t path[TREE_MAX_HEIGHT + 1] = {0}, depth = 0;
    for (;;) {
        const tree_node *node = &forest->nodes[path[depth] / 2];
        uint32_t side = path[depth] % 2, child = node->children[side];
        if (child == (leaf | TREE_LEAF)) break;
        if (!(child & TREE_LEAF) && bounds_overlap(within, node->boxes[side])) {
            path[++depth] = 2 * child;
            continue;
        }
        while (depth && path[depth] % 2) depth--;
        if (!depth) return;
        path[depth]++;
    }
    for (uint32_t i = 0; i <= depth; i++) {
        bounds *held = &forest->nodes[path[i] / 2].boxes[path[i] % 2];
        *held = bounds_join(*held, box);
    }
}
