// The stores of particles: adding, removing and waking them, and reading them in bulk.
#include "world/fluid.h"

#include "world/presence.h"

// A rollback can take a fluid away, or give its id to another, behind the decoration's back.
skua_world *sk_decoration(skua_world *world) {
    skua_world *store = world->decoration;
    if (!store) return NULL;
    for (uint32_t fluid_id = 1; fluid_id <= SKUA_MAX_FLUIDS; fluid_id++) {
        bool lives = fluid_id < table_end(world, TABLE_FLUIDS) && is_decoration(&world->fluids[fluid_id]);
        decoration_owner owner = {0};
        if (lives) owner = (decoration_owner){world->fluids[fluid_id].slot.generation, world->fluids[fluid_id].spacing};
        decoration_owner *known = &store->decoration_owners[fluid_id - 1];
        if (known->generation == owner.generation && known->spacing == owner.spacing) continue;
        for (uint32_t id = table_end(store, TABLE_PARTICLES); known->spacing > 0 && id-- > 1;)
            if (store->particles[id].fluid == fluid_id) sk_remove_particle(store, id);
        *known = owner;
    }
    return store;
}

skua_world *sk_reserve_particles(skua_world *world, bool decoration, uint64_t count) {
    if (decoration && !world->decoration)
        world->decoration = skua_world_create(&(skua_world_def){.host.allocator = world->host.allocator});
    skua_world *store = decoration ? sk_decoration(world) : world;
    unsigned long long total = count + (store ? store->globals.pools[TABLE_PARTICLES].living : 0);
    if (total > SKUA_MAX_PARTICLES) {
        sk_refuse(world, SKUA_OVER_LIMIT, "that would make %llu particles, and the limit is %d; widen the spacing",
                  total, SKUA_MAX_PARTICLES);
        return NULL;
    }
    if (store && !sk_table_reserve(store, TABLE_PARTICLES, (uint32_t)count)) return store;
    if (store != world) sk_out_of_memory(world);
    return NULL;
}

particle *sk_add_particle(skua_world *store, uint32_t fluid_id, skua_precise_vec2 position, vec2 velocity,
                          uint32_t tag) {
    particle *made = sk_edit(store, TABLE_PARTICLES, sk_table_take(store, TABLE_PARTICLES));
    *made = (particle){.flags = ALIVE | AWAKE,
                       .fluid = fluid_id,
                       .tag = tag,
                       .velocity = storable_vector(velocity, SKUA_MAX_SPEED),
                       .birth = (uint32_t)store->globals.step_count};
    place_particle(made, position);
    return made;
}

// Awake fluid wakes the bodies near it in the next step, but none may be left by then.
static void wake_bodies_near(skua_world *world, const particle *own) {
    sk_world_index(world);
    tree_query query;
    tree_query_start(&query, &world->trees, SLEEPING_TREE,
                     bounds_grow((bounds){own->position, own->position}, world->fluids[own->fluid].spacing));
    for (uint32_t part_id; (part_id = tree_query_next(&query));) sk_wake(world, world->parts[part_id].body);
}

void sk_remove_particle(skua_world *store, uint32_t id) {
    if (has_fluids(store)) wake_bodies_near(store, &store->particles[id]); // a store of decoration has none
    sk_wake_particle(store, id);
    sk_table_give_back(store, TABLE_PARTICLES, id);
}

void sk_wake_bin(skua_world *store, uint32_t bin_id) {
    while (store->sleeping_bins[bin_id].flags & ALIVE) {
        sleeping_bin bin = store->sleeping_bins[bin_id];
        for (uint32_t id = bin.first_particle; id;) {
            particle *sleeper = sk_edit(store, TABLE_PARTICLES, id);
            id = sleeper->next;
            sleeper->flags |= AWAKE, sleeper->next = 0, sleeper->bin = 0;
        }
        sk_table_give_back(store, TABLE_SLEEPING_BINS, bin_id);
        bin_id = bin.next;
    }
}

void sk_wake_particle(skua_world *store, uint32_t id) {
    if (store->particles[id].flags & AWAKE)
        store->particles[id].still_time = 0;
    else
        sk_wake_bin(store, store->particles[id].bin);
}

