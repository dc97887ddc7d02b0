// Distributes batches over the workers. A small batch is solved whole by one of them; a large one by all, a colour at a
// time.
#include "step/step.h"

// Bodies and constraints from which a colour holds enough work to pay for the barrier after it.
enum { SHARED_BATCH_WEIGHT = 4096 };

static bool is_shared(const stepper *step, const batch *batch) {
    return step->workers && batch->weight >= SHARED_BATCH_WEIGHT;
}

// The wet batch runs the fluid's parallel loops, so only the leader can take it.
static bool is_small(const stepper *step, const batch *batch) { return !batch->wet && !is_shared(step, batch); }

static void solve_small_batches(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    stepper *step = context;
    for (uint32_t i = first; i < end; i++) {
        const batch *batch = &step->plan.batches.items[i];
        if (is_small(step, batch)) step->kernels->solve_batch(step, batch, step->memories[worker].items, NULL);
    }
}

skua_result sk_solve(stepper *step) {
    skua_world *world = step->world;
    const plan *plan = &step->plan;
    size_t largest = 0, largest_small = 0;
    for (uint32_t i = 0; i < plan->batches.count; i++) {
        size_t size = step->kernels->batch_memory(step, &plan->batches.items[i]);
        if (size > largest) largest = size;
        if (size > largest_small && is_small(step, &plan->batches.items[i])) largest_small = size;
    }
    for (int worker = 0; worker < (step->workers ? world->host.threads : 1); worker++)
        if (!ARRAY_RESERVE(&world->heap, step->memories[worker], worker ? largest_small : largest))
            return sk_out_of_memory(world);

    sk_start_shares(step);
    if (has_soft_bodies(world)) sk_part_skins(step), sk_expel_intruders(step);
    // The wet batch is the first, and the only one that can fail.
    for (uint32_t i = 0; i < plan->batches.count; i++) {
        const batch *batch = &plan->batches.items[i];
        if (!is_small(step, batch) && !step->kernels->solve_batch(step, batch, step->memories[0].items,
                                                                  is_shared(step, batch) ? step->workers : NULL))
            return sk_out_of_memory(world);
    }
    sk_parallel_for(step->workers, plan->batches.count, 1, solve_small_batches, step);
    return SKUA_OK;
}
