// Height-balanced trees of bounding boxes. Trees only propose: no result may depend on their shape or on the order in
// which they find leaves. Once room is reserved, putting and removing never allocate.
#ifndef SKUA_GEOMETRY_TREE_H
#define SKUA_GEOMETRY_TREE_H

#include "base/memory.h"
#include "math/vec2.h"

enum {
    TREE_COUNT = 3,
    TREE_MAX_HEIGHT = 64 // balance keeps SKUA_MAX_OBJECTS leaves under 33
};

#define TREE_LEAF 0x80000000U // marks a child that is a leaf's id rather than a node

// A node holds its children's boxes, so leaves need no nodes and a query reads one record a level.
typedef struct tree_node {
    bounds boxes[2];
    uint32_t children[2];
    uint32_t place; // its parent × 2 + its side there; in a free node, the next free one
    uint32_t height;
} tree_node;

typedef struct tree_leaf {
    bounds box;
    uint32_t id;
} tree_leaf;

// Trees that share their nodes and leaf ids. Node t holds the root of tree t as its first child. Leaf 0 means none.
typedef struct forest {
    tree_node *nodes;
    uint32_t *leaf_places; // as tree_node.place, plus one; zero if the leaf is in no tree
    uint32_t capacity, node_count, first_free;
    uint32_t tidied[TREE_COUNT], added[TREE_COUNT]; // each tree's leaves when it was last tidied, and those put since
    ARRAY(tree_leaf) loose;                         // for sk_tree_build
    ARRAY(uint64_t) keys;
} forest;

// Makes room for the leaf ids below `capacity`.
bool sk_forest_reserve(heap *heap, forest *forest, uint32_t capacity);
void sk_forest_free(heap *heap, forest *forest);

// Puts the leaf in this tree with this box, wherever it was before.
void sk_tree_put(forest *forest, uint32_t tree, uint32_t leaf, bounds box);

// Takes the leaf out of whichever tree holds it, if any.
void sk_tree_remove(forest *forest, uint32_t leaf);

// A tree that grew a leaf at a time can take several times as long to search as it should. This rebuilds one once so
// many leaves have been added that the cost, spread over them, is small. If there is no memory it does nothing.
void sk_tree_tidy(heap *heap, forest *forest, uint32_t tree);

// A forest may instead hold one tree, tree 0, that is built in a single go and never edited. The first call empties it
// and returns room for `count` leaves, or NULL if there is no memory; the second makes the tree from them.
tree_leaf *sk_tree_start_build(heap *heap, forest *forest, uint32_t count);
void sk_tree_build(forest *forest);

// Enlarges a leaf of such a tree to hold `box`. `within` lies in the leaf's present box. Does nothing if there is none.
void sk_tree_grow_leaf(forest *forest, uint32_t leaf, bounds within, bounds box);

static inline vec2 bounds_center(bounds box) { return scale(add(box.low, box.high), 0.5F); }

static inline bounds tree_bounds(const forest *forest, uint32_t tree) { return forest->nodes[tree].boxes[0]; }

static inline bool tree_is_empty(const forest *forest, uint32_t tree) {
    return !forest->nodes || forest->nodes[tree].children[0] == TREE_LEAF;
}

typedef struct tree_query {
    const tree_node *nodes;
    bounds box;
    uint32_t count, pending[TREE_MAX_HEIGHT];
} tree_query;

static inline void tree_query_start(tree_query *query, const forest *forest, uint32_t tree, bounds box) {
    query->nodes = forest->nodes;
    query->box = box;
    query->pending[0] = forest->nodes[tree].children[0];
    query->count = bounds_overlap(box, tree_bounds(forest, tree));
}

// Returns the next leaf whose box overlaps the query's, or 0 when there are no more.
static inline uint32_t tree_query_next(tree_query *query) {
    for (uint32_t count = query->count; count > 0;) {
        uint32_t child = query->pending[--count];
        if (child & TREE_LEAF) {
            query->count = count;
            return child & ~TREE_LEAF;
        }
        const tree_node *node = &query->nodes[child];
        for (int side = 0; side < 2; side++) {
            query->pending[count] = node->children[side];
            count += bounds_overlap(query->box, node->boxes[side]);
        }
    }
    query->count = 0;
    return 0;
}

#endif
