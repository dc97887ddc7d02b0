// The fluids' stages of the step, and the passes of a substep in order.
#include "step/fluids/walls.h"
#include "step/step.h"

// Enough that taking a chunk costs little beside running it.
enum { POINTS_PER_CHUNK = 512, GROUPS_PER_CHUNK = 2 };

void sk_for_points(fluid_system *system, uint32_t count, parallel_task *task) {
    uint32_t lanes = (uint32_t)system->world->host.lanes;
    sk_parallel_for(system->step->workers, (count + lanes - 1) / lanes, POINTS_PER_CHUNK / lanes, task, system);
}

void sk_for_groups(fluid_system *system, parallel_task *task) {
    sk_parallel_for(system->step->workers, system->groups.count, GROUPS_PER_CHUNK, task, system);
}

static bool wake_near_bodies(skua_world *world, skua_world *store) {
    bool woke = false;
    id_list parts = awake_ids(world, TABLE_PARTS);
    for (uint32_t i = 0; i < parts.count && store->globals.pools[TABLE_SLEEPING_BINS].living; i++)
        if (!(world->parts[parts.ids[i]].flags & PART_SENSOR))
            woke |= sk_wake_bins_within(store, world->parts[parts.ids[i]].fat_aabb);
    return woke;
}

// What it wakes may reach further sleepers, so it goes on until nothing more wakes.
static bool survey(fluid_system *system, bool again) {
    bool changed = wake_near_bodies(system->world, system->store) || !again;
    while (changed) {
        system->particles = awake_ids(system->store, TABLE_PARTICLES);
        system->active = system->particles.count;
        if (!system->active) break;
        if (!sk_find_fluid_islands(system)) return false;
        changed = false;
        for (uint32_t i = 0; i < system->bins.count; i++)
            changed |= sk_wake_bins_within(system->store, system->bins.items[i].reach);
    }
    system->has_wet_movers = false;
    return !system->active || sk_find_movers(system);
}

// The wet bodies are solved in a batch of their own, so the plan must follow them.
static bool note_wet_bodies(skua_world *world, fluid_memory *memory) {
    const fluid_system *system = &memory->real;
    uint32_t movers = system->has_wet_movers ? system->movers.count : 0, count = 0;
    if (!ARRAY_RESERVE(&world->heap, memory->wet_bodies, movers)) return false;
    for (uint32_t i = 1; i < movers; i++) {
        if (!system->movers.items[i].wet) continue;
        uint32_t id = system->movers.items[i].body;
        world->edits += count >= memory->wet_bodies.count || memory->wet_bodies.items[count] != id;
        memory->wet_bodies.items[count++] = id;
    }
    world->edits += count != memory->wet_bodies.count;
    memory->wet_bodies.count = count;
    return true;
}

skua_result sk_survey_fluids(stepper *step) {
    skua_world *world = step->world;
    if (!step->fluids) {
        step->fluids = sk_allocate(&world->heap, sizeof *step->fluids);
        if (!step->fluids) return sk_out_of_memory(world);
        memset(step->fluids, 0, sizeof *step->fluids);
    }
    fluid_system *systems[] = {&step->fluids->real, &step->fluids->decoration};
    skua_world *stores[] = {world, decoration_is_ahead(world) ? NULL : sk_decoration(world)};
    for (int i = 0; i < 2; i++) {
        fluid_system *system = systems[i];
        system->step = step, system->world = world, system->store = stores[i];
        system->kernels = &sk_fluid_kernels_4;
#ifdef SKUA_HAS_AVX2
        if (world->host.lanes == 8) system->kernels = &sk_fluid_kernels_8;
#endif
        system->widest_spacing = 0;
        FOR_LIVING (id, world, TABLE_FLUIDS)
            if (is_decoration(&world->fluids[id]) == i)
                system->widest_spacing = max_of(system->widest_spacing, world->fluids[id].spacing);
        if (!stores[i]) system->active = system->has_wet_movers = false;
        if (stores[i] && !survey(system, !step->first_round)) return sk_out_of_memory(world);
    }
    return note_wet_bodies(world, step->fluids) ? SKUA_OK : sk_out_of_memory(world);
}

