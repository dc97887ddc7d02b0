#include "step/step.h"

enum { MOST_PARTIAL_BUILDS = 3 }; // the next takes every part

// A part that is on course is within its fat AABB, which was swept.
static bounds step_aabb(const stepper *step, uint32_t part_id) {
    const skua_world *world = step->world;
    const part *part = &world->parts[part_id];
    if (!id_set_has(&step->paths.rerouted, part->body)) return part->fat_aabb;
    path path;
    sk_load_path(world, &step->paths, part->body, &path);
    return bounds_join(part->fat_aabb, sk_path_aabb(&path, &world->convexes[part_id], 0));
}

void sk_start_path_index(stepper *step) {
    path_index *index = &step->impacts.index;
    index->awake = awake_ids(step->world, TABLE_PARTS);
    index->covered = (footprint){0};
    index->builds = 0;
}

// With room for where an impact may send the body.
static void cover(stepper *step, uint32_t body_id) {
    FOR_BODY_PARTS (id, step->world, body_id) {
        bounds aabb = step_aabb(step, id);
        footprint_mark(&step->impacts.index.covered, bounds_grow(aabb, bounds_half_perimeter(aabb) / 2),
                       step->world->globals.unit);
    }
}

static void build(stepper *step) {
    path_index *index = &step->impacts.index;
    forest *tree = &index->tree;
    tree->loose.count = 0;
    for (uint32_t i = 0; i < index->awake.count; i++) {
        uint32_t id = index->awake.ids[i];
        bounds aabb = step_aabb(step, id);
        tree->loose.items[tree->loose.count] = (tree_leaf){aabb, id};
        tree->loose.count += footprint_meets(&index->covered, aabb) && !(step->world->parts[id].flags & PART_SENSOR);
    }
    sk_tree_build(tree);
    index->builds++;
}

static bool is_covered(const stepper *step, uint32_t body_id) {
    FOR_BODY_PARTS (id, step->world, body_id)
        if (!footprint_holds(&step->impacts.index.covered, step_aabb(step, id))) return false;
    return true;
}

void sk_index_paths_near(stepper *step, uint32_t body_id) {
    const impact_memory *memory = &step->impacts;
    path_index *index = &step->impacts.index;
    if (index->builds > MOST_PARTIAL_BUILDS || is_covered(step, body_id)) return;
    cover(step, body_id);
    for (uint32_t i = 0; i < memory->waiting; i++) {
        uint32_t other = memory->queue.items[(memory->first + i) % memory->queue.capacity];
        if (step->paths.routes.items[other].meets_dynamic) cover(step, other);
    }
    if (index->builds == MOST_PARTIAL_BUILDS) memset(index->covered.rows, 0xFF, sizeof index->covered.rows);
    build(step);
}

// A part whose path is covered has its fat AABB covered, and is therefore in the tree.
void sk_note_new_path(stepper *step, uint32_t body_id) {
    path_index *index = &step->impacts.index;
    if (!index->builds) return;
    sk_index_paths_near(step, body_id);
    FOR_BODY_PARTS (id, step->world, body_id)
        sk_tree_grow_leaf(&index->tree, id, step->world->parts[id].fat_aabb, step_aabb(step, id));
}
