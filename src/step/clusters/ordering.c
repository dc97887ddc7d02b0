// The order in which a cluster's bodies are eliminated, and the entries that its factored matrix then has. A body with
// the fewest neighbours goes first (minimum degree: Tinney and Walker, 1967), so a chain or a tree gains no entries.
#include "step/clusters/clusters.h"

#define UNRANKED UINT32_MAX

static bool add_edge(heap *heap, clusters *clusters, uint32_t from, uint32_t to) {
    graph_node *node = &clusters->graph.items[from];
    if (!ARRAY_PUSH(heap, clusters->edges, (graph_edge){to, node->first_edge})) return false;
    node->first_edge = clusters->edges.count - 1, node->degree++;
    return true;
}

// Joins two nodes unless they are neighbours already, which the one with fewer is asked.
static bool connect(heap *heap, clusters *clusters, uint32_t a, uint32_t b) {
    const graph_node *graph = clusters->graph.items;
    uint32_t asked = graph[a].degree <= graph[b].degree ? a : b;
    for (uint32_t edge = graph[asked].first_edge; edge; edge = clusters->edges.items[edge].next)
        if (clusters->edges.items[edge].node == a + b - asked) return true;
    return add_edge(heap, clusters, a, b) && add_edge(heap, clusters, b, a);
}

// Appends the node and its column, whose entries are places in `graph` for now. Its neighbours become each other's.
static bool eliminate(heap *heap, clusters *clusters, const cluster *cluster, uint32_t id) {
    graph_node *graph = clusters->graph.items;
    uint32_t first = clusters->entries.count;
    if (!ARRAY_RESERVE(heap, clusters->entries, first + graph[id].degree)) return false;
    for (uint32_t edge = graph[id].first_edge; edge; edge = clusters->edges.items[edge].next) {
        uint32_t neighbour = clusters->edges.items[edge].node;
        if (graph[neighbour].rank != UNRANKED) continue;
        clusters->entries.items[clusters->entries.count++] = neighbour;
        graph[neighbour].degree--;
    }
    graph[id].rank = clusters->nodes.count - cluster->nodes.first;
    clusters->nodes.items[clusters->nodes.count++] = (cluster_node){
        graph[id].body, {first - cluster->entries.first, clusters->entries.count - cluster->entries.first}};
    for (uint32_t i = first; i < clusters->entries.count; i++)
        for (uint32_t k = first; k < i; k++)
            if (!connect(heap, clusters, clusters->entries.items[i], clusters->entries.items[k])) return false;
    return true;
}

static void enqueue(clusters *clusters, uint32_t id, uint32_t most_degree) {
    graph_node *node = &clusters->graph.items[id];
    if (node->queued || node->rank != UNRANKED || node->degree > most_degree) return;
    node->queued = true;
    clusters->queue.items[clusters->queue.count++] = id;
}

// Queues all the nodes that have the fewest neighbours, and returns how many that is.
static uint32_t queue_sparsest(clusters *clusters) {
    uint32_t fewest = UINT32_MAX;
    for (uint32_t i = 0; i < clusters->graph.count; i++) {
        graph_node *node = &clusters->graph.items[i];
        if (node->rank == UNRANKED && node->degree < fewest) fewest = node->degree;
        node->queued = false;
    }
    clusters->queue.count = 0;
    for (uint32_t i = 0; i < clusters->graph.count; i++) enqueue(clusters, i, fewest);
    return fewest;
}

// Columns are short, so each is sorted by insertion.
static void rank_entries(clusters *clusters, const cluster *cluster) {
    uint32_t *entries = clusters->entries.items + cluster->entries.first;
    for (uint32_t i = cluster->nodes.first; i < clusters->nodes.count; i++) {
        range column = clusters->nodes.items[i].entries;
        for (uint32_t k = column.first; k < column.end; k++) {
            uint32_t rank = clusters->graph.items[entries[k]].rank, place = k;
            for (; place > column.first && entries[place - 1] > rank; place--) entries[place] = entries[place - 1];
            entries[place] = rank;
        }
    }
}

static bool build_graph(heap *heap, clusters *clusters, const cluster *cluster) {
    clusters->edges.count = clusters->queue.count = 0;
    if (!ARRAY_PUSH(heap, clusters->edges, (graph_edge){0}) ||
        !ARRAY_RESERVE(heap, clusters->queue, clusters->graph.count) ||
        !ARRAY_RESERVE(heap, clusters->entries, clusters->entries.count + 1) ||
        !ARRAY_RESERVE(heap, clusters->nodes, clusters->nodes.count + clusters->graph.count))
        return false;
    for (uint32_t i = 0; i < clusters->graph.count; i++) clusters->graph.items[i].rank = UNRANKED;
    for (uint32_t i = cluster->links.first; i < cluster->links.end; i++) {
        const uint32_t *nodes = clusters->links.items[i].nodes;
        if (!((nodes[0] | nodes[1]) & NOT_DYNAMIC) && !connect(heap, clusters, nodes[0], nodes[1])) return false;
    }
    return true;
}

bool sk_order_nodes(heap *heap, clusters *clusters, cluster *cluster, uint64_t most_updates, bool *fits) {
    cluster->nodes.first = clusters->nodes.count, cluster->entries.first = clusters->entries.count;
    cluster->movable = clusters->graph.count;
    if (!build_graph(heap, clusters, cluster)) return false;
    uint64_t updates = 0;
    while (clusters->nodes.count - cluster->nodes.first < cluster->movable && updates <= most_updates) {
        uint32_t fewest = queue_sparsest(clusters);
        for (uint32_t next = 0; next < clusters->queue.count && updates <= most_updates; next++) {
            uint32_t id = clusters->queue.items[next], degree = clusters->graph.items[id].degree;
            if (degree > fewest) continue;
            updates += (uint64_t)degree * (degree + 1) / 2;
            if (!eliminate(heap, clusters, cluster, id)) return false;
            for (uint32_t i = clusters->entries.count - degree; i < clusters->entries.count; i++)
                enqueue(clusters, clusters->entries.items[i], fewest);
        }
    }
    *fits = updates <= most_updates;
    if (*fits)
        rank_entries(clusters, cluster);
    else
        clusters->nodes.count = cluster->nodes.first, clusters->entries.count = cluster->entries.first;
    cluster->entries.end = clusters->entries.count;
    return true;
}