bool sk_wake_wet_bodies(stepper *step) {
    skua_world *world = step->world;
    const fluid_system *system = &step->fluids->real;
    uint64_t edits = world->edits;
    sk_world_index(world);
    for (uint32_t i = 0; system->active && i < system->bins.count; i++) {
        tree_query query;
        tree_query_start(&query, &world->trees, SLEEPING_TREE, system->bins.items[i].reach);
        for (uint32_t id; (id = tree_query_next(&query));) sk_wake(world, world->parts[id].body);
    }
    sk_world_index(world);
    return world->edits != edits;
}

// False if there is no memory. Sets `*grew` if the list was too small.
static bool fit_list(fluid_system *system, shared_list *list, size_t item_size, bool *grew) {
    uint64_t wanted = (uint64_t)atomic_load(&list->used) * item_size;
    if (wanted <= list->bytes.capacity) return true;
    *grew = true;
    // Growing from nothing adds less spare room, which is still enough for the changes of many steps.
    ARRAY_FREE(&system->world->heap, list->bytes);
    return wanted < UINT32_MAX / 2 && ARRAY_RESERVE(&system->world->heap, list->bytes, (size_t)wanted);
}

static bool list_neighbors(fluid_system *system) {
    const fluid_kernels *kernels = system->kernels;
    sk_for_groups(system, kernels->start_leg);
    for (bool grew = true; grew;) {
        atomic_store(&system->neighbors.used, 0);
        memset(system->neighbor_pages, 0, (size_t)system->world->host.threads * sizeof *system->neighbor_pages);
        sk_for_groups(system, kernels->list_neighbors);
        grew = false;
        if (!fit_list(system, &system->neighbors, (size_t)system->world->host.lanes * sizeof(uint32_t), &grew))
            return false;
    }
    return true;
}

// Item 0 of each list means none.
static bool list_walls(fluid_system *system) {
    const fluid_kernels *kernels = system->kernels;
    if (!sk_index_movers(system)) return false;
    atomic_store(&system->some_strayed, false);
    for (bool grew = true; grew;) {
        atomic_store(&system->walls.used, 1), atomic_store(&system->wall_pairs.used, 1);
        atomic_store(&system->shores.used, 1);
        sk_for_groups(system, kernels->list_walls);
        grew = false;
        if (!fit_list(system, &system->walls, sizeof(wall), &grew) ||
            !fit_list(system, &system->wall_pairs, sizeof(wall_pair), &grew) ||
            !fit_list(system, &system->shores, (size_t)system->world->host.lanes * sizeof(float), &grew))
            return false;
    }
    walls_of(system)[0] = (wall){0};
    return true;
}

static bool start_leg(fluid_system *system) {
    system->legs_done++;
    system->leg =
        (range){system->substeps_done, (system->substeps * system->legs_done + system->legs - 1) / system->legs};
    return sk_sort_points(system) && list_neighbors(system);
}

static void coast_movers(fluid_system *system) {
    float seconds = system->substep * (float)system->substeps_done;
    for (fluid_mover *mover = system->movers.items + 1; mover < system->movers.items + system->movers.count; mover++)
        if (!mover->wet)
            sk_move_mover(system, mover, scale(mover->velocity, seconds), sk_rotation_of(mover->spin * seconds));
}

bool sk_fluid_substep(fluid_system *system) {
    const fluid_kernels *kernels = system->kernels;
    bool new_leg = system->substeps_done == system->leg.end;
    if (system->substeps_done) coast_movers(system);
    if (new_leg && !start_leg(system)) return false;
    if ((new_leg || atomic_load(&system->some_strayed)) && !list_walls(system)) return false;
    sk_for_groups(system, kernels->meet_walls);
    if (system->has_wet_movers && !system->substeps_done) kernels->find_seepage(system);
    if (system->has_wet_movers) kernels->sum_mobilities(system);
    sk_for_groups(system, kernels->find_pressures);
    sk_for_groups(system, kernels->move_points);
    if (system->has_wet_movers) {
        kernels->sum_impulses(system);
        if (1) kernels->apply_seepage(system);
    }
    system->substeps_done++;
    return true;
}

