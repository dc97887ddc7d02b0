// Chooses each island's stiffness from the pressure that it bears, the substeps that the stiffest needs, and the units
// that follow from those.
#include "step/fluids/walls.h"
#include "step/step.h"

// s over which an island's stiffness follows its pressure. Following faster keeps deep water bouncing.
#define PRESSURE_MEMORY 3.0F

// The most compression that counts towards that, so that one impact does not stiffen it for seconds.
#define MOST_COUNTED_COMPRESSION 0.1F

// Rough fluid has no level by which to see compression. So it goes without a substep for up to this share of its speed
// of sound, and for half of that when the dynamic pressure of its shear equals its mean pressure.
#define ROUGH_SLACK 0.12F

// Crowded particles have more neighbours, and ring faster. An island takes this many times its compression beyond the
// usual in further substeps, up to this share.
#define CROWDED_GAIN 8.0F
#define MOST_CROWDED_EXTRA 0.6F

// An island takes no more substeps than this for a pressure that its weight and its speed cannot explain. In a sealed
// vessel that is too full, stiffness only raises the pressure.
enum { MOST_SUBSTEPS_FOR_LOAD = 16 };

// s over which a particle's recent pressure is averaged: a sixth of the period at which a pool a few metres deep rings.
#define RECENT_TIME 0.06F

// Spacings by which particles may pass each other in a substep, and by which they may stray from their island's mean
// path while their neighbours are kept.
#define SUBSTEP_SHEAR 1.0F
#define LEG_SHEAR 2.6F
enum { MOST_SUBSTEPS_FOR_SPEED = 24 };

// About this many particles touch a body under fluid, for each spacing of its size. The sum of their masses over its
// own, times the stiffness, must stay below MOST_RINGING. One that is too light for that even with the most substeps,
// at a few thousandths of the fluid's density, meets the fluid as if it were heavier.
#define TOUCHES_PER_SIZE 6.0F
#define MOST_RINGING 2.0F
enum { MOST_SUBSTEPS_FOR_BODIES = 32 };

// Particles that are pinched between bodies need shorter substeps still if they are to come to rest. An island that is
// nearly still takes this many times what its bodies need, up to this many times its own.
#define SETTLING_MARGIN 3.0F
#define MOST_SETTLING 2.0F

// Artificial viscosity, which takes away the motion of single particles, in spacings times the speed of sound.
#define ARTIFICIAL_VISCOSITY 0.008F

// A pile's surface is a particle deep, and cannot stand as steep as its angle of friction where that is above this many
// radians. The gain is fitted to poured piles.
#define STEEP_ANGLE 0.5F
#define STEEP_GAIN 0.3F

// The gap that keeps a point off a wall, in kernel radii. It must be well above the rounding of its island's positions.
#define LEAST_SKIN 0.01F

