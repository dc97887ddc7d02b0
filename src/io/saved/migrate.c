#include "io/saved/migrate.h"

enum {
    FIRST_WITH_UNITS = 8, // the simulation version, which is also the first to sweep every part
    PART_WAS_SWEPT = 256, // a flag of the versions before it
    FIRST_WITH_BUDGET = 9,
    FIRST_WITH_REWIND = 12
};

void sk_migrate_records(skua_world *world, uint32_t simulation_version) {
    if (world->globals.unit == 0) world->globals.unit = 1;
    if (simulation_version < FIRST_WITH_BUDGET)
        world->globals.accuracy_budget = (uint32_t)skua_world_defaults().accuracy_budget;
    if (simulation_version < FIRST_WITH_REWIND) world->globals.rewind_limit = skua_world_defaults().rewind_limit;
    if (simulation_version >= FIRST_WITH_UNITS) return;
    for (uint32_t id = 1; id < table_end(world, TABLE_PARTS); id++) edit_part(world, id)->flags &= ~PART_WAS_SWEPT;
    // It held up to a step of flight that a body was owed after being stopped at a wall.
    for (uint32_t id = 1; id < table_end(world, TABLE_BODIES); id++)
        if (world->bodies[id].type != SKUA_KINEMATIC) edit_motion(world, id)->spare = 0;
}

// A part at rest is not marked as changed, since that would end its sleeping contacts; it gets its new pairs when it
// wakes.
void sk_renew_caches(skua_world *world) {
    for (uint32_t id = 1; id < table_end(world, TABLE_BODIES); id++)
        if (world->bodies[id].slot.flags & ALIVE) sk_body_measure_size(world, id);
    for (uint32_t id = 1; id < table_end(world, TABLE_PARTS); id++) {
        uint32_t flags = world->parts[id].flags;
        if (flags & PART_PLACED) sk_place_part(world, id);
        if (!(flags & (AWAKE | PART_CHANGED))) edit_part(world, id)->flags &= ~PART_CHANGED;
    }
    for (uint32_t i = 0; i < world->pairs.count; i++)
        world->pairs.items[i].flags |= PAIR_STALE | (world->contacts.items[i].restitution > 0 ? PAIR_BOUNCES : 0);
}