static bool load_points(fluid_system *system) {
    uint32_t count = system->particles.count, room = count + (uint32_t)system->world->host.lanes;
    system->motions.count = system->histories.count = 0;
    if (!ARRAY_RESERVE(&system->world->heap, system->motions, room) ||
        !ARRAY_RESERVE(&system->world->heap, system->histories, room))
        return false;
    system->motions.count = system->histories.count = count;
    sk_for_points(system, count, system->kernels->load_points);
    return true;
}

skua_result sk_start_fluids(stepper *step) {
    skua_world *world = step->world;
    FOR_SYSTEMS (system, step) {
        if (sk_check_fields(system)) return refusal(world);
        sk_set_fluid_pace(system);
        bool done = sk_prepare_fluid_sleep(system) && load_points(system);
        while (done && !system->has_wet_movers && system->substeps_done < system->substeps)
            done = sk_fluid_substep(system);
        if (!done) return sk_out_of_memory(world);
    }
    return SKUA_OK;
}

// The last substep's sweep is made against where the bodies really ended, after impacts and characters' moves.
static bool sweep_last_substep(fluid_system *system) {
    const skua_world *world = system->world;
    for (fluid_mover *mover = system->movers.items + 1; mover < system->movers.items + system->movers.count; mover++) {
        const motion *motion = &world->motions[mover->body];
        vec2 center = world->bodies[mover->body].center;
        vec2 travel = add(sub(motion->pose.position, mover->start.position), sub(motion->remainder, mover->remainder));
        travel = add(travel, sub(rotate(motion->pose.rotation, center), rotate(mover->start.rotation, center)));
        sk_move_mover(system, mover, travel, unrotate(mover->start.rotation, motion->pose.rotation));
    }
    if (atomic_load(&system->some_strayed) && !list_walls(system)) return false;
    sk_for_groups(system, system->kernels->meet_walls);
    return true;
}

skua_result sk_finish_fluids(stepper *step) {
    skua_result result = SKUA_OK;
    sk_world_index(step->world);
    FOR_SYSTEMS (system, step) {
        // Without memory for the sweep, the particles stay where they were rather than risk a leak.
        if (sweep_last_substep(system))
            sk_for_groups(system, system->kernels->store_points);
        else
            result = sk_refuse(step->world, SKUA_OUT_OF_MEMORY,
                               "out of memory for fluids: the step was taken, but its particles did not move");
    }
    step->world->fluid_substeps = step->fluids->real.active ? step->fluids->real.substeps : 0;
    return result;
}

static void free_system(heap *heap, fluid_system *system) {
    void *arrays[] = {system->bin_of.items,       system->bins.items,
                      system->islands.items,      system->movers.items,
                      system->mover_parts.items,  system->links.items,
                      system->motions.items,      system->pressures.items,
                      system->histories.items,    system->works.items,
                      system->traits.items,       system->accelerations.items,
                      system->rows.items,         system->groups.items,
                      system->blocks.items,       system->neighbors.bytes.items,
                      system->walls.bytes.items,  system->wall_pairs.bytes.items,
                      system->shores.bytes.items, system->rooms.items};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) sk_release(heap, arrays[i]);
    sk_forest_free(heap, &system->bin_tree);
    sk_forest_free(heap, &system->mover_tree);
    sk_id_set_free(heap, &system->mover_bodies);
}

void sk_fluid_memory_free(heap *heap, fluid_memory *memory) {
    if (!memory) return;
    free_system(heap, &memory->real);
    free_system(heap, &memory->decoration);
    ARRAY_FREE(heap, memory->wet_bodies);
    sk_release(heap, memory);
}
