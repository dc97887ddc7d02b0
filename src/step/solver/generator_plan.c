#include "forces/generators.h"
#include "step/step.h"

static skua_result list_if_acting(stepper *step, uint32_t id, uint32_t body_id) {
    skua_world *world = step->world;
    const generator *generator = &world->generators[id];
    if (!sk_generator_acts_on(world, generator, body_id)) return SKUA_OK;
    if (sk_check_bound(world, generator)) return refusal(world);
    if (step->generators.shares.count == SKUA_MAX_PAIRS)
        return sk_too_many_pairs(world, "of a generator and a body that it acts on");
    return ARRAY_PUSH(&world->heap, step->generators.shares, (generator_share){body_id, id, generator->slot.generation})
               ? SKUA_OK
               : sk_out_of_memory(world);
}

// Forces are summed in this order: the body's own generators, its hub's, and then the fields, each oldest first.
static skua_result list_for_body(stepper *step, uint32_t body_id, bool *uses_regions) {
    skua_world *world = step->world;
    FOR_GENERATORS (id, world, body_id) {
        *uses_regions |= (world->generators[id].slot.flags & GENERATOR_HAS_REGION) != 0;
        if (list_if_acting(step, id, body_id)) return refusal(world);
    }
    if (has_soft_bodies(world) && is_skin_link(world, body_id))
        FOR_GENERATORS (id, world, whole_of(world, body_id)) {
            *uses_regions |= (world->generators[id].slot.flags & GENERATOR_HAS_REGION) != 0;
            if (acts_throughout(world->generators[id].type) && list_if_acting(step, id, body_id)) return refusal(world);
        }
    force_fields *fields = &step->generators.fields;
    id_list near = sk_fields_near(world, fields, body_id);
    for (uint32_t i = 0; i < near.count; i++)
        if (list_if_acting(step, fields->by_age.items[near.ids[i]], body_id)) return refusal(world);
    return SKUA_OK;
}

static bool arrange_vector(stepper *step, range members) {
    generator_plan *plan = &step->generators;
    heap *heap = &step->world->heap;
    uint32_t first_drag = plan->drags.count, first_sample = plan->samples.count;
    for (uint32_t lane = 0; lane < range_size(members); lane++) {
        range shares = step->plan.nodes.items[step->plan.members.items[members.first + lane]].shares;
        for (uint32_t share = shares.first, layer = first_drag; share < shares.end; share++) {
            const generator *generator = &step->world->generators[plan->shares.items[share].generator];
            if (!is_drag(generator->type)) {
                if (!ARRAY_PUSH(heap, plan->samples, (sampled_force){lane, share})) return false;
                continue;
            }
            if (layer == plan->drags.count && !ARRAY_PUSH(heap, plan->drags, (drag_layer){0})) return false;
            drag_layer *drag = &plan->drags.items[layer++];
            drag->air_x[lane] = generator->vector.x;
            drag->air_y[lane] = generator->vector.y;
            const float strength = strength_on(step->world, generator, plan->shares.items[share].body);
            drag->linear[lane] = strength * generator->linear;
            drag->quadratic[lane] = strength * generator->quadratic;
            drag->shares[lane] = share;
            drag->lanes |= 1U << lane;
        }
    }
    return ARRAY_PUSH(heap, plan->vectors,
                      (vector_forces){{first_drag, plan->drags.count}, {first_sample, plan->samples.count}});
}

static bool arrange_batch(stepper *step, batch *batch) {
    const generator_plan *plan = &step->generators;
    uint32_t lanes = (uint32_t)step->world->host.lanes, first_drag = plan->drags.count,
             first_sample = plan->samples.count;
    batch->first_vector = plan->vectors.count;
    for (uint32_t first = batch->members.first; plan->shares.count && first < batch->members.end; first += lanes)
        if (!arrange_vector(step,
                            (range){first, first + lanes < batch->members.end ? first + lanes : batch->members.end}))
            return false;
    batch->drags = (range){first_drag, plan->drags.count};
    batch->has_samples = plan->samples.count > first_sample;
    return true;
}

skua_result sk_plan_generators(stepper *step) {
    skua_world *world = step->world;
    generator_plan *plan = &step->generators;
    if (plan->arrangement == step->plan.arrangements) return SKUA_OK;
    plan->shares.count = plan->drags.count = plan->samples.count = plan->vectors.count = 0;
    if (!sk_update_fields(world, &plan->fields)) return sk_out_of_memory(world);
    bool uses_regions = !tree_is_empty(&plan->fields.regions, 0);
    for (uint32_t i = 0; world->globals.pools[TABLE_GENERATORS].living && i < step->plan.members.count; i++) {
        uint32_t id = step->plan.dynamic_bodies.items[i], first = plan->shares.count;
        if (list_for_body(step, id, &uses_regions)) return refusal(world);
        step->plan.nodes.items[id].shares = (range){first, plan->shares.count};
    }
    for (uint32_t i = 0; i < step->plan.batches.count; i++)
        if (!arrange_batch(step, &step->plan.batches.items[i])) return sk_out_of_memory(world);
    if (!ARRAY_RESERVE(&world->heap, world->shares, plan->shares.count)) return sk_out_of_memory(world);
    plan->shares_are_new = true;
    if (!uses_regions) plan->arrangement = step->plan.arrangements;
    return SKUA_OK;
}

void sk_start_shares(stepper *step) {
    generator_plan *plan = &step->generators;
    if (plan->shares_are_new)
        copy_list(LIST_SHARES, &step->world->lists[LIST_SHARES], &(list){plan->shares.items, plan->shares.count});
    plan->shares_are_new = false;
}

void sk_generator_plan_free(heap *heap, generator_plan *plan) {
    sk_fields_free(heap, &plan->fields);
    ARRAY_FREE(heap, plan->shares);
    ARRAY_FREE(heap, plan->drags);
    ARRAY_FREE(heap, plan->samples);
    ARRAY_FREE(heap, plan->vectors);
}
