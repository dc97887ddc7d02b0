// Splits the chosen constraints into connected clusters, and lays out each one's matrix.
#include "base/sort.h"
#include "step/step.h"

// A graph that does not lie in a plane can cost far more to factor than was paid for. Beyond this many block operations
// for each link, the cluster is left to iteration.
enum { MOST_UPDATES_PER_LINK = 64 };

enum { PLACE_BITS = 24, ROOT_BITS = 23 };
_Static_assert(SKUA_MAX_OBJECTS + SKUA_MAX_PAIRS < 1 << PLACE_BITS && SKUA_MAX_OBJECTS < 1 << ROOT_BITS,
               "a sort key holds a batch, a body and a place among the chosen");

// The body on that side of a chosen constraint, or the other one if its cluster does not reach that far.
static uint32_t member_at(const plan *plan, uint32_t chosen, int side) {
    const constraint *link = &plan->constraints.items[chosen >> CHOSEN_SHIFT];
    return link->bodies[passes_through(link, chosen, side) ? side : !side];
}

static const uint64_t *sort_by_cluster(stepper *step) {
    plan *plan = &step->plan;
    clusters *clusters = &step->clusters;
    group *groups = clusters->groups.items;
    const uint32_t *chosen = clusters->chosen.items;
    for (uint32_t i = 0; i < 2 * clusters->chosen.count; i++) {
        uint32_t id = plan->constraints.items[chosen[i / 2] >> CHOSEN_SHIFT].bodies[i % 2];
        if (!(id & NOT_DYNAMIC)) groups[id] = (group){.root = id};
    }
    for (uint32_t i = 0; i < clusters->chosen.count; i++) {
        uint32_t root = root_group(groups, member_at(plan, chosen[i], 0));
        groups[root_group(groups, member_at(plan, chosen[i], 1))].root = root;
    }
    for (uint32_t i = 0; i < clusters->chosen.count; i++) {
        uint32_t id = member_at(plan, chosen[i], 0);
        plan->sorting.items[i] =
            ((uint64_t)plan->nodes.items[id].batch << ROOT_BITS | root_group(groups, id)) << PLACE_BITS | i;
    }
    return sk_sort(plan->sorting.items, step->sort_spare.items, clusters->chosen.count, PLACE_BITS,
                   PLACE_BITS + (plan->batches.count > 1 ? ROOT_BITS + bits_for(plan->batches.count - 1)
                                                         : bits_for(table_end(step->world, TABLE_BODIES))));
}

// Appends the link, with its dynamic bodies' places in `graph` for its nodes. `label` is the cluster's own.
static void add_link(stepper *step, uint32_t index, uint32_t label) {
    clusters *clusters = &step->clusters;
    cluster_link *link = &clusters->links.items[clusters->links.count++];
    *link = (cluster_link){index, {NOT_DYNAMIC, NOT_DYNAMIC}};
    for (int side = 0; side < 2; side++) {
        uint32_t id = step->plan.constraints.items[index].bodies[side];
        if (id & NOT_DYNAMIC) continue;
        group *body = &clusters->groups.items[id];
        if (body->label != label) {
            body->label = label, body->node = clusters->graph.count;
            clusters->graph.items[clusters->graph.count++] = (graph_node){.body = id};
        }
        link->nodes[side] = body->node;
    }
}

// Gives the links their nodes in the order of elimination, and their entries.
static bool finish_links(stepper *step, cluster *cluster) {
    clusters *clusters = &step->clusters;
    for (uint32_t i = cluster->links.first; i < cluster->links.end; i++) {
        cluster_link *link = &clusters->links.items[i];
        step->plan.constraints.items[link->constraint].direct = true;
        for (int side = 0; side < 2; side++) {
            bool movable = link->nodes[side] != NOT_DYNAMIC;
            if (!movable && !ARRAY_PUSH(&step->world->heap, clusters->nodes, (cluster_node){0})) return false;
            link->nodes[side] = movable ? clusters->graph.items[link->nodes[side]].rank
                                        : clusters->nodes.count - 1 - cluster->nodes.first;
        }
        bool a_first = link->nodes[0] < link->nodes[1];
        range column = clusters->nodes.items[cluster->nodes.first + link->nodes[!a_first]].entries;
        link->entry = range_size(cluster->entries);
        for (uint32_t k = column.first; k < column.end; k++)
            if (clusters->entries.items[cluster->entries.first + k] == link->nodes[a_first]) link->entry = k;
    }
    cluster->nodes.end = clusters->nodes.count;
    return true;
}

bool sk_form_clusters(stepper *step) {
    clusters *clusters = &step->clusters;
    heap *heap = &step->world->heap;
    const uint32_t count = clusters->chosen.count;
    clusters->list.count = clusters->links.count = clusters->nodes.count = clusters->entries.count = 0;
    if (!count) return true;
    clusters->graph.count = 0;
    if (!ARRAY_RESERVE(heap, clusters->links, count) || !ARRAY_RESERVE(heap, clusters->graph, 2 * count) ||
        !ARRAY_RESERVE(heap, clusters->places, step->plan.constraints.count))
        return false;
    const uint64_t *sorted = sort_by_cluster(step);
    for (uint32_t next = 0; next < count;) {
        uint64_t key = sorted[next] >> PLACE_BITS;
        cluster cluster = {.links.first = clusters->links.count};
        clusters->graph.count = 0;
        for (uint32_t label = next + 1; next < count && sorted[next] >> PLACE_BITS == key; next++)
            add_link(step, clusters->chosen.items[sorted[next] % (1U << PLACE_BITS)] >> CHOSEN_SHIFT, label);
        cluster.links.end = clusters->links.count;
        bool fits;
        if (!sk_order_nodes(heap, clusters, &cluster, (uint64_t)MOST_UPDATES_PER_LINK * range_size(cluster.links),
                            &fits))
            return false;
        if (!fits) {
            clusters->links.count = cluster.links.first;
            continue;
        }
        if (!finish_links(step, &cluster) || !ARRAY_PUSH(heap, clusters->list, cluster)) return false;
        extend(&step->plan.batches.items[key >> ROOT_BITS].clusters, clusters->list.count - 1);
    }
    return true;
}

void sk_clusters_free(heap *heap, clusters *clusters) {
    void *arrays[] = {
        clusters->bodies.items,    clusters->mechanisms.items, clusters->roots.items,    clusters->watched.items,
        clusters->next_ends.items, clusters->loads.items,      clusters->queue.items,    clusters->visited.items,
        clusters->levels.items,    clusters->candidates.items, clusters->sorted.items,   clusters->supports.items,
        clusters->groups.items,    clusters->chosen.items,     clusters->previous.items, clusters->list.items,
        clusters->links.items,     clusters->nodes.items,      clusters->entries.items,  clusters->places.items,
        clusters->graph.items,     clusters->edges.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) sk_release(heap, arrays[i]);
}
