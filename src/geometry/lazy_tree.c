#include "geometry/lazy_tree.h"

// Inserting a leaf takes about this many times as long as its share of a build.
enum { INSERTION_COST = 8 };

bool sk_lazy_tree_update(heap *heap, lazy_tree *tree, leaf_source *source, const void *context) {
    if (!tree->valid || !tree->pending.count) return tree->valid;
    if ((tree->pending.count + tree->replaced.count) * INSERTION_COST > tree->build_cost ||
        !sk_forest_reserve(heap, &tree->inserted, tree->pending.capacity))
        return false;
    id_list pending = sk_id_set_list(&tree->pending);
    for (uint32_t i = 0; i < pending.count; i++) {
        bounds aabb;
        id_set_put(&tree->replaced, pending.ids[i], true);
        if (source(context, pending.ids[i], &aabb))
            sk_tree_put(&tree->inserted, 0, pending.ids[i], aabb);
        else
            sk_tree_remove(&tree->inserted, pending.ids[i]);
    }
    sk_id_set_clear(&tree->pending);
    return true;
}

bool sk_lazy_tree_build(heap *heap, lazy_tree *tree, id_list ids, uint32_t capacity, leaf_source *source,
                        const void *context) {
    tree->valid = false;
    id_list replaced = sk_id_set_list(&tree->replaced);
    for (uint32_t i = 0; i < replaced.count; i++) sk_tree_remove(&tree->inserted, replaced.ids[i]);
    sk_id_set_clear(&tree->replaced);
    sk_id_set_clear(&tree->pending);
    // The tree works without room to note changes: any change then means a build.
    if (!sk_id_set_reserve(heap, &tree->replaced, capacity) || !sk_id_set_reserve(heap, &tree->pending, capacity))
        sk_id_set_free(heap, &tree->pending);

    tree_leaf *leaves = sk_tree_start_build(heap, &tree->built, ids.count);
    if (!leaves) return false;
    uint32_t count = 0;
    for (uint32_t i = 0; i < ids.count; i++) {
        leaves[count].id = ids.ids ? ids.ids[i] : i;
        count += source(context, leaves[count].id, &leaves[count].box);
    }
    tree->built.loose.count = count;
    sk_tree_build(&tree->built);
    tree->build_cost = ids.count;
    tree->valid = true;
    return true;
}

uint32_t sk_lazy_tree_views(const lazy_tree *tree, tree_view out[LAZY_TREE_VIEWS]) {
    uint32_t count = 0;
    if (!tree_is_empty(&tree->built, 0))
        out[count++] = (tree_view){&tree->built, 0, tree->replaced.count ? &tree->replaced : NULL};
    // Until something is replaced, `inserted` may be a forest that memory ran out for, half made.
    if (tree->replaced.count && !tree_is_empty(&tree->inserted, 0))
        out[count++] = (tree_view){&tree->inserted, 0, NULL};
    return count;
}

void sk_lazy_query_start(lazy_query *query, const lazy_tree *tree, bounds aabb) {
    query->views_left = sk_lazy_tree_views(tree, query->views);
    query->query.box = aabb;
    query->query.count = 0;
}

uint32_t sk_lazy_query_next(lazy_query *query) {
    for (;;) {
        for (uint32_t id; (id = tree_query_next(&query->query));)
            if (leaf_is_current(&query->views[query->views_left], id)) return id;
        if (!query->views_left) return 0;
        const tree_view *next = &query->views[--query->views_left];
        tree_query_start(&query->query, next->forest, next->tree, query->query.box);
    }
}

void sk_lazy_tree_free(heap *heap, lazy_tree *tree) {
    sk_forest_free(heap, &tree->built);
    sk_forest_free(heap, &tree->inserted);
    sk_id_set_free(heap, &tree->pending);
    sk_id_set_free(heap, &tree->replaced);
}