#define FOR_FLUIDS_OF(each, system, island)                                                                            \
    for (uint32_t each##_left = (island)->sums.fluids; each##_left; each##_left &= each##_left - 1)                    \
        for (const fluid *each = &(system)->world->fluids[__builtin_ctz(each##_left) + 1]; each; each = NULL)

// Returns the substeps in a second that its viscosity needs.
static float take_stock(const fluid_system *system, fluid_island *island) {
    float rate = 0, widest = 0;
    island->finest_spacing = island->density = SKUA_MAX_MAGNITUDE;
    FOR_FLUIDS_OF (fluid, system, island) {
        float spacing = fluid->spacing, area = spacing * spacing;
        widest = max_of(widest, fluid->surface_tension > 0 ? COHESION_RANGE * spacing : spacing);
        island->finest_spacing = min_of(island->finest_spacing, spacing);
        island->density = min_of(island->density, fluid->density);
        island->heaviest = max_of(island->heaviest, fluid->density);
        island->viscous |= fluid->viscosity > 0;
        island->cohesive |= fluid->surface_tension > 0;
        island->granular |= fluid->angle_of_repose > 0;
        island->restless |= fluid->lifetime > 0;
        rate = max_of(rate, fluid->viscosity / (MOST_VISCOUS_NUMBER * area));
        // It must be stiff enough to bear the pressure of its own attraction.
        island->sound_speed =
            max_of(island->sound_speed, COURANT_NUMBER * square_root(fluid->surface_tension / fluid->density /
                                                                     (MOST_CAPILLARY_NUMBER * spacing)));
    }
    uint32_t fluids = island->sums.fluids;
    island->fluid = fluids & (fluids - 1) ? 0 : (uint32_t)__builtin_ctz(fluids) + 1;
    island->plain = island->fluid && !island->cohesive && !island->granular;
    island->radius = KERNEL_RADIUS * widest;
    island->origin = bounds_center((bounds){island->sums.low.position, island->sums.high.position});
    return rate;
}

// Sand's shear stiffness, surface tension and a high viscosity each use up some of what a substep can bear.
static float courant_number(const fluid_island *island) {
    return COURANT_NUMBER * (island->granular || island->cohesive ? 0.72F : 1) * (island->viscous ? 0.85F : 1);
}

// However little it bears, a fluid is as stiff as the world's own substeps allow.
static void choose_stiffness(const fluid_system *system, fluid_island *island) {
    const globals *globals = &system->world->globals;
    float count = island->sums.count, before = island->sums.island_pressure / count;
    float per_substep = courant_number(island) * island->finest_spacing * globals->hz;
    island->sound_speed =
        clamp(max_of(island->sound_speed, square_root(before / (AIMED_COMPRESSION * island->density))),
              per_substep * (float)globals->substeps, per_substep * SKUA_MAX_SUBSTEPS);
    vec2 size = sub(island->sums.high.position, island->sums.low.position);
    vec2 spread = sub(island->sums.high.velocity, island->sums.low.velocity);
    float head = abs_of(globals->gravity.x) * size.x + abs_of(globals->gravity.y) * size.y + dot(spread, spread) / 2;
    float for_load = per_substep * MOST_SUBSTEPS_FOR_LOAD;
    float most = min_of(MOST_COUNTED_COMPRESSION * island->density * island->sound_speed * island->sound_speed,
                        max_of(island->heaviest * head, AIMED_COMPRESSION * island->density * for_load * for_load));
    float now = min_of(island->sums.recent_pressure / count, most);
    island->pressure = storable_number(before + (now - before) * min_of(system->step->seconds / PRESSURE_MEMORY, 1),
                                       MOST_PRESSURE / SKUA_MAX_PARTICLES);
}

static void choose_units(const fluid_system *system, fluid_island *island) {
    const skua_world *world = system->world;
    float seconds = system->substep, spacing = island->finest_spacing / island->radius;
    island->speed_unit = island->radius / seconds;
    island->pressure_unit = min_of(island->density * island->speed_unit * island->speed_unit, MOST_PRESSURE);
    island->gravity = scale(world->globals.gravity, seconds / island->speed_unit);
    float sound_speed = min_of(island->sound_speed / island->speed_unit, courant_number(island) * spacing);
    island->stiffness = sound_speed * sound_speed;
    island->recency = min_of(seconds / RECENT_TIME, 1);
    island->least_viscosity = ARTIFICIAL_VISCOSITY * spacing * sound_speed;
    island->viscosity = world->fluids[island->fluid].viscosity / (island->radius * island->speed_unit);
    float size =
        bounds_half_perimeter((bounds){island->sums.low.position, island->sums.high.position}) / island->radius;
    island->skin = max_of(LEAST_SKIN * spacing * KERNEL_RADIUS, 4 * ROUNDING_SHARE * size);
}

static float rate_for_sound(const fluid_island *island) {
    float churn = island->density * island->shear * island->shear;
    float roughness = churn > 0 ? churn / (churn + island->pressure) : 0;
    float compression = island->sums.recent_pressure / island->sums.count /
                        max_of(island->density * island->sound_speed * island->sound_speed, 1 / SKUA_MAX_MAGNITUDE);
    float crowding = clamp(CROWDED_GAIN * (compression - 2 * AIMED_COMPRESSION), 0, MOST_CROWDED_EXTRA);
    return (1 - ROUGH_SLACK * roughness + crowding) * island->sound_speed /
           (courant_number(island) * island->finest_spacing);
}

// The substeps in a second that a body would need under the fluid. The particles that touch it are springs, on which
// it rings the faster the lighter it is.
static float rate_for_body(const skua_world *world, const fluid_mover *mover, const fluid_island *island) {
    float spacing = island->finest_spacing, touches = TOUCHES_PER_SIZE * mover->size / spacing + 2;
    float mobility = touches * island->heaviest * spacing * spacing * world->bodies[mover->body].inverse_mass;
    return island->sound_speed / (KERNEL_RADIUS * spacing) *
           square_root(image_share(world, mover, spacing) * mobility / MOST_RINGING);
}

static float rate_for_bodies(fluid_system *system) {
    const float most = MOST_SUBSTEPS_FOR_BODIES * system->world->globals.hz;
    float highest = 0;
    for (uint32_t i = 0; system->has_wet_movers && i < system->links.count; i++) {
        fluid_mover *mover = sk_mover_of(system, system->links.items[i].body);
        const fluid_island *island = &system->islands.items[system->links.items[i].island];
        float rate = rate_for_body(system->world, mover, island);
        float settling = sk_is_nearly_still(system, island)
                             ? min_of(SETTLING_MARGIN * rate, MOST_SETTLING * rate_for_sound(island))
                             : 0;
        highest = max_of(highest, min_of(max_of(rate, settling), most));
        if (rate > most) mover->yield = min_of(mover->yield, most / rate * (most / rate));
    }
    return highest;
}

// Rounds up, but not for the rounding in a rate that is a whole number of substeps.
static uint32_t count_for(float wanted, uint32_t most) { return (uint32_t)clamp(wanted + 0.999F, 1, (float)most); }

void sk_set_fluid_pace(fluid_system *system) {
    float rate = 0, shear = 0, seconds = system->step->seconds;
    system->has_traits = false;
    FOR_LIVING (id, system->world, TABLE_FLUIDS) {
        float angle = system->world->fluids[id].angle_of_repose;
        vec2 slope = sk_rotation_of(angle + STEEP_GAIN * max_of(angle - STEEP_ANGLE, 0));
        system->friction_sines[id] = slope.y, system->friction_tangents[id] = slope.y / slope.x;
    }
    for (fluid_island *island = system->islands.items; island < system->islands.items + system->islands.count;
         island++) {
        rate = max_of(rate, take_stock(system, island));
        choose_stiffness(system, island);
        rate = max_of(rate, rate_for_sound(island));
        shear = max_of(shear, island->shear * seconds / island->finest_spacing);
        system->has_traits |= !island->plain;
    }
    rate = max_of(rate, rate_for_bodies(system));
    float wanted = max_of(rate * seconds, min_of(shear / SUBSTEP_SHEAR, MOST_SUBSTEPS_FOR_SPEED));
    if (system->has_wet_movers)
        wanted =
            max_of(wanted, (float)(system->world->globals.substeps << system->step->plan.batches.items->doublings));
    system->substeps = count_for(wanted, SKUA_MAX_SUBSTEPS);
    system->legs = count_for(shear / (2 * LEG_SHEAR), system->substeps);
    system->substep = seconds / (float)system->substeps;
    system->substeps_done = system->legs_done = 0;
    system->leg = (range){0, 0};
    for (uint32_t i = 0; i < system->islands.count; i++) choose_units(system, &system->islands.items[i]);
}
