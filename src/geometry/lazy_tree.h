// An AABB tree that is brought up to date only when it is searched. It is built in one go, which is several times
// quicker for each leaf than insertion. Leaves that change afterwards are passed over there, and inserted into a second
// tree, until they are so many that building again is cheaper. So a search after each edit costs O(log n), amortised.
#ifndef SKUA_GEOMETRY_LAZY_TREE_H
#define SKUA_GEOMETRY_LAZY_TREE_H

#include "base/id_set.h"
#include "geometry/tree.h"

typedef struct lazy_tree {
    bool valid;             // if false, it must be built again
    forest built, inserted; // tree 0 of each
    id_set pending;         // changed since the last update
    id_set replaced;        // changed since the build, so that their leaves in `built` are out of date
    uint32_t build_cost;    // how many ids the build looked at
} lazy_tree;

// Says whether the id has a leaf, and if so writes its AABB.
typedef bool leaf_source(const void *context, uint32_t id, bounds *aabb);

// One tree to search, and the leaves to pass over in it.
typedef struct tree_view {
    const forest *forest;
    uint32_t tree;
    const id_set *stale; // NULL for none
} tree_view;

static inline bool leaf_is_current(const tree_view *view, uint32_t id) {
    return !view->stale || !id_set_has(view->stale, id);
}

// Notes that the id's leaf may have appeared, moved or gone. It never allocates.
static inline void lazy_tree_touch(lazy_tree *tree, uint32_t id) {
    tree->valid = tree->valid && id < tree->pending.capacity;
    if (tree->valid) id_set_put(&tree->pending, id, true);
}

// Takes in what was touched. False if that would cost more than a build or there is no memory: build it then.
bool sk_lazy_tree_update(heap *heap, lazy_tree *tree, leaf_source *source, const void *context);

// Builds it from the leaves among `ids`, or with NULL ids among all below their count. Ids below `capacity` can then
// be touched cheaply. False if there is no memory.
bool sk_lazy_tree_build(heap *heap, lazy_tree *tree, id_list ids, uint32_t capacity, leaf_source *source,
                        const void *context);

enum { LAZY_TREE_VIEWS = 2 };

// Writes the trees that hold its leaves, and returns how many there are. It is up to date.
uint32_t sk_lazy_tree_views(const lazy_tree *tree, tree_view out[LAZY_TREE_VIEWS]);

// As tree_query, over a lazy tree that is up to date.
typedef struct lazy_query {
    tree_view views[LAZY_TREE_VIEWS];
    uint32_t views_left;
    tree_query query; // of views[views_left]
} lazy_query;

void sk_lazy_query_start(lazy_query *query, const lazy_tree *tree, bounds aabb);
uint32_t sk_lazy_query_next(lazy_query *query);

void sk_lazy_tree_free(heap *heap, lazy_tree *tree);

#endif
