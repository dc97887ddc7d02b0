// Sizes are counted in spacings, which keeps particles few whatever world the rows are given. What decoration answers
// depends on how a world came to its tick, so that is never digested.
#include "support/rows.h"

enum { MOST_FLUIDS = 3, MOST_TAPS = 3, MOST_PARTICLES = 40, ROOM_FOR_PUDDLES = 12 };

// A zero handle if there are none.
static skua_fluid any_fluid(const turn *turn) {
    skua_fluid all[MOST_FLUIDS] = {0};
    int count = skua_world_get_fluids(turn->world, all, MOST_FLUIDS);
    return all[count > 0 ? random_below(turn->dice, count < MOST_FLUIDS ? count : MOST_FLUIDS) : 0];
}

static skua_tap any_tap(const turn *turn) {
    skua_tap all[MOST_TAPS] = {0};
    int count = skua_world_get_taps(turn->world, all, MOST_TAPS);
    return all[count > 0 ? random_below(turn->dice, count < MOST_TAPS ? count : MOST_TAPS) : 0];
}

static bool counted(const turn *turn, skua_fluid fluid, int count) {
    if (count >= 0 && (!fluid.id || !skua_fluid_get(turn->world, fluid).decoration)) DIGEST(turn->answers, count);
    return count >= 0;
}

static void vary_fluid(const turn *turn, skua_fluid_def *def) {
    def->density = 1 + up_to(turn, 5);
    def->viscosity = one_in(turn, 2) ? up_to(turn, 0.5f) : 0;
    def->angle_of_repose = one_in(turn, 2) ? 0.3f + up_to(turn, 0.5f) : 0;
    def->surface_tension = def->angle_of_repose == 0 && one_in(turn, 2) ? up_to(turn, 0.2f) : 0;
    def->lifetime = one_in(turn, 4) ? up_to(turn, 2) : 0;
    def->filter.category = one_in(turn, 5) ? 2 : 1;
    def->filter.ignore = one_in(turn, 5) ? 2 : 0;
    def->color = one_in(turn, 2) ? SKUA_NO_COLOR : any_bits(turn) & 0xFFFFFF;
    def->name = any_name(turn);
    def->user_data = any_bits(turn);
}

bool create_random_fluid(const turn *turn) {
    if (skua_world_get_fluids(turn->world, NULL, 0) >= MOST_FLUIDS) return false;
    skua_fluid_def def = skua_fluid_defaults();
    def.spacing = 0.15f + up_to(turn, 0.15f);
    def.decoration = one_in(turn, 4);
    vary_fluid(turn, &def);
    return created(turn, skua_fluid_create(turn->world, &def).id);
}

bool set_fluid(const turn *turn) {
    skua_fluid fluid = any_fluid(turn);
    skua_fluid_def def = skua_fluid_get(turn->world, fluid);
    vary_fluid(turn, &def);
    return !skua_fluid_set(turn->world, fluid, &def);
}

bool destroy_fluid(const turn *turn) { return !skua_fluid_destroy(turn->world, any_fluid(turn)); }

// `corners` is room for an outline.
static skua_region any_region(const turn *turn, float radius, skua_vec2 corners[3]) {
    skua_vec2 at = turn->place;
    corners[0] = (skua_vec2){at.x - radius, at.y - radius};
    corners[1] = (skua_vec2){at.x + radius, at.y + radius};
    corners[2] = (skua_vec2){at.x + radius, at.y - radius};
    switch (random_below(turn->dice, 3)) {
    case 0: return (skua_region){{corners[0], corners[1]}};
    case 1: return (skua_region){.center = at, .radius = radius};
    default: return (skua_region){.points = corners, .count = 3};
    }
}

bool fill_random_fluid(const turn *turn) {
    if (skua_world_get_stats(turn->world).particles >= MOST_PARTICLES) return false;
    skua_fluid fluid = any_fluid(turn);
    skua_vec2 corners[3];
    skua_fill fill = {any_region(turn, 1.8f * skua_fluid_get(turn->world, fluid).spacing, corners)};
    if (one_in(turn, 3)) fill.velocity = vector_of(turn, one_in(turn, 4) ? 40 : 2);
    if (one_in(turn, 3)) fill.tag = any_bits(turn);
    return counted(turn, fluid, skua_fluid_fill(turn->world, fluid, &fill));
}

// A fluid that clings to the ground and lasts, which is made if there is none and there is room.
static skua_fluid calm_fluid(const turn *turn) {
    skua_fluid all[MOST_FLUIDS] = {0};
    int count = skua_world_get_fluids(turn->world, all, MOST_FLUIDS);
    for (int i = 0; i < count && i < MOST_FLUIDS; i++) {
        skua_fluid_def def = skua_fluid_get(turn->world, all[i]);
        if (!def.decoration && def.lifetime == 0 && (def.viscosity > 0 || def.angle_of_repose > 0)) return all[i];
    }
    if (count >= MOST_FLUIDS) return (skua_fluid){0};
    return skua_fluid_create(turn->world, &(skua_fluid_def){.spacing = 0.2f, .viscosity = 0.1f});
}

