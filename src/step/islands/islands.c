// Finds the islands (groups of awake dynamic bodies that contacts or joints connect), and the level of refinement that
// each asks for.
#include "step/islands/refinement.h"
#include "step/step.h"

#include <skua/joint.h>

static uint32_t find_root(island_node *nodes, uint32_t id) {
    while (nodes[id].root != id) id = nodes[id].root = nodes[nodes[id].root].root;
    return id;
}

static void raise_level(island_node *island, uint32_t level) {
    if (level > island->level) island->level = (uint8_t)level;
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

// Called when only joints have been united, so each root stands for one mechanism: bodies that joints connect.
static void weigh_mechanisms(const skua_world *world, plan *plan, id_list bodies, uint32_t joint_count) {
    island_node *nodes = plan->nodes.items;
    for (uint32_t i = 0; i < joint_count; i++) {
        const constraint *joint = &plan->constraints.items[i];
        mechanism *whole = &nodes[find_root(nodes, dynamic_body(joint))].mechanism;
        whole->anchors += has_non_dynamic_body(joint);
        whole->welds += world->joints[joint->id].type == SKUA_JOINT_WELD;
    }
    for (uint32_t i = 0; i < bodies.count; i++) {
        uint32_t id = bodies.ids[i], root = find_root(nodes, id);
        const body *body = &world->bodies[id];
        mechanism *whole = &nodes[root].mechanism;
        whole->mass += 1 / body->inverse_mass;
        if (body->joint_count > 1) whole->lightness = max_of(whole->lightness, body->inverse_mass);
    }
    for (uint32_t i = 0; i < bodies.count; i++) {
        island_node *node = &nodes[bodies.ids[i]];
        if (node->mechanism.lightness > 0) node->level = (uint8_t)sk_refinement_for_mechanism(node->mechanism);
        node->mechanism = (mechanism){0};
    }
}

// Union-find. Every node points at a lower id, so one pass in rising order finishes all paths.
uint32_t sk_find_islands(const skua_world *world, plan *plan, id_list bodies, uint32_t joint_count) {
    island_node *nodes = plan->nodes.items;
    for (uint32_t i = 0; i < bodies.count; i++)
        nodes[bodies.ids[i]] = (island_node){.root = bodies.ids[i], .weight = 1};
    unite(plan, (range){0, joint_count});
    if (joint_count) weigh_mechanisms(world, plan, bodies, joint_count);
    unite(plan, (range){joint_count, plan->constraints.count});
    uint32_t count = 0;
    for (uint32_t i = 0; i < bodies.count; i++) {
        island_node *node = &nodes[bodies.ids[i]];
        node->root = nodes[node->root].root;
        island_node *island = &nodes[node->root];
        if (island == node)
            count++;
        else
            island->weight += node->weight;
        if (!is_refinable(island)) continue;
        const motion *motion = &world->motions[bodies.ids[i]];
        raise_level(island, node->level), raise_level(island, refinement_level(motion));
        island->braced |= (motion->refinement & BRACED) != 0;
    }
    return count;
}