// Bins go from the lowest up, since the order in which they are freed is part of the state. The tree is searched again
// for each island, until that has cost as much as going through the whole table.
bool sk_wake_bins_within(skua_world *store, bounds box) {
    bool woke = false;
    for (uint32_t met = 0; store && store->globals.pools[TABLE_SLEEPING_BINS].living;) {
        sk_world_index(store);
        tree_query query;
        tree_query_start(&query, &store->sleeping_bin_tree, 0, box);
        uint32_t lowest = UINT32_MAX;
        for (uint32_t id; (id = tree_query_next(&query)); met++) lowest = id < lowest ? id : lowest;
        if (lowest == UINT32_MAX) break;
        sk_wake_bin(store, lowest);
        woke = true;
        for (uint32_t id = lowest, end = table_end(store, TABLE_SLEEPING_BINS); met >= end && id < end; id++)
            if (bounds_overlap(store->sleeping_bins[id].box, box)) sk_wake_bin(store, id);
    }
    return woke;
}

void sk_wake_fluids_within(skua_world *world, bounds box) {
    sk_wake_bins_within(world, box);
    sk_wake_bins_within(world->decoration, box);
}

// Vogel's sunflower, in spacings: each place has a little more than a unit of area.
static vec2 spiral_place(uint32_t number) {
    const double golden_angle = 2.399963229728653;
    return scale(sk_rotation_of(sk_winding_of(golden_angle * number).angle),
                 1.05F * square_root((float)number / (float)PI));
}

skua_result skua_fluid_add(skua_world *world, skua_fluid handle, const skua_particle *particles, int count) {
    STANDARD_FLOATS;
    uint32_t id = sk_resolve_fluid(world, handle);
    if (!id || !sk_has_extras || !sk_check(world, count >= 0, "count is negative") ||
        (count && !sk_check_given(world, "particles", particles)))
        return refusal(world);
    float oldest = (float)INT32_MAX / world->globals.hz;
    for (int i = 0; i < count; i++)
        if (!check_point(world, "position", particles[i].position) ||
            !sk_check_vector(world, "velocity", particles[i].velocity, SKUA_MAX_SPEED) ||
            !sk_check_range(world, "age", particles[i].age, 0, oldest))
            return refusal(world);
    bool decoration = is_decoration(&world->fluids[id]);
    if (decoration && decoration_is_ahead(world)) return SKUA_OK;
    skua_world *store = sk_reserve_particles(world, decoration, (uint64_t)count);
    if (!store) return refusal(world);
    float spacing = world->fluids[id].spacing;
    for (int i = 0, heap = 0; i < count; i++) {
        const skua_particle *given = &particles[i];
        if (length(sub(given->position, particles[heap].position)) > spacing / 2) heap = i;
        vec2 offset = scale(spiral_place((uint32_t)(i - heap)), spacing);
        skua_precise_vec2 position = {(double)particles[heap].position.x + offset.x,
                                      (double)particles[heap].position.y + offset.y};
        particle *made = sk_add_particle(store, id, position, given->velocity, given->tag);
        made->travel =
            storable_vector(offset, SKUA_MAX_COORDINATE); // the next step's sweep keeps it from passing a wall
        made->birth -= (uint32_t)(given->age * world->globals.hz + 0.5F);
    }
    return SKUA_OK;
}

// Writes `size` bytes from `offset` in each of the fluid's particles, or with a lag its position then.
static int read_field(skua_world *world, skua_fluid handle, size_t offset, size_t size, float lag, void *out,
                      int capacity) {
    STANDARD_FLOATS;
    uint32_t fluid_id = sk_resolve_fluid(world, handle);
    if (!fluid_id || !sk_has_extras || !check_output(world, out, capacity) || !sk_check_range(world, "lag", lag, 0, 1))
        return REFUSED_COUNT;
    const skua_world *store = store_of(world, fluid_id);
    if (store != world) show_decoration(world);
    int count = 0;
    for (uint32_t id = 1, end = store ? table_end(store, TABLE_PARTICLES) : 0; id < end; id++) {
        const particle *particle = &store->particles[id];
        if (particle->fluid != fluid_id || count++ >= capacity) continue;
        const char *field = (const char *)particle + offset;
        if (size == sizeof(uint32_t))
            memcpy((uint32_t *)out + count - 1, field, sizeof(uint32_t));
        else
            ((vec2 *)out)[count - 1] = sub(*(const vec2 *)field, scale(particle->travel, lag));
    }
    return count;
}

int skua_fluid_get_positions(skua_world *world, skua_fluid handle, float lag, skua_vec2 *out, int capacity) {
    return read_field(world, handle, offsetof(particle, position), sizeof *out, lag, out, capacity);
}

int skua_fluid_get_velocities(skua_world *world, skua_fluid handle, skua_vec2 *out, int capacity) {
    return read_field(world, handle, offsetof(particle, velocity), sizeof *out, 0, out, capacity);
}

int skua_fluid_get_tags(skua_world *world, skua_fluid handle, uint32_t *out, int capacity) {
    return read_field(world, handle, offsetof(particle, tag), sizeof *out, 0, out, capacity);
}
