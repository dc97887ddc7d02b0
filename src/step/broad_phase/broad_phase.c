// The broad phase: finds new pairs of parts, by sweep and prune among awake parts and by tree queries against resting
// ones.
//
// A pair exists exactly when the two fat AABBs overlap, one part is awake and the two may collide. So it can begin only
// if the previous AABBs did not overlap, or if a part is marked as changed. A tile map's part is proposed again
// whenever it or the other part has moved: see cell_pairs.c.
#include "base/sort.h"
#include "geometry/manifold.h"
#include "step/step.h"
#include "world/exclusion.h"

enum { PARTS_PER_CHUNK = 512 }; // enough that taking a chunk costs little beside running it

static bool joint_forbids_contact(const skua_world *world, uint32_t body_a, uint32_t body_b) {
    bool from_a = world->bodies[body_a].joint_count < world->bodies[body_b].joint_count;
    FOR_JOINTS (end, world, from_a ? body_a : body_b)
        if (body_across(world, end) == (from_a ? body_b : body_a) &&
            !(world->joints[end / 2].slot.flags & JOINT_COLLIDE))
            return true;
    return false;
}

// What is joined to a hub or ignores it does not collide with its links either.
static bool soft_bodies_allow(const skua_world *world, uint32_t part_a, uint32_t part_b) {
    const uint32_t a = world->parts[part_a].body, b = world->parts[part_b].body;
    const uint32_t whole_a = whole_of(world, a), whole_b = whole_of(world, b);
    if (whole_a == whole_b) return sk_links_may_touch(world, part_a, part_b);
    const uint32_t pairs[][2] = {{whole_a, b}, {a, whole_b}, {whole_a, whole_b}};
    for (size_t i = 0; (whole_a != a || whole_b != b) && i < COUNT_OF(pairs); i++)
        if (joint_forbids_contact(world, pairs[i][0], pairs[i][1]) || find_exclusion(world, pairs[i][0], pairs[i][1]))
            return false;
    return true;
}

bool sk_parts_may_touch(const skua_world *world, uint32_t part_a, uint32_t part_b) {
    const part *a = &world->parts[part_a], *b = &world->parts[part_b];
    uint32_t either = a->flags | b->flags;
    return a->body != b->body && either & PART_DYNAMIC && !(either & PART_SENSOR) &&
           filters_pass(world->shapes[a->shape].filter, world->shapes[b->shape].filter) &&
           !(world->convexes[part_a].flags & world->convexes[part_b].flags & CONVEX_LINE) &&
           !joint_forbids_contact(world, a->body, b->body) && !find_exclusion(world, a->body, b->body) &&
           (!has_soft_bodies(world) || soft_bodies_allow(world, part_a, part_b));
}

bool sk_parts_may_collide(const skua_world *world, uint32_t part_a, uint32_t part_b) {
    uint32_t a = world->parts[part_a].flags, b = world->parts[part_b].flags;
    return (a & b & PART_DYNAMIC || !((a | b) & PART_UNCOUPLED)) && sk_parts_may_touch(world, part_a, part_b);
}

// Keys are packed as tightly as the ids allow, because the radix sort takes time for every bit.
static uint32_t part_bits(const skua_world *world) { return bits_for(world->globals.pools[TABLE_PARTS].end); }

void sk_propose_pair(stepper *step, uint32_t part_a, uint32_t part_b) {
    const skua_world *world = step->world;
    if (!sk_parts_may_collide(world, part_a, part_b)) return;
    bool in_order = is_in_pair_order(&world->convexes[part_a], part_a, &world->convexes[part_b], part_b);
    uint32_t place = atomic_fetch_add_explicit(&step->found_count, 1, memory_order_relaxed);
    if (place < step->found.capacity)
        step->found.items[place] =
            (uint64_t)(in_order ? part_a : part_b) << part_bits(world) | (in_order ? part_b : part_a);
}

// A character that has just been coupled lacks its pairs with the kinematic bodies that are awake.
static void search_moving_solids(stepper *step, uint32_t id) {
    tree_query query;
    tree_query_start(&query, &step->moving_solids, 0, step->world->parts[id].fat_aabb);
    for (uint32_t other; (other = tree_query_next(&query));)
        if (!(step->world->parts[other].flags & PART_CHANGED)) sk_propose_pair(step, id, other);
}

