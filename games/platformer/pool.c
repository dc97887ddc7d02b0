// Pools of particle water: filling them, keeping them full, and how much of their water is round a hero.
// Each pool is a fluid of its own, whose user data is the index of its prop.
#include "course.h"

#define WATER_DENSITY 75.0f   // kg/m²: a hero, at 54, floats with its head out
#define WATER_VISCOSITY 0.03f // m²/s, which helps a pool that is left to calm down and sleep
#define WATER_COLOR 0x1c84dc
#define FEEL 0.6f // m to each side of a hero in which water counts: three columns of particles
enum {
    SWEEP_TICKS = SECOND / 2, // between returns of spilt water: about as long as a drop is in the air
    MOST_RETURNED = 64        // particles in one call
};

void plat_fill_pool(play *play, int index) {
    const prop *pool = &play->props[index];
    skua_fluid_def def = {WATER_SPACING, WATER_DENSITY, WATER_VISCOSITY, .color = WATER_COLOR, .user_data = index};
    skua_fluid water = skua_fluid_create(play->world, &def);
    if (was_made(play, water.id) && skua_fluid_fill(play->world, water, &(skua_fill){{box_of(pool)}}) < 0)
        attempt(play, skua_world_get_error(play->world)->code);
}

// Returns how many particles were beside the pool or below it.
static int remove_spilt(play *play, skua_fluid water, skua_bounds box) {
    skua_bounds kept = {{box.low.x - WATER_SPACING, box.low.y - WATER_SPACING},
                        {box.high.x + WATER_SPACING, SKUA_MAX_COORDINATE}};
    int spilt = skua_particles_remove(play->world, &(skua_selection){water, {kept}, .outside = true});
    if (spilt < 0) attempt(play, skua_world_get_error(play->world)->code);
    return spilt > 0 ? spilt : 0;
}

// Spreads the particles evenly along the surface.
static void top_up(play *play, skua_fluid water, skua_bounds box, int count) {
    skua_particle drops[MOST_RETURNED];
    float gap = (box.high.x - box.low.x) / (float)(count + 1);
    for (int done = 0, batch; done < count; done += batch) {
        batch = count - done < MOST_RETURNED ? count - done : MOST_RETURNED;
        for (int i = 0; i < batch; i++)
            drops[i] = (skua_particle){{box.low.x + gap * (float)(done + i + 1), box.high.y}};
        attempt(play, skua_fluid_add(play->world, water, drops, batch));
    }
}

void plat_return_spilt_water(play *play) {
    if (skua_world_get_step_count(play->world) % SWEEP_TICKS) return;
    skua_fluid fluids[SKUA_MAX_FLUIDS];
    int count = skua_world_get_fluids(play->world, fluids, SKUA_MAX_FLUIDS);
    for (int i = 0; i < count; i++) {
        skua_fluid_def def = skua_fluid_get(play->world, fluids[i]);
        if (def.decoration || def.user_data >= (uint64_t)play->course->prop_count) continue;
        const prop *pool = &play->props[def.user_data];
        if (pool->kind == PLATFORMER_POOL)
            top_up(play, fluids[i], box_of(pool), remove_spilt(play, fluids[i], box_of(pool)));
    }
}

// The hero displaces the water where it is, so that to each side is measured. One side may be a wall.
float plat_depth(skua_world *world, skua_vec2 feet) {
    if (!is_in_reach(feet)) return 0;
    float area = 0;
    for (int side = -1; side <= 1; side += 2) {
        float middle = feet.x + (float)side * (HERO_WIDTH + FEEL) / 2;
        skua_bounds strip = {{middle - FEEL / 2, feet.y}, {middle + FEEL / 2, feet.y + 2 * HERO_HEIGHT}};
        area = most(area, skua_particles_measure(world, &(skua_selection){.region = {strip}}).area);
    }
    return least(area / (FEEL * HERO_HEIGHT), 2);
}
