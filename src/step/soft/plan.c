// Puts each awake skin in one island, and lists the skins of each batch.
#include "step/soft/skin.h"
#include "step/step.h"

void sk_unite_skins(const skua_world *world, plan *plan) {
    island_node *nodes = plan->nodes.items;
    FOR_SOFT_BODIES (soft, world) {
        if (!is_awake_skin(world, soft)) continue;
        const uint32_t hub = hub_body(world, soft);
        uint32_t lowest = hub;
        FOR_SOFT_LINKS (link, world, soft) lowest = link->body < lowest ? link->body : lowest;
        nodes[hub].root = nodes[hub].mechanism = lowest;
        // A join weighs as a joint does.
        FOR_SOFT_LINKS (link, world, soft)
            nodes[link->body].root = nodes[link->body].mechanism = lowest, nodes[link->body].weight++;
    }
}

void sk_open_fine_batches(const skua_world *world, plan *plan) {
    island_node *nodes = plan->nodes.items;
    uint32_t wanted = 0;
    FOR_SOFT_BODIES (soft, world) {
        if (!is_awake_skin(world, soft)) continue;
        island_node *island = &nodes[nodes[hub_body(world, soft)].root];
        const uint32_t doublings = sk_doublings_for(world, soft);
        if (doublings > island->doublings) island->doublings = (uint8_t)doublings;
    }
    FOR_SOFT_BODIES (soft, world) {
        if (!is_awake_skin(world, soft)) continue;
        const island_node *island = &nodes[nodes[hub_body(world, soft)].root];
        batch *wet = &plan->batches.items[0];
        if (!island->wet)
            wanted |= 1U << island->doublings;
        else if (island->doublings > wet->doublings)
            wet->doublings = island->doublings;
    }
    for (uint32_t doublings = 1; doublings <= MOST_DOUBLINGS; doublings++) {
        if (!(wanted >> doublings & 1)) continue;
        plan->fine_batches[doublings] = plan->batches.count;
        plan->batches.items[plan->batches.count++] = (batch){.doublings = (uint8_t)doublings};
    }
}

static void list_skin(stepper *step, const soft_body *soft) {
    const skua_world *world = step->world;
    const island_node *nodes = step->plan.nodes.items;
    soft_plan *plan = &step->soft;
    const uint32_t hub = hub_body(world, soft);
    plan->skins.items[plan->batches.items[nodes[hub].batch].end++] =
        (soft_skin){soft, plan->links.items + plan->links.count, soft->link_count, {hub, nodes[hub].slot}};
    FOR_SOFT_LINKS (link, world, soft) {
        soft_node *node = &plan->links.items[plan->links.count++].node;
        node->body = link->body, node->slot = nodes[link->body].slot;
    }
}

bool sk_plan_skins(stepper *step) {
    skua_world *world = step->world;
    soft_plan *plan = &step->soft;
    const uint32_t batch_count = step->plan.batches.count;
    plan->skins.count = plan->links.count = plan->batches.count = 0;
    if (!ARRAY_RESERVE(&world->heap, plan->batches, batch_count) ||
        !ARRAY_RESERVE(&world->heap, plan->contacts, world->pairs.count) ||
        !ARRAY_RESERVE(&world->heap, plan->first_contacts, table_end(world, TABLE_SOFT_BODIES)) ||
        !ARRAY_RESERVE(&world->heap, plan->caught, table_end(world, TABLE_SOFT_BODIES)))
        return false;
    range *batches = plan->batches.items;
    uint32_t skins = 0, links = 0;
    for (uint32_t i = 0; i < batch_count; i++) batches[i] = (range){0};
    FOR_SOFT_BODIES (soft, world)
        if (is_awake_skin(world, soft))
            batches[step->plan.nodes.items[hub_body(world, soft)].batch].end++, links += soft->link_count;
    for (uint32_t i = 0; i < batch_count; i++) {
        const uint32_t count = batches[i].end;
        batches[i] = (range){skins, skins}, skins += count;
    }
    if (!ARRAY_RESERVE(&world->heap, plan->skins, skins) || !ARRAY_RESERVE(&world->heap, plan->links, links))
        return false;
    FOR_SOFT_BODIES (soft, world)
        if (is_awake_skin(world, soft)) list_skin(step, soft);
    plan->skins.count = skins, plan->batches.count = batch_count;
    return true;
}

void sk_soft_plan_free(heap *heap, soft_plan *plan) {
    ARRAY_FREE(heap, plan->skins);
    ARRAY_FREE(heap, plan->links);
    ARRAY_FREE(heap, plan->caught);
    ARRAY_FREE(heap, plan->first_contacts);
    ARRAY_FREE(heap, plan->contacts);
    ARRAY_FREE(heap, plan->batches);
}