// What falls among the bodies is seldom still for long enough to sleep. So this lays a few particles at rest, in a
// corner of a pen or on its roof. Only every other pen's roof is solid from above.
bool lay_puddle(const turn *turn) {
    if (skua_world_get_stats(turn->world).particles >= MOST_PARTICLES + ROOM_FOR_PUDDLES) return false;
    skua_fluid fluid = calm_fluid(turn);
    float spacing = skua_fluid_get(turn->world, fluid).spacing;
    int pen = (int)(turn->place.x / PEN_SPACING + 0.5f);
    skua_vec2 low = {PEN_SPACING * pen - PEN_WIDTH / 2, 0};
    if (!one_in(turn, 3)) low = (skua_vec2){PEN_SPACING * (pen - pen % 2) + turn->amount, PEN_HEIGHT};
    skua_fill fill = {{{low, {low.x + 3 * spacing, low.y + 1.1f * spacing}}}};
    return counted(turn, fluid, skua_fluid_fill(turn->world, fluid, &fill));
}

bool add_particles(const turn *turn) {
    if (skua_world_get_stats(turn->world).particles >= MOST_PARTICLES) return false;
    skua_particle drop = {turn->place, turn->vector, any_bits(turn), 1 + turn->amount};
    const skua_particle drops[] = {drop, drop, {{turn->place.x, 0.05f}}};
    skua_fluid fluid = any_fluid(turn);
    return !skua_fluid_add(turn->world, fluid, drops, random_below(turn->dice, 4));
}

static skua_selection any_selection(const turn *turn, skua_vec2 corners[3]) {
    skua_selection selection = {0};
    if (one_in(turn, 2)) selection.fluid = any_fluid(turn);
    if (!one_in(turn, 4)) selection.region = any_region(turn, 2, corners);
    if (one_in(turn, 3)) selection.min_age = up_to(turn, 3);
    return selection;
}

bool remove_particles(const turn *turn) {
    skua_vec2 corners[3];
    skua_selection selection = any_selection(turn, corners);
    return counted(turn, selection.fluid, skua_particles_remove(turn->world, &selection));
}

bool tag_particles(const turn *turn) {
    skua_vec2 corners[3];
    skua_selection selection = any_selection(turn, corners);
    return counted(turn, selection.fluid, skua_particles_set_tag(turn->world, &selection, any_bits(turn)));
}

bool stir_particles(const turn *turn) {
    skua_vec2 corners[3];
    skua_selection selection = any_selection(turn, corners);
    int count = skua_particles_stir(turn->world, &selection, vector_of(turn, 3), up_to(turn, 1));
    return counted(turn, selection.fluid, count);
}

static void vary_tap(const turn *turn, skua_tap_def *def) {
    def->body = one_in(turn, 2) ? turn->body : (skua_body){0};
    def->fluid = def->type == SKUA_TAP_EMITTER || one_in(turn, 2) ? any_fluid(turn) : (skua_fluid){0};
    skua_vec2 at = def->body.id ? vector_of(turn, 0.5f) : turn->place;
    if (def->type == SKUA_TAP_EMITTER) {
        float spacing = skua_fluid_get(turn->world, def->fluid).spacing;
        def->position = at, def->velocity = vector_of(turn, 5 * spacing);
        def->width = up_to(turn, 2 * spacing);
        def->tag = any_bits(turn);
    } else {
        def->region = (skua_bounds){{at.x - 1, at.y - 2}, {at.x + 1, at.y}};
    }
    def->paused = one_in(turn, 5);
    def->name = any_name(turn);
    def->user_data = any_bits(turn);
}

bool create_tap(const turn *turn) {
    if (skua_world_get_taps(turn->world, NULL, 0) >= MOST_TAPS) return false;
    skua_tap_def def = {one_in(turn, 2) ? SKUA_TAP_EMITTER : SKUA_TAP_DRAIN};
    vary_tap(turn, &def);
    return created(turn, skua_tap_create(turn->world, &def).id);
}

bool set_tap(const turn *turn) {
    skua_tap tap = any_tap(turn);
    skua_tap_def def = skua_tap_get(turn->world, tap);
    vary_tap(turn, &def);
    return !skua_tap_set(turn->world, tap, &def);
}

bool destroy_tap(const turn *turn) { return !skua_tap_destroy(turn->world, any_tap(turn)); }
