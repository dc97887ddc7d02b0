// How the records of fluids, taps, particles and sleeping bins agree with each other.
#include "base/error.h"
#include "io/saved/validate.h"
#include "world/fluid.h"

static bool has_plain_slot(validator *validator, const slot *slot) {
    return require(validator, !(slot->flags & AWAKE) && !slot->next && !slot->previous, "its slot is not its kind's");
}

// The world's rate may have been lowered since the fluid was made, so only the highest rate is a limit.
static bool check_fluid(validator *validator) {
    const skua_world *world = validator->world;
    const fluid *own = &world->fluids[validator->id];
    bool mixes = true;
    FOR_LIVING (id, world, TABLE_FLUIDS) mixes &= sk_fluids_can_mix(own, &world->fluids[id]);
    return has_plain_slot(validator, &own->slot) &&
           require(validator, own->spacing >= LEAST_SPACING(world) && own->spacing <= MOST_SPACING(world),
                   "its spacing is out of range") &&
           require(validator,
                   own->viscosity <= most_viscosity(own, 1 / SKUA_MIN_STEP) &&
                       own->surface_tension <= most_surface_tension(own, 1 / SKUA_MIN_STEP),
                   "its viscosity or surface_tension is too high for its spacing") &&
           require(validator, own->angle_of_repose == 0 || own->surface_tension == 0,
                   "it is sand, but has surface_tension") &&
           require(validator, mixes, "its spacing or density is too far from another fluid's") &&
           sk_check_name(validator, own->name);
}

static bool suits_its_type(const tap *tap) {
    bounds region = tap->region;
    if (tap->type == SKUA_TAP_EMITTER)
        return tap->fluid && !is_zero(storable_vector(tap->velocity, SKUA_MAX_SPEED)) && is_zero(region.low) &&
               is_zero(region.high);
    return region.low.x < region.high.x && region.low.y < region.high.y && is_zero(tap->position) &&
           is_zero(tap->velocity) && tap->width == 0 && !tap->tag && tap->advance == 0;
}

static bool check_tap(validator *validator) {
    const skua_world *world = validator->world;
    const tap *tap = &world->taps[validator->id];
    return has_plain_slot(validator, &tap->slot) &&
           require(validator,
                   (!tap->fluid || is_alive(world, TABLE_FLUIDS, tap->fluid)) &&
                       (!tap->body || is_alive(world, TABLE_BODIES, tap->body)),
                   "its fluid or its body does not exist") &&
           require(validator, suits_its_type(tap), "its fields do not suit its type") &&
           sk_check_name(validator, tap->name);
}

// Every bin is the next of exactly one, so they form rings.
static bool check_bin(validator *validator) {
    const skua_world *world = validator->world;
    const sleeping_bin *bin = &world->sleeping_bins[validator->id];
    for (uint32_t id = bin->first_particle; id; id = world->particles[id].next) {
        const particle *sleeper = &world->particles[id];
        if (!sk_claim(validator, TABLE_PARTICLES, id) ||
            !require(validator, !(sleeper->flags & AWAKE) && sleeper->bin == validator->id,
                     "it has a particle that is awake, or another's") ||
            !require(validator, bounds_overlap(bin->box, (bounds){sleeper->position, sleeper->position}),
                     "its box does not hold its particles"))
            return false;
    }
    return require(validator, bin->first_particle, "it is empty") &&
           sk_claim(validator, TABLE_SLEEPING_BINS, bin->next);
}

// The bins have claimed their particles.
static bool check_particle(validator *validator) {
    const skua_world *world = validator->world;
    const particle *own = &world->particles[validator->id];
    const fluid *fluid = &world->fluids[own->fluid];
    if (!require(validator, is_alive(world, TABLE_FLUIDS, own->fluid) && !is_decoration(fluid),
                 "its fluid does not exist, or is decoration"))
        return false;
    if (own->flags & AWAKE) return require(validator, !own->next, "it is in a list, but not asleep");
    return require(validator, id_set_has(&validator->claimed[TABLE_PARTICLES], validator->id),
                   "it is asleep, but in no bin") &&
           require(validator, is_zero(own->velocity) && is_zero(own->travel) && fluid->lifetime == 0,
                   "it is asleep, but moves or has a lifetime");
}

static bool check_table(validator *validator, table_id table, bool (*holds)(struct validator *validator)) {
    validator->section = sk_section_of(SECTION_TABLE, table);
    FOR_LIVING (id, validator->world, table) {
        validator->id = id;
        if (!holds(validator)) return false;
    }
    return true;
}

bool sk_check_fluids(validator *validator) {
    if (!sk_has_extras) return true; // the reader has refused any
    return check_table(validator, TABLE_FLUIDS, check_fluid) && check_table(validator, TABLE_TAPS, check_tap) &&
           check_table(validator, TABLE_SLEEPING_BINS, check_bin) &&
           check_table(validator, TABLE_PARTICLES, check_particle);
}
