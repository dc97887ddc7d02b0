// Puts islands of fluid to sleep. One sleeps only together with all the bodies that it touches.
#include "step/step.h"

// An island is still while its root mean square speed is below this share of that of a wave one spacing deep, under its
// own gravity or the Earth's: 1.4 cm/s for a spacing of 5 cm. Single particles may be a few times as fast. Speeds are
// means over a step, since a particle in a corner can chatter from substep to substep and go nowhere.
#define STILL_SHARE 0.02F
#define FASTEST_STILL_RATIO 5.0F

// Particles caught among rubble can stir for ever. So a liquid with no viscosity also counts as still at up to this
// many times that speed, but its time then passes more slowly.
#define STIRRING_RATIO 3.0F
#define STIRRING_PACE 0.125F

// Kernel radii round a sleeping particle within which a change wakes it: a wall is felt from half of one.
#define WAKING_RADII 0.75F

static float squared_still_travel(const fluid_system *system, const fluid_island *island) {
    float gravity = max_of(length(system->world->globals.gravity), in_units(system->world, 9.81F));
    float share = STILL_SHARE * system->step->seconds;
    return share * share * gravity * island->finest_spacing;
}

bool sk_is_nearly_still(const fluid_system *system, const fluid_island *island) {
    return island->sums.squared_travel <
           FASTEST_STILL_RATIO * FASTEST_STILL_RATIO * squared_still_travel(system, island) * island->sums.count;
}

bool sk_prepare_fluid_sleep(fluid_system *system) {
    uint32_t bins = 0;
    for (fluid_island *island = system->islands.items; island < system->islands.items + system->islands.count;
         island++) {
        const particle_sums *sums = &island->sums;
        float still = squared_still_travel(system, island) * sums->count, pace = 1;
        if (sums->squared_travel >= still && island->plain && !island->viscous)
            still *= STIRRING_RATIO * STIRRING_RATIO, pace = STIRRING_PACE;
        island->most_squared_travel = FASTEST_STILL_RATIO * FASTEST_STILL_RATIO * still / sums->count;
        island->still_time = sums->squared_travel < still
                                 ? min_of(sums->still_time + pace * system->step->seconds, FLUID_TIME_TO_SLEEP)
                                 : 0;
        island->restless |=
            island->still_time < FLUID_TIME_TO_SLEEP || system->world->globals.flags & SETTINGS_NEVER_SLEEP;
        if (!island->restless) bins += island->bin_count;
    }
    return !bins || !sk_table_reserve(system->store, TABLE_SLEEPING_BINS, bins);
}

// Stillness was judged as the step began, and the ground may have gone since. False if no island is left that may
// sleep.
static bool judge_again(fluid_system *system) {
    bool some = false;
    for (uint32_t i = 0; i < system->islands.count; i++) some |= !system->islands.items[i].restless;
    for (uint32_t i = 0; some && i < system->particles.count; i++) {
        fluid_island *island = island_of_particle(system, i);
        vec2 travel = particle_at(system, i)->travel;
        island->restless |= dot(travel, travel) >= island->most_squared_travel;
    }
    return some;
}

// Restlessness spreads both ways through the links, until it has reached all that they join.
static void spread_restlessness(fluid_system *system, bool bodies_may_sleep) {
    const plan *plan = &system->step->plan;
    for (bool spread = true; spread;) {
        spread = false;
        for (uint32_t i = 0; i < system->links.count; i++) {
            const island_link *link = &system->links.items[i];
            bool *of_fluid = &system->islands.items[link->island].restless, always = true;
            bool shared = bodies_may_sleep && system->store == system->world &&
                          system->world->motions[link->body].flags & MOTION_DYNAMIC;
            bool *of_bodies = shared ? &plan->nodes.items[plan->nodes.items[link->body].root].restless : &always;
            spread |= *of_fluid != *of_bodies;
            *of_fluid = *of_bodies = *of_fluid || *of_bodies;
        }
    }
}

static sleeping_bin *bed_for(fluid_system *system, fluid_bin *bin, fluid_island *island) {
    skua_world *store = system->store;
    if (!bin->sleeping_bin) {
        uint32_t id = bin->sleeping_bin = sk_table_take(store, TABLE_SLEEPING_BINS);
        if (!island->first_sleeping_bin) island->first_sleeping_bin = id;
        sleeping_bin *first = sk_edit(store, TABLE_SLEEPING_BINS, island->first_sleeping_bin);
        *(sleeping_bin *)sk_edit(store, TABLE_SLEEPING_BINS, id) = (sleeping_bin){ALIVE, first->next, .box = NO_BOUNDS};
        first->next = id;
    }
    return sk_edit(store, TABLE_SLEEPING_BINS, bin->sleeping_bin);
}

static void sleep_islands(fluid_system *system) {
    for (uint32_t i = system->particles.count; i-- > 0;) {
        fluid_island *island = island_of_particle(system, i);
        if (island->restless) continue;
        fluid_bin *bin = &system->bins.items[system->bin_of.items[i]];
        sleeping_bin *bed = bed_for(system, bin, island);
        particle *sleeper = sk_edit(system->store, TABLE_PARTICLES, system->particles.ids[i]);
        sleeper->flags = ALIVE;
        sleeper->velocity = sleeper->travel = (vec2){0, 0};
        sleeper->bin = bin->sleeping_bin;
        sleeper->next = bed->first_particle;
        bed->first_particle = system->particles.ids[i];
        float margin = WAKING_RADII * island->radius + rounding_at(sleeper->position);
        bed->box = bounds_join(bed->box, bounds_grow((bounds){sleeper->position, sleeper->position}, margin));
    }
}

void sk_sleep_fluids(stepper *step, bool bodies_may_sleep) {
    FOR_SYSTEMS (system, step) {
        bool some = judge_again(system);
        if (some || bodies_may_sleep) spread_restlessness(system, bodies_may_sleep);
        if (some) sleep_islands(system);
    }
}
