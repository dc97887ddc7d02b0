// Finds the islands: groups of awake dynamic bodies that contacts or joints connect.
#include "step/step.h"

static uint32_t find_root(island_node *nodes, uint32_t id) {
    while (nodes[id].root != id) id = nodes[id].root = nodes[nodes[id].root].root;
    return id;
}

static void unite(plan *plan, range constraints) {
    island_node *nodes = plan->nodes.items;
    for (uint32_t i = constraints.first; i < constraints.end; i++) {
        const constraint *constraint = &plan->constraints.items[i];
        nodes[dynamic_body(constraint)].weight++;
        if (has_non_dynamic_body(constraint)) continue;
        uint32_t a = find_root(nodes, constraint->bodies[0]), b = find_root(nodes, constraint->bodies[1]);
        nodes[a < b ? b : a].root = a < b ? a : b;
    }
}

// Union-find. Every node points at a lower id, so one pass in rising order finishes all paths.
uint32_t sk_find_islands(const skua_world *world, plan *plan) {
    island_node *nodes = plan->nodes.items;
    const id_list bodies = {plan->dynamic_bodies.items, plan->dynamic_bodies.count};
    for (uint32_t i = 0; i < bodies.count; i++)
        nodes[bodies.ids[i]] = (island_node){.root = bodies.ids[i], .weight = 1};
    if (has_soft_bodies(world)) sk_unite_skins(world, plan);
    unite(plan, (range){0, plan->joint_count});
    for (uint32_t i = 0; has_soft_bodies(world) && i < bodies.count; i++)
        if (nodes[bodies.ids[i]].mechanism) nodes[bodies.ids[i]].mechanism = find_root(nodes, bodies.ids[i]);
    for (uint32_t i = 0; i < 2 * plan->joint_count; i++) {
        uint32_t id = plan->constraints.items[i / 2].bodies[i % 2];
        if (!(id & NOT_DYNAMIC)) nodes[id].mechanism = find_root(nodes, id);
    }
    unite(plan, (range){plan->joint_count, plan->constraints.count});
    uint32_t count = 0;
    for (uint32_t i = 0; i < bodies.count; i++) {
        island_node *node = &nodes[bodies.ids[i]];
        node->root = nodes[node->root].root;
        if (node->root == bodies.ids[i])
            count++;
        else
            nodes[node->root].weight += node->weight;
    }
    return count;
}