// Pairs awake parts with static and sleeping ones.
static void search_trees(void *context, uint32_t first, uint32_t end, uint32_t worker) {
    _Static_assert(FIXED_TREE + 1 == SLEEPING_TREE, "the two trees are searched as a range");
    (void)worker;
    stepper *step = context;
    const skua_world *world = step->world;
    for (uint32_t i = first; i < end; i++) {
        uint32_t id = step->searching.ids[i];
        bounds box = world->parts[id].fat_aabb, previous = step->previous_aabbs.items[i];
        bool moved = !same_point(box.low, previous.low) || !same_point(box.high, previous.high);
        if (!(moved || step->resting_parts_changed) || world->parts[id].flags & PART_SENSOR) continue;
        if (atomic_load_explicit(&step->found_count, memory_order_relaxed) > SKUA_MAX_PAIRS) return;
        if (sk_has_extras && !step->first_round && world->parts[id].flags & PART_CHARACTER)
            search_moving_solids(step, id);
        for (uint32_t tree = footprint_meets(&world->fixed_footprint, box) ? FIXED_TREE : SLEEPING_TREE;
             tree <= SLEEPING_TREE; tree++) {
            tree_query query;
            tree_query_start(&query, &world->trees, tree, box);
            for (uint32_t other; (other = tree_query_next(&query));)
                if (world->parts[other].flags & (PART_CHANGED | PART_MAP) ||
                    !bounds_overlap(previous, world->parts[other].fat_aabb))
                    sk_propose_pair(step, id, other);
        }
    }
}

static skua_result list_new_pairs(stepper *step, const uint64_t *keys, uint32_t count) {
    skua_world *world = step->world;
    uint32_t bits = part_bits(world);
    bool has_maps = has_tile_maps(world), has_cells = false;
    step->new_pairs.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t a = (uint32_t)(keys[i] >> bits), b = (uint32_t)(keys[i] & ((1U << bits) - 1));
        if (has_maps && (world->parts[a].flags | world->parts[b].flags) & PART_MAP) {
            has_cells = true;
            if (sk_expand_pair(step, a, b)) return refusal(world);
        } else if (!ARRAY_PUSH(&world->heap, step->new_pairs, (piece_pair){{a, 0}, {b, 0}})) {
            return sk_out_of_memory(world);
        }
    }
    return !has_cells || sk_sort_new_pairs(step) ? SKUA_OK : sk_out_of_memory(world);
}

// Workers cannot allocate, so a search that overflows only counts, and is run again with enough room.
static skua_result search(stepper *step) {
    skua_world *world = step->world;
    if (!sk_strips_build(step)) return sk_out_of_memory(world);
    uint32_t count = step->searching.count;
    do {
        if (!ARRAY_RESERVE(&world->heap, step->found, count)) return sk_out_of_memory(world);
        atomic_store(&step->found_count, 0);
        sk_parallel_for(step->workers, step->strips.entries.count, PARTS_PER_CHUNK, step->kernels->sweep_strips, step);
        sk_parallel_for(step->workers, step->searching.count, PARTS_PER_CHUNK, search_trees, step);
        count = atomic_load(&step->found_count);
        if (count > SKUA_MAX_PAIRS) return sk_too_many_pairs(world, OF_NEAR_SHAPES);
    } while (count > step->found.capacity);

    if (!ARRAY_RESERVE(&world->heap, step->sort_spare, count)) return sk_out_of_memory(world);
    const uint64_t *keys = sk_sort(step->found.items, step->sort_spare.items, count, 0, 2 * part_bits(world));
    skua_result result = list_new_pairs(step, keys, count);
    return result ? result : sk_update_pairs(step);
}

skua_result sk_find_pairs(stepper *step) {
    skua_world *world = step->world;
    id_list awake = awake_ids(world, TABLE_PARTS), changed = sk_id_set_list(&world->changed_parts);
    // In the second round the changed parts are those just woken, and their pairs with awake parts exist already.
    step->searching = step->first_round ? awake : changed;
    step->resting_parts_changed = world->edited_blocks.count;
    for (uint32_t i = 0; i < changed.count; i++)
        step->resting_parts_changed |= (world->parts[changed.ids[i]].flags & (PART_PLACED | AWAKE)) == PART_PLACED;
    if (!ARRAY_RESERVE(&world->heap, step->previous_aabbs, step->searching.count)) return sk_out_of_memory(world);
    sk_parallel_for(step->workers, step->searching.count, PARTS_PER_CHUNK, step->kernels->refit_aabbs, step);
    if (!atomic_exchange(&step->some_aabb_moved, false) && !changed.count && !world->edited_blocks.count)
        return SKUA_OK;

    skua_result result = search(step);
    // After a failure the fat AABBs are restored, because they must match the pairs that exist.
    for (uint32_t i = 0; result && i < step->searching.count; i++) {
        part *part = &world->parts[step->searching.ids[i]];
        if (!(part->flags & (PART_CHANGED | PART_MAP))) part->fat_aabb = step->previous_aabbs.items[i];
    }
    return result;
}
